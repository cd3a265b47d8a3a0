"""The main theorems as Theorems.v states them, for a reader who audits that file alone."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from textwrap import wrap

import sympy as sp

from theory.core.language import quote
from theory.core.rules import Certificate, with_domain
from theory.core.terms import BOOL, FunctionVariable, Term, implies, make
from theory.result import Result, Statement
from verify.coq.layout import AND, RANGES, WIDTH, Node, comment, joined, lines
from verify.coq.naming import Named, Names, identifier, unused
from verify.coq.rewording import Link, readable
from verify.coq.syntax import Parameter, Printer, Schema, applied, integrality, is_integer

_PARTS = ("hypotheses", "claim", "hypotheses_defined", "claim_defined")
_IMPLICATION = "hypotheses -> hypotheses_defined -> claim /\\ claim_defined"
_INTRODUCTION = comment(
    "* The main theorems",
    "",
    "This file is generated from the statements that eigenproof checks. With Logic.v it is all"
    " that one has to read: the folder results/ proves the [statement] of each module.",
    "",
    "A module has the theorem's variables, its definitions, its [hypotheses] and its [claim]."
    " A definition may use those variables. Comments give the notation of the project's pages.",
    "",
    "Definedness comes last. It says that no divisor is 0, that a sum from a to b has a <= b + 1,"
    " that limits and integrals exist, and so on. [hypotheses_defined] is assumed, so read it with"
    " the hypotheses. [claim_defined] is proved: it only adds to the claim, and can be skipped.",
)


def checked_form(statement: Statement) -> Term:
    """What the statement's certificate proves. Unlike that, it needs no replay of the proof."""
    given = with_domain(map(quote, statement.given))
    return implies(given, make("and", *with_domain([quote(statement.claim)])))


class _Parts:
    """The checked form, in the four parts that a module has, as literal translations."""

    def __init__(self, statement: Statement) -> None:
        formulas, self.form = [*statement.given, statement.claim], checked_form(statement)
        self.names = names = Names(formulas, self.form.free)
        self.integers = [x for x in names.variables if is_integer(x)]
        given, proved = (side.args for side in self.form.args)
        self.hypotheses = {(t := quote(h)): names.translate(t, [h]) for h in statement.given}
        names.name_parts(statement.claim)
        self.claim = {(t := quote(statement.claim)): names.translate(t, [statement.claim])}
        self.hypotheses_defined, self.claim_defined = (
            {t: names.translate(t, formulas) for t in terms if t not in stated}
            for terms, stated in ((given, self.hypotheses), (proved, self.claim))
        )

    def conjuncts(self, written: Callable[[Node], Node]) -> dict[str, list[Node]]:
        sorts = (integrality(x, self.names.variables[x]) for x in self.integers)
        found = {part: [*map(written, getattr(self, part).values())] for part in _PARTS}
        found["hypotheses"][:0] = (Node(f"({s})" if "," in s else s) for s in sorts)
        return found


@dataclass(frozen=True)
class MainTheorem:
    name: str  # of the Prop, qualified
    text: str  # its Module
    statement: Statement
    parts: _Parts
    library: str = "Rewording"  # the files of model/ that `proof` needs, between spaces

    @property
    def certificate(self) -> Certificate:
        return self.statement.derivation.certificate

    def proof(self, cited: Callable[[Printer], str]) -> str:
        """The script that proves the Prop. `cited` gives a proof of the checked form."""
        link = Link()
        generic = _generic(self.parts, link)
        literal = "".join(f"forall {f}, {f} = {old} ->\n" for (old, _), f in link.unknowns.items())
        reworded = "".join(f"\n  {new} ltac:(alike)" for _, new in link.unknowns)
        return (
            f"assert (link :\n{literal}{generic}).\n"
            f"{{ {'intros ? ->. ' * len(link.unknowns)}\n{_regrouping(self.parts, cited)} }}\n"
            f"exact (link{reworded})."
        )


def main_theorems(result: Result) -> list[MainTheorem]:
    """The result's main theorem or, if it has none, each of its statements."""
    module = identifier(result.id.replace("-", " "), "result_").capitalize()
    if result.main_theorem:
        return [_stated(unused(module, ()), result, result.main_theorem.statement)]
    modules: dict[str, Statement] = {}
    for statement in result.statements:
        modules[unused(f"{module}_{identifier(statement.name)}", modules)] = statement
    return [_stated(name, result, statement) for name, statement in modules.items()]


def theorems_file(theorems: Iterable[MainTheorem]) -> str:
    notations = "".join(
        f"Local Notation \"'{keyword}' x 'from' a 'to' b , t\" := ({name} (fun x => t) a b)\n"
        "  (at level 200, x name).\n"
        for name, keyword in RANGES.items()
    )
    heading = f"{_INTRODUCTION}\n\nFrom Eigenproof Require Import Logic.\n\n{notations}"
    return "\n".join([heading, *(theorem.text for theorem in theorems)])


