"""Statements, citations and results. Status and dependencies are read off the proof objects."""

import gc
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from pathlib import Path
from traceback import walk_tb
from typing import Any

from theory.core import rules
from theory.core.calculus import defined
from theory.core.language import Definition, quote
from theory.core.rules import Certificate, Theorem
from theory.core.terms import Refused, Term, implies, make, substitute
from theory.latex import readable
from theory.latex.legibility import require_legible
from theory.matrices import shapes, with_sizes
from theory.notation import Claim, Expr, ForAll, Named, define, nodes
from theory.python_text.faults import require_symbolic_logic
from theory.tactics import logic
from theory.tactics.conventions import unstated
from theory.tactics.domains import keep_every_case
from theory.tactics.logic import Unproved
from theory.tactics.pinning import pins_down
from theory.tactics.proof import Fact, Facts, Line, Proof, Usable, Value, law
from theory.tactics.prover import Context
from theory.tactics.syntax import functions_of, subterms, unquote

KINDS = ("checked", "cited", "argued")
SOLVERS = {"decide": "Z3", "compute": "Arb"}
Script = Callable[[Proof], Facts | None]
_UNDER_WAY: set["Statement"] = set()


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """Terms are many and form no cycles, so searching them for garbage is waste."""
    thresholds = gc.get_threshold()
    gc.set_threshold(10**6)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


class _Usable(Usable):
    """Lets a lemma be written `lemma`, `lemma(x=...)`, `lemma.at(...)` or `lemma * c` in `by`."""

    given: Sequence[Claim]
    claim: Claim

    def __call__(self, **values: Value) -> Fact:
        return self.fact(**with_sizes([*self.given, self.claim], values))

    def at(self, *values: Expr) -> Fact:
        return self.fact.at(*values)

    def __mul__(self, factor: Expr) -> Fact:
        return self.fact * factor


@dataclass(frozen=True, eq=False)
class Citation(_Usable):
    """A textbook theorem. Its statement is trusted; its hypotheses are checked at each use.

    Only those that the core lists have been reviewed. Any other counts as argued.
    """

    name: str
    reference: str
    given: Sequence[Claim]
    claim: Claim

    @property
    def formula(self) -> Term:
        return implies([*map(quote, self.given)], quote(self.claim))

    @property
    def fact(self) -> Fact:
        return law(lambda: self._theorem)

    @cached_property
    def _theorem(self) -> Theorem:
        return rules.cite(self.formula, self)


