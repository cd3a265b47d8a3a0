"""Putting the book in a folder, and telling whether the one there is current."""

import io
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from theory.errors import InputError
from verify.files import replacing, scratch_folder
from verify.report.book import tex
from verify.report.book.model import PASSING, Book
from verify.report.book.web import page

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from verify.report.figures import Illustration

PDFS, HTML = [f"{volume}.pdf" for volume in tex.VOLUMES], "book.html"
NO_TEX = (
    "there is no pdflatex, so the PDFs were not built. Install TeX Live; on Debian: apt install "
    "texlive-latex-base texlive-latex-recommended texlive-latex-extra lmodern"
)


def illustrations(book: Book) -> list["Illustration"]:
    """A result that does not pass is not illustrated."""
    from verify.report.figures import FIGURES

    passing = {s.entry["id"] for s in book.results if s.status in PASSING}
    return [figure for figure in FIGURES if figure.result in passing]


def write(book: Book, folder: Path, figures: Sequence["Illustration"]) -> list[str]:
    """The names of the files written. Without pdflatex, the PDFs are not among them."""
    drawn = {figure.name: figure.draw() for figure in figures}
    images = {name: _saved(drawing, "png") for name, drawing in drawn.items()}
    contents = {name: text.encode() for name, text in tex.sources(book, figures).items()}
    vectors = {f"figures/{name}.pdf": _saved(drawing, "pdf") for name, drawing in drawn.items()}
    sources = contents | vectors
    contents[HTML] = page.html(book, figures, images).encode()
    contents |= {f"figures/{name}.png": image for name, image in images.items()}
    _store(contents, folder)
    if not shutil.which("pdflatex"):
        return list(contents)
    _store({f"{volume}.pdf": typeset(sources, volume)[0] for volume in tex.VOLUMES}, folder)
    return [*contents, *PDFS]


def stale(book: Book, folder: Path, figures: Sequence["Illustration"]) -> list[str]:
    """The files that differ from what would be written. PDFs and images need only be there."""

    def read(name: str) -> str:
        path = folder / name
        return path.read_text(encoding="utf-8", errors="replace") if path.is_file() else ""

    sources = tex.sources(book, figures)
    names = [name for name, text in sources.items() if read(name) != text]
    names += [HTML] * (page.essence(read(HTML)) != page.essence(page.html(book, figures, {})))
    binary = [*PDFS, *(f"figures/{figure.name}.png" for figure in figures)]
    names += [name for name in binary if not (folder / name).is_file()]
    others = sorted(path.name for path in folder.glob("*.tex") if path.name not in sources)
    return names + [name for name in others if read(name).startswith(tex.HEADER)]


def typeset(sources: Mapping[str, bytes], name: str = "book") -> tuple[bytes, str]:
    """The PDF of the main file with this name, and TeX's log."""
    command = ["pdflatex", "-interaction=batchmode", "-halt-on-error", "-no-shell-escape"]
    with scratch_folder() as scratch:
        _store(sources, scratch)
        # The contents take a pass to find, and another to settle the pages after them.
        for options in (["-draftmode"], ["-draftmode"], []):
            run = subprocess.run(
                [*command, *options, f"{name}.tex"], cwd=scratch, capture_output=True
            )
            log = Path(scratch, f"{name}.log").read_text(encoding="utf-8", errors="replace")
            if run.returncode:
                cause = " ".join(log.partition("\n! ")[2].split())[:200]
                raise InputError(f"the sources are written, but pdflatex failed: {cause}")
        return Path(scratch, f"{name}.pdf").read_bytes(), log


def _saved(drawing: "Figure", kind: str) -> bytes:
    file = io.BytesIO()
    metadata = {"CreationDate": None} if kind == "pdf" else {"Software": None}
    drawing.savefig(file, format=kind, dpi=150, metadata=metadata)
    return file.getvalue()


def _store(contents: Mapping[str, bytes], folder: Path) -> None:
    for name, content in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with replacing(folder / name) as scratch:
            scratch.write_bytes(content)
