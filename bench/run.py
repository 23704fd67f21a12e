"""Races snl against its peers, whole processes, and prints the table of docs/performance.md.

Usage: run.py PATH/TO/snl [check] [proofs] [growth] [simulate] [memo] [analyze] [impact] [diff] [chain]
       [answers] [storm] [best] [strong] [ur] [ur5] [ludo] [deck] [kit] [sheets]
The peers need rustc, and the packages of requirements.txt in the Python that runs this. PAYNT brings its own Storm, so
`best` needs another Python, with paynt==0.5.0, whose path is in PAYNT_PYTHON.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import mean
from typing import Any

PEERS = Path(__file__).resolve().parent / "peers"
EXAMPLES = PEERS.parent.parent / "examples"
BUILT_IN = ("classic", "goose", "ludo")
HOUSE_RULES = "overshoot bounce; collision send home; on roll 6: roll again; on roll 6 times 3: cancel turn"
LUCK = """shared counter luck 0..3; on ladder: luck += 1
on snake: if ask "Right?" 30% { stay } else if luck > 0 { luck -= 1; skip 1 }"""

Command = Sequence[object]


@dataclass
class Run:
    seconds: float
    megabytes: float
    output: str
    cpu_seconds: float

    def json(self) -> Any:
        return json.loads(self.output.strip().splitlines()[-1])

    def __str__(self) -> str:
        duration = f"{self.seconds:.2f} s" if self.seconds >= 0.1 else f"{self.seconds * 1000:.1f} ms"
        return f"{duration}, {self.megabytes:.0f} MB" if self.seconds >= 0.1 else duration


def run_once(command: Command) -> Run:
    # These settings exist to slow OpenBLAS down to a safe kernel, which would be unfair to SciPy.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("OPENBLAS_")}
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as notes:
        began = time.perf_counter()
        process = subprocess.Popen([str(word) for word in command], stdout=output, stderr=notes, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            notes.seek(0)
            sys.exit(f"{command} failed: {notes.read().decode()}")
        output.seek(0)
        return Run(seconds, usage.ru_maxrss / 1024, output.read().decode(), usage.ru_utime + usage.ru_stime)


def race(*commands: Command, rounds: int = 3) -> list[Run]:
    """The best run of each command. They take turns, so that a busy moment is shared among them."""
    runs = [[run_once(command) for command in commands] for _ in range(rounds)]
    return [min(column, key=lambda run: run.seconds) for column in zip(*runs, strict=True)]


def race_with_tenth(whole: Command, tenth: Command, *, rounds: int = 11) -> tuple[Run, Run]:
    """One whole run and the mean of the ten small ones after it, from the round with the median ratio.

    The best of each would not compare: a short run fits into a quiet moment that a long one does not.
    """

    def one_round() -> tuple[Run, Run]:
        large, small = run_once(whole), [run_once(tenth) for _ in range(10)]
        return large, replace(small[0], seconds=mean(run.seconds for run in small))

    pairs = sorted((one_round() for _ in range(rounds)), key=lambda pair: pair[0].seconds / pair[1].seconds)
    return pairs[rounds // 2]


def row(work: str, ours: object, peer: object, ratio: str) -> None:
    print(f"| {work} | {ours} | {peer} | {ratio} |", flush=True)


def require_agreement(ours: float, theirs: float, tolerance: float) -> None:
    if abs(ours / theirs - 1) > tolerance:
        sys.exit(f"snl says {ours} and its peer says {theirs}")


def hand_written(name: str, folder: Path) -> Path:
    run_once(["rustc", "--edition", "2021", "-C", "opt-level=3", PEERS / f"{name}.rs", "-o", folder / name])
    return folder / name


def big_board(folder: Path, cells: int, longest_jump: int) -> Path:
    board = folder / f"board-{cells}-{longest_jump}.snl"
    board.write_text(run_once([sys.executable, PEERS / "bigboard.py", cells, longest_jump]).output)
    return board


def versus(ours: Run, peer: Run) -> str:
    return f"{peer.seconds / ours.seconds:.1f} times as fast, in {ours.megabytes / peer.megabytes:.0%} of the memory"


def check(snl: Path, folder: Path) -> None:
    small, start = race([snl, "check", "classic"], [snl, "--version"], rounds=30)
    row("`check classic`", small, f"`snl --version`: {start}", f"{small.seconds / start.seconds:.1f} times the time")
    for longest in (50, 1_000_000):
        boards = [big_board(folder, cells, longest) for cells in (1_000_000, 100_000)]
        whole, tenth = race_with_tenth(*([snl, "check", board] for board in boards))
        if "no faults;" not in whole.output:
            sys.exit("the large board was not proved")
        ratio = f"{whole.seconds / tenth.seconds:.1f} times the time"
        row(f"`check`, 1,000,000 cells, jumps up to {longest:,}", whole, f"a tenth of it: {tenth}", ratio)


def proofs(snl: Path, _: Path) -> None:
    """Every example is checked with no flags. The script stops unless its arithmetic and cycles are proved."""
    games = [*sorted(EXAMPLES.glob("*.snl")), *map(Path, BUILT_IN)]
    runs = {game.name: race([snl, "check", game, "--format", "json"])[0] for game in games}
    unproved = [open_claim["text"] for run in runs.values() for open_claim in run.json()["unproved"]]
    if not all(text.startswith("endings were") for text in unproved):
        sys.exit(f"more than endings are unproved: {unproved}")
    proved = {name: run for name, run in runs.items() if run.json()["proved"]}
    for kind, some in (("games", runs), ("that are proved", proved)):
        name, slowest = max(some.items(), key=lambda item: item[1].seconds)
        work = f"`check`, the slowest of {len(some)} {kind}: {name}"
        row(work, slowest, "the target: 1 s", f"{slowest.seconds:.0%} of it")
    check_classic = [snl, "check", "classic", "--require-proof"]
    six, plain = race([*check_classic, "--rule", "collision send home"], check_classic, rounds=30)
    ratio = f"{six.seconds / plain.seconds:.1f} times the time"
    row("`check classic` with sending home, proved for 1 to 6", six, f"without: {plain}", ratio)


def growth(snl: Path, folder: Path) -> None:
    def handlers(cells: int) -> Command:
        board = folder / f"handlers-{cells}.snl"
        rules = "".join(f"on land at {cell}: back 1 quietly\n" for cell in range(10, cells, 10))
        board.write_text(f"board {cells}\n{rules}")
        return [snl, "check", board]

    def places(rules: str, games: int) -> Callable[[int], Command]:
        command = [snl, "simulate", "classic", "--rule", f"finish all; {rules}", "--seed", 1, "--threads", 1]
        return lambda players: [*command, "--games", games, "--players", players]

    for work, command, size in (
        ("`check`, 1,000,000 cells, `on land at` one in ten", handlers, 1_000_000),
        ("`simulate`, 1,000 players, `finish all`", places("", 15_000), 1000),
        ("the same with another roll on a six", places("on roll 6: roll again", 600), 1000),
    ):
        whole, tenth = race_with_tenth(command(size), command(size // 10), rounds=5)
        row(work, whole, f"a tenth of it: {tenth}", f"{whole.seconds / tenth.seconds:.1f} times the time")


def simulate(snl: Path, folder: Path) -> None:
    handloop = hand_written("handloop", folder)
    for mode, players, rules, games in (
        ("solo", 1, [], 60_000_000),
        ("pair", 2, [], 30_000_000),
        ("house", 4, ["--rule", HOUSE_RULES], 5_000_000),
    ):
        command = [snl, "simulate", "classic", *rules, "--players", players, "--games", games, "--seed", 1]
        runs = race(*([*command, "--format", "json", "--threads", n] for n in (1, 2)), [handloop, mode, games])
        require_agreement(runs[0].json()["turns"]["mean"], runs[2].json()["mean_turns"], 0.002)
        one, two, peer = (run.json()["total_rolls"] / run.seconds / 1e6 for run in runs)
        work = f"`simulate`, {players} player{'s' * (players > 1)}{', house rules' * bool(rules)}"
        row(f"{work}, 1 thread", f"{one:,.0f} M rolls/s", f"`handloop {mode}`: {peer:,.0f}", f"{one / peer:.2f} times")
        row("the same on 2 threads", f"{two:,.0f} M rolls/s", "1 thread", f"{two / one:.2f} times")
    flags = ["--rule", LUCK, "--threads", 1, "--format", "json"]
    runs = race([*command, *flags], [handloop, mode, games])
    ours, peer = (run.json()["total_rolls"] / run.seconds / 1e6 for run in runs)
    work = "the same with shared luck and questions, 1 thread"
    row(work, f"{ours:,.0f} M rolls/s", f"`handloop {mode}`: {peer:,.0f}", f"{ours / peer:.2f} times")


def memo(snl: Path, folder: Path) -> None:
    def simulation(game: object, players: int, games: int, *flags: object, threads: int = 1) -> Command:
        common = ["--players", players, "--games", games, "--threads", threads, "--seed", 1, "--format", "json"]
        return [snl, "simulate", game, *common, *flags]

    def speed(run: Run) -> float:
        figures = run.json()
        return float(figures.get("total_rolls") or figures["games"] * figures["mean_rolls"]) / run.seconds / 1e6

    def report(work: str, ours: Run, peer: str, theirs: float) -> None:
        row(work, f"{speed(ours):,.1f} M rolls/s", f"{peer}: {theirs:,.1f}", f"{speed(ours) / theirs:.2f} times")

    handrace, handludo = hand_written("handrace", folder), hand_written("handludo", folder)
    for example, players, games, peer, mode in (
        ("colour-race", 2, 10_000_000, handrace, "cards"),
        ("two-counters", 2, 800_000, handrace, "counters"),
        ("ur", 2, 400_000, handrace, "ur"),
        ("maedn", 4, 100_000, handludo, 4),
    ):
        plays = (("random", 1), ("random", 2), ("greedy", 1))
        game = EXAMPLES / f"{example}.snl"
        ours = (simulation(game, players, games, "--strategy", skill, threads=threads) for skill, threads in plays)
        theirs, one, two, greedy = race([peer, mode, games], *ours)
        require_agreement(one.json()["rolls"]["mean"], theirs.json()["mean_rolls"], 0.004)
        report(f"`{example}.snl`, {players} players, `random`", one, f"`{peer.name} {mode}`", speed(theirs))
        report("the same on 2 threads", two, "1 thread", speed(one))
        if mode != "cards":
            report("the same under `greedy`", greedy, "`random`", speed(one))
    by_hand = run_once([handludo, 4, games, "greedy"])
    require_agreement(greedy.json()["rolls"]["mean"], by_hand.json()["mean_rolls"], 0.004)

    (waiting,) = race(simulation(game, 4, games, "--strategy", "random", "--rule", "pieces 4"))
    library = run_once([sys.executable, PEERS / "openspiel_peer.py", 4, 3000]).json()
    require_agreement(waiting.json()["rolls"]["mean"], library["mean_rolls"], 0.015)
    report("`maedn.snl` with all pieces waiting", waiting, "OpenSpiel", library["rolls_per_second"] / 1e6)

    short, whole = race(*(simulation("classic", 4, 20_000_000, *flags) for flags in (["--rule", "rounds 20"], [])))
    solved = run_once([snl, "analyze", "classic", "--players", 2, "--rule", "rounds 20", "--format", "json"]).json()
    for_two = run_once(simulation("classic", 2, 1_000_000, "--rule", "rounds 20")).json()
    require_agreement(for_two["turns"]["mean"], solved["turns"]["mean"], 0.002)
    report("`classic`, 4 players, `rounds 20`", short, "without `rounds`", speed(whole))

    for work, rules in (
        ("Every roll looks at the leader", "on roll: if leader > position + 5 { steps += 1 }"),
        ("Few states recur", "counter n 0..999999; on roll { n = (n * 7 + roll) mod 999983; if n == 5 { stay } }"),
    ):
        # The memo declines the larger board.
        boards = [folder / f"defeat-{cells}.snl" for cells in (32_000, 33_000)]
        for board, cells in zip(boards, (32_000, 33_000), strict=True):
            board.write_text(f"board {cells}; start {cells - 300}; overshoot win; {rules}")
        tried, alone = race(*(simulation(board, 4, 50_000) for board in boards))
        require_agreement(tried.json()["rolls"]["mean"], alone.json()["rolls"]["mean"], 0.004)
        report(work, tried, "the engine alone", speed(alone))


def analyze(snl: Path, folder: Path) -> None:
    for flags in (*(f"--players {players}" for players in (1, 2, 3, 4)), "--players 1 --exact"):
        ours, start = race([snl, "analyze", "classic", *flags.split()], [snl, "--version"], rounds=20)
        ratio = f"{ours.seconds / start.seconds:.1f} times the time"
        row(f"`analyze classic {flags}`", ours, f"`snl --version`: {start}", ratio)
    for longest, method in ((50, "lu"), (1_000_000, "bicgstab")):
        board = big_board(folder, 1_000_000, longest)
        ours, peer = race(
            [snl, "analyze", board, "--players", 1, "--summary", "--format", "json"],
            [sys.executable, PEERS / "scipy_peer.py", board, method],
        )
        require_agreement(ours.json()["turns"]["mean"], peer.json()["mean_turns"], 1e-6)
        work = f"`analyze --summary`, 1,000,000 cells, jumps up to {longest:,}"
        row(work, ours, f"SciPy `{method}`: {peer}", versus(ours, peer))


def impact(snl: Path, folder: Path) -> None:
    ours, peer = race(*([snl, command, "classic", "--players", 4] for command in ("impact", "analyze")), rounds=20)
    row("`impact classic --players 4`", ours, f"`analyze`: {peer}", f"{ours.seconds / peer.seconds:.1f} times the time")
    for longest in (50, 10_000):
        board, flags = big_board(folder, 10_000, longest), ["--players", 1, "--format", "json"]
        ours, peer = race([snl, "impact", board, *flags], [snl, "analyze", board, "--summary", *flags], rounds=5)
        first = next(rule for rule in ours.json()["rules"] if rule["mean"])
        without = run_once([snl, "analyze", board, "--rule", f"clear {first['from']}", "--summary", *flags])
        require_agreement(first["mean"], without.json()["turns"]["mean"], 1e-8)
        work = f"`impact`, 10,000 cells, 1,000 jumps up to {longest:,}"
        row(work, ours, f"`analyze --summary`: {peer}", f"{ours.seconds / peer.seconds:.1f} times the time")


def diff(snl: Path, folder: Path) -> None:
    """A board beside the same in another order, and beside one whose snakes are written as rules of their cells."""
    board = big_board(folder, 100_000, 50)
    text = board.read_text()
    for work, variant in (
        ("in another order", "\n".join(reversed(text.splitlines()))),
        ("with a snake as a `cell`", re.sub(r"snake (\d+) -> ", r"cell \1: goto ", text, count=1)),
        ("with every snake as a `cell`", re.sub(r"snake (\d+) -> ", r"cell \1: goto ", text)),
    ):
        (folder / "variant.snl").write_text(variant)
        ours, peer = race([snl, "diff", board, folder / "variant.snl"], [snl, "check", board], rounds=15)
        if "They play alike, which is proved" not in ours.output:
            sys.exit(f"the board {work} was not proved alike")
        ratio = f"{ours.seconds / peer.seconds:.1f} times the time"
        row(f"`diff`, 100,000 cells beside the same {work}", ours, f"`check` of one: {peer}", ratio)


def chain(snl: Path, folder: Path) -> None:
    """The manual's lines of NumPy must get the mean of `analyze`."""
    lines = (EXAMPLES.parent / "docs" / "analysis.md").read_text().split("```python\n")[1].split("```")[0]
    file, flags = folder / "chain.csv", ["--summary", "--format", "json"]
    for game in (["classic"], [EXAMPLES / "sixes.snl", "--rule", "cell 50: skip 2"]):
        solved = run_once([snl, "analyze", *game, "--players", 1, *flags, "--chain", file]).json()
        printed = subprocess.run([sys.executable, "-c", lines], cwd=folder, check=True, capture_output=True).stdout
        require_agreement(solved["turns"]["mean"], float(printed), 1e-9)
    command = [snl, "analyze", "classic", "--rule", "collision send home", "--players", 3, *flags]
    ours, peer = race([*command, "--chain", file], [*command, "--max-states", 5_000_000], rounds=1)
    work = f"`analyze --chain`, 3 players who send each other home, {file.stat().st_size / 1e6:,.0f} MB of CSV"
    row(work, ours, f"without the file: {peer}", f"{ours.megabytes / peer.megabytes:.1f} times the memory")


