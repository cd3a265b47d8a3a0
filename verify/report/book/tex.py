"""The book as LaTeX: a main file, and one file to include for each result and each other part."""

from collections.abc import Iterator, Sequence
from importlib.resources import files
from typing import Any

from pylatexenc.latexencode import unicode_to_latex

from theory.claims import CLAIMS
from theory.latex.boxes import WIDE, Box, affix
from verify.report.book import breaks, model, wording
from verify.report.book.model import Book, Claim, Entry, Reference, Section, Step

HEADER = "% Written by `eigenproof book`. It needs eigenproof.sty."
PREAMBLE = r"""\documentclass[10pt,a4paper]{article}
\usepackage[T1]{fontenc}
\usepackage{lmodern,microtype,booktabs,tabularx}
\usepackage[margin=22mm]{geometry}
\usepackage[font=small,labelfont=bf]{caption}
\usepackage{eigenproof}
\usepackage[colorlinks,allcolors=ep@cited,hypertexnames=false]{hyperref}
% The same sources give the same PDF.
\ifdefined\pdftrailerid\pdftrailerid{}\pdfinfoomitdate=1\pdfsuppressptexinfo=-1\fi
\makeatletter
\renewcommand*\l@section{\@dottedtocline{1}{1em}{2.6em}}
\renewcommand*\@pnumwidth{2em}
\makeatother
\setlength\parindent{0pt}
\setlength\parskip{4pt}
\setlength\emergencystretch{4em}
\raggedbottom"""


def prose(text: str) -> str:
    def escaped(piece: str, math: bool) -> str:
        return unicode_to_latex(piece, non_ascii_only=math, unknown_char_policy="unihex")

    return "".join(
        f"${escaped(piece, True)}$" if math else escaped(piece, False)
        for math, piece in wording.runs(text)
    )


def sources(book: Book, figures: Sequence[Any]) -> dict[str, str]:
    """Each file's name and text."""
    parts = {
        "book.tex": _main(book),
        **{f"{s.anchor}.tex": _result(s, figures) for s in book.results},
        "errata.tex": _errata(book),
        "trust.tex": _trust(book),
        "lemmas.tex": _lemmas(book),
    }
    texts = {name: "\n".join([HEADER, *lines, ""]) for name, lines in parts.items()}
    style = files(__package__).joinpath("macros.tex").read_text(encoding="utf-8")
    return texts | {"eigenproof.sty": style}


def _math(box: Box) -> str:
    written = ""
    for depth, piece in breaks.pieces(box):
        written += rf" \epbr{{{depth}}} " if written else ""
        written += rf"\epfit{{{piece.tex}}}" if piece.width > WIDE * 0.8 else piece.tex
    return rf"\epmath{{{written}}}"


def _row(label: str, boxes: Sequence[Box], run_in: bool = True, tag: str = "") -> Iterator[str]:
    """Short formulas share a line."""
    if run_in and boxes:
        items = [_math(affix("", box, ",")) for box in boxes[:-1]] + [_math(boxes[-1])]
        items[0] = rf"\eptag{{{tag}}}" * bool(tag) + items[0]
        yield rf"\eprow{{{label}}}{{" + "\\epand\n  ".join(items) + "}"
    elif boxes:
        yield from _row(label, boxes[:1])
        for box in boxes[1:]:
            yield from _row("and", [box])


def _link(reference: Reference) -> str:
    return rf"\hyperlink{{{reference.anchor}}}{{{reference.label.replace(' ', '~')}}}"


def _step(number: int, step: Step) -> str:
    reason = "; ".join(filter(None, [prose(step.reason), ", ".join(map(_link, step.uses))]))
    sides = [_math(step.left)] if step.left else []
    sides += [_math(affix("{}", step.right))] if step.right else []
    lead = {"show": r"\emph{Claim:}~", "obtain": r"\emph{Choose:}~"}.get(step.role, "")
    command = "epstep" if not step.right else "epcalc" if step.left else "eplink"
    arguments = [str(number), str(step.depth), lead + sides[0], *sides[1:], reason, step.kind]
    return f"\\{command}" + "".join(f"{{{argument}}}" for argument in arguments)


def _claim(claim: Claim, compact: bool = False) -> Iterator[str]:
    head = claim.reference.anchor, claim.reference.label, prose(claim.title), claim.status
    yield "\n\\begin{epclaim}" + "".join(f"{{{argument}}}" for argument in head)
    yield from _row("Notation", claim.notation)
    if claim.variables:
        yield rf"\eprow{{For all}}{{{prose(claim.variables)}}}"
    for k, (tag, boxes) in enumerate(claim.assumptions):
        yield from _row("Assume" * (k == 0), boxes, tag=tag)
    yield from _row("Then" if claim.hypotheses else "We have", claim.conclusions, run_in=False)
    if claim.source:
        yield rf"\eprow{{Source}}{{{prose(claim.source)}.}}"
    yield r"\end{epclaim}"
    if not claim.steps:
        return
    *steps, last = claim.steps
    yield r"\begin{proof}\raggedright" + (r"\leavevmode\nopagebreak" if steps else "")
    yield from _row("Write", claim.proof_notation)
    yield from (_step(number, step) for number, step in enumerate(steps, 1))
    used = f" by {', '.join(map(_link, last.uses))}" if last.uses else ""
    ending = "The statement follows" if steps else "It follows directly"
    yield (
        r"\par\nopagebreak\addvspace{3pt}" * bool(steps)
        + rf"{ending}{used} (\epstatus{{{last.kind}}})."
    )
    if claim.example and not compact:
        yield f"The hypotheses hold for {prose(claim.example)}."
    yield r"\end{proof}"


