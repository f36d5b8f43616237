"""The public calls: `fit` for one sample, `distances` for two, and `summary` for a table."""
