"""Both volumes as one web page that needs no network: MathML, its font, figures and a script."""

import re
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from html import escape
from importlib.resources import files
from typing import TYPE_CHECKING

from theory.latex import plain_prose
from theory.latex.boxes import Box, width_of
from verify.report.book import blocks, breaks, chapters, findings, model, wording
from verify.report.book.blocks import Block, Heading, Paragraph, Row, Span, Styled
from verify.report.book.model import Book, Claim, Reference, Section, Step
from verify.report.book.web import graph, mathml

if TYPE_CHECKING:
    from verify.report.figures import Illustration

_GRAPH = (
    "Each result has a line of its own, which rises from its square. A dot marks each row that it "
    "rests on: a textbook theorem, a subject of the lemmas, or another result. Point at a name, or "
    "reach it with the keyboard, to see only its own dots."
)
_COPYING = "Click any formula, or reach it with Tab and press Enter, to copy its LaTeX."
_LEADS = {"show": "<i>Claim:</i> ", "obtain": "<i>Choose:</i> "}
_TAGS = {"code": "code", "emphasis": "i", "strong": "b"}
_NO_IMAGES: Mapping[str, bytes] = {}
_FONT = "latinmodern-math.woff2"


def html(book: Book, figures: Sequence["Illustration"], images: Mapping[str, bytes]) -> str:
    folder = files(__package__)
    style, script = (folder.joinpath(n).read_text("utf-8") for n in ("book.css", "book.js"))
    font = b64encode(folder.joinpath(_FONT).read_bytes()).decode()
    lines = [
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<link rel="icon" href="data:,">\n<title>{wording.TITLE}</title>',
        f"<style>\n{style.replace(f'url({_FONT}', f'url(data:font/woff2;base64,{font}')}</style>",
        *_navigation(book),
        "<main>",
        *_opening(book),
        *(line for section in book.results for line in _result(section, book, figures, images)),
        *_closing(book),
        f"</main>\n<script>\n{script}</script>\n</html>\n",
    ]
    return "\n".join(lines)


def essence(page: str) -> str:
    """The page without what depends on the versions of Matplotlib and the MathML converter."""
    return re.sub(r"<math.*?</math>|base64,[\w+/=]*", "", page)


@cache
def _math(tex: str, display: bool = False) -> str:
    """A piece that cannot be broken says how wide it is, so that a narrow screen can shrink it."""
    markup, width = mathml.markup(tex, display), round(width_of(tex))
    return markup.replace("<math", f'<math style="--width:{width}"', width > breaks.SHORT)


def _copyable(tex: str, markup: str, kind: str = "formula") -> str:
    return f'<span class="{kind}" tabindex="0" data-tex="{escape(tex)}">{markup}</span>'


def _prose(text: str) -> str:
    return "".join(
        _copyable(piece, _math(piece), "formula inline") if math else escape(piece)
        for math, piece in wording.runs(text)
    )


def _pieces(box: Box, display: bool) -> str:
    """Browsers do not break MathML, so a long formula is nested blocks that wrap."""
    if not breaks.is_breakable(box):
        return _math(box.tex, display)
    return f"<span>{''.join(_pieces(part, display) for part in box.parts)}</span>"


def _formula(box: Box, display: bool = True) -> str:
    return _copyable(box.tex, _pieces(box, display), "formula" if display else "formula inline")


def _status(status: str) -> str:
    return f'<span class="status {status}">{status}</span>'


def _span(span: Box | Span) -> str:
    match span:
        case Box():
            return _formula(span, display=False)
        case Reference(anchor, label):
            return f'<a href="#{escape(anchor)}">{escape(plain_prose(label))}</a>'
        case Styled("status", status):
            return _status(status)
        case Styled(style, text):
            return f"<{_TAGS[style]}>{_prose(text)}</{_TAGS[style]}>"
    return _prose(span)


def _text(spans: Iterable[Box | Span]) -> str:
    return "".join(map(_span, spans))


def _row(row: Row) -> str:
    items = " ".join(_formula(x) if isinstance(x, Box) else _span(x) for x in row.items)
    named, tag = (f' id="{row.tag.anchor}"', f"{row.tag.label} ") if row.tag else ("", "")
    return f'<div class="row"{named}><b>{row.label}</b><div>{tag}{items}</div></div>'


def _step(step: Step, label: str, with_kind: bool = True) -> str:
    reason = "; ".join(filter(None, [_prose(step.reason), ", ".join(map(_span, step.uses))]))
    sides = " ".join(_formula(side) for side in (step.left, step.right) if side)
    return (
        f'<span class="step{" link" * (not step.left)}"><b>{label}</b>'
        f"<span>{_LEADS.get(step.role, '')}{sides}</span>"
        f"<small>{reason} {_status(step.kind) * with_kind}</small></span>"
    )