@dataclass(frozen=True, eq=False)
class Statement(_Usable):
    """A claim under hypotheses, a point at which they all hold, and the script of its proof."""

    name: str
    title: str
    given: tuple[Claim, ...]
    claim: Claim
    example: Mapping[str, Value | Usable]
    script: Script
    example_script: Script | None = None
    same_example: "Statement | None" = None  # whose proof that the point fits is used again

    @cached_property
    def hypotheses(self) -> tuple[Claim, ...]:
        """What every view prints: `given`, and what it assumes without saying so."""
        return (*self.given, *unstated(self.given))

    @cached_property
    def derivation(self) -> "Derivation":
        if self in _UNDER_WAY:
            raise Refused(f"{self.name} is used in its own proof")
        _UNDER_WAY.add(self)
        try:
            with seldom_collecting():
                derivation = self.derive()
                gc.freeze()  # it lives to the end of the run, and every collection would scan it
        finally:
            _UNDER_WAY.remove(self)
        return derivation

    @seldom_collecting()
    def derive(self, allowances: Sequence[int] = ()) -> "Derivation":
        """Run the script. `allowances` limit the work on each line, in the units of `costs`."""
        require_symbolic_logic(self.script)
        require_legible([*self.given, self.claim])
        hypotheses, claim = tuple(map(quote, self.given)), quote(self.claim)
        cases = keep_every_case(hypotheses)
        given = make("and", *rules.with_domain(hypotheses))
        context = Context()
        context.given = context.assume(given).conclusion
        for name, sizes in shapes([*self.given, self.claim]).items():
            context.shapes[name] = tuple(map(quote, sizes))
        proof = Proof(context, allowances)
        goal = make("and", *rules.with_domain([claim]))
        theorem = rules.discharge(given, self._run(self.script, proof, goal, "the conclusion"))
        point, witness, unnamed = self._example(given)
        certificate = Certificate(hypotheses, claim, theorem, point, witness, cases, unnamed)
        return Derivation(self, certificate, tuple(proof.lines), tuple(proof.costs))

    def _example(self, given: Term) -> tuple[dict[Any, Any], Theorem, tuple[Term, ...]]:
        """A variable may be given, for its value, a theorem that says that there is one."""
        variables = {logic.name_of(x): x for x in given.free}
        used = {k: v for k, v in self.example.items() if k in variables}
        sources = {k: v for k, v in used.items() if isinstance(v, Usable)}
        values = {k: v for k, v in used.items() if k not in sources}
        point, unnamed = logic.assignment(given, values), tuple(variables[k] for k in sources)
        goal = rules.somewhere(unnamed, substitute(given, point))
        context = Context()
        if self.same_example:
            borrowed = self.same_example.derivation.certificate.witness
            context.add(rules.label(borrowed, self.same_example))
        script = self.example_script or (lambda p: list(sources.values()))
        try:
            return point, self._run(script, Proof(context), goal, "the example"), unnamed
        except Unproved as error:
            parts = (h for h in self.given if error.goal in subterms(substitute(quote(h), point)))
            if error.is_false and (broken := next(parts, None)) is not None:
                error.remark = f"it is false, so the example does not meet {readable(broken)}"
                if functions_of(quote(broken)):
                    error.remark += (
                        "\n  a function gets symbols, so use KroneckerDelta or Piecewise, not if"
                    )
            raise

    def _run(self, script: Script, proof: Proof, goal: Term, ending: str) -> Theorem:
        try:
            return proof.conclude(goal, ending, script(proof) or ())
        except Unproved as error:
            error.where = f"{self.name} ({_place(self.script, error)}): {error.where}"
            error.formulas += [*self.given, self.claim]
            error.is_domain |= error.goal in defined(quote(self.claim))
            raise

    @property
    def fact(self) -> Fact:
        return law(lambda: self.derivation.lemma, lambda: self.derivation.domain)


def _place(script: Script, error: Exception) -> str:
    """The line of the script that failed, or else its first."""
    code = script.__code__
    lines = [n for frame, n in walk_tb(error.__traceback__) if frame.f_code is code]
    return f"{Path(code.co_filename).name}:{(lines or [code.co_firstlineno])[0]}"


def _flat(given: Claim | Sequence[Claim]) -> tuple[Claim, ...]:
    """`within` gives a list of hypotheses, which may stand among the others as it is."""
    return (
        tuple(h for part in given for h in _flat(part)) if isinstance(given, Sequence) else (given,)
    )


def lemma(
    title: str,
    *,
    given: Sequence[Claim] = (),
    claim: Claim,
    example: Mapping[str, Value | Usable] | Statement | None = None,
    example_script: Script | None = None,
) -> Callable[[Script], Statement]:
    """Turn a proof script into a Statement. The script may return facts for its conclusion."""

    def state(script: Script) -> Statement:
        name = script.__name__
        other, point = (
            (example, example.example) if isinstance(example, Statement) else (None, example)
        )
        return Statement(
            name, title, _flat(given), claim, point or {}, script, example_script, other
        )

    return state


