"""A main theorem and its derivation, to paste into a paper that has amsmath, amssymb and amsthm.

It defines no macro, counter or label, so several can stand in one paper. It refers to nothing
that it does not hold, except the paper's results and textbooks.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from theory.latex.boxes import Box, affix, row, text
from verify.report.book import blocks, breaks, chapters, model, wording
from verify.report.book.blocks import Block, Paragraph, Reasoning, Row, Span, Styled
from verify.report.book.model import Reference, Section
from verify.report.book.tex import LEADS, STYLES, prose

_LINE = 48  # in characters: what fits the text of a plain article, beside a label


def latex(section: Section) -> str:
    entry, main = section.entry, section.main
    source = f"{section.name} of {wording.PAPER}: " * section.from_paper
    lines = [
        "% Written by `eigenproof show --appendix`. It needs amsmath, amssymb and amsthm.",
        rf"\subsection*{{{prose(source + section.title)}}}",
        r"\begingroup\allowdisplaybreaks\setlength\parindent{0pt}\setlength\emergencystretch{5em}",
        *(rf"\setlength\{side}displayskip{{3pt plus 1pt}}" for side in ("above", "below")),
        prose(entry.get("summary", "")),
    ]
    if main:
        lead = Styled("strong", "Theorem" if section.status in model.PASSING else "Claim")
        lines += _set(
            [Paragraph([lead, f" ({main.claim.title})."]), *chapters.statement(main.claim)]
        )
        meanings = "; ".join(f"${tex}$: {words.rstrip('.')}" for tex, words in main.symbols.items())
        lines += _set(
            [Paragraph([Styled("emphasis", "Symbols."), f" {meanings}."])] * bool(meanings)
        )
    lines += _set(chapters.closed_forms(section.headlines, section.formula_variables * (not main)))
    if section.claims:
        lines += [
            "",
            r"\begin{proof}[Derivation]",
            *_set(chapters.derivation(section, others=False)),
        ]
        lines.append(r"\end{proof}")
    return "\n".join([*lines, *_set([Paragraph([_standing(section)])]), r"\endgroup"])


def _standing(section: Section) -> str:
    entry = section.entry
    words = (
        f"This is abridged from the result {entry['id']} of the proof checker eigenproof, where "
    )
    words += f"its status is {section.status}" + f" ({entry.get('why')})" * ("why" in entry) + "."
    if section.cites:
        cited = "; ".join(f"{claim.title} ({claim.source})" for claim in section.cites)
        words += f" It takes on trust: {cited}."
    return words + "".join(f" Argued, not checked: {s['prose']}." for s in entry.get("argued", ()))


def _span(span: Box | Span) -> str:
    match span:
        case Box():
            return "$" + r" \allowbreak ".join(p.tex for _, p in breaks.pieces(span)) + "$"
        case Reference(label=label):
            return prose(_outside(label))
        case Styled(style, words):
            return rf"\{'textsc' if style == 'status' else STYLES[style]}{{{prose(words)}}}"
    return prose(span)


def _outside(label: str) -> str:
    """Without the numbers that only the book has."""
    if label.startswith("Step ") and " of " in label:
        return f"a step of {label.partition(' of ')[2]}"
    return label.rpartition(" [")[0] or label


def _broken(box: Box, width: float = _LINE) -> list[str]:
    first, *others = breaks.lines(box, width)
    return [first, *(rf"\qquad {{}} {line}" for line in others)]


def _label(words: str) -> str:
    return rf"\makebox[3.8em][l]{{{words}}}" if words else r"\hspace{3.8em}"


def _row(found: Row) -> Iterator[str]:
    label = _label(found.label)
    parts = [
        affix("", item, r",\quad" * (item is not found.items[-1]))
        if isinstance(item, Box)
        else text(rf"\text{{{_span(item)} }}")
        for item in found.items
    ]
    line, used = list[str](), 0.0
    for part in parts:
        if line and used + part.width > _LINE:
            yield f"{label} & {' '.join(line)}"
            label, line, used = "", [], 0
        *full, last = _broken(part)
        for piece in full:
            yield f"{label} & {piece}"
            label = ""
        line.append(last)
        used += part.width + 2
    yield f"{label} & {' '.join(line)}"


def _reasoning(found: Reasoning) -> Iterator[str]:
    step = found.step
    indent = r"\quad " * (step.depth + (not step.left))
    sides = [side for side in (step.left, step.right and affix("{}", step.right)) if side]
    box, lead = row(sides, sides[0].binding), LEADS.get(step.role, "")
    reason = "; ".join(filter(None, [prose(step.reason), ", ".join(map(_span, step.uses))]))
    reason = ("argued, not checked: " if step.kind == "argued" else "") + reason
    first, *others = _broken(box, _LINE - 2 * step.depth - 7 * bool(lead))
    lines = [rf"\text{{{lead}}}" * bool(lead) + first, *others]
    if box.width + 0.8 * len(reason) + 2 * step.depth + 7 * bool(lead) < _LINE + 4:
        lines[-1] += rf" \quad \text{{\footnotesize({reason})}}"
    else:
        lines.append(rf"\qquad \parbox[t]{{.65\linewidth}}{{\raggedright\footnotesize({reason})}}")
    for k, line in enumerate(lines):
        yield _label(found.label) * (k == 0) + f" & {indent}{line}"


def _is_displayed(block: Block) -> bool:
    formulas = isinstance(block, Row) and isinstance(block.items[0], Box)
    return formulas or isinstance(block, Reasoning)


def _display(content: Sequence[Block]) -> str:
    lines: list[str] = []
    for block in content:
        if isinstance(block, Row | Reasoning):
            lines += _row(block) if isinstance(block, Row) else _reasoning(block)
    return "\\begin{flalign*}\n  " + " & \\\\\n  ".join(lines) + " &\n\\end{flalign*}"


def _set(content: Iterable[Block]) -> Iterator[str]:
    for displayed, group in groupby(content, _is_displayed):
        if displayed:
            yield _display([*group])
            continue
        for block in group:
            match block:
                case blocks.Heading(title):
                    yield f"\n\\medskip\\textit{{{prose(title)}.}}"
                case Paragraph(words) | blocks.Passage(words):
                    yield "\n\\smallskip " + "".join(map(_span, words))
                case Row(label, [str(words), *formulas]):
                    yield f"{label} {prose(words)}".strip()
                    yield from _set([Row("", formulas)] * bool(formulas))
