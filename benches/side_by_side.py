#!/usr/bin/env python3
"""Times cardtrick and its peers as whole processes, checks their answers and writes CSV.

It builds the release binary, and installs the peers and the Python package into
an environment under target/. It needs a Unix system. docs/performance.md explains the columns.
"""

import argparse
import csv
import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / "target" / "side-by-side"
PYTHON = WORK / "venv" / "bin" / "python"
PEER, OWN_PEER, OWN_IN_PYTHON = (
    [str(PYTHON), str(ROOT / "benches" / "peers" / name)]
    for name in ("peer.py", "peer_own.py", "ours_own.py")
)
RUST_PEER = str(ROOT / "target" / "release" / "examples" / "peer")
CARDTRICK = str(ROOT / "target" / "release" / "cardtrick")

USUAL_HANDS = 2_598_960
# A command, the hands that it must win, and how many runs its median is taken over.
PRODUCT = [
    ("solve", USUAL_HANDS, 21),
    ("verify cyclic", USUAL_HANDS, 21),
    ("solve --deck 82", 27_285_336, 11),
    ("solve --deck 124", 225_150_024, 5),
    ("solve --deck 124 --threads 1", 225_150_024, 5),
    ("verify sum --deck 124 --threads 1", 225_150_024, 5),
    ("verify sum --deck 124 --threads 2", 225_150_024, 5),
    ("solve --deck 110 --copies 2", 146_131_722, 3),
    ("solve --deck 31 --hand 6 --hidden 2", 736_281, 5),
    ("solve --deck 60 --hand 6", 50_063_860, 3),
    ("solve --deck 75 --suits 3 --signal suit", 17_259_390, 7),
    ("solve --deck 74 --suits 3 --signal suit", 16_108_764, 5),
    ("solve --deck 76 --suits 3 --signal suit", 18_377_340, 3),
    ("solve --deck 99 --suits 2 --signal suit", 71_523_144, 3),
    ("solve --deck 64 --extra 2", 15_249_024, 7),
    ("solve --deck 150 --hand 4 --orientations 2", 20_260_275, 7),
    ("solve --deck 50 --hand 6 --layout circle", 15_890_700, 7),
    ("solve --deck 50 --hand 6 --heckler neighbours", 15_890_700, 7),
    ("solve --deck 82 --layout gap", 27_285_336, 7),
    ("solve --deck 82 --guesses 2", 27_285_336, 7),
    ("solve --deck 34 --hand 6 --chooser audience", 8_069_424, 7),
    ("solve --deck 40 --hand 7 --hidden 2", 18_643_560, 7),
    ("compare", USUAL_HANDS, 11),
    ("solve --deck 52 --hand 4 --rule examples/rising.rhai", 62_400, 3),
    ("verify examples/by-sum.rhai --deck 52", USUAL_HANDS, 3),
    ("verify data/face-down/hand5-deck361.strategy --shard 25/50", 993_811_788, 1),
]
# Rules that have no flag, with the most hands that can be won on 52 cards.
OWN_RULES = {"top": USUAL_HANDS, "apart": 2_370_656, "below": 2_598_844}
STREAMED_MIB = 512
HARD_GRAPHS = [
    "random-3",
    "random-8",
    "random-3-capacity-8",
    "shuffled-27-4",
    "shuffled-31-6-2",
    "31-6-2",
]


class Run(NamedTuple):
    """What a solver did. All but the names are None if it ran out of time."""

    work: str
    solver: str
    wins: int | None = None
    seconds: float | None = None
    solve_seconds: float | None = None
    peak_mib: float | None = None


def run_once(work: str, solver: str, command: list[str], patience: float) -> Run:
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=ROOT) as process:
        watchdog = threading.Timer(patience, process.kill)
        watchdog.start()
        output = process.stdout.read() if process.stdout else b""
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        watchdog.cancel()
    if seconds >= patience:
        return Run(work, solver)
    if status != 0:
        sys.exit(f"{' '.join(command)} failed")
    answer = json.loads(output.splitlines()[0])
    mib = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    wins = answer.get("wins", answer.get("matched"))
    return Run(work, solver, wins and int(wins), seconds, answer.get("solve_seconds"), mib)


def measure(work: str, solver: str, command: list[str], patience: float, times: int = 1) -> Run:
    runs = []
    for _ in range(times):
        runs.append(run_once(work, solver, command, patience))
        if runs[-1].seconds is None:
            return runs[-1]
    return summary(runs)


