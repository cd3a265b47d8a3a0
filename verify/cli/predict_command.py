"""`eigenproof predict`: spectra, coordinates, decoding errors and safe dimensions."""

import argparse
import json
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path
from typing import Any

from theory.errors import InputError
from verify.cli.derive_command import add_kernel_argument
from verify.files import check_writable, replacing

Answer = dict[str, Any]
_SPECTRUM = {"modes", "digits", "output"}
# The options that each kind of model needs, and those that it may have too.
_OPTIONS: dict[str, tuple[set[str], set[str]]] = {
    "axis": (set(), {"sigma", "steps", "kernel", "set", "size", "plot", "ranks", *_SPECTRUM}),
    "product": ({"sigma", "size"}, {"steps", *_SPECTRUM}),
    "hierarchy": ({"branching", "levels"}, _SPECTRUM),
    "theorem-5": ({"seasonal", "strengths"}, _SPECTRUM),
    "safe-dimension": ({"matrix", "rows"}, {"tolerance"}),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "boundary",
        metavar="MODEL",
        help="periodic (a ring, like months), open (a line, like years), a product of those such "
        "as periodic,open, or hierarchy, theorem-5 or safe-dimension",
    )
    add("--modes", type=int, metavar="R", help="how many (default: 12, or all if fewer)")
    add("--digits", type=int, metavar="N", help="significant digits (default: 15)")
    add("-o", "--output", metavar="FILE", help="write the PCA coordinates, as .csv or .npy")
    axes = parser.add_argument_group("periodic, open and their products")
    add = axes.add_argument
    add("--sigma", metavar="S", help="the exponential kernel's width: 0.3, 3/10 or 3e-1")
    add("--steps", action="store_true", help="sigma is in lattice steps, not in half-lengths")
    add("--size", metavar="L", help="the number of words (default: the continuum)")
    add_kernel_argument(parser, axes, required=False)
    add("--set", action="append", metavar="NAME=VALUE", help="a parameter of the kernel")
    add("--ranks", metavar="R,...", help="give the error of decoding position at these ranks")
    add("--plot", metavar="FILE", help="draw the modes, as .png, .pdf or .svg")
    add = parser.add_argument_group("hierarchy").add_argument
    add("--branching", type=int, metavar="B", help="the number of children of a node")
    add("--levels", metavar="C,...", help="the Gram entry of leaves that meet 0, 1, ... levels up")
    add = parser.add_argument_group("theorem-5").add_argument
    add("--seasonal", metavar="K,...", help="the seasonal kernel at the separations 0 to N - 1")
    add("--strengths", metavar="S,...", help="each attribute's strength, between -1 and 1")
    add = parser.add_argument_group("safe-dimension").add_argument
    add("--matrix", metavar="FILE.npy", help="a symmetric matrix, such as M*")
    add("--rows", metavar="I,...", help="the rows of the block that is deleted, from 0")
    add("--tolerance", type=float, metavar="T", help="the most that their Gram matrix may move")


def run(args: argparse.Namespace) -> int:
    kind = _kind(args)
    if kind == "safe-dimension":
        answer, lines = _safe_dimension(args)
    elif args.ranks is not None:
        answer, lines = _decoding(args)
    else:
        answer, lines = _spectrum(args, kind)
    print(json.dumps(answer) if args.json else "\n".join(lines))
    return 0


def _kind(args: argparse.Namespace) -> str:
    axes = _listed(args.boundary)
    if set(axes) <= {"periodic", "open"}:
        kind = "product" if axes[1:] else "axis"
    elif (kind := args.boundary) in ("axis", "product") or kind not in _OPTIONS:
        raise InputError(
            "the model is periodic, open, a product such as periodic,open, hierarchy, theorem-5 "
            f"or safe-dimension, not {kind!r}"
        )
    every = {name for pair in _OPTIONS.values() for names in pair for name in names}
    given = {
        name for name in every if vars(args)[name] is not None and vars(args)[name] is not False
    }
    needed, allowed = _OPTIONS[kind]
    if unused := sorted(given - needed - allowed):
        raise InputError(f"--{unused[0]} does not apply to {args.boundary}")
    if missing := sorted(needed - given):
        raise InputError(f"{args.boundary} needs --{missing[0]}")
    if "ranks" in given and (unused := sorted(given & {"plot", *_SPECTRUM})):
        raise InputError(f"--{unused[0]} does not go with --ranks")
    any_width = args.boundary == "periodic" and given == {"ranks", "size"}
    if kind == "axis" and not any_width and not given & {"sigma", "kernel"}:
        raise InputError(f"{args.boundary} needs --sigma or --kernel")
    return kind


def _listed(text: str) -> list[str]:
    return [entry.strip() for entry in text.split(",")]


def _whole(text: str, option: str) -> list[int]:
    try:
        return [int(entry) for entry in _listed(text)]
    except ValueError:
        raise InputError(f"{option} takes whole numbers, not {text[:40]!r}") from None


def _size(args: argparse.Namespace) -> int | None:
    size, *others = [None] if args.size is None else _whole(args.size, "--size")
    if others:
        raise InputError(f"one axis has one size; for two, write {args.boundary},{args.boundary}")
    return size


def _values(settings: Sequence[str] | None) -> dict[str, str]:
    values: dict[str, str] = {}
    for setting in (entry for text in settings or () for entry in _listed(text)):
        name, equals, value = (part.strip() for part in setting.partition("="))
        if not equals or name in values:
            raise InputError(f"--set takes NAME=VALUE, once for each name, not {setting!r}")
        values[name] = value
    return values


