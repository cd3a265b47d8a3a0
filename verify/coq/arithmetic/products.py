"""Lemmas that refute signs of polynomials. Z3 says which of the signs a contradiction needs."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cache
from itertools import chain, combinations_with_replacement, count

from theory.core.terms import Term, make
from verify.coq.arithmetic import moves
from verify.coq.arithmetic.cases import Proof
from verify.coq.arithmetic.facts import Fact, implication
from verify.coq.arithmetic.moves import Case, Product
from verify.coq.arithmetic.polynomials import (
    Polynomial,
    Reading,
    Sign,
    compared,
    constant,
    monomial,
)
from verify.coq.arithmetic.solver import NoCertificate, Solver, minimal

MAX_LEMMAS, MAX_DEPTH = 400, 40


def _law(reading: Reading, product: Product) -> Fact:
    given = [sign.normal() for sign in product.given]
    names = [f"s{i}" for i in range(len(given))]
    factors = [(op, reading.term(p), name) for (op, p), name in zip(given, names, strict=True)]
    if product.factor:
        x = reading.term(product.factor.primitive())
        if given and given[0].op == "eq":
            factors.append(("any", x, ""))
        else:
            factors.append(("le", make("mul", x, x), "(square_le _)"))
    op, value, proof = factors[0]
    for other, factor, reason in factors[1:]:
        value, proof = make("mul", value, factor), f"({op}_times_{other} _ _ {proof} {reason})"
        op = "le" if other == "le" else op
    formula = implication([*map(reading.formula, given)], compared(op, value))
    return Fact(formula, Proof(f"intros {' '.join(names)}; " * bool(names) + f"exact {proof}"))


def _tidy(signs: Iterable[Sign]) -> list[Sign]:
    """The simplest come first, so that a core prefers them."""
    tidy = dict.fromkeys(sign.normal() for sign in signs)
    for op, p in list(tidy):
        if op == "le" and (nonzero := Sign("ne", p).normal()) in tidy:
            del tidy[nonzero], tidy[Sign(op, p)]
            tidy[Sign("lt", p)] = None
    return sorted(tidy, key=lambda sign: (sign.p.degree(), len(sign.p.terms)))


def _between(low: Fraction | None, high: Fraction | None) -> Fraction:
    if low is None:
        return Fraction(0) if high is None else 2 * high - 1
    return 2 * low + 1 if high is None else (low + high) / 2


class Multiplier:
    """`learn` takes a fact, and `derive` proves from facts that some formulas are contradictory."""

    def __init__(
        self,
        linear: Solver,
        nonlinear: Solver,
        learn: Callable[[Fact], Term],
        derive: Callable[[Sequence[Term], Sequence[Term]], Term],
    ) -> None:
        self.linear, self.learn, self.derive = linear, learn, derive
        self._refutes = cache(nonlinear.refutes)
        self._lemmas: dict[frozenset[Sign], list[Term]] = {}
        self._tried, self._depth = count(), 0

    def _is_contradictory(self, signs: Iterable[Sign]) -> bool:
        return self._refutes(tuple(_tidy(signs)))

    def evident(self, signs: Sequence[Sign]) -> list[Term]:
        """Facts that contradict the signs, if they can be found with no nonlinear question."""
        signs = _tidy(signs)
        core, laws = self._pick(signs, moves.evident(signs))
        return self._lemma(core, laws) if laws else []

    def refute(self, signs: Sequence[Sign]) -> list[Term]:
        """Facts that contradict the signs. None are needed if they are linearly contradictory."""
        signs = _tidy(signs)
        if self.linear.refutes(signs):
            return []
        for conditions, lemma in self._lemmas.items():
            if lemma and conditions.issubset(signs):
                return lemma
        if lemma := self.evident(signs):
            return lemma
        self._spend()
        core = minimal(signs, self._is_contradictory)
        if frozenset(core) in self._lemmas or self._depth == MAX_DEPTH:
            raise NoCertificate
        self._lemmas[frozenset(core)] = []  # so that the search neither circles nor fails twice
        self._depth += 1
        try:
            return self._lemma(core, self._support(core))
        finally:
            self._depth -= 1

    def _lemma(self, signs: Sequence[Sign], support: list[Term]) -> list[Term]:
        if len(support) > 1:
            support = [self.derive([*map(self.linear.reading.formula, signs)], support)]
        self._lemmas[frozenset(signs)] = support
        return support

    def _pick(self, signs: list[Sign], tried: Iterable[Product]) -> tuple[list[Sign], list[Term]]:
        """Signs and laws for products that are linearly contradictory, or none."""
        products = {product.sign: product for product in tried}
        core = (products and self.linear.core([*products, *signs])) or []
        chosen = [products[sign] for sign in core if sign not in signs]
        needed = {*core, *(sign for product in chosen for sign in product.given)}
        return [sign for sign in signs if sign in needed], self._laws(chosen)

    def _support(self, signs: list[Sign]) -> list[Term]:
        """Facts with which the signs are linearly contradictory."""
        if case := moves.solved(signs):
            return self._follow([case])
        if laws := self._pick(signs, moves.guesses(signs))[1]:
            return laws
        risky = map(list, moves.risky(signs))
        safe = (move for move in risky if all(self._is_contradictory(c.signs) for c in move))
        atoms = moves.atoms(signs)
        for cases in chain(map(list, moves.exact(signs)), safe if atoms[1:] else ()):
            try:
                return self._follow(cases)
            except NoCertificate:
                continue
        if len(atoms) != 1:
            raise NoCertificate
        return self._bisected(signs, monomial(*atoms), None, None)

    def _bisected(
        self, signs: list[Sign], x: Polynomial, low: Fraction | None, high: Fraction | None
    ) -> list[Term]:
        """One atom: on a short interval, products of the distances to its ends suffice."""
        ends = [x - constant(low)] if low is not None else []
        ends += [constant(high) - x] if high is not None else []
        bounds = [Sign("le", end).normal() for end in ends]
        if self.linear.refutes([*signs, *bounds]):
            return []
        degrees = range(2, max(p.degree() for _, p in signs) + 1)
        factors = (some for n in degrees for some in combinations_with_replacement(bounds, n))
        core, laws = self._pick([*signs, *bounds], map(Product, factors))
        if laws:
            return self._lemma(core, laws)
        self._spend()
        cut = _between(low, high)
        return self._bisected(signs, x, low, cut) + self._bisected(signs, x, cut, high)

    def _spend(self) -> None:
        if next(self._tried) > MAX_LEMMAS:
            raise NoCertificate

    def _follow(self, cases: Sequence[Case]) -> list[Term]:
        lemmas = [lemma for case in cases for lemma in self.refute(case.signs)]
        return self._laws(product for case in cases for product in case.products) + lemmas

    def _laws(self, products: Iterable[Product]) -> list[Term]:
        needed = (p for p in products if not p.factor or p.factor.atoms)
        return [self.learn(_law(self.linear.reading, product)) for product in needed]
