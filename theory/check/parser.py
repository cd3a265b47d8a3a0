"""From text to a syntax tree. Nothing here is evaluated, and nothing imports SymPy."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from theory.check import declarations
from theory.check.grammar import AND_SIGNS, Node, Parser
from theory.check.pasted import LatexParser
from theory.check.pasted_tokens import is_latex
from theory.errors import InputError
from theory.latex.spelling import GREEK

MAX_ASSUMPTIONS = 40


@dataclass(frozen=True)
class Question:
    claim: Node
    assumptions: tuple[tuple[Node, ...], ...]  # of each text: its relations and declarations

    @property
    def conditions(self) -> tuple[Node, ...]:
        return tuple(node for nodes in self.assumptions for node in nodes)


def parse(statement: str, assumptions: Sequence[str] = ()) -> Question:
    return _question("the statement", statement, assumptions, Parser.statement)


def parse_formula(source: str, text: str, assumptions: Sequence[str] = ()) -> Question:
    """Like `parse`, for a formula that is no relation. Errors call it `source`."""
    return _question(source, text, assumptions, Parser.formula)


def _question(
    source: str, text: str, assumptions: Sequence[str], read: Callable[[Parser], Node]
) -> Question:
    if len(assumptions) > MAX_ASSUMPTIONS:
        raise InputError(f"there are more than {MAX_ASSUMPTIONS} assumptions")
    texts = {source: text} | {f"assumption {i}": each for i, each in enumerate(assumptions, 1)}
    typed = {place: Parser(place, each) for place, each in texts.items() if not is_latex(each)}
    names = {name for parser in typed.values() for token in parser.tokens for name in token.names}
    first, *others = (
        typed.get(place) or LatexParser(place, texts[place], names) for place in texts
    )
    question = Question(read(first), tuple(map(_assumptions, others)))
    _require_variables(question)
    return question


def _assumptions(parser: Parser) -> tuple[Node, ...]:
    nodes: list[Node] = []
    last: list[Node] = []  # what stands before a comma
    while True:
        found = declarations.read(parser) or parser.relations()
        if _may_be_one_chain(last, found):
            found[0].place.refuse(
                "this could bound both variables on both sides: write a chain for each, "
                "or join the two relations with 'and'"
            )
        nodes += found
        if parser.next.kind == "end":
            return tuple(nodes)
        last = found if parser.next.place.character in "," + AND_SIGNS else []
        if not parser.take(","):
            parser.expected("an operator or the end")


def _may_be_one_chain(before: list[Node], after: list[Node]) -> bool:
    """As '0 < x, y < 1' may, and '0 < x < 1, y < 1' may not."""
    if len(before) != 1 or {before[0].kind, after[0].kind} != {"relation"}:
        return False
    (low, x), y = before[0].args, after[0].args[0]
    one_way = before[0].value[0] == after[0].value[0] in "<>"
    variables = x.kind == y.kind == "name" and x.value != y.value
    return one_way and variables and (low.names <= {"pi"} or low.kind == "negation")


def _require_variables(question: Question) -> None:
    """In 'x, not negative' the word 'not' would pass for a second variable."""
    relations = (node for node in question.conditions if node.kind == "relation")
    used = question.claim.names.union(*(node.names for node in relations), GREEK)
    for node in question.conditions:
        for word in node.names - used:
            if word.isalpha() and len(word) > 1:
                node.place.refuse(f"{word} is neither a known word here nor one of the variables")
