"""The passages of the ledger, each a list of rows. `terminal` chooses them and sets the lines."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from theory.latex import plain, plain_prose
from verify.report.ledger import Entry

FEW = 3  # the short ledger lists this many statements of a result that has no main theorem


@dataclass(frozen=True)
class Row:
    """A label, and clauses between which a line may end."""

    label: str
    clauses: Sequence[str]
    indent: int = 2
    verbatim: bool = False  # LaTeX, which stays on one line so that it can be copied
    status: str = ""  # a heading has one, for its colour


BLANK = Row("", [""], 0)


def sentence(text: str, label: str = "", indent: int = 2) -> Row:
    return Row(label, [plain_prose(text)], indent)


class Glossary:
    """Remembers each name's latest definition, so that a repeated one is only referred to."""

    def __init__(self) -> None:
        self._latest: dict[str, tuple[str, str]] = {}

    def note(self, formula: Entry, place: str) -> None:
        """A formula that was printed by itself is the latest of its name too."""
        self._displace([formula])
        self._latest |= dict.fromkeys(formula.get("shapes", ()), (formula["latex"], place))

    def _displace(self, printed: Iterable[Entry]) -> None:
        """A reader who looks up f would stop at any later f, whatever its arguments or scripts."""
        texs = {row["latex"] for row in printed}
        new = {plain(tex)[:1] for tex in texs.difference(tex for tex, _ in self._latest.values())}
        for shape, (tex, _) in [*self._latest.items()]:
            if plain(tex)[:1] in new:
                del self._latest[shape]

    def clauses(self, notation: Sequence[Entry], place: str) -> list[str]:
        known = dict(self._latest)
        self._displace(notation)
        new, earlier, products = [], dict[str, list[str]](), dict[str, list[str]]()
        for row in notation:
            tex, where = known.get(row["shape"], ("", ""))
            if product := _matrix_product(plain(row["latex"])):
                products.setdefault(product[1], []).append(product[0])
                self._latest.pop(row["shape"], None)
            elif tex == row["latex"]:
                earlier.setdefault(where, []).append(plain(row["name"]))
            else:
                known[row["shape"]] = self._latest[row["shape"]] = row["latex"], place
                new.append(plain(row["latex"]))
        new += [f"matrix products of inner size {n}: {', '.join(p)}" for n, p in products.items()]
        for where, names in earlier.items():
            new.append(f"as {'above' if where == place else f'in {where}'}: {', '.join(names)}")
        return new


def _matrix_product(definition: str) -> tuple[str, str] | None:
    """AB and n, if it says only that (AB)_{i,j} sums A_{i,k} B_{k,j} over n values of k."""
    factor = r"(\([^{}]+\)|[^\s(){}]+?)_\{(\w,\w)\}"
    pattern = rf"\((.+)\)_\{{i,j\}} = ∑_\{{k=0\}}\^\{{(\w)−1\}} {factor} {factor}"
    if not (found := re.fullmatch(pattern, definition)):
        return None
    name, size, *factors = found.groups()
    heads = dict(zip(factors[1::2], factors[::2], strict=True))
    left, right = (
        heads.get(plainly) or (f"{heads[swapped]}ᵀ" if swapped in heads else "?")
        for plainly, swapped in (("i,k", "k,i"), ("k,j", "j,k"))
    )
    unbracketed = {re.sub(r"[() ]", "", text) for text in (name, left + right)}
    associative = not re.search(r"[+−]|\)ᵀ", name + left + right)
    return (name, size) if len(unbracketed) == 1 and associative else None


def _theorem(whole: Entry, where: list[str], indent: int) -> Iterator[Row]:
    given, claimed = ([plain(f["latex"]) for f in whole[k]] for k in ("hypotheses", "conclusions"))
    if variables := plain_prose(whole["variables"]):
        yield Row("for", [variables], indent)
    if given:
        yield Row("if", given, indent)
    yield Row("then", claimed, indent)
    if where:
        yield Row("where", where, indent)


def _titled(
    whole: Entry, title: str, glossary: Glossary, place: str, indent: int = 2
) -> Iterator[Row]:
    yield sentence(title, indent=indent)
    yield from _theorem(whole, glossary.clauses(whole["notation"], place), indent + 2)


