"""The command on samples that are not random draws: runs of labels, text, and surveys."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import unseen

HARD = Path(__file__).parent / "data/inputs/hard"
PAGES = [HARD / "page_sample.csv", "--column", "owner_id"]
DRAWS = np.random.default_rng(0).zipf(1.3, 3000) % 997
PRESENT = np.random.default_rng(1).random((6, 30)) < 0.3
PRESENT = PRESENT[:, PRESENT.any(axis=0)]
SURVEY = unseen.Incidence(PRESENT.sum(axis=0), units=6)
TABLE = pd.DataFrame(
    PRESENT * np.arange(2, 8)[:, None],
    pd.Index([f"plot{n}" for n in range(6)], name="plot"),
    [f"sp{n}" for n in range(PRESENT.shape[1])],
)
RECORDS = TABLE.rename_axis(columns="species").stack().rename("count").reset_index()
FREQUENCIES = "".join(f"{count}\n" for count in PRESENT.sum(axis=0))


def lines(labels):
    return "".join(f"w{label}\n" for label in labels)


def test_pages_of_a_sorted_table(answer):
    (row,) = answer("estimate", *PAGES, "--population", 360_101, "--sampled", "in-order")
    assert row["distinct_low"] <= 40_000 <= row["distinct_high"] and row["distinct"] > 25_000


@pytest.mark.parametrize(
    "command",
    [
        ["estimate", "--population", "1e5"],
        ["estimate", "--draws", "3001"],
        ["estimate", "--coverage", "0.999"],
        ["estimate", "--distinct", "900"],
        ["curve"],
    ],
)
def test_going_beyond_clumped_labels_asks_how_they_were_sampled(run, answer, command):
    asked = run(*command, "-", stdin=lines(np.sort(DRAWS)))
    assert (asked.exit_code, asked.stdout) == (1, "")
    assert "--sampled at-random" in asked.stderr and "--sampled in-order" in asked.stderr
    told = answer(*command, "-", "--sampled", "at-random", stdin=lines(np.sort(DRAWS)))
    assert told == answer(*command, "-", stdin=lines(DRAWS))


@pytest.mark.parametrize("options", [[], ["--draws", "3000"], ["--population", "3000"]])
def test_within_the_sample_clumping_is_only_noted(answer, options):
    (row,) = answer("estimate", "-", *options, stdin=lines(np.sort(DRAWS)))
    assert "lie in runs" in row["warnings"][-1] and row["observed"] == len(set(DRAWS))


def test_a_file_in_order_is_an_ordered_sample_however_long_and_however_grouped(saved):
    rng = np.random.default_rng(0)
    labels = np.repeat(rng.integers(5000, size=150_000), 3)
    sites = rng.choice(["a", "b"], len(labels))
    text = "site,label\n" + "".join(f"{s}, w{n}\n" for s, n in zip(sites, labels, strict=True))
    table = unseen.read(
        saved(text + "a,\n", "log.csv"), column="label", by="site", sampled="in-order"
    )
    for sample in table.samples:
        expected = unseen.Ordered(labels[sites == sample.name])
        assert sample.drawn.windows == pytest.approx(expected.windows)
        assert sample.fingerprint == expected.fingerprint
    with pytest.raises(unseen.Ambiguous, match="lie together"):
        unseen.summarize(unseen.read(saved(text, "log.csv"), column="label", by="site"), draws=1e7)


def test_text_is_a_passage_unless_it_is_said_to_be_random(answer):
    words = [f"w{label}" for label in np.repeat(DRAWS[:900], 2)]
    for options, sample in (
        ([], unseen.Ordered(words)),
        (["--sampled", "at-random"], unseen.Fingerprint.from_labels(words)),
    ):
        (row,) = answer(
            "estimate", "-", "--kind", "text", "--draws", 9000, *options, stdin=" ".join(words)
        )
        assert row["distinct"] == pytest.approx(unseen.distinct(sample, draws=9000).value)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (TABLE.to_csv(), []),
        (TABLE.clip(upper=1).T.rename_axis("species").to_csv(), []),
        (TABLE.clip(upper=1).to_csv(), ["--sampling-units", "6"]),
        (TABLE.to_csv(), ["--sampling-units", "plot"]),
        (RECORDS.to_csv(index=False), ["--sampling-units", "plot"]),
        (RECORDS.to_csv(index=False), ["--sampling-units", "plot", "--column", "species"]),
        (
            RECORDS.query("count > 0").drop(columns="count").to_csv(index=False),
            ["--sampling-units", "plot"],
        ),
        ("6\n" + FREQUENCIES, []),
        ("6," + FREQUENCIES.strip().replace("\n", ","), []),
        (FREQUENCIES, ["--sampling-units", "6"]),
        ("species,plots\nT,6\n" + (TABLE > 0).sum().to_csv(header=False), []),
    ],
    ids=range(11),
)
def test_each_form_of_a_survey(answer, saved, text, options):
    (row,) = answer(
        "estimate", saved(text, "a.csv"), "--kind", "incidence", "--draws", 12, *options
    )
    assert (row["draws"], row["observed"]) == (6, PRESENT.shape[1])
    # A form that has each unit's own row also tells the estimate how much each holds.
    with_items = unseen.Incidence(SURVEY.fingerprint, 6, PRESENT.sum(axis=1))
    expected = unseen.distinct(SURVEY, draws=12).value, unseen.distinct(with_items, draws=12).value
    assert row["distinct"] == pytest.approx(expected[0], rel=0.01) == expected[1]


def test_a_survey_of_several_sites_whose_plots_share_names(answer, saved):
    both = pd.concat(
        [RECORDS.assign(site="north"), RECORDS[RECORDS["plot"] < "plot4"].assign(site="south")]
    )
    options = ["--kind", "incidence", "--by", "site", "--sampling-units", "plot"]
    rows = answer("estimate", saved(both.to_csv(index=False), "a.csv"), *options)
    found = [(row["sample"], row["draws"], row["observed"]) for row in rows]
    assert found == [("north", 6, PRESENT.shape[1]), ("south", 4, PRESENT[:4].any(axis=0).sum())]


@pytest.mark.parametrize("kind", [[], ["--kind", "incidence"]])
def test_pages_drawn_at_random_from_a_table(answer, saved, kind):
    text = "page,name,qty,count\n" + "1,a,3,9\n1,b,3,9\n1,c,4,9\n7,d,3,9\n7,e,5,9\n"
    options = ["--column", "qty", "--sampling-units", "page", "--population", 50, *kind]
    (row,) = answer("estimate", saved(text, "a.csv"), *options)
    assert (
        row["distinct"]
        == unseen.distinct(unseen.Incidence([2, 1, 1], 2, [3, 2]), population=50).value
    )


def test_an_empty_unit_is_a_unit(answer, saved):
    text = TABLE.to_csv() + "plot6" + ",0" * PRESENT.shape[1] + "\n"
    assert answer("estimate", saved(text, "a.csv"), "--kind", "incidence")[0]["draws"] == 7


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("1\n3\n2\n", ["--kind", "incidence"], "--sampling-units"),
        ("oak,5\nelm,3\n", ["--kind", "incidence"], "--sampling-units"),
        ("1\n3\n2\n", ["--sampling-units", "2"], "3 is the count of one element"),
        ("oak,5\nelm,3\n", ["--kind", "counts", "--sampled", "in-order"], "one label for each"),
        (FREQUENCIES, ["--sampling-units", "6", "--population", "5"], "6 units were drawn"),
    ],
)
def test_mistakes_name_their_cause(run, text, options, cause):
    result = run("estimate", "-", *options, stdin=text)
    assert result.exit_code == 1 and cause in result.stderr
