"""The book as one web page that needs no network: MathML, inline figures, and a little script."""

import re
from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from html import escape
from importlib.resources import files
from typing import Any

from theory.claims import CLAIMS
from theory.latex.boxes import Box
from verify.report.book import breaks, graph, mathml, model, wording
from verify.report.book.model import Book, Claim, Entry, Reference, Section, Step

_GRAPH = (
    "Each box stands below what it uses. Filled boxes are results, and the others are groups of "
    "lemmas. Point at one to see all that it rests on."
)
_LEADS = {"show": "<i>Claim:</i> ", "obtain": "<i>Choose:</i> "}
_ONE_LINE = 40  # in characters: a formula this short fits any screen


def page(book: Book, figures: Sequence[Any], images: Mapping[str, bytes]) -> str:
    style, script = (
        files(__package__).joinpath(name).read_text(encoding="utf-8")
        for name in ("book.css", "book.js")
    )
    lines = [
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<link rel="icon" href="data:,">\n<title>{wording.TITLE}</title>',
        f"<style>\n{style}</style>",
        *_navigation(book),
        "<main>",
        *_opening(book),
        *(line for section in book.results for line in _result(section, figures, images)),
        *_closing(book),
        f"</main>\n<script>\n{script}</script>\n</html>\n",
    ]
    return "\n".join(lines)


def essence(html: str) -> str:
    """The page without what depends on the versions of Matplotlib and the MathML converter."""
    return re.sub(r'<math.*?</math>|base64,[^"]*', "", html)


@cache
def _math(tex: str, display: bool = False) -> str:
    return mathml.markup(tex, display)


def _prose(text: str) -> str:
    return "".join(_math(piece) if math else escape(piece) for math, piece in wording.runs(text))


def _pieces(box: Box) -> str:
    """Browsers do not break MathML, so a long formula is nested blocks that wrap."""
    if box.width <= _ONE_LINE or not breaks.is_breakable(box):
        return _math(box.tex, True)
    return f"<span>{' '.join(map(_pieces, box.parts))}</span>"


def _formula(box: Box) -> str:
    return f'<span class="formula" data-tex="{escape(box.tex)}">{_pieces(box)}</span>'


def _row(label: str, content: str) -> str:
    return f'<div class="row"><b>{label}</b><div>{content}</div></div>' if content else ""


def _formulas(label: str, boxes: Sequence[Box]) -> str:
    return _row(label, " ".join(map(_formula, boxes)))


def _status(status: str) -> str:
    return f'<span class="status {status}">{status}</span>'


def _link(reference: Reference) -> str:
    return f'<a href="#{escape(reference.anchor)}">{escape(reference.label)}</a>'


def _steps(steps: Sequence[Step]) -> Iterator[str]:
    """A line that is proved in several steps opens to show them."""
    depth = 0
    for number, (step, after) in enumerate(zip(steps, steps[1:], strict=False), 1):
        uses = ", ".join(map(_link, step.uses))
        reason = "; ".join(filter(None, [_prose(step.reason), uses]))
        sides = " ".join(_formula(side) for side in (step.left, step.right) if side)
        line = (
            f'<span class="step{" link" * (not step.left)}"><b>({number})</b>'
            f"<span>{_LEADS.get(step.role, '')}{sides}</span>"
            f"<small>{reason} {_status(step.kind)}</small></span>"
        )
        if after.depth > depth:
            depth += 1
            yield f'<details class="block"><summary>{line}</summary>'
        else:
            yield line + "</details>" * (depth - after.depth)
            depth = after.depth


def _claim(claim: Claim) -> Iterator[str]:
    yield f'<article id="{escape(claim.reference.anchor)}">'
    yield f"<h4>{claim.reference.label}. <i>{_prose(claim.title)}</i> {_status(claim.status)}</h4>"
    yield _formulas("Notation", claim.notation) + _row("For all", _prose(claim.variables))
    for k, (tag, boxes) in enumerate(claim.assumptions):
        yield _row("Assume" * (k == 0), f"({tag}) " * bool(tag) + " ".join(map(_formula, boxes)))
    for k, box in enumerate(claim.conclusions):
        yield _formulas("and" if k else "Then" if claim.hypotheses else "We have", [box])
    yield _row("Source", _prose(claim.source))
    if claim.steps:
        last = claim.steps[-1]
        used = f" by {', '.join(map(_link, last.uses))}" if last.uses else ""
        example = f" The hypotheses hold for {_prose(claim.example)}." if claim.example else ""
        yield f'<details class="proof"><summary>Proof: {model.tally(claim.steps)}</summary>'
        yield _formulas("Write", claim.proof_notation)
        yield from _steps(claim.steps)
        yield f"<p>The statement follows{used} {_status(last.kind)}.{example}</p></details>"
    yield "</article>"


