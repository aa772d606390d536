"""Styled text, measured in terminal cells, where a Chinese character takes two."""

import re
from typing import NamedTuple

from prompt_toolkit.utils import get_cwidth


class Span(NamedTuple):
    text: str
    style: str = ""
    click: str = ""  # the line that a click on it types
    right_click: str = ""


Row = list[Span]

# A line may break between Chinese characters, but not before closing punctuation or in "3 5".
_UNBREAKABLE = re.compile(r"[（「]?(?:[0-9] [0-9]\b|[!-~]+|.)[，。；：！？、）」]*")


def width(row: Row) -> int:
    return sum(get_cwidth(span.text) for span in row)


def padded(row: Row, columns: int, style: str = "") -> Row:
    return [*row, Span(" " * (columns - width(row)), style)]


def spread(left: Span, right: Span, columns: int, style: str = "") -> Row:
    """One span at each end of a row."""
    return [*padded([left], columns - width([right]), style), right]


def wrapped(text: str, columns: int, style: str = "") -> list[Row]:
    """textwrap counts characters, and so makes Chinese lines twice too long."""
    lines = [""]
    hanging = " " * min(len(text) - len(text.lstrip(" -")), columns // 2)
    for piece in _UNBREAKABLE.findall(text):
        for part in [piece] if get_cwidth(hanging + piece) <= columns else piece:
            if get_cwidth(lines[-1] + part) <= columns:
                lines[-1] += part
            elif part != " ":
                lines.append(hanging + part)
    return [[Span(line, style)] for line in lines]


def packed(rows: list[Row], columns: int) -> list[Row]:
    """The last two rows side by side, if they are both short."""
    if len(rows) < 2 or max(map(width, rows[-2:])) > columns // 3:
        return rows
    return [*rows[:-2], [*rows[-2], Span("   "), *rows[-1]]]
