"""The book's own prose, shared by the PDF and the web page."""

import re

TITLE = "The proof book"
SUBTITLE = "Symmetry in language statistics shapes the geometry of model representations"
PAPER = "arXiv:2602.15029"

READING = (
    "Every formula here is printed from the object that eigenproof's core checked, and every "
    "status and count is computed. The statements follow a secondary summary of the paper, not its "
    "PDF, so read the hypotheses before relying on a result.",
    "Each line of a derivation has a reason and a kind. It is checked if the core verified it, "
    "cited if it applies a textbook theorem whose hypotheses the core verified, and argued if it "
    "rests on prose. A result is proved if no step below it is argued and its tests passed. "
    "Indented lines prove the line above them, with its variables fixed and its conditions "
    "assumed, or by contradiction if it is a negation.",
    "Routine side conditions, such as that a denominator is not zero, were all checked and are "
    "not shown. An equation for a limit, derivative or integral also says that it exists. A "
    "definition, or a tag such as (H1), holds to the end of its section, unless the name is "
    r"defined again or is listed as a variable. $[f]_{x=a}$ is $f$ at $x = a$, and $\mathbf{1}[A]$ "
    "is 1 if $A$ holds and otherwise 0.",
)
ERRATA = (
    "These are findings about the summary's wording. Each witness is recomputed on every run, in "
    "exact or ball arithmetic."
)
CITED = (
    "These textbook theorems are taken on trust, in exactly the form shown. Their hypotheses are "
    "checked at every use."
)
LEMMAS = "The core checked these in the same way as the results. They are grouped by subject."
CERTIFICATE = (
    "Each statement has a certificate from the core, which says three things. Wherever the "
    "hypotheses hold, the claim is defined. There it is true, for all values of its variables and "
    "for arbitrary functions. And the hypotheses hold at some point, so it is not vacuous. To "
    "believe a certificate, you trust the following."
)
TRUSTED = (
    ("The core", "Its rules of inference, and its axioms, the basic facts of real analysis."),
    ("The cited theorems", "Each result lists those that it uses."),
    ("Z3", "It decides propositional logic and polynomial arithmetic, without quantifiers."),
    ("Arb", "Its ball arithmetic decides the signs of constants, and finite cases."),
    ("The statements", "No checker can tell whether a hypothesis is the one the authors meant."),
    ("Python and the printer", "The printer turns the checked objects into these formulas."),
)
UNTRUSTED = (
    "The search for proofs is not trusted, and nor are SymPy's solvers: the core checks each step "
    "that they suggest. The numeric evidence is independent of all this. The oracle builds each "
    "matrix from its definition, and diagonalises it in ball arithmetic with no use of its "
    "symmetry."
)


def runs(prose: str) -> list[tuple[bool, str]]:
    """The prose in pieces, each with whether it is mathematics."""
    return [(k % 2 == 1, piece) for k, piece in enumerate(re.split(r"\$([^$]+)\$", prose))]
