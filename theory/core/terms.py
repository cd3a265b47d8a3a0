"""Terms and formulas: immutable, sorted, and never simplified behind the reader's back.

Every operation is total, so that the logic is classical. Off its domain an operation has the
value 0 (1/0, log(-1), a limit that does not exist), and 0^0 = 1. `calculus.defined` states that
a formula never meets such a point. Bound variables are de Bruijn indices and cannot be captured.
"""

import re
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

INT, REAL, BOOL = "i", "r", "b"
# The sorts that each operation takes. I and R are functions of an integer and of a real number;
# P is a property of either.
SIGNATURES = {
    **dict.fromkeys(["number", "pi", "variable", "bound"], ""),
    **dict.fromkeys(["exp", "log", "sin", "cos", "atan", "asin", "abs", "floor"], "[ir]"),
    **dict.fromkeys(["add", "mul"], "[ir]+"),
    **dict.fromkeys(["pow", "eq", "lt", "le"], "[ir][ir]"),
    **dict.fromkeys(["limit", "has_limit", "derivative", "has_derivative"], "R[ir]"),
    **dict.fromkeys(["tail_limit", "has_tail_limit"], "[IR]"),  # the limit at +infinity
    **dict.fromkeys(["integral", "has_integral"], "R[ir][ir]"),  # Riemann's, oriented
    **dict.fromkeys(["sum", "product"], "Iii"),
    "if": "b[ir][ir]",
    "lambda": "[irb]",
    "all": "P",
    "and": "b*",
    "or": "b*",
    "not": "b",
    "implies": "bb",
}
CONNECTIVES, RELATIONS = ("and", "or", "not", "implies"), ("eq", "lt", "le")
_NONE = frozenset[Any]()


class Refused(Exception):
    """The core does not accept this term or inference."""


class FunctionVariable(NamedTuple):
    name: str
    takes: str  # one sort an argument
    gives: str


class _Fields:
    __slots__ = ("op", "args", "data", "hint", "sort", "free", "loose", "_hash", "_hashing")
    op: str
    args: tuple["Term", ...]
    data: Any  # a Fraction, (name or index, sort), a FunctionVariable, or a lambda's sort
    hint: str  # the name to print for a bound variable; equality ignores it
    sort: str
    free: frozenset[Any]
    loose: frozenset[tuple[int, str]]  # indices bound outside
    _hash: int
    _hashing: Any  # gives `_hash` with no call into Python, which every set and cache would feel


class Term(_Fields):
    __slots__ = ()

    def __new__(
        cls, op: str, args: tuple["Term", ...] = (), data: Any = None, hint: str = ""
    ) -> "Term":
        return _term(op, args, data, hint)

    def __setattr__(self, name: str, value: object = None) -> None:
        raise AttributeError("a term cannot be changed")

    __delattr__ = __setattr__

    __hash__ = _Fields._hashing  # type: ignore[misc]

    def __eq__(self, other: object) -> bool:
        return self is other or (
            type(other) is Term
            and self._hash == other._hash
            and (self.op, self.data, self.args) == (other.op, other.data, other.args)
        )


_RECENT: dict[tuple[Any, ...], Term] = {}
_MAX_RECENT = 1 << 20


def _term(op: str, args: tuple[Term, ...], data: Any, hint: str) -> Term:
    """Terms are made by the million, so one that was made lately is used again."""
    if len(args) == 2:  # the stored term keeps these addresses in use
        key: tuple[Any, ...] = op, data, hint, id(args[0]), id(args[1])
    else:
        key = op, data, hint, *map(id, args)
    if (known := _RECENT.get(key)) is not None:
        return known
    if type(args) is not tuple or (op == "number" and type(data) is not Fraction):
        raise Refused("a number is an exact fraction, and arguments are a tuple")
    sorts, hashes, free, loose = "", [op, data], _NONE, _NONE
    for a in args:
        sorts += a.sort
        hashes.append(a._hash)
        if a.free is not free and a.free:
            free = _union(free, a.free) if free else a.free
        if a.loose is not loose and a.loose:
            loose = _union(loose, a.loose) if loose else a.loose
    term: Any = _Fields()
    term.sort = _sort(op, sorts, data[1] if op in ("variable", "bound") else data)
    if op == "lambda":
        loose = _outside(loose, data)
    elif op == "apply":
        free = _union(free, frozenset([data]))
    elif op == "bound":
        loose = frozenset([data])
    elif (op in ("sum", "product") and args[0].args[0].sort == INT) or (
        op == "pow" and args[0].sort == INT and (literal(args[1]) or 0) > 0
    ):
        term.sort = INT
    term.op, term.args, term.data, term.hint = op, args, data, hint
    term.free, term.loose, term._hash = free, loose, hash(tuple(hashes))
    term._hashing = term._hash.__index__
    term.__class__ = Term  # which cannot be changed
    if op == "variable":
        object.__setattr__(term, "free", frozenset([term]))
    if len(_RECENT) > _MAX_RECENT:
        _RECENT.clear()
    _RECENT[key] = term
    return term


