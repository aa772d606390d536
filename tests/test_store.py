import os
import random
import shutil
import sqlite3
import subprocess
from contextlib import ExitStack, closing
from json import loads
from pathlib import Path

import oracle
import pytest
from driver import QUEENS, SEVEN, WIN, Result, posix_only, queens, said, start, views
from test_puzzles import KNOWN_ID

from eightqueens.coach.puzzles import open_puzzle

FIXTURES = Path(__file__).parent / "fixtures"
POSITION = ["size", "queens", "crosses", "status", "question", "score", "undone", "assisted"]
POSITION += ["shading", "can_redo", "puzzle", "daily", "blocked", "id"]


def records():
    return queens("records", "--json").json()


def play(game, line):
    print(line, file=game.stdin, flush=True)
    return loads(game.stdout.readline())


def moves(columns):
    return [f"{x} {y}" for y, x in enumerate(columns, 1)]


def sql(home, statement):
    with closing(sqlite3.connect(home / "games.sqlite3")) as connection, connection:
        connection.execute(statement)


@pytest.mark.parametrize(
    "lines",
    [
        ["a1", "e2", "undo", "cross h8", "hint", "b2"],
        ["a1", "b2", "y"],
        ["practice 6", "b1", "d2", "f3", "lift d2", "attacks"],
        ["daily 2026-03-14", "cross a1", "cross b1", "cross c1"],
    ],
)
def test_resume_continues_exactly(lines):
    left, resumed = views(lines)[-1], views([], "--resume")[0]
    assert [resumed[key] for key in POSITION] == [left[key] for key in POSITION]


def test_the_opening_offers_an_unfinished_game():
    assert "resume" not in said(views(["c5"])[0])
    seen = views(["继续"])
    assert "resume" in said(seen[0])
    assert seen[1]["queens"] == [[3, 5]]


def test_resuming_nothing_starts_a_game_and_says_so():
    result = queens("--resume", stdin=WIN)
    assert "no unfinished game" in result.err
    assert "Total score: 100" in result.out


def test_nothing_is_stored_without_a_move_or_with_no_save(home):
    views(["hint", "attacks", "9 9", "records", "new"])
    views(WIN, "--no-save")
    assert records()["games"] == []
    assert not home.exists()


def test_bests_keep_kinds_of_game_apart():
    for lines in (["a1", "undo", *WIN], ["hint", *WIN], ["practice", *WIN], [*SEVEN, "h8", "n"]):
        views(lines)
    found = records()
    assert [(g["status"], g["score"], g["assisted"]) for g in found["games"]] == [
        ("lost", 90, False),
        ("won", None, False),
        ("won", 100, True),
        ("won", 85, False),
    ]
    bests = {best["kind"]: (best["score"], best["seconds"] > 0) for best in found["bests"]}
    assert bests == {"unassisted": (85, True), "assisted": (100, True), "practice": (None, True)}
    assert "最高85分" in queens("--lang", "zh", stdin=["记录"]).out


@pytest.mark.parametrize("start_line", [KNOWN_ID, "daily 2026-03-14"])
def test_a_puzzle_solved_twice_counts_once(start_line):
    puzzle = open_puzzle(views([start_line])[-1]["puzzle"])
    rest = [str(queen) for queen in puzzle.solution.queens if queen not in puzzle.board.queens]
    views([start_line, rest[0], "undo", *rest])
    views([start_line, *rest])
    found = records()
    assert (found["puzzles_solved"], [(b["wins"], b["score"]) for b in found["bests"]]) == (
        1,
        [(1, 85)],
    )
    assert found["daily"] == start_line.split()[1:]


def test_the_collection():
    first, other = oracle.solutions(8)[:2]
    mirrored = [9 - x for x in first]
    turned = [9 - (first.index(x) + 1) for x in range(1, 9)]
    news = [said(views(moves(columns))[-1]) for columns in (first, mirrored, turned, first, other)]
    assert "Solution 1 of 92, family 1 of 12. A new family" in news[0]
    assert "family 1 of 12. New: your earlier solution mirrored." in news[1]
    assert "clockwise" in news[2]
    assert "anticlockwise" not in news[2]
    assert "found this one before" in news[3]
    assert "Solution 2 of 92, family 2 of 12. A new family" in news[4]
    families = records()["families"]
    assert [family["found"] for family in families] == [3, 1] + [0] * 10
    assert sorted(family["members"] for family in families) == [4] + [8] * 11
    assert [family["columns"] for family in families[2:]] == [None] * 10


@pytest.mark.parametrize("seed", range(4))
def test_a_kill_loses_no_move_that_was_shown(seed):
    with start("--json") as game:
        game.stdout.readline()
        print("a1\nundo\n" * 200, file=game.stdin, flush=True)
        for _ in range(random.Random(seed).randint(1, 60)):
            game.stdout.readline()
        shown = [game.stdout.readline()]
        game.kill()
        shown += [line for line in game.stdout if line.endswith("\n")]
    assert views([], "--resume")[0]["revision"] >= loads(shown[-1])["revision"] > 0