def _heading(section: Section) -> str:
    title = prose(section.title)
    return rf"\epsection{{{section.number}}}{{{section.anchor}}}{{{title}}}"


def _result(section: Section, figures: Sequence[Any]) -> Iterator[str]:
    entry = section.entry
    yield _heading(section)
    yield rf"\noindent\texttt{{{prose(entry['id'])}}}\quad\epstatus{{{section.status}}}\par"
    yield prose(entry.get("summary", "")) + "\n"
    yield from _row("Notation", section.notation)
    if section.formulas:
        yield r"\subsection*{Formulas}"
    for meaning, box in section.formulas:
        yield rf"\par\addvspace{{4pt}}\noindent {prose(meaning)}:\par\nopagebreak"
        yield from _row("", [box])
    yield r"\subsection*{Evidence}"
    cites = [f"{prose(name)} ({_link(reference)})" for name, reference in section.cites]
    rows = [(name, prose(value)) for name, value in model.facts(entry)]
    rows += [("Cites", "; ".join(cites) or "nothing")] * bool(section.claims)
    yield "\n".join(rf"\emph{{{name}:}} {value}." for name, value in rows)
    for conjecture in entry.get("conjectures", ()):
        yield f"\n\\emph{{Conjecture, not proved.}} {prose(conjecture)}"
    for figure in figures:
        if figure.result == section.anchor:
            yield rf"\epfigure{{{figure.name}}}{{{prose(figure.caption)}}}"
    if section.claims:
        yield r"\epkeep\subsection*{Statements and proofs}"
    for claim in section.claims:
        yield from _claim(claim)


def _part(title: str) -> str:
    return rf"\clearpage\phantomsection\part*{{{title}}}\addcontentsline{{toc}}{{part}}{{{title}}}"


def _main(book: Book) -> Iterator[str]:
    yield PREAMBLE
    yield rf"\hypersetup{{pdftitle={{{wording.TITLE}}}}}"
    yield r"\begin{document}"
    yield rf"{{\Huge {wording.TITLE}\par}}\medskip"
    yield rf"{{\large\raggedright for \emph{{{wording.SUBTITLE}}}, {wording.PAPER}\par}}\bigskip"
    yield r"{\small\begin{tabularx}{\linewidth}{@{}r>{\raggedright}Xlrrrrr@{}}\toprule"
    yield r"& Result & Status & Checked & Cited & Argued & Examples & Digits \\ \midrule"
    for section in book.results:
        entry, title = section.entry, prose(section.title)
        cells = [section.number, rf"\hyperlink{{{section.anchor}}}{{{title}}}"]
        cells += [rf"\epstatus{{{section.status}}}", *map(str, entry["steps"].values())]
        yield (
            " & ".join([*cells, *(str(entry[k] or "--") for k in ("examples", "digits"))]) + r" \\"
        )
    yield r"\bottomrule\end{tabularx}}"
    yield r"\subsection*{How to read it}"
    yield "\n\n".join(map(prose, wording.READING))
    yield r"\subsection*{The paper's claims}"
    yield from (rf"\textbf{{{key}}}\quad {prose(text)}\par" for key, text in CLAIMS.items())
    yield r"\clearpage{\setlength\parskip{0pt}\tableofcontents}"
    for section in book.results:
        yield rf"\clearpage\input{{{section.anchor}}}"
    for title, name in (("Errata", "errata"), ("What is trusted", "trust"), ("Lemmas", "lemmas")):
        yield rf"{_part(title)}\input{{{name}}}"
    yield r"\end{document}"


def _erratum(erratum: Entry, number: int, book: Book) -> Iterator[str]:
    title = rf"\texttt{{\upshape {prose(erratum['id'])}}} ({prose(erratum['kind'])})"
    status = model.erratum_status(erratum)
    yield f"\n\\begin{{epclaim}}{{{erratum['id']}}}{{Erratum {number}}}{{{title}}}{{{status}}}"
    for name, text in model.erratum_parts(erratum):
        yield rf"\emph{{{name}.}} {prose(text)}\par"
    links = [
        _link(Reference(section.anchor, f"Section {section.number}"))
        for section in book.results
        if section.anchor in erratum.get("results", ())
    ]
    yield f"See {', '.join(links)}." * bool(links) + r"\end{epclaim}"


def _errata(book: Book) -> Iterator[str]:
    yield prose(wording.ERRATA)
    for number, erratum in enumerate(book.errata, 1):
        yield from _erratum(erratum, number, book)


def _trust(book: Book) -> Iterator[str]:
    yield prose(wording.CERTIFICATE)
    yield r"\begin{description}"
    yield from (rf"\item[{name}.] {prose(text)}" for name, text in wording.TRUSTED)
    yield r"\end{description}"
    yield prose(wording.UNTRUSTED)
    if book.citations:
        yield rf"\subsection*{{The cited theorems}} {prose(wording.CITED)}"
    for citation in book.citations:
        yield from _claim(citation)


def _lemmas(book: Book) -> Iterator[str]:
    yield prose(wording.LEMMAS) + r"\par\begingroup\small"
    for section in book.lemmas:
        yield "\n\\epkeep" + _heading(section)
        for claim in section.claims:
            yield from _claim(claim, compact=True)
    yield r"\endgroup"