def _statements(result: Entry, glossary: Glossary) -> Iterator[Row]:
    for statement in result["statements"]:
        if not statement["main"]:
            caveat = "" if statement["status"] == "proved" else f" ({statement['status']})"
            title = f"{statement['title']}{caveat}."
            yield from _titled(statement["stated"], title, glossary, result["id"])


def _main(result: Entry, glossary: Glossary) -> Iterator[Row]:
    main = result["main"]
    headlines = main["headlines"]
    where = glossary.clauses([*main["notation"], *headlines["notation"]], result["id"])
    where += [f"in the formulas below, {plain_prose(headlines['variables'])}"] * bool(
        headlines["variables"]
    )
    yield from _theorem(main, where, 2)
    for formula in headlines["formulas"]:  # as a comment, so that the whole line can be copied
        glossary.note(formula, result["id"])
        meaning = plain_prose(formula["meaning"])
        yield Row("LaTeX", [f"{formula['latex']}  % {meaning}"], verbatim=True)


def _formulas(result: Entry, glossary: Glossary) -> Iterator[Row]:
    titles = {True: "Derived formulas:", False: "Defined, but pinned down by no proved statement:"}
    for derived, title in titles.items():
        formulas = [formula for formula in result["formulas"] if formula["derived"] == derived]
        yield from [sentence(title)] * bool(formulas)
        for formula in formulas:
            sorts = f" ({formula['variables']})" if formula["variables"] else ""
            yield sentence(f"{formula['meaning']}{sorts}:", indent=4)
            yield Row("", [formula["latex"]], 6, verbatim=True)
            glossary.note(formula, result["id"])
            if where := glossary.clauses(formula["notation"], result["id"]):
                yield Row("where", where, 6)


def _beside_the_paper(main: Entry) -> Iterator[Row]:
    if symbols := [f"${tex}$: {meaning}" for tex, meaning in main["symbols"].items()]:
        yield Row("here", [plain_prose(symbol) for symbol in symbols])
    if main["worded"]:
        yield sentence(f"The paper's claim: {main['worded']}")
    yield from (sentence(f"Difference: {difference}") for difference in main["differences"])


def heading(result: Entry, detailed: bool) -> Row:
    name = f" ({result['paper_name']})" if result.get("paper_name") else ""
    caveat = "" if result["comparisons"]["total"] else ", with no numerical comparison"
    text = f"{result['id']}{name}: {result['status']}{caveat}. {plain_prose(result['title'])}"
    evidence = "" if detailed else f" [{'; '.join(_basis(result))}]"
    return Row("", [text + evidence], 0, status=result["status"])


def result_rows(result: Entry, glossary: Glossary, detailed: bool) -> Iterator[Row]:
    yield heading(result, detailed)
    if "why" in result:
        yield sentence(f"Not passing: {result['why']}.")
    if "statements" in result and result["status"] != "failed":
        count = len(result["statements"])
        if detailed:
            yield sentence(result["summary"])
        if main := result["main"]:
            yield from [sentence(f"Main theorem: {main['title']}.")] * detailed
            yield from _main(result, glossary)
            yield from _beside_the_paper(main) if detailed else ()
        if detailed or (not main and count <= FEW):
            yield from _formulas(result, glossary)
            yield from _statements(result, glossary)
        elif not main:
            yield sentence(f"It has no main theorem; -v lists its {count} statements.")
        for step in result["argued"]:
            title = f"Argued, not checked: {step['prose']}"
            yield from _titled(step["stated"], title, glossary, result["id"])
        yield from (sentence(f"Conjecture, not proved: {text}") for text in result["conjectures"])
    yield from _evidence(result, detailed)
    yield BLANK


def _basis(result: Entry) -> list[str]:
    facts = []
    if "statements" in result:
        facts.append(
            "{checked} steps checked, {cited} cited, {argued} argued".format_map(result["steps"])
        )
    agreement = f" agree to {result['digits']} digits" * bool(result["digits"])
    examples = f"{result['examples']} examples{agreement}"
    return [*facts, examples if result["examples"] else "no comparison ran"]


