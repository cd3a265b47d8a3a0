"""The book as LaTeX: two main files, and one to include for each result and each other part."""

from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files
from typing import TYPE_CHECKING

from pylatexenc.latexencode import unicode_to_latex

from theory.latex.boxes import WIDE, Box, affix
from verify.report.book import blocks, breaks, chapters, findings, wording
from verify.report.book.blocks import Block, Heading, Paragraph, Row, Span, Styled
from verify.report.book.model import Book, Claim, Reference, Section, Step

if TYPE_CHECKING:
    from verify.report.figures import Illustration

HEADER = "% Written by `eigenproof book`. It needs eigenproof.sty."
VOLUMES = ("book", "supplement")
PREAMBLE = r"""\documentclass[10pt,a4paper]{article}
\usepackage[T1]{fontenc}
\usepackage{lmodern,microtype}
\usepackage[hmargin=20mm,top=17mm,bottom=21mm,footskip=9mm]{geometry}
\usepackage[font=small,labelfont=bf]{caption}
\usepackage{eigenproof}
\usepackage[colorlinks,allcolors=ep@cited,hypertexnames=false]{hyperref}
% The same sources give the same PDF.
\ifdefined\pdftrailerid\pdftrailerid{}\pdfinfoomitdate=1\pdfsuppressptexinfo=-1\fi
\makeatletter
\renewcommand*\l@section{\@dottedtocline{1}{1em}{2.6em}}
\renewcommand*\l@part[2]{\addvspace{4pt}\@dottedtocline{0}{0em}{0em}{\bfseries#1}{#2}}
\renewcommand*\@pnumwidth{2em}
\makeatother
\renewcommand\topfraction{.9}\renewcommand\bottomfraction{.7}\renewcommand\textfraction{.1}
\setlength\parindent{0pt}
\setlength\parskip{4pt}
\setlength\emergencystretch{4em}
\raggedbottom"""
STYLES = {"status": "epstatus", "code": "texttt", "emphasis": "textit", "strong": "textbf"}
LEADS = {"show": r"\emph{Claim:}~", "obtain": r"\emph{Choose:}~"}
_CONTENTS = r"{\setlength\parskip{0pt}\tableofcontents}"


def prose(text: str) -> str:
    def escaped(piece: str, math: bool) -> str:
        return unicode_to_latex(piece, non_ascii_only=math, unknown_char_policy="unihex")

    return "".join(
        f"${escaped(piece, True)}$" if math else escaped(piece, False)
        for math, piece in wording.runs(text)
    )


def sources(book: Book, figures: Sequence["Illustration"]) -> dict[str, str]:
    """Each file's name and text."""
    parts = {
        "book.tex": _first_volume(book),
        "supplement.tex": _second_volume(book),
        **{f"{s.anchor}.tex": _result(s, book, figures) for s in book.results},
        "errata.tex": _set(chapters.errata(book)),
        "trust.tex": _halves(chapters.trust(book), chapters.citations(book)),
        "lemmas.tex": _lemmas(book),
    }
    texts = {name: "\n".join([HEADER, *lines, ""]) for name, lines in parts.items()}
    style = files(__package__).joinpath("macros.tex").read_text(encoding="utf-8")
    return texts | {"eigenproof.sty": style}


def _command(name: str, *arguments: object) -> str:
    return f"\\{name}" + "".join(f"{{{argument}}}" for argument in arguments)


def _math(box: Box, command: str = "epmath") -> str:
    written = ""
    for depth, piece in breaks.pieces(box):
        written += rf" \epbr{{{depth}}} " if written else ""
        written += rf"\epfit{{{piece.tex}}}" if piece.width > WIDE * 0.8 else piece.tex
    return _command(command, written)


def _span(span: Box | Span) -> str:
    match span:
        case Box():
            return _math(span, "epinline")
        case Reference(anchor, label, volume):
            tied = prose(label).replace(" ", "~" if len(label) < 16 else " ")
            return _command("epref", volume, anchor, tied)
        case Styled(style, text):
            return _command(STYLES[style], prose(text))
    return prose(span)


def _text(spans: Iterable[Box | Span]) -> str:
    return "".join(map(_span, spans))


def _row(row: Row) -> str:
    items = [
        _math(affix("", item, "," * (item is not row.items[-1])))
        if isinstance(item, Box)
        else _span(item)
        for item in row.items
    ]
    tag = _command("eptag", row.tag.anchor, row.tag.label) if row.tag else ""
    return _command("eprow", row.label, tag + "\\epand\n  ".join(items))


def _step(step: Step, label: str, with_kind: bool = True) -> str:
    reason = "; ".join(filter(None, [prose(step.reason), ", ".join(map(_span, step.uses))]))
    if with_kind:
        reason += r"\enspace" + _command("epstatus", step.kind)
    sides = [_math(step.left)] if step.left else []
    sides += [_math(affix("{}", step.right))] if step.right else []
    sides[0] = LEADS.get(step.role, "") + sides[0]
    command = "epstep" if not step.right else "epcalc" if step.left else "eplink"
    return _command(command, label, step.depth, *sides, reason)


