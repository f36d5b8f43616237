"""Train the default method from the shipped corpus and from simulated sources.

`sources` and `tables` make populations, `cells` draws samples from them and notes the truth, `loss`
scores the answers and `optimise` follows its gradient. Only those two need JAX.
"""
