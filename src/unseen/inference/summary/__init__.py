"""A row for each sample of a table: the `request`, the `rows`, and their `cautions`."""
