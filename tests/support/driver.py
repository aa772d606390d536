"""Runs the product as its users do."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from typing import NamedTuple

import pytest

from eightqueens.app import App, Setup
from eightqueens.messages import Catalogue

QUEENS = [sys.executable, "-m", "eightqueens"]
SEVEN = ["1 1", "5 2", "8 3", "6 4", "3 5", "7 6", "2 7"]
WIN = [*SEVEN, "4 8"]

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals or terminals")


class Result(NamedTuple):
    code: int
    out: str
    err: str

    def json(self):
        return json.loads(self.out)

    def json_lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


def queens(*arguments, stdin="", **variables):
    encoding = variables.get("PYTHONIOENCODING", "utf-8")
    if isinstance(stdin, list):
        stdin = "".join(f"{line}\n" for line in stdin)
    done = subprocess.run(
        [*QUEENS, *map(str, arguments)],
        input=stdin if isinstance(stdin, bytes) else stdin.encode(encoding),
        capture_output=True,
        env=os.environ | variables,
        timeout=300,
    )
    out, err = (data.decode(encoding).replace("\r\n", "\n") for data in (done.stdout, done.stderr))
    assert "Traceback" not in err, err
    return Result(done.returncode, out, err)


def start(*arguments, command=QUEENS, encoding="utf-8"):
    """A running `queens`, to be used in a `with` block."""
    pipe = subprocess.PIPE
    command = [*command, *map(str, arguments)]
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, encoding=encoding)


def views(lines, *arguments, **variables):
    result = queens("play", "--json", *arguments, stdin=lines, **variables)
    assert result.code == 0, result.err
    return result.json_lines()


def app_after(*lines, language="en", **setup):
    app = App(Catalogue(language), Setup(**setup))
    for line in lines:
        app.send(line)
    return app


def said(view):
    return "\n".join(message["text"] for message in view["messages"])


def records():
    return queens("records", "--json").json()


def play(game, line):
    """Send a line to a running `queens --json`, and return its view."""
    print(line, file=game.stdin, flush=True)
    return json.loads(game.stdout.readline())


def moves(columns):
    return [f"{x} {y}" for y, x in enumerate(columns, 1)]


def sql(home, statement):
    with closing(sqlite3.connect(home / "games.sqlite3")) as connection, connection:
        return connection.execute(statement).fetchall()


def on_a_full_disk(*arguments, stdin=""):
    # Without the variable, Python would leave cut-off bytecode for later tests to trip on.
    limited = [
        "sh",
        "-c",
        'ulimit -f 1; PYTHONDONTWRITEBYTECODE=1 exec "$@"',
        "sh",
        *QUEENS,
        *map(str, arguments),
    ]
    done = subprocess.run(limited, input=stdin, capture_output=True, encoding="utf-8")
    return Result(done.returncode, done.stdout, done.stderr)


def python(code, **variables):
    command = [sys.executable, "-c", code]
    return subprocess.check_output(
        command, env=os.environ | variables, text=True, input="\n".join(WIN)
    )
