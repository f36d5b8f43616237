from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml
from scipy import special
from snakemake.utils import update_config

from unseen import Fingerprint
from unseen.suite.config.check import checked
from unseen.suite.config.distributions import build
from unseen.suite.config.texts import numbered_words
from unseen.suite.jobs import settings as jobs
from unseen.suite.jobs.digests import modules_run_by
from unseen.suite.studies import cells, chosen, hard, trials
from unseen.suite.studies.registry import STUDIES
from unseen.suite.tables import needs
from unseen.suite.tables import rmse as tables

ROOT = Path(__file__).parents[1]


def config(overlay="{}"):
    settings = yaml.safe_load((ROOT / "config/config.yaml").read_bytes())
    update_config(settings, yaml.safe_load(overlay))
    return checked(settings, ROOT / "workflow/schemas/config.yaml")


@pytest.fixture(autouse=True)
def in_the_root(monkeypatch):
    monkeypatch.chdir(ROOT)


def test_the_paper_s_families():
    published = {
        "Unif": 13.2877,
        "MixUnif": 12.9658,
        "Zipf": 9.5323,
        "Zipf2": 12.5881,
        "Geom": 14.7303,
        "MixGeomZipf": 12.3288,
    }
    built = {name: build(config()["distributions"][name], 10_000) for name in published}
    assert {name: each.entropy() for name, each in built.items()} == pytest.approx(
        published, abs=1e-4
    )
    assert (built["Geom"].support(), built["MixGeomZipf"].support()) == (69_075, 36_070)


def test_formulas_laws_and_nested_mixtures():
    assert build({"kind": "formula", "formula": "n / i^2"}, 3).probabilities == pytest.approx(
        np.array([36, 9, 4]) / 49
    )
    assert build({"kind": "law", "name": "uniform"}, 2).probabilities == pytest.approx([0.75, 0.25])
    halves = {"kind": "mixture", "parts": [{"kind": "uniform"}, {"kind": "uniform", "weight": 3}]}
    nested = build({"kind": "mixture", "parts": [halves, {"kind": "uniform"}]}, 4)
    assert nested.expanded() == pytest.approx([1 / 8, 3 / 8, 1 / 4, 1 / 4])


def test_dirichlet_weights_and_discrete_laws():
    weights = build({"kind": "dirichlet", "concentration": 0.5}, 200_000)
    assert weights.entropy(np.e) == pytest.approx(
        special.digamma(100_001) - special.digamma(1.5), abs=0.01
    )
    binomial = build({"kind": "law", "name": "binom", "parameters": {"n": 2, "p": 0.5}}, 10)
    assert binomial.probabilities == pytest.approx([0.25, 0.5, 0.25])


def test_hamlet_has_the_words_of_its_shipped_fingerprint():
    words = numbered_words("workflow/data/hamlet.md", "play")
    census = build({"kind": "counts", "file": "workflow/data/words_hamlet.csv"}, 0).census
    assert Fingerprint.from_labels(words) == census and (census.draws, census.observed) == (
        29_215,
        4536,
    )


def test_a_hard_pair_looks_alike_and_differs_in_entropy():
    n, draws, counts = 100_000, 10_000, np.arange(1, 12)
    low, high = hard.hardest_pair(n, draws)
    first, second = (side.expected_fingerprint(draws, counts) for side in (low, high))
    assert (np.square(first - second) / ((first + second) / 2 + 1)).sum() < 2
    assert high.entropy() - low.entropy() > 0.5
    for side in low, high:
        assert side.support_size() <= n and side.elements @ side.probabilities == pytest.approx(1)


def study(name, subject, estimator, overlay):
    """Each question, with the estimator's answers to it."""
    settings = config(overlay)
    entry, kind = chosen.entry_of(settings, name, subject), STUDIES[name].cells
    drawn = list(cells.cells(kind, subject, entry, jobs.sampling_settings(settings, name)))
    found = trials.answers(estimator, drawn, **jobs.estimator_settings(settings, name, estimator))
    return [question for cell in drawn for question in cell.questions], found[..., 0]


def plugged(entry):
    small = "supports: [50], sample_sizes: [3, 40], estimators: [Mine]"
    return f"{{trials: 4, estimators: {{Mine: {entry}}}, entropy: {{{small}}}}}"


