"""All the guessing: where the header is, and what the rows and columns mean."""
