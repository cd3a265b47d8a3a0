from dataclasses import replace

import sympy as sp

from theory.core import citations, rules, terms
from theory.core.axioms import AXIOMS
from theory.core.language import quote
from theory.lemmas.cited.analysis import intermediate_value
from theory.lemmas.cited.matrices import unique_square_root
from verify.coq import facts

m, n = sp.symbols("m n", integer=True)


def given_steps():
    axioms = [facts.axiom(rules.axiom(name)) for name in AXIOMS]
    return axioms + [facts.cite(rules.cite(c.formula, c)) for c in facts.listed().values()]


def test_every_axiom_and_listed_citation_is_stated():
    assert facts.stated().count("Definition ") == len(AXIOMS) + len(citations.LISTED)


def test_the_model_has_a_lemma_for_every_statement():
    assert all(step.tactic for step in given_steps())


def test_axioms_and_citations_replay(replays):
    assert all(replays(given_steps()))


def test_induction_replays(replays):
    claim = terms.bind(quote(n), quote(n**2 >= m))
    assert replays([facts.induction(rules.induction(claim, quote(2 * m + 1)))]) == [True]


def test_a_fact_proves_only_its_own_statement(replays):
    axiom = facts.axiom(rules.axiom("exp_positive"))
    citation = facts.cite(rules.cite(intermediate_value.formula, intermediate_value))
    steps = [
        replace(axiom, statement=axiom.statement.replace("0 <", "1 <")),
        replace(citation, statement=citation.statement.replace("< 0", "<= 0")),
    ]
    assert replays(steps) == [False, False]


def test_a_citation_needs_only_the_file_that_proves_it():
    step = facts.cite(rules.cite(unique_square_root.formula, unique_square_root))
    assert step.library == "CitedMatrices"
