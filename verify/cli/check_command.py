"""eigenproof check: prove or refute one statement."""

import argparse
import json
import re
from dataclasses import asdict

from theory.check import Answer, check
from theory.latex import plain, plain_prose

EXIT_STATUS = {"proved": 0, "refuted": 1, "undecided": 3}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("statement", help="one relation, such as 'exp(x) >= 1 + x'")
    parser.add_argument(
        "--assume",
        action="extend",
        nargs=1,
        default=[],
        metavar="A",
        help="a relation such as '0 < x < 1', or 'n integer'; may be repeated",
    )
    parser.add_argument(
        "--timeout", type=float, default=20, metavar="SECONDS", help="when to give up (default 20)"
    )
    parser.epilog = "Exit status: 0 proved, 1 refuted, 3 undecided, 2 bad input."
    # argparse takes what matches this for a value and not an option: here, -x<1 as well as -1.
    parser._negative_number_matcher = re.compile(r"-(?!-[a-z]{2}|h$)")


def run(args: argparse.Namespace) -> int:
    answer = check(args.statement, args.assume, args.timeout)
    print(json.dumps(asdict(answer)) if args.json else _describe(answer))
    return EXIT_STATUS[answer.verdict]


def _describe(answer: Answer) -> str:
    lines = [f"{answer.verdict}: {answer.reason}"]
    if answer.statement:
        lines.append(f"read as: {plain(answer.statement)}")
        lines.append(f"assuming: {';  '.join(map(plain, answer.assumptions)) or 'nothing'}")
    if answer.variables:
        lines.append(f"variables: {plain_prose(answer.variables)}")
    for number, step in enumerate(answer.steps, 1):
        lines += [f"{number:3}. {step['reason']}", f"       {step['latex']}"]
    for title, point in (("witness", answer.witness), ("the assumptions hold at", answer.example)):
        if point:
            lines.append(f"{title}: " + ", ".join(f"{x} = {value}" for x, value in point.items()))
    lines += [f"cites: {citation}" for citation in answer.cites]
    if answer.obligation:
        lines.append(f"left to prove: {answer.obligation}")
    return "\n".join(lines)
