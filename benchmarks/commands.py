"""The `unseen` command, from start to finish, on generated files."""

import numpy as np
from timing import command, report


def write_labels(path, lines, distinct):
    """Half the lines are uniform over the labels, and half follow Zipf's law."""
    rng = np.random.default_rng(5)
    names = np.array([f"user-{n * 2654435761 % 2**32:08x}\n" for n in range(distinct)], "S14")
    with path.open("wb") as file:
        for _ in range(lines // 1_000_000):
            skewed = (distinct ** rng.random(500_000)).astype(int)
            file.write(
                names[
                    rng.permutation(np.r_[skewed, rng.integers(distinct, size=500_000)])
                ].tobytes()
            )
    return path


def write_sparse_table(path, samples, features, filled):
    """In long form, with so many features in each sample."""
    rng = np.random.default_rng(7)
    with path.open("w") as file:
        file.write("sample,feature,count\n")
        for sample in range(samples):
            cells = zip(
                rng.choice(features, filled, replace=False), rng.zipf(2, filled), strict=True
            )
            file.writelines(f"s{sample},f{feature},{count}\n" for feature, count in cells)
    return path


def beside(work, ours, peer, theirs, turns):
    """The median of several turns each."""
    runs = np.array([[command(ours), command(theirs)] for _ in range(turns)])
    (our_time, our_memory), (their_time, their_memory) = np.median(runs, axis=0)
    report(work, our_time, peer, their_time, f"{our_memory:,.0f} MB against {their_memory:,.0f} MB")


def alone(work, line):
    spent, memory = command(line)
    report(work, spent, note=f"{memory:,} MB")


def beside_sort(work, arguments, path, turns):
    theirs = f"LC_ALL=C sort {path} | uniq -c"
    beside(work, f"unseen {arguments} {path}", r"`LC_ALL=C sort \| uniq -c`", theirs, turns)


def usual(folder):
    small, table = folder / "small.csv", folder / "table.tsv"
    small.write_text(
        "species,count\n" + "".join(f"s{rank},{200 // rank}\n" for rank in range(1, 150))
    )
    imports = "python -c 'import pandas, scipy.stats'"
    beside("`estimate`, a small file", f"unseen estimate {small}", f"`{imports}`", imports, 7)
    alone("`estimate --plot`, a small file", f"unseen estimate {small} --plot {folder}/plot.png")
    alone("`distance`, two small files", f"unseen distance {small} {small}")

    rng = np.random.default_rng(6)
    counts = np.c_[np.arange(5000), rng.poisson(rng.lognormal(-1, 2, (5000, 1)), (5000, 1000))]
    header = "\t".join(["OTU ID", *(f"sample{number}" for number in range(1000))])
    np.savetxt(table, counts, "%d", "\t", header=header)
    curves = f"unseen curve {table} --order 0 --order 1 --order 2 --format csv"
    work = "`curve`, three orders, 1,000 samples of 5,000 rows"
    beside(work, curves, "`estimate`", f"unseen estimate {table}", 1)

    labels = write_labels(folder / "labels.txt", 15_000_000, 2_000_000)
    beside_sort("`estimate`, 15 million lines", "estimate --kind labels", labels, 3)
    halves = f"<(head -n 10000000 {labels}) <(tail -n 10000000 {labels})"
    alone("`distance`, 10 million lines each", f"unseen distance --kind labels {halves}")
    alone("`estimate`, 15 million words of text", f"unseen estimate --kind text {labels}")
    alone("`stream`, a million lines", f"head -n 1000000 {labels} | unseen stream")
    beside_sort("`stream`, 15 million lines", "stream", labels, 1)


def large(folder):
    table = write_sparse_table(folder / "long.csv", 5000, 200_000, 2000)
    alone("`estimate`, 5,000 samples of 200,000 features", f"unseen estimate {table} --by sample")
    labels = write_labels(folder / "labels.txt", 100_000_000, 2_000_000)
    beside_sort("`stream`, 100 million lines", "stream", labels, 1)
    labels = write_labels(folder / "labels.txt", 150_000_000, 2_000_000)
    alone("`estimate`, 150 million lines", f"unseen estimate --kind labels {labels}")
