"""Damage statements at random. Each must be refused in one line, or read as Python would read it.

python tests/check/fuzz.py 300000
"""

import ast
import random
import re
import runpy
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path

from flint import fmpq

from theory.check.parser import parse
from theory.check.printing import text
from theory.check.showing import as_read, expression
from theory.check.translation import translate
from theory.core import rules
from theory.errors import InputError
from theory.latex import latex, plain
from theory.tactics.search.samples import truth

HERE = Path(__file__).parent
reference = runpy.run_path(str(HERE / "reference.py"))
LINES = [
    line[2:]
    for line in (HERE / "textbook.txt").read_text().splitlines()
    if line[1:2] == " " and line[0] != "#"
]
PIECES = [
    *"+-*/^()[],|=<>!.'\"_;:&#\\{}$% \n\0xnyeEI0129²⁻√π∞−≤≠∈½٣λ\ud800",
    *("**", "oo", "-oo", "Sum(", "Limit(", "Derivative(", "Integral(", "max(", "log(", "1e", "1e9"),
    *("'+'", "dir=", "integer", "non-", " and ", "^9^9", "(j, 0, n)", "pi", "1/0", "lambda"),
]


def damaged(rng):
    line = rng.choice(LINES)
    for _ in range(rng.choice([1, 1, 1, 2, 4, 20])):
        at = rng.randrange(len(line) + 1)
        donor = rng.choice(LINES)
        start = rng.randrange(len(donor))
        piece = rng.choice(["", rng.choice(PIECES), rng.choice(PIECES), donor[start : start + 9]])
        line = line[:at] + piece + line[at + rng.choice([0, 0, 1, 1, 5]) :]
    return line.split(" ; ")


def agrees_with_python(statement, problem):
    """None unless both read the text and both evaluate it, at one fixed point."""
    if re.search(r"[^\w+\-*/^(), =<>]|[^ -~]|[SIDL]|\b(e|Pi|PI)\b|\de|\d_", statement):
        return None
    values = {x: 2 + i for i, x in enumerate(problem.variables)}
    point = {x: fmpq(v) for x, v in values.items()}
    ours = [truth(f, point) for f in rules.with_domain([problem.claim])]
    theirs = None
    with suppress(SyntaxError, LookupError, AttributeError, TypeError, ValueError):
        named = {x.hint: ast.Constant(v) for x, v in values.items()}
        theirs = reference["holds"](reference["tree"](statement), named, 1000)
    return None if theirs is None or None in ours else all(ours) == theirs


def fuzz(count):
    counts, rng = Counter(), random.Random(0)
    for _ in range(count):
        statement, *assumptions = damaged(rng)
        try:
            problem = translate(parse(statement, assumptions))
        except InputError as error:
            assert len(str(error).splitlines()) == 1, (statement, assumptions)
            counts["refused"] += 1
            continue
        except Exception as error:
            raise AssertionError((statement, assumptions)) from error
        assert text(problem.claim) and latex(expression(problem.claim))
        assert plain(as_read(problem)["statement"])
        agreement = agrees_with_python(statement, problem)
        assert agreement is not False, (statement, assumptions)
        counts.update(read=1, compared=bool(agreement))
    return counts


if __name__ == "__main__":
    print(dict(fuzz(int(sys.argv[1]))))
