"""LaTeX as MathML for a browser, and from there as Unicode for a terminal."""

import re
import unicodedata
from html import unescape
from itertools import pairwise
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element

from verify.report.book import wording

_RAISED = dict(zip("0123456789+−-n′*⊤", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻ⁿ′*ᵀ", strict=True))
_LOWERED = dict(zip("0123456789", "₀₁₂₃₄₅₆₇₈₉", strict=True))
_SCRIPTS = [*_RAISED.values(), *_LOWERED.values()]
_ACCENTS = {"^": "\u0302", "~": "\u0303", "¯": "\u0304", "―": "\u0304", "ˇ": "\u030c"}
_SPACED = set("=≠<>≤≥+−∧∨⇒⇔∈→⊕⊖∼∣·×") | {"mod"}
_BRACKETS = set("()[]|‖⌊⌋⌈⌉⟨⟩")


def _tree(tex: str) -> Element:
    # The converter finds a font's own letter only if it stands in braces.
    root = convert_to_element(re.sub(r"(\\math[a-z]+) (\w)", r"\1{\2}", tex))
    for node in root.iter():
        node.text = node.text and unescape(node.text)
    root.attrib.clear()
    return root


def markup(tex: str, display: bool) -> str:
    # An empty group keeps a leading sign spaced as the infix that it is.
    tex = re.sub(r"^(?=[-+] )", "{}", tex)
    # These two would lose their fonts on the way to the screen.
    root = _tree(tex.replace(r"\mathrm{d}", r"\text{d}").replace(r"\mathbf{1}", "𝟏"))
    for node in root.iter():
        if node.text in _BRACKETS and node.get("fence") != "true" and not node.get("minsize"):
            node.tag, node.attrib = "mo", {"stretchy": "false", "lspace": "0", "rspace": "0"}
        for before, child in pairwise(node):
            if child.text == "−" and before.text in ("(", "[", ",", "=", "<", ">", "≤", "≥"):
                child.set("form", "prefix")
        if display and node.tag == "msubsup" and node[0].text == "∑":
            node.tag = "munderover"
        if display and node.tag == "msub" and node[0].text == "lim":
            node.tag = "munder"
        if node.tag == "mi" and node.text in ("sin", "cos", "tan", "cot", "log", "exp", "sinh"):
            node.set("class", "name")
        if node.text in ("′", "″", "*"):
            node.set("class", "prime")
    if display:
        root.set("displaystyle", "true")
    return tostring(root, encoding="unicode")


def plain(tex: str) -> str:
    return " ".join(_linear(_tree(tex)).split()).replace("( ", "(").replace(" )", ")")


def plain_prose(text: str) -> str:
    return "".join(plain(piece) if math else piece for math, piece in wording.runs(text))


def _outline(text: str) -> str:
    """With each bracketed group as one @."""
    while (shorter := re.sub(r"\([^()]*\)|\{[^{}]*\}", "@", text)) != text:
        text = shorter
    return text


def _fraction(top: str, bottom: str) -> str:
    if re.search(r"[/+−∑∫]|mod|lim", _outline(top)):
        top = f"({top})"
    single = rf"\d+|√?(@|\w)([_^].|[\u0300-\u036f{''.join(_SCRIPTS)}])*"
    return f"{top}/{bottom}" if re.fullmatch(single, _outline(bottom)) else f"{top}/({bottom})"


def _script(sign: str, letters: dict[str, str], node: Element) -> str:
    text = "".join(_linear(node).split()).replace("mod", " mod ")
    if all(letter in letters for letter in text):
        return "".join(letters[letter] for letter in text)
    return sign + (text if len(text) == 1 else f"{{{text}}}")


def _joined(nodes: list[Element]) -> str:
    """Factors stand apart, but an argument stays with its function and a sign with its term."""
    text = ""
    for node in nodes:
        piece = _linear(node)
        if piece == " − " and (not text.strip() or text.rstrip()[-1] in _SPACED | set("([,|:")):
            piece = "−"
        word = node.tag == "mi" and len(piece) == 1 and node.get("mathvariant") == "normal"
        apart = text and text[-1] not in "([{|‖⌊⌈⟨−/∀∃" and piece[:1] not in "([)]}|‖⌋⌉⟩,:/!"
        if node.tag == "mfrac":
            piece = f"({piece})" if _has_neighbour(node, nodes) else piece
            apart = text and text[-1] not in "([−"
        piece += "}" * (node.tag == "mtable" and text.endswith("{"))
        text += " " * bool(apart and not word) + piece
    return text


def _has_neighbour(fraction: Element, nodes: list[Element]) -> bool:
    """Whether another factor stands beside it, so that a slash would be ambiguous."""
    place = nodes.index(fraction)
    before, after = nodes[max(place - 1, 0) : place], nodes[place + 1 : place + 2]
    return any(n.text not in _SPACED | {"(", "["} for n in before) or any(
        n.text not in _SPACED | {")", "]", ","} for n in after
    )


def _linear(node: Element) -> str:
    children, text = list(node), node.text or ""
    match node.tag:
        case "mfrac":
            return _fraction(*(_linear(child).strip() for child in children))
        case "msqrt":
            inside = _joined(children).strip()
            return f"√{inside}" if len(inside) == 1 else f"√({inside})"
        case "mover" if (children[1].text or "") in _ACCENTS:
            accent = _ACCENTS[children[1].text or ""]
            return unicodedata.normalize("NFC", _linear(children[0]).strip() + accent)
        case "msub" | "munder" | "msubsup" | "munderover" | "msup" | "mover":
            base, *scripts = children
            operator = base.text in ("∑", "∫", "lim")
            letters = ({}, {}) if operator else (_LOWERED, _RAISED)
            signs = [*zip("_^", letters, strict=True)][node.tag in ("msup", "mover") :]
            written = "".join(_script(*sign, s) for sign, s in zip(signs, scripts, strict=False))
            return _linear(base).strip() + written + " " * operator
        case "mtable":
            return "; ".join(" ".join(map(_linear, row)) for row in children)
        case "mspace":
            return " "
    return _joined(children) if children else f" {text} " if text in _SPACED else text
