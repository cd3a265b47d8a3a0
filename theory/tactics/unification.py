"""Finding the values at which a lemma speaks of the goal, up to the laws of arithmetic."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations, islice
from typing import Any

from theory.core import normal_form as nf
from theory.core.terms import (
    INT,
    ONE,
    RELATIONS,
    TRUE,
    ZERO,
    FunctionVariable,
    Refused,
    Term,
    bind,
    call,
    make,
    minus,
    number,
    substitute,
    unbind,
    variable,
)
from theory.tactics import routes
from theory.tactics.algebra import replaced
from theory.tactics.expansion import fingerprint, normal, real_part
from theory.tactics.logic import name_of
from theory.tactics.syntax import flatten, is_algebraic, subterms, surface, surfaces

Values = dict[Any, Any]  # as `substitute` takes them
MAX_STEPS, MAX_FACTORS, MAX_PIECES, BEAM = 1500, 6, 12, 4
_INVERSE = number(-1)


@dataclass(frozen=True)
class _Fit:
    values: Values
    merit: float = 0  # how much of the lemma has been found
    used: frozenset[Term] = frozenset()  # and where


class _Matcher:
    """`holes` are the variables and functions to find, and no value may mention a `bound` one."""

    def __init__(self, holes: frozenset[Any], loosely: bool) -> None:
        self.loosely = loosely
        self.holes, self.bound, self.steps = holes, set[Term](), MAX_STEPS

    def extend(
        self, beam: list[_Fit], patterns: list[Term], terms: Sequence[Term], weight: float = 1
    ) -> list[_Fit]:
        """Look for each pattern in turn among the terms, and keep the few best fits."""
        self.steps = MAX_STEPS
        for pattern in (p for p in patterns if p.free & self.holes):
            alike, size = [t for t in terms if t.op == pattern.op], weight * len(subterms(pattern))
            longer = [
                _Fit(values, fit.merit + size * (term not in fit.used), fit.used | {term})
                for fit in beam
                for term in alike
                for values in islice(self.match(pattern, term, fit.values), 2)
            ]
            distinct: dict[Any, _Fit] = {}
            for fit in sorted([*longer, *beam], key=lambda fit: -fit.merit):
                distinct.setdefault(frozenset(fit.values.items()), fit)
            beam = list(distinct.values())[:BEAM]
        return beam

    def match(self, pattern: Term, term: Term, values: Values) -> Iterator[Values]:
        self.steps -= 1
        if self.steps < 0 or (pattern.sort == "b") != (term.sort == "b"):
            return
        with suppress(Refused):
            pattern = _filled(
                pattern, frozenset([(h, values[h]) for h in pattern.free if h in values])
            )
            if not (open_ := pattern.free & self.holes):
                if pattern == term or fingerprint(pattern) == fingerprint(term):
                    yield values
            elif pattern in open_:
                yield from self._assign(pattern, term, values)
            elif pattern.op == "apply" and pattern.data in open_:
                yield from self._abstract(pattern, term, values)
            elif pattern.op in ("add", "mul"):
                if (pattern.op, len(pattern.args)) == (term.op, len(term.args)):
                    yield from self._all(list(zip(pattern.args, term.args, strict=True)), values)
                yield from self._solve(pattern, term, values)
                yield from self._share(
                    pattern.op, _parts(pattern.op, pattern), _parts(pattern.op, term), values
                )
            elif (
                self.loosely
                and pattern.op == "sum" != term.op
                and (total := _with_factors_inside(term))
            ):
                yield from self.match(pattern, total, values)
            elif self.loosely and _is_inverse(pattern) and not _is_inverse(term):
                yield from self.match(pattern.args[0], _reciprocal(term), values)
            elif pattern.op == term.op == "lambda" and pattern.data == term.data:
                self.bound.add(x := variable(term, term.data))  # so it is not free in the term
                yield from self.match(call(pattern, x), call(term, x), values)
            elif (pattern.op, pattern.data, len(pattern.args)) == (
                term.op,
                term.data,
                len(term.args),
            ):
                yield from self._all(list(zip(pattern.args, term.args, strict=True)), values)

    def _all(self, pairs: list[tuple[Term, Term]], values: Values) -> Iterator[Values]:
        if not pairs:
            yield values
            return
        first, *rest = sorted(pairs, key=lambda pair: len(pair[0].free & self.holes - set(values)))
        for found in self.match(*first, values):
            yield from self._all(rest, found)

    def _assign(self, hole: Term, term: Term, values: Values) -> Iterator[Values]:
        if term.sort in (INT, hole.sort) and self.bound.isdisjoint(term.free):
            yield {**values, hole: term}

    def _solve(self, pattern: Term, term: Term, values: Values) -> Iterator[Values]:
        """A pattern that is linear in its one hole."""
        hole, *others = pattern.free & self.holes
        if others or not isinstance(hole, Term):
            return
        offset = substitute(pattern, {hole: ZERO})
        slope = normal(minus(substitute(pattern, {hole: ONE}), offset))[0]
        if len(slope) == 1:
            value = real_part(nf.multiply(normal(minus(term, offset))[0], nf.power(slope, -1)))
            for found in self._assign(hole, value, values):
                yield from self.match(pattern, term, found)

    def _abstract(self, pattern: Term, term: Term, values: Values) -> Iterator[Values]:
        """f(a, b) is the term, if f is the term with a and b taken out."""
        f = pattern.data
        parameters = _parameters(f)
        is_call = term.op == "apply" and term.data.takes == f.takes
        # Taking i out of A(i, i) would not give A back, so a trace is matched by the name.
        is_diagonal = is_call and len(set(term.args)) < len(term.args) and term.args == pattern.args
        if not is_diagonal and all(self.holes.isdisjoint(arg.free) for arg in pattern.args):
            body = term
            for arg, parameter in zip(pattern.args, parameters, strict=True):
                body = replaced(body, arg, parameter)
            if body.sort in (INT, f.gives) and self.bound.isdisjoint(body.free):
                yield {**values, f: (parameters, body)}
        elif is_call:
            same = {**values, f: (parameters, Term("apply", parameters, term.data))}
            yield from self.match(pattern, term, same)
        elif others := pattern.free & self.holes - {f}:  # an index is likeliest to keep its name
            hole = min(others, key=name_of)
            for x in subterms(term) if isinstance(hole, Term) else ():
                if x.op == "variable" and (x.hint, x.sort) == (hole.hint, hole.sort):
                    yield from self.match(pattern, term, {**values, hole: x})

    def _share(
        self, op: str, patterns: list[Term], terms: list[Term], values: Values
    ) -> Iterator[Values]:
        """Deal the summands or factors of a term out to those of a pattern."""
        first, *rest = sorted(patterns, key=lambda p: self._looseness(p, values))
        if not rest:
            yield from self.match(first, _joined(op, terms), values)
            return
        elastic = self._looseness(first, values) > 1 and len(terms) <= MAX_FACTORS
        for size in [*range(1, len(terms) + 1), 0] if elastic else [1]:
            for taken in combinations(range(len(terms)), size):
                left = [t for i, t in enumerate(terms) if i not in taken]
                for found in self.match(first, _joined(op, [terms[i] for i in taken]), values):
                    yield from self._share(op, rest, left, found)

    def _looseness(self, pattern: Term, values: Values) -> int:
        """0 with no hole, 1 with a shape of its own, and 2 or 3 if it is a bare hole."""
        open_ = pattern.free & self.holes - set(values)
        if pattern in self.holes or (pattern.op == "apply" and pattern.data in self.holes):
            return 3 if pattern in open_ else 2
        return int(bool(open_))


@lru_cache(maxsize=1 << 12)
def _filled(pattern: Term, values: frozenset[tuple[Any, Any]]) -> Term:
    return substitute(pattern, dict(values))


def _is_inverse(term: Term) -> bool:
    return term.op == "pow" and term.args[1] == _INVERSE


def _reciprocal(term: Term) -> Term:
    """SymPy writes 1/(ab²) as a⁻¹b⁻², in which 1/x is to find ab²."""
    if term.op == "mul":
        return make("mul", *map(_reciprocal, term.args))
    if term.op == "pow" and term.args[1].op == "number":
        base, exponent = term.args
        return base if exponent == _INVERSE else make("pow", base, number(-exponent.data))
    if term.op == "number" and term.data:
        return number(1 / term.data)
    return make("pow", term, _INVERSE)


def _parts(op: str, term: Term) -> list[Term]:
    return [p for arg in term.args for p in _parts(op, arg)] if term.op == op else [term]


def _joined(op: str, parts: list[Term]) -> Term:
    return parts[0] if len(parts) == 1 else make(op, *parts) if parts else _UNITS[op]


_UNITS = {"add": ZERO, "mul": ONE}


def _landmarks(formulas: Sequence[Term]) -> list[Term]:
    """What a formula is about: its relations, sums, functions and so on, the larger first."""
    found = (t for f in formulas for t in surface(f) if t.args)
    wanted = [t for t in found if not is_algebraic(t) or t.op in (*RELATIONS, "pow", "abs")]
    return sorted(dict.fromkeys(wanted), key=lambda t: -len(subterms(t)))


def _sums_taken_apart(goal: Term) -> list[Term]:
    """Σ(1 + cos θ_j) may call for a lemma about Σ1, or about Σcos θ_j."""
    sums = [t for t in surface(goal) if t.op == "sum" and not isinstance(fingerprint(t), Term)]
    pieces = (real_part(p) for t in sums if len(p := normal(t)[0]) <= MAX_PIECES)
    return [t for t in surfaces(pieces) if t.op == "sum"]


def _with_factors_inside(product: Term) -> Term | None:
    """c Σ s_j as Σ c s_j."""
    factors = _parts("mul", product)
    total = next((factor for factor in factors[::-1] if factor.op == "sum"), None)
    if total is None:
        return None
    factors.remove(total)
    j, summand = unbind(total.args[0])
    return make("sum", bind(j, make("mul", *factors, summand)), *total.args[1:])


def _forms(term: Term) -> list[Term]:
    """The patterns that a term may be an instance of."""
    if term.op == "eq":
        return [term, make("eq", *term.args[::-1])]
    return (
        [term, make(term.op.removeprefix("has_"), *term.args)]
        if term.op.startswith("has_")
        else [term]
    )


def opened(formula: Term, variables: list[Term]) -> Iterator[Term]:
    """What a formula asserts, with a new variable for each that it quantifies over."""
    if formula.op == "all":
        x, body = unbind(formula.args[0])
        variables.append(x)
        yield from opened(body, variables)
    elif formula.op in ("and", "implies"):
        for part in formula.args[formula.op == "implies" :]:
            yield from opened(part, variables)
    else:
        yield formula


def _quantified_claims(formulas: Sequence[Term], variables: list[Term]) -> list[Term]:
    return [claim for f in formulas if f.op == "all" for claim in opened(f, variables)]


def fitting_values(
    formula: Term,
    given: Mapping[Any, Any],
    goal: Term,
    known: Sequence[Term],
    most: int = 1,
    whole: bool = False,
    loosely: bool = False,
) -> list[Values]:
    """Values for a lemma's variables besides those `given`, the `most` likely first.

    Its conclusion is matched with the goal, and then its conditions with what is `known`.
    A variable that neither settles keeps its name. With `whole`, the goal's largest part must fit.
    """
    holes, renaming = _holes(formula.free - set(given))
    pattern = substitute(formula, {**given, **renaming})
    conditions, conclusion = pattern.args if pattern.op == "implies" else (TRUE, pattern)
    quantified: list[Term] = []
    wanted = _landmarks([*opened(conclusion, quantified)])
    needed = sorted(flatten(conditions), key=lambda condition: -len(subterms(condition)))
    inner = _quantified_claims(needed, quantified) if loosely else []
    offered = [form for landmark in _landmarks([goal]) for form in _forms(landmark)]
    offered += [t for t in _sums_taken_apart(goal) if t not in offered] if loosely else []

    @cache
    def without(*spare: Term) -> list[Values]:
        matcher, skipped = _Matcher(frozenset([*holes, *quantified]), loosely), set(spare)
        parts, facts = ([t for t in ts if t not in skipped] for ts in (offered, known[::-1]))
        beam = [fit for fit in matcher.extend([_Fit({})], wanted, parts) if fit.values]
        if whole and not (beam := [fit for fit in beam if fit.used.intersection(offered[:1])]):
            return []
        beam = matcher.extend(beam or [_Fit({})], needed, facts, weight=1e-3)
        if inner and not holes.keys() <= beam[0].values.keys():  # the ranges may differ
            beam = matcher.extend(beam, inner, _quantified_claims(facts, []), weight=1e-6)
        fits = ({holes[h]: value for h, value in fit.values.items() if h in holes} for fit in beam)
        return [{**given, **values} for values in fits if values][:most]

    search, both = f"match {most} {whole} {loosely}", make("and", pattern, goal)
    terms = [*offered, *known]
    spare = routes.spare(search, both, terms, terms, lambda rest: without(*rest) == without())
    return without(*spare or ())


def _itself(x: Term | FunctionVariable) -> Any:
    if isinstance(x, Term):
        return x
    return _parameters(x), Term("apply", _parameters(x), x)


def _parameters(f: FunctionVariable) -> tuple[Term, ...]:
    return tuple(variable(f"#{i}", sort) for i, sort in enumerate(f.takes))


def _holes(variables: frozenset[Any]) -> tuple[dict[Any, Any], Values]:
    """Stand-ins for a lemma's variables, which the goal may use for other things."""
    holes = {
        Term("variable", data=(f"?{x.data[0]}", x.sort), hint=x.hint)
        if isinstance(x, Term)
        else FunctionVariable(f"?{x.name}", x.takes, x.gives): x
        for x in variables
    }
    return holes, {x: _itself(hole) for hole, x in holes.items()}