@lru_cache(maxsize=1 << 12)
def _sort(op: str, sorts: str, data: Any) -> str:
    """An operation's sort, as far as its arguments' sorts settle it."""
    takes = data.takes.replace(REAL, "[ir]") if op == "apply" else SIGNATURES[op]
    if not re.fullmatch(takes, sorts):
        raise Refused(f"'{op}' has an argument of the wrong kind: is an integer needed?")
    if op in ("add", "mul", "abs", "if"):
        return REAL if REAL in sorts else INT
    if op in ("variable", "bound", "apply", "lambda"):
        if (sort := data.gives if op == "apply" else data) not in (INT, REAL):
            raise Refused("a variable is an integer or a real number")
        return sort if op != "lambda" else "P" if sorts == BOOL else sort.upper()
    if op in CONNECTIVES or op in RELATIONS or op.startswith(("all", "has_")):
        return BOOL
    return INT if op == "floor" or (op == "number" and data.denominator == 1) else REAL


@lru_cache(maxsize=1 << 16)
def _union(one: frozenset[Any], other: frozenset[Any]) -> frozenset[Any]:
    """Few sets of variables occur, so terms share them."""
    return one if other <= one else other if one <= other else shared(one | other)


@lru_cache(maxsize=1 << 17)
def shared(part: frozenset[Any]) -> frozenset[Any]:
    """An equal set that was made before, since one set is quickly compared with itself."""
    return part


@lru_cache(maxsize=1 << 12)
def _outside(loose: frozenset[tuple[int, str]], binds: str) -> frozenset[tuple[int, str]]:
    """An index of the wrong sort turns negative, and stays loose for good."""
    return frozenset((index - 1, sort) for index, sort in loose - {(0, binds)})


def make(op: str, *args: Term) -> Term:
    return _term(op, args, None, "")


@lru_cache(maxsize=1 << 12)
def number(value: int | Fraction) -> Term:
    return Term("number", data=Fraction(value))


def literal(term: Term) -> int | None:
    """The value of a term that is written as an integer."""
    return int(term.data) if term.op == "number" and term.sort == INT else None


def variable(name: object, sort: str) -> Term:
    return Term("variable", data=(name, sort), hint=name if isinstance(name, str) else "")


def minus(left: Term, right: Term) -> Term:
    return make("add", left, make("mul", number(-1), right))


def implies(conditions: list[Term], conclusion: Term) -> Term:
    return make("implies", make("and", *conditions), conclusion)


def rebuild(term: Term, args: tuple[Term, ...]) -> Term:
    return _term(term.op, args, term.data, term.hint)


# Unfolded definitions share most of their parts, so a pass over a term notes what it has done.
# It goes by address, since equal terms may name their bound variables differently.
Done = dict[Any, Any]


def bind(x: Term, body: Term) -> Term:
    """The function that takes x to body."""
    if x.op != "variable" or body.loose:
        raise Refused("only a variable can be bound")
    closed = _closed(body, x.free, 0, {}) if x in body.free else body
    return Term("lambda", (closed,), x.sort, x.hint)