@dataclass(frozen=True, eq=False)
class Derivation:
    statement: Statement
    certificate: Certificate
    lines: tuple[Line, ...]
    costs: tuple[int, ...]

    @cached_property
    def lemma(self) -> Theorem:
        """Hypotheses imply the claim, and that the limits and integrals in it exist."""
        proof = self.certificate.proof
        given = proof.conclusion.args[0]
        *domain, claim = rules.conjuncts(rules.detach(proof, rules.assume(given)))
        parts = [part for part in domain if part.conclusion.op.startswith("has_")]
        return rules.label(rules.discharge(given, rules.conjoin(*parts, claim)), self.statement)

    @cached_property
    def domain(self) -> Theorem:
        """Hypotheses imply that the claim is defined."""
        proof = self.certificate.proof
        given = proof.conclusion.args[0]
        parts = rules.conjuncts(rules.detach(proof, rules.assume(given)))[:-1]
        return rules.label(rules.discharge(given, rules.conjoin(*parts)), self.statement)

    @cached_property
    def inferences(self) -> list[Theorem]:
        return self.certificate.inferences()

    @cached_property
    def _by_rule(self) -> Mapping[str, list[Theorem]]:
        found = defaultdict(list)
        for theorem in self.inferences:
            found[theorem.rule].append(theorem)
        return dict(found)

    def uses(self, rule: str) -> list[Theorem]:
        return self._by_rule.get(rule, [])

    @cached_property
    def steps(self) -> dict[Any, str]:
        """The kind of each line that the proof rests on, and of each lemma's conclusion."""
        steps: dict[Any, str] = {self.statement: _kind(self.certificate.proof)}
        for theorem in self.uses("label"):
            steps[theorem.note] = _kind(theorem.premises[0])
        return steps

    def notes(self, rule: str) -> list[Any]:
        return list(dict.fromkeys(t.note for t in self.uses(rule)))

    @cached_property
    def argued(self) -> list[Line]:
        """Whatever is taken on trust, as lines, however it was put to the core."""
        arguments = {id(t.note): t for t in self.uses("argue")}
        return [_as_line(theorem) for theorem in arguments.values()]

    @property
    def lemmas(self) -> list[Statement]:
        return [note for note in self.notes("label") if isinstance(note, Statement)]


@cache
def _as_line(argument: Theorem) -> Line:
    note = argument.note
    if isinstance(note, Line):
        return note
    if isinstance(note, Citation) and note.formula == argument.conclusion:
        prose = f"{note.name} ({note.reference}), which is not on the list of cited theorems"
        return Line(ForAll([], note.given, note.claim), prose, 0, "have")
    return Line(unquote(argument.conclusion), "taken on trust, with no reason given", 0, "have")


@lru_cache(maxsize=1 << 13)  # every result that uses a lemma asks about its lines
def _kind(theorem: Theorem) -> str:
    """What one line uses directly: the search stops at other lines."""
    found, seen = [theorem], {theorem}
    for step in found:
        if step.rule != "label":
            found.extend(p for p in step.premises if p not in seen)
            seen.update(step.premises)
    used = {step.rule for step in found}
    return "argued" if "argue" in used else "cited" if "cite" in used else "checked"


@dataclass(frozen=True, eq=False)
class Formula:
    """A derived closed form. The proof, the LaTeX, the comparison and `predict` all use it."""

    name: str
    meaning: str
    expr: Expr  # the name, applied to its parameters
    bound: bool  # an upper or lower bound, which a comparison cannot pin down
    headline: bool = False  # printed in the short ledger

    @property
    def definition(self) -> Definition:
        return self.expr.definition

    def is_pinned_by(self, statement: Statement) -> bool:
        return pins_down(statement.given, statement.claim, self.definition, self.bound)


@dataclass(frozen=True, eq=False)
class MainTheorem:
    """A whole result as one statement, with what a referee needs beside it."""

    statement: Statement
    worded: str | None  # the paper's claim in our own prose, unless the paper lacks it
    symbols: Mapping[str, str]  # the LaTeX of each symbol, and its meaning
    differences: Sequence[str]  # between the paper's claim and this statement
    # Equations or definitions of its own, by meaning, that stand with the headline formulas.
    quoted: Mapping[str, Claim] = field(default_factory=dict)