def answers(snl: Path, _: Path) -> None:
    """Every example gets an answer with no flags. A refusal stops the script."""
    games: dict[str, Command] = {path.name: [path] for path in sorted(EXAMPLES.glob("*.snl"))}
    games |= {name: [name] for name in BUILT_IN}
    games["`rounds 20` for four"] = ["classic", "--rule", "rounds 20", "--players", 4]
    for command, flags, target in (("analyze", [], 3), ("impact", [], 10), ("compare", ["--with", "finish round"], 10)):
        runs = {name: race([snl, command, *game, *flags], rounds=2)[0] for name, game in games.items()}
        name, slowest = max(runs.items(), key=lambda item: item[1].seconds)
        work = f"`{command}`, the slowest of {len(games)} games: {name}"
        ours = f"{slowest}, {slowest.cpu_seconds:.1f} s of CPU"
        row(work, ours, f"the target: {target} s", f"{slowest.seconds / target:.0%} of it")


def storm(snl: Path, _: Path) -> None:
    command = [snl, "analyze", "classic", "--rule", "collision send home", "--players", 3, "--summary"]
    (ours,) = race([*command, "--max-states", 5_000_000, "--format", "json"])
    peer = run_once([sys.executable, PEERS / "storm_peer.py", 3])
    require_agreement(ours.json()["turns"]["mean"], peer.json()["mean_turns"], 1e-4)
    row("`analyze --summary`, 3 players who send each other home", ours, f"Storm: {peer}", versus(ours, peer))


