"""Bytes to text, and text to numbered lines that each hold one row, or lists, or words."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Any

from eightqueens.errors import LimitError, UnreadableError
from eightqueens.limits import CONSTRUCTION_SIZE, SEARCH_SIZE
from eightqueens.notation.nesting import parse_json
from eightqueens.notation.typed import fold

Lines = Iterator[tuple[int, str]]

END = "]"  # stands between two boards that share a line
HEADING = re.compile(
    r"(?:\b(?:solution|answer|board|case|result|layout|no)|解法?|方案|答案|摆法)[\s.#]*+[0-9]++"
    r"|第\s*+[0-9一二三四五六七八九十百]++\s*+(?:[种组]|个(?![^\W解方答结摆排可符满情]))",
    re.IGNORECASE,
)
_LONGEST_LINE = len(f"{CONSTRUCTION_SIZE}, ") * CONSTRUCTION_SIZE
_UNSEEN = re.compile(r"\x1b\[[0-9;]*[A-Za-z]|[\a\x1a\ufe0e\ufe0f]")
_GROUP = re.compile(r"[\[({][^\[\](){}]*+[\])}]")
_ROWS = re.compile(r"(?<![^\s:])(?=\S{0,128}[Q1♛])(?:[-._*01Q♛]{4,128}+(?:[\s,;]++|$)){4,}+")
_WHOLE_ROW = re.compile(r"""["'][^"',]{2,}+["']|[^\s,;"'\[\](){}]{4,}""")


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or GBK. A mixture is read as Latin-1, which keeps its ASCII."""
    from charset_normalizer import from_bytes

    encodings = ["utf_8", "utf_16", "gb18030", "latin_1"]
    # Not `best()`: a board is no prose, and its symbols look likelier in the wrong encoding.
    fitting = from_bytes(data, cp_isolation=encodings, threshold=100)
    return str(min(fitting, key=lambda match: encodings.index(match.encoding), default=""))


def with_plain_line_ends(text: str) -> str:
    # Windows turns "\r\n" into "\r\r\n" when a program writes it in text mode.
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def tidied(text: str) -> str:
    text = fold(with_plain_line_ends(text))
    return _UNSEEN.sub("", text).replace("\\u265b", "♛").replace("\\u2655", "♕")


def lines_of(text: str) -> Lines:
    """The non-blank lines. Rows that share a line come one by one, under its number."""
    # A parsed list takes many times the memory of its text, so a flood of them is not parsed.
    if re.match(r"\s*+[\[{]", text) and text.count("[") < 2 * CONSTRUCTION_SIZE:
        try:
            value = parse_json(text)
            starts = (n for n, match in _numbered(r'"(?:[^"\\]|\\.)*+"|([\[{])', text) if match[1])
            return iter(list(_walk(value, starts)))
        except (ValueError, RecursionError) as error:
            if isinstance(error, UnreadableError):
                raise
    parts = lru_cache(1_024)(lambda line: tuple(_parts(line)))  # grids repeat the same few rows
    return (
        (number, part)
        for number, match in _numbered(r"(?m)^[^\S\n]*+\S.*", text)
        for part in parts(match[0])
    )


def _numbered(pattern: str, text: str) -> Iterator[tuple[int, re.Match[str]]]:
    number, position = 1, 0
    for match in re.finditer(pattern, text):
        number += text.count("\n", position, match.start())
        position = match.start()
        yield number, match


def _parts(line: str) -> Iterator[str]:
    if len(line) > _LONGEST_LINE:
        raise LimitError("too_large", "construction_size", limit=CONSTRUCTION_SIZE)
    starts = [match.start() for match in HEADING.finditer(line)] if len(line) > 20 else []
    if len(starts) > 1:
        for start, end in pairwise([0, *starts[1:], None]):
            yield from _parts(line[start:end])
        return
    groups = list(_GROUP.finditer(line))
    if all(len(group[0]) < 10 for group in groups):
        groups = list(_ROWS.finditer(line)) or groups
    position = 0
    for group in groups:
        rows = _WHOLE_ROW.findall(group[0])
        items = len(re.findall(r"""["'][^"']*+["']|[^\s,;]+""", group[0][1:-1]))
        is_grid = (
            items > 1
            and len(rows) >= max(items - 1, 2)
            and len(set("".join(rows)) - set(" '\"")) < 5
        )
        if is_grid and not re.search("[A-Za-z]{2}[a-z]|['\"][0-9]{2}['\"]", "".join(rows)):
            yield from (line[position : group.start()], *rows, END)
        elif items > 2 and len(groups) > 2 and line[group.end() : group.end() + 1] in ",]})[ ":
            yield line[position : group.end()].lstrip("]}), ")
            if line[group.end() : group.end() + 1] in tuple("]})"):
                yield END
        else:
            continue
        position = group.end()
    yield line[position:]


def _walk(value: Any, starts: Iterator[int]) -> Lines:
    """`starts` gives the line of each opening bracket, in the order in which they are met."""
    line = next(starts, 1)
    items = list(value.values()) if isinstance(value, dict) else value
    inner = [
        each for item in items if isinstance(item, list | dict) for each in _walk(item, starts)
    ]
    if isinstance(value, dict):
        yield from _drawn(value, line) if {"size", "queens"} <= value.keys() else inner
    elif inner and not all(isinstance(item, list) and len(item) == 2 for item in items):
        yield from inner
        yield inner[-1][0], END
    else:
        yield from ((line, part) for part in _parts(json.dumps(value, ensure_ascii=False)))


def _drawn(item: dict[str, Any], line: int) -> Lines:
    """A puzzle or a view, as `--format json` and `--json` print them."""
    try:
        numbers = range(1, min(item["size"], SEARCH_SIZE + 1) + 1)
        cells = {tuple(square): "#" for square in item.get("blocked", [])}
        cells |= {tuple(square): "Q" for square in item["queens"]}
        rows = ["".join(cells.pop((x, y), ".") for x in numbers) for y in numbers]
        if cells:
            raise ValueError
    except (ValueError, TypeError):
        raise UnreadableError("unreadable", "json_not_a_board", at_line=line) from None
    return ((line, row) for row in (*rows, END))
