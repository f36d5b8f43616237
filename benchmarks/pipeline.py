"""`snakemake figure1` on two cores, in a copy of the repository."""

import shutil
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import linprog_port
from timing import command, report

from unseen.suite.jobs.store import load_cells

ROOT = Path(__file__).parents[1]


def figure1(folder, overlay):
    """Its seconds and peak memory, and by rule the seconds of its jobs."""
    copy = folder / "workflow"
    shutil.rmtree(copy, ignore_errors=True)
    for name in ("config", "workflow", "profiles"):
        shutil.copytree(ROOT / name, copy / name)
    shutil.copy(ROOT / "Snakefile", copy)
    (copy / "overlay.yaml").write_text(f"{{seed: 7, {overlay}}}")
    spent, memory = command("snakemake figure1 --cores 2 --configfile overlay.yaml", cwd=copy)
    by_rule = defaultdict(float)
    for log in (copy / "logs/paper").rglob("*.log"):
        by_rule[log.relative_to(copy).parts[2]] += float(log.read_text().split()[-2])
    rules = ", ".join(f"{rule} {each:.0f} s" for rule, each in sorted(by_rule.items()))
    return spent, f"{memory:,} MB; in the jobs: {rules}", copy


def port(samples):
    return [linprog_port.entropy(sample) for sample in samples]


def usual(folder):
    spent, note, copy = figure1(folder, "")
    files = (copy / "results/paper/samples/entropy").iterdir()
    cells = [
        [each.to_dict() for each in cell.samples] for file in files for cell in load_cells(file)
    ]
    start = time.perf_counter()
    with ProcessPoolExecutor(2) as pool:
        samples = sum(map(len, pool.map(port, cells)))
    peer = f"linprog port alone, {samples:,} samples"
    report("`snakemake figure1`", spent, peer, time.perf_counter() - start, note)


def large(folder):
    """Ten times the support, and ten times the trials, on one distribution."""
    for support, trials in ((100_000, 50), (1_000_000, 50), (10_000, 500), (10_000, 5000)):
        study = f"entropy: {{distributions: [Zipf], supports: [{support}]}}"
        spent, note, _ = figure1(folder, f"trials: {trials}, {study}")
        report(f"`figure1`, Zipf, n = {support:,}, {trials:,} trials", spent, note=note)
