"""The list of the textbook theorems that may be cited: each formula's digest, and its name.

The formulas are written out in theory/lemmas/cited. A change to one, or to any notation that it
uses, changes its digest, and it counts as argued until it has been reviewed and listed again.
"""

from hashlib import sha256

from theory.core.terms import Term

LISTED = {
    "0b921edeb5d07df0f8384a26259b8479": "A composition of continuous functions is continuous",
    "80288cc24c26f35d67764b6822f9897f": "A function is eventually near its limit",
    "9f928d4f311bcc557e0a682d983ef5bd": "A function is eventually near its limit at infinity",
    "7dc305b3eb3b139585b135aa8c9012bb": "A function that is integrable on an interval is so on any part of it",
    "77157024ea20adfc10a46b9e4e659e8f": "A limit exists if both one-sided limits do, and agree",
    "c0cc9645b82438c7a8fb6672299efc85": "A series converges if its terms are eventually below those of a convergent p-series",
    "91f495a4912f3331b2efa08d9f086b31": "An integral is continuous in its upper bound",
    "fff5ac7d2f0c5a98dc23844605a0101b": "An integral is unchanged when its range is reflected",
    "a912bb5b264c779f4bb1fb12a08fbbd4": "Eigenvectors for N distinct eigenvalues are a basis",
    "1e19caa6845af892dd6f23186af6a54d": "Fundamental theorem of calculus",
    "897eca9436e66db9e59e5d6087c58fa2": "Intermediate value theorem",
    "302cf839255a191a3754d43ef1ba3cb8": "L'Hôpital's rule",
    "6c79ebffa604bbf378ded27acf954a66": "Linearity of the integral",
    "bf8879a3e46c2e8e4472b97e837811a9": "Monotonicity of the integral",
    "8451462f0677164c50de581dd17dd305": "Parseval's equality for a regular Sturm–Liouville problem",
    "91574ad8e638d0ab2ce48514852e68ab": "Riemann sums converge to the integral",
    "13b9287cc0d44e196c48333fa1aff71d": "The Gaussian integral",
    "b119e8afb8ef624a36f0c219c9bc763c": "The convolution of continuous periodic functions is continuous",
    "c69b1f931eb125ffca3e94ef1c990882": "The derivative of an integral in its upper bound",
    "2f13491616b3ff6b005f82bbba8f25bf": "The limit of a function along a sequence",
    "2fa65c9940a82fcd5182f8721d273c75": "The logarithm tends to infinity",
    "028f27e78d7a885b4b6d30c824aaf429": "The volume of a ball is the integral of the volumes of its slices",
    "073e0b74fc777561471d05633a3710bd": "Translation invariance of the integral",
    "9784a4678b676bcbbaf901a24ca348e7": "Uniqueness of the positive semidefinite square root",
    "5075d66c801d759045dc84fc95eee2a3": "Weyl's inequality for singular values",
    "ba2bf79b47f3fe439752f6812f4efbdc": "Weyl's inequality for singular values, with the Frobenius norm",
}


def digest(formula: Term) -> str:
    return sha256(_text(formula).encode()).hexdigest()[:32]


def _text(term: Term) -> str:
    parts = [_text(arg) for arg in term.args]
    if term.op in ("add", "mul", "and", "or"):  # SymPy chooses their order
        parts.sort()
    return f"{term.op}[{term.data!r}]({','.join(parts)})"
