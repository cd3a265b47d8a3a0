"""Seeded statements, true ones and near misses, each verdict held against `reference.py`.

python tests/check/generated.py 100000
"""

import argparse
import ast
import itertools
import random
import re
import runpy
import time
import traceback
from collections import Counter
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

from theory.check import proofs
from theory.check.budget import at_most
from theory.check.decision import Attempt
from theory.check.parser import parse
from theory.check.printing import text
from theory.check.refuting import points
from theory.check.translation import translate
from theory.errors import InputError
from theory.tactics.logic import Unproved

reference = SimpleNamespace(**runpy.run_path(str(Path(__file__).with_name("reference.py"))))

# U and V stand for random formulas, and A and B for small positive integers. n and k are integers.
ALGEBRA = """
(U + V)^2 = U^2 + 2*U*V + V^2
(U - A)*(U + A) = U^2 - A^2
(x^2 - A^2)/(x - A) = x + A ; x > A
U/U = 1 ; U > 0
1/(1/U) = U ; U != 0
U - U + A = A
1/x - 1/(x + A) = A/(x*(x + A)) ; x > 0
sqrt(U)^2 = U ; U >= 0
sqrt(U^2) = abs(U)
sqrt(A*x*y) = sqrt(A*x)*sqrt(y) ; x >= 0 ; y >= 0
exp(log(U)) = U ; U > 0
log(exp(U)) = U
exp(U + V) = exp(U)*exp(V)
log(A*x*y) = log(A*x) + log(y) ; x > 0 ; y > 0
x^(n + A) = x^n*x^A ; x != 0
(-1)^(2*n + A) = (-1)^A
sin(U)^2 + cos(U)^2 = 1
sin(U + V) = sin(U)*cos(V) + cos(U)*sin(V)
cos(2*U) = 1 - 2*sin(U)^2
sin(U + 2*pi*n) = sin(U)
cos(A*pi*n) = (-1)^(A*n)
tan(x)*cos(x) + A = sin(x) + A ; 0 <= x < pi/2
cosh(U)^2 - sinh(U)^2 = 1
sin(asin(x/A)) = x/A ; -A <= x <= A
max(U, V) + min(U, V) = U + V
sign(U)*U = abs(U)
floor(U) <= U
floor(x + A*n) = floor(x) + A*n
U^2 + V^2 >= 2*U*V
U^2 + A > 0
abs(U + V) <= abs(U) + abs(V)
x + A^2/x >= 2*A ; x > 0
A*n^2 >= A*n
exp(U) >= 1 + U
exp(-A*abs(x)) <= 1
log(U) <= U - 1 ; U > 0
sin(U) <= 1
sin(A*x) <= A*x ; x >= 0
A*sin(x) > 0 ; 0 < x < pi
x^(A/2) >= 0 ; x >= 0
A^n > 0
log(A + exp(-B*30)) > log(A)
sqrt(A) + sqrt(B) > sqrt(A + B)
cos(pi/(A + 2)) < cos(pi/(A + B + 2))
"""
ANALYSIS = """
Sum(A*j + B, (j, 1, n)) = A*n*(n + 1)/2 + B*n ; n >= 0
Sum(A*x^j, (j, 0, n - 1)) = A*(1 - x^n)/(1 - x) ; n >= 1 ; 0 < x < 1
Sum(1/((j + A)*(j + A + 1)), (j, 0, n)) = 1/A - 1/(n + A + 1) ; n >= 0
Sum(A*cos(2*pi*j*k/n), (j, 0, n - 1)) = 0 ; 1 <= k < n
Sum(A*sin(2*pi*j*k/n)*cos(2*pi*j/n), (j, 1, n)) = 0 ; n >= 1
Sum(A*cos(2*pi*j*k/(n + 1)), (j, 0, n)) = 0 ; 1 <= k <= n
Sum(A/j^2, (j, k + 1, n)) < A/k ; 1 <= k <= n
acos(cos(x)) + A = x + A ; 0 <= x <= pi
Sum(B*x^j, (j, A, oo)) = B*x^A/(1 - x) ; 0 < x < 1
Sum(exp(-A*j), (j, 1, n)) > 0 ; n >= 1
Integral(A*t^B, (t, 0, x)) = A*x^(B + 1)/(B + 1) ; x >= 0
Integral(B/t, (t, A, x)) = B*log(x/A) ; x >= A
Integral(A*cos(n*t), (t, 0, 2*pi)) = 0 ; n >= 1
Integral(abs(t), (t, -A, B)) = (A^2 + B^2)/2
Integral(A*exp(-x*t), (t, 0, oo)) = A/x ; x > 0
Derivative(sin(A*x)*y, x) = A*y*cos(A*x)
Derivative(A*log(x), x) = A/x ; x > 0
Derivative(abs(x - A), x) = sign(x - A) ; x != A
Derivative(sqrt(x + A), x) = 1/(2*sqrt(x + A)) ; x > -A
Limit(sin(A*t)/t, t, 0) = A
Limit((t^2 - A^2)/(t - A), t, A) = 2*A
Limit((A*t + x)/(B*t + 1), t, oo) = A/B
Limit(A*exp(-x*t), t, oo) = 0 ; x > 0
(A + 1)^n >= A*n + 1 ; n >= 0
cos(A*x) >= 1 - A^2*x^2/2
atan(A*x) <= A*x ; x >= 0
atan(A*x) + atan(1/(A*x)) = pi/2 ; x > 0
"""
TOTAL = ["sin", "cos", "exp", "abs", "atan", "floor"]
PARTIAL = ["sqrt", "log", "tan", "asin"]
WHOLE = [reference.tree(str(k)) for k in (0, 1, 2, 3, -1, 4, -2, 6)]
REAL = [reference.tree(v) for v in ["1/2", "-1/2", "pi", "pi/2", "-pi", "2*pi", "1/1000", "17/3"]]