def _proof(claim: Claim) -> Iterator[str]:
    *steps, last = claim.steps
    yield r"\begin{proof}\raggedright" + (r"\leavevmode\nopagebreak" if steps else "")
    yield from _set(chapters.proof_notation(claim))
    yield from (_step(step, f"({number})") for number, step in enumerate(steps, 1))
    used = f" by {', '.join(map(_span, last.uses))}" if last.uses else ""
    ending = r"\par\nopagebreak\addvspace{3pt}The statement follows" if steps else "It follows"
    yield rf"{ending}{used} (\epstatus{{{last.kind}}})."
    if claim.example:
        yield f"The hypotheses hold for {prose(claim.example)}."
    yield r"\end{proof}"


def _table(table: blocks.Table) -> Iterator[str]:
    yield _command("begin", "eptable", "".join(f"E{{{width}}}" for width in table.widths))
    head = " & ".join(_command("textbf", prose(name)) for name in table.head)
    yield rf"\toprule {head} \\ \midrule"
    yield from (" & ".join(map(_text, row)) + r" \tabularnewline" for row in table.rows)
    yield r"\bottomrule\end{eptable}"


def _set(content: Iterable[Block]) -> Iterator[str]:
    for block in content:
        match block:
            case Heading(title, level, anchor):
                command = ("eppart", "epsection", "epsubsection", "epminor")[level - 1]
                yield "\n" + _command(command, *[anchor] * (level < 3), prose(title))
            case Paragraph(text):
                yield f"\n{_text(text)}\n"
            case blocks.Bullets(items):
                lines = (r"\item{} " + _text(item) for item in items)
                yield from (r"\begin{eplist}", *lines, r"\end{eplist}")
            case blocks.Table():
                yield from _table(block)
            case blocks.Symbols(meanings):
                lines = (
                    _command("epsymbol", prose(f"${k}$"), prose(v)) for k, v in meanings.items()
                )
                yield from (r"\begin{epsymbols}", *lines, r"\end{epsymbols}")
            case Row():
                yield _row(block)
            case blocks.Panel(reference, title, status, body, framed):
                kind = "epframed" if framed else "epclaim"
                head = reference.anchor, prose(reference.label), prose(title), status
                yield from ("\n" + _command("begin", kind, *head), *_set(body), rf"\end{{{kind}}}")
            case blocks.WholeProof(claim):
                yield from _proof(claim)
            case blocks.Passage(text):
                yield _command("eppassage", _text(text))
            case blocks.Reasoning(step, label):
                yield _step(step, label, with_kind=step.kind == "argued")
            case blocks.Picture(figure):
                yield _command("epfigure", figure.name, prose(figure.caption))


def _halves(first: Iterable[Block], second: Iterable[Block]) -> Iterator[str]:
    """A file that a paper includes gives both. Each volume takes one."""
    yield from (r"\ifepfirst", *_set(first), r"\fi", r"\ifepsecond", *_set(second), r"\fi")


def _result(section: Section, book: Book, figures: Sequence["Illustration"]) -> Iterator[str]:
    heading = Heading(f"Steps of {chapters.heading(section)}", 2, f"{section.anchor}.steps")
    second = [heading, *chapters.steps(section)] if section.claims else []
    first = [Heading(chapters.heading(section), 2, section.anchor)]
    return _halves([*first, *chapters.result(section, book, figures)], second)


def _lemmas(book: Book) -> Iterator[str]:
    if book.lemmas:
        yield from _set([Heading("Lemmas", 1, "lemmas"), Paragraph([wording.LEMMAS])])
    yield r"\begingroup\small"
    for group in book.lemmas:
        yield from _set(
            [Heading(chapters.heading(group), 2, group.anchor), *chapters.lemmas(group)]
        )
    yield r"\endgroup"


def _title(other_half: str, subtitle: str = "") -> Iterator[str]:
    yield from (PREAMBLE, rf"\ep{other_half}false")
    yield rf"\hypersetup{{pdftitle={{{' '.join([wording.TITLE, subtitle]).strip()}}}}}"
    yield r"\begin{document}"
    yield rf"{{\Huge {wording.TITLE}\par}}\medskip"
    yield rf"{{\large\raggedright for \emph{{{wording.SUBTITLE}}}, {wording.PAPER}\par}}"
    yield rf"{{\Large {subtitle}\par}}" * bool(subtitle)


def _first_volume(book: Book) -> Iterator[str]:
    yield from _title("second")
    yield from _set(findings.opening(book))
    yield r"\Needspace*{20\baselineskip}" + _CONTENTS
    for title, sections in findings.parts(book).items():
        yield from (r"\clearpage", *_set([Heading(title, 1, f"part.{sections[0].anchor}")]))
        room = r"\FloatBarrier\Needspace*{52\baselineskip}"  # a theorem should fit on its page
        yield from (room + _command("input", section.anchor) for section in sections)
    yield from (r"\input{errata}\input{trust}", r"\end{document}")


def _second_volume(book: Book) -> Iterator[str]:
    yield from _title("first", wording.SUPPLEMENT)
    yield from _set(Paragraph([text]) for text in wording.READING[1:])
    yield _CONTENTS
    yield from (rf"\clearpage\input{{{section.anchor}}}" for section in book.results)
    yield from (r"\clearpage\input{trust}\clearpage\input{lemmas}", r"\end{document}")
