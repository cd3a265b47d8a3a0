"""Text to word numbers, in compiled code that makes no Python object for a token.

The rule: drop numbers with an inner comma or point (so that 1,900 is no year), close up an
apostrophe between letters, take runs of letters and digits, and lower-case them. "may" written
with a small m is counted apart from the month.
"""

import heapq
import unicodedata
from collections.abc import Iterable
from functools import cache

import numpy as np
from numba import njit
from numpy.typing import NDArray

from verify.measure.corpus.counts import MODAL_MAY

END = -1  # of a document, in a stream of word numbers
MAX_WORD_BYTES = 100  # a longer run of letters never enters the vocabulary

_LAST_LETTER = 0x32400  # Unicode has none beyond its CJK extensions
_MODAL_BYTES = np.frombuffer(MODAL_MAY.encode(), np.uint8)
_NEWLINE, _APOSTROPHE, _CURLY_APOSTROPHE, _COMMA, _POINT, _ZERO, _NINE = map(ord, "\n'’,.09")


@cache
def _spelling_table(ascii_only: bool) -> NDArray[np.uint32]:
    """For each code point, its lower-case UTF-8 bytes packed in an integer; 0 for a separator."""
    table = np.zeros(0x110000, np.uint32)
    for point in range(128 if ascii_only else _LAST_LETTER):
        if unicodedata.category(chr(point))[0] in "LMN":
            table[point] = int.from_bytes(chr(point).lower()[0].encode(), "little")
    return table


@njit(cache=True, inline="always")
def _is_digit(point: int) -> bool:
    return _ZERO <= point <= _NINE


@njit(cache=True)
def _blank_punctuated_numbers(text: NDArray) -> None:
    at = 1
    while at < len(text) - 1:
        mark = text[at]
        if (mark == _COMMA or mark == _POINT) and _is_digit(text[at - 1]):  # noqa: SIM109
            start = stop = at
            while (text[stop] == _COMMA or text[stop] == _POINT) and _is_digit(text[stop + 1]):
                stop += 1
                while _is_digit(text[stop]):
                    stop += 1
            if stop > start:
                while start > 0 and _is_digit(text[start - 1]):
                    start -= 1
                text[start:stop] = 0
                at = stop
        at += 1


@njit(cache=True, inline="always")
def _slot(slots: NDArray, letters: NDArray, ends: NDArray, start: int, stop: int) -> int:
    """Where letters[start:stop] is in the hash table, or else the free slot for it."""
    code = np.uint64(0)
    for at in range(start, stop):
        code = (code + np.uint64(letters[at])) * np.uint64(0x9E3779B97F4A7C15)
    mask = len(slots) - 1
    slot = np.int64(code >> np.uint64(32)) & mask
    while slots[slot] >= 0:
        other = ends[slots[slot]]
        if ends[slots[slot] + 1] - other == stop - start:
            same = 0
            while start + same < stop and letters[other + same] == letters[start + same]:
                same += 1
            if start + same == stop:
                break
        slot = (slot + 1) & mask
    return slot  # type: ignore[return-value]


@njit(cache=True)
def _index(slots: NDArray, letters: NDArray, ends: NDArray, size: int) -> None:
    for word in range(size):
        slots[_slot(slots, letters, ends, ends[word], ends[word + 1])] = word


@njit(cache=True)
def _find(slots: NDArray, letters: NDArray, ends: NDArray, start: int, stop: int) -> int:
    return slots[_slot(slots, letters, ends, start, stop)]


@njit(cache=True)
def _scan(
    text: NDArray,
    table: NDArray,
    split_may: bool,
    slots: NDArray,
    letters: NDArray,
    ends: NDArray,
    frequencies: NDArray,
    size: int,
    numbers: NDArray,
) -> tuple[int, int]:
    """Fill `numbers`, adding new words. Return how many numbers and how many words there are."""
    written = at = 0
    while at < len(text):
        first = text[at]
        if table[first] == 0:
            if first == _NEWLINE:
                numbers[written] = END
                written += 1
            at += 1
            continue
        start = stop = ends[size]  # spell the word where it would go if it proved to be new
        while True:
            point = text[np.uint64(at)]
            packed = np.int64(table[point])
            if packed == 0:
                if point != _APOSTROPHE and point != _CURLY_APOSTROPHE:
                    break
                before, after = text[at - 1], text[at + 1]
                if table[after] == 0 or _is_digit(before) or _is_digit(after):
                    break
            while packed:
                letters[np.uint64(stop)] = packed & 0xFF
                packed >>= 8
                stop += 1
            at += 1
        if (
            split_may
            and stop - start == 3
            and first == _MODAL_BYTES[0]
            and letters[start + 1] == _MODAL_BYTES[1]
            and letters[start + 2] == _MODAL_BYTES[2]
        ):
            for extra in range(3, len(_MODAL_BYTES)):
                letters[stop] = _MODAL_BYTES[extra]
                stop += 1
        slot = _slot(slots, letters, ends, start, stop)
        if slots[slot] < 0:
            slots[slot] = size
            size += 1
            ends[size] = stop
        frequencies[slots[slot]] += 1
        numbers[written] = slots[slot]
        written += 1
    return written, size


