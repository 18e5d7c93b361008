import os
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from code4logic.models.storage import cache_folder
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


def pytest_configure(config):
    """Replies go to a cache of this run's own. Only the downloaded models are the user's."""
    if "PYTEST_XDIST_WORKER" not in os.environ:
        models, own = cache_folder() / "models", Path(tempfile.mkdtemp())
        models.mkdir(parents=True, exist_ok=True)
        (own / "models").symlink_to(models.resolve(), target_is_directory=True)
        os.environ["CODE4LOGIC_CACHE_DIR"] = str(own)
        config.add_cleanup(lambda: shutil.rmtree(own, ignore_errors=True))


@pytest.fixture
def model(monkeypatch):
    """A loopback endpoint for sentences about boxes. In this process, retries do not wait."""
    monkeypatch.setattr("code4logic.models.endpoint.retry.FIRST_PAUSE", 0.0005)
    with Boxes() as boxes:
        yield boxes
