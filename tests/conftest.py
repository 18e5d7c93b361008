import os

import pytest
from hypothesis import HealthCheck, settings

from tests.support.boxes import Boxes

if "PYTEST_XDIST_WORKER" in os.environ:  # engines that compete for a core spin in wait
    os.environ.setdefault("CODE4LOGIC_THREADS", "1")
    os.environ.setdefault("OMP_NUM_THREADS", "1")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=200,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture
def model(monkeypatch):
    """A loopback endpoint for sentences about boxes. In this process, retries do not wait."""
    monkeypatch.setattr("code4logic.models.endpoint_retry.FIRST_PAUSE", 0.0005)
    with Boxes() as boxes:
        yield boxes
