"""Our LaTeX as Unicode text for a terminal. It needs no SymPy, so that `show` starts at once."""

import re
import unicodedata
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache, lru_cache

from latex2mathml.symbols_parser import convert_symbol

from theory.latex.spelling import FUNCTIONS, GREEK_NAMES

_RAISED = dict(zip("0123456789+−n*⊤", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ*ᵀ", strict=True))
_LOWERED = dict(zip("0123456789", "₀₁₂₃₄₅₆₇₈₉", strict=True))
_OFF_THE_LINE = {*_RAISED.values(), *_LOWERED.values(), *"_^/"}
_ACCENTS = {"hat": "\u0302", "tilde": "\u0303", "bar": "\u0304", "check": "\u030c", "dot": "\u0307"}
_ACCENTS |= {"ddot": "\u0308", "vec": "\u20d7", "breve": "\u0306", "acute": "\u0301"}
_ACCENTS |= {"widehat": "\u0302", "widetilde": "\u0303", "overline": "\u0304", "grave": "\u0300"}
_ACCENTS |= {"underline": "\u0332"}
_ALPHABETS = {"mathbb": "DOUBLE-STRUCK", "mathcal": "SCRIPT", "mathfrak": "FRAKTUR"}
_ALPHABETS |= {"mathbf": "BOLD", "boldsymbol": "BOLD", "mathsf": "SANS-SERIF"}
_ALPHABETS |= {"mathtt": "MONOSPACE"}
_GLYPHS = {f"\\{name}": glyph for glyph, name in GREEK_NAMES.items()}
_GLYPHS |= {"-": "−", r"\|": "‖", r"\cdot": "·", r"\bmod": "mod", r"\colon": ":", r"\prime": "′"}
_GLYPHS |= {r"\ldots": "…", r"\dots": "…", r"\cdots": "…", r"\\": ";", r"\ne": "≠", r"\neg": "¬"}
_GLYPHS |= {r"\lvert": "|", r"\rvert": "|", r"\lVert": "‖", r"\rVert": "‖", r"\iff": "⇔"}
_SIGNS = {*"=≠<>≤≥+−±∓∧∨⇒⇔∈∉∋→↦⊕⊖⊗⊙∼≃≈≅≡∝≪≫⊂⊆∪∩∣∤·×∘⋆", "mod"}
_OPERATORS = ("∑", "∏", "∫", "lim", "sup", "inf")
_WORDS = {f"\\{name}" for name in (*FUNCTIONS, "lim", "sup", "inf", "det", "dim", "ker", "gcd")}
_TOKEN = re.compile(
    r"\\(?:text[a-z]*|begin|end)\{[^{}]*\}|\\(?:left|right|[bB]igg?[lr]?)(?![a-z])"
    r"|\\[a-zA-Z]+|\\.|\d+(?:\.\d+)?|\S"
)


class _Kind(Enum):
    LETTER = auto()
    NUMBER = auto()
    WORD = auto()  # it stands apart from its neighbours
    GROUP = auto()  # in brackets
    FRACTION = auto()
    OPERATOR = auto()
    SIGN = auto()
    PREFIX = auto()
    COMMA = auto()
    SPACE = auto()


_ONE_WORD = (_Kind.LETTER, _Kind.NUMBER, _Kind.WORD, _Kind.GROUP)
_OPERANDS = (*_ONE_WORD, _Kind.FRACTION)


@dataclass(frozen=True)
class _Piece:
    text: str
    kind: _Kind
    open_ended: bool = False  # what followed directly would seem to belong to it
    called: bool = False  # it has its arguments, so another bracket is another factor


@lru_cache(maxsize=1 << 12)
def plain(tex: str) -> str:
    return _joined(_Reader(tex).sequence(None))


def plain_prose(text: str) -> str:
    """Prose with $math$."""
    return re.sub(r"\$([^$]+)\$", lambda math: plain(math[1]), text)


@cache
def closes_its_brackets(tex: str) -> bool:
    """P(a|b) and |a⟩ do not, so what stands beside them would be taken to lie inside."""
    return [p.kind for p in _Reader(f"({tex})+").sequence(None)] == [_Kind.GROUP, _Kind.SIGN]


class _Reader:
    def __init__(self, tex: str) -> None:
        self._rest = _TOKEN.findall(tex)[::-1]

    def sequence(self, opening: str | None) -> list[_Piece]:
        """The pieces up to whatever closes `opening`, which is left unread."""
        pieces: list[_Piece] = []
        while self._rest and not _closes(self._rest[-1], opening):
            if self._rest[-1] in ("_", "^", "'"):
                pieces.append(self._scripted(pieces.pop() if pieces else _Piece("", _Kind.WORD)))
                continue
            for piece in self._item():
                before = pieces[-1] if pieces else _Piece("", _Kind.SPACE)
                named = before.kind in (_Kind.LETTER, _Kind.WORD) and not before.called
                if named and piece.kind is _Kind.GROUP and piece.text[:1] in ("(", "["):
                    pieces[-1] = _Piece(before.text + piece.text, _Kind.WORD, called=True)
                else:
                    pieces.append(piece)
        return pieces

    def _argument(self) -> list[_Piece]:
        if self._rest and self._rest[-1].isdigit() and len(digits := self._rest[-1]) > 1:
            self._rest[-1:] = digits[1:], digits[0]
        return self._item() if self._rest else []

    def _item(self) -> list[_Piece]:
        token = self._rest.pop()
        name = token[1:] if token[0] == "\\" else ""
        if token == "{":
            return self._until_closed("{")[0]
        if name.startswith("text"):
            words = re.sub(r"\\(.)", r"\1", token.partition("{")[2][:-1])
            apart = " " in words
            words = _styled(words, "mathbf") if name.startswith("textbf") else words
            return [_Piece(words.strip(), _Kind.SIGN if apart else _Kind.WORD)]
        if name.startswith("begin"):
            return [_Piece(f"{{{_joined(self._until_closed(token)[0])}}}", _Kind.GROUP)]
        if name in ("frac", "tfrac", "dfrac"):
            derivative = self._rest[:-6:-1] == ["{", r"\mathrm", "{", "d", "}"]
            top, bottom = self._argument(), self._argument()
            return [_fraction(top, [_Piece(_joined(bottom), _Kind.WORD)] if derivative else bottom)]
        if name == "binom":
            return [
                _Piece(f"C({_joined(self._argument())}, {_joined(self._argument())})", _Kind.WORD)
            ]
        if name == "sqrt":
            inside = self._argument()
            single = len(inside) == 1 and inside[0].kind is not _Kind.FRACTION
            written = _joined(inside)
            bare = single and (len(written) == 1 or written.isdigit() or written[-1] == "|")
            return [_Piece(f"√{written}" if bare else f"√({written})", _Kind.GROUP, True)]
        if name in _ACCENTS:
            inside = self._argument()
            if not _is_unscripted(inside):  # the mark lands on the last character
                return [_Piece(f"({_joined(inside)}){_ACCENTS[name]}", _Kind.GROUP)]
            accented = unicodedata.normalize("NFC", inside[0].text + _ACCENTS[name])
            return [_Piece(accented, inside[0].kind)]
        if name in ("mathrm", "mathit", "operatorname", *_ALPHABETS):
            return [_in_font(self._argument(), name)]
        if re.fullmatch("left|right|[bB]igg?[lr]?", name):
            if self._rest and (name == "left" or name.endswith("l")):
                return [self._bracketed(_glyph(self._rest.pop()).strip("."), r"\left")]
            return []
        if (glyph := _glyph(token)) in tuple("([{⌊⌈⟨|‖"):
            return [self._bracketed(glyph, glyph if glyph in "|‖" else "(")]
        return [_Piece(glyph, _kind(token, glyph))]

    def _until_closed(self, opening: str) -> tuple[list[_Piece], str]:
        inside = self.sequence(opening)
        if not self._rest or (self._rest[-1] == "}" and opening != "{"):
            return inside, ""
        closing = self._rest.pop()
        return inside, self._rest.pop() if opening == r"\left" and self._rest else closing

    def _bracketed(self, glyph: str, opening: str) -> _Piece:
        inside, closing = self._until_closed(opening)
        sized = glyph == _glyph(closing) == "|" and opening == r"\left"
        if sized and any("|" in piece.text for piece in inside):  # text has one size of bar
            return _Piece(f"abs({_joined(inside)})", _Kind.WORD, called=True)
        return _Piece(glyph + _joined(inside) + _glyph(closing).strip("."), _Kind.GROUP)

    def _scripted(self, base: _Piece) -> _Piece:
        operator, scripts = base.kind is _Kind.OPERATOR, {"'": "", "_": "", "^": ""}
        while self._rest and (sign := self._rest[-1]) in scripts:
            self._rest.pop()
            letters = {} if operator else _LOWERED if sign == "_" else _RAISED
            scripts[sign] += "′" if sign == "'" else _script(sign, letters, self._argument())
        if scripts["^"] in ("*", "⁺", "⁻"):  # part of the name, as a prime is
            scripts["'"], scripts["^"] = scripts["'"] + scripts["^"], ""
        tail = "".join(scripts.values())
        doubled = base.open_ended and base.kind is not _Kind.GROUP
        text = f"({base.text})" if base.kind is _Kind.FRACTION or doubled else base.text
        kind = _Kind.GROUP if base.kind is _Kind.FRACTION else base.kind
        return _Piece(text + tail, kind, base.open_ended or "_" in tail or "^" in tail, base.called)


def _closes(token: str, opening: str | None) -> bool:
    if opening is None:
        return False
    if opening == r"\left":
        return bool(re.fullmatch(r"\\right|\\[bB]igg?r|\}", token))
    if opening == "(":
        return _glyph(token) in tuple(")]}⌋⌉⟩")
    return (
        token == "}" or token.startswith(r"\end{") or (opening in "|‖" and _glyph(token) == opening)
    )


def _glyph(token: str) -> str:
    if token in _GLYPHS or not token.startswith("\\"):
        return _GLYPHS.get(token, token)
    if token in _WORDS or not token[1:].isalpha():
        return token[1:]
    code = convert_symbol(token)
    return chr(int(code, 16)) if code else token[1:]


def _kind(token: str, glyph: str) -> _Kind:
    if token in (r"\,", r"\;", r"\:", r"\!", "\\ ", r"\quad", r"\qquad", "&", "~"):
        return _Kind.SPACE
    if glyph in _SIGNS:
        return _Kind.SIGN
    if glyph in _OPERATORS:
        return _Kind.OPERATOR
    if glyph in tuple("∀∃¬/"):
        return _Kind.PREFIX
    if glyph in tuple(",;:"):
        return _Kind.COMMA
    return _Kind.NUMBER if glyph[0].isdigit() else _Kind.WORD if glyph[1:] else _Kind.LETTER


def _in_font(pieces: list[_Piece], font: str) -> _Piece:
    if not all(piece.kind in (*_ONE_WORD, _Kind.SPACE) for piece in pieces):
        return _Piece(f"({_styled(_joined(pieces), font)})", _Kind.GROUP)
    letters = "".join(piece.text for piece in pieces).replace(" ", "")
    word = _styled(letters.replace("_", "‗"), font)  # not a subscript
    return _Piece(word, _Kind.WORD if word[1:] else _Kind.LETTER)


def _styled(text: str, font: str) -> str:
    """Unicode has no bold ℓ, for one, so a mark says that it is not the plain letter."""
    if font not in _ALPHABETS:
        return text
    styled = "".join(_in_alphabet(character, font) for character in text)
    return styled if styled != text or not text.strip() else text + _ACCENTS["underline"]


def _in_alphabet(character: str, font: str) -> str:
    name = unicodedata.name(character, "").removeprefix("LATIN ").removeprefix("GREEK ")
    name = f"{_ALPHABETS[font]} {name.replace('LETTER ', '')}"
    for candidate in (f"MATHEMATICAL {name}", name):  # ℝ and its like came first, and lie apart
        try:
            return unicodedata.lookup(candidate)
        except KeyError:
            continue
    return character


def _is_unscripted(pieces: list[_Piece]) -> bool:
    """Whether it is one letter, word or number, with nothing raised or lowered."""
    return len(pieces) == 1 and _OFF_THE_LINE.isdisjoint(pieces[0].text)


def _script(sign: str, letters: dict[str, str], pieces: list[_Piece]) -> str:
    text = _joined(pieces, small=True)
    if all(letter in letters for letter in text):
        return "".join(letters[letter] for letter in text)
    single = len(text) == 1 or (text.isalnum() and _is_unscripted(pieces))
    return sign + (text if single else f"{{{text}}}")


def _fraction(top: list[_Piece], bottom: list[_Piece]) -> _Piece:
    loose = (_Kind.SIGN, _Kind.OPERATOR, _Kind.PREFIX)
    nested = len(top) == 1 and top[0].kind is _Kind.FRACTION
    above, below = _joined(top), _joined(bottom)
    if nested or any(piece.kind in loose and piece.text != "·" for piece in top):
        above = f"({above})"
    single = len(bottom) == 1 and bottom[0].kind is not _Kind.FRACTION
    return _Piece(f"{above}/{below}" if single else f"{above}/({below})", _Kind.FRACTION)


def _joined(pieces: list[_Piece], small: bool = False) -> str:
    """Letters stand together as in print, and words, signs and long scripts stand apart."""
    solid = [(k, piece) for k, piece in enumerate(pieces) if piece.kind is not _Kind.SPACE]
    text, before = "", _Piece("", _Kind.PREFIX)
    for place, (k, piece) in enumerate(solid):
        after = solid[place + 1][1] if solid[place + 1 :] else _Piece("", _Kind.SIGN)
        if piece.kind is _Kind.FRACTION and (
            before.kind in _OPERANDS
            or after.kind not in (_Kind.SIGN, _Kind.COMMA)
            or before.text == "/"
            or before.text.startswith("∏")
        ):
            piece = _Piece(f"({piece.text})", _Kind.GROUP)
        if (
            piece.text in ("−", "+", "±")
            and before.kind not in _OPERANDS
            and (text or piece.text == "−")
        ):
            piece = replace(piece, kind=_Kind.PREFIX)
        spaced = k > 0 and pieces[k - 1].kind is _Kind.SPACE
        text += " " * (bool(text) and _stand_apart(before, piece, spaced, small)) + piece.text
        before = piece
    return text


def _stand_apart(before: _Piece, piece: _Piece, spaced: bool, small: bool) -> bool:
    if piece.kind is _Kind.COMMA or piece.text.startswith(",") or piece.text == "/":
        return False
    signs = [p for p in (before, piece) if p.kind in (_Kind.SIGN, _Kind.COMMA)]
    if signs:
        if any(sign.text == "·" for sign in signs):
            return False
        return not small or any(sign.text[1:] for sign in signs)
    if before.kind is _Kind.PREFIX:
        return False
    words = {before.kind, piece.kind} & {_Kind.WORD, _Kind.OPERATOR}
    return spaced or before.open_ended or bool(words) or piece.kind is _Kind.NUMBER