def formula(rng, depth):
    roll = rng.random()
    if depth == 0 or roll < 0.25:
        return rng.choice(["x", "x", "x", "y", "n", str(rng.randint(0, 9))])
    if roll < 0.5:
        return f"{rng.choice(TOTAL * 2 + PARTIAL)}({formula(rng, depth - 1)})"
    if roll < 0.6:
        return f"({formula(rng, depth - 1)})^{rng.choice(['2', '3', '-1', '(1/2)', '0', 'n'])}"
    return f"({formula(rng, depth - 1)} {rng.choice('++--**/')} {formula(rng, depth - 1)})"


def near_miss(rng, claim, assumptions):
    """One small change, after which the statement may or may not still be true."""
    kind = rng.randrange(8)
    if kind < 2 and assumptions:
        i = rng.randrange(len(assumptions))
        looser = re.sub(r"([<>]) ", r"\1= ", assumptions[i])
        looser = looser if looser != assumptions[i] else re.sub(r"(>= \S+)", r"\1 - 1", looser)
        return claim, [*assumptions[:i], *([looser] if kind else []), *assumptions[i + 1 :]]
    edits = [
        (r" (=|<=|>=|<|>|!=) ", lambda _: f" {rng.choice(['=', '<', '<=', '>', '>=', '!='])} "),
        (r"\d+", lambda m: str(abs(int(m[0]) + rng.choice([-1, 1])))),
        (r" [-+] ", lambda m: " - " if m[0] == " + " else " + "),
        (rf"\b({'|'.join(TOTAL + PARTIAL)})\b", lambda _: rng.choice(TOTAL + PARTIAL)),
        (r"$", lambda _: rng.choice([" + 10^-30", " - 10^-30", " + x*10^-20"])),
        (
            r"$",
            lambda _: rng.choice([" + 0*{0}", " + {0} - {0}", "*{0}/{0}"]).format(formula(rng, 2)),
        ),
    ]
    pattern, change = edits[kind - 2] if kind >= 2 else rng.choice(edits)
    found = list(re.finditer(pattern, claim)) or list(re.finditer(edits[0][0], claim))
    match = rng.choice(found)
    change = change if match.re.pattern == pattern else edits[0][1]
    return claim[: match.start()] + change(match) + claim[match.end() :], assumptions


def statement(seed):
    rng = random.Random(seed)
    line = rng.choice((ANALYSIS if rng.random() < 0.04 else ALGEBRA).strip().splitlines())
    fillers = {letter: str(rng.randint(1, 12)) for letter in "AB"}
    fillers |= {letter: f"({formula(rng, rng.randint(1, 2))})" for letter in "UV"}
    claim, *assumptions = re.sub(r"\b[ABUV]\b", lambda m: fillers[m[0]], line).split(" ; ")
    for _ in range(rng.choice([0, 1, 1, 1, 1, 2, 2, 2, 3])):
        claim, assumptions = near_miss(rng, claim, assumptions)
    return claim, assumptions


