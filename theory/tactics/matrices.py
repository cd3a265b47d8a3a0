"""Lines about matrices. Every step goes through the core, which sees only sums of entries.

A norm is treated as a number that is not negative, and that transposing keeps. A line is tried
first from the facts that it names and from what is known of plain numbers, since the other facts
about matrices would only slow the search. Products are left to `search.contraction`.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from fractions import Fraction
from functools import cache, lru_cache, partial

from theory.core import rules
from theory.core.arithmetic import OutOfEffort, TimedOut
from theory.core.language import quote
from theory.core.rules import Theorem
from theory.core.terms import REAL, ZERO, Term, bind, make, number, rebuild, unbind, variable
from theory.matrices import Matrix, i, j, k, matrix
from theory.notation import integers
from theory.tactics import effort, logic, routes
from theory.tactics.applying import Care, Hint, instances
from theory.tactics.expansion import fingerprint
from theory.tactics.failure import STALLED
from theory.tactics.lines import by_contraction, with_counterexample
from theory.tactics.prover import Context
from theory.tactics.syntax import has_sum, is_quantified, sort_key, subterms, surface
from theory.tactics.unification import opened

Search = Callable[[Term, Sequence[Hint]], Theorem]
_TWO, _HALF, _ENTRY = number(2), number(Fraction(1, 2)), {quote(i), quote(j), quote(k)}


def _law(name: str, *premises: Theorem, **values: object) -> Theorem:
    """The claim of a law of the norm. Conditions that are not premises stay as assumptions."""
    from theory.lemmas.matrices import norms  # they are lemmas like any other

    law = getattr(norms, name)(**values).theorem()
    conditions = (_restated(c, premises) or rules.assume(c) for c in law.conclusion.args[0].args)
    return _granted(law, conditions)


def _granted(law: Theorem, conditions: Iterable[Theorem]) -> Theorem:
    claim = rules.detach(law, rules.conjoin(*conditions))
    single = claim.conclusion.op == "and" and len(claim.conclusion.args) == 1
    return rules.conjuncts(claim)[0] if single else claim


def _restated(goal: Term, known: Iterable[Theorem]) -> Theorem | None:
    """The goal, if it is one of these theorems written another way."""
    alike = [t for t in known if t.conclusion.op == goal.op and t.conclusion.free >= goal.free]
    for theorem in alike:
        if theorem.conclusion == goal:
            return theorem
    for theorem in alike:
        if fingerprint(theorem.conclusion) == fingerprint(goal):
            return rules.detach(_identity(theorem.conclusion, goal), theorem)
    return None


def _identity(left: Term, right: Term) -> Theorem:
    law = rules.identity(left, right)
    return _granted(law, map(rules.assume, law.conclusion.args[0].args))


@contextmanager
def _past_time_outs(goal: Term) -> Iterator[None]:
    """The search goes on past a question that Z3 does not finish, and at worst the line fails."""
    with effort.spending(replace(effort.current(), stalled=set())) as spent:
        try:
            yield
        except logic.Unproved as failure:
            if spent.stalled and not failure.is_false:
                failure.remark = STALLED
            raise
        except (TimedOut, OutOfEffort) as error:  # in a step that has no alternative
            if isinstance(error, OutOfEffort) and not spent.stalled:
                raise
            (unproved := logic.Unproved(goal)).remark = STALLED
            raise unproved from None


def chained(goal: Term, *equations: Theorem) -> Theorem:
    """From A = B and B = C, infer A = C."""
    entries = (rules.specialise(rules.specialise(e, quote(i)), quote(j)) for e in equations)
    with _past_time_outs(goal):
        return Context().prove(goal, [*map(Hint, entries)])


def as_used(goal: Term, equation: Hint, left: Matrix, right: Matrix) -> list[Hint]:
    """In a line about norms, an equation says that its two sides have the same."""
    if not any(map(_squared_matrix, surface(goal))):
        return [equation]
    norms = Hint(_law("equal_norm", equation.theorem, A=left, B=right))
    return [norms, equation] if is_quantified(goal) else [norms]


@lru_cache(maxsize=1 << 12)
def _squared_matrix(term: Term) -> tuple[Term, ...]:
    """If the term is written as ‖A‖²: A's indices, its entry at them, and their last values."""
    if term.op != "sum" or (inner := term.args[0].args[0]).op != "sum":
        return ()
    square = inner.args[0].args[0]
    if square.op != "pow" or square.args[1] != _TWO or inner.args[2].loose:
        return ()
    row, inner = unbind(term.args[0])
    column, square = unbind(inner.args[0])
    return row, column, square.args[0], term.args[2], inner.args[2]