@pytest.mark.parametrize("damaged", [False, True])
def test_twenty_games_at_once_all_count(home, damaged):
    if damaged:
        home.mkdir()
        (home / "games.sqlite3").write_bytes(b"not a database" * 100)
    with ExitStack() as stack:
        games = [stack.enter_context(start("--json")) for _ in range(20)]
        for game in games:
            print(*WIN, sep="\n", file=game.stdin, flush=True)
        for game in games:
            game.communicate()
    assert [game["score"] for game in records()["games"]] == [100] * 20
    assert len(list(home.glob("damaged-*"))) == damaged


def test_two_windows_on_one_game_both_keep_their_moves():
    views(["a1"])
    with start("--json", "--resume") as one, start("--json", "--resume") as other:
        one.stdout.readline(), other.stdout.readline()
        assert play(one, "e2")["warnings"] == []
        assert "Another window" in play(other, "c2")["warnings"][0]
        assert play(one, "h3")["warnings"] == play(other, "undo")["warnings"] == []
    assert sorted(game["score"] for game in records()["games"]) == [15, 50]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"junk" + data[4:],
        lambda data: data[:5000],
        lambda d: d[:4096] + b"\xff" * 20000,
    ],
)
def test_a_damaged_store_is_set_aside(home, spoil):
    views(["a1"])
    spoilt = spoil((home / "games.sqlite3").read_bytes())
    (home / "games.sqlite3").write_bytes(spoilt)
    result = queens(stdin=WIN)
    (aside,) = home.glob("damaged-*")
    assert (aside.read_bytes(), result.err.count(str(aside))) == (spoilt, 1)
    assert [game["score"] for game in records()["games"]] == [100]


@pytest.mark.parametrize(
    "change",
    [
        "log = 'place a1,place a1'",
        "log = x'ff00'",
        "score = 999",
        "size = 'big'",
        "played = 'x'",
        "seconds = 'x'",
        "puzzle = 7",
        "level = 'odd'",
    ],
)
def test_one_bad_record_does_not_hide_the_rest(home, change):
    for lines in (["c5"], ["a1", "undo", *WIN], ["d4"], WIN):
        views(lines)
    sql(home, f"UPDATE games SET {change} WHERE score = 100 OR log = 'place d4'")
    found = records()
    assert ([game["score"] for game in found["games"]], found["damaged"]) == ([85, 30], 2)
    assert [best["score"] for best in found["bests"]] == [85]
    assert views([], "--resume")[0]["queens"] == [[3, 5]]


def test_a_store_without_our_table_is_set_aside(home):
    views(["a1"])
    sql(home, "ALTER TABLE games RENAME TO other")
    assert "damaged" in queens(stdin=WIN).err
    assert [game["score"] for game in records()["games"]] == [100]


def test_a_newer_store_is_left_untouched(home):
    views(["a1"])
    sql(home, "PRAGMA user_version = 99")
    before = {path: path.read_bytes() for path in home.iterdir()}
    result = queens(stdin=WIN)
    assert (result.err.count("newer release"), "Total score: 100" in result.out) == (1, True)
    assert {path: path.read_bytes() for path in home.iterdir()} == before


def test_leaving_claims_to_have_saved_only_what_was(home):
    assert "Saved" in said(views(["a1", "quit"])[-1])
    with start("--json", "--resume") as game:
        game.stdout.readline()
        sql(home, "PRAGMA user_version = 99")
        play(game, "e2")
        assert "Saved" not in said(play(game, "quit"))


def assert_one_warning(result):
    assert len(result.err.splitlines()) == 1
    assert "cannot be saved" in result.err
    assert "Total score: 100" in result.out


def test_a_folder_that_is_a_file(home):
    home.write_text("mine")
    assert_one_warning(queens(stdin=WIN))
    assert home.read_text() == "mine"


@posix_only
def test_a_full_disk(home):
    views(["c5"])
    limited = ["sh", "-c", 'ulimit -f 1; exec "$@"', "sh", *QUEENS]
    done = subprocess.run(limited, input="\n".join(WIN), capture_output=True, encoding="utf-8")
    assert_one_warning(Result(done.returncode, done.stdout, done.stderr))
    assert views([], "--resume")[0]["queens"] == [[3, 5]]


@posix_only
def test_a_read_only_folder(home):
    views(["c5"])
    home.chmod(0o500)
    # Root may write anywhere, unless it gives that right up.
    command = ["setpriv", "--bounding-set=-dac_override"] * (os.geteuid() == 0) + QUEENS
    if not shutil.which(command[0]):
        pytest.skip("root needs setpriv to be refused anything")
    done = subprocess.run(command, input="\n".join(WIN), capture_output=True, encoding="utf-8")
    home.chmod(0o700)
    assert_one_warning(Result(done.returncode, done.stdout, done.stderr))


def test_the_version_1_store_opens(home):
    home.mkdir()
    shutil.copy(FIXTURES / "store-v1.sqlite3", home / "games.sqlite3")
    found = records()
    assert [(g["status"], g["score"], g["size"], g["assisted"]) for g in found["games"]] == [
        ("conflict", 15, 8, True),
        ("playing", None, 6, False),
        ("lost", 30, 8, False),
        ("won", 100, 8, False),
        ("won", 85, 8, False),
    ]
    assert (found["daily"], found["damaged"]) == (["2026-03-14"], 0)
    resumed = views([], "--resume")[0]
    assert (resumed["question"], resumed["crosses"]) == ("steps", [[8, 8]])
