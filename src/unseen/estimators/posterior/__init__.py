"""The default method: networks, trained on many sources, say what a sample has missed.

    sample ──evidence──▶ inputs ──network──▶ outputs ──shapes──▶ the unseen elements

`forward` joins those steps, in use and in training alike. `runs` corrects them for a contiguous
run, and `pairs` and `singletons` are the networks for two samples and for denoised ones. `model`
serves them all, with the weights and the calibration of `trained`.

A *shape* is the number of unseen elements at each expected count λ. The entropy follows from it in
`shapes`, and a count in more draws in `unseen.properties.completion`. A limit has four steps:

1. The network gives a second and a third shape, which are trained to be quantiles (`shapes`).
2. The calibration stretches how far those reach (`trained`).
3. Sampling noise is joined to that (`forward`, and each property's `limits`).
4. Rules that hold for any source may widen it, and bounds cut it (`unseen.inference.answers`).
"""