def test_a_function_and_a_program_as_estimators(tmp_path):
    (tmp_path / "mine.py").write_text(
        "import math, unseen\n"
        "def entropy(sample):\n"
        "    matches = sample.frequencies @ (sample.counts * (sample.counts - 1))\n"
        "    if not matches:\n"
        "        raise unseen.Undefined('no repeat')\n"
        "    return math.log(sample.draws * (sample.draws - 1) / matches)\n"
    )
    function = f"{{function: '{tmp_path}/mine.py:entropy'}}"
    program = "{command: 'awk -f examples/coincidences.awk {input} {output}'}"
    first, second = (
        study("entropy", "Unif", "Mine", plugged(each))[1] for each in (function, program)
    )
    assert first == pytest.approx(second, nan_ok=True) and np.isnan(first[0]).any()
    assert first[1].mean() == pytest.approx(np.log2(50), abs=0.4)


@pytest.mark.parametrize(
    ("body", "cause"),
    [("sample.counts + np.ones(99) + np.ones(98)", "broadcast"), ("np.nan", "gave nan")],
)
def test_a_bug_in_an_estimator_stops_its_job(tmp_path, body, cause):
    (tmp_path / "bug.py").write_text(f"import numpy as np\nentropy = lambda sample: {body}\n")
    with pytest.raises(ValueError, match=cause):
        study("entropy", "Unif", "Mine", plugged(f"{{function: '{tmp_path}/bug.py:entropy'}}"))


@pytest.mark.parametrize(
    ("command", "cause"),
    [("false {input} {output}", "status 1"), ("cp {input} {output}", "answers for 8 samples")],
)
def test_a_program_that_fails_stops_its_job(command, cause):
    with pytest.raises(RuntimeError, match=cause):
        study("entropy", "Unif", "Mine", plugged(f"{{command: '{command}'}}"))


def test_a_plug_in_s_digest_follows_the_files_beside_it_and_no_other_s(tmp_path):
    (tmp_path / "mine.py").write_text("from helper import entropy\n")
    digests = []
    for value in (1, 2):
        (tmp_path / "helper.py").write_text(f"entropy = lambda sample: {value}\n")
        settings = config(plugged(f"{{function: '{tmp_path}/mine.py:entropy'}}"))
        digests.append([jobs.estimator_code(settings, "entropy", e) for e in ("Mine", "naive")])
    assert digests[0][0] != digests[1][0] and digests[0][1] == digests[1][1]


def test_a_digest_covers_the_code_that_a_job_runs_and_little_else():
    assert "unseen.estimators.linear_program.one_sample" in modules_run_by(
        "unseen.suite.studies.streams"
    )
    plain = modules_run_by("unseen.suite.studies.trials")
    assert {
        "unseen.inference.answers",
        "unseen.properties.diversity",
        "unseen.estimators.methods",
    } <= plain
    assert (
        not {"unseen.estimators.linear_program.one_sample", "unseen.estimators.posterior.model"}
        & plain
    )
    assert "unseen.estimators.posterior.shapes" in modules_run_by("unseen.estimators.bootstrap")


def test_another_property_is_one_function_and_one_entry():
    extra = "{Roots: {ask: total, function: 'math:sqrt'}}"
    overlay = f"{{trials: 3, diversity: {{sample_sizes: [5000], properties: {extra}}}}}"
    questions, found = study("diversity", "Unif", "posterior", overlay)
    truths = {each.place["property"]: each.truth for each in questions}
    assert [
        truths[name] for name in ("Roots", "Hill 2", "draws needed for the count at 4×")
    ] == pytest.approx([100, 10_000, 20_000])
    assert found.mean(axis=1) == pytest.approx(list(truths.values()), rel=0.1)


def test_the_earthmover_distance_of_a_sample_of_singletons():
    overlay = "{trials: 2, recovery: {supports: [1e6], sample_sizes: [10]}}"
    assert study("recovery", "Unif", "naive", overlay)[1] == pytest.approx(np.log2(1e5), abs=0.01)


def test_error_summary_leaves_out_undefined_trials():
    found = tables.error_summary(np.array([13, 6, np.nan]), 10)
    assert [found[key] for key in ("trials", "bias", "sd", "rmse")] == pytest.approx(
        [2, -0.5, 3.5, 12.5**0.5]
    )


def test_draws_needed_on_a_square_root_law():
    curve = pd.DataFrame({"draws": 2.0 ** np.arange(12)}).eval("rmse = draws ** -0.5")
    assert needs.draws_needed(curve, 0.1) == pytest.approx(100)
    assert np.isnan(needs.draws_needed(curve, 0.001))


