"""Runs the product as its users do."""

import json
import os
import subprocess
import sys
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


def start(*arguments):
    """A running `queens`, to be used in a `with` block."""
    pipe = subprocess.PIPE
    command = [*QUEENS, *map(str, arguments)]
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, encoding="utf-8")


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
