import pytest
from support import oracle
from support.driver import queens

LINES = [" ".join(map(str, columns)) for columns in oracle.solutions(8)]


def test_queens_drawn_as_stars_get_a_note():
    listing = queens("solve", 4, "--all").out.replace("Q", "*")
    assert "mark blocked squares" in queens("check", "-", stdin=listing).err


def test_check_names_what_is_wrong_repeated_and_missing():
    listing = ["My answers", *LINES[2:], LINES[5], "1 2 8 6 3 7 5 4"]
    result = queens("check", "-", stdin=listing)
    assert result.code == 1
    for words in ("Line 92, board 91: repeats the board on line 5", "Line 93", "a1 and b2"):
        assert words in result.out
    assert result.out.split()[-16:] == " ".join(LINES[:2]).split()
    report = queens("check", "-", "--json", stdin=listing).json()
    assert [report[key] for key in ("boards", "valid", "duplicates", "missing")] == [92, 91, 1, 2]


def test_check_accepts_right_answers():
    assert "No solution is missing" in queens("check", "-", stdin=LINES).out
    assert queens("check", "-", "--lang", "zh", stdin=LINES[:1])[:2] == (
        0,
        "正确：8个皇后互不攻击。\n",
    )
    assert queens("check", "-", "--json", stdin=queens("solve", 200).out).json()["missing"] is None


@pytest.mark.parametrize(("top", "code"), [(".Q..", 0), ("Q...", 1)])
def test_check_says_whether_an_unfinished_board_can_be_completed(top, code):
    result = queens("check", "-", "--json", stdin=[top, "....", "....", "...."])
    assert (result.code, result.json()["completable"]) == (code, code == 0)


def test_a_symbol_on_every_other_square_is_a_way_to_draw_empty_ones():
    listing = queens("solve", 6, "--limit", 1).out.replace(".", "*")
    assert queens("check", "-", "--json", stdin=listing).json()["missing"] == 3