def best(snl: Path, _: Path) -> None:
    ours, peer = race(
        [snl, "analyze", EXAMPLES / "pig.snl", "--players", 2, "--summary", "--format", "json"],
        [os.environ["PAYNT_PYTHON"], PEERS / "paynt_peer.py", 100],
    )
    require_agreement(ours.json()["win"][0], float(peer.output.split("wins")[-1].split()[0]), 1e-4)
    if ours.json()["error_bound"] > 1e-9:
        sys.exit("Pig was not solved to 1e-9")
    row("`analyze --summary`, Pig to 100 for two, best play", ours, f"PAYNT: {peer}", versus(ours, peer))
    for game in ("pick-a-die", "forward-or-back"):
        ours, start = race([snl, "strategy", EXAMPLES / f"{game}.snl", "--players", 1], [snl, "--version"], rounds=20)
        ratio = f"{ours.seconds / start.seconds:.1f} times the time"
        row(f"`strategy`, {game}, 1 player", ours, f"`snl --version`: {start}", ratio)


def strong(snl: Path, folder: Path) -> None:
    pig, either_way = [EXAMPLES / "pig.snl"], [EXAMPLES / "forward-or-back.snl", "--rule", "collision send home"]

    def wins(game: Command, players: int, skill: str, rival: str) -> str:
        def in_seat(seat: int) -> str:
            skills = ",".join(skill if other == seat else rival for other in range(players))
            flags = ["--players", players, "--strategy", skills, "--games", 20_000, "--seed", 1, "--format", "json"]
            return f"{run_once([snl, 'simulate', *game, *flags]).json()['win'][seat]:.1%}"

        return ", ".join(in_seat(seat) for seat in range(players))

    for work, game, players, rival in (
        ("Pig, against `greedy`", pig, 2, "greedy"),
        ("forward or back with sending home, against two `random`", either_way, 3, "random"),
    ):
        beginner = f"`greedy`: {wins(game, players, 'greedy', rival)}"
        row(f"`strong` wins in each seat, {work}", wins(game, players, "strong", rival), beginner, "")

    # The first answer is the slowest, since it comes after all that is worked out beforehand.
    huge = folder / "huge.snl"
    huge.write_text('board 1000000\non roll: forward (choose "A?" 1..1000) - choose "B?" 1..1000')
    crowd = [*either_way, "--rule", "start 30"]
    for work, game, players in (("Pig", pig, 2), ("forward or back", crowd, 1000), ("a million ways", [huge], 2)):
        command = [snl, "play", *game, "--players", players, "--rolls", 6, "--strategy"]
        ours, peer = race([*command, "strong"], [*command, "random"], rounds=5)
        ratio = f"{ours.seconds - peer.seconds:.2f} s more"
        row(f"The first roll of `strong`, {work}, {players:,} players", ours, f"`random`: {peer}", ratio)


