"""Names and `latex=` templates as LaTeX that compiles with amsmath and amssymb alone."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import chain
from string import ascii_lowercase

GREEK = str.split(
    "alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa varkappa lambda "
    "mu nu xi pi varpi rho varrho sigma varsigma tau upsilon phi varphi chi psi omega Gamma Delta "
    "Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega ell hbar"
)
LIKE_OPERATORS = str.split("Delta delta Sigma Pi")  # Δx may be one thing, and not a product
OF_AN_ANGLE = str.split("sin cos tan cot sec csc sinh cosh tanh coth")
FUNCTIONS = OF_AN_ANGLE + str.split("arcsin arccos arctan exp log ln max min")
ACCENTS = str.split("hat tilde bar check dot ddot vec breve acute grave widehat widetilde overline")
_FONTS = str.split(
    "mathrm mathit mathbf mathsf mathtt mathcal mathbb mathfrak boldsymbol operatorname text "
    "textrm textit textbf underline"
)
_SPACING = str.split("left right big Big bigl bigr Bigl Bigr bigg biggl biggr quad qquad , ; : !")
_SPACING += [" "]
_SIGNS = str.split(
    "frac tfrac dfrac binom sqrt sum prod int lim sup inf det dim ker deg gcd arg bmod infty "
    "partial prime top bot perp parallel dagger star ast circ bullet cdot times div pm mp oplus "
    "ominus otimes odot wedge vee cap cup setminus le leq ge geq ne neq ll gg sim simeq approx "
    "cong equiv propto prec succ preceq succeq in ni notin subset subseteq supset supseteq mid "
    "nmid to mapsto rightarrow leftarrow leftrightarrow Rightarrow Leftrightarrow uparrow "
    "downarrow forall exists neg colon langle rangle lfloor rfloor lceil rceil lvert rvert lVert "
    "rVert vert Vert ldots cdots dots emptyset varnothing sharp flat natural angle triangle square "
    "diamond nabla aleph imath jmath Re Im | { } % & _"
)
_COMMANDS = {*GREEK, *FUNCTIONS, *ACCENTS, *_FONTS, *_SPACING, *_SIGNS}
_ARGUMENTS = dict.fromkeys([*ACCENTS, *_FONTS, "sqrt"], 1)
_ARGUMENTS |= dict.fromkeys(["frac", "tfrac", "dfrac", "binom"], 2)
GREEK_NAMES = dict(zip("αβγδϵεζηθϑικϰλμνξπϖρϱσςτυϕφχψωΓΔΘΛΞΠΣΥΦΨΩℓℏ", GREEK, strict=True))
_SYNONYMS = {"leq": "le", "geq": "ge", "neq": "ne", "widehat": "hat", "widetilde": "tilde"}
_SYNONYMS |= {"overline": "bar", "tfrac": "frac", "dfrac": "frac", "Vert": "|"}
_GREEK_NAME = "|".join(sorted(GREEK, key=len, reverse=True))
SPELT_OUT = sorted([*GREEK, "lamda", *FUNCTIONS, "sqrt", "abs"], key=len, reverse=True)
_PIECE = re.compile(
    rf"(?:{'|'.join(SPELT_OUT)}|[^\W\d_₀-₉])(?:hat|tilde|bar|max$|min$)?"
    rf"(?:_?[\d₀-₉]+|_[a-z]+\d*$|_(?:{_GREEK_NAME}|[^\W_]))?"
)
_WORD = r"\\(?:mathrm|mathit|operatorname|text(?:rm|it)?)\s*\{([^{}]*)\}"
_TEXT = r"\\text(?:rm|it|bf)?\{((?:[^{}\\]|\\[%&_ ])*)\}"
# These fonts leave a Greek letter as it is, and the first two garble all but capitals.
_MISSING_GLYPH = r"\\math(?:(?:cal|bb)(?!\s*(?:[A-Z]|\{[A-Z ]+\}))|(?:sf|tt|frak)\s*\{?\s*[\\#])"
_TOKEN = r"\\[a-zA-Z]+|\\.|#\d|\S"
_LEADING = re.compile(
    rf"(?:\\(?:{'|'.join(ACCENTS + _FONTS)})\b\s*)*"
    rf"(?:\{{(?:[^{{}}#]|\{{[^{{}}#]*\}})+\}}|\\(?:{'|'.join(GREEK)})(?![a-zA-Z])|[a-zA-Z])"
)


@cache
def letter(name: str) -> str:
    """A variable's name: sigma and σ give \\sigma, and x1 and x_1 give x_{1}."""
    stem = name.rstrip("'") or name
    parts = re.fullmatch(r"([^\W\d_]+?)(?:_([^\W_]\w*)|(\d+|[₀-₉]+))", stem)
    head, below = (parts[1], parts[2] or parts[3]) if parts else (stem, "")
    if re.fullmatch("[₀-₉]+", below):
        below = unicodedata.normalize("NFKC", below)
    return word(head) + (f"_{{{word(below)}}}" if below else "") + name[len(stem) :]