def _of_norm(law: Theorem, square: Term) -> Theorem:
    """A law about ‖A‖², for this square."""
    row, column, entry, *ends = _squared_matrix(square)
    m, n = (make("add", end, number(1)) for end in ends)
    values = logic.assignment(law.conclusion, {"m": m, "n": n})
    (A,) = (x for x in law.conclusion.free if not isinstance(x, Term))
    return rules.instantiate(law, {**values, A: ((row, column), entry)})


def _transposed(square: Term) -> Term:
    row, column, entry, rows, columns = _squared_matrix(square)
    inner = make("sum", bind(row, make("pow", entry, _TWO)), ZERO, rows)
    return make("sum", bind(column, inner), ZERO, columns)


def _is_norm(term: Term) -> bool:
    return term.op == "pow" and term.args[1] == _HALF and bool(_squared_matrix(term.args[0]))


@cache
def _square_is_not_negative() -> Theorem:
    return Context().prove(quote(matrix("A", *integers("m n")).squared_norm >= 0))


@cache
def _root_is_not_negative() -> Theorem:
    return logic.infer(make("le", ZERO, make("pow", variable("x", REAL), _HALF)), mode="real")


class _Norms:
    """A variable for each norm, so that the search need not look inside them."""

    def __init__(self) -> None:
        self.values: dict[Term, Term] = {}  # each variable's norm
        self.links: list[Theorem] = []  # between two ways of writing a norm, or its square
        self._variables: dict[object, Term] = {}

    def hidden(self, term: Term) -> Term:
        if _is_norm(term):
            return self._variable(term.args[0])
        if _squared_matrix(term):
            x = self._variable(term)
            self.links.append(_identity(self.values[x].args[0], make("pow", self.values[x], _TWO)))
            return make("pow", x, _TWO)
        if not term.args or term.args[0].op == "lambda":
            return term
        return rebuild(term, tuple(map(self.hidden, term.args)))

    def knows(self, formula: Term) -> bool:
        squares = [t for t in surface(formula) if t.op == "sum"]
        return bool(squares) and all(_squared_matrix(t) and self._find(t) for t in squares)

    def _find(self, square: Term) -> Term | None:
        found = self._variables.get(fingerprint(square))
        return found or self._variables.get(fingerprint(_transposed(square)))

    def _variable(self, square: Term) -> Term:
        if (x := self._find(square)) is None:
            x = self._variables[fingerprint(square)] = variable(f"norm{len(self.values)}", REAL)
            self.values[x] = make("pow", square, _HALF)
        elif square != (first := self.values[x].args[0]):
            if fingerprint(square) == fingerprint(first):
                self.links.append(_identity(square, first))
            else:
                swap = _of_norm(_law("transposed_norm"), square)
                turned, own = swap.conclusion.args
                self.links += [swap, _identity(own, square), _identity(turned, first)]
        return x


def _all(parts: Sequence[Theorem | None]) -> Theorem | None:
    return rules.conjoin(*filter(None, parts)) if all(parts) else None


def _sums(formula: Term) -> frozenset[object]:
    return frozenset(fingerprint(t) for t in surface(formula) if t.op in ("sum", "all"))


def _is_about_sizes(formula: Term) -> bool:
    if formula.op in ("all", "lambda", "implies"):
        return _is_about_sizes(formula.args[-1])
    if formula.op == "and":
        return all(map(_is_about_sizes, formula.args))
    return not formula.loose and all(isinstance(x, Term) for x in formula.free)


def _is_open(condition: Term) -> bool:
    """It is a hypothesis about entries, which is left to the search if it is not known."""
    return is_quantified(condition) and not _is_about_sizes(condition)


def _is_plain(formula: Term) -> bool:
    return all(term.op not in ("all", "sum") for term in subterms(formula))