def _on_axis(args: argparse.Namespace, modes: int | None) -> Any:
    from theory import predict

    kernel = {"kernel": args.kernel, "values": _values(args.set)}
    solve = predict.periodic if args.boundary.strip() == "periodic" else predict.open
    return solve(args.sigma, _size(args), modes, steps=args.steps, **kernel)


def _model(args: argparse.Namespace, kind: str) -> tuple[Any, Answer]:
    from theory import predict

    if kind == "axis":
        found = _on_axis(args, args.modes)
        sigma = None if found.sigma is None else str(found.sigma)
        return found, {"boundary": found.boundary, "sigma": sigma, "size": found.size}
    if kind == "product":
        axes = _listed(args.boundary)
        sigmas, sizes = _listed(args.sigma), _whole(args.size, "--size")
        found = predict.product(axes, sigmas, sizes, args.modes, steps=args.steps)
        widths = [str(side.sigma) for side in found.sides]
        return found, {"boundary": ",".join(axes), "sigma": widths, "size": sizes}
    if kind == "hierarchy":
        found = predict.hierarchy(args.branching, _listed(args.levels), args.modes)
    else:
        found = predict.theorem_5(_listed(args.seasonal), _listed(args.strengths), args.modes)
    return found, {"labels": found.labels, "size": found.words}


def _checked(name: str | None, *suffixes: str) -> Path | None:
    if name is not None and Path(name).suffix.lower() not in suffixes:
        raise InputError(f"cannot write {name}: its name must end in {' or '.join(suffixes)}")
    return None if name is None else check_writable(name)


def _spectrum(args: argparse.Namespace, kind: str) -> tuple[Answer, list[str]]:
    output = _checked(args.output, ".csv", ".npy")
    plot = _checked(args.plot, ".png", ".pdf", ".svg")
    prediction, model = _model(args, kind)
    answer = prediction.decimals(15 if args.digits is None else args.digits) | model
    answer["basis"] = prediction.basis
    with ExitStack() as files:
        if output:
            _write_coordinates(prediction.coordinates, files.enter_context(replacing(output)))
        if plot:
            from verify.report.prediction_plot import draw

            draw(prediction).savefig(files.enter_context(replacing(plot)))
    columns = {"mode": [f"{mode:>4}" for mode in range(1, prediction.modes + 1)]}
    if "labels" in answer:
        columns["kind"] = answer["labels"]
    elif any(numbers := answer["wavenumbers"]):
        shown = (", ".join(k) if isinstance(k, list) else k or "a mixture" for k in numbers)
        columns["wavenumber"] = list(shown)
    lines = _table(columns | {"eigenvalue": answer["eigenvalues"]})
    if prediction.basis == "computed":
        lines.append("computed: no proved formula applies, and only the certain digits are shown")
    elif args.kernel and prediction.sigma is None:
        order = "" if prediction.size else "; that these are the top modes is computed"
        lines.append(f"proved: from the formulas that `eigenproof derive` gives{order}")
    return answer, lines


def _table(columns: dict[str, list[str]]) -> list[str]:
    padded = (
        [cell.ljust(max(map(len, [title, *cells]))) for cell in (title, *cells)]
        for title, cells in columns.items()
    )
    return ["  ".join(row).rstrip() for row in zip(*padded, strict=True)]


def _write_coordinates(coordinates: Any, path: Path) -> None:
    import numpy as np

    with path.open("wb") as file:
        if path.suffix.lower() == ".npy":
            np.save(file, coordinates)
        else:
            header = ",".join(f"pc{mode + 1}" for mode in range(coordinates.shape[1]))
            np.savetxt(file, coordinates, fmt="%.17g", delimiter=",", header=header, comments="")


def _decoding(args: argparse.Namespace) -> tuple[Answer, list[str]]:
    from theory.predict import curves

    ranks, size, boundary = _whole(args.ranks, "--ranks"), _size(args), args.boundary.strip()
    if proved := args.kernel is None and (boundary == "periodic" or size is None):
        sigma = None if args.sigma is None else _on_axis(args, 1).sigma
        errors = curves.decoding_error(boundary, ranks, size=size, sigma=sigma)
        shown = [f"{error:.14g}" for error in errors]
    elif size is None:
        raise InputError("the decoding error of a kernel needs --size")
    else:
        modes = max(1, *ranks) + (args.kernel is not None)  # one more shows the gap below the last
        shown = curves.certain_read_out(_on_axis(args, min(modes, size - 1)), ranks, 8)
    answer = {"ranks": ranks, "errors": shown, "basis": "proved" if proved else "computed"}
    lines = _table({"rank": [f"{rank:>4}" for rank in ranks], "squared error": shown})
    return answer, lines + ["computed: by least squares on the coordinates"] * (not proved)


def _safe_dimension(args: argparse.Namespace) -> tuple[Answer, list[str]]:
    import numpy as np

    from theory import predict

    rows = _whole(args.rows, "--rows")
    try:
        matrix = np.lib.format.open_memmap(args.matrix, mode="r")
    except (ValueError, EOFError) as error:
        raise InputError(f"{args.matrix} is not a .npy file of numbers: {error}") from None
    safe = predict.largest_safe_dimension(matrix, rows, tolerance=args.tolerance)
    if not safe.dimension:
        return asdict(safe) | {"basis": "proved"}, ["No dimension is certified safe."]
    return asdict(safe) | {"basis": "proved"}, [
        f"The largest safe dimension is {safe.dimension}.",
        f"The rows' Gram matrix, of norm {safe.gram_norm:.4g}, moves by at most {safe.bound}.",
        f"Every safe dimension: {', '.join(map(str, safe.dimensions))}",
    ]
