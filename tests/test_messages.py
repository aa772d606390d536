import ast
import string
import tomllib
import unicodedata
from pathlib import Path

import eightqueens

PACKAGE = Path(eightqueens.__file__).parent


def catalogue(language):
    return {
        f"{path.stem}.{key}": value
        for path in (PACKAGE / "messages" / language).glob("*.toml")
        for key, value in tomllib.loads(path.read_text("utf-8")).items()
    }


ENGLISH, CHINESE = catalogue("en"), catalogue("zh")


def placeholders(entry):
    texts = entry if isinstance(entry, list) else [entry]
    return {name for text in texts for _, name, _, _ in string.Formatter().parse(text) if name}


def test_both_languages_have_the_same_keys_and_placeholders():
    assert len(ENGLISH) > 50
    assert {key: placeholders(entry) for key, entry in ENGLISH.items()} == {
        key: placeholders(entry) for key, entry in CHINESE.items()
    }


def test_every_text_fits_the_consoles_of_its_language():
    not_ascii = [key for key, entry in ENGLISH.items() if not "".join(entry).isascii()]
    assert not_ascii == ["page.other_language"]  # which only a browser shows
    chinese = "".join("".join(entry) for entry in CHINESE.values())
    assert chinese.encode("gbk", "replace").decode("gbk") == chinese
    assert {char for char in chinese if unicodedata.east_asian_width(char) == "A"} == set()


def test_every_key_and_error_in_the_source_is_worded():
    errors = ("UnreadableError", "IllegalError", "LimitError", "QueensError")
    used = {}
    for path in PACKAGE.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            if not (isinstance(call, ast.Call) and call.args):
                continue
            name, last = ast.unparse(call.func), call.args[-1]
            if isinstance(last, ast.Constant) and (name in errors or name.endswith("text")):
                key = f"errors.{last.value}" if name in errors else str(last.value)
                used[key] = {keyword.arg for keyword in call.keywords}
    used = {key: fields for key, fields in used.items() if "." in key}
    assert len(used) > 50
    assert used.keys() - ENGLISH.keys() == set()
    unfilled = {
        k for k, given in used.items() if None not in given and placeholders(ENGLISH[k]) - given
    }
    assert unfilled == set()
