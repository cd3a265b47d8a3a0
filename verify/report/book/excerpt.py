"""One result or erratum by itself: for a terminal, for a paper, or for a notebook."""

import re
from collections.abc import Iterator
from typing import Any

from theory.latex import plain, plain_prose
from verify.report.book import model, wording
from verify.report.book.model import Entry
from verify.report.terminal import WIDTH, prose

Item = tuple[str, Any]  # a "title", "heading" or "text" with prose, or "formulas" with a list


def _outline(entry: Entry) -> Iterator[Item]:
    if "confirmed" in entry:
        yield "title", f"{entry['id']} ({entry['kind']}): {model.erratum_status(entry)}"
        yield from (("text", f"{name}: {text}") for name, text in model.erratum_parts(entry))
        yield from [("text", f"See {', '.join(entry['results'])}.")] * bool(entry["results"])
        return
    name = f" ({entry['paper_name']})" if entry.get("paper_name") else ""
    yield "title", f"{entry['id']}: {entry['status']}. {entry['title']}{name}"
    yield from [("text", entry.get("summary"))] * ("summary" in entry)
    if main := entry.get("main"):
        yield from _main(main)
    if entry["notation"]:
        yield from [("heading", "Notation"), ("formulas", entry["notation"])]
    for heading, derived in (("Derived formulas", True), (wording.UNDERIVED.capitalize(), False)):
        if formulas := [f for f in entry["formulas"] if f.get("derived", True) == derived]:
            yield "heading", heading
        for formula in formulas:
            yield from [("text", f"{formula['meaning']}:"), ("formulas", [formula])]
    if entry.get("variables"):
        yield "text", f"In these formulas: {entry['variables']}."
    keys = "name", "title"  # two scripts may have one name
    steps = [s for s in entry["statements"] if not main or any(s[k] != main[k] for k in keys)]
    for number, statement in enumerate(steps, 1):
        yield from _statement(f"Step {number}", statement)
    yield "heading", "Evidence"
    yield from (("text", f"{name}: {value}.") for name, value in model.facts(entry))
    yield from [("text", f"Cites: {'; '.join(entry.get('cites', ()))}.")] * bool(entry.get("cites"))
    yield from (("text", f"Argued, not checked: {s['prose']}") for s in entry.get("argued", ()))
    yield from (("text", f"Conjecture, not proved: {c}") for c in entry.get("conjectures", ()))


def _main(main: Entry) -> Iterator[Item]:
    if main["worded"]:
        yield from [("heading", "The paper's claim, in our words"), ("text", main["worded"])]
    yield from _statement("Main theorem", main)
    yield from [("heading", "Symbols")] * bool(main["symbols"])
    yield from (("text", f"${tex}$: {meaning}") for tex, meaning in main["symbols"].items())
    if main["differences"]:
        yield "heading", "How this differs from the paper" if main["worded"] else "Remarks"
        yield from (("text", difference) for difference in main["differences"])


def _statement(label: str, statement: Entry) -> Iterator[Item]:
    yield "heading", f"{label}. {statement['title']} ({statement['status']})"
    if variables := statement["variables"]:
        yield (
            "text",
            f"({variables})" if variables.startswith("bound: ") else f"For all {variables}:",
        )
    conclusion = "then" if statement["hypotheses"] else "we have"
    for lead, key in (("if", "hypotheses"), (conclusion, "conclusions"), ("where", "notation")):
        if statement[key]:
            yield from [("text", lead), ("formulas", statement[key])]


def _share_a_line(formulas: list[Entry], length: int) -> bool:
    """Never after a quantifier or an arrow, which would seem to reach over the next formula."""
    reaching = any(re.search(r"\\forall|\\exists|arrow", f["latex"]) for f in formulas[:-1])
    return len(formulas) == 1 or (length < WIDTH - 6 and not reaching)


def terminal(entry: Entry) -> str:
    lines = []
    for kind, item in _outline(entry):
        if kind == "formulas":
            texts = [plain(formula["latex"]) for formula in item]
            together = ",   ".join(texts)
            rows = [together] if _share_a_line(item, len(together)) else texts
            lines += [prose(row, 6) for row in rows]
        else:
            text = prose(plain_prose(item), 2 * (kind == "text"))
            lines.append("\n" * (kind == "heading") + text)
    return "\n".join(lines)


def _aligned(formulas: list[Entry]) -> str:
    together = r", \quad ".join(formula["latex"] for formula in formulas)
    if _share_a_line(formulas, len(together)) and not any("lines" in f for f in formulas):
        return together
    rows = [" \\\\\n  &\\qquad {} ".join(f.get("lines", [f["latex"]])) for f in formulas]
    return "\\begin{aligned}\n  & " + ", \\\\\n  & ".join(rows) + "\n\\end{aligned}"


def latex(entry: Entry) -> str:
    """It needs only amsmath and amssymb."""
    from verify.report.book.tex import prose

    forms = {"title": "\\subsection*{%s}", "heading": "\n\\medskip\\noindent\\textbf{%s}\\par"}
    forms["text"] = "\\noindent %s\\par"
    return "\n".join(
        rf"\[ {_aligned(item)} \]" if kind == "formulas" else forms.get(kind, "%s") % prose(item)
        for kind, item in _outline(entry)
    )


def markdown(entry: Entry) -> str:
    def prose(text: str) -> str:
        special = {ord(letter): f"\\{letter}" for letter in "\\*_[]<`"}
        return "".join(f"${p}$" if math else p.translate(special) for math, p in wording.runs(text))

    forms = {"title": "### %s", "heading": "#### %s"}
    return "\n\n".join(
        f"$${_aligned(item)}$$" if kind == "formulas" else forms.get(kind, "%s") % prose(item)
        for kind, item in _outline(entry)
    )