def _proof(claim: Claim) -> Iterator[str]:
    """A line that is proved in several steps opens to show them."""
    yield f'<details class="proof"><summary>Proof: {model.tally(claim.steps)}</summary>'
    yield from _set(chapters.proof_notation(claim))
    for number, (step, after) in enumerate(zip(claim.steps, claim.steps[1:], strict=False), 1):
        if after.depth > step.depth:
            yield f'<details class="block"><summary>{_step(step, f"({number})")}</summary>'
        else:
            yield _step(step, f"({number})") + "</details>" * (step.depth - after.depth)
    last = claim.steps[-1]
    used = f" by {', '.join(map(_span, last.uses))}" if last.uses else ""
    example = f" The hypotheses hold for {_prose(claim.example)}." if claim.example else ""
    yield f"<p>The statement follows{used} {_status(last.kind)}.{example}</p></details>"


def _table(table: blocks.Table) -> Iterator[str]:
    yield "<table>" + "".join(f'<col style="width:{width:.0%}">' for width in table.widths)
    yield "<tr>" + "".join(f"<th>{_prose(name)}" for name in table.head)
    yield from ("<tr>" + "".join(f"<td>{_text(cell)}" for cell in row) for row in table.rows)
    yield "</table>"


def _set(content: Iterable[Block], images: Mapping[str, bytes] = _NO_IMAGES) -> Iterator[str]:
    for block in content:
        match block:
            case Heading(title, level, anchor):
                tag, named = f"h{max(level, 2)}", f' id="{anchor}"' * bool(anchor)
                yield f"<{tag}{named}>{_prose(title)}</{tag}>"
            case Paragraph(text) | blocks.Passage(text):
                yield f"<p>{_text(text)}</p>"
            case blocks.Bullets(items):
                yield from ("<ul>", *(f"<li>{_text(item)}" for item in items), "</ul>")
            case blocks.Table():
                yield from _table(block)
            case blocks.Symbols(meanings):
                lines = (f"<dt>{_prose(f'${k}$')}<dd>{_prose(v)}" for k, v in meanings.items())
                yield from ("<dl>", *lines, "</dl>")
            case Row():
                yield _row(block)
            case blocks.Panel(reference, title, status, body, framed):
                kind = ' class="main"' * framed
                yield f'<article id="{reference.anchor}"{kind}><h4>{escape(reference.label)}.'
                yield f"<i>{_prose(title)}</i> {_status(status)}</h4>"
                yield from (*_set(body), "</article>")
            case blocks.WholeProof(claim):
                yield from _proof(claim)
            case blocks.Reasoning(step, label):
                line = _step(step, label, with_kind=step.kind == "argued")
                yield f'<div class="depth" style="--depth:{step.depth}">{line}</div>'
            case blocks.Picture(figure):
                source = "data:image/png;base64," + b64encode(images.get(figure.name, b"")).decode()
                yield f'<figure><img alt="{escape(figure.name)}" src="{source}">'
                yield f"<figcaption>{_prose(figure.caption)}</figcaption></figure>"


def _folded(anchor: str, title: str, content: Iterable[Block]) -> Iterator[str]:
    yield f'<details class="group" id="{anchor}"><summary>{title}</summary>'
    yield from (*_set(content), "</details>")


def _result(
    section: Section, book: Book, figures: Sequence["Illustration"], images: Mapping[str, bytes]
) -> Iterator[str]:
    yield f'<section id="{section.anchor}"><h2>{_prose(chapters.heading(section))}</h2>'
    yield from _set(chapters.result(section, book, figures), images)
    if section.claims:
        title = f"Every step of {escape(section.name)}, with its whole proof"
        yield from _folded(f"{section.anchor}.steps", title, chapters.steps(section))
    yield "</section>"


def _navigation(book: Book) -> Iterator[str]:
    yield f'<nav><a href="#top"><b>{wording.TITLE}</b></a>'
    for section in book.results:
        label = section.name + f": {section.entry['id']}" * (not section.from_paper)
        yield _span(Reference(section.anchor, label))
    yield (
        '<a href="#errata">Errata</a>' * bool(book.errata) + '<a href="#trust">What is trusted</a>'
    )
    yield '<a href="#lemmas">Lemmas</a>' * bool(book.lemmas)
    yield '<button id="expand">Expand all steps</button></nav>'


def _opening(book: Book) -> Iterator[str]:
    yield f'<h1 id="top">{wording.TITLE}</h1><p>for <i>{wording.SUBTITLE}</i>, {wording.PAPER}</p>'
    yield from _set(findings.opening(book))
    yield f"<p><b>{_COPYING}</b></p>"
    yield f"<h3>What rests on what</h3><p>{_GRAPH}</p>{graph.svg(book)}"


def _closing(book: Book) -> Iterator[str]:
    yield from _set([*chapters.errata(book), *chapters.trust(book), *chapters.citations(book)])
    if book.lemmas:
        yield f'<section id="lemmas"><h2>Lemmas</h2><p>{wording.LEMMAS}</p>'
        for group in book.lemmas:
            title = f"{_prose(chapters.heading(group))} {_status(group.status)}"
            yield from _folded(group.anchor, title, chapters.lemmas(group))
        yield "</section>"
