"""The audit: on what share of made-up sources does each interval fail?

An interval can hold 95% of the time on average, and never hold for some sources. So coverage is
measured source by source. `cases` says what is asked of each kind of sample, and `study` draws the
sources from the grammar, searches for the worst, and makes the tables.
"""