def trial_points(claim, assumptions, names, rng):
    """Integers, multiples of π, and every number in the text with its negative: the boundaries."""
    numbers = {n for n in re.findall(r"\d+", " ".join([claim, *assumptions])) if len(n) < 3}
    whole = WHOLE + [reference.tree(sign + n) for n in sorted(numbers) for sign in ("", "-")]
    pools = [whole if name in "nk" else whole + REAL for name in names]
    if len(names) < 2:
        return [dict(zip(names, v, strict=True)) for v in itertools.product(*pools)]
    corners = [*itertools.product(WHOLE[:3], repeat=len(names))][:9]
    drawn = ([rng.choice(pool) for pool in pools] for _ in range(16))
    return [dict(zip(names, v, strict=True)) for v in (*corners, *drawn)]


def decide(problem, seconds, blind):
    """The checker's first stages. If `blind`, the prover is set on a refuted statement too."""
    attempt = Attempt(problem)
    with at_most(seconds):
        attempt.trials.run(points.simple(problem, 60), thorough=False, enough=12)
        examples = attempt.trials.examples
        if examples and (blind or not attempt.trials.refutation):
            scope = proofs.opening(problem, examples)
            scope.points = [] if attempt.trials.refutation else scope.points
            with suppress(Unproved):
                attempt.certificate = proofs.certify(problem, scope, examples, 2)
    return attempt


def examine(seed, counts, seconds, seen):
    """Check one statement, and return a description of any disagreement."""
    claim, assumptions = statement(seed)
    if (key := (claim, *assumptions)) in seen:
        return None
    seen.add(key)
    counts["statements"] += 1
    try:
        problem = translate(parse(claim, [*assumptions, "n, k integer"]))
    except InputError:
        counts["refused"] += 1
        return None
    blind = seed % 25 == 0
    attempt = decide(problem, seconds * (6 if re.search("[SIDL]", claim) else 1), blind)
    refutation = attempt.trials.refutation
    counts["refuted" if refutation else "proved" if attempt.certificate else "undecided"] += 1
    tree, conditions = reference.tree(claim), [reference.tree(a) for a in assumptions]
    if refutation:
        counts["refuted, and given to the prover too"] += blind
        witness = {x.hint: reference.tree(text(v)) for x, v in refutation.point.items()}
        outside = any(_verdict(c, witness, expected=True) is False for c in conditions)
        if attempt.certificate or outside or _verdict(tree, witness, expected=False):
            return f"seed {seed}: {key} refuted at {_shown(witness)}: {refutation.reason}"
    elif attempt.certificate:
        names = [x.hint for x in problem.variables]
        for point in trial_points(claim, assumptions, names, random.Random(seed)):
            if all(reference.holds(c, point) for c in conditions):
                verdict = _verdict(tree, point, expected=True)
                counts["points evaluated"] += 1
                counts["points within the tolerance, or on a convention"] += verdict is None
                if verdict is False:
                    return f"seed {seed}: {key} proved, but fails at {_shown(point)}"
    return None


def _verdict(formula, point, expected):
    """A surprise is looked at again with more digits."""
    verdict = reference.holds(formula, point)
    return verdict if verdict in (expected, None) else reference.holds(formula, point, 3000)


def _shown(point):
    return {x: ast.unparse(value) for x, value in point.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int, help="how many distinct statements")
    parser.add_argument("--seed", type=int, default=0, help="the first statement's seed")
    parser.add_argument("--seconds", type=float, default=0.04, help="processor time for each")
    args = parser.parse_args()
    counts, seen, reported = Counter(disagreements=0), set(), 0
    for seed in itertools.count(args.seed):
        try:
            disagreement = examine(seed, counts, args.seconds, seen)
        except Exception:
            disagreement = f"seed {seed}: {statement(seed)}\n{traceback.format_exc(-3)}"
        if disagreement:
            counts["disagreements"] += 1
            print(disagreement, flush=True)
        if counts["statements"] in (reported + 1000, args.count):
            reported = counts["statements"]
            print(f"{time.process_time():.0f} s, seed {seed}: {dict(counts)}", flush=True)
        if counts["statements"] == args.count:
            return bool(counts["disagreements"])
    return None


if __name__ == "__main__":
    raise SystemExit(main())