def _closed(term: Term, x: frozenset[Term], depth: int, done: Done) -> Term:
    if term.op == "variable":
        return _term("bound", (), (depth, term.sort), "")
    if (new := done.get(key := (id(term), depth))) is None:
        depth += term.op == "lambda"
        args = []
        for a in term.args:
            args.append(_closed(a, x, depth, done) if x <= a.free else a)
        new = done[key] = _term(term.op, tuple(args), term.data, term.hint)
    return new


def call(function: Term, value: Term) -> Term:
    """The body of a lambda at a value."""
    if function.op != "lambda" or function.loose:
        raise Refused("only a function can be called")
    _require_sort(value, function.data)
    return _called(id(function), id(value), function, value)


@lru_cache(maxsize=1 << 15)
def _called(_address: int, _other: int, function: Term, value: Term) -> Term:
    body = function.args[0]
    return _filled(body, (0, function.data), value, {}) if body.loose else body


def _filled(term: Term, index: tuple[int, str], value: Term, done: Done) -> Term:
    if term.op == "bound":
        return value
    if (new := done.get(key := (id(term), index[0]))) is None:
        index = (index[0] + 1, index[1]) if term.op == "lambda" else index
        args = []
        for a in term.args:
            args.append(_filled(a, index, value, done) if index in a.loose else a)
        new = done[key] = _term(term.op, tuple(args), term.data, term.hint)
    return new


def unbind(function: Term) -> tuple[Term, Term]:
    """A variable that occurs nowhere else, and the lambda's body at it."""
    x = Term("variable", data=(object(), function.data), hint=function.hint)
    return x, call(function, x)


def substitute(term: Term, values: Mapping[Any, Any]) -> Term:
    """Replace, all at once, variables by terms and function variables by (parameters, body)."""
    given = frozenset(values)
    return term if given.isdisjoint(term.free) else _substituted(term, values, given, {})


def _substituted(term: Term, values: Mapping[Any, Any], given: frozenset[Any], done: Done) -> Term:
    if (new := done.get(key := id(term))) is not None:
        return new
    args = []
    for a in term.args:
        args.append(a if given.isdisjoint(a.free) else _substituted(a, values, given, done))
    if term.op == "variable":
        new = _require_sort(values[term], term.sort)
    elif term.op == "apply" and term.data in given:
        new = _applied(term.data, tuple(args), *values[term.data])
    else:
        new = _term(term.op, tuple(args), term.data, term.hint)
    done[key] = new
    return new


def _applied(
    f: FunctionVariable, args: tuple[Term, ...], parameters: tuple[Term, ...], body: Term
) -> Term:
    if len(parameters) != len(args):
        raise Refused(f"{f.name} takes {len(args)} arguments")
    for parameter, sort in zip(parameters, f.takes, strict=True):
        if parameter.op != "variable" or parameter.sort not in (REAL, sort):
            raise Refused(f"{f.name} takes real arguments, not only integers")
    return _placed(_require_sort(body, f.gives), dict(zip(parameters, args, strict=True)), 0, {})


def _placed(term: Term, args: Mapping[Term, Term], depth: int, done: Done) -> Term:
    """A function's body at arguments, whose indices must reach past the body's own binders."""
    if term.free.isdisjoint(args):
        return term
    if (key := (id(term), depth)) not in done:
        inner = depth + (term.op == "lambda")
        parts = tuple([_placed(a, args, inner, done) for a in term.args])
        done[key] = _lifted(args[term], depth, 0) if term.op == "variable" else rebuild(term, parts)
    return done[key]


def _lifted(term: Term, by: int, depth: int) -> Term:
    """The term as it reads under `by` more binders. Indices below `depth` are its own."""
    if not by or all(index < depth for index, _ in term.loose):
        return term
    if term.op == "bound":
        return Term("bound", data=(term.data[0] + by, term.sort))
    depth += term.op == "lambda"
    return rebuild(term, tuple([_lifted(a, by, depth) for a in term.args]))


def _require_sort(value: Term, sort: str) -> Term:
    if value.loose or value.sort not in (INT, sort):
        raise Refused("an integer is needed here" if sort == INT else "a number is needed here")
    return value


ZERO, ONE, PI, TRUE, FALSE = number(0), number(1), make("pi"), make("and"), make("or")
