"""The yardstick: the same programs, written plainly for `scipy.optimize.linprog`.

It shares no code with the library, so the tests also use it as an independent check.
"""

import math

import numpy as np
from scipy.optimize import linprog
from scipy.special import gammaln


def solve(kernel, observed, mass, draws, costs, alpha):
    """Program 1's shares, then Program 2's for each cost."""
    rows, points = kernel.shape
    weights = 1 / np.sqrt(1 + observed)
    equalities = np.block(
        [[kernel, -np.eye(rows), np.eye(rows)], [mass, np.zeros((len(mass), 2 * rows))]]
    )
    same = {"A_eq": equalities, "b_eq": np.r_[observed, draws]}
    misfit = np.r_[np.zeros(points), weights, weights]
    results = [linprog(misfit, **same)]
    budget = {"A_ub": [misfit], "b_ub": [results[0].fun + alpha]}
    results += [linprog(np.r_[cost, np.zeros(2 * rows)], **same, **budget) for cost in costs]
    if not all(result.success for result in results):
        raise RuntimeError("linprog failed")
    return [result.x[:points] for result in results]


def entropy(fingerprint, alpha=0.5):
    """Algorithm 1's entropy in bits, from a mapping of count to frequency."""
    draws = sum(count * frequency for count, frequency in fingerprint.items())
    dense, bits = {}, 0.0
    for count, frequency in fingerprint.items():
        reach = math.ceil(math.sqrt(count))
        near = sum(fingerprint.get(other, 0) for other in range(count - reach, count + reach + 1))
        if near < 2 * math.sqrt(count):
            bits -= frequency * count / draws * math.log2(count / draws)
        else:
            dense[count] = frequency
    if not dense:
        return bits

    top = max(dense)
    counts = np.arange(1, top + math.ceil(math.sqrt(top)) + 1)
    observed = np.array([dense.get(count, 0) for count in counts], dtype=float)
    first = 1 / max(10, draws)
    rates = first * 1.1 ** np.arange(math.ceil(math.log(top / first) / math.log(1.1)) + 1)
    kernel = np.exp((counts[:, None] - 1) * np.log(rates) - rates - gammaln(counts[:, None] + 1))
    mass = np.ones((1, len(rates)))
    _, shares = solve(kernel, observed, mass, counts @ observed, [1 / rates], alpha)
    return bits - shares @ np.log2(rates / draws) / draws
