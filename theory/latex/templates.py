"""The `latex=` templates of named formulas, filled in with brackets wherever they are needed."""

import re
from collections.abc import Sequence

from theory.latex.boxes import Binding, Box, fence, tight, width_of
from theory.latex.text import closes_its_brackets

_RELATION = r"\\(?:mid|le|ge|sim)|[<>=]"
_OPENS = re.compile(rf"(?:[{{(\[|,]|{_RELATION})\s*$")
_CLOSES = re.compile(rf"\s*(?:[}})\]|,]|{_RELATION})")
_GROUP = re.compile(
    r"\([^()]*\)|\[[^][]*\]|\\langle(?:(?!\\langle).)*?\\rangle|\\\|.*?\\\||(?<!\\)\|[^|()]*\|"
)


def fill(template: str, args: Sequence[Box], scripts: Sequence[Box]) -> Box:
    """#1 is the first argument: from `scripts` inside a subscript or superscript, else `args`."""
    outside, width, height = _without_scripts(template), width_of(template), 0

    def argument(hole: re.Match[str]) -> str:
        nonlocal width, height
        box = (args if outside[hole.start()] == "#" else scripts)[int(hole[1]) - 1]
        if not (_OPENS.search(template, 0, hole.start()) and _CLOSES.match(template, hole.end())):
            box = tight(box, Binding.POWER)
        before, after = template[: hole.start()].rstrip(), template[hole.end() :].lstrip()
        if (
            (after[:1] in ("^", "'") and box.binding < Binding.ATOM)
            or (after[:1] == "_" and re.search(r"[_^']", box.tex))
            or (before[-1:].isdigit() and box.tex[0].isdigit())
            or (after[:1].isdigit() and box.tex[-1].isdigit())
        ):
            box = fence(box)
        width, height = width + box.width - 2, max(height, box.height)
        after_command = re.search(r"\\[a-zA-Z]+$", template[: hole.start()])
        return f" {box.tex}" if after_command else box.tex

    tex = re.sub(r"#(\d)", argument, template)
    if height and (call := re.fullmatch(r"([^()]+)\(#\d(?:, ?#\d)*\)", template)):
        head = fill(call[1], args, scripts).tex
        tex = rf"{head}\left({tex[len(head) + 1 : -1]}\right)"
    if not closes_its_brackets(template):
        tex = f"{{{tex}}}"
    return Box(tex, width, _binding(outside), 2 if r"\frac" in outside else height)


def _without_scripts(template: str) -> str:
    """With what each _{...} and ^{...} holds blanked out, and every position kept."""
    kept, depth = [], 0
    for before, letter in zip(" " + template, template, strict=False):
        depth += letter == "{" and (depth > 0 or before in "_^")
        kept.append("\0" if depth else letter)
        depth -= letter == "}" and depth > 0
    return "".join(kept)


def _binding(outside: str) -> Binding:
    """Read off what stands outside all brackets. In doubt it binds loosely, and gets brackets."""
    if re.fullmatch(r"\\frac\{[^{}]*\}\{[^{}]*\}", outside):
        return Binding.PRODUCT
    while (shorter := _GROUP.sub("\1", outside)) != outside:
        outside = shorter
    outside = re.sub(r"\\(?:hat|tilde|bar|math\w+)\b *", "", outside)
    if re.search(r"(?<![_^])[-+]|\\o(?:plus|minus)|\\pm|#", outside):
        return Binding.SUM
    if "/" in outside:
        return Binding.QUOTIENT
    if re.search(r"\\(?:sum|prod|int|lim|max|min)(?![a-z])", outside):
        return Binding.OPERATOR
    if re.search(r" |\\frac|\\,|^\d+\D|\x01[^_^'}]", outside):
        return Binding.PRODUCT
    last = outside.rpartition("\1")[2]
    return Binding.POWER if re.search(r"[\^']|\\sqrt", last or outside[-1:]) else Binding.ATOM
