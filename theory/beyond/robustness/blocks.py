"""The change in the block of $|M|_d$, by Löwner's formula, in the two eigenbases."""

from typing import Any

from theory import Abs, Eq, Fact, Facts, Ge, Le, Proof, lemma, reals
from theory.beyond.robustness import scalars
from theory.beyond.robustness.leak import (
    COUPLING,
    EXAMPLE,
    LEVERAGE,
    MASK,
    MOVED,
    SETTING,
    SIZES,
    SPLIT,
    Z2,
    B,
    X,
    Z,
    a,
    b,
    c,
    coupling,
    dropped,
    e,
    kept,
    new_top,
    old_top,
    s,
    values,
    values2,
)
from theory.lemmas.matrices.estimates import Estimate, Operator, between, isometric, known
from theory.lemmas.matrices.norms import AtMost
from theory.lemmas.matrices.notation import Orthonormal, Same, i, j, modulus
from theory.lemmas.matrices.steps import assumed, given, same

beta, u, v, x, left, right = reals("beta u v x p q")
h = a - c - b
FROBENIUS = [beta >= 0, AtMost(B, beta)]
sizes, sizes2 = modulus(values, kept), modulus(values2, kept)
change = Z2 @ (sizes2 @ Z2.T) - Z @ (sizes @ Z.T)
old_all, new_all = isometric(Z.T), isometric(Z2.T)

_OLD = (Eq(left, 1) & Ge(Abs(u), a)) | (Eq(left, 0) & Le(Abs(u), c))
_NEW = (Eq(right, 1) & Ge(Abs(v), a - b)) | (Eq(right, 0) & Le(Abs(v), c + b))
_MODES = {**EXAMPLE, "p": 1, "q": 1, "u": 1, "v": 1}
_difference, _coupling = (right * Abs(v) - left * Abs(u)) * x, (u - v) * x


def _one_case(p: Proof, claim: Any, old: int, new: int, law: Fact) -> None:
    """Unless the two modes are kept (1) or dropped (0) like this, the left side is zero."""
    case, zero = Eq(left, old) & Eq(right, new), Eq(claim.lhs, 0)
    p.have(Ge(claim.rhs, 0), "a square")
    p.have(case | zero, "only one case counts")
    with p.show(case >> claim, "in that case"):
        known = [p.hypothesis(side) for side in case.args]
        plain = [side.subs({left: old, right: new}) for side in claim.args]
        for side, value in zip(claim.args, plain, strict=True):
            p.have(Eq(side, value), "substitute", known)
        p.have(Le(*plain), "the modes are on either side of the gap", law)


@lemma(
    "Between two kept modes, the divided difference is at most 1",
    given=[Eq(left, 0) | Eq(left, 1), Eq(right, 0) | Eq(right, 1)],
    claim=(left * right * _difference) ** 2 <= (left * right * _coupling) ** 2,
    example=_MODES,
)
def both_kept(p: Proof) -> Facts:
    return scalars.modulus_is_short * (left * right) ** 2


@lemma(
    "Between an old kept mode and a new dropped one, it is at most $a/h$",
    given=[h > 0, _OLD, _NEW],
    claim=(left * (1 - right) * _difference) ** 2 <= (a / h) ** 2 * (left * _coupling) ** 2,
    example=_MODES,
)
def old_kept(p: Proof) -> None:
    _one_case(p, old_kept.claim, 1, 0, scalars.across_gap(h=h))


@lemma(
    "Between an old dropped mode and a new kept one, it is at most $(a - b)/h$",
    given=[h > 0, _OLD, _NEW],
    claim=((1 - left) * right * _difference) ** 2 <= ((a - b) / h) ** 2 * (right * _coupling) ** 2,
    example=_MODES,
)
def new_kept(p: Proof) -> None:
    _one_case(p, new_kept.claim, 0, 1, scalars.across_gap(h=h, a=a - b, u=v, v=u))


@lemma(
    "An old kept mode overlaps a new dropped one by their coupling over $h$ at most",
    given=[h > 0, _OLD, _NEW],
    claim=(left * (1 - right) * x) ** 2 <= (1 / h) ** 2 * (left * _coupling) ** 2,
    example=_MODES,
)
def overlap(p: Proof) -> None:
    _one_case(p, overlap.claim, 1, 0, scalars.beyond_gap(h=h))


def _entries(law: Any) -> list[Fact]:
    """A law about two modes, at the entry (i, j)."""
    modes = law(p=kept(i), q=kept(j), u=values(i), v=values2(j), x=X(i, j))
    return [assumed(SPLIT).at(i), assumed(SPLIT).at(j), modes]


def _coupled(p: Proof, old: Operator, new: Operator) -> Estimate:
    """The coupling of some old modes with some new ones."""
    equation = given(coupling, Z.T @ (B @ Z2))
    equation = kept @ equation if old is old_top else equation
    equation = equation if new is new_all else equation @ kept
    return (
        between(old, known(B, beta), new).of(equation).stated(p, r"this is a part of $Z^\top B Z'$")
    )


@lemma(
    r"The change is $Z T Z'^\top$, and each of the three parts of $T$ is small",
    given=[*SETTING, *MOVED, *FROBENIUS, Same(Z, Z2 @ X.T)],
    claim=AtMost(change, beta * (s**2 * e**2 + s**2 * a / h + e**2 * (a - b) / h)),
    example=EXAMPLE,
)
def loewner(p: Proof) -> None:
    T = (X @ sizes2 - sizes @ X).named("T")
    parts = (
        (kept @ T @ kept, old_top, new_top.T, 1, both_kept, "kept modes with kept"),
        (kept @ T @ dropped, old_top, new_all, a / h, old_kept, "kept with dropped"),
        (dropped @ T @ kept, old_all, new_top.T, (a - b) / h, new_kept, "dropped with kept"),
    )
    first, second, third = (
        between(
            old.T, _coupled(p, old, new).dominates(p, part, factor, reason, *_entries(law)), new.T
        ).stated(p, "back in the block")
        for part, old, new, factor, law, reason in parts
    )
    pieces = kept @ parts[0][0] @ kept + kept @ parts[1][0] + parts[2][0] @ kept
    divided = same(p, T, pieces, "two dropped modes give nothing", *map(assumed(MASK).at, (i, j)))
    total = first + second + third
    whole = same(
        p,
        change,
        total.matrix,
        r"$Z' = ZX$ and $Z = Z'X^\top$",
        given(Z2, Z @ X) @ (sizes2 @ Z2.T),
        Z @ (sizes @ given(Z, Z2 @ X.T).T),
        Z @ (divided @ Z2.T),
    )
    total.of(whole).stated(p, "the triangle inequality")


@lemma(
    r"The Davis--Kahan $\sin\Theta$ bound",
    given=[*SIZES, h > 0, SPLIT, *LEVERAGE, COUPLING, Orthonormal(Z2.T), *FROBENIUS],
    claim=AtMost(kept @ X @ dropped, s * beta / h),
    example=EXAMPLE,
)
def angles(p: Proof) -> None:
    coupled = _coupled(p, old_top, new_all)
    sines = coupled.dominates(p, kept @ X @ dropped, 1 / h, "across the gap", *_entries(overlap))
    sines.stated(p, "add up the squares")
