"""The files of an exported Coq project."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from importlib.resources import files
from pathlib import Path

from verify.coq import facts, steps
from verify.coq.inferences import Graph
from verify.coq.proofs import Proofs
from verify.coq.statements import MainTheorem, theorems_file
from verify.coq.steps import Lemma
from verify.files import replacing

_LEMMAS_A_FILE, _CHARACTERS_A_FILE = 200, 500_000
_MAKEFILE = """\
# `make` checks every proof. `make assumptions` then prints what each theorem rests on.
all: Makefile.coq
\t$(MAKE) -f Makefile.coq

assumptions: all
\ttail -n +1 results/*.out

Makefile.coq: _CoqProject
\tcoq_makefile -f _CoqProject -o $@

.PHONY: all assumptions
"""
OPTIONS = ("-Q", ".", "Eigenproof")


def model() -> dict[str, str]:
    """The files that every project has: the core's logic, and its axioms and citations."""
    written = sorted(files("verify.coq").joinpath("model").iterdir(), key=lambda file: file.name)
    texts = {
        f"model/{file.name}": file.read_text("utf-8") for file in written if file.name[-2:] == ".v"
    }
    return texts | {"model/Stated.v": facts.stated()}


def result_file(theorem: MainTheorem) -> Path:
    return Path("results", theorem.name.replace(".", "_") + ".v")


class Project:
    def __init__(self, theorems: Sequence[MainTheorem]) -> None:
        self.theorems = theorems
        graph = Graph([theorem.certificate.proof for theorem in theorems])
        proofs = Proofs(graph)
        self.texts = model() | {"Theorems.v": theorems_file(theorems)}
        self.lemmas: dict[str, list[Lemma]] = {}
        self._homes: dict[str, str] = {}  # the module of each generated name
        for number, lemmas in enumerate(_batches(proofs.lemmas), 1):
            path = f"steps/Steps_{number}.v"
            self.lemmas[path], self.texts[path] = lemmas, steps.proved(lemmas)
            self._homes |= dict.fromkeys((lemma.name for lemma in lemmas), Path(path).stem)
        for number, definitions in enumerate(_chapters(proofs.definitions), 1):
            path, text = f"proofs/Proofs_{number}.v", "\n".join(definitions.values())
            self.texts[path] = f"{steps.imports(self._needed(text))}\n{text}\n"
            self._homes |= dict.fromkeys(definitions, Path(path).stem)
        for theorem, root in zip(theorems, graph.roots, strict=True):
            script = theorem.proof(partial(proofs.cited, root))
            self.texts[result_file(theorem).as_posix()] = self._conclusion(theorem, script)

    def _needed(self, text: str) -> list[str]:
        return sorted({self._homes[name] for name in self._homes.keys() & re.findall(r"\w+", text)})

    def _conclusion(self, theorem: MainTheorem, script: str) -> str:
        """The imports end with the section, so that Coq prints each assumption with its module."""
        modules = " ".join(["Basics", "Theorems", *theorem.library.split(), *self._needed(script)])
        report = result_file(theorem).with_suffix("").as_posix()
        return (
            f"From Eigenproof Require {modules}.\n\nSection Checked.\n"
            f"From Eigenproof Require Import {modules}.\n\n"
            f"Theorem holds : {theorem.name}.\nProof.\n{script}\nQed.\nEnd Checked.\n\n"
            f'Redirect "{report}" Print Assumptions holds.\n'
        )

    def write(self, folder: Path) -> None:
        write(folder, self.texts)


def write(folder: Path, texts: Mapping[str, str]) -> None:
    """Files that have not changed are left alone, so that `make` does not check them again."""
    listing = [" ".join(OPTIONS), "-arg -w -arg -ambiguous-paths,-require-in-section", *texts, ""]
    for name, text in {**texts, "_CoqProject": "\n".join(listing), "Makefile": _MAKEFILE}.items():
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        if not path.is_file() or path.read_bytes() != text.encode():
            with replacing(path) as scratch:
                scratch.write_bytes(text.encode())


def _batches(lemmas: Sequence[Lemma]) -> Iterator[list[Lemma]]:
    """Loading a library takes longer than most steps, so a file's steps share theirs."""
    by_library = defaultdict(list)
    for lemma in lemmas:
        by_library[lemma.step.library].append(lemma)
    for group in by_library.values():
        yield from (group[i : i + _LEMMAS_A_FILE] for i in range(0, len(group), _LEMMAS_A_FILE))


def _chapters(definitions: Mapping[str, str]) -> Iterator[dict[str, str]]:
    chapter, size = dict[str, str](), 0
    for name, text in definitions.items():
        if size > _CHARACTERS_A_FILE:
            yield chapter
            chapter, size = {}, 0
        chapter[name], size = text, size + len(text)
    yield chapter
