"""The empirical claims. A negative finding is a result, so only an error fails a test."""

import pytest

from theory.errors import InputError
from verify.measure.claims import MEASUREMENTS
from verify.plugin import record


@pytest.mark.parametrize("measurement", MEASUREMENTS, ids=lambda m: m.id.replace("-", "_"))
def test_measurement(request, measurement):
    about = {"id": measurement.id, "title": measurement.title, "rule": measurement.rule}
    entry = record(request, "measurement", claims=[measurement.claim], status="not-run", **about)
    entry["summary"] = f"It needs --{measurement.needs}."
    if not (source := request.config.getoption(measurement.needs)):
        pytest.skip(entry["summary"])
    entry["summary"] = "It stopped with an error."
    try:
        finding = measurement.run(source)
    except InputError as error:
        entry["summary"] = str(error)
        pytest.skip(entry["summary"])
    assert finding.status in ("supported", "mixed", "not-supported")
    entry.update(status=finding.status, summary=finding.summary, figures=finding.figures)
