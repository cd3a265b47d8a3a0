"""The book's own prose, shared by the PDF and the web page."""

import re

TITLE = "The proof book"
SUBTITLE = "Symmetry in language statistics shapes the geometry of model representations"
PAPER = "arXiv:2602.15029"
SUPPLEMENT = "Volume 2: every step, and the lemmas"

SOURCE = (
    "“Proved” means that a program checked every line, for all values of the parameters. The "
    "last column is a second, numerical check, such as diagonalising the matrix with "
    "certified error bounds. Our source is a secondary summary of the paper, not its PDF, so an "
    "erratum is about that summary's wording, and may not be the authors' fault."
)
NAMES = (
    "Propositions, corollaries, theorems and sections carry the paper's own numbers. Results with "
    "a letter, steps, lemmas and errata are ours."
)
CLAIMS = (
    "The summary lists eight claims. A proof speaks only of the mathematical model, so no green "
    "row above endorses a claim about real text or real networks. Those are measured apart, in "
    "docs/measurements.md, and some are not supported there."
)
READING = (
    "Each result is one theorem, in a frame, with all of its hypotheses. Beside it stand the "
    "paper's claim, the symbols, and each difference between the two. The derivation that follows "
    "is abridged: it names every step, and shows the main ones. The second volume has every step "
    "with its whole proof, and the lemmas. Every formula is printed from the object that was "
    "checked, and every status and count is computed.",
    "A line of proof is checked if the program verified it, cited if it applies a textbook theorem "
    "whose hypotheses the program verified, and argued if it rests on prose. A result is proved if "
    "no line below it is argued and its tests passed. Indented lines prove the claim above them, "
    "with its variables fixed and its conditions assumed, or by contradiction if it is a negation.",
    "Routine side conditions, such as that a denominator is not zero, were all checked and are "
    "not shown. An equation for a limit, derivative or integral also says that it exists. A "
    "definition, or a tag such as (H1), holds to the end of its section, unless the name is "
    r"defined again or is listed as a variable. $[f]_{x=a}$ is $f$ at $x = a$, and $\mathbf{1}[A]$ "
    "is 1 if $A$ holds and otherwise 0.",
)
UNDERIVED = "defined, but pinned down by no proved statement"
STANDING = (
    "Each step has the theorem's variables and hypotheses, and any others that it gives. Where it "
    "defines one of those letters, that holds in the step alone."
)
ERRATA = (
    "These are findings about the summary's wording, the gravest first. Each witness is recomputed "
    "on every run, exactly or with certified error bounds."
)
CITED = (
    "These textbook theorems are taken on trust, in exactly the form shown. Their hypotheses are "
    "checked at every use."
)
LEMMAS = "The core checked these in the same way as the results. They are grouped by subject."
CERTIFICATE = (
    "A small program, the core, checks each proof, and certifies three things. Wherever the "
    "hypotheses hold, the claim is defined. There it is true, for all values of its variables and "
    "for arbitrary functions. And the hypotheses hold at some point, so it is not vacuous. To "
    "believe it, you trust the following."
)
TRUSTED = (
    ("The core", "Its rules of inference, and its axioms, the basic facts of real analysis."),
    ("The textbook theorems", "Each result lists those that it uses."),
    ("Z3", "It decides propositional logic and polynomial arithmetic, without quantifiers."),
    ("Arb", "Its ball arithmetic decides the signs of constants, and finite cases."),
    ("The statements", "No checker can tell whether a hypothesis is the one the authors meant."),
    ("Python and the printer", "The printer turns the checked objects into these formulas."),
)
UNTRUSTED = (
    "The search for proofs is not trusted, and nor are SymPy's solvers: the core checks each step "
    "that they suggest. The numeric evidence is independent of all this. It builds each "
    "matrix from its definition, and diagonalises it in ball arithmetic with no use of its "
    "symmetry. The coq command has Coq check the main theorems again, with no trust in the core, "
    "Z3 or Arb."
)


def runs(prose: str) -> list[tuple[bool, str]]:
    """The prose in pieces, each with whether it is mathematics."""
    pieces = enumerate(re.split(r"\$([^$]+)\$", prose))
    return [(True, p) if k % 2 else (False, re.sub(r"(?<=\w)--(?=\w)", "–", p)) for k, p in pieces]
