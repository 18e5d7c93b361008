import pytest

from code4logic.models import free_cores


@pytest.mark.parametrize(("gained", "free"), [(20, 2), (18, 2), (13, 1), (2, 1), (70, 7)])
def test_free_cores_are_those_idle_or_working_for_us(monkeypatch, gained, free):
    with monkeypatch.context() as patch:
        patch.setattr(free_cores, "_available", iter([100, 100 + gained]).__next__)
        patch.setattr(free_cores.CoreWatch, "seconds", 10)
        assert free_cores.CoreWatch().free() == free


def test_a_system_that_does_not_tell(monkeypatch):
    monkeypatch.delattr("os.sched_getaffinity", raising=False)
    assert free_cores.CoreWatch().free() is None