def _evidence(result: Entry, detailed: bool) -> Iterator[Row]:
    if detailed:
        yield Row("basis", _basis(result))
    if detailed and "statements" in result:
        yield sentence(f"Cites: {'; '.join(result['cites']) or 'no textbook theorem'}.")
        if result["builds_on"]:
            yield sentence(f"Builds on: {', '.join(result['builds_on'])}.")
        yield sentence(f"Solvers trusted: {', '.join(result['solvers']) or 'none'}.")
    if detailed:
        yield from (sentence(f"Largest {k}: {v:.4g}") for k, v in result["observed"].items())
    if (mutants := result["mutants"])["total"]:
        yield sentence(
            "Mutants: {killed} of {total} killed. Their proofs: {proofs[refused]} refused, "
            "{proofs[out_of_allowance]} out of allowance, {proofs[crashed]} crashed. Their "
            "comparisons: {comparisons[disagreed]} disagreed, {comparisons[no_value]} gave no "
            "value.".format_map(mutants)
        )
        notes = [f"crashes the script: {name}" for name in mutants["crashes"]]
        notes += [f"survives: {s['name']} ({s['reason']})" for s in mutants["survivors"]]
        yield from (Row("", [note], 4, verbatim=True) for note in notes)


def erratum_rows(erratum: Entry, detailed: bool) -> Iterator[Row]:
    status = "confirmed" if erratum["confirmed"] else "NOT CONFIRMED"
    kind, title = f" ({erratum['kind']})" * detailed, plain_prose(erratum.get("title", ""))
    yield Row("", [f"{erratum['id']}{kind}: {status}. {title}"], 0, verbatim=True, status=status)
    if detailed and "witness" in erratum:
        links = f" See {', '.join(erratum['results'])}." if erratum["results"] else ""
        yield sentence(f"As worded: {erratum['worded']}")
        yield sentence(f"Witness: {erratum['witness']}")
        yield sentence(f"Corrected: {erratum['corrected']}{links}")
        yield from (sentence(f"Consequence: {erratum['consequence']}"), BLANK)


def claim_rows(claim: Entry, measurements: list[Entry], detailed: bool) -> Iterator[Row]:
    """Short, it is only what was measured."""
    own = [m for m in measurements if m["id"] in claim["measurements"]]
    shown = [m for m in own if detailed or m["status"] != "not-run"]
    if detailed or shown:
        yield sentence(f"{claim['id']}  {claim['text']}", indent=0)
    for name in ("results", "errata"):
        if detailed and claim[name]:
            yield sentence(f"{name}: {', '.join(claim[name])}", indent=4)
    if shown:
        yield sentence("empirical: it can be measured, never proved", indent=4)
    yield from (sentence("{id}: {status}. {summary}".format_map(m), indent=4) for m in shown)


def verdict_rows(ledger: Entry, detailed: bool) -> Iterator[Row]:
    statuses, errata = [result["status"] for result in ledger["results"]], ledger["errata"]
    parts = [f"{statuses.count('proved')} of {len(statuses)} results proved"] * bool(statuses)
    parts += [f"{statuses.count(s)} {s}" for s in dict.fromkeys(statuses) if s != "proved"]
    if errata:
        parts.append(f"{sum(e['confirmed'] for e in errata)} of {len(errata)} errata confirmed")
    if empirical := [claim["id"] for claim in ledger["claims"] if claim["empirical"]]:
        ran = sum(m["status"] != "not-run" for m in ledger["measurements"])
        yield sentence(
            f"{', '.join(empirical)}: empirical, so no proof settles them. "
            f"{ran} of {len(ledger['measurements'])} measurements ran (--corpus, --model).",
            indent=0,
        )
    status = "failed" if not ledger["passed"] else min({"proved", *statuses})
    verdict = f"This run {'passed' if ledger['passed'] else 'did not pass'}"
    text = f"{verdict}: {', '.join(parts)}." if parts else f"{verdict}."
    yield Row("", [text + " -v, or -k ID, gives the rest." * (not detailed)], 0, status=status)
