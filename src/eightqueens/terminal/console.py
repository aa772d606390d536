"""What the terminal that we run in can do."""

import io
import json
import os
import sys
from collections.abc import Iterator

from eightqueens.limits import LINE_CHARACTERS


def prepare_streams() -> None:
    """Make sure that no character, read or written, can stop the program."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115, PTH123
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def can_show(characters: str) -> bool:
    try:
        characters.encode(sys.stdout.encoding or "ascii")
    except UnicodeError:
        return False
    return True


def can_show_chinese() -> bool:
    return can_show("当前")


def can_fill_screen() -> bool:
    dumb = os.environ.get("TERM") in ("dumb", "unknown")
    return sys.stdin.isatty() and sys.stdout.isatty() and not dumb


def queen_symbol(ascii_only: bool) -> str:
    # The old Windows console has no font with chess pieces; Windows Terminal and editors do.
    old_console = os.name == "nt" and not {"WT_SESSION", "TERM_PROGRAM"} & set(os.environ)
    plain = ascii_only or old_console or os.environ.get("TERM") == "linux"
    return "♛" if can_show("♛") and not plain else "Q"


def print_json(value: object) -> None:
    is_utf8 = (sys.stdout.encoding or "").lower() == "utf-8"
    print(json.dumps(value, ensure_ascii=not is_utf8), flush=True)


def typed_lines() -> Iterator[str]:
    """Lines of standard input. One past the limit is cut just after it, to be refused."""
    longest = LINE_CHARACTERS + len("\r\n")
    while line := sys.stdin.readline(longest):
        rest = line
        while len(rest) == longest and not rest.endswith("\n"):
            rest = sys.stdin.readline(longest)
        yield line


def print_markup(markup: str) -> None:
    """SVG or HTML in pure ASCII, which no console or redirection can spoil."""
    print(markup.encode("ascii", "xmlcharrefreplace").decode())


def warn(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
