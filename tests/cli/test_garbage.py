import subprocess
import sys

import pytest

from hogwarts_mud.cli import garbage


class Heap:
    def __init__(self, monkeypatch):
        self.live, self.garbage, self.people, self.collections = 400_000, 0, 0, 0
        monkeypatch.setattr(garbage.sys, "getallocatedblocks", lambda: self.live + self.garbage)
        monkeypatch.setattr(garbage.gc, "collect", self.collect)
        self.check = garbage.GarbageCollector(lambda: self.people).check

    def collect(self):
        self.garbage, self.collections = 0, self.collections + 1


@pytest.fixture
def heap(monkeypatch):
    heap = Heap(monkeypatch)
    for _ in range(50):
        heap.people += 100
        heap.live += 100 * 800
        heap.check()
    return heap


def test_people_arriving_and_playing_cause_no_full_collection(heap):
    assert heap.collections == 0


def test_garbage_is_collected_seldom_and_stays_within_a_half_of_what_is_live(heap):
    for _ in range(100):
        heap.garbage += 100_000
        heap.check()
        assert heap.garbage <= heap.live / 2
    assert heap.collections == 5


def test_what_a_crowd_leaves_behind_is_collected(heap):
    heap.people, heap.live, heap.garbage = 0, 400_000, 1_000_000
    heap.check()
    heap.check()
    assert heap.collections == 1


def test_serving_does_not_load_numpy_and_it_can_still_be_loaded():
    imports = "import sys, hogwarts_mud.cli.main, hogwarts_mud.cli.serve"
    code = f"{imports}; print('numpy' in sys.modules); import numpy"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
