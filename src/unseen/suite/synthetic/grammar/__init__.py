"""A grammar of sources for each kind of sample. Each function turns a `Recipe` into a source.

Sizes and masses are log-uniform, and a sample's size does not depend on its source's. So many of
these sources are nothing like real data, and many of the samples are far too small for them.
"""