class _Line:
    """The search for one line's proof."""

    def __init__(self, context: Context) -> None:
        self.context, self.named = context, list[Theorem]()
        self.scalars = Context()
        self.scalars.indices, self.scalars.assumed = context.indices.copy(), context.assumed.copy()
        self.scalars.meter, self.scalars.established = context.meter, context.established
        for fact in context.facts:
            if _is_plain(fact.conclusion):
                self.scalars.add(fact)

    def recall(self, formula: Term) -> Theorem | None:
        """What is known already, however it is written. A sum of squares is not negative."""
        if formula in self.context.proved:
            return self.context.proved[formula]
        if formula.op == "le" and formula.args[0] == ZERO and _squared_matrix(formula.args[1]):
            return _restated(formula, [_of_norm(_square_is_not_negative(), formula.args[1])])
        if formula.op == "and" and not _is_plain(formula):
            return _all(
                [
                    self.recall(c) or (self.scalars.side(c) if _is_plain(c) else None)
                    for c in formula.args
                ]
            )
        if is_quantified(formula) and _is_about_sizes(formula):
            return self._everywhere(formula)
        return _restated(formula, [*self.named, *self.context.proved.values()])

    def _everywhere(self, formula: Term) -> Theorem | None:
        """That a product is defined at each entry comes down to its sizes, whatever the entry."""
        if formula.op == "all":
            x, body = unbind(formula.args[0])
            return (theorem := self._everywhere(body)) and rules.generalise(x, theorem)
        if formula.op == "implies":
            theorem = self._everywhere(formula.args[1])
            return theorem and rules.discharge(formula.args[0], theorem)
        if formula.op == "and":
            return _all(list(map(self._everywhere, formula.args)))
        return self.scalars.side(formula)

    def use(self, hint: Hint) -> Hint:
        """Meet a lemma's conditions, if they do not depend on the indices of an entry."""
        theorem = hint.theorem
        if theorem.conclusion.op == "implies" and theorem.conclusion.args[0].op == "and":
            conditions = theorem.conclusion.args[0].args
            met = {c: proof for c in conditions if not _is_plain(c) and (proof := self.recall(c))}
            self.scalars.proved |= met
            if theorem.rule != "specialise" and self._meet(conditions, met):
                theorem = _granted(theorem, map(met.__getitem__, conditions))
        self.named += logic.split(theorem)
        return Hint(theorem, hint.weight)

    def _meet(self, conditions: Sequence[Term], met: dict[Term, Theorem]) -> bool:
        fixed = set(self.context.indices).union(*(f.free for f in self.context.assumed))
        rest = [c for c in conditions if c not in met]
        if any(not fixed >= c.free & _ENTRY or _is_open(c) for c in rest):
            return False
        for condition in rest:
            try:
                met[condition] = self.prove(condition, [])
            except logic.Unproved:
                return False
        return True

    def prove(self, goal: Term, hints: Sequence[Hint]) -> Theorem:
        if theorem := self.recall(goal):
            return theorem
        if goal.op == "and":
            return rules.conjoin(*(self.prove(part, hints) for part in goal.args))
        formulas = [goal, *(hint.theorem.conclusion for hint in hints)]
        if goal.op != "all" and any(_is_norm(t) for f in formulas for t in surface(f)):
            return self._of_norms(goal, hints)
        return self._knowing(formulas).prove(goal, hints)

    def _knowing(self, formulas: Sequence[Term]) -> Context:
        """The facts about numbers, and those about no other sums than these formulas have."""
        context, present = self.scalars.child(), frozenset().union(*map(_sums, formulas))
        for fact in self.context.facts:
            if (sums := _sums(fact.conclusion)) and sums <= present:
                context.add(fact)
        return context

    def _of_norms(self, goal: Term, hints: Sequence[Hint]) -> Theorem:
        norms, context = _Norms(), self.scalars.child()
        wanted, premises, hidden = norms.hidden(goal), list[tuple[Term, Theorem]](), []
        for hint in hints:
            for part in logic.split(hint.theorem):
                if (formula := norms.hidden(part.conclusion)) != part.conclusion:
                    premises.append((formula, part))
                    part = rules.assume(formula)
                    context.assumed.append(formula)
                hidden.append(Hint(part, hint.weight and norms.hidden(hint.weight)))
        for fact in self.context.facts:
            if not _is_plain(fact.conclusion) and norms.knows(fact.conclusion):
                premises.append((formula := norms.hidden(fact.conclusion), fact))
                context.assume(formula)
        for x, norm in norms.values.items():
            sign = logic.instance(_root_is_not_negative(), x=norm.args[0])
            premises.append((make("le", ZERO, x), sign))
            context.assume(premises[-1][0])
        try:
            theorem = context.prove(wanted, hidden)
        except logic.Unproved:
            raise logic.Unproved(goal) from None
        for formula in theorem.hypotheses & {formula for formula, _ in premises}:
            theorem = rules.discharge(formula, theorem)
        theorem = rules.instantiate(theorem, norms.values)
        return logic.infer(goal, theorem, *(fact for _, fact in premises), *norms.links)

    def settled(self, theorem: Theorem) -> Theorem:
        """The theorem, with what it assumed on the way proved from what is known."""
        while pending := theorem.hypotheses.difference(self.context.assumed):
            for formula in sorted(pending, key=sort_key):
                self.named = []
                proof = self.context.proved[formula] = self.settled(self.prove(formula, []))
                theorem = rules.detach(rules.discharge(formula, theorem), proof)
        return theorem


