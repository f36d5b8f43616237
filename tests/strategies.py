"""Random samples for the property-based tests."""

from hypothesis import strategies as st

from unseen import Fingerprint

fingerprints = st.dictionaries(
    st.integers(1, 8) | st.integers(1, 10**5),
    st.integers(1, 60) | st.integers(1, 10**7),
    min_size=1,
    max_size=8,
).map(Fingerprint)
small_counts = st.lists(st.integers(1, 6), min_size=2, max_size=5)
labelled = st.dictionaries(
    st.integers(0, 60), st.integers(1, 5) | st.integers(1, 10**9), min_size=1
)

# The spider counts, and the published values for them, are from the vignette of iNEXT 3.0.1.
GIRDLED = [46, 22, 17, 15, 15, 9, 8, 6, 6, 4, 2, 2, 2, 2] + [1] * 12
LOGGED = [88, 22, 16, 15, 13, 10, 8, 8, 7, 7, 7, 5, 4, 4, 4, 3, 3, 3, 3, 2, 2, 2, 2] + [1] * 14
