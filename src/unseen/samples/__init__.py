"""What was seen: a fingerprint, a pair of samples, a contiguous run or a survey.

An `observation` adds how it was drawn, and `simulation` draws samples from a known source.
"""
