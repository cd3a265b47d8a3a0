"""Files of lemmas: one for each inference that is more than plain logic."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from verify.coq.syntax import Step

SECONDS_A_STEP = 120  # far more than any step needs, so that a slow machine gives the same verdict


@dataclass(frozen=True)
class Lemma:
    name: str
    step: Step

    def stated(self) -> str:
        return f"Lemma {self.name} {self.step.schema.binders()} :\n  {self.step.statement}."

    def assumed(self) -> str:
        binders = self.step.schema.binders()
        statement = f"forall {binders}, " * bool(binders) + self.step.statement
        axiom = f"unreplayed_{self.name}"
        return f"Axiom {axiom} : {statement}.\nDefinition {self.name} := {axiom}."


def imports(libraries: Iterable[str]) -> str:
    return f"From Eigenproof Require Import {' '.join(dict.fromkeys(['Basics', *libraries]))}.\n"


def _heading(lemmas: Sequence[Lemma]) -> str:
    return imports(name for lemma in lemmas for name in lemma.step.library.split())


def proved(lemmas: Sequence[Lemma], failing: Collection[str] = ()) -> str:
    """A file in which a lemma that fails, or has no tactic, is an axiom with a telling name."""
    return f"{_heading(lemmas)}Set Default Timeout {SECONDS_A_STEP}.\n" + "".join(
        f"\n{lemma.assumed()}\n"
        if lemma.name in failing or lemma.step.tactic is None
        else f"\n{lemma.stated()}\nProof. {lemma.step.tactic}. Qed.\n"
        for lemma in lemmas
    )


def probe(lemmas: Sequence[Lemma]) -> str:
    """A file that tries every lemma, proves none, and prints the name of each that works."""
    return _heading(lemmas) + "".join(
        f"{lemma.stated()}\nProof. try (assert_succeeds (timeout {SECONDS_A_STEP}"
        f' (abstract ({lemma.step.tactic}))); idtac "{lemma.name}"). Abort.\n'
        for lemma in lemmas
        if lemma.step.tactic is not None
    )
