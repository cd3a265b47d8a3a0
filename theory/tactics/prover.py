"""The automatic prover that closes each line of a derivation."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache, lru_cache, partial

from sympy import Implies, Sum, oo

from theory.core import axioms, balls, rules
from theory.core.arithmetic import MODES
from theory.core.language import quote
from theory.core.rules import Theorem
from theory.core.terms import (
    INT,
    ONE,
    RELATIONS,
    TRUE,
    ZERO,
    Refused,
    Term,
    bind,
    literal,
    make,
    minus,
    number,
    unbind,
)
from theory.notation import Eq, ForAll, Le, Limit
from theory.tactics import algebra, applying, inequalities, logic
from theory.tactics.applying import Care, Hint
from theory.tactics.expansion import fingerprint
from theory.tactics.logic import Unproved, instance
from theory.tactics.routes import first_success
from theory.tactics.syntax import (
    is_existential,
    is_quantified,
    open_named,
    subterms,
    surface,
    surfaces,
    unknowns,
)
from theory.tactics.universals import likely_instances

PRECISIONS = (64, 256, 2048)
MAX_UNROLLED, MAX_GUARDS = 16, 1
NARROW, WIDE = 3, 16  # how many instances of one universal fact to try
_TWO = Fraction(2)
UNROLLING = {"sum": ("empty_sum", "last_term"), "product": ("empty_product", "last_factor")}
_ANALYTIC = {has + op for has in ("", "has_") for op in ("derivative", "limit", "tail_limit")}


class Context:
    """What is known at one place in a proof."""

    def __init__(self) -> None:
        self.facts: list[Theorem] = []
        self.focus: list[Theorem] = []  # the facts that the current line was told to use
        self.universals: list[Theorem] = []
        self.pointed: list[Theorem] = []  # the universals that it was told to use
        self.indices: list[Term] = []
        self.assumed: list[Term] = []
        self.given = TRUE  # the one assumption that an example shows to be possible
        self.proved: dict[Term, Theorem] = {}
        self.established: list[Theorem] = []  # limits and integrals found to exist; shared
        self.meter = logic.Meter()  # shared
        self.domains: dict[Theorem, None] = {}  # of the statements used so far; shared
        self.shapes: dict[str, tuple[Term, ...]] = {}  # of the arbitrary matrices; shared
        self._care = Care.NAMES
        self._modes: Sequence[str] = MODES
        self._hard: set[tuple[Term, bool]] = set()
        self._pending: frozenset[Term] = frozenset()
        self._guards = 0  # how many quantified guards are being proved, one inside another

    def child(self) -> "Context":
        copy = Context()
        for name in ("facts", "focus", "universals", "pointed", "indices", "assumed", "proved"):
            setattr(copy, name, getattr(self, name).copy())
        copy.established, copy._pending = self.established, self._pending
        copy.meter, copy._modes, copy._guards = self.meter, self._modes, self._guards
        copy.domains, copy.shapes, copy._care = self.domains, self.shapes, self._care
        copy.given = self.given
        return copy

    def add(self, theorem: Theorem, focus: bool = False) -> None:
        self._hard.clear()
        self.proved[theorem.conclusion] = theorem
        for part in logic.split(theorem):
            self.proved[part.conclusion] = part
            if part.conclusion.op == "all":
                (self.pointed if focus else self.universals).append(part)
            else:
                (self.focus if focus else self.facts).append(part)
                if part.conclusion.op.startswith("has_"):
                    self.established.append(part)

    def assume(self, formula: Term) -> Theorem:
        self.assumed.append(formula)
        self.add(theorem := rules.assume(formula))
        return theorem

    def fix(self, function: Term) -> tuple[Term, Term]:
        """Take an arbitrary value for a lambda's variable."""
        taken = set(self.indices).union(*(formula.free for formula in self.assumed))
        x, body = open_named(function, taken)
        self.indices.append(x)
        return x, body

    def side(self, condition: Term, search: bool = True) -> Theorem | None:
        """Prove a side condition quickly, or give up. With `search`, universals may help."""
        if condition not in self.proved and (condition, search) not in self._hard:
            facts = [*self.facts, *self.focus]
            theorem = computed(condition)
            theorem = theorem or inequalities.settle(condition, [], facts, None, self.meter)
            universals = self.universals + self.pointed if search and not theorem else []
            if extra := self._instances([condition], universals, NARROW):
                theorem = inequalities.settle(condition, [], [*facts, *extra], None, self.meter)
            if theorem is None:
                self._hard.add((condition, search))
            else:
                self.proved[condition] = theorem
        return self.proved.get(condition)

    def prove_afresh(
        self, goal: Term, hints: Sequence[Hint], witnesses: Sequence[Term], care: Care
    ) -> Theorem:
        """Like `prove`, but with no memory of what has failed."""
        self._hard.clear()
        self._care = care
        try:
            return self.prove(goal, hints, witnesses)
        finally:
            self._care = Care.NAMES

    def prove(
        self, goal: Term, hints: Sequence[Hint] = (), witnesses: Sequence[Term] = ()
    ) -> Theorem:
        if goal in self.proved:
            return self.proved[goal]
        if is_quantified(goal) and (theorem := self._by_logic(goal, hints)):
            return theorem
        inner = self.child()
        if goal.op == "and":
            parts = []
            for part in goal.args:
                parts.append(inner.prove(part, hints))
                inner.add(parts[-1])
            return rules.conjoin(*parts)
        if goal.op == "implies":
            inner.assume(goal.args[0])
            return rules.discharge(goal.args[0], inner.prove(goal.args[1], hints, witnesses))
        if goal.op == "all":
            x, body = inner.fix(goal.args[0])
            return rules.generalise(x, inner.prove(body, hints, witnesses))
        if theorem := computed(goal):
            return theorem
        if self._care not in (Care.NAMES, Care.MATCH) and (theorem := self._by_domains(goal)):
            return theorem
        obstacles = [e for hint in hints for e in inner.use(hint, goal)]
        if goal in inner.proved:
            theorem = inner.proved[goal]
        elif is_existential(goal):
            theorem = inner._exists(goal, list(witnesses))
        else:
            theorem = inner._atomic(goal, hints)
        if theorem is None:
            raise Unproved(goal, obstacles=[*(e.goal for e in obstacles), *inner._unmet(goal)])
        assumed = set(self.assumed)
        self.proved.update({f: t for f, t in inner.proved.items() if t.hypotheses <= assumed})
        return theorem

    def attempt(self, goal: Term, hints: Sequence[Hint] = ()) -> Theorem | None:
        """Like `prove`, but quiet, and safe from going round in a circle."""
        if goal in self._pending:
            return self.proved.get(goal)
        inner = self.child()
        inner._pending |= {goal}

        def quietly() -> Theorem | None:
            with suppress(Unproved):
                return inner.prove(goal, hints)
            return None

        known = [*self.known, *(hint.theorem for hint in hints)]
        return first_success(f"attempt {self._care} {len(self._pending)}", goal, known, [quietly])

    @property
    def known(self) -> list[Theorem]:
        return [*self.universals, *self.facts, *self.pointed, *self.focus]

    def use(self, hint: Hint, goal: Term) -> list[Unproved]:
        """Use a hint, at the values that fit. What stood in its way is returned."""
        fitted = [hint]
        if hint.unsettled:
            known = [fact.conclusion for fact in self.known]
            fitted = applying.instances(hint, goal, known, self._care)
        return [obstacle for each in fitted if (obstacle := self._use(each.theorem, each.weight))]

    def _by_domains(self, goal: Term) -> Theorem | None:
        """What a statement speaks of is defined, so whoever uses it need not prove that again."""
        inner = self.child()
        inner._care = Care.NAMES
        known = [fact.conclusion for fact in self.known]
        for law in applying.definedness(self.domains, goal, known):
            if theorem := inner.attempt(goal, [Hint(law)]):
                return theorem
        return None

    def _unmet(self, goal: Term) -> list[Term]:
        """Side conditions that stand between an identity and its proof."""
        if goal.op != "eq" or not (law := algebra.conditional_identity(*goal.args, frozenset())):
            return []
        return [c for c in law.conclusion.args[0].args if self.side(c) is None]

    def _by_logic(self, goal: Term, hints: Sequence[Hint]) -> Theorem | None:
        """A quantified goal may be, word for word, what the facts give in every case."""
        facts = [*self.facts, *self.focus, *(hint.theorem for hint in hints)]
        wanted = {t for t in unknowns(goal) if t.op == "all"}
        if any(not wanted.isdisjoint(unknowns(fact.conclusion)) for fact in facts):
            facts += [*self.universals, *self.pointed]

            def inferred() -> Theorem | None:
                with suppress(Refused):
                    return logic.infer(goal, *facts)
                return None

            if theorem := first_success("logic", goal, facts, [inferred]):
                return theorem
        if goal.op == "and" or goal.free:
            return None
        return first_success("compute", goal, [], [partial(computed, goal)])

    def _use(self, theorem: Theorem, weight: Term | None = None) -> Unproved | None:
        """Bring a theorem into focus, proving its conditions if possible."""
        obstacle = None
        for part in logic.split(theorem):
            formula = part.conclusion
            if formula.op == "implies":
                try:
                    condition = self._condition(formula.args[0])
                except Unproved as error:
                    obstacle = error.with_traceback(None)  # which would keep its contexts alive
                else:
                    obstacle = self._use(rules.detach(part, condition), weight) or obstacle
                    continue
            if weight is not None and formula.op in RELATIONS:
                obstacle = self._use(logic.scale(part, weight)) or obstacle
            elif formula.op != "and":
                self.add(part, focus=True)
        return obstacle

    def _condition(self, formula: Term) -> Theorem:
        if formula.op == "and":
            return rules.conjoin(*map(self._condition, formula.args))
        plain = not any(t.args and t.args[0].op == "lambda" for t in unknowns(formula))
        return (plain and self.side(formula)) or self.prove(formula)

    def _instances(
        self, subject: list[Term], universals: list[Theorem], most: int, eager: bool = False
    ) -> list[Theorem]:
        found: dict[Term, Theorem] = {}
        if not universals:
            return []
        for limit in (most, NARROW) if most == WIDE else (most,):  # one may call for another
            ground = surfaces([*subject, *found])
            for theorem in likely_instances(universals, ground, self.indices, eager, limit):
                found.setdefault(theorem.conclusion, theorem)
        return list(found.values())

    def _atomic(self, goal: Term, hints: Sequence[Hint]) -> Theorem | None:
        """Try the likeliest instances of the universal facts, then more of them."""
        subject, tried = [goal, *(fact.conclusion for fact in self.focus)], -1
        for most in (1, NARROW, WIDE):
            pointed = self._instances(subject, self.pointed, most, eager=True)
            others = self._instances(
                subject + [t.conclusion for t in pointed], self.universals, most
            )
            if len(pointed + others) == tried:
                continue
            inner, tried = self.child(), len(pointed + others)
            inner._modes = MODES[:1] if most == WIDE else self._modes
            for guess in others:
                if is_quantified(guess.conclusion):
                    inner._use_instance(guess, focus=False)
                else:
                    inner.facts.append(guess)
            for guess in pointed:
                inner._use_instance(guess, focus=True)
            inner._calculus([goal, *(fact.conclusion for fact in inner.focus)])
            theorem = inner.proved.get(goal) or inner._directly(goal)
            if not theorem and most == 1 and inner._open_binders(goal, hints):
                theorem = inner._directly(goal)
                self.focus += [t for t in inner.focus if t not in self.focus]
            if theorem:
                self.proved.update(inner.proved)
                return theorem
        return None

    def _open_binders(self, goal: Term, hints: Sequence[Hint]) -> bool:
        if goal.op != "has_integral":
            return self._unroll(goal) | self._termwise(goal, hints)
        f, a, b = goal.args
        return not self._use(instance(rules.axiom("continuous_is_integrable"), f=f, a=a, b=b))

    def _use_instance(self, theorem: Theorem, focus: bool) -> None:
        """A guessed instance is worth only a quick try at its guards."""
        while theorem.conclusion.op == "implies":
            guard = theorem.conclusion.args[0]
            proof = self._guard(guard) if is_quantified(guard) else self.side(guard, search=False)
            if proof is None:
                self.facts.append(theorem)
                return
            theorem = rules.detach(theorem, proof)
        self.add(theorem, focus)

    def _guard(self, guard: Term) -> Theorem | None:
        """A strong induction step offers a new guard for each index, so the chase must stop."""
        if self._guards >= MAX_GUARDS:
            return self.proved.get(guard)
        inner = self.child()
        inner._guards += 1
        return inner.attempt(guard)

    def _directly(self, goal: Term) -> Theorem | None:
        if goal.op == "eq":
            equations = [fact for fact in self.focus if fact.conclusion.op == "eq"]
            with suppress(Refused):
                if theorem := algebra.equate(goal, equations, self.side, self.known):
                    return theorem
        search = self.focus, self.facts, self.side, self.meter, self._modes
        if theorem := inequalities.settle(goal, *search):
            return theorem
        if goal.op == "eq":  # what was not pointed at comes last
            spare = [fact for fact in self.facts if fact.conclusion.op == "eq"]
            with suppress(Refused):
                everything = equations + spare[::-1]
                return algebra.equate(goal, everything, self.side, self.known) if spare else None
        return None

    def _calculus(self, subject: list[Term]) -> None:
        """Work out the derivatives and limits that the chain rule and continuity give."""
        for found in [t for t in surfaces(subject) if t.op in _ANALYTIC]:
            op = found.op.removeprefix("has_")
            term, exists = make(op, *found.args), make("has_" + op, *found.args)
            if term in self._pending:
                continue
            if op == "tail_limit":
                self.add(_reciprocal_vanishes(term.args[0].data), focus=True)
            inner = self.child()
            inner._pending |= {term}
            law = rules.derivative(term) if op == "derivative" else inner._limit_law(term)
            conditions = law.conclusion.args[0]
            if exists not in conditions.args and (proof := inner.attempt(conditions)):
                for fact in inner.focus[len(self.focus) :]:
                    self.add(fact, focus=True)
                self.add(rules.detach(law, proof), focus=True)
                self._pending |= {term}
                self._calculus([law.conclusion.args[1].args[1].args[1]])

    def _limit_law(self, term: Term) -> Theorem:
        """Stop at any part whose limit is known."""
        facts = (t for fact in (*self.facts, *self.focus) for t in unknowns(fact.conclusion))
        known = {fingerprint(t) for t in facts if t.op == "has_" + term.op}
        x, body = unbind(term.args[0])
        parts = (bind(x, t) for t in surface(body)[1:] if x in t.free and t.sort != "b")
        exists = "has_" + term.op
        return rules.limit(
            term, [f for f in parts if fingerprint(make(exists, f, *term.args[1:])) in known]
        )

    def _unroll(self, goal: Term) -> bool:
        """Write out the sums and products that have only a few terms."""
        sums, unrolled = [t for t in surface(goal) if t.op in UNROLLING], False
        for total in sums:
            summand, low, high = total.args
            length = fingerprint(minus(high, low))
            if isinstance(length, Term) or any(monomial for monomial, _ in length):
                continue
            if (count := sum(c for _, c in length) + 1) > MAX_UNROLLED or len(sums) > 200:
                continue
            name = UNROLLING[total.op][count > 0]
            law = instance(rules.axiom(name), s=summand, m=low, n=high)
            self._use(law)
            sums += [t for t in surface(law.conclusion) if t.op in UNROLLING and t not in sums]
            unrolled = True
        return unrolled

    def _termwise(self, goal: Term, hints: Sequence[Hint]) -> bool:
        """Relate a sum or integral on one side to one on the other, term by term."""
        if goal.op not in RELATIONS:
            return False
        left, right = ([t for t in surface(s) if t.op in ("sum", "integral")] for s in goal.args)
        shared = {fingerprint(t) for t in left} & {fingerprint(t) for t in right}
        left, right = ([t for t in s if fingerprint(t) not in shared] for s in (left, right))
        count = len(self.focus)
        for total in left:
            for other in right:
                if self._compare(total, other, goal.op, hints):
                    right.remove(other)
                    break
            else:
                self._compare(total, _zero_like(total), goal.op, hints)
        for total in right:
            self._compare(_zero_like(total), total, goal.op, hints)
        return len(self.focus) > count

    def _compare(self, one: Term, other: Term, op: str, hints: Sequence[Hint]) -> bool:
        ranges = [[fingerprint(end) for end in total.args[1:]] for total in (one, other)]
        if one.op != other.op or ranges[0] != ranges[1]:
            return False
        low, high = one.args[1:]
        for f, g, law in _comparisons(one, other, op):
            theorem = instance(law, **dict(zip(f, (*g, low, high), strict=True)))
            conditions = _renamed(
                theorem.conclusion.args[0], one.args[0].hint or other.args[0].hint
            )
            if proof := self.attempt(conditions, hints):
                self.add(rules.detach(theorem, proof), focus=True)
                return True
        return False

    def _exists(self, goal: Term, witnesses: list[Term]) -> Theorem | None:
        if witnesses:
            return logic.exhibit(goal, witnesses, self.prove)
        subject = [unbind(goal.args[0].args[0])[1]]
        for instantiated in self._instances(subject, self.pointed + self.universals, NARROW):
            if is_quantified(instantiated.conclusion):
                self._use_instance(instantiated, focus=True)
        for fact in (*self.focus, *self.facts[::-1]):
            if is_existential(fact.conclusion):
                inner = self.child()
                x, _ = inner.fix(fact.conclusion.args[0].args[0])
                for consequence in logic.consequences(
                    inner.assume(logic.chosen(fact.conclusion, x))
                ):
                    inner.add(consequence, focus=True)
                with suppress(Unproved, Refused, ValueError):
                    return logic.eliminate(fact, x, logic.exhibit(goal, [x], inner.prove))
        for guess in _guesses(goal, self.indices):
            with suppress(Unproved, Refused, ValueError):
                return logic.exhibit(goal, [guess], self.prove)
        return None


