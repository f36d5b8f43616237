"""The grammar, the search, the audit's tables and the calibration."""

import shutil

import numpy as np
import pandas as pd
import pytest

from unseen import Estimate
from unseen.estimators.posterior.trained import SHIPPED, trained_in
from unseen.properties import Distinct, Entropy
from unseen.sources.histogram import Histogram, JointHistogram
from unseen.suite.audit import cases, study
from unseen.suite.studies import registry
from unseen.suite.synthetic.grammar import pair, survey
from unseen.suite.synthetic.recipes import Recipe, near_the_worst
from unseen.suite.training import calibration

SETTINGS = {"seed": 1, "sources": 30, "samples": 6, "searched": 0}


def test_a_recipe_repeats_its_choices_and_a_neighbour_is_near():
    recipe = Recipe(5)
    chosen = [recipe.log_uniform(f"size {n}", 1, 1e6) for n in range(400)]
    assert chosen[7] == Recipe(5).log_uniform("size 7", 1, 1e6)
    assert np.quantile(np.log10(chosen), [0.25, 0.75]) == pytest.approx([1.5, 4.5], abs=0.4)
    other = recipe.neighbour(np.random.default_rng(0))
    steps = np.log10([other.log_uniform(f"size {n}", 1, 1e6) for n in range(400)]) - np.log10(
        chosen
    )
    assert np.mean(abs(steps) > 1e-9) == pytest.approx(0.3, abs=0.06) and abs(steps).max() < 3


def test_the_search_starts_from_the_sources_that_fail():
    recipes = [
        Recipe(seed, dict.fromkeys("abcdefghi", 0.1 if seed < 3 else 0.9)) for seed in range(20)
    ]
    held = np.where(np.arange(20) < 3, 0.2, 1.0)
    tried = near_the_worst(recipes, held, 50, np.random.default_rng(0))
    assert max(np.median(list(each.quantiles.values())) for each in tried) < 0.3


def test_a_pair_s_samples_have_its_sizes_and_its_overlap():
    sources = JointHistogram(np.array([[1, 1], [1, 0], [0, 1]]) / 2000, np.full(3, 1000.0))
    drawn = pair.drawn(sources, np.array([3000, 1000]), np.random.default_rng(0))
    assert drawn.draws.tolist() == [3000, 1000]
    assert drawn.seen_in_both == pytest.approx(
        1000 * (1 - np.exp(-1.5)) * (1 - np.exp(-0.5)), rel=0.12
    )


@pytest.mark.parametrize("units", [None, 200])
def test_a_survey_s_samples_find_as_many_elements_as_its_truth_expects(units):
    truth = Histogram(np.array([0.005, 0.05, 0.6, 1]), np.array([2000.0, 300, 20, 5]), units)
    rng, design = np.random.default_rng(0), survey.Survey(truth, 20, 0.5, None)
    found = [survey.drawn(design, rng).fingerprint.observed for _ in range(300)]
    assert np.mean(found) == pytest.approx(truth.distinct(20), rel=0.03)


def test_an_interval_holds_only_between_its_limits():
    def ask(asked):
        return Estimate(5, 4, 6, "")

    checks = [(Entropy(), 6), (Entropy(), 6.01), (Distinct(9), 6.4), (Distinct(9), 3.4)]
    assert [cases.holds(ask, cases.Check(*each, None)) for each in checks] == [
        True,
        False,
        True,
        False,
    ]


def test_a_source_fails_if_any_question_does_and_those_searched_for_are_not_counted():
    held = {(0, "a"): 1, (0, "b"): 0.5, (1, "a"): 0.6, (1, "b"): 1, (2, "a"): 0, (2, "b"): 0}
    table = pd.DataFrame(
        [(*key, share) for key, share in held.items()], columns=["source", "question", "held"]
    )
    table = table.assign(kind="run", estimator="x", searched=table["source"] == 2, recipe="r")
    found = study.shares(table).set_index("question")
    assert found["failing"].to_dict() == {study.ANY: 0.5, "a": 0, "b": 0.5}
    assert found["held"][1:].tolist() == [0.8, 0.75]
    assert study.worst_sources(table)["questions"].tolist() == ["a, b", "b"]


@pytest.mark.parametrize("kind", registry.KINDS)
def test_the_default_holds_on_fresh_sources_of_each_kind(kind):
    found = study.shares(study.audited(kind, "posterior", SETTINGS))
    assert found["held"].mean() > 0.92 and found["failing"][1:].mean() < 0.08


def test_the_audit_finds_an_interval_that_is_too_narrow():
    """Chao1's published interval is for a lower bound, and so is mostly below the richness."""
    settings = SETTINGS | {"sources": 6, "samples": 5}
    found = study.shares(study.audited("source", "chao1", settings)).set_index("question")
    assert found["failing"]["richness"] >= 0.5


def test_calibration_takes_the_least_value_that_meets_both_targets():
    needed = pd.DataFrame({"source": np.arange(1000) // 10, "question": "a", "place": 0})
    needed.loc[::10, "place"] = 1  # one sample in ten of every source
    needed.loc[:29, "place"] = 3  # every sample of three sources
    assert calibration._least_that_suffices(needed, 6, 0.95, 0.05, set()) == (1, {0, 1, 2})
    assert calibration._least_that_suffices(needed, 6, 0.95, 0.02, set()) == (3, set())
    assert calibration._least_that_suffices(needed, 6, 0.95, 0.02, {0, 7}) == (1, {0, 1, 2, 7})


def test_limits_that_reach_half_as_far_are_stretched_further(tmp_path):
    shutil.copytree(SHIPPED, tmp_path, dirs_exist_ok=True)
    weights = dict(np.load(SHIPPED / "pair.npz"))
    weights["last_bias"] = weights["last_bias"] - 0.7 * (np.arange(12) % 3 > 0)
    np.savez(tmp_path / "pair.npz", **weights)
    settings = SETTINGS | {"held": 0.95, "failing": {"pair": 0.1}}
    usual, shrunk = (
        calibration.calibrated("pair", f, settings)["stretch"] for f in (SHIPPED, tmp_path)
    )
    assert shrunk > 1.1 * usual


def test_the_shipped_calibration_is_of_every_kind():
    assert list(trained_in().calibration) == list(cases.KINDS) == list(registry.KINDS)