def race_at_ur(snl: Path, folder: Path, pieces: int, rounds: int) -> None:
    flags = ["--rule", f"pieces {pieces}", "--max-states", 40_000_000, "--summary", "--format", "json"]
    games = [EXAMPLES / "ur.snl", PEERS / "ur-on-one-track.snl"][: 1 + (pieces == 4)]
    commands = ([snl, "analyze", game, *flags] for game in games)
    peer, ours, *on_one_track = race([hand_written("handur", folder), pieces], *commands, rounds=rounds)
    require_agreement(ours.json()["win"][0], float(peer.output.split()[-1]), 1e-9)
    memory = ours.megabytes / peer.megabytes
    ratio = f"{peer.seconds / ours.seconds:.2f} times as fast, in {memory:.1f} times the memory"
    row(f"`analyze --summary`, Ur with {pieces} pieces", ours, f"`handur {pieces}`: {peer}", ratio)
    for plain in on_one_track:
        require_agreement(ours.json()["win"][0], plain.json()["win"][0], 1e-9)
        row("the same", ours, f"without its map: {plain}", f"{ours.seconds / plain.seconds:.2f} times the time")


def ur(snl: Path, folder: Path) -> None:
    race_at_ur(snl, folder, 4, rounds=3)

    def wins(skill: str, seat: int) -> str:
        skills = f"{skill},greedy" if seat == 0 else f"greedy,{skill}"
        flags = ["--strategy", skills, "--games", 2000, "--seed", 1, "--format", "json"]
        return f"{run_once([snl, 'simulate', EXAMPLES / 'ur.snl', *flags]).json()['win'][seat]:.1%}"

    ours, beginner = (", ".join(wins(skill, seat) for seat in (0, 1)) for skill in ("strong", "greedy"))
    row("`strong` wins in each seat, Ur with 7 pieces, against `greedy`", ours, f"`greedy`: {beginner}", "")


