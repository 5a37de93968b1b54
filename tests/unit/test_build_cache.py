import os
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from petit_build import cache
from petit_build.cache import cached, fingerprint, work_folder


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PETIT_AGENT_CACHE", str(tmp_path / "cache"))


def source_folder(parent):
    (parent / "source").mkdir(parents=True)
    (parent / "source" / "a.txt").write_text("one")
    return parent / "source"


def age(folder, seconds):
    os.utime(folder, (time.time() - seconds,) * 2)


def test_a_step_runs_again_only_when_content_changes(tmp_path):
    source, same_elsewhere = source_folder(tmp_path / "x"), source_folder(tmp_path / "y")
    (same_elsewhere / "__pycache__").mkdir()
    (same_elsewhere / "__pycache__" / "a.pyc").write_text("leftover")
    runs = []

    first = cached("step", [source], runs.append)
    assert cached("step", [same_elsewhere], runs.append) == first
    assert len(runs) == 1

    (source / "a.txt").write_text("two")
    cached("step", [source], runs.append)
    (source / "a.txt").rename(source / "b.txt")
    cached("step", [source], runs.append)
    assert len(runs) == 3


def test_inputs_do_not_run_together():
    assert fingerprint(["ab", "c"]) != fingerprint(["a", "bc"])


def test_a_failed_step_leaves_no_result():
    def fail(folder):
        (folder / "half").touch()
        raise RuntimeError

    with pytest.raises(RuntimeError):
        cached("step", [], fail)
    result = cached("step", [], lambda folder: (folder / "whole").touch())
    assert [file.name for file in result.iterdir()] == ["whole"]


def test_simultaneous_builds_share_one_run():
    runs = []

    def build(folder):
        runs.append(folder)
        for number in range(200):
            (folder / str(number)).touch()

    with ThreadPoolExecutor(8) as pool:
        counts = pool.map(lambda _: len([*cached("step", [], build).iterdir()]), range(8))
    assert list(counts) == [200] * 8
    assert len(runs) == 1


def test_old_results_are_dropped_but_not_those_in_use():
    results = [cached("step", [str(number)], lambda _: None) for number in range(6)]
    assert all(result.exists() for result in results)

    for rank, result in enumerate(results):
        age(result, cache.IN_USE_SECONDS + 60 + rank)
    with work_folder("held") as held:
        age(held, cache.FORGOTTEN_SECONDS + 60)
        cached("other", [], lambda _: None)
        assert held.exists()
    assert [result for result in results if result.exists()] == results[: cache.RESULTS_KEPT]
    assert not held.exists()
