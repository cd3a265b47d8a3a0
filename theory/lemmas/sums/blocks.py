"""Integer division, and sums taken block by block."""

from theory import (
    Claim,
    Eq,
    Expr,
    Facts,
    ForAll,
    Function,
    Implies,
    KroneckerDelta,
    Lambda,
    Piecewise,
    Proof,
    Sum,
    define,
    floor,
    function,
    induction,
    integers,
    lemma,
    total,
    within,
)
from theory.lemmas.sums.finite import (
    empty_sum,
    parts,
    shift_sum,
    split_sum,
    telescope,
)

j, k, m, n, b, Q, R, N = integers("j k m n b Q R N")
f, g = function("f", j), function("g", j)


def powers_of(base: Expr) -> Function:
    """base^k, typed as an integer."""
    return define("B", k, value=floor(base**k, evaluate=False), latex="B_{#1}")


size = powers_of(b)


@lemma(
    "A power of an integer is an integer",
    given=[b >= 1, k >= 0],
    claim=Eq(size(k), b**k) & (size(k) >= 1),
    example={"b": 2, "k": 3},
)
def whole_power(p: Proof) -> None:
    def whole(m: Expr) -> Claim:
        return Eq(size(m), b**m) & (size(m) >= 1)

    p.have(whole(0), "$b^0 = 1$")
    with p.show(ForAll(m, [m >= 0, whole(m)], whole(m + 1)), "multiply by $b$"):
        step = p.have(Eq(b ** (m + 1), b * size(m)), "an integer", p.hypothesis(Eq(size(m), b**m)))
        p.have(b * size(m) >= 1, "a positive one")
        (
            p.calc(size(m + 1))
            .eq(floor(b * size(m), evaluate=False), "substitute", by=step)
            .eq(b * size(m), "the floor of an integer")
        )
    p.have(whole(k), "by induction", by=induction(m, 0, whole(m)).at(k))


@lemma(
    "Block sizes multiply",
    given=[b >= 1, m >= 0, m <= k],
    claim=Eq(size(k), size(m) * size(k - m)) & (size(m) >= 1) & (size(k - m) >= 1),
    example={"b": 2, "m": 1, "k": 3},
)
def sizes_multiply(p: Proof) -> Facts:
    return [whole_power(k=exponent) for exponent in (k, m, k - m)]


@lemma(
    "The quotient is $n$ exactly on the $n$-th block",
    given=[Q >= 1],
    claim=Implies(n * Q <= j, n <= floor(j / Q)) & Implies(j < n * Q, floor(j / Q) < n),
    example={"Q": 2},
)
def quotient_order(p: Proof) -> None:
    p.have(Implies(n * Q <= j, n <= j / Q) & Implies(j < n * Q, j / Q < n), "divide by $Q$")


@lemma(
    "The quotient on the $n$-th block",
    given=[Q >= 1, n * Q <= j, j < (n + 1) * Q],
    claim=Eq(floor(j / Q, evaluate=False), n),
    example={"Q": 2, "n": 1, "j": 3},
)
def block_quotient(p: Proof) -> Facts:
    return quotient_order


@lemma(
    "Dividing twice",
    given=[Q >= 1, R >= 1, Eq(N, Q * R)],
    claim=Eq(floor(j / N), floor(floor(j / Q) / R)),
    example={"Q": 2, "R": 3, "N": 6},
)
def nested_quotient(p: Proof) -> None:
    top = floor(j / N)
    p.have(N >= 1, "a product")
    p.have((top * N <= j) & (j < (top + 1) * N), "the quotient by $N$")
    p.have((top * R * Q <= j) & (j < (top + 1) * R * Q), "as $N = QR$")
    p.have(top * R <= floor(j / Q), "divide by $Q$", by=quotient_order)
    p.have(floor(j / Q) < (top + 1) * R, "divide by $Q$", by=quotient_order)
    second = floor(floor(j / Q) / R)
    p.have(top <= second, "then by $R$", by=quotient_order)
    p.have(second < top + 1, "then by $R$", by=quotient_order)


