"""The figures of the studies. Each is drawn from tables alone."""