def ur5(snl: Path, folder: Path) -> None:
    race_at_ur(snl, folder, 5, rounds=1)


def ludo(snl: Path, _: Path) -> None:
    (checked,) = race([snl, "check", "ludo"])
    if "arithmetic and cycles are proved for 1 to 4 players" not in checked.output:
        sys.exit("Ludo's arithmetic and cycles were not proved")
    row("`check ludo`", checked, "the target: 2 s", f"{checked.seconds / 2:.0%} of it")
    for players in (2, 4):
        (ours,) = race([snl, "analyze", "ludo", "--players", players])
        row(f"`analyze ludo --players {players}`", ours, "the target: 5 s", f"{ours.seconds / 5:.0%} of it")

    def wins(skill: str, seat: int) -> str:
        skills = ",".join(skill if other == seat else "greedy" for other in range(4))
        flags = ["--players", 4, "--strategy", skills, "--games", 2000, "--seed", 1, "--format", "json"]
        return f"{run_once([snl, 'simulate', 'ludo', *flags]).json()['win'][seat]:.1%}"

    strong_wins, beginner = (", ".join(wins(skill, seat) for seat in range(4)) for skill in ("strong", "greedy"))
    row("`strong` wins in each seat, Ludo, against three `greedy`", strong_wins, f"`greedy`: {beginner}", "")
    (game,) = race([snl, "play", "ludo", "--players", 4, "--strategy", "strong", "--seed", 1])
    each = game.seconds / game.output.count(" rolled ")
    work = "A roll of `strong` at a table of four, on average"
    row(work, f"{each * 1000:.1f} ms", "the target: 0.1 s", f"{each / 0.1:.0%} of it")


