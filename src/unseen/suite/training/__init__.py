"""Train the default method, from the shipped corpus and from made-up sources.

Each network has a module `<name>_cells`, which draws samples and notes the truth, and a module
`<name>_loss`, which scores its answers. `fitting` joins them, with the search for sources on which
an interval fails. `calibration` is the last step. Only the losses and `optimise` need JAX.
"""
