"""Which cases a comparison runs, how one is read from text, and how a mutant's death is told."""

import importlib
from fractions import Fraction

import hypothesis
import pytest
from hypothesis import strategies as st

from theory import Eq, Result, reals
from theory.errors import InputError
from verify import cases
from verify.checks import Mismatch
from verify.comparisons import Comparison
from verify.mutation import trial
from verify.strategies import sigmas, sizes


def recording(edges=(), **parameters):
    seen = []

    def body(check, **case):
        seen.append(tuple(case.values()))
        check.that(True, "it ran")

    return Comparison(body, st.fixed_dictionaries(parameters), edges, 1), seen


def test_repeats_are_replaced_and_not_counted():
    comparison, seen = recording([{"L": 2, "sigma": Fraction(1)}], L=sizes(2, 5, 9), sigma=sigmas)
    assert comparison.run(200, 10, 0).examples == len(seen) == len(set(seen)) == 201


@pytest.mark.parametrize("edges", [[], [0, 0], [0, 1, 2]])
def test_a_small_space_is_counted_once(edges):
    comparison, seen = recording(
        [{"k": k} for k in edges], k=st.integers(0, 5).map(lambda k: k % 3)
    )
    assert comparison.run(200, 10, 0).examples == len(seen) == 3


def over_integers(body, edges=()):
    return Comparison(body, st.fixed_dictionaries({"k": st.integers(0, 10**6)}), edges, 1)


def test_a_failure_is_shrunk_only_if_asked():
    comparison = over_integers(lambda check, k: check.that(k < 1000, "it is small"))
    first = next(case for case in comparison.chosen(200, 0) if case["k"] >= 1000)
    for shrink, case in ((True, {"k": 1000}), (False, first)):
        with pytest.raises(Mismatch) as failure:
            comparison.run(200, 10, 0, shrink)
        assert failure.value.case == case


def test_a_failure_that_does_not_recur_still_fails():
    verdicts = iter([False])
    comparison = over_integers(lambda check, k: check.that(next(verdicts, True), "it is steady"))
    with pytest.raises(Mismatch):
        comparison.run(5, 10, 0)


@pytest.mark.filterwarnings("error")
def test_cases_that_the_body_rejects_are_replaced():
    seen = set()

    def body(check, k):
        hypothesis.assume(k % 3 != 1)
        seen.add(k)
        check.that(True, "it ran")

    assert over_integers(body).run(50, 10, 0).examples == len(seen) == 50


@pytest.mark.parametrize("edges", [[], [{"k": 5}]])
def test_a_target_reaches_hypothesis(edges, monkeypatch):
    told, real = [], hypothesis.target
    monkeypatch.setattr(hypothesis, "target", lambda k, label: told.append(real(k, label=label)))

    def body(check, k):
        check.that(True, "it ran")
        check.target("size", k)

    assert over_integers(body, edges).run(50, 10, 0).examples == len(edges) + len(set(told))
    assert len(told) == 50


def test_the_cases_do_not_depend_on_what_is_imported(tmp_path_factory, monkeypatch):
    comparison, _ = recording(k=st.integers(0, 10**9))
    before = comparison.chosen(200, 7)
    folder = tmp_path_factory.mktemp("project")  # Hypothesis passes over folders of tests
    (folder / "some_constants.py").write_text(f"SIZES = {[*range(70_001, 70_400)]}")
    monkeypatch.syspath_prepend(folder)
    importlib.import_module("some_constants")
    assert comparison.chosen(200, 7) == before != comparison.chosen(200, 8)


def test_a_case_is_read_exactly():
    case = {"L": 3, "levels": [Fraction(1, 3), Fraction(-1, 10)], "open": True}
    assert cases.decode(cases.encode(case)) == case
    assert cases.decode('{"sigma": 0.1}') == {"sigma": Fraction(1, 10)}


@pytest.mark.parametrize(
    "text",
    ["", "[3]", "[" * 10**5, '{"a": NaN}', '{"a": 1e999999999}', '{"a": {"fraction": "1/0"}}'],
    ids=lambda text: text[:20],
)
def test_a_malformed_case_is_bad_input(text):
    with pytest.raises(InputError, match="--case"):
        cases.decode(text)


@pytest.mark.parametrize("case", [{"L": Fraction(5, 2)}, {"L": None}, {"c": 1}, {"c": [1, "x"]}])
def test_a_value_of_another_kind_is_bad_input(case):
    usual = [{"L": 3, "c": [Fraction(1, 2)]}]
    cases.require_like({"L": 9, "c": [1, 2]}, usual)
    with pytest.raises(InputError, match="must be"):
        cases.require_like(case, usual)


def test_a_crash_is_told_apart_from_a_refusal():
    x, result = reals("x"), Result("double", "Doubling", "")
    double = result.formula("double", value=2 * x, meaning="Twice $x$", bound=True)

    @result.theorem("Doubling", claim=Eq(double, x + x))
    def doubling(p):
        assert not double.definition.body.is_Add

    found = trial.run(result, "formula-double", [], {}, 0)
    assert found["crashes"] == ["double: add 1e-30"]
    assert found["proofs"] == {"crashed": 1, "refused": found["total"] - 1}
