"""What `check` returns."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Answer:
    verdict: str  # "proved", "refuted" or "undecided"
    reason: str
    witness: dict[str, str] = field(default_factory=dict)  # exact values, in the input's syntax
    statement: str = ""  # LaTeX for the statement as it was read
    steps: list[dict[str, str]] = field(default_factory=list)  # each a "latex" and a "reason"
    cites: list[str] = field(default_factory=list)
    example: dict[str, str] = field(default_factory=dict)  # values that satisfy the assumptions
    obligation: str = ""  # what is left to prove
    timed_out: bool = False  # undecided, with some of the search stopped by the clock
    assumptions: list[str] = field(default_factory=list)  # LaTeX for each, as it was read
    variables: str = ""  # the sort of each, as prose with $math$
