"""A term as a combination of monomials Σ_i Σ_j ... of a product, each in one standard form."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import chain, groupby, islice, permutations, product
from typing import Any, NamedTuple

from theory.core.terms import INT, Refused, Term, bind, call, literal, make, substitute, variable
from theory.tactics.algebra import withheld_for
from theory.tactics.expansion import normal, real_part
from theory.tactics.search.building import join
from theory.tactics.syntax import sort_key

MAX_MONOMIALS, MAX_POWER, MAX_ORDERS, MAX_WRITTEN = 300, 6, 120, 2000
_THIS, _OTHER = variable("#this", INT), variable("#other", INT)


class Index(NamedTuple):
    variable: Term
    low: Term
    high: Term

    @property
    def inside(self) -> Term:
        return make(
            "and", make("le", self.low, self.variable), make("le", self.variable, self.high)
        )


def summed(indices: Sequence[Index], body: Term) -> Term:
    """The first index is the outermost."""
    for x, low, high in reversed(indices):
        body = make("sum", bind(x, body), low, high)
    return body


@dataclass(frozen=True)
class Monomial:
    """No range depends on another index, so the sums may be taken in any order."""

    indices: tuple[Index, ...] = ()
    factors: tuple[Term, ...] = ()

    @cached_property
    def term(self) -> Term:
        return summed(self.indices, join("mul", self.factors))

    @cached_property
    def size(self) -> tuple[int, int, int, str]:
        """Monomials are rewritten towards the smaller."""
        written = sort_key(self.term)
        return len(self.indices), len(self.factors), len(written), written

    def is_within(self, sums: int) -> bool:
        """A law such as f(j) = f(2j) makes ever longer factors."""
        longest = max((len(sort_key(factor)) for factor in self.factors), default=0)
        return len(self.indices) <= sums and longest <= MAX_WRITTEN

    def at(self, values: Mapping[Term, Term]) -> "Monomial":
        """With other names for its indices, or other values for its variables."""
        indices = (
            index._replace(variable=values.get(index[0], index[0])) for index in self.indices
        )
        return Monomial(tuple(indices), tuple(substitute(f, values) for f in self.factors))


Expansion = list[tuple[Fraction, Monomial]]
Combination = dict[Monomial, Fraction]  # of standard monomials


def _numbered(count: int) -> Term:
    return variable(f"#{count}", INT)


def _is_index(x: Any) -> bool:
    return isinstance(x, Term) and x.hint.startswith("#")


def expand(term: Term, taken: int = 0) -> Expansion:
    """What the core's normal form makes equal to it. So many names of indices are `taken`."""
    op, args = term.op, term.args
    if op == "number":
        return [(term.data, Monomial())] if term.data else []
    if op == "add":
        return [entry for part in args for entry in expand(part, taken)]
    if op == "mul":
        return _multiplied(args, taken)
    if op == "pow" and 0 < (count := literal(args[1]) or 0) <= MAX_POWER:
        return _multiplied([args[0]] * count, taken)
    if op == "sum" and not any(_is_index(x) for end in args[1:] for x in end.free):
        index = Index(_numbered(taken), tidy(args[1]), tidy(args[2]))
        inner = expand(call(args[0], index.variable), taken + 1)
        return [(c, Monomial((index, *m.indices), m.factors)) for c, m in inner]
    if (simple := tidy(term)).op in ("mul", "number"):  # as sin(-x) is
        parts = simple.args or (simple,)
        if all(part.op == "number" for part in parts[:-1]) and parts[-1].op in (op, "number"):
            return _multiplied(parts, taken)
    return [(Fraction(1), Monomial((), (term,)))]


def _multiplied(factors: Iterable[Term], taken: int) -> Expansion:
    found: Expansion = [(Fraction(1), Monomial())]
    for factor in factors:
        found = [
            (a * b, Monomial(m.indices + n.indices, m.factors + n.factors))
            for a, m in found
            for b, n in expand(factor, taken + len(m.indices))
        ]
        if len(found) > MAX_MONOMIALS:
            raise Refused("there are too many monomials")
    return found


@lru_cache(maxsize=1 << 14)
def tidy(term: Term) -> Term:
    """One way of writing it, which needs no condition. A sum is left as it is."""
    withheld = withheld_for([term], lambda condition: None)
    return term if term.op == "sum" else real_part(normal(term, withheld)[0])


@lru_cache(maxsize=1 << 14)
def standard(monomial: Monomial) -> tuple[Monomial, Monomial]:
    """The monomial with its sums in the standard order, and then with the standard names too."""
    parts = sorted(map(_best_order, _connected(monomial)), key=lambda part: _named(part).size)
    ordered = Monomial(tuple(chain(*(part.indices for part in parts))), monomial.factors)
    return ordered, _named(ordered)


def collected(expansion: Expansion) -> Combination:
    total: Combination = {}
    for c, monomial in expansion:
        _, named = standard(monomial)
        total[named] = total.get(named, Fraction()) + c
    return {monomial: c for monomial, c in total.items() if c}


def _named(monomial: Monomial) -> Monomial:
    named = monomial.at({index[0]: _numbered(k) for k, index in enumerate(monomial.indices)})
    return Monomial(named.indices, tuple(sorted(map(tidy, named.factors), key=sort_key)))


def _connected(monomial: Monomial) -> Iterator[Monomial]:
    """The parts that share no index."""
    rest = list(monomial.indices)
    while rest:
        reached = _distances(monomial, rest[0].variable)
        factors = tuple(f for f in monomial.factors if not f.free.isdisjoint(reached))
        yield Monomial(tuple(index for index in rest if index.variable in reached), factors)
        rest = [index for index in rest if index.variable not in reached]


def _distances(monomial: Monomial, start: Term) -> dict[Term, int]:
    """How many factors lie between one index and each other."""
    found, queue = {start: 0}, [start]
    for x in queue:
        for y, _, _ in monomial.indices:
            if y not in found and any(x in f.free and y in f.free for f in monomial.factors):
                found[y] = found[x] + 1
                queue.append(y)
    return found


def _best_order(part: Monomial) -> Monomial:
    """Central indices come first, so that vᵀWᵀWv shows itself as a sum of squares."""

    def role(index: Index) -> tuple[int, list[tuple[int, str]], str, str]:
        distances = _distances(part, index.variable)
        masks = {**dict.fromkeys(distances, _OTHER), index.variable: _THIS}
        seen = [
            (min(distances[x] for x in distances if x in f.free), sort_key(substitute(f, masks)))
            for f in part.factors
        ]
        return max(distances.values()), sorted(seen), sort_key(index.low), sort_key(index.high)

    roles = {index: role(index) for index in part.indices}
    alike = groupby(sorted(part.indices, key=roles.__getitem__), roles.__getitem__)
    orders = product(*([*islice(permutations(group), MAX_ORDERS)] for _, group in alike))
    options = (Monomial(tuple(chain(*order)), part.factors) for order in orders)
    return min(islice(options, MAX_ORDERS), key=lambda option: _named(option).size)