def _stated(module: str, result: Result, statement: Statement) -> MainTheorem:
    parts = _Parts(statement)
    names = parts.names
    meanings = {formula.definition: formula.meaning for formula in result.formulas.values()}
    symbols = result.main_theorem.symbols if result.main_theorem else {}
    definitions = {
        named: _remark(named, meanings.get(named.definition, ""))
        + _definition(_heading(names, named), readable(body))
        for named, (_, body) in names.definitions.items()
    }
    hypotheses, claim, *definedness = (
        _definition(f"{name} : Prop", joined(AND, conjuncts), apart=len(conjuncts) > 1)
        for name, conjuncts in parts.conjuncts(readable).items()
    )
    variables = tuple(map(Node, names.variables.values()))
    closed = wrap(f"forall {_binders(names)},", WIDTH - 2) if variables else []
    closed += lines(Node("implication", variables), WIDTH - 3)
    blocks = [
        comment(
            f"** {result.paper_name or result.id}: {result.title}",
            *("", statement.title),
            *(f"- ${symbol}$: {meaning}" for symbol, meaning in symbols.items()),
        ),
        "\n".join([f"Module {module}.", "Section Given.", *_declarations(names), *_legend(names)]),
        *(text for named, text in definitions.items() if named not in names.parts),
        comment("*** The theorem"),
        hypotheses,
        *(definitions[named] for named in names.parts),
        claim,
        comment("*** Definedness"),
        *definedness,
        f"Definition implication : Prop := {_IMPLICATION}.\nEnd Given.",
        "\n  ".join(["Definition statement : Prop :=", *closed]) + ".",
        f"End {module}.\n",
    ]
    return MainTheorem(f"{module}.statement", "\n\n".join(blocks), statement, parts)


def _types(names: Names) -> list[tuple[str, str]]:
    """The variables, grouped by type."""

    def type_of(x: Parameter) -> str:
        return "R -> " * len(x.takes) + "R" if isinstance(x, FunctionVariable) else "R"

    groups = groupby(names.variables, type_of)
    return [(" ".join(names.variables[x] for x in xs), kind) for kind, xs in groups]


def _binders(names: Names) -> str:
    return " ".join(f"({xs} : {kind})" for xs, kind in _types(names))


def _declarations(names: Names) -> list[str]:
    return [f"Variable{'s' * (' ' in xs)} {xs} : {kind}." for xs, kind in _types(names)]


def _legend(names: Names) -> list[str]:
    """How our pages write the arbitrary functions, unless that is plain from their names."""
    written = {names.variables[f]: names.latex.get(f) for f in names.variables}
    entries = [
        f"[{name}] is ${re.sub(r'#[0-9]', '.', latex)}$"
        for name, latex in written.items()
        if latex and identifier(re.sub(r"#[0-9]", "", latex)) != name
    ]
    return [comment("; ".join(entries))] if entries else []


def _heading(names: Names, named: Named) -> str:
    parameters = " ".join(names.definitions[named][0])
    kind = "Prop" if named.body.sort == BOOL else "R"
    return names.names[named] + f" ({parameters} : R)" * bool(parameters) + f" : {kind}"


def _remark(named: Named, meaning: str) -> str:
    """How our pages write the definition, and what they call it."""
    latex = named.latex
    for i, parameter in enumerate(named.definition.parameters, 1):
        latex = latex.replace(f"#{i}", sp.latex(parameter))
    text = ": ".join(filter(None, [latex and f"${latex}$", meaning]))
    return comment(text) + "\n" if text else ""


def _definition(heading: str, body: Node, apart: bool = False) -> str:
    if len(line := f"Definition {heading} := {body.text}.") <= WIDTH and not apart:
        return line
    return "\n  ".join([f"Definition {heading} :=", *lines(body, WIDTH - 3, apart)]) + "."


def _generic(parts: _Parts, link: Link) -> str:
    """The module's statement as one term, with the link's unknowns."""
    names = parts.names
    bodies = {_heading(names, n): link.generic(body) for n, (_, body) in names.definitions.items()}
    bodies |= {name: joined(AND, nodes) for name, nodes in parts.conjuncts(link.generic).items()}
    definitions = "".join(f"let {heading} := {body.text} in\n" for heading, body in bodies.items())
    return f"forall {_binders(names)},\n" * bool(names.variables) + definitions + _IMPLICATION


def _regrouping(parts: _Parts, cited: Callable[[Printer], str]) -> str:
    """Take the hypotheses apart, and put them, and then the conclusions, in the other order."""
    schema = Schema()
    variables = [schema.name(x) for x in parts.names.variables]
    given, proved = (
        {t: f"_{letter}{i}" for i, t in enumerate(side.args)}
        for letter, side in zip("hc", parts.form.args, strict=True)
    )
    hypotheses = [*map(schema.guard, parts.integers), *(given[t] for t in parts.hypotheses)]
    patterns = map(_pattern, (hypotheses, [given[t] for t in parts.hypotheses_defined]))
    claim, defined = ([proved[t] for t in terms] for terms in (parts.claim, parts.claim_defined))
    definitions = (f"_d{i}" for i in range(len(parts.names.definitions) + len(_PARTS)))
    return (
        f"intros {' '.join([*variables, *definitions, *patterns])}.\n"
        f"generalize ({cited(schema)} {_tuple([*given.values()])}).\n"
        f"intros {_pattern([*proved.values()])}. exact {_tuple([*claim, _tuple(defined)])}."
    )


def _pattern(names: Sequence[str]) -> str:
    return f"({' & '.join(names)})" if len(names) > 1 else names[0] if names else "_"


def _tuple(proofs: Sequence[str]) -> str:
    if len(proofs) > 1:
        return applied("conj", [proofs[0], _tuple(proofs[1:])])
    return proofs[0] if proofs else "I"
