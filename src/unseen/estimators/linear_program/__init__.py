"""Algorithm 1 of Valiant and Valiant (2013): find the simplest histogram that explains a sample.

`one_sample`, `pair` and `population` each turn a fingerprint into a `Model`. `programs` states the
two linear programs over a model, once, and `solver` runs them.
"""
