"""`eigenproof derive`: find the spectrum of a kernel, prove it, and compare it with the oracle."""

import argparse
import json
import re
import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from theory.errors import InputError
from verify.files import check_writable, replacing

if TYPE_CHECKING:
    from theory.derive import Derived
    from theory.result import Result

EXAMPLES, DIGITS, SEED = 200, 50, 0  # as in `verify`; a comparison takes its share of them
UNDECIDED = 3


def add_kernel_argument(
    parser: argparse.ArgumentParser, group: argparse._ActionsContainer, required: bool
) -> None:
    group.add_argument(
        "--kernel",
        required=required,
        metavar="TEXT",
        help="a formula in the separation x, such as '(1 + a*x)*exp(-a*x)'",
    )
    # argparse takes what matches this for a value and not an option: here, the kernel -x.
    parser._negative_number_matcher = re.compile(r"-(?!-[a-z]{2}|[ho]$|o\S*\.\w+$)")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("boundary", choices=["periodic", "open"], help="a ring like months, or a line like years")
    add(
        "--assume",
        action="append",
        default=[],
        metavar="A",
        help="about the parameters, which are otherwise positive: 'b < 1' or 'c real'",
    )
    add("-o", "--output", metavar="FILE.py", help="write the theorem as a file for `verify`")
    add_kernel_argument(parser, parser, required=True)
    parser.epilog = "Exit status: 0 proved, 3 undecided, 2 bad input."


def run(args: argparse.Namespace) -> int:
    if args.output is not None and Path(args.output).suffix != ".py":
        raise InputError(f"cannot write {args.output}: its name must end in .py")
    output = None if args.output is None else check_writable(args.output)
    from theory import derive

    name = output.stem.removeprefix("test_") if output else ""
    derived = getattr(derive, args.boundary)(args.kernel, args.assume, name=name)
    answer = _answer(derived, args.kernel)
    if output and answer["status"] == "proved":
        with replacing(output) as scratch:
            scratch.write_text(derived.source(), encoding="utf-8")
    print(json.dumps(answer) if args.json else "\n".join(_lines(answer, output)))
    return 0 if answer["status"] == "proved" else UNDECIDED


def _answer(derived: "Derived", text: str) -> dict[str, Any]:
    from verify.derived import comparison_of

    answer = {"status": "undecided", "complete": False, "formulas": [], "examples": 0}
    answer |= {"digits": None, "reason": derived.reason, "renamed": derived.renamed}
    if derived.result:
        try:
            compared = comparison_of(derived.result, derived.boundary, derived.kernel)
            tally = compared.run(EXAMPLES, DIGITS, SEED, shrink=False)
        except Exception as error:
            if not hasattr(error, "case"):
                raise
            failure = str(error).splitlines()[0]
            answer["reason"] = f"the core accepts a proof, but the oracle's check fails: {failure}"
        else:
            answer |= {"status": "proved", "complete": derived.complete}
            answer |= {"examples": tally.examples, "digits": tally.digits}
            return answer | _theorem(derived.result)
    command = ["eigenproof", "predict", derived.boundary, f"--kernel={text}"]
    typed = {new: old for old, new in derived.renamed.items()}
    for a in derived.kernel.parameters:
        command += ["--set", f"{typed.get(a.name, a.name)}=VALUE"]
    return answer | {"reason": f"{answer['reason']}. For numbers, use: {shlex.join(command)}"}


def _theorem(result: "Result") -> dict[str, Any]:
    from theory.latex import stated

    assert result.main_theorem is not None
    main, formulas = result.main_theorem.statement, result.formulas.values()
    text = stated(main.hypotheses, main.claim, [formula.expr for formula in formulas])
    published = {formula.definition for formula in formulas}
    notation = [*text.notation, *text.notation_beside]
    return {
        "id": result.id,
        "summary": result.summary,
        "formulas": [
            {"name": f.name, "meaning": f.meaning, "latex": text.defining(f.expr).tex}
            for f in formulas
        ],
        "main": {
            "title": main.title,
            "variables": text.variables,
            "hypotheses": [{"latex": box.tex} for box in text.hypotheses],
            "conclusions": [{"latex": box.tex} for box in text.conclusions],
            "notation": [
                {"latex": row.box.tex} for row in notation if row.named.definition not in published
            ],
        },
        "cites": [citation.name for citation in result.check().cites],
    }


def _lines(answer: dict[str, Any], output: Path | None) -> Iterator[str]:
    from theory.latex import plain, plain_prose
    from verify.report.terminal import prose

    if answer["status"] != "proved":
        yield f"undecided: {answer['reason']}"
        return
    main = answer["main"]
    yield f"proved: {plain_prose(main['title'])}."
    yield prose(plain_prose(answer["summary"]))
    for old, new in answer["renamed"].items():
        yield f"  The theorem needs the letter {old}, so your parameter is written {new}."
    yield "\nFormulas"
    for formula in answer["formulas"]:
        yield from (prose(f"{plain_prose(formula['meaning'])}:"), f"    {plain(formula['latex'])}")
    yield "\nTheorem"
    yield f"  {'for':<6}{plain_prose(main['variables'])}"
    for word, key in (("if", "hypotheses"), ("then", "conclusions"), ("where", "notation")):
        for place, part in enumerate(main[key]):
            yield f"  {word * (place == 0):<6}{plain(part['latex'])}"
    yield "\nIn LaTeX"
    yield from (f"  {formula['latex']}" for formula in answer["formulas"])
    yield ""
    if answer["complete"]:
        yield "Complete: it is proved that there are no other modes."
    else:
        yield "Completeness is not proved: there may be other modes, and no root is shown to exist."
    yield f"Oracle: {answer['examples']} examples, agreeing to {answer['digits']} digits."
    yield prose(f"Cites: {'; '.join(answer['cites']) or 'no textbook theorem'}.", 0)
    if output:
        yield f"Wrote {output}. To check it again: eigenproof verify {shlex.quote(str(output))}"
