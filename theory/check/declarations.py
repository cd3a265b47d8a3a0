"""Assumptions in words, such as 'n is a positive integer'. Each word counts, or all is refused."""

import re
import unicodedata

from theory.check.grammar import Node, Parser

_KINDS = {
    **dict.fromkeys(["integer", "integers", "int", "Z"], "integer"),
    **dict.fromkeys(["real", "reals", "R"], "real"),
    **dict.fromkeys(["natural", "naturals", "N"], "natural"),
    **{word: word for word in ("positive", "negative", "nonnegative", "nonpositive", "nonzero")},
    **{word: word for word in ("even", "odd")},
}
_KIND = f"(?:{'|'.join(word for word in _KINDS if word[1:])}) "
_VERB, _IN = "(?:is |are |be )", "(?:in |∈ |: )"
_DESCRIPTION = re.compile(
    rf"(?:{_VERB}{_IN}?|{_IN})(?:an? |the )?(?:{_KIND})+(?:numbers? )?"
    rf"|(?:{_KIND})+(?:numbers? )?"
    rf"|(?:an |a (?!int))(?:{_KIND})*(?:real |integer |int |{_KIND}number )"  # not 'b a positive'
    rf"|{_VERB}?(?:{_KIND})*{_IN}?(?:the )?[ZRN] (?:{_KIND})*"
)


def read(parser: Parser) -> list[Node]:
    """The declarations that stand next. If a relation does, nothing is consumed."""
    start = parser.position
    for reader in (_kind_first, _names_first):
        names, kinds = reader(parser)
        if names and kinds and _is_at_an_end(parser):
            return [Node("declaration", kind, (x,), x.place) for x in names for kind in kinds]
        parser.position = start
    return []


def _kind_first(parser: Parser) -> tuple[list[Node], list[str]]:
    """'positive x, y' or 'Integer(n)'."""
    kinds = []
    while (word := _word(parser.next))[1:] and word in _KINDS:
        parser.position += 1
        kinds.append(_KINDS[word])
    bracket = parser.take("(")
    names = _names(parser)
    if any(_word(name)[1:] and _word(name) in _KINDS for name in names):
        return [], []
    return (names, kinds) if not bracket or parser.take(")") else ([], [])


def _names_first(parser: Parser) -> tuple[list[Node], list[str]]:
    """'n, k integer', 'n is a positive integer' or 'n in Z'."""
    names, first, text = _names(parser), parser.next, ""
    if not names or (first.kind != "name" and first.value not in (":", "∈")):
        return [], []
    while not _is_at_an_end(parser) or _takes_and(parser):
        text += _word(parser.next) + " "
        parser.position += 1
    text = re.sub(r"\bnon (?:- )?(?=negative|positive|zero)", "non", text)
    text = re.sub(rf"(?<!\S){_IN}[zrn] ", lambda found: found[0][:-2] + found[0][-2:].upper(), text)
    kinds = [_KINDS[word] for word in text.split() if word in _KINDS]
    if _DESCRIPTION.fullmatch(text):
        return names, kinds
    if any(word[1:] and word in (*_KINDS, "in", "is") for word in text.split()) or "∈" in text:
        first.place.refuse(
            "these words are not understood; write a relation such as '0 <= x < 1', or "
            "integer, real, positive, negative, nonnegative, nonpositive, nonzero, even or odd"
        )
    return [], []


def _names(parser: Parser) -> list[Node]:
    names: list[Node] = []
    while parser.next.kind == "name":
        names.append(parser.next)
        parser.position += 1
        if not parser.take(","):
            break
    return names


def _takes_and(parser: Parser) -> bool:
    """Consume the 'and' of 'real and positive', but not that of 'real and positive y'."""
    rest = parser.tokens[parser.position :]
    joins = rest[0].place.character == "a" and _word(rest[1])[1:] and _word(rest[1]) in _KINDS
    return bool(joins and (rest[2].kind == "end" or rest[2].value == ",") and parser.take(","))


def _is_at_an_end(parser: Parser) -> bool:
    return parser.next.kind == "end" or parser.next.value == ","


def _word(token: Node) -> str:
    """In lower case, unless it is the letter of a set."""
    word = unicodedata.normalize("NFKC", str(token.value))
    return word if word in ("Z", "R", "N") else word.lower()
