"""A confirmed erratum is a passing check. One whose witness stops working fails the run."""

import pytest

from theory.catalogue import modules
from theory.errata.table import ERRATA
from verify.plugin import record
from verify.report.entries import describe_erratum


@pytest.mark.parametrize("name", ERRATA, ids=lambda name: name.replace("-", "_"))
def test_erratum(request, name):
    erratum = ERRATA[name]
    entry = record(request, "erratum", id=name, kind=erratum.kind, order=list(ERRATA).index(name))
    entry.update(describe_erratum(erratum))
    assert entry["confirmed"], entry["witness"]
    assert set(erratum.results) <= set(modules())