def prove(context: Context, goal: Term, hints: Sequence[Hint], otherwise: Search) -> Theorem:
    """What this cannot close is tried `otherwise`, unless that would mean opening norms."""
    with _past_time_outs(goal):
        return _prove(context, goal, hints, otherwise)


def _prove(context: Context, goal: Term, hints: Sequence[Hint], otherwise: Search) -> Theorem:
    if goal in context.proved:
        return context.proved[goal]
    of_norms = any(map(_is_norm, surface(goal)))
    if goal.op == "implies" and of_norms:
        (inner := context.child()).assume(goal.args[0])
        return rules.discharge(goal.args[0], _prove(inner, goal.args[1], hints, inner.prove))
    known = [fact.conclusion for fact in context.known]

    def attempt(care: Care) -> Theorem | None:
        line, chosen = _Line(context), hints
        if care is not Care.NAMES:
            subject = _with_transposes(goal)
            chosen = [each for hint in hints for each in instances(hint, subject, known, care)]
        with suppress(logic.Unproved):
            return line.settled(line.prove(goal, [*map(line.use, chosen)]))
        return None

    def contracted() -> Theorem | None:
        line = _Line(context)
        with suppress(logic.Unproved):
            theorem = by_contraction(context, goal, [*map(line.use, hints)])
            return theorem and line.settled(theorem)
        return None

    matching = [c for c in Care if c >= Care.MATCH and any(hint.unsettled for hint in hints)]
    ways = [partial(attempt, care) for care in (Care.NAMES, *matching)]
    if has_sum(goal):
        ways.insert(0 if _is_algebra(goal, hints) else len(ways), partial(contracted))
    facts, skipped = [*context.known, *(hint.theorem for hint in hints)], routes.guide().skipped
    if theorem := routes.first_success("matrices", goal, facts, ways):
        return theorem
    if routes.guide().skipped > skipped:
        with routes.unguided():
            return _prove(context, goal, hints, otherwise)
    line = _Line(context)
    used = [*map(line.use, hints)]
    if not of_norms:
        return line.settled(otherwise(goal, used))
    try:
        return line.settled(line.prove(goal, used))
    except logic.Unproved as failure:
        raise with_counterexample(context, failure) from None


def _is_algebra(goal: Term, hints: Sequence[Hint]) -> bool:
    """Whether it is an equation between matrices that is pointed at no more than other such."""
    formulas = [goal, *(hint.theorem.conclusion for hint in hints)]
    return all(f.op == "all" and {c.op for c in opened(f, [])} == {"eq"} for f in formulas)


def _with_transposes(goal: Term) -> Term:
    """What a lemma is matched with: it may speak of ‖Aᵀ‖ where the goal has ‖A‖."""
    turned = (make("pow", _transposed(t.args[0]), _HALF) for t in surface(goal) if _is_norm(t))
    return make("and", goal, *(make("le", ZERO, norm) for norm in turned))