def _with_room(array: NDArray, length: int) -> NDArray:
    if len(array) >= length:
        return array
    grown = np.zeros(length + length // 2, array.dtype)
    grown[: len(array)] = array
    return grown


class Lexicon:
    """Every distinct word seen so far, numbered in order of appearance, with its frequency."""

    def __init__(self, ascii_only: bool = False, merge_may: bool = False) -> None:
        self.size = 0
        self._ascii_only = ascii_only
        self._table = _spelling_table(ascii_only)
        self._split_may = not merge_may
        self._slots = np.full(1, -1, np.int32)  # open addressing, at most half full
        self._letters = np.zeros(0, np.uint8)  # word n is letters[ends[n]:ends[n + 1]]
        self._ends = np.zeros(1, np.int64)
        self._frequencies = np.zeros(0, np.int64)

    @property
    def frequencies(self) -> NDArray[np.int64]:
        return self._frequencies[: self.size]

    def encode(self, block: str) -> NDArray[np.int32]:
        """The block's word numbers, with END for each newline."""
        # The spaces let the compiled loops look to either side without testing for the ends.
        points = f" {self._normalised(block)}  ".encode("utf-32-le", "surrogatepass")
        text = np.frombuffer(points, np.uint32).copy()
        self._reserve(words=len(text) // 2, letters=4 * len(text) + len(MODAL_MAY))
        _blank_punctuated_numbers(text)
        numbers = np.empty(len(text), np.int32)
        written, self.size = _scan(
            text,
            self._table,
            self._split_may,
            self._slots,
            self._letters,
            self._ends,
            self._frequencies,
            self.size,
            numbers,
        )
        return numbers[:written]

    def word(self, number: int) -> str:
        return self._letters[self._ends[number] : self._ends[number + 1]].tobytes().decode()

    def number(self, word: str) -> int | None:
        spelling = np.frombuffer(word.encode(errors="replace"), np.uint8)
        self._reserve(words=0, letters=len(spelling))
        start = self._ends[self.size]
        self._letters[start : start + len(spelling)] = spelling
        found = _find(self._slots, self._letters, self._ends, start, start + len(spelling))
        return int(found) if found >= 0 else None

    def frequency(self, word: str) -> int:
        number = self.number(word)
        return 0 if number is None else int(self._frequencies[number])

    def most_frequent(self, count: int, also: Iterable[str]) -> list[int]:
        """The top `count` words and those of `also` that occur: by frequency, then by spelling."""
        frequencies = self.frequencies

        def rank(number: int) -> tuple[int, str]:
            return -int(frequencies[number]), self.word(number)

        is_short = np.diff(self._ends[: self.size + 1]) <= MAX_WORD_BYTES
        eligible = frequencies * is_short
        least = max(1, np.partition(eligible, -count)[-count] if count < self.size else 0)
        top = heapq.nsmallest(count, map(int, np.flatnonzero(eligible >= least)), key=rank)
        kept = (number for number in map(self.number, also) if number is not None)
        return sorted({*top, *kept}, key=rank)

    def _normalised(self, block: str) -> str:
        if self._ascii_only:  # the two other characters whose lower case holds a letter of a-z
            return block.replace("\u0130", "i ").replace("\u212a", "k")
        # Line by line, since a line that is already composed is passed over quickly.
        return "\n".join(unicodedata.normalize("NFC", line) for line in block.split("\n"))

    def _reserve(self, words: int, letters: int) -> None:
        words += self.size
        self._letters = _with_room(self._letters, self._ends[self.size] + letters)
        self._ends = _with_room(self._ends, words + 1)
        self._frequencies = _with_room(self._frequencies, words)
        if len(self._slots) < 2 * words:
            self._slots = np.full(1 << (2 * words).bit_length(), -1, np.int32)
            _index(self._slots, self._letters, self._ends, self.size)