def summary(runs: list[Run]) -> Run:
    """The median times and the highest peak of several runs."""
    inner = [run.solve_seconds for run in runs if run.solve_seconds is not None]
    return runs[0]._replace(
        seconds=median(run.seconds or 0 for run in runs),
        solve_seconds=median(inner) if inner else None,
        peak_mib=max(run.peak_mib or 0 for run in runs),
    )


def expect(run: Run, wins: int | None) -> Run:
    if run.wins not in (None, wins):
        sys.exit(f"{run.solver} gives {run.wins} for {run.work}, not {wins}")
    return run


def stored(name: str) -> str:
    path = WORK / f"{name}.graph"
    if not path.exists():
        subprocess.run([*PEER, "write", name, path], check=True)
    return str(path)


def in_turn(line: str, programs: dict[str, str], times: int) -> Iterator[Run]:
    """The programs take turns, so that a busy spell of the machine slows them all alike."""
    flags = [*line.split(), "--format", "json"]
    rounds = [
        [run_once(line, solver, [program, *flags], 3600) for solver, program in programs.items()]
        for _ in range(times)
    ]
    return (summary(list(runs)) for runs in zip(*rounds, strict=True))


def usual_trick(patience: float) -> Iterator[Run]:
    for solver in ("ortools", "scipy-flow", "scipy-matching"):
        yield measure("solve", solver, [*PEER, solver, "52", "5"], patience, 3)
    yield measure("solve", "petgraph", [RUST_PEER, "petgraph", stored("52-5")], patience)


def hard_graph(name: str, patience: float) -> Iterator[Run]:
    ours = measure(name, "cardtrick", [RUST_PEER, "engine", stored(name)], patience, 3)
    yield ours
    for solver in ("scipy-flow", "scipy-matching"):
        command = [*PEER, solver, stored(name)]
        yield expect(measure(name, solver, command, patience, 3), ours.wins)


def own_rule(name: str, patience: float) -> Iterator[Run]:
    script = ["decide", "--rule", f"examples/variants/{name}.rhai", "--format", "json"]
    for solver, command in [
        ("ortools", [*OWN_PEER, name, "52", "5"]),
        ("cardtrick", [CARDTRICK, *script]),
        ("cardtrick-python", [*OWN_IN_PYTHON, name, "52", "5"]),
    ]:
        yield expect(measure(name, solver, command, patience, 3), OWN_RULES[name])


def prepare() -> None:
    subprocess.run(
        ["cargo", "build", "--release", "--bins", "--example", "peer"], cwd=ROOT, check=True
    )
    if not PYTHON.exists():
        subprocess.run([sys.executable, "-m", "venv", WORK / "venv"], check=True)
    subprocess.run([PYTHON, "-m", "pip", "install", "-q", "numpy", "scipy", "ortools"], check=True)
    subprocess.run([PYTHON, "-m", "pip", "install", "-q", "--force-reinstall", ROOT], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=WORK / "results.csv", help="the CSV to write")
    parser.add_argument(
        "--patience", type=float, default=30, help="seconds before a peer is stopped"
    )
    parser.add_argument("--baseline", help="another cardtrick binary, to time beside this one")
    parser.add_argument("--prepared", action="store_true", help="build and install nothing")
    args = parser.parse_args()
    if not args.prepared:
        prepare()
    peers = [expect(run, USUAL_HANDS) for run in usual_trick(args.patience)]
    quickest = min(run.seconds for run in peers if run.seconds is not None)

    memory = measure("stream", "numpy", [*PEER, "stream", str(STREAMED_MIB)], args.patience, 5)
    seconds_per_mib = (memory.solve_seconds or 0) / STREAMED_MIB

    programs = {"cardtrick": CARDTRICK} | ({"baseline": args.baseline} if args.baseline else {})

    def runs() -> Iterator[Run]:
        yield from peers
        yield memory
        for line, wins, times in PRODUCT:
            yield from (expect(run, wins) for run in in_turn(line, programs, times))
        for name in OWN_RULES:
            yield from own_rule(name, args.patience)
        for name in HARD_GRAPHS:
            yield from hard_graph(name, args.patience)

    partial = args.out.with_suffix(".partial")
    with partial.open("w", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow([*Run._fields, "ratio_to_quickest_peer", "ratio_to_memory"])
        for run in runs():
            ratio = run.seconds and run.seconds / quickest
            floor = run.peak_mib and run.peak_mib * seconds_per_mib
            cells = (*run, ratio, floor and run.seconds and run.seconds / floor)
            row = [f"{cell:.4g}" if isinstance(cell, float) else cell for cell in cells]
            writer.writerow(row)
            print(*("-" if cell is None else cell for cell in row), sep="\t", flush=True)
    partial.replace(args.out)


if __name__ == "__main__":
    main()
