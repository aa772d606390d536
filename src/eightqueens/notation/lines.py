"""The first step in reading boards: text to numbered lines, without frames and edge labels."""

import codecs
import json
import re
from collections.abc import Iterator
from itertools import chain, islice, tee
from typing import NamedTuple

from eightqueens.board import COLUMN_LETTERS
from eightqueens.errors import LimitError, UnreadableError
from eightqueens.limits import CONSTRUCTION_SIZE, SEARCH_SIZE
from eightqueens.notation.typed import fold


class TextLine(NamedTuple):
    number: int
    text: str


_LONGEST_BOARD = len(f"{CONSTRUCTION_SIZE}, ") * CONSTRUCTION_SIZE
_FRAME = re.compile(r"[-+=~|,;\s\[\](){}\"'\u2014\u2500-\u257f]*")
_ONLY_DASHES = re.compile(r"[-|,;\s\[\](){}\"']*")
_LABELLED = re.compile(r"([0-9]{1,3})([\s:|][^2-9]+)")
_CELLS_ONLY = re.compile(r"[-.01_Qq♛♕*#xX\s|]+")
_NAMED_ROW = re.compile(r"(?:[Rr]ow ?[0-9]+|第 ?[0-9]+ ?行) ?:\s*+([-.01_Qq♛♕*#xX ]{4,})")
_BOXED = re.compile(r"(?=.*[Qq♛♕])\|(?: *+[Qq♛♕]? *+\|){4,}")  # its empty cells are blank
_ROW_NUMBERS = re.compile(r"(?:[Rr]ows?|行号?) ?:\s*+(?:0\s++)?1\s++2\s++3\s++4[0-9\s]*")
# The plain board of the game: its queens, its blocks, and the marks drawn on empty squares.
_OWN_CELL = re.compile(r"[(!<\[]?([Qq♛#])[)!>\]]?|---|\[?[-.:+~?o|/\\]\]?")


