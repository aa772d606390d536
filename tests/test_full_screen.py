import re
import unicodedata
from itertools import pairwise

import pytest
from driver import SEVEN, WIN, posix_only
from pseudo_terminal import DOWN, LEFT, RIGHT, Terminal

pytestmark = posix_only
COLUMNS = [1, 5, 8, 6, 3, 7, 2, 4]


def test_a_win_by_typing_then_another_game():
    with Terminal("--lang", "zh") as terminal:
        terminal.wait_for("请输入第1个")
        terminal.type(*WIN)
        terminal.wait_for("恭喜你过关，总得分：100")
        assert terminal.text.count("♛") == 8
        assert "\a" not in terminal.raw
        terminal.type("y")
        terminal.wait_for("请输入第1个")
        terminal.type("退出")
        assert terminal.finish() == 0


def test_a_win_by_arrow_keys():
    with Terminal() as terminal:
        terminal.wait_for("Queen 1")
        terminal.type("", DOWN)  # Enter does nothing until an arrow has shown the cursor
        for before, after in pairwise(COLUMNS):
            terminal.type(DOWN + RIGHT * (after - before) + LEFT * (before - after))
        terminal.wait_for("Total score: 100")
        assert "\a" not in terminal.raw
        terminal.type("n")
        assert terminal.finish() == 0


@pytest.mark.parametrize("size", [(24, 80), (45, 140)])
def test_a_conflict_an_undo_and_a_win_by_mouse(size):
    with Terminal(size=size) as terminal:
        terminal.wait_for("Queen 1")
        for y, x in enumerate([*COLUMNS[:7], 8], 1):
            terminal.click(terminal.square(x, y))
        terminal.wait_for("Game over")
        assert terminal.raw.count("\a") == 1
        assert (terminal.text.count("(♛)"), terminal.text.count("!♛!")) == (2, 1)
        column, row = terminal.square(8, 5)
        assert terminal.rows[row][column] == "|"
        terminal.click(terminal.find("take moves back"))
        terminal.wait_for("how many steps")
        terminal.click((2, size[0] - 1))
        terminal.wait_for("Queen 8")
        terminal.click(terminal.square(4, 8))
        terminal.wait_for("Total score: 85")


@pytest.mark.parametrize(("key", "code"), [("\x03", 130), ("\x04", 0)])
def test_leaving_at_a_question_restores_the_terminal(key, code):
    with Terminal() as terminal:
        terminal.wait_for("Queen 1")
        terminal.type("1 1", "2 2")
        terminal.wait_for("(Y/N)")
        terminal.child.send(key)
        assert terminal.finish() == code


def test_the_board_follows_the_window():
    def square_width():
        return terminal.find("2 b")[0] - terminal.find("1 a")[0]

    with Terminal(size=(10, 40)) as terminal:
        terminal.wait_for("54 columns")
        terminal.resize(24, 80)
        terminal.wait_for("Move stack")
        assert square_width() == 5
        terminal.resize(50, 150)
        terminal.type("1 1")
        terminal.wait_for("Queen 2")
        assert square_width() == 11


def test_the_largest_board_fits_the_usual_window():
    with Terminal("--size", "16") as terminal:
        terminal.wait_for("Queen 1")
        terminal.type("16\t16")
        terminal.wait_for("p16 is safe")
        assert any(row.split()[:2] == ["16", "♛"] for row in terminal.rows)


@pytest.mark.parametrize(
    ("arguments", "variables"),
    [(["--ascii"], {}), ([], {"TERM": "linux"}), ([], {"PYTHONIOENCODING": "gbk"})],
)
def test_the_queen_is_a_letter_where_it_has_to_be(arguments, variables):
    with Terminal("--lang", "zh", *arguments, **variables) as terminal:
        terminal.wait_for("请输入第1个")
        terminal.type(*SEVEN, "8 8")
        terminal.wait_for("!Q!")
        assert all(unicodedata.east_asian_width(char) != "A" for char in terminal.text)


def test_no_colour():
    with Terminal(NO_COLOR="1") as terminal:
        terminal.wait_for("Queen 1")
        terminal.type("2 1", "4 3")
        terminal.child.send(DOWN)
        terminal.wait_for("[ . ]")
        assert "!♛!" in terminal.text
        codes = ";".join(re.findall(r"\x1b\[([\d;]*)m", terminal.raw)).split(";")
        assert set(codes) <= {"", "0", "1", "4", "7"}


@pytest.mark.parametrize(("arguments", "term"), [(["--plain"], "xterm"), ([], "dumb")])
def test_plain_lines_on_a_terminal(arguments, term):
    with Terminal(*arguments, TERM=term) as terminal:
        terminal.wait_for("Queen 1")
        terminal.type(*WIN)
        terminal.wait_for("Play again?")
        terminal.type("n")
        assert terminal.finish() == 0
        assert "\x1b" not in terminal.raw
