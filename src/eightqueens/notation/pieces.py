"""The second step in reading boards: what each line is, as far as it can tell by itself."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from eightqueens.errors import UnreadableError
from eightqueens.notation.lines import TextLine

EMPTY, QUEEN, BLOCKED = ".0-_", "Qq1♛♕", "*#xX"
_CELLS = EMPTY + QUEEN + BLOCKED
_WRAPPING = " \t,;|[](){}\"'"
_DATA = _CELLS + _WRAPPING + "23456789"

Kind = Literal[
    "row",  # of a grid
    "rule",  # one symbol repeated: a separator, or a row without a queen
    "columns",  # separated numbers
    "digits",  # touching digits: columns, a board's number or a total
    "words",  # a heading, unless it is a damaged board
    "end",  # of a board, as a closing bracket or a heading on a board's line shows
]


class Piece(NamedTuple):
    kind: Kind
    line: int
    text: str = ""
    numbers: tuple[int, ...] = ()
    touching: bool = False


NUMBERED_HEADING = re.compile(
    r"\W*+(?:(?:solution|answer|board|case|result|no|解法?|方案|答案)[\s.#]*[0-9]+"
    r"|第\s*[0-9一二三四五六七八九十百]+\s*[种个组]\w{0,4})",
    re.IGNORECASE,
)
_TRAILING_HEADING = re.compile(rf"(?<=[0-9\])])\s(?={NUMBERED_HEADING.pattern}\W*$)", re.IGNORECASE)
_ABOUT_A_SOLUTION = re.compile(
    r"solution|answer|result|board|queen|[解答种摆]|方案|结果|皇后", re.IGNORECASE
)
_LONGEST_REMEMBERED = 300
_UNFILLED = ("-1", "None", "null")  # how programs print a row that has no queen yet
_ORDINAL = re.compile(
    r"(?:#\s*[0-9]+[\s.]|[(\[][0-9]+[)\]]|[0-9]+\)|[0-9]+\.(?=[\s\[(]|[0-9][^.]{6,}$))\s*"
)
_ORDINAL_AFTER_WORD = re.compile(r"[\s.#]*[0-9]+(?:[.)\]]|\s*(?=[\[(]|$)|\s+-(?=\s+[0-9]))")
_WORD = re.compile(r"([a-z])(?!\1)[a-z]|[\u4e00-\u9fff]", re.IGNORECASE)
_DATE_OR_FIGURE = re.compile(r"[0-9]{1,4}([-/.:])[0-9]{1,2}\1[0-9]{1,4}|[0-9]+\.[0-9]+\s*m?s\b")
_WHOLE_FLOAT = re.compile(r"[0-9]+\.0*")
_TOKEN = re.compile(r"[^\s,;|\[\](){}\"']+")
_GROUP = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")
_QUOTED = re.compile(r"\"([^\"]*)\"|'([^']*)'")


def pieces_of(line: TextLine, size: int) -> Iterator[Piece]:
    """`size` is 0 until the size of the boards is known."""
    if len(line.text) > _LONGEST_REMEMBERED:
        return _pieces(*line, size)
    try:
        known = _remembered(line.text, size)
    except UnreadableError as error:
        error.fields["at_line"] = line.number
        raise
    return (Piece(each.kind, line.number, each.text, each.numbers, each.touching) for each in known)


@lru_cache(maxsize=1_024)
def _remembered(text: str, size: int) -> tuple[Piece, ...]:
    """A listing of grids repeats the same few rows."""
    return tuple(_pieces(0, text, size))


def _pieces(number: int, text: str, size: int) -> Iterator[Piece]:
    text = text.replace("\\u265b", "♛").replace("\\u2655", "♕").replace("\ufe0f", "")
    if len(text) < 1_000 and (trailing := _TRAILING_HEADING.search(text)):
        before = text[: trailing.start()]
        text = text if before.strip(_DATA) else before
    heading, body = _split_heading(text, size)
    if heading:
        found = list(_data(number, body))
        # A word inside brackets, or between commas, is a bad cell rather than a heading.
        is_inside = heading.count("[") > heading.count("]") or body.startswith((",", ";"))
        if not is_inside and _is_board_after(heading, found, size):
            yield Piece("end", number, heading)
            yield from found
        else:
            yield Piece("words", number, text)
    elif text:
        yield from _data(number, text)
    else:
        yield Piece("end", number)


def is_damaged(text: str, size: int) -> bool:
    """Whether a line that is not board text looks more like a spoilt board than a heading."""
    if match := NUMBERED_HEADING.match(text):
        text = text[match.end() :].strip(" :")
        if text and not _WORD.search(text) and not re.search(r"[0-9Qq♛♕]", text):
            return False
    tokens = _TOKEN.findall(_DATE_OR_FIGURE.sub("", text)[:2_000])
    symbols = "".join(tokens)
    cells = [
        t
        for t in tokens
        if t in (*".Qq♛♕", *_UNFILLED) or (_is_number(t) and int(t) <= max(size, 8))
    ]
    if len(cells) >= 3 and len(cells) >= 0.6 * len(tokens):
        return True
    if abs(len(symbols) - size) > 1 or size < 4:
        return False
    is_drawn = len(set(symbols)) <= 3 and Counter(symbols).most_common(1)[0][1] >= size - 2
    mostly_cells = sum(symbol in _DATA for symbol in symbols) >= 0.7 * size
    is_decoration = len(set(symbols)) == 1 and not symbols[0].isalnum()
    return (is_drawn and not is_decoration) or (mostly_cells and not _WORD.search(symbols))


def unknown_symbol(text: str) -> str:
    """The symbol to blame in a damaged line."""
    if match := NUMBERED_HEADING.match(text):
        text = text[match.end() :].strip(" :")
    strangers = (symbol for symbol in text if symbol not in _DATA)
    misplaced = (s for s in text if s not in _CELLS + _WRAPPING)
    if sum(map(str.isdigit, text)) > len("".join(_TOKEN.findall(text))) / 2:
        misplaced = (s for s in text if not s.isdigit() and s not in _WRAPPING)
    return next(strangers, None) or next(misplaced, text[:1])


def _is_number(token: str) -> bool:
    return token.isascii() and token.isdigit() and len(token) < 10


def _split_heading(text: str, size: int) -> tuple[str, str]:
    heading = text.rstrip(_DATA)
    body = text[len(heading) :]
    if not heading:
        ordinal = _ORDINAL.match(text + " ")
        rest = text[ordinal.end() :] if ordinal else ""
        # "# 1 0 0" and "1. . ." are rows; a number before a list, or alone, is a heading.
        if ordinal and (
            re.search(r"[2-9]", rest) or re.fullmatch(r"#[01]*+[2-9][0-9]*|[^#]+\)", text)
        ):
            return ordinal[0], rest
    elif heading[-1] not in ":=>":
        tokens = body.lstrip(" .#").split(maxsplit=1)
        if ordinal := _ORDINAL_AFTER_WORD.match(body):
            return heading + ordinal[0], body[ordinal.end() :]
        # In "Solution 2 1 5 8 ...", the 2 may be the board's number or its first column.
        numbers = [int(token) if _is_number(token) else -1 for token in _TOKEN.findall(body)]
        is_whole = len(numbers) == size if size else is_permutation(numbers)
        if len(tokens) == 2 and tokens[0].isdigit() and not is_whole:
            return f"{heading} {tokens[0]}", tokens[1]
    return heading, body


def is_permutation(numbers: Sequence[int]) -> bool:
    """Whether the numbers are each column once, counted from 0 or from 1."""
    low = min(numbers, default=-1)
    return low in (0, 1) and sorted(numbers) == list(range(low, low + len(numbers)))


def _is_board_after(heading: str, found: list[Piece], size: int) -> bool:
    if not found or found[0].kind in ("words", "rule"):
        return False
    first = found[0]
    length = max(len(first.numbers), len(first.text))
    numbered = NUMBERED_HEADING.match(heading)
    if numbered and not heading[numbered.end() :].strip(" :=->.)]"):
        return bool(first.numbers) or length >= 4
    has_word = _WORD.search(heading)
    is_label = has_word or heading.strip()[-1] in ":.)]" or heading[0] == "#"
    if not is_label or is_damaged(heading, 0) or length < 4:
        return False
    if (
        has_word
        and re.fullmatch(r"[0-9.]+", first.text)
        and (first.touching or first.kind == "digits")
    ):
        # Not "Student ID: 20231234", "Steps: 1001" or "Time: 0.001".
        fits = length == size if size else max(first.text) <= str(length)
        is_named = _ABOUT_A_SOLUTION.search(heading) and first.text.isdigit()
        return bool(is_named and fits) or is_permutation(first.numbers)
    return first.kind != "row" or len(set(first.text)) > 1


def _data(number: int, text: str) -> Iterator[Piece]:
    """The rows or lists on one line. Brackets and quotes can put many there."""
    groups = _GROUP.findall(text)
    if len(groups) > 1 and not _GROUP.sub("", text).strip(_WRAPPING):
        if (
            len(groups) > 2
            and all(len(_TOKEN.findall(group)) == 2 for group in groups)
            and re.search("[2-9]", text)
        ):
            raise UnreadableError("unreadable", "coordinate_pairs", at_line=number)
        if all(len(group.strip()) <= 1 for group in groups):
            yield _one(number, [group.strip() or "." for group in groups], text)
        else:
            for group in groups:
                yield from _data(number, group)
        return
    if len(groups) > 1:
        yield Piece("words", number, text)
        return
    strings = [double or single for double, single in _QUOTED.findall(text)]
    are_cells = all(len(s) <= 1 or (s.isdigit() and len(s) <= 3) for s in strings)
    if len(strings) > 1 and not are_cells:
        yield from (_one(number, _TOKEN.findall(string), string) for string in strings)
        yield Piece("end", number)
    elif _are_whole_lines(tokens := _TOKEN.findall(text)):
        yield from (_one(number, [token], token) for token in tokens)
    elif tokens:
        yield _one(number, tokens, text)


def _are_whole_lines(tokens: list[str]) -> bool:
    """As in Java's "[.Q.., ...Q, Q..., ..Q.]", or several of "15863724" on a line."""
    return len(tokens) > 1 and len(tokens[0]) >= 4 and all(len(t) == len(tokens[0]) for t in tokens)


def _one(number: int, tokens: list[str], text: str) -> Piece:
    if len(tokens) > 1 and all(map(_WHOLE_FLOAT.fullmatch, tokens)):  # as NumPy prints them
        tokens = [token.partition(".")[0] for token in tokens]
    symbols = "".join(tokens)
    touching = len(tokens) == 1
    if not symbols:
        return Piece("words", number, text)
    if (touching or len(symbols) == len(tokens)) and not symbols.strip(_CELLS):
        is_rule = len(set(symbols)) == 1 and symbols[0] in ".-_*#"
        return Piece("rule" if is_rule else "row", number, symbols, touching=touching)
    if touching and symbols.isascii() and symbols.isdigit():
        return Piece("digits", number, symbols, tuple(map(int, symbols[:100])))
    if all(map(_is_number, tokens)):
        return Piece("columns", number, numbers=tuple(map(int, tokens)))
    return Piece("words", number, text)