@dataclass(eq=False)
class Result:
    """One page of the theory. `summary` and all titles and reasons are text with $math$."""

    id: str
    title: str
    summary: str
    claims: tuple[str, ...] = ()
    conjectures: tuple[str, ...] = ()
    formulas: dict[str, Formula] = field(default_factory=dict)
    statements: list[Statement] = field(default_factory=list)
    paper_name: str = ""  # such as "Corollary 2"; empty for a result that the paper lacks
    main_theorem: MainTheorem | None = None

    def formula(
        self,
        name: str,
        *parameters: Expr,
        value: Expr,
        meaning: str,
        latex: str = "",
        bound: bool = False,
        headline: bool = False,
    ) -> Named:
        """Publish a closed form. It is used as `define`'s results are."""
        symbol = define(name, *parameters, value=value, latex=latex)
        self.publish_formula(symbol, meaning, bound=bound, headline=headline)
        return symbol

    def publish_formula(
        self, symbol: Named, meaning: str, bound: bool = False, headline: bool = False
    ) -> None:
        """Publish a closed form that was defined elsewhere."""
        parameters = symbol.definition.parameters
        expr = symbol(*parameters) if parameters else symbol
        self.formulas[expr.name] = Formula(expr.name, meaning, expr, bound, headline)

    def publish(self, *statements: Statement) -> None:
        """Publish statements that were proved elsewhere."""
        self.statements.extend(statements)

    def theorem(self, title: str, **parts: Any) -> Callable[[Script], Statement]:
        """Publish a statement. The arguments are `lemma`'s."""

        def state(script: Script) -> Statement:
            self.publish(statement := lemma(title, **parts)(script))
            return statement

        return state

    def main(
        self,
        title: str,
        *,
        worded: str | None = None,
        symbols: Mapping[str, str] | None = None,
        differences: Sequence[str] = (),
        quoted: Mapping[str, Claim] | None = None,
        **parts: Any,
    ) -> Callable[[Script], Statement]:
        """Publish the main theorem. The other statements are its steps."""

        def state(script: Script) -> Statement:
            statement = self.theorem(title, **parts)(script)
            if quoted and not set(quoted.values()) <= set(
                nodes([*statement.given, statement.claim])
            ):
                raise Refused("only a part of the main theorem can be quoted from it")
            self.main_theorem = MainTheorem(
                statement, worded, symbols or {}, differences, quoted or {}
            )
            return statement

        return state

    def check(self) -> "Audit":
        """Replay every proof. Raises Unproved or Refused if one fails."""
        if not self.statements:
            raise Refused(f"{self.id} states nothing")
        derivations = [statement.derivation for statement in self.statements]
        counts = Counter({k: v for d in derivations for k, v in d.steps.items()}.values())
        proved = [d.statement for d in derivations if not d.argued]
        statuses = {d.certificate.status for d in derivations}
        citations = {c for d in derivations for c in d.notes("cite")}
        return Audit(
            status="proved" if statuses == {"proved"} else "partly-proved",
            steps={kind: counts[kind] for kind in KINDS},
            cites=sorted(citations, key=lambda citation: citation.name),
            argued=list(dict.fromkeys(line for d in derivations for line in d.argued)),
            lemmas=list(dict.fromkeys(s for d in derivations for s in d.lemmas)),
            solvers=[name for r, name in SOLVERS.items() if any(d.uses(r) for d in derivations)],
            derived=[name for name, f in self.formulas.items() if any(map(f.is_pinned_by, proved))],
        )


@dataclass(frozen=True)
class Audit:
    """What a result's proofs rest on, through lemmas too."""

    status: str
    steps: dict[str, int]
    cites: list[Citation]
    argued: list[Line]
    lemmas: list[Statement]
    solvers: list[str]
    derived: list[str]  # the formulas that a proved statement pins down
