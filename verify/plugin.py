"""The pytest plugin: its options, and the ledger at the end of a run.

Tests hand their findings over in their reports, so that pytest-xdist's workers can too.
A theorem file imports this before pytest sees it, which would warn but for PYTEST_DONT_REWRITE.
"""

import argparse
import gc
import json
import sys
from collections.abc import Callable, Generator
from pathlib import Path
from types import FunctionType
from typing import Any

import pytest

from theory.catalogue import position
from theory.errors import InputError
from theory.result import seldom_collecting
from theory.tactics import routes
from verify import cases
from verify.files import check_writable, replacing
from verify.report import ledger, terminal

REPLAYS = "_eigenproof_replays"  # in a test module, every `replay` test that it has made
_PROPERTY = "eigenproof"
_USUAL_CASES = 100  # drawn to learn which kinds of value a comparison takes


def _between(low: int, high: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not low <= int(text) <= high:
            raise argparse.ArgumentTypeError(f"must be from {low} to {high}")
        return int(text)

    return whole_number


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("eigenproof").addoption
    add("--examples", type=_between(1, 10**6), default=200, metavar="N", help="cases a result")
    add("--digits", type=_between(1, 1000), default=50, metavar="N", help="digits to agree to")
    add("--seed", type=int, default=0, metavar="N", help="seed for the cases")
    add("--case", metavar="JSON", help="run only this case, as a failure prints it")
    add("--mutate", action="store_true", help="also check that wrong formulas are caught")
    add("--report", metavar="FILE", help="write the ledger as JSON")
    add("--corpus", metavar="FILE", help="measure C4, C5 and C6 on this text or these counts")
    add("--model", metavar="NAME", help="measure C8 on this Hugging Face model")


def pytest_configure(config: pytest.Config) -> None:
    try:
        if config.option.report:
            check_writable(config.option.report)
        if config.option.corpus and not Path(config.option.corpus).is_file():
            raise InputError(f"there is no file {config.option.corpus}")
        if config.option.case is not None:
            cases.decode(config.option.case)
    except InputError as error:
        raise pytest.UsageError(str(error)) from None
    if config.option.mutate:  # a mutant's allowance is measured on a full search
        routes.guide().enabled = False
    if not hasattr(config, "workerinput"):
        config.pluginmanager.register(_Collector(config))


@pytest.hookimpl(wrapper=True)
def pytest_collection() -> Generator[None, object, object]:
    """What is imported lives to the end of the run, so searching it for garbage is waste."""
    with seldom_collecting():
        collected = yield
        gc.freeze()
    return collected


def pytest_unconfigure() -> None:
    """Python would free every term as it exits, unless a cycle that it never scans holds them."""
    modules = (module for name, module in [*sys.modules.items()] if name.startswith("theory."))
    cycle: list[object] = [vars(module).copy() for module in modules]
    cycle.append(cycle)
    gc.freeze()


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    """With --mutate, each `replay` test gains one test for each formula and statement."""
    if (result := getattr(metafunc.function, "result", None)) and metafunc.config.option.mutate:
        from verify.mutation.trial import targets

        names = targets(result)
        metafunc.parametrize(
            "mutation_target", [None, *names], ids=["replay", *(f"mutate-{n}" for n in names)]
        )


def pytest_itemcollected(item: pytest.Item) -> None:
    """Let -k take an id as `eigenproof list` spells it."""
    item.extra_keyword_matches |= {name.replace("_", "-") for name in (item.path.stem, item.name)}
    tests = vars(getattr(item, "module", item)).values()
    ids = {
        test.result.id
        for test in tests
        if isinstance(test, FunctionType) and hasattr(test, "result")
    }
    item.extra_keyword_matches |= ids if len(ids) == 1 else set()


@pytest.hookimpl(trylast=True)  # after -k has made its choice
def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    """Run the results in reading order, so that a worker has the lemmas that the next one needs."""
    try:
        _require_distinct_ids(items)
        _require_no_lost_test(items)
        if config.option.case is not None:
            _keep_to_case(config, items)
    except InputError as error:
        raise pytest.UsageError(str(error)) from None
    if _are_built_in(items):
        items.sort(key=lambda item: position(item.path.stem.partition("_")[2].replace("_", "-")))


def _are_built_in(items: list[pytest.Item]) -> bool:
    return all(item.path.is_relative_to(Path(__file__).parent) for item in items)


def is_brief(session: pytest.Session) -> bool:
    """Whether only the short ledger will be seen. A user's statements are always typeset."""
    option, items = session.config.option, session.items
    results = {getattr(getattr(item, "function", None), "about", None) for item in items} - {None}
    may_be_long = option.report or option.verbose > 0 or option.maxfail or len(results) < 2
    return not may_be_long and _are_built_in(items)


def _require_distinct_ids(items: list[pytest.Item]) -> None:
    """The ledger goes by id, so one result would be given the other's status."""
    first: dict[str, tuple[object, str]] = {}
    for item in items:
        if result := getattr(getattr(item, "function", None), "about", None):
            other, place = first.setdefault(result.id, (result, item.nodeid))
            if other is not result:
                raise InputError(f"{place} and {item.nodeid} test two results called {result.id}")


def _require_no_lost_test(items: list[pytest.Item]) -> None:
    """A second `test_proof = replay(...)` in one file would drop the first result unseen."""
    for module in {getattr(item, "module", None) for item in items}:
        for test in getattr(module, REPLAYS, ()):
            if not any(value is test for value in vars(module).values()):
                raise InputError(
                    f"the proof of {test.result.id} would not be checked: "
                    "give each result's test a name of its own"
                )


def _keep_to_case(config: pytest.Config, items: list[pytest.Item]) -> None:
    """Leave out the comparisons that have other parameters than those of --case."""
    case = cases.decode(config.option.case)
    functions = {item: getattr(item, "function", None) for item in items}
    compared = {item: c for item, f in functions.items() if (c := getattr(f, "comparison", None))}
    others = [item for item, comparison in compared.items() if not comparison.takes(case)]
    if len(others) == len(compared):
        wanted = [*dict.fromkeys(", ".join(c.parameters) for c in compared.values())]
        advice = f"they take {'; or '.join(wanted)}" if 0 < len(wanted) < 4 else "name its test"
        raise InputError(f"--case fits none of the selected comparisons: {advice}")
    for item, comparison in compared.items():
        if item not in others:
            cases.require_like(case, comparison.chosen(_USUAL_CASES, 0))
    config.hook.pytest_deselected(items=others)
    items[:] = [item for item in items if item not in others]


@pytest.fixture
def mutation_target() -> None:
    """What a `replay` test mutates: without --mutate, nothing."""


def record(request: pytest.FixtureRequest, kind: str, /, **facts: Any) -> dict[str, Any]:
    """Start a test's entry in the ledger. It counts only if the test then passes."""
    entry = {"test": kind, **facts}
    request.node.user_properties.append((_PROPERTY, entry))
    return entry


class _Collector:
    def __init__(self, config: pytest.Config) -> None:
        self._config, self._entries = config, dict[str, dict[str, Any]]()
        self._ledger: dict[str, Any] = {}
        self._started: set[str] = set()

    def pytest_runtest_logstart(self, location: tuple[str, int | None, str]) -> None:
        """Say which result a run is on, where pytest shows only dots, as it does in parallel."""
        reporter = self._config.pluginmanager.get_plugin("terminalreporter")
        name = Path(location[0]).stem.removeprefix("test_").replace("_", "-")
        ours = location[0].startswith("verify") and self._config.option.verbose == 0
        if ours and reporter and not reporter.showfspath and name not in self._started:
            self._started.add(name)
            reporter.write(f" {name} ", flush=True)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        decisive = report.when == "call" or report.failed
        for name, entry in report.user_properties:
            if name == _PROPERTY and isinstance(entry, dict) and decisive:
                self._entries[report.nodeid] = {**entry, "outcome": report.outcome}

    def pytest_sessionfinish(self, exitstatus: int) -> None:
        entries = [self._entries[test] for test in sorted(self._entries)]
        checked = any(entry["outcome"] == "passed" for entry in entries)  # not so under --co
        self._ledger = ledger.assemble(entries, passed=exitstatus == 0 and checked)
        if self._config.option.report and exitstatus != pytest.ExitCode.USAGE_ERROR:
            with replacing(self._config.option.report) as scratch:
                scratch.write_text(json.dumps(self._ledger, indent=2) + "\n", encoding="utf-8")

    def pytest_terminal_summary(self, terminalreporter: Any, exitstatus: int) -> None:
        if self._entries:
            terminal.write(self._ledger, terminalreporter, self._config.option.verbose > 0)
        elif exitstatus == pytest.ExitCode.NO_TESTS_COLLECTED and not self._config.option.keyword:
            terminalreporter.line("To be checked, a result needs `test_proof = replay(result)`.")
