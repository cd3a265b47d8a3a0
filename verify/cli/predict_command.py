"""`eigenproof predict`: the exponential kernel's wavenumbers, eigenvalues and coordinates."""

import argparse
import json
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from theory.errors import InputError
from verify.files import check_writable, replacing

if TYPE_CHECKING:
    from theory.predict import Prediction


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("boundary", choices=["periodic", "open"], help="a ring like months, or a line like years")
    add("--sigma", required=True, metavar="S", help="the kernel's width: 0.3, 3/10 or 3e-1")
    add("--steps", action="store_true", help="sigma is in lattice steps, not in half-lengths")
    add("--size", type=int, metavar="L", help="the number of words (default: the continuum)")
    add("--modes", type=int, metavar="R", help="how many (default: 12, or all if fewer)")
    add("--digits", type=int, default=15, metavar="N", help="significant digits (default: 15)")
    add("-o", "--output", metavar="FILE", help="write the PCA coordinates, as .csv or .npy")
    add("--plot", metavar="FILE", help="draw the modes, as .png, .pdf or .svg")


def _checked(name: str | None, *suffixes: str) -> Path | None:
    if name is not None and Path(name).suffix.lower() not in suffixes:
        raise InputError(f"cannot write {name}: its name must end in {' or '.join(suffixes)}")
    return None if name is None else check_writable(name)


def run(args: argparse.Namespace) -> int:
    output, plot = (
        _checked(args.output, ".csv", ".npy"),
        _checked(args.plot, ".png", ".pdf", ".svg"),
    )
    from theory import predict

    solve = predict.periodic if args.boundary == "periodic" else predict.open
    prediction = solve(args.sigma, args.size, args.modes, steps=args.steps)
    numbers = prediction.decimals(args.digits)
    with ExitStack() as files:
        if output:
            _write_coordinates(prediction, files.enter_context(replacing(output)))
        if plot:
            from verify.report.prediction_plot import draw

            draw(prediction).savefig(files.enter_context(replacing(plot)))
    if args.json:
        model = {"boundary": args.boundary, "sigma": str(prediction.sigma), "size": args.size}
        print(json.dumps(numbers | model))
        return 0
    width = max(map(len, [*numbers["wavenumbers"], "wavenumber"]))
    print(f"mode  {'wavenumber':<{width}}  eigenvalue")
    for mode, row in enumerate(zip(numbers["wavenumbers"], numbers["eigenvalues"], strict=True), 1):
        print(f"{mode:>4}  {row[0]:<{width}}  {row[1]}")
    return 0


def _write_coordinates(prediction: "Prediction", path: Path) -> None:
    import numpy as np

    coordinates = prediction.coordinates
    with path.open("wb") as file:
        if path.suffix.lower() == ".npy":
            np.save(file, coordinates)
        else:
            header = ",".join(f"pc{mode}" for mode in range(1, prediction.modes + 1))
            np.savetxt(file, coordinates, fmt="%.17g", delimiter=",", header=header, comments="")
