"""Formulas as people write them: a - b, a / b, x ^ 2, sqrt, exists. Coq checks each rewording.

The core has only a + -1 * b, a * b ** -1 and "not for all". A rewording changes the top of a tree
and keeps the subtrees, so it is an equation between two functions of those, which the tactic
`alike` of model/Rewording.v proves.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from theory.core.terms import BOOL
from verify.coq.layout import AND, RANGES, Node, are_chained, joined

MAX_EXPONENT = 100  # Coq's x ^ n counts n in unary


def readable(node: Node) -> Node:
    if (new := _reworded(node)) is not node:
        return readable(new)
    args = tuple(map(readable, node.args))
    if node.head in RANGES:
        function, low, high = args
        return Node(RANGES[node.head], (low, high, *function.args), function.names)
    return replace(node, args=args)


class Link:
    """Writes formulas with an unknown function in the place of each rewording.

    With the literal functions for the unknowns they are the core's formulas, and with the reworded
    ones they are those of Theorems.v, both by conversion.
    """

    def __init__(self) -> None:
        self.unknowns: dict[tuple[str, str], str] = {}  # by (literal, reworded)

    def generic(self, node: Node) -> Node:
        if (new := _reworded(node)) is node:
            return replace(node, args=tuple(map(self.generic, node.args)))
        scopes = dict(_kept(node, {kept for kept, _ in _kept(new, None)}))
        holes = {
            kept: Node(f"_h{i}", tuple(map(Node, names)))
            for i, (kept, names) in enumerate(scopes.items())
        }
        binders = "".join(
            f"fun {holes[kept].head} : {'R -> ' * len(names)}{_type(kept)} => "
            for kept, names in scopes.items()
        )
        literal, reworded = (f"({binders}{_with(holes, n).text})" for n in (node, new))
        args = (
            Node("fun", (self.generic(kept),), names) if names else self.generic(kept)
            for kept, names in scopes.items()
        )
        name = self.unknowns.setdefault((literal, reworded), f"_f{len(self.unknowns)}")
        return Node(name, tuple(args))


def _type(node: Node) -> str:
    return "Prop" if node.term and node.term.sort == BOOL else "R"


def _kept(
    node: Node, among: set[Node] | None, names: tuple[str, ...] = ()
) -> Iterator[tuple[Node, tuple[str, ...]]]:
    """The outermost of these subtrees, or else of the literal ones, with the names bound above."""
    if node in among if among is not None else node.term and _number(node) is None:
        yield node, names
    else:
        for a in node.args:
            yield from _kept(a, among, names + node.names)


def _with(holes: dict[Node, Node], node: Node) -> Node:
    return holes.get(node) or replace(node, args=tuple(_with(holes, a) for a in node.args))


def _reworded(node: Node) -> Node:
    """The node itself, or another whose top is new and whose subtrees are among the node's."""
    if node.term is None:
        return node
    if node.head == "+":
        return _sum(node)
    if node.head == "*" or _is_reciprocal(node):
        return _product(node)
    if node.head == "**" and (exponent := _number(node.args[1])):
        return _power(node.args[0], exponent)
    if node.head == AND:
        return joined(AND, _conjuncts([node]))
    if node.head in ("forall", "->"):
        names, conditions, body = _opened(node)
        return _quantified("forall", names, joined("->", [*_conjuncts(conditions), body]))
    if node.head == "~" and node.args[0].head == "forall":
        names, conditions, body = _opened(node.args[0])
        if body.head == "~":
            return _quantified("exists", names, joined(AND, _conjuncts([*conditions, *body.args])))
    return node


def _quantified(keyword: str, names: Sequence[str], body: Node) -> Node:
    return Node(keyword, (body,), tuple(names)) if names else body


def _opened(node: Node) -> tuple[list[str], list[Node], Node]:
    """The variables, conditions and body of "for all x and y, if ..., then ..."."""
    names, conditions = list[str](), list[Node]()
    while node.head == "forall":
        names += node.names
        (node,) = node.args
        if node.term is None and node.head == "->":  # the variable is an integer
            guard, node = node.args
            conditions.append(guard)
        if node.head == "->" and node.args[0].head == "True":
            node = node.args[1]
    if node.head == "->":
        condition, node = node.args
        conditions.append(condition)
    return names, conditions, node


def _conjuncts(nodes: Sequence[Node]) -> list[Node]:
    """Without True, and with neighbours such as 0 <= j and j < n in pairs."""
    found: list[Node] = []
    for node in (part for n in nodes for part in _operands(AND, n) if part.head != "True"):
        if found and are_chained(found[-1], node):
            found[-1] = Node(AND, (found[-1], node))
        elif found and are_chained(node, found[-1]):
            found[-1] = Node(AND, (node, found[-1]))
        else:
            found.append(node)
    return found


def _operands(operator: str, node: Node) -> list[Node]:
    return (
        [x for a in node.args for x in _operands(operator, a)] if node.head == operator else [node]
    )


def _number(node: Node) -> Fraction | None:
    return node.term.data if node.term and node.term.op == "number" else None


def numeral(value: Fraction | int) -> Node:
    top = Node(str(value.numerator))
    return top if value.denominator == 1 else Node("/", (top, Node(str(value.denominator))))


def _is_reciprocal(node: Node) -> bool:
    return node.head == "**" and (_number(node.args[1]) or 0) < 0


def _is_negative(node: Node) -> bool:
    return sum((_number(factor) or 0) < 0 for factor in _operands("*", node)) % 2 == 1


def _sum(node: Node) -> Node:
    """What is added comes before what is subtracted, and numbers come last among each."""
    first, *others = sorted(node.args, key=lambda a: (_is_negative(a), _number(a) is not None))
    for a in others:
        first = Node("-", (first, _product(a, False))) if _is_negative(a) else Node("+", (first, a))
    return first


def _product(node: Node, signed: bool = True) -> Node:
    above, below = [], []
    for factor in sorted(_operands("*", node), key=lambda a: _number(a) is None):
        if (value := _number(factor)) is not None:
            above += [numeral(abs(value.numerator))] * (abs(value.numerator) != 1)
            below += [numeral(value.denominator)] * (value.denominator != 1)
        elif _is_reciprocal(factor):
            below.append(_power(factor.args[0], -(_number(factor.args[1]) or 0)))
        else:
            above.append(factor)
    if signed and _is_negative(node):
        first, *others = above or [Node("1")]
        above = [Node("-" + first.head) if first.head.isdigit() else Node("-", (first,)), *others]
    top = joined("*", above, "1")
    return Node("/", (top, joined("*", below))) if below else top


def _power(base: Node, exponent: Fraction | int) -> Node:
    if exponent == Fraction(1, 2):
        return Node("sqrt", (base,))
    natural = exponent.denominator == 1 and exponent <= MAX_EXPONENT
    return base if exponent == 1 else Node("^" if natural else "**", (base, numeral(exponent)))
