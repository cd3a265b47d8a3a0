"""Finding a kernel's modes on a line. Nothing here is trusted: `line_theorem` proves them."""

from collections.abc import Sequence

import sympy as sp

from theory.derive import line_theorem
from theory.derive.domain import Point, proves
from theory.derive.draft import Draft, Step, opening
from theory.derive.kernel import Kernel, x
from theory.derive.operator import Operator, Wave, k, rho
from theory.derive.terms import with_exponentials
from theory.notation import Ge, Le, Ne, define

# The theorem's variables, and the names that its prose uses.
LETTERS = {"k", "rho", "t", "y", "mu", "t_0", "x_0", "nu", "kappa", "z", "array"}
LETTERS |= {"H", "K", "R", "u", "lambda"}
COMPLETE = "Each root gives a mode, and there are no others"
# The name of each family of modes, its waves, and its description.
SINGLE = [("odd", [sp.sin], "a sine"), ("even", [sp.cos], "a cosine less its mean")]
HYPERBOLIC = [
    ("odd", [sp.sin, sp.sinh], "a sine and a hyperbolic sine"),
    ("even", [sp.cos, sp.cosh], "a cosine and a hyperbolic cosine, less their means"),
]
BEATING = [
    ("odd_beat", [sp.sin, sp.sin], "two sines"),
    ("even_beat", [sp.cos, sp.cos], "two cosines, less their means"),
]


def draft(name: str, kernel: Kernel, points: Sequence[Point]) -> Draft:
    form = with_exponentials(kernel.formula)
    operator = Operator(define("K", x, value=form), kernel.assumptions, {})
    found = {"form": form, "transform": operator.eigenvalue} | opening(name, kernel, points[0])
    steps = [Step(line_theorem.setting, found)]
    exhaustive = False
    if operator.order == 1:
        steps += [Step(line_theorem.one_wave, _family(operator, *kind)) for kind in SINGLE]
        if exhaustive := operator.exponential is not None:
            steps.append(Step(line_theorem.no_others, {}))
    else:
        given, above = [*kernel.assumptions, k > 0], Wave(sp.sin, k).at_end(operator.N)
        guards = [] if proves(given, Ne(above, 0)) else [Ne(above, 0)]
        steps.append(Step(line_theorem.second_wave, {"root": operator.partner, "guards": guards}))
        for kinds, never, square in ((HYPERBOLIC, Le, rho**2), (BEATING, Ge, -(rho**2))):
            if not proves(given + guards, never(operator.partner, 0)):
                families = (_family(operator, *kind) | {"square": square} for kind in kinds)
                steps += [Step(line_theorem.two_waves, family) for family in families]
    ending = {
        "title": COMPLETE
        if exhaustive
        else "Each root gives a mode, unless that function vanishes",
        "unproved": [] if exhaustive else ["Every mode is a multiple of one of these."],
    }
    return Draft([*steps, Step(line_theorem.conclusion, ending)], complete=exhaustive)


def _family(operator: Operator, name: str, shapes: list[type], words: str) -> dict[str, object]:
    mixture = operator.mixture(*(Wave(*pair) for pair in zip(shapes, (k, rho), strict=False)))
    parity, label = name.split("_")[0], rf"\mathrm{{{name.replace('_', ',')}}}"
    kind = " with two wavelengths" * name.endswith("beat")
    numbers, place = ("#1", "#2") if len(shapes) == 1 else ("#1, #2", "#3")
    return {
        "shapes": shapes,
        "equation": mixture.condition,
        "equation_name": f"{name}_condition",
        "equation_latex": f"F_{{{label}}}({numbers})",
        "equation_meaning": f"Its zeros give the {parity} modes{kind}",
        "shape": mixture.mode,
        "shape_name": f"{name}_mode",
        "shape_latex": f"u^{{{label}}}_{{{numbers}}}({place})",
        "shape_meaning": f"An {parity} mode: {words}",
        "theorem_name": f"{name}_modes",
        "title": f"A root of the {parity} equation gives a mode: {words}",
    }
