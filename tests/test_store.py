import os
import random
import shutil
import subprocess
from contextlib import ExitStack
from datetime import date, timedelta
from json import loads

import oracle
import pytest
from driver import (
    QUEENS,
    SEVEN,
    WIN,
    Result,
    moves,
    on_a_full_disk,
    play,
    posix_only,
    queens,
    records,
    said,
    sql,
    start,
    views,
)
from samples import FIXTURES, KNOWN_ID

from eightqueens.app import App, Setup
from eightqueens.coach.puzzles import open_puzzle
from eightqueens.messages import Catalogue
from eightqueens.store.games import Store

POSITION = ["size", "queens", "crosses", "status", "question", "score", "undone", "assisted"]
POSITION += ["shading", "can_redo", "puzzle", "daily", "blocked", "id"]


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
    assert (result.out.count(", not saved\n"), "A new family" in result.out) == (8, False)


def test_a_folder_that_is_a_file(home):
    home.write_text("mine")
    assert_one_warning(queens(stdin=WIN))
    assert home.read_text() == "mine"


@posix_only
def test_a_full_disk(home):
    views(["c5"])
    assert_one_warning(on_a_full_disk(stdin="\n".join(WIN)))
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


def test_a_game_is_stored_as_soon_as_that_is_possible_again(home):
    home.write_text("in the way")
    with start("--json") as game:
        game.stdout.readline()
        seen = [play(game, line) for line in ("a1", "help", "e2")]
        home.unlink()
        seen.append(play(game, ""))
        assert [(view["unsaved"], len(view["warnings"])) for view in seen] == [
            *[(True, 1)] * 3,
            (False, 0),
        ]
    assert [game["score"] for game in records()["games"]] == [40]


def test_leaving_puts_back_a_game_whose_file_has_gone(home):
    with start("--json") as game:
        game.stdout.readline()
        play(game, "a1")
        shutil.rmtree(home)
        assert "Saved" in said(play(game, "quit"))
    assert views([], "--resume")[0]["queens"] == [[1, 1]]


def test_with_no_save_a_win_claims_nothing_and_warns_of_nothing():
    views(WIN)
    won = views(moves(oracle.solutions(8)[-1]), "--no-save")[-1]
    assert (won["unsaved"], won["warnings"]) == (True, [])
    assert "does not join your collection" in said(won)


def test_records_that_cannot_be_read_are_not_called_empty(home):
    views(WIN)
    sql(home, "PRAGMA user_version = 99")
    result = queens("records")
    assert ("cannot be read" in result.out, "newer release" in result.err) == (True, True)
    assert ("No games" in result.out, records()["readable"]) == (False, False)


def many_wins(home, copies):
    """A store of many pages, with its page size."""
    views(WIN)
    sql(
        home,
        f"""WITH RECURSIVE copies(n) AS (SELECT 2 UNION SELECT n + 1 FROM copies WHERE n < {copies})
        INSERT INTO games SELECT printf('%012x', n), size, practice, puzzle, level, daily, log,
            seconds, played - n, status, score, assisted, solution FROM games, copies""",
    )
    return sql(home, "PRAGMA page_size")[0][0]


def zero_a_byte(home, offset):
    data = bytearray((home / "games.sqlite3").read_bytes())
    data[offset] = 0
    (home / "games.sqlite3").write_bytes(data)
    return data


@pytest.mark.parametrize("index", ["by_time", "by_solution", "sqlite_autoindex_games_1"])
def test_a_damaged_index_loses_no_game(home, index):
    page_size = many_wins(home, 20)
    ((page,),) = sql(home, f"SELECT rootpage FROM sqlite_master WHERE name = '{index}'")
    zero_a_byte(home, (page - 1) * page_size)
    assert records()["total"] == 20
    assert "found this one before" in queens(stdin=WIN).out
    assert (records()["total"], records()["bests"][0]["wins"]) == (21, 21)
    assert len(list(home.glob("damaged-*"))) == 1


def test_a_damaged_page_loses_only_its_own_games(home):
    page_size = many_wins(home, 300)
    data = (home / "games.sqlite3").read_bytes()
    pages = {at: data[at : at + page_size] for at in range(0, len(data), page_size)}
    leaves = [at for at, page in pages.items() if page[0] == 0x0D and b"place a1" in page]
    for at in (leaves[2], leaves[4]):
        zero_a_byte(home, at)
    left = 300 - sum(int.from_bytes(pages[at][3:5]) for at in (leaves[2], leaves[4]))
    result = queens("records", "--json")
    assert (result.json()["bests"][0]["wins"], f"{left} games were rescued" in result.err) == (
        left,
        True,
    )


def test_a_store_that_was_cut_short_keeps_the_games_before_the_cut(home):
    page_size = many_wins(home, 300)
    os.truncate(home / "games.sqlite3", (home / "games.sqlite3").stat().st_size - 3 * page_size)
    assert 200 < records()["bests"][0]["wins"] < 300


@posix_only
def test_a_rescue_without_room_leaves_the_store_as_it_was(home):
    spoilt = zero_a_byte(home, 2 * many_wins(home, 20))
    on_a_full_disk(stdin="a1")
    assert [path.read_bytes() for path in home.glob("*.sqlite3")] == [spoilt]


def test_a_store_that_has_lost_its_version_number_opens(home):
    views(WIN)
    sql(home, "PRAGMA user_version = 0")
    assert records()["total"] == 1
    assert (queens(stdin=WIN).err, records()["total"]) == ("", 2)


def test_an_old_game_is_not_replayed_to_start_or_win_a_new_one(home, monkeypatch):
    views(WIN), views(["c5"])
    sql(home, f"UPDATE games SET log = '{'cross h8,' * 1000}' || log")
    monkeypatch.setattr("eightqueens.Game.replay", None)
    app = App(Catalogue(), Setup(), Store(home))
    assert app.view["resumable"]
    assert "found this one before" in said([app.send(line) for line in WIN][-1])


def test_the_time_is_all_the_time_for_which_the_game_was_open(home, monkeypatch):
    class Clock:
        now = 0
        monotonic = classmethod(lambda cls: cls.now)

    monkeypatch.setattr("eightqueens.app.keeper.time", Clock)
    app = App(Catalogue(), Setup(), Store(home))
    for line in ("a1", "中文", "new", "resume", "quit"):
        Clock.now += 10
        app.refresh()
        app.send(line)
    Clock.now += 1000
    app = App(Catalogue(), Store(home).latest_unfinished(), Store(home))
    for line in (*WIN[1:], "help", "quit"):
        Clock.now += 1
        app.send(line)
    assert records()["bests"][0]["seconds"] == 10 + 10 + 10 + 10 + 7


@pytest.mark.parametrize(("days_ahead", "counts"), [(-1, True), (2, False)])
def test_a_daily_counts_only_once_its_date_has_come(days_ahead, counts):
    day = str(date.today() + timedelta(days_ahead))
    opening = views([], "--daily", day)[0]
    solution = open_puzzle(opening["puzzle"]).solution.queens
    rest = [str(queen) for queen in solution if list(queen) not in opening["queens"]]
    assert views(rest, "--daily", day)[-1]["status"] == "won"
    assert (records()["daily"], "will not count" in said(opening)) == ([day] * counts, not counts)
