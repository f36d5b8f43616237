"""The default method: a network, trained on many populations, says what a sample has missed.

`evidence` turns a sample into numbers, `network` maps them to a few more, and `shapes` reads those
as the unseen elements' probabilities. `model` answers every question from the shapes. The same
three modules run under JAX in `unseen.suite.training`, so what is trained is what is served.
"""
