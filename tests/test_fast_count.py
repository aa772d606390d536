import json
import os
import random
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path

import oracle
import pytest
from driver import WIN, posix_only, queens, start

from eightqueens import Board, count
from eightqueens.solver.counting import count_in_units, total
from eightqueens.solver.engine import PythonEngine

pytest.importorskip("numba")
from eightqueens.solver.fast.engine import FastEngine, supported_paths

# LLVM can lower the AVX-512 path for any processor, so its logic is tested everywhere.
PATHS = sorted({*supported_paths(), "avx512"})
SAMPLE = Path(__file__).parent / "fixtures/checkpoint-v1.json"


def count_with(engine, board, **options):
    return total(count_in_units(board, engine=engine, **options))


def python(code, **variables):
    command = [sys.executable, "-c", code]
    return subprocess.check_output(
        command, env=os.environ | variables, text=True, input="\n".join(WIN)
    )


@pytest.mark.parametrize("size", range(1, 16))
def test_every_path_against_pure_python_and_the_published_values(size):
    board = Board(size)
    assert count_with(PythonEngine(), board, jobs=2 if size > 13 else 1) == oracle.ALL[size - 1]
    if size <= 13:
        assert count_with(PythonEngine(), board, distinct=True) == oracle.DISTINCT[size - 1]
    for path in PATHS:
        assert count_with(FastEngine(path), board) == oracle.ALL[size - 1]
        assert count_with(FastEngine(path), board, distinct=True) == oracle.DISTINCT[size - 1]


@pytest.mark.parametrize("path", PATHS)
def test_random_boards_up_to_the_size_limit(path):
    chance, found = random.Random(3), 0
    for size in [*range(1, 28)] * 3:
        given = oracle.random_safe_queens(chance, size, max(size - chance.randint(7, 12), 0))
        blocked = [s for s in oracle.squares(size) if s not in given and chance.random() < 0.05]
        board = Board(size, given, blocked)
        expected = count_with(PythonEngine(), board)
        assert count_with(FastEngine(path), board) == expected
        found += expected * (size > 20)
    assert found > 0


def test_units_finished_by_one_engine_are_accepted_by_the_other():
    board = Board(14)
    by_python = list(islice(count_in_units(board, engine=PythonEngine()), 40))
    finely = FastEngine(open_rows=8)
    done = [unit.address for unit in by_python]
    by_kernel = list(islice(count_in_units(board, engine=finely, done=done, jobs=1), 500))
    rest = list(count_in_units(board, done=done + [unit.address for unit in by_kernel]))
    assert total(by_python + by_kernel + rest) == oracle.ALL[13]
    assert sum(unit.share for unit in by_python + by_kernel + rest) == pytest.approx(1)


def test_a_long_count_with_a_given_queen_moves_to_the_kernel():
    by_column = [int(queens("count", 15, "--place", f"{x},1").out) for x in (1, 8)]
    assert by_column == [count_with(FastEngine("scalar"), Board(15, [(x, 1)])) for x in (15, 8)]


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
                print(count(15, executor=executor), count(9, distinct=True, executor=executor))
    """
    assert python(code).split() == ["2279184", "46"]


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


def test_a_damaged_or_unwritable_numba_cache_still_gives_the_count(tmp_path):
    folder = tmp_path / "cache"
    assert queens("count", 14, NUMBA_CACHE_DIR=str(folder)) == (0, "365596\n", "")
    (index,) = folder.rglob("*count_completions*.nbi")
    index.write_bytes(b"")
    assert queens("count", 14, NUMBA_CACHE_DIR=str(folder)) == (0, "365596\n", "")
    assert index.stat().st_size > 0
    index.unlink()
    index.mkdir()  # which not even root can read or replace
    assert queens("count", 14, NUMBA_CACHE_DIR=str(folder)) == (0, "365596\n", "")


@posix_only
@pytest.mark.parametrize("delay", [1, 2])
def test_ctrl_c_while_compiling_is_not_swallowed(tmp_path, monkeypatch, delay):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    with start("count", 27, "--checkpoint", tmp_path / "started") as counter:
        while not (tmp_path / "started").exists():
            time.sleep(0.05)
        time.sleep(delay)
        counter.send_signal(signal.SIGINT)
        assert (counter.communicate(timeout=60), counter.returncode) == (("", ""), 130)


def test_the_extra_is_what_counts_a_large_board():
    code = """import eightqueens, eightqueens.solver.engine as engine
engine.PythonEngine.completions = None
print(eightqueens.count(14, distinct=True))"""
    assert python(code) == "45752\n"


def test_a_killed_count_continues_from_its_checkpoint(tmp_path, monkeypatch):
    file = tmp_path / "count.json"
    with monkeypatch.context() as slowly:
        (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['numba'] = None")
        slowly.setenv("PYTHONPATH", str(tmp_path))
        with start("count", 16, "--checkpoint", file, "--jobs", 1) as counter:
            while not (file.exists() and json.loads(file.read_text())["finished"]):
                assert counter.poll() is None
                time.sleep(0.05)
            counter.kill()
    assert queens("count", 16, "--checkpoint", file) == (0, "14772512\n", "")
    assert json.loads(file.read_text())["finished"] == [[[], 8 * 14772512]]
    assert queens("count", 16, "--checkpoint", file).out == "14772512\n"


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
