import itertools
import threading

import pytest

from code4logic.batch.ordered import LOOK_AHEAD, as_finished, in_order


def test_results_keep_their_order_while_others_pass_a_stalled_item():
    last_done = threading.Event()

    def work(number):
        if number == 0:
            assert last_done.wait(30)
        if number == 999:
            last_done.set()
        return -number

    assert list(in_order(work, range(1000), jobs=2)) == [-n for n in range(1000)]


def test_all_jobs_run_at_one_time():
    together = threading.Barrier(5, timeout=30)
    assert sorted(as_finished(lambda _: together.wait(), range(5), jobs=5)) == [0, 1, 2, 3, 4]


@pytest.mark.parametrize(("mapping", "bound"), [(in_order, LOOK_AHEAD + 4), (as_finished, 8)])
def test_an_endless_input_is_read_only_so_far_ahead(mapping, bound):
    numbers = itertools.count()
    results = mapping(str, numbers, jobs=4)
    assert len(list(itertools.islice(results, 10))) == 10
    results.close()
    assert next(numbers) <= 10 + bound


@pytest.mark.parametrize("mapping", [in_order, as_finished])
def test_an_error_in_the_function_or_the_input_is_raised(mapping):
    with pytest.raises(ZeroDivisionError):
        list(mapping(lambda n: 1 / n, [2, 1, 0, 3], jobs=2))
    with pytest.raises(ValueError, match="three"):
        list(mapping(abs, map(int, ["1", "three"]), jobs=2))


def test_no_items_give_no_results():
    assert list(in_order(abs, [], jobs=3)) == []
