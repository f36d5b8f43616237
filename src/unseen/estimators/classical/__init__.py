"""Other people's estimators, one plain function each. Entropies are in nats.

In the formulas, k is the number of draws, F_i the number of elements seen i times, S = Σ F_i.
"""