def is_one_name(tex: str) -> bool:
    """Perhaps with a subscript and primes. In \\ln Z, a prime would belong to Z alone."""
    first = None if tex.startswith("{") else _LEADING.match(tex)
    scripts = r"'*(?:_(?:\{(?:[^{}]|\{[^{}]*\})*\}|\\[a-zA-Z]+|#\d|\w))?'*"
    return bool(first and re.fullmatch(scripts, tex[first.end() :]))


def shows_index(name: str, index: str) -> bool:
    """Whether it looks like a term of a sequence in this index, as a_j and a_ij do in j."""
    lowered = (f"_{c}" if "<sub>" in unicodedata.decomposition(c) else c for c in name)
    parts = unicodedata.normalize("NFKC", "".join(lowered)).split("_")[1:]
    return letter(index) in map(letter, filter(None, [*parts, *chain(*map(_indices, parts))]))


def run_together(name: str) -> list[str]:
    """The variables and functions that a name such as sinx, omegat or a_2x may be a formula in."""
    pieces = _PIECE.findall(name)
    return pieces if pieces[1:] and "".join(pieces) == name else []


def _indices(subscript: str) -> list[str]:
    """Those that are run together in it, as in ij, abc, jp1 or munu. A word has none."""
    if re.fullmatch(f"(?:{_GREEK_NAME}){{2,}}", subscript):
        return re.findall(_GREEK_NAME, subscript)
    listed = len(subscript) < 3 or subscript in ascii_lowercase
    usual = re.fullmatch(r"[ijklmn\d]+|[a-z][pm]\d", subscript)
    return [*subscript] if listed or usual else []


def word(name: str) -> str:
    """A name with no subscript."""
    for accent in ("hat", "tilde", "bar"):
        if (base := name.removesuffix(accent)) != name and (len(base) == 1 or base in GREEK):
            return rf"\{accent}{{{word(base)}}}"
    if (greek := {"lamda": "lambda"}.get(name) or GREEK_NAMES.get(name, name)) in GREEK:
        return f"\\{greek}"
    if re.fullmatch("[a-zA-Z]|[0-9]+", name):
        return name
    return rf"\mathit{{{''.join(map(_character, name))}}}"


def _character(character: str) -> str:
    if character in GREEK_NAMES:
        return f"{{\\{GREEK_NAMES[character]}}}"
    if character.isascii() and character.isalnum():
        return character
    return r"\_" if character == "_" else f"[u{ord(character):04X}]"