def deck(snl: Path, folder: Path) -> None:
    (folder / "quiz.csv").write_text("question,answer\n" + "".join(f"{n} x 7?,{n * 7}\n" for n in range(200)))
    rules = "extends classic\ncollision send home\non snake: if ask {} 70% {{ stay }}\n"
    cards, plain = folder / "cards.snl", folder / "plain.snl"
    cards.write_text(rules.format("quiz") + 'deck quiz from "quiz.csv"')
    plain.write_text(rules.format('"Right?"'))
    for command in ("check", "analyze"):
        ours, peer = race(*([snl, command, game, "--players", 2] for game in (cards, plain)), rounds=150)
        ratio = f"{ours.seconds / peer.seconds:.2f} times the time"
        row(f"`{command}`, 200 questions, 2 players who collide", ours, f"a plain `ask`: {peer}", ratio)


def kit(snl: Path, folder: Path) -> None:
    questions = (f"How many legs do {n} spiders have between them?,{n * 8}\n" for n in range(200))
    (folder / "legs.csv").write_text("question,answer\n" + "".join(questions))
    game = folder / "legs.snl"
    game.write_text('extends classic\ndeck legs from "legs.csv"\non snake: if ask legs { stay }')
    command = [snl, "render", game, "-o", folder / "kit.pdf"]
    for language in ("en", "hi"):
        ours, peer = race(*([*command, "--language", language, *flags] for flags in (["--kit"], [])), rounds=5)
        ratio = f"{ours.seconds / peer.seconds:.1f} times the time"
        row(f"`render --kit --language {language}`, 200 cards", ours, f"the board alone: {peer}", ratio)


