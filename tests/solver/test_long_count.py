"""Executors and checkpoints, which work with the extra `fast` and without it."""

import json
import shutil
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import oracle
from support.driver import python, queens, start
from support.samples import FIXTURES

from eightqueens import count

SAMPLE = FIXTURES / "checkpoint-v1.json"


def test_any_executor_does_the_work():
    class Watched(ThreadPoolExecutor):
        tasks = 0

        def submit(self, *arguments):
            self.tasks += 1
            return super().submit(*arguments)

    with Watched(2) as executor:
        assert (count(8, executor=executor), executor.tasks > 0) == (92, True)


def test_on_a_local_dask_cluster():
    code = """if __name__ == "__main__":
        from dask.distributed import Client, LocalCluster
        from eightqueens import count
        options = dict(host="127.0.0.1", dashboard_address=None, worker_dashboard_address=None)
        quiet = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
        options |= dict(n_workers=2, threads_per_worker=1, scheduler_kwargs=quiet)
        with LocalCluster(**options) as cluster:
            with Client(cluster) as client:
                executor = client.get_executor()
                print(count(14, executor=executor), count(9, distinct=True, executor=executor))
    """
    assert python(code).split() == ["365596", "46"]


def test_playing_and_small_counts_never_import_numba():
    code = """import sys, eightqueens.cli, eightqueens.web.server
try:
    eightqueens.cli.main()
finally:
    print(eightqueens.count(10), "numba" in sys.modules)"""
    assert python(code).endswith("724 False\n")


@pytest.fixture
def without_numba(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['numba'] = None")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))


@pytest.mark.usefixtures("without_numba")
def test_without_the_extra_a_long_count_mentions_it_and_a_short_one_does_not():
    assert queens("count", 10) == (0, "724\n", "")
    with start("count", 19, "--jobs", 1) as counter:
        assert "[fast]" in counter.stderr.readline()
        time.sleep(1)
        counter.kill()
        assert counter.communicate() == ("", "")


def test_a_killed_count_continues_from_its_checkpoint(tmp_path, monkeypatch):
    file = tmp_path / "count.json"
    with monkeypatch.context() as slowly:
        (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['numba'] = None")
        slowly.setenv("PYTHONPATH", str(tmp_path))
        with start("count", 15, "--checkpoint", file, "--jobs", 1) as counter:
            while not (file.exists() and json.loads(file.read_text())["finished"]):
                assert counter.poll() is None
                time.sleep(0.05)
            counter.kill()
    assert queens("count", 15, "--checkpoint", file) == (0, "2279184\n", "")
    assert json.loads(file.read_text())["finished"] == [[[], 8 * 2279184]]
    assert queens("count", 15, "--checkpoint", file).out == "2279184\n"


def test_the_version_1_checkpoint_opens(tmp_path):
    file = shutil.copy(SAMPLE, tmp_path)
    assert queens("count", 11, "--distinct", "--checkpoint", file) == (0, "341\n", "")


@pytest.mark.parametrize(
    ("spoil", "arguments", "cause"),
    [
        (lambda text: text[:-20], [11, "--distinct"], "damaged"),
        (lambda text: text.replace("]],", "]],1", 1), [11, "--distinct"], "damaged"),
        (lambda text: "my notes", [11, "--distinct"], "not a checkpoint"),
        (lambda text: text.replace('"version":1', '"version":2'), [11, "--distinct"], "newer"),
        (str, [12, "--distinct"], '"size" differs'),
        (str, [11], '"distinct" differs'),
        (str, [11, "--distinct", "--place", "a1"], '"queens" differs'),
    ],
)
def test_a_bad_checkpoint_is_refused_and_kept(tmp_path, spoil, arguments, cause):
    file = tmp_path / "count.json"
    file.write_text(spoilt := spoil(SAMPLE.read_text()))
    result = queens("count", *arguments, "--checkpoint", file)
    assert (result.code, result.out, cause in result.err, file.read_text()) == (2, "", True, spoilt)


def test_a_checkpoint_that_cannot_be_written_is_refused_at_once(tmp_path):
    assert queens("count", 27, "--checkpoint", tmp_path / "absent" / "count.json").code == 2


@pytest.mark.usefixtures("without_numba")
def test_without_the_extra_several_processes_share_a_count():
    assert queens("count", 14, "--jobs", 2).out == f"{oracle.ALL[13]}\n"


def test_a_fault_in_the_kernel_is_reported_and_the_count_goes_on(tmp_path, monkeypatch):
    (tmp_path / "numba.py").write_text("raise ImportError('needs an older NumPy')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    result = queens("count", 14)
    assert (result.out, result.err.count("needs an older NumPy")) == ("365596\n", 1)
