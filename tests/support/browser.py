"""A real server on loopback, and real Chromium."""

import json
import os
import re
import shutil
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright
from support.driver import start
from support.samples import ROOT

AXE = ROOT / "node_modules/axe-core/axe.min.js"
MUST_RUN = bool(os.environ.get("QUEENS_TESTS_NEED_BROWSER"))


def lacking(reason):
    (pytest.fail if MUST_RUN else pytest.skip)(reason)


class Server:
    def __init__(self, *arguments, **how):
        self.process = start("web", "--no-browser", *arguments, **how)
        self.address = re.search(r"http\S+", self.process.stdout.readline())[0]
        self.port = urlsplit(self.address).port
        self.is_stopped = False

    def stop(self):
        """Kill it, and check that it was alive until now and had no complaint."""
        if not self.is_stopped:
            self.is_stopped, code = True, self.process.poll()
            self.process.kill()
            assert (code, self.process.communicate()[1]) == (None, "")

    def restart(self):
        self.stop()
        self.__init__("--port", self.port)

    def new_game(self, **setup):
        """Its address."""
        return f"/api/games/{self.request('/api/games', setup)[1]['id']}"

    def play(self, game, *lines):
        """The last view."""
        return [self.request(f"{game}/commands", {"line": line})[1] for line in lines][-1]

    def request(self, path, body=None, method=None, **headers):
        """The status, the body (parsed if it is JSON) and the headers."""
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        data = json.dumps(body) if isinstance(body, dict) else body
        connection.request(method or ("GET" if body is None else "POST"), path, data, headers)
        with connection.getresponse() as response:
            content = response.read()
        connection.close()
        is_json = response.headers["content-type"] == "application/json"
        return response.status, json.loads(content) if is_json else content, response.headers


@pytest.fixture
def server(home):
    running = Server("--port", 0)
    yield running
    running.stop()


@pytest.fixture(scope="session")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        lacking("there is no Chromium on PATH")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def open_page(browser, server):
    contexts, problems = [], []

    def note(message):
        if "Content Security Policy" in message.text:
            problems.append(message.text)

    def open_(path="", **options):
        contexts.append(browser.new_context(**{"locale": "en-GB"} | options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: problems.append(error.stack))
        page.on("console", note)
        page.on("request", lambda r: r.url.startswith(server.address) or problems.append(r.url))
        page.goto(path if path.startswith("http") else server.address + path)
        page.wait_for_selector("body.ready")
        return page

    yield open_
    for context in contexts:
        context.close()
    assert problems == []


def voice(page):
    return expect(page.get_by_role("status"))


def click(page, squares):
    for name in squares.split():
        page.click(f"[data-square={name}]")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def axe_violations(page):
    if not AXE.exists():
        lacking("axe-core is missing: run `npm install`")
    page.evaluate(AXE.read_text("utf-8"))
    violations = page.evaluate("axe.run()")["violations"]
    return [(each["id"], [node["html"] for node in each["nodes"]]) for each in violations]


def overflows(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")