@lemma(
    "A sum taken row by row",
    given=[Q >= 0, R >= 0, Eq(N, Q * R)],
    claim=Eq(total(f(j), j), total(total(f(j + n * Q), j, size=Q), n, size=R)),
    example={"Q": 2, "R": 3, "N": 6},
)
def row_sum(p: Proof) -> None:
    def first(rows: Expr) -> Expr:
        return total(f(j), j, size=rows * Q)

    row = total(f(j + n * Q), j, size=Q)
    with p.show(ForAll(n, n >= 0, Eq(row, first(n + 1) - first(n))), "one row") as rows:
        p.have(n * Q >= 0, "its start")
        (
            p.calc(row)
            .eq(Sum(f(j), (j, n * Q, n * Q + Q - 1)), "shift", shift_sum)
            .eq(first(n + 1) - first(n), "split the range", by=split_sum)
        )
    (
        p.calc(total(f(j), j))
        .eq(first(R), "as $N = QR$", by=p.hypothesis(Eq(N, Q * R)))
        .eq(
            total(row, n, size=R),
            "add the rows",
            by=[rows, telescope(total(row, n, size=R), first(n)), empty_sum(**parts(first(0)))],
        )
    )


@lemma(
    "A summand that is constant on blocks",
    given=[Q >= 1, R >= 0, Eq(N, Q * R)],
    claim=Eq(total(f(floor(j / Q)), j), Q * total(f(n), n, size=R)),
    example={"Q": 2, "R": 3, "N": 6},
)
def block_sum(p: Proof) -> None:
    row = total(f(floor((j + n * Q) / Q, evaluate=False)), j, size=Q)
    with p.show(ForAll(n, n >= 0, Eq(row, Q * f(n))), "one block") as block:
        inside = p.have(
            ForAll(j, within(j, size=Q), Eq(row.function, f(n))),
            "the quotient is $n$ on it",
            by=block_quotient,
        )
        (
            p.calc(row)
            .eq(total(f(n), j, size=Q), "by the line above", by=inside)
            .eq(Q * f(n), "count")
        )
    (
        p.calc(total(f(floor(j / Q)), j))
        .eq(total(row, n, size=R), "block by block", by=row_sum(f=Lambda(j, f(floor(j / Q)))))
        .eq(total(Q * f(n), n, size=R), "by the line above", by=block)
        .eq(Q * total(f(n), n, size=R), "take out the factor")
    )


def window(values: Function, start: Expr, index: Expr) -> Expr:
    """values(0), ..., values(b − 1), placed from `start` on, and 0 elsewhere."""
    return Piecewise((values(index - start), (start <= index) & (index < start + b)), (0, True))


@lemma(
    "A summand that vanishes outside a window",
    given=[b >= 0, m >= 0, m + b <= R],
    claim=Eq(total(window(f, m, j), j, size=R), total(f(j), j, size=b)),
    example={"b": 2, "m": 2, "R": 6},
)
def window_sum(p: Proof) -> Facts:
    term = Lambda(j, window(f, m, j))
    p.have(Eq(Sum(term(j), (j, 0, m - 1)), 0), "the terms before it vanish")
    p.have(Eq(Sum(term(j), (j, m + b, R - 1)), 0), "so do those after it")
    (
        p.calc(Sum(term(j), (j, m, m + b - 1)))
        .eq(Sum(f(j - m), (j, m, m + b - 1)), "inside it")
        .eq(total(f(j), j, size=b), "shift", by=shift_sum)
    )
    return [split_sum(k=m - 1), split_sum(s=term, k=m + b - 1, n=R - 1)]


@lemma(
    "Windows on different blocks do not overlap",
    given=[b >= 1],
    claim=Eq(
        window(f, b * n, j) * window(g, b * m, j),
        KroneckerDelta(n - m, 0) * window(lambda k: f(k) * g(k), b * n, j),
    ),
    example={"b": 2},
)
def window_product(p: Proof) -> None:
    p.have(
        Implies(n < m, b * n + b <= b * m) & Implies(m < n, b * m + b <= b * n), "they lie apart"
    )