def _result(section: Section, figures: Sequence[Any], images: Mapping[str, bytes]) -> Iterator[str]:
    entry = section.entry
    yield f'<section id="{section.anchor}"><h2>{section.number}. {_prose(section.title)}</h2>'
    yield f"<p><code>{section.anchor}</code> {_status(section.status)}</p>"
    yield f"<p>{_prose(entry.get('summary', ''))}</p>{_formulas('Notation', section.notation)}"
    yield "<h3>Formulas</h3>" * bool(section.formulas)
    for meaning, box in section.formulas:
        yield f"<p>{_prose(meaning)}:</p>{_formulas('', [box])}"
    cites = "; ".join(f"{_prose(name)} ({_link(reference)})" for name, reference in section.cites)
    rows = [(name, _prose(value)) for name, value in model.facts(entry)]
    rows += [("Cites", cites or "nothing")] * bool(section.claims)
    yield "<h3>Evidence</h3><p>" + " ".join(f"<i>{k}:</i> {value}." for k, value in rows) + "</p>"
    for conjecture in entry.get("conjectures", ()):
        yield f"<p><i>Conjecture, not proved.</i> {_prose(conjecture)}</p>"
    for figure in figures:
        if figure.result == section.anchor:
            data = b64encode(images.get(figure.name, b"")).decode()
            yield f'<figure><img alt="{escape(figure.name)}" src="data:image/png;base64,{data}">'
            yield f"<figcaption>{_prose(figure.caption)}</figcaption></figure>"
    yield "<h3>Statements and proofs</h3>" * bool(section.claims)
    for claim in section.claims:
        yield from _claim(claim)
    yield "</section>"


def _navigation(book: Book) -> Iterator[str]:
    yield f'<nav><a href="#top"><b>{wording.TITLE}</b></a>'
    yield from (f'<a href="#{s.anchor}">{s.number}. {s.anchor}</a>' for s in book.results)
    yield '<a href="#errata">Errata</a><a href="#trust">What is trusted</a>'
    yield '<a href="#lemmas">Lemmas</a><button id="expand">Expand all steps</button></nav>'


def _opening(book: Book) -> Iterator[str]:
    yield f'<h1 id="top">{wording.TITLE}</h1><p>for <i>{wording.SUBTITLE}</i>, {wording.PAPER}</p>'
    yield "<table><tr><th>Result<th>Status<th>Steps<th>Against the oracle"
    for section in book.results:
        title = f'<a href="#{section.anchor}">{section.number}. {_prose(section.title)}</a>'
        steps, measured = model.step_counts(section.entry["steps"]), model.agreement(section.entry)
        yield f"<tr><td>{title}<td>{_status(section.status)}<td>{steps}<td>{measured}"
    yield "</table><h3>How to read it</h3>"
    yield from (f"<p>{_prose(paragraph)}</p>" for paragraph in wording.READING)
    yield "<p><b>Click any formula to copy its LaTeX.</b></p>"
    key = " ".join(map(_status, ("proved", "partly-proved", "incomplete", "failed")))
    yield f"<h3>What rests on what</h3><p>{_GRAPH} {key}</p>{graph.svg(book)}"
    yield "<h3>The paper's claims</h3>"
    yield from (_row(name, _prose(text)) for name, text in CLAIMS.items())


def _erratum(erratum: Entry, number: int, book: Book) -> Iterator[str]:
    name, status = escape(erratum["id"]), _status(model.erratum_status(erratum))
    yield f'<article id="{name}"><h4>Erratum {number}. <code>{name}</code>'
    yield f"<i>({escape(erratum['kind'])})</i> {status}</h4>"
    yield from (_row(label, _prose(text)) for label, text in model.erratum_parts(erratum))
    related = [s.anchor for s in book.results if s.anchor in erratum.get("results", ())]
    yield _row("See", ", ".join(_link(Reference(key, key)) for key in related)) + "</article>"


def _closing(book: Book) -> Iterator[str]:
    yield f'<section id="errata"><h2>Errata</h2><p>{_prose(wording.ERRATA)}</p>'
    for number, erratum in enumerate(book.errata, 1):
        yield from _erratum(erratum, number, book)
    yield f'</section><section id="trust"><h2>What is trusted</h2><p>{wording.CERTIFICATE}</p><ul>'
    yield from (f"<li><b>{name}.</b> {_prose(text)}" for name, text in wording.TRUSTED)
    yield f"</ul><p>{_prose(wording.UNTRUSTED)}</p>"
    yield f"<h3>The cited theorems</h3><p>{wording.CITED}</p>" * bool(book.citations)
    for citation in book.citations:
        yield from _claim(citation)
    yield f'</section><section id="lemmas"><h2>Lemmas</h2><p>{wording.LEMMAS}</p>'
    for section in book.lemmas:
        yield f'<details class="group" id="{section.anchor}">'
        title = f"{section.number}. {_prose(section.title)}"
        yield f"<summary>{title} {_status(section.status)}</summary>"
        for claim in section.claims:
            yield from _claim(claim)
        yield "</details>"
    yield "</section>"
