"""The experiment suite, which only the workflow uses. The library never imports it.

    config → studies (samples, then answers) → tables → figures

`jobs` is what the Snakemake rules need around those steps, and `training` makes the networks of
the default method.
"""
