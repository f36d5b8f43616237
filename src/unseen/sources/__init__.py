"""Known distributions, and the laws of sampling from them.

`histogram` holds a source, `kernels` the chance of each count, and `expectations` the mean of any
function of a count.
"""
