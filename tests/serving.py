"""A real `rulewright serve` on a free port, for the tests of the desk."""

import json
import shutil
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

ROOT = Path(__file__).parent.parent


class Reply(NamedTuple):
    status: int
    headers: object
    text: str

    @property
    def json(self):
        return json.loads(self.text)


class Served(NamedTuple):
    url: str
    folder: Path

    @property
    def port(self):
        return urlsplit(self.url).port

    def send(self, path, body=None, headers=None):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=120)
        try:
            headers = {"Content-Type": "application/json"} | (headers or {})
            connection.request("GET" if body is None else "POST", path, body, headers)
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read().decode())
        finally:
            connection.close()

    def call(self, name, **query):
        return self.send(f"/api/{name}", json.dumps(query)).json

    @contextmanager
    def editing(self, file, old, new):
        path = self.folder / file
        text = path.read_text("utf-8")
        assert old in text
        path.write_text(text.replace(old, new), "utf-8")
        try:
            yield
        finally:
            path.write_text(text, "utf-8")


@contextmanager
def serving(book, scratch):
    """Serves a copy of the book from the folder `scratch`, or a shipped book by its name, which shares its cache.
    Anything that it prints as an error fails the test."""
    folder = shutil.copytree(ROOT / book, scratch / "book") if "/" in str(book) else book
    log = scratch / "errors.txt"
    command = [sys.executable, "-m", "rulewright.app.cli", "serve", "--book", folder, "--port", "0", "--json"]
    with (
        log.open("w") as errors,
        subprocess.Popen(command, cwd=scratch, stdout=subprocess.PIPE, stderr=errors) as process,
    ):
        try:
            yield Served(json.loads(process.stdout.readline())["url"], folder)
        finally:
            process.terminate()
    assert not (printed := log.read_text()), printed
