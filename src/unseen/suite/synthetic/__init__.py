"""Made-up sources, to train on and to audit with.

`sources`, `columns`, `pairs`, `sequences` and `surveys` imitate real data. The `grammar` does not:
it builds whatever can be built from a few parts, to find where an interval fails.
"""
