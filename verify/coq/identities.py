"""The rule `identity` in Coq: model/Identity.v computes the normal form, and is proved to be sound.

A step hands it the identity as data, in the syntax of model/Term.v.
"""

from collections.abc import Callable, Container, Iterable, Sequence
from functools import cache, reduce

from theory.core import normal_form
from theory.core.rules import Theorem
from theory.core.terms import (
    BOOL,
    INT,
    PI,
    REAL,
    ZERO,
    FunctionVariable,
    Refused,
    Term,
    make,
    rebuild,
    variable,
)
from verify.coq.syntax import Parameter, Schema, Step, applied, is_integer, operation

_LABELS = {"eq": "Equal", "lt": "Less", "le": "AtMost"}
_NEVER_OPAQUE = ("number", "pi", "variable", "lambda")
_LEAF = "Term.Leaf"
_LONG = 200  # characters
# The operations that stay visible in a lemma, in the order in which they are tried.
_VISIBLE = ((), ("add", "mul", "pow"), ("add", "mul", "pow", "exp", "log", "sin", "cos", "sum"))


def identity(theorem: Theorem) -> Step:
    conditions, claim = theorem.conclusion.args
    opaque, needed = _generalisation(conditions, claim)
    visible = _subterms([claim, *needed], opaque)
    schema = Schema((opaque | set(conditions.args) - visible).__contains__)
    statement = schema.show(theorem.conclusion)
    data = _Data(schema)
    term = data.written(theorem.conclusion)
    tables = data.tables(guarded=any(map(_depends_on_integers, visible - opaque)))
    return Step(schema, statement, " ".join(["by_normal_form", *tables, term]), "Identity")


def _subterms(terms: Iterable[Term], opaque: Container[Term] = ()) -> set[Term]:
    found, pending = set[Term](), list(terms)
    while pending:
        if (term := pending.pop()) not in found:
            found.add(term)
            pending += () if term in opaque else term.args
    return found


def _depends_on_integers(term: Term) -> bool:
    return term == PI or (term.op == "pow" and term.args[1].op != "number")


def _generalisation(conditions: Term, claim: Term) -> tuple[set[Term], Sequence[Term]]:
    """Terms on both sides that the identity need not look into, and the conditions it then needs.

    Hiding them keeps the lemma small, and lets many steps share it.
    """
    left, right = (_subterms([side]) for side in claim.args)
    shared = {t for t in left & right - {conditions} if not t.loose and t.op not in _NEVER_OPAQUE}
    tried = [set[Term]()]
    for visible in _VISIBLE:
        if (opaque := {t for t in shared if t.op not in visible}) not in tried:
            tried.append(opaque)
            if (needed := _needed(conditions.args, claim, _hiding(opaque))) is not None:
                return opaque, needed
    return set(), conditions.args


def _hiding(opaque: set[Term]) -> Callable[[Term], Term]:
    @cache
    def hide(term: Term) -> Term:
        if term not in opaque:
            return rebuild(term, tuple(map(hide, term.args)))
        x = variable((term,), INT if term.sort == INT else REAL)
        return make("lt", ZERO, x) if term.sort == BOOL else x

    return hide


def _needed(
    conditions: Sequence[Term], claim: Term, hide: Callable[[Term], Term]
) -> list[Term] | None:
    """The conditions under which the core still accepts the claim, or None if it does not."""
    given = {hide(condition) for condition in conditions}
    withheld = frozenset[Term]()
    sides = [hide(side) for side in claim.args]
    try:
        while True:
            (p, first), (q, second) = (normal_form.normalise(side, withheld) for side in sides)
            if (used := {*first, *second}) <= given:
                break
            withheld |= used - given
        if normal_form.is_zero(normal_form.add(p, normal_form.scale(q, -1))):
            return [condition for condition in conditions if hide(condition) in used]
    except Refused:
        pass
    return None


def _node(label: str, a: str = _LEAF, b: str = _LEAF) -> str:
    return f"(Term.leaf {label})" if a == b == _LEAF else f"(Term.Node {label} {a} {b})"


def _list(items: Sequence[str]) -> str:
    return f"({' :: '.join([*items, 'nil'])})%list"


class _Data:
    """Writes terms as data, in which a schema's parameters are positions in two tables."""

    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        self.symbols: dict[Parameter, int] = {}
        self.claims: dict[Parameter, int] = {}
        self.names: dict[str, str] = {}

    def written(self, term: Term) -> str:
        text = self.term(term)
        return (
            f"({''.join(f'let {name} := {part} in ' for part, name in self.names.items())}{text})"
        )

    def term(self, term: Term) -> str:
        """Long parts are named, as a large identity repeats them many times."""
        text = self._spelt_out(term)
        return text if len(text) < _LONG else self.names.setdefault(text, f"t{len(self.names)}")

    def _spelt_out(self, term: Term) -> str:
        op, args = term.op, term.args
        if op == "number":
            return f"(Term.numeral ({term.data.numerator}) {term.data.denominator})"
        if op == "bound":
            return _node(f"(Term.Bound {term.data[0]})")
        if self.schema.is_atom(term):
            return _node(self._parameter(term))
        if op == "apply":
            return _node(self._parameter(term.data), self._arguments(args))
        if op == "if":
            return _node("Term.If", self.term(args[0]), self._arguments(args[1:]))
        if args and args[0].op == "lambda":
            binder = operation(term).title().replace("_", "")
            binder += "Integers" * (op == "all" and args[0].data == INT)
            body = self.term(args[0].args[0])
            return _node(f"(Term.Bind Term.{binder})", body, self._arguments(args[1:]))
        label, parts = f"Term.{_LABELS.get(op, op.title())}", [self.term(a) for a in args]
        if op in ("add", "mul"):
            return reduce(lambda a, b: _node(label, a, b), parts)
        if op in ("and", "or"):
            parts = parts or [_node("Term.Truth" if op == "and" else "Term.Falsity")]
            return reduce(lambda b, a: _node(label, a, b), reversed(parts))
        return _node(label, *parts)

    def _arguments(self, args: Sequence[Term]) -> str:
        return reduce(lambda b, a: _node("Term.Argument", self.term(a), b), reversed(args), _LEAF)

    def _parameter(self, x: Parameter) -> str:
        if isinstance(x, Term) and x.sort == BOOL:
            return f"(Term.Claim {self.claims.setdefault(x, len(self.claims))})"
        return f"(Term.Symbol {self.symbols.setdefault(x, len(self.symbols))})"

    def tables(self, guarded: bool) -> list[str]:
        """The signature, the functions, the claims, and a proof that the signature is right."""
        signature, functions, proof = [], [], "I"
        for x in reversed(self.symbols):
            takes = x.takes if isinstance(x, FunctionVariable) else ""
            args = [f"(Term.entry xs {i})" for i in range(len(takes))]
            functions.append(f"(fun xs : list R => {applied(self.schema.name(x), args)})")
            if guarded and is_integer(x):
                which = _list([str(s == INT).lower() for s in takes])
                signature.append(f"Some {which}")
                args += [f"(H {i}%nat eq_refl)" for i, s in enumerate(takes) if s == INT]
                whole = applied(self.schema.guard(x), args)
                proof = f"(conj (fun xs (H : Knowledge.integers {which} xs) => {whole}) {proof})"
            else:
                signature.append("None")
        claims = [self.schema.name(x) for x in self.claims]
        return [_list(signature[::-1]), _list(functions[::-1]), _list(claims), proof]
