"""What rests on what, as SVG.

Everything has a row, and each result a lane. An edge runs along the row of what is used, and then
down the lane of the result that uses it, so edges can be followed however many there are.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from textwrap import wrap

from theory.latex import plain_prose
from verify.report.book import chapters
from verify.report.book.model import Book

LANE, LINE, GAP, LABEL = 10, 13, 7, 205  # in pixels, on the narrowest screen
_LETTERS = 34  # that fit a label's width


@dataclass(frozen=True)
class _Node:
    key: str
    anchor: str
    label: str
    status: str


def _groups(book: Book) -> dict[str, list[_Node]]:
    subjects = {group.subject: group for group in reversed(book.lemmas) if group.subject}
    return {
        "Textbook theorems": [
            _Node(
                c.reference.anchor, c.reference.anchor, f"{c.reference.label}. {c.title}", "cited"
            )
            for c in book.citations
        ],
        "Lemmas": [
            _Node(f"lemmas-{name}", group.anchor, name.capitalize(), _worst(book, name))
            for name, group in sorted(subjects.items())
        ],
        "Results": [_Node(s.anchor, s.anchor, chapters.heading(s), s.status) for s in book.results],
    }


def _worst(book: Book, subject: str) -> str:
    argued = any(g.subject == subject and g.status != "proved" for g in book.lemmas)
    return "partly-proved" if argued else "proved"


def _edges(book: Book, heights: dict[str, float], lanes: dict[str, float]) -> Iterator[str]:
    margin = LANE * (len(lanes) + 0.5)
    for section in book.results:
        x, end = lanes[section.anchor], heights[section.anchor]
        for used in (*(claim.reference.anchor for claim in section.cites), *section.needs):
            y, ends = heights[used], f'data-from="{used}" data-to="{section.anchor}"'
            yield f'<path class="across" d="M{margin} {y}H{x}" {ends}/>'
            yield f'<path d="M{x} {y}V{end}" {ends}/><circle cx="{x}" cy="{y}" r="2.6" {ends}/>'


def svg(book: Book) -> str:
    lanes = {section.anchor: LANE * (k + 0.5) for k, section in enumerate(book.results)}
    left, bottom = LANE * (len(lanes) + 1), 0
    heights, labels = dict[str, float](), list[str]()
    for title, nodes in _groups(book).items():
        if nodes:
            bottom += 2 * LINE + GAP
            labels.append(f'<text class="heading" x="{left}" y="{bottom - GAP}">{title}</text>')
        for node in nodes:
            label = plain_prose(node.label)
            lines = wrap(label, _LETTERS, max_lines=3, placeholder="…")
            y = heights[node.key] = bottom + LINE / 2
            text = "".join(
                f'<text x="{left}" y="{y + 4 + LINE * k}">{escape(line)}</text>'
                for k, line in enumerate(lines)
            )
            if x := lanes.get(node.key):
                text += f'<line x1="{x}" x2="{left - LANE / 2}" y1="{y}" y2="{y}"/>'
                text += f'<rect x="{x - 4}" y="{y - 4}" width="8" height="8"/>'
            labels.append(
                f'<a href="#{node.anchor}" class="{node.status}" data-key="{node.key}">'
                f"<title>{escape(label)}: {node.status}</title>{text}</a>"
            )
            bottom += LINE * len(lines) + GAP
    drawing, width = "\n".join([*_edges(book, heights, lanes), *labels]), left + LABEL
    size = f'viewBox="0 0 {width} {bottom}" style="max-width:{width * 1.25}px"'
    return f'<svg id="graph" {size}>\n{drawing}\n</svg>'
