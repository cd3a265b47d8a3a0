"""The three parts of the change in the block of $|M|_d$, in the two eigenbases."""

from typing import NamedTuple

from theory import (
    Abs,
    Claim,
    Eq,
    Expr,
    Fact,
    Facts,
    Ge,
    Le,
    Matrix,
    Orthonormal,
    Proof,
    Same,
    Statement,
    lemma,
    reals,
)
from theory.beyond.robustness import leak, scalars
from theory.beyond.robustness.leak import (
    COUPLING,
    EXAMPLE,
    LEVERAGE,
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
    dropped,
    e,
    kept,
    s,
    top,
    top2,
    values,
    values2,
)
from theory.lemmas.matrices.norms import norm_is_monotone
from theory.lemmas.matrices.stretch import orthonormal_keeps_norm, orthonormal_rows_contract
from theory.matrices import i, j, modulus, throughout

u, v, x, left, right = reals("u v x p q")
h = a - c - b
sizes, sizes2 = modulus(values, kept), modulus(values2, kept)
change = Z2 @ (sizes2 @ Z2.T) - Z @ (sizes @ Z.T)
T = (X @ sizes2 - sizes @ X).named("T")

_OLD = (Eq(left, 1) & Ge(Abs(u), a)) | (Eq(left, 0) & Le(Abs(u), c))
_NEW = (Eq(right, 1) & Ge(Abs(v), a - b)) | (Eq(right, 0) & Le(Abs(v), c + b))
_MODES = {**EXAMPLE, "p": 1, "q": 1, "u": 1, "v": 1}
_difference, _coupling = (right * Abs(v) - left * Abs(u)) * x, (u - v) * x


def _one_case(p: Proof, claim: Claim, old: int, new: int, law: Facts) -> None:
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
    _one_case(p, old_kept.claim, 1, 0, scalars.across_gap)


@lemma(
    "Between an old dropped mode and a new kept one, it is at most $(a - b)/h$",
    given=[h > 0, _OLD, _NEW],
    claim=((1 - left) * right * _difference) ** 2 <= ((a - b) / h) ** 2 * (right * _coupling) ** 2,
    example=_MODES,
)
def new_kept(p: Proof) -> None:
    _one_case(p, new_kept.claim, 0, 1, scalars.across_gap)


@lemma(
    "An old kept mode overlaps a new dropped one by their coupling over $h$ at most",
    given=[h > 0, _OLD, _NEW],
    claim=(left * (1 - right) * x) ** 2 <= (1 / h) ** 2 * (left * _coupling) ** 2,
    example=_MODES,
)
def overlap(p: Proof) -> None:
    _one_case(p, overlap.claim, 1, 0, scalars.beyond_gap)


class Modes(NamedTuple):
    """The block's rows of some eigenvectors, and how far they and their transpose stretch."""

    rows: Matrix
    bound: Expr
    reach: Statement
    stretch: Statement


old_all, new_all = (Modes(A, 1, orthonormal_rows_contract, orthonormal_keeps_norm) for A in (Z, Z2))
old_top = Modes(top, s, leak.top_reach, leak.top_stretch)
new_top = Modes(top2, e, leak.moved_reach, leak.moved_stretch)


def _by_coupling(
    p: Proof, part: Matrix, old: Modes, new: Modes, factor: Expr, law: Statement
) -> Fact:
    """Each entry of the part is at most `factor` times the coupling of its two modes."""
    coupled = kept @ leak.coupling if old is old_top else leak.coupling
    coupled = coupled @ kept if new is new_top else coupled
    pushed, split = B @ new.rows, p.hypothesis(SPLIT)
    equation = p.have(
        Same(coupled, old.rows.T @ pushed), r"a part of $Z^\top B Z'$", p.hypothesis(COUPLING)
    )
    p.have(
        throughout(part, Le(part(i, j) ** 2, factor**2 * coupled(i, j) ** 2)),
        "a divided difference",
        [split.at(i), split.at(j), law],
    )
    p.have(Ge(factor, 0), "there is a gap")
    whole = (
        p.calc(coupled.norm)
        .eq((old.rows.T @ pushed).norm, "by the line above", equation)
        .le(old.bound * pushed.norm, "the old modes", old.stretch)
        .le(old.bound * new.bound * B.norm, "the new modes", new.stretch * old.bound)
    )
    bound = Le(part.norm, factor * old.bound * new.bound * B.norm)
    return p.have(
        bound, "entry by entry", [norm_is_monotone(A=part, B=coupled, c=factor), whole * factor]
    )


def _in_the_block(
    p: Proof, part: Matrix, old: Modes, new: Modes, factor: Expr, law: Statement
) -> Facts:
    size, inner = _by_coupling(p, part, old, new, factor, law), part @ new.rows.T
    both = old.bound * new.bound
    return (
        p.calc((old.rows @ inner).norm)
        .le(old.bound * inner.norm, "the old modes", old.reach)
        .le(both * part.norm, "the new modes", new.reach(Y=part.T) * old.bound)
        .le(factor * both**2 * B.norm, "by the line above", size * both)
    )


within_top, old_only, new_only = kept @ T @ kept, kept @ T @ dropped, dropped @ T @ kept
PARTS = top @ (within_top @ top2.T), top @ (old_only @ Z2.T), Z @ (new_only @ top2.T)


@lemma(
    "The part between kept modes",
    given=[*SETTING, *MOVED],
    claim=Le(PARTS[0].norm, s**2 * e**2 * B.norm),
    example=EXAMPLE,
)
def kept_with_kept(p: Proof) -> Facts:
    return _in_the_block(p, within_top, old_top, new_top, 1, both_kept)


@lemma(
    "The part between old kept modes and new dropped ones",
    given=[*SETTING, Orthonormal(Z2.T)],
    claim=Le(PARTS[1].norm, s**2 * a / h * B.norm),
    example=EXAMPLE,
)
def kept_with_dropped(p: Proof) -> Facts:
    return _in_the_block(p, old_only, old_top, new_all, a / h, old_kept)


@lemma(
    "The part between old dropped modes and new kept ones",
    given=[*SETTING, *MOVED],
    claim=Le(PARTS[2].norm, e**2 * (a - b) / h * B.norm),
    example=EXAMPLE,
)
def dropped_with_kept(p: Proof) -> Facts:
    return _in_the_block(p, new_only, old_all, new_top, (a - b) / h, new_kept)


@lemma(
    r"The Davis--Kahan $\sin\Theta$ bound",
    given=[*SIZES, h > 0, SPLIT, *LEVERAGE, COUPLING, Orthonormal(Z2.T)],
    claim=Le((kept @ X @ dropped).norm, s * B.norm / h),
    example=EXAMPLE,
)
def angles(p: Proof) -> Facts:
    return _by_coupling(p, kept @ X @ dropped, old_top, new_all, 1 / h, overlap)
