"""The dependency graph as SVG. A section stands below all that it uses."""

from functools import cache
from graphlib import TopologicalSorter
from html import escape
from statistics import fmean
from textwrap import wrap

from verify.report.book.model import Book

COLUMNS, CELL, ROW, NODE = 9, 104, 62, (96, 32)


def _acyclic(needs: dict[str, list[str]]) -> dict[str, list[str]]:
    """Lemmas never use each other in a circle, but their groups may. Drop what closes one."""
    kept: dict[str, list[str]] = {}

    def visit(node: str, path: tuple[str, ...]) -> None:
        if node not in kept:
            kept[node] = [other for other in needs[node] if other not in path]
            for other in kept[node]:
                visit(other, (*path, other))

    for node in needs:
        visit(node, (node,))
    return kept


def _direct(needs: dict[str, list[str]]) -> dict[str, list[str]]:
    """Without the edges that a longer path implies."""

    @cache
    def beneath(node: str) -> frozenset[str]:
        return frozenset(needs[node]).union(*map(beneath, needs[node]))

    return {
        node: [other for other in used if not any(other in beneath(via) for via in used)]
        for node, used in needs.items()
    }


def _places(needs: dict[str, list[str]]) -> dict[str, tuple[float, float]]:
    rows: list[list[str]] = []
    level: dict[str, int] = {}
    for node in TopologicalSorter(needs).static_order():
        level[node] = 1 + max((level[other] for other in needs[node]), default=-1)
        while level[node] < len(rows) and len(rows[level[node]]) == COLUMNS:
            level[node] += 1
        rows += [[]] * (level[node] == len(rows))
        rows[level[node]].append(node)
    places: dict[str, tuple[float, float]] = {}
    middle = COLUMNS * CELL / 2
    for depth, row in enumerate(rows):
        row.sort(key=lambda node: fmean([places[other][0] for other in needs[node]] or [middle]))
        for k, node in enumerate(row):
            places[node] = round((k + 0.5) * 2 * middle / len(row)), (depth + 0.5) * ROW
    return places


def svg(book: Book) -> str:
    sections = {section.anchor: section for section in (*book.results, *book.lemmas)}
    needs = _direct(_acyclic({key: section.needs for key, section in sections.items()}))
    places, (width, height) = _places(needs), NODE
    edges, nodes = [], []
    for key, section in sections.items():
        x, y = places[key]
        for other in needs[key]:
            (u, v), top = places[other], y - height / 2
            curve = f"M{u} {v + height / 2}C{u} {v + height + 8} {x} {top - 24} {x} {top}"
            edges.append(f'<path d="{curve}" data-from="{other}" data-to="{key}"/>')
        words = wrap(key if section.entry else section.title, 16, max_lines=2, placeholder="…")
        label = "".join(
            f'<text x="{x}" y="{y + 4 + 12 * k - 6 * (len(words) - 1)}">{escape(line)}</text>'
            for k, line in enumerate(words)
        )
        nodes.append(
            f'<a href="#{key}" class="{section.status}{" result" * bool(section.entry)}">'
            f"<title>{escape(section.title)}: {section.status}</title>"
            f'<rect x="{x - width / 2}" y="{y - height / 2}" width="{width}" height="{height}" '
            f'rx="6"/>{label}</a>'
        )
    bottom = max(y for _, y in places.values()) + ROW / 2
    drawing = "\n".join([*edges, *nodes])
    return f'<svg id="graph" viewBox="0 0 {COLUMNS * CELL} {bottom}">\n{drawing}\n</svg>'