@lru_cache(maxsize=1 << 12)
def computed(goal: Term, precisions: tuple[int, ...] = PRECISIONS) -> Theorem | None:
    for bits in () if goal.free else precisions:
        try:
            return rules.detach(rules.compute(goal, {}, bits), rules.conjoin())
        except balls.Undecided:
            continue
        except Refused:
            break
    return None


def _zero_like(total: Term) -> Term:
    return make(total.op, Term("lambda", (ZERO,), total.args[0].data), *total.args[1:])


def _renamed(formula: Term, name: str) -> Term:
    """The same formula, with the reader's name for its bound index."""
    if formula.op == "all":
        return make("all", Term("lambda", formula.args[0].args, formula.args[0].data, name))
    return (
        make("and", *(_renamed(a, name) for a in formula.args)) if formula.op == "and" else formula
    )


def _comparisons(
    one: Term, other: Term, op: str
) -> Iterator[tuple[str, tuple[Term, Term], Theorem]]:
    """Laws that could relate the two, with the names of their functions and bounds."""
    pair = one.args[0], other.args[0]
    if one.op == "integral":
        yield from (("fgab", p, rules.axiom("same_integrand")) for p in (pair, pair[::-1]))
        return
    yield "stmn", pair, termwise_law("eq")
    if op != "eq":
        yield from (("stmn", p, termwise_law("le")) for p in (pair, pair[::-1]))


