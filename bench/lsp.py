"""Times `snl lsp` from an edit of a 100-cell board to its diagnostics.

Usage: python3 bench/lsp.py target/release/snl
"""

import argparse
import json
import statistics
import subprocess
import sys
import time
from typing import IO, Any

Json = dict[str, Any]

URI = "untitled:bench"
ROUNDS = 200
BOARD = """game "House rules"
extends classic
on roll 6: roll again
effect crocodile: back 5
cell 12, 55: crocodile
"""
# What is timed, the line that the edit adds, and the codes that it must bring.
EDITS: list[tuple[str, str, list[str]]] = [
    ("edit to a syntax error", "overshoot bonce", ["snl::syntax"]),
    ("edit to a misspelt name", "cell 30: crocodil", ["snl::unknown_name"]),
    ("edit to a dead end (whole game)", "dice 2d6 at 99", ["snl::dead_end"]),
    ("edit that mends it (whole game)", "dice d6 at 99", []),
]


class Editor:
    """The editor's end of the protocol."""

    def __init__(self, to_server: IO[bytes], from_server: IO[bytes]) -> None:
        self.to_server = to_server
        self.from_server = from_server
        self.version = 0

    def send(self, message: Json) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.to_server.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.to_server.flush()

    def receive(self) -> Json:
        header = self.from_server.readline()
        if not header:
            sys.exit("the server has stopped")
        self.from_server.readline()
        message: Json = json.loads(self.from_server.read(int(header.split(b":")[1])))
        return message

    def request(self, method: str, params: Json) -> None:
        self.send({"id": 1, "method": method, "params": params})
        while "id" not in (response := self.receive()):
            pass
        if "error" in response:
            sys.exit(f"{method} failed: {response['error']}")

    def edit(self, text: str, codes: list[str]) -> None:
        """Returns once the new version has diagnostics with exactly these codes."""
        self.version += 1
        params = {
            "textDocument": {"uri": URI, "version": self.version},
            "contentChanges": [{"text": text}],
        }
        self.send({"method": "textDocument/didChange", "params": params})
        while True:
            published = self.receive()["params"]
            found = [diagnostic.get("code") for diagnostic in published["diagnostics"]]
            if published["version"] == self.version and found == codes:
                return


def measure(editor: Editor) -> dict[str, list[float]]:
    """Seconds for each kind of edit, taken in turn with a request that does nothing."""
    document = {"uri": URI, "languageId": "snl", "version": 0, "text": BOARD}
    editor.request("initialize", {"capabilities": {}})
    editor.send({"method": "initialized", "params": {}})
    editor.send(
        {"method": "textDocument/didOpen", "params": {"textDocument": document}}
    )
    nowhere = {"textDocument": {"uri": URI}, "position": {"line": 99, "character": 0}}
    seconds: dict[str, list[float]] = {}
    for _ in range(ROUNDS):
        began = time.perf_counter()
        editor.request("textDocument/documentHighlight", nowhere)
        seconds.setdefault("trivial request", []).append(time.perf_counter() - began)
        for name, line, codes in EDITS:
            began = time.perf_counter()
            editor.edit(f"{BOARD}{line}\n", codes)
            seconds.setdefault(name, []).append(time.perf_counter() - began)
    editor.request("shutdown", {})
    editor.send({"method": "exit"})
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", help="the snl program")
    command = [parser.parse_args().binary, "lsp"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe) as server:
        assert server.stdin is not None and server.stdout is not None
        seconds = measure(Editor(server.stdin, server.stdout))
    print(f"{f'{ROUNDS} of each':<34}{'median':>11}{'worst':>11}")
    for name, times in seconds.items():
        median, worst = 1000 * statistics.median(times), 1000 * max(times)
        print(f"{name:<34}{median:>8.2f} ms{worst:>8.2f} ms")


if __name__ == "__main__":
    main()