@cache
def repaired(template: str, holes: int) -> str:
    """The template with its small slips put right, or nothing if it might not compile."""

    def words(match: re.Match[str]) -> str:
        pieces = re.split(r"(#\d|[^\x00-\xff–—’])", re.sub(r"(?<!\\)([%&_])", r"\\\1", match[1]))
        command = match[0].partition("{")[0]
        return "".join(p if i % 2 else f"{command}{{{p}}}" for i, p in enumerate(pieces) if p)

    template = re.sub(_TEXT, words, template.strip())
    template = re.sub(f"[{''.join(GREEK_NAMES)}]", lambda m: f"\\{GREEK_NAMES[m[0]]} ", template)
    template = re.sub(r"^\((#\d[^(),]+#\d)\)$", r"\1", template)  # it gets them where needed
    template = re.sub(r"(?<![_^}\]a-zA-Z\\])\{(#\d)\}", r"\1", template)  # these enclose nothing
    template = re.sub(rf"([_^]|\\(?:{'|'.join(_ARGUMENTS)})) *(#\d)", r"\1{\2}", template)
    template = re.sub(r"\\mathbf(?=\s*\{?\s*[\\#])", r"\\boldsymbol", template)
    template = re.sub(r"\\mathrm\s*(\{\s*d\s*\}|d)", r"\\text{d}", template)  # not a derivative's
    if re.search(_MISSING_GLYPH, template):
        return ""
    if any(re.search(r"[$^#\x00-\x1f\x7f-\xbf]", text) for text in re.findall(_TEXT, template)):
        return ""
    mathematics = re.sub(_TEXT, " x", template)
    tokens = re.findall(_TOKEN, mathematics)
    allowed = {f"#{k + 1}" for k in range(holes)} | {f"\\{command}" for command in _COMMANDS}
    known = all(t in allowed or re.fullmatch(r"[^\\#$%&~\"]", t) for t in tokens)
    printable = mathematics.isascii() and template.isprintable() and "\\text" not in mathematics
    return template.strip() if known and printable and _is_well_formed(tokens) else ""


def _is_well_formed(tokens: list[str]) -> bool:
    """Groups are closed, commands have their arguments, and nothing has two scripts of a kind."""
    rest = [*reversed(tokens)]

    def item() -> bool:
        token = rest.pop() if rest else "}"
        if token == "{":
            return sequence("}")
        if re.fullmatch(r"\\(left|[bB]igg?[lr]?)", token):
            return bracket() and (token != r"\left" or (sequence(r"\right") and bracket()))
        arguments = range(_ARGUMENTS.get(token[1:], 0))
        return token not in ("}", "_", "^", r"\right") and all(item() for _ in arguments)

    def bracket() -> bool:
        shapes = r"[][()|./]|\\([{}|]|[lr]?(angle|floor|ceil|[vV]ert))"
        return bool(rest and re.fullmatch(shapes, rest.pop()))

    def sequence(closing: str | None) -> bool:
        scripts = ""
        while rest and rest[-1] != closing:
            if rest[-1] not in "_^'":
                scripts = ""
            else:
                scripts += rest.pop()
                if not re.fullmatch(r"_?'*\^?|'*\^?_?", scripts):
                    return False
            if not scripts.endswith("'") and not item():
                return False
        return (rest.pop() if rest else None) == closing

    return bool(tokens) and sequence(None)


@cache
def outline(tex: str) -> str:
    """What the eye sees, as tokens between spaces: no fonts, spacing or idle braces; holes as #."""
    tokens: list[str] = []
    kept: list[bool] = []  # for each open brace, whether it holds a script
    for match in re.finditer(f"{_WORD}|{_TOKEN}", tex):
        token = re.sub(r"\s", "", match[1]) if match[1] is not None else match[0]
        name, script = token[1:], tokens[-1:] in (["_"], ["^"])
        if token == "{":
            kept.append(script)
            tokens += "{" * script
        elif token == "}":
            tokens += "}" * (bool(kept) and kept.pop())
        elif token and not (token[0] == "\\" and name in _SPACING):
            if token[0] == "\\":
                token = name if name in FUNCTIONS else "\\" + _SYNONYMS.get(name, name)
            token = "#" if token[0] == "#" else "'" if token == r"\prime" else token
            tokens += ["{", token, "}"] if script else [token]
    seen = f" {' '.join(tokens)} ".replace(" ^ { ' } ", " ' ")
    return re.sub(r"(\^ \{[^{}]*\} |(?:' )+)(_ \{[^{}]*\} )", r"\2\1", seen)


def markings(template: str, plain: str) -> Iterator[str]:
    """It, then with ever more check accents on its first letter, or else on that of `plain`."""
    yield template
    if not _LEADING.match(template) or template.startswith(r"\text"):
        template = plain
    first = _LEADING.match(template)
    head = first[0] if first else template.partition("(")[0]
    rest = template.removeprefix(head)
    while True:
        head = rf"\check{{{head}}}"
        yield head + rest
