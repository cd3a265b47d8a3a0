"""One case of a comparison as JSON, which a failure prints and `--case` reads."""

import json
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from theory.errors import InputError

Case = Mapping[str, Any]
_KINDS = {
    bool: "true or false",
    int: "an integer",
    Fraction: 'a number, such as 2, 0.25 or {"fraction":"1/3"}',
    str: "a string",
    list: "a list",
    tuple: "a list",
}
MAX_EXPONENT = 1000


def encode(case: Case) -> str:
    return json.dumps(case, default=lambda x: {"fraction": str(x)}, separators=(",", ":"))


def decode(text: str) -> Case:
    """A decimal is read exactly."""
    try:
        case = json.loads(
            text,
            object_hook=lambda x: _fraction(x["fraction"]) if "fraction" in x else x,
            parse_float=_fraction,
            parse_constant=_fraction,
        )
    except (json.JSONDecodeError, RecursionError, ValueError) as error:
        raise InputError(f"--case is not the JSON that a failure prints: {error}") from None
    if not isinstance(case, dict):
        raise InputError('--case must be a JSON object, such as {"L":3}')
    return case


def _fraction(value: object) -> Fraction:
    text = str(value)
    try:
        if abs(int(text.lower().partition("e")[2] or 0)) <= MAX_EXPONENT:
            return Fraction(text)
    except (ValueError, ZeroDivisionError):
        pass
    raise InputError(f"--case has {text[:40]} where an exact number of ordinary size is needed")


def require_like(case: Case, usual: Iterable[Case]) -> None:
    """Refuse a value of a kind that none of the usual cases has under that name."""
    usual = list(usual)
    for name, value in case.items():
        _require_kind(name, value, [other[name] for other in usual if name in other])


def _require_kind(name: str, value: object, usual: list[Any]) -> None:
    kinds = {_KINDS.get(type(other)) for other in usual}
    if not kinds or None in kinds:
        return
    whole = type(value) is int and _KINDS[Fraction] in kinds
    if not whole and _KINDS.get(type(value)) not in kinds:
        raise InputError(f"--case: {name} must be {' or '.join(sorted(filter(None, kinds)))}")
    entries = [entry for other in usual if isinstance(other, list | tuple) for entry in other]
    for entry in value if isinstance(value, list) else ():
        _require_kind(f"each entry of {name}", entry, entries)
