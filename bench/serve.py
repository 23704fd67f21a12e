"""Measures `snl serve`: the memory of 10,000 live games, and 64 clients rolling at once beside a trivial route.

Usage: python3 bench/serve.py target/release/snl    (Linux only: it reads /proc)
"""

import argparse
import contextlib
import http.client
import json
import os
import selectors
import socket
import statistics
import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = dict[str, Any]

GAMES = 10_000
CLIENTS = 64
ROUNDS = 5
SECONDS = 1.5
CLASSIC = "extends classic"
# The classic board with its way to the goal cut off, so that no game ends while it is being timed.
ENDLESS = "extends classic; clear 80; on roll at 94..99: goto 2; allow unreachable_goal, dead_end"


@dataclass
class Server:
    pid: int
    connection: http.client.HTTPConnection

    def call(self, method: str, path: str, body: Json | None = None) -> Json:
        self.connection.request(method, path, json.dumps(body).encode() if body else None)
        response = self.connection.getresponse()
        answer: Json = json.load(response)
        if response.status >= 300:
            raise SystemExit(f"{method} {path}: {answer}")
        return answer

    def new_game(self, rules: str) -> str:
        return f"/api/games/{self.call('POST', '/api/games', {'rules': rules, 'players': 4})['id']}"

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


@contextlib.contextmanager
def serve(binary: str, *flags: str) -> Iterator[Server]:
    command = [binary, "serve", "--port", "0", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            assert process.stdout
            yield Server(process.pid, http.client.HTTPConnection(process.stdout.readline().strip().split("//")[1]))
        finally:
            process.kill()


@dataclass
class Load:
    per_second: float
    # The client can be what limits the rate. The server's own cost for each request is not flattered by that.
    server_microseconds: float
    bodies: list[bytes]


def load(server: Server, routes: list[str]) -> Load:
    """One connection for each route, which sends its next request as soon as it has an answer."""
    selector = selectors.DefaultSelector()
    bodies: list[bytes] = []
    for route in routes:
        client = socket.create_connection((server.connection.host, server.connection.port))
        request = f"{route} HTTP/1.1\r\nHost: localhost\r\nContent-Length: 0\r\n\r\n".encode()
        selector.register(client, selectors.EVENT_READ, (client, request))
    began, cpu = time.perf_counter(), server.cpu_seconds()
    for key in selector.get_map().values():
        key.data[0].sendall(key.data[1])
    while selector.get_map():
        for key, _ in selector.select():
            client, request = key.data
            head, _, body = client.recv(65536).partition(b"\r\n\r\n")
            if not head.startswith(b"HTTP/1.1 200"):
                raise SystemExit(f"refused: {head!r} {body!r}")
            length = int(head.partition(b"content-length: ")[2].partition(b"\r")[0])
            bodies.append(body if len(body) == length else body + client.recv(length - len(body), socket.MSG_WAITALL))
            if time.perf_counter() - began < SECONDS:
                client.sendall(request)
            else:
                selector.unregister(client)
                client.close()
    seconds = time.perf_counter() - began
    return Load(len(bodies) / seconds, (server.cpu_seconds() - cpu) / len(bodies) * 1e6, bodies)


def check_rolls(server: Server, loads: list[Load]) -> int:
    """Each game's answers must be numbered 1, 2, 3, … up to the rolls that it has had. Returns their total."""
    numbers: dict[str, list[int]] = defaultdict(list)
    for answer in (json.loads(body) for one in loads for body in one.bodies):
        numbers[answer["id"]].append(answer["rolls"])
    for game, seen in numbers.items():
        if sorted(seen) != list(range(1, server.call("GET", f"/api/games/{game}")["rolls"] + 1)):
            raise SystemExit(f"game {game} lost or doubled a roll")
    return sum(map(len, numbers.values()))


def throughput(server: Server, label: str, games: int) -> None:
    routes = [f"POST {server.new_game(ENDLESS)}/roll" for _ in range(games)] * (CLIENTS // games)
    rounds = [(load(server, ["GET /api/health"] * CLIENTS), load(server, routes)) for _ in range(ROUNDS)]
    total = check_rolls(server, [rolls for _, rolls in rounds])
    trivial, rolling = (statistics.median(pair[side].per_second for pair in rounds) for side in (0, 1))
    costs = [statistics.median(pair[side].server_microseconds for pair in rounds) for side in (0, 1)]
    print(
        f"{CLIENTS} clients, {label}: {rolling:,.0f} rolls/s, {rolling / trivial:.0%} of /api/health's {trivial:,.0f}; "
        f"server time {costs[1]:.0f} µs against {costs[0]:.0f} µs; none of {total:,} lost or doubled"
    )


def memory(server: Server, label: str, texts: list[str]) -> None:
    for text in texts:
        game = server.new_game(text)
        server.call("POST", f"{game}/roll")
    print(f"{len(texts):,} live games, {label}: {server.peak_megabytes():.0f} MB at the peak")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    binary = parser.parse_args().binary
    with serve(binary) as server:
        memory(server, "one text", [CLASSIC] * GAMES)
    with serve(binary) as server:
        memory(server, "each with its own text", [f'{CLASSIC}; game "Table {number}"' for number in range(GAMES)])
    with serve(binary) as server:
        throughput(server, "a game each", CLIENTS)
        throughput(server, "all on one game", 1)
    with tempfile.TemporaryDirectory() as folder, serve(binary, "--data", folder) as server:
        throughput(server, "a game each, with --data", CLIENTS)


if __name__ == "__main__":
    main()