def decode(data: bytes) -> str:
    """Text as Windows saves it: UTF-8, UTF-16 with its mark, or GBK."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("gb18030", "replace")


def tidied(text: str) -> str:
    """The text in ASCII forms, with plain line ends and each JSON list on one line."""
    # Windows turns "\r\n" into "\r\r\n" when a program writes it in text mode.
    text = fold(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n"))
    text = text.replace("\a", "").replace("\x1a", "")
    if "\x1b" in text:
        text = re.sub(r"\x1b\[[0-9;]*[A-Za-z]", "", text)  # colours
    if text.lstrip().startswith(("[", "{")):
        text = _join_json(text)
    return text


def content_lines(text: str) -> Iterator[TextLine]:
    """The lines of tidied text, less blanks and frames: a jump in the numbers shows a gap."""
    return _without_labels(_substantial(text))


def _substantial(text: str) -> Iterator[TextLine]:
    number, position = 1, 0
    for match in re.finditer(r"\S[^\n]*", text):
        number += text.count("\n", position, match.start())
        position, line = match.start(), match[0].rstrip().replace("│", "|")
        # Only JSON puts more than one board on a line.
        if len(line) > _LONGEST_BOARD and line.count("[") < 2:
            raise LimitError("too_large", "construction_size", limit=CONSTRUCTION_SIZE)
        if named := _NAMED_ROW.fullmatch(line):
            line = named[1]
        if _BOXED.fullmatch(line):
            line = " ".join(cell.strip() or "." for cell in line[1:-1].split("|"))
        if _ROW_NUMBERS.fullmatch(line):
            continue
        # Dashes alone may be a row of empty squares, which only their neighbours can tell.
        if not _FRAME.fullmatch(line) or ("-" in line and _ONLY_DASHES.fullmatch(line)):
            yield TextLine(number, line)


def _join_json(text: str) -> str:
    """Put each innermost list on the line where it starts. No other line moves."""
    if text.count("[") != text.count("]") or text.count("{") != text.count("}"):
        raise UnreadableError("unreadable", "unbalanced", at_line=text.rstrip().count("\n") + 1)
    if re.match(r'\s*+(\[\s*+)?\{\s*+"', text):
        return _objects_as_grids(text)

    def joined(match: re.Match[str]) -> str:
        # A bracket round many rows of cells is no list of one row's items.
        is_flat = re.search(r"[^,\s\[][^\S\n]*+\n\s*+[^\s\]]", match[0]) is None
        return match[0].replace("\n", " ") + "\n" * match[0].count("\n") if is_flat else match[0]

    return re.sub(r"\[[^\[\]]*\]", joined, text)


def _objects_as_grids(text: str) -> str:
    """Puzzles and views, as `--format json` and `--json` print them, as lists of row strings."""
    decoder, pieces, position = json.JSONDecoder(), [], 0
    while (start := text.find("{", position)) >= 0:
        try:
            item, end = decoder.raw_decode(text, start)
            numbers = range(1, min(item["size"], SEARCH_SIZE + 1) + 1)
            cells = {tuple(square): "#" for square in item.get("blocked", [])}
            cells |= {tuple(square): "Q" for square in item["queens"]}
            rows = ["".join(cells.pop((x, y), ".") for x in numbers) for y in numbers]
            if cells:
                raise ValueError
        except (ValueError, TypeError, KeyError, RecursionError):
            line = text.count("\n", 0, start) + 1
            raise UnreadableError("unreadable", "json_not_a_board", at_line=line) from None
        pieces += ["\n" * text.count("\n", position, start), json.dumps(rows)]
        pieces.append("\n" * text.count("\n", start, end))
        position = end
    return "".join(pieces)


def _without_labels(lines: Iterator[TextLine]) -> Iterator[TextLine]:
    padded = tee(chain(lines, [TextLine(0, "")] * 2), 3)
    next_label: int | None = None
    lettered = 0  # the number of column letters above the rows being read
    for line, second, third in zip(*(islice(padded[i], i, None) for i in range(3)), strict=False):
        if letters := _column_letters(line.text):
            lettered, next_label = letters, 1
            yield TextLine(line.number, "")
            continue
        is_above_grid = second.number == line.number + 1 and _CELLS_ONLY.fullmatch(second.text)
        if _counts_up(line.text) and is_above_grid and not _opens_labels(second, third):
            # Column numbers. Rows numbered from 0 show as one cell too many.
            is_wider = len(second.text.split()) == len(line.text.split()) + 1
            next_label = 0 if is_wider else None
            if is_wider or re.search(r"[^01\s]|0.*0", second.text):
                continue
        if _counts_up(line.text) and (_column_letters(second.text) or _opens_labels(second, third)):
            continue
        if _opens_labels(line, second):
            next_label = int(line.text[0])
        match = _LABELLED.fullmatch(line.text) if next_label is not None else None
        if match and int(match[1]) == next_label:
            next_label = int(match[1]) + 1
            yield TextLine(line.number, _without_marks(match[2], lettered))
        else:
            next_label, lettered = None, 0
            yield line


def _column_letters(text: str) -> int:
    if text[:1] not in ("a", "A", "|"):
        return 0
    letters = re.sub(r"[\s|]", "", text).lower()
    return len(letters) if COLUMN_LETTERS.startswith(letters) else 0


def _counts_up(text: str) -> bool:
    if text[0] not in "01|" or len(text) > 1_000:
        return False
    numbers = text.replace("|", " ").split()
    return any(numbers == [str(n) for n in range(low, low + len(numbers))] for low in (0, 1))


def _opens_labels(first: TextLine, second: TextLine) -> bool:
    if first.text[:1] + second.text[:1] not in ("01", "12"):
        return False
    top, below = _LABELLED.fullmatch(first.text), _LABELLED.fullmatch(second.text)
    if not (top and below and (top[1], below[1]) in (("0", "1"), ("1", "2"))):
        return False
    # Rows of a 0/1 grid may start with 0 and 1 too, as may those that mix "." with 1.
    return top[1] == "1" or (
        not re.search(r"[01]", top[2] + below[2]) and "Q" in (top[2] + below[2]).upper()
    )


def _without_marks(row: str, size: int) -> str:
    cells = [_OWN_CELL.fullmatch(cell) for cell in re.findall(r"---|[(!<\[].[)!>\]]|\S", row)]
    if len(cells) != size or not all(cells):
        return row.strip().removeprefix(":").strip()
    return " ".join(cell[1] or "." for cell in cells if cell)
