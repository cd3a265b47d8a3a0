"""LaTeX as MathML for a browser."""

import re
from html import unescape
from itertools import pairwise
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element

from theory.latex.spelling import FUNCTIONS

_SIGNS = set("=≠<>≤≥+−∧∨⇒⇔∈→⊕⊖∼∣·×([/|,")
_UPRIGHT = set("ΓΔΘΛΞΠΣΦΨΩ")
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
        if node.text == "/":
            node.attrib |= {"lspace": "0", "rspace": "0"}
        if node.tag == "mi" and node.text in _UPRIGHT:
            node.set("mathvariant", "normal")
        if node.text in ("′", "″", "*"):
            node.set("class", "prime")
    for node in [*root.iter()]:
        if node.tag in ("math", "mrow", "mtd", "msqrt"):
            _space_names(node)
    if display:
        root.set("displaystyle", "true")
    return tostring(root, encoding="unicode")


def _space_names(row: Element) -> None:
    """Set a name such as cos apart from the factor before it and from a bare argument."""

    def is_name(node: Element) -> bool:
        return (node[0] if node.tag in ("msup", "msub") else node).text in FUNCTIONS

    def is_open(node: Element, end: int) -> bool:
        text = "".join(node.itertext())
        return bool(text) and text[end] not in _SIGNS

    for place, (before, after) in reversed([*enumerate(pairwise(row), 1)]):
        if (is_name(before) and is_open(after, 0)) or (is_name(after) and is_open(before, -1)):
            row.insert(place, Element("mspace", width="0.167em"))
