"""Searching the library of lemmas. No proof is replayed."""

import re
from collections.abc import Iterator, Sequence
from importlib import import_module

from theory import Claim, catalogue, library
from theory.latex import definitions, plain, plain_prose, stated
from theory.latex.lettering import nodes
from theory.result import Citation, Statement
from verify.report.book.model import Entry
from verify.report.terminal import prose

_SYNONYMS = {"swap": "exchang", "sandwich": "squeez", "absolute": "abs"}


def search(words: Sequence[str]) -> list[Entry]:
    """Those with every word in their name, title or module, or in the name of something they use.

    The best matches come first. A result's id gives that result's statements instead.
    """
    if module := catalogue.modules().get(name := "-".join(words).casefold().replace("_", "-")):
        return [_entry(module, key, s.title, s) for key, s in catalogue.statements(name).items()]
    wanted = [_SYNONYMS.get(word, word) for word in _words(" ".join(words)).split()]
    ranked = []
    for module, name, lemma in (*library.entries(), *library.axioms()):
        title = lemma.name if isinstance(lemma, Citation) else lemma.title
        used = {type(node).__name__ for node in nodes([*lemma.given, lemma.claim])}
        texts = name, plain_prose(title), module.removeprefix("theory.lemmas"), " ".join(used)
        places = [*map(_words, texts)]
        ranks = [[k for k, place in enumerate(places) if word in place] for word in wanted]
        if all(ranks):
            ranked.append((sum(map(min, ranks)), _entry(module, name, title, lemma)))
    return [entry for _, entry in sorted(ranked, key=lambda pair: pair[0])]


def _words(text: str) -> str:
    return re.sub(r"[-–_.\s]+", " ", text.casefold())


def _entry(module: str, name: str, title: str, lemma: Statement | Citation) -> Entry:
    is_axiom = module == library.AXIOM_HOME
    printed = stated(lemma.hypotheses if isinstance(lemma, Statement) else lemma.given, lemma.claim)
    return {
        "name": name,
        "title": title,
        "import": f'from theory import axiom; {name} = axiom("{name}")'
        if is_axiom
        else f"from {module} import {name}",
        "python": [*_python_names(module, [*lemma.given, lemma.claim])],
        "cited": isinstance(lemma, Citation) and not is_axiom,
        "variables": printed.variables,
        "hypotheses": [{"latex": box.tex} for box in printed.hypotheses],
        "conclusions": [{"latex": box.tex} for box in printed.conclusions],
        "notation": [{"latex": defined.box.tex} for defined in printed.notation],
    }


def _python_names(module: str, formulas: Sequence[Claim]) -> Iterator[str]:
    """How to write the statement's notation, as far as its module has it."""
    members = vars(import_module(module)).items()
    for named in definitions(formulas):
        arguments = f"({', '.join(map(str, named.args))})" if named.args else ""
        wanted = named.func if named.args else named
        keys = [key for key, value in members if type(value) is type(wanted) and value == wanted]
        yield from (key + arguments for key in keys[:1])


def heading(entry: Entry) -> str:
    cited = " (a textbook theorem, taken on trust)" * entry["cited"]
    return prose(f"{entry['name']}: {plain_prose(entry['title'])}{cited}", 0)


def lines(entry: Entry) -> Iterator[str]:
    yield heading(entry)
    yield f"  {entry['import']}"
    if entry["python"]:
        yield prose(f"notation from the same module: {', '.join(entry['python'])}")
    if entry["variables"]:
        yield prose(f"for all {plain_prose(entry['variables'])}")
    conclusion = "then" if entry["hypotheses"] else "we have"
    for lead, key in (("if", "hypotheses"), (conclusion, "conclusions"), ("where", "notation")):
        for k, formula in enumerate(entry[key]):
            yield prose(f"{'and' if k else lead:<7} {plain(formula['latex'])}")
