"""Timing side by side, and one line of output per comparison."""

import os
import subprocess
import time


def seconds(function, inputs):
    start = time.perf_counter()
    answers = [function(each) for each in inputs]
    return time.perf_counter() - start, answers


def side_by_side(ours, theirs, inputs, turns=10):
    """The mean seconds per input for each, taking turns so that the machine's drift cancels."""
    totals, answers = [0, 0], [[], []]
    for turn in range(turns):
        for side, function in enumerate((ours, theirs)):
            spent, found = seconds(function, inputs[turn::turns])
            totals[side] += spent / len(inputs)
            answers[side] += found
    return *totals, *answers


def command(line, **options):
    """A shell command's seconds, and the peak memory in MB of its largest process."""
    # GNU time starts the command from a small process; a child of this one would inherit its peak.
    start = time.perf_counter()
    timed = ["/usr/bin/time", "--format", "%M", "bash", "-o", "pipefail", "-c", line]
    unusual = ("OMP_NUM_THREADS", "PYTHONDONTWRITEBYTECODE")
    environment = {key: value for key, value in os.environ.items() if key not in unusual}
    done = subprocess.run(
        timed,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        env=environment,
        **options,
    )
    if done.returncode:
        raise RuntimeError(f"{line} failed:\n{done.stderr[-3000:]}")
    return time.perf_counter() - start, int(done.stderr.split()[-1]) // 1024


def report(work, ours, peer="", theirs=None, note=""):
    """A row of a Markdown table."""
    ratio = f"{theirs / ours:.3g}×" if theirs else ""
    print(f"| {work} | {_shown(ours)} | {peer} | {_shown(theirs)} | {ratio} | {note} |", flush=True)


def _shown(spent):
    if not spent:
        return ""
    scale, unit = (
        (1, "s") if spent >= 0.9995 else (1e3, "ms") if spent >= 0.0009995 else (1e6, "µs")
    )
    return f"{float(f'{spent * scale:.3g}'):g} {unit}"
