"""Who answers. `methods` and `pair_methods` list every estimator by name.

`posterior` is the default, `linear_program` is Algorithm 1 of the paper, and `classical` holds the
other published formulas. The `bootstrap` gives an interval to any that has none of its own.
"""