def _guesses(goal: Term, indices: list[Term]) -> list[Term]:
    """Likely witnesses: 1, and the ends and sizes of what the formula mentions."""
    closed = [t for t in subterms(goal) if t.sort in "ir" and literal(t) != 0]
    sizes = [make("abs", t) for t in closed if t.op in ("variable", "add", "number")][:5]
    small = [make("mul", number(1 / _TWO), size) for size in sizes]
    large = make("add", ONE, *sizes)
    return list(dict.fromkeys([ONE, *indices[::-1][:2], large, *small, number(1 / _TWO**8)]))


@cache
def _reciprocal_vanishes(sort: str) -> Theorem:
    context = Context()
    context._pending |= {quote(Limit(1 / axioms.x, axioms.x, oo))}
    context._use(rules.axiom("reciprocal_vanishes"))
    if sort != INT:
        return rules.conjoin(*context.focus)
    context._use(instance(rules.axiom("limit_along_integers"), f=lambda x: 1 / x))
    sequence = quote(Limit(1 / axioms.j, axioms.j, oo))
    goal = make("and", make("has_tail_limit", *sequence.args), make("eq", sequence, ZERO))
    return logic.infer(goal, *context.focus)


@cache
def termwise_law(op: str) -> Theorem:
    """Sums over one range compare as their terms do, by induction on the range."""
    j, m, n, s, t = axioms.j, axioms.m, axioms.n, axioms.s, axioms.t
    relation = Eq if op == "eq" else Le
    terms = ForAll(j, [m <= j, j <= n], relation(s(j), t(j)))
    law = quote(Implies(terms, relation(Sum(s(j), (j, m, n)), Sum(t(j), (j, m, n)))))
    top, start = quote(n), quote(m - 1)
    principle = rules.induction(bind(top, law), start)

    def unfolded(name: str, end: Term) -> list[Hint]:
        return [Hint(instance(rules.axiom(name), s=u, n=end)) for u in (s, t)]

    base, step = principle.conclusion.args[0].args
    context = Context()
    _, body = context.fix(step.args[0])
    following = make("add", top, ONE)
    hypothesis = rules.conjuncts(context.assume(body.args[0]))[1]
    last = rules.specialise(context.assume(body.args[1].args[0]), following)
    hints = [Hint(hypothesis), Hint(last), *unfolded("last_term", following)]
    proof = context.prove(body.args[1].args[1], hints)
    for assumption in reversed(context.assumed):
        proof = rules.discharge(assumption, proof)
    cases = Context().prove(base, unfolded("empty_sum", start)), rules.generalise(top, proof)
    always = rules.specialise(rules.detach(principle, rules.conjoin(*cases)), top)
    return logic.infer(law, always, *(hint.theorem for hint in unfolded("empty_sum", top)))
