import subprocess

import sympy as sp
from sympy import Rational, Sum

from theory import catalogue
from theory.core.language import All
from theory.notation import Eq, Exists, ForAll, Le, Limit, Lt, Ne, define, function, integers, reals
from theory.result import Result
from verify.coq.statements import checked_form, main_theorems, theorems_file
from verify.coq.syntax import Schema, applied, is_integer

x, y = reals("x y")
j, k, n = integers("j k n")


def stating(*claims, given=()):
    """The scripts are never run: stating a theorem does not replay its proof."""
    result = Result("2 of mine", 'A "title *) (* in (*) comments', "")
    for claim in claims:
        result.theorem("So is this: *)", given=given, claim=claim)(lambda proof: None)
    return result


def is_linked(theorems, folder, model_folder, edit=lambda text: text):
    """Whether Coq derives each Prop from the formula that the core checks."""
    text = edit(theorems_file(theorems)) + "From Eigenproof Require Import Rewording.\n"
    for i, theorem in enumerate(theorems):
        schema = Schema()
        form = schema.show(checked_form(theorem.statement))
        integers = [schema.guard(x) and x for x in list(schema.parameters) if is_integer(x)]

        def cited(printer, i=i, variables=schema.parameters, integers=integers):
            return applied(f"s{i}", [*map(printer.name, variables), *map(printer.guard, integers)])

        text += f"Lemma s{i} {schema.binders()} : {form}. Admitted.\n"
        text += f"Goal {theorem.name}.\nProof.\n{theorem.proof(cited)}\nQed.\n"
    (folder / "Linked.v").write_text(text, encoding="utf-8")
    command = ["coqc", "-Q", model_folder, "Eigenproof", "Linked.v"]
    return subprocess.run(command, cwd=folder, check=False).returncode == 0


def test_a_theorem_is_stated_with_its_own_names_and_definitions():
    (theorem,) = main_theorems(catalogue.load("proposition-3"))
    assert theorem.name == "Proposition_3.statement"
    assert "K (x : R) : R := Integral t from -1 to 1, exp (-Rabs (t - x) / sigma) * u t." in (
        theorem.text
    )
    assert "(exists z : R, -1 < z < 1 /\\ u z <> 0)" in theorem.text
    assert max(map(len, theorems_file([theorem]).splitlines())) <= 100


def test_awkward_names_and_every_rewording_are_linked(tmp_path, model_folder):
    names = sp.symbols("R fun σ _h0 a0 s0 exp claim_1 I")
    f, count = function("sum", x), function("b0", j, integer=True)
    scaled = define("I", j, value=x * j / y)
    claims = [
        Lt(sp.pi, 4),
        All(Le(sum(names), f(x) + count(n)), Lt(sp.Symbol("n"), n), Lt(x, 1)),
        Eq(-x / (3 * y**2) - Rational(2, 3) / sp.sqrt(y), x ** Rational(-2, 3) - y**200 - 1 / x),
        Exists([j, k, x], [j >= 0, j < k], Ne(scaled(j), k)),
        sp.Equivalent(ForAll([j, k], [], Le(j, k)), sp.Not(ForAll(x, [x > 0], Lt(y, x)))),
        Eq(Limit(scaled(2), x, y), Sum(scaled(j) + Sum(j, (j, 0, j)), (j, 1, n))),
    ]
    theorems = main_theorems(stating(*claims))
    assert len({theorem.name for theorem in theorems}) == len(claims)
    assert is_linked(theorems, tmp_path, model_folder)


def test_a_statement_that_says_something_else_is_not_linked(tmp_path, model_folder):
    theorems = main_theorems(stating(Lt(x - 1 / y, x), given=[y > 0, y > 0, Lt(1 / x, 2)]))
    assert is_linked(theorems, tmp_path, model_folder)
    assert not is_linked(theorems, tmp_path, model_folder, lambda t: t.replace("x - 1", "x + 1"))