def test_a_distribution_need_only_exist_at_the_sizes_that_are_used():
    entry = "{kind: law, name: poisson, parameters: {mu: 1000}}"
    assert config(f"distributions: {{New: {entry}}}")["distributions"]["New"]["name"] == "poisson"


def test_numbers_may_be_written_with_an_exponent():
    assert config("entropy: {supports: [1e3, 2.5e3]}")["entropy"]["supports"] == [1000, 2500]


@pytest.mark.parametrize(
    ("overlay", "message"),
    [
        ("trails: 5", "'trails' is unknown; choose from run, seed, trials"),
        ("trials: 0", "trials: 0 is not a whole number, 1 or more"),
        ("run: ../x", "run: '../x' is not a name"),
        (
            "entropy: {estimators: [magic]}",
            "entropy.estimators: 'magic' is unknown; choose from posterior, unseen",
        ),
        (
            "entropy: {distributions: [Zipff]}",
            "entropy.distributions: 'Zipff' is unknown; choose from Unif",
        ),
        (
            "distributions: {A: {kind: zip}}",
            "distributions.A.kind: 'zip' is unknown; choose from uniform, zipf",
        ),
        (
            "distributions: {A: {kind: zipf, power: 2}}",
            "distributions.A: the key 'power' is unknown; .*exponent",
        ),
        (
            "distributions: {A: {kind: mixture, parts: [{kind: uniform, weight: -1}]}}",
            "A.parts.0.weight: -1 is not a number above 0",
        ),
        (
            "distributions: {A: {kind: formula, formula: 5000 - i}}",
            "distributions.A: .*rank 5001 has -1",
        ),
        (
            "distributions: {A: {kind: formula, formula: \"open('x')\"}}",
            "distributions.A: the formula cannot use",
        ),
        (
            "distributions: {A: {kind: law, name: lognormal}}",
            "distributions.A: .*choose from.*lognorm",
        ),
        (
            "distributions: {A: {kind: law, name: gamma}}",
            "distributions.A: gamma takes the parameters a",
        ),
        (
            "distributions: {A: {kind: counts, file: none.csv}}",
            "distributions.A: none.csv: No such file",
        ),
        ("pairs: {P: {first: Unif, second: X}}", "pairs.P: 'X' is unknown"),
        ("texts: {T: {file: none.txt}}", "texts.T: .*No such file"),
        ("estimators: {Mine: {function: mine.py}}", 'estimators.Mine.function: .*"path/to'),
        ("estimators: {Mine: {function: 'none.py:f'}}", "estimators.Mine: .*No such file"),
        ("estimators: {Mine: {function: 'no.such:f'}}", "estimators.Mine: there is no module"),
        ("estimators: {Mine: {command: 'run it'}}", "with {input} and {output}"),
        ("estimators: {naive: {function: 'math:log'}}", "built-in estimator's name"),
        ("leaderboard: {estimator: jvhw}", "'jvhw' is not among extrapolation.estimators"),
        ("distributions: {Text: {domain: poems}}", "distributions.Text: nothing in populations"),
        ("entropy: {sample_sizes: {to_exponent: 3}}", "over the limit"),
        ("entropy: {sample_sizes: 100}", "100 is not a list of draws"),
        ("entropy: {distributions: [Code]}", "entropy.distributions: 'Code' is a corpus"),
        ("streaming: {distribution: Code}", "streaming.distribution: 'Code' is a corpus"),
        ("distance: {estimators: [chao_wang_jost]}", "is only for jensen_shannon"),
        ("distance: {metrics: [shared]}", "'shared' is unknown"),
        ("power: {metrics: [hellinger]}", "the key 'metrics' is unknown"),
        ("distributions: {Zipf: {kind: uniform}}", "'exponent' is unknown.*a new name"),
        ("distributions: {A: {knd: zipf}}", "needs the key `kind`, which is one of uniform"),
        ("distributions: {A: {kind: zipf, weight: 2}}", "only for a part of a mixture"),
        ("distributions: {A: {kind: law, name: gamma, parameters: {a: -1}}}", "not defined for"),
    ],
)
def test_a_mistake_in_the_config_names_the_entry(overlay, message):
    with pytest.raises(ValueError, match=message):
        config(overlay)