def write_xlsx(path: Path, rows: list[list[str]]) -> None:
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    link = '<Relationships><Relationship Id="r1" Type="' + kind + '/{}" Target="{}"/></Relationships>'
    cell = '<c t="inlineStr"><is><t>{}</t></is></c>'
    data = "".join(f"<row>{''.join(map(cell.format, fields))}</row>" for fields in rows)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("_rels/.rels", link.format("officeDocument", "xl/workbook.xml"))
        tabs = '<sheets><sheet name="Quiz" r:id="r1"/></sheets>'
        book.writestr("xl/workbook.xml", f'<workbook xmlns:r="{kind}">{tabs}</workbook>')
        book.writestr("xl/_rels/workbook.xml.rels", link.format("worksheet", "worksheets/1.xml"))
        book.writestr("xl/worksheets/1.xml", f"<worksheet><sheetData>{data}</sheetData></worksheet>")


def sheets(snl: Path, folder: Path) -> None:
    def check_sheet(count: int, ending: str) -> Command:
        """A deck holds 10,000 cards, so every other row has only its number, as in a template that is half filled."""
        cards = ([f"What is {n} x 7?", *(str(7 * n + off) for off in range(4)), "A"] for n in range(count))
        rows = [[str(n + 1), *(card if n % 2 else [])] for n, card in enumerate(cards)]
        rows.insert(0, ["No.", "Question", "A", "B", "C", "D", "Answer"])
        sheet, game = folder / f"{count}.{ending}", folder / f"{count}-{ending}.snl"
        if ending == "xlsx":
            write_xlsx(sheet, rows)
        else:
            sheet.write_text("".join(",".join(fields) + "\n" for fields in rows))
        game.write_text(f'extends classic\ndeck quiz from "{sheet.name}"\non snake: if ask quiz {{ stay }}')
        return [snl, "check", game]

    for ending in ("csv", "xlsx"):
        whole, tenth = race_with_tenth(check_sheet(20_000, ending), check_sheet(2000, ending))
        ratio = f"{whole.seconds / tenth.seconds:.1f} times the time"
        row(f"`check`, a sheet of 20,000 rows, as {ending}", whole, f"2,000 rows: {tenth}", ratio)

    run_once([snl, "render", "classic", "-o", folder / "photo.png"])
    sizes = []
    for cells in ("1..100", "1"):
        game, printed = folder / "photos.snl", folder / "photos.pdf"
        game.write_text(f'board 100\npicture {cells} "photo.png"')
        run_once([snl, "render", game, "-o", printed])
        sizes.append(printed.stat().st_size / 1000)
    ratio = f"{sizes[0] / sizes[1]:.2f} times the size"
    row("A PDF with one picture on 100 cells", f"{sizes[0]:.0f} kB", f"on one cell: {sizes[1]:.0f} kB", ratio)


def main() -> None:
    all_groups: list[Callable[[Path, Path], None]] = [check, proofs, growth, simulate, memo, analyze, impact, diff]
    all_groups += [chain, answers, storm, best, strong, ur, ur5, ludo, deck, kit, sheets]
    groups = {group.__name__: group for group in all_groups}
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= groups.keys():
        sys.exit(__doc__)
    print("| Work | snl | Peer | Ratio |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[2:] or groups:
            groups[name](Path(sys.argv[1]).resolve(), Path(folder))


if __name__ == "__main__":
    main()
