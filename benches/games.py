#!/usr/bin/env python3
"""Times `cardtrick game` and OR-Tools CP-SAT on the same CSV files, as whole processes.

It builds the release binary, installs OR-Tools into an environment under target/, and stops if an
answer is wrong. It prints CSV, and docs/games.md explains the columns.
"""

import argparse
import csv
import json
import resource
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import combinations, product
from pathlib import Path
from statistics import median
from typing import NamedTuple

from side_by_side import CARDTRICK, PYTHON, WORK, prepare

Row = tuple[object, object, object, object]


def coins(size: int) -> Iterator[Row]:
    for row, coin, flip in product(range(2**size), range(size), range(size)):
        yield f"{row:0{size}b} {coin}", flip, f"{row ^ 1 << flip:0{size}b}", coin


def digits(size: int, base: int) -> Iterator[Row]:
    for row in map("".join, product("0123456789"[:base], repeat=size)):
        for place in range(size - 1):
            yield row, place, f"{row[:place]}??{row[place + 2 :]}", row[place : place + 2]


def boxes(size: int, opens: int) -> Iterator[Row]:
    for answer in combinations(range(size), opens):
        for pair, box in product(combinations(answer, 2), range(size)):
            if box not in answer:
                yield pair, box, box, answer


def ring_hats(size: int) -> Iterator[Row]:
    for hats, player in product(product(range(3), repeat=size), range(size)):
        yield hats, player, (player, hats[player - 1], hats[(player + 1) % size]), hats[player]


def hats_or_pass(size: int) -> Iterator[Row]:
    for hats, speaker, player in product(product(range(2), repeat=size), range(size), range(size)):
        seen = (*hats[:player], "?", *hats[player + 1 :])
        yield hats, speaker, seen, hats[player]
        if player != speaker:
            yield hats, speaker, seen, "pass"


class Case(NamedTuple):
    """A game by name and as rows, its verdict, and perhaps the ends to be shown for its best."""

    name: str
    rows: Callable[[], Iterator[Row]]
    verdict: str
    ends: tuple[int, int] | None = None


CASES = [
    Case("digits --size 10 --base 3", lambda: digits(10, 3), "feasible"),
    Case("coins --size 8", lambda: coins(8), "feasible"),
    Case("coins --size 6", lambda: coins(6), "infeasible"),
    Case("boxes --size 12 --opens 4", lambda: boxes(12, 4), "feasible"),
    Case("boxes --size 13 --opens 4", lambda: boxes(13, 4), "feasible"),
    Case("ring-hats.rhai --size 5", lambda: ring_hats(5), "infeasible"),
    Case("hats-or-pass.rhai --size 7", lambda: hats_or_pass(7), "infeasible", (112, 112)),
    Case("coins --size 5", lambda: coins(5), "infeasible", (136, 146)),
]
EXAMPLES = Path(__file__).resolve().parent.parent / "examples" / "games"


def cp_sat(path: Path, ends: list[int] | None) -> None:
    """Asks whether every situation can be won, or maximises the wins until it has the `ends`."""
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    given: dict[str, dict[str, cp_model.IntVar]] = defaultdict(dict)
    game: dict[str, dict[str, dict[str, list[cp_model.IntVar]]]] = defaultdict(dict)
    with path.open(newline="") as file:
        for situation, move, seen, answer in list(csv.reader(file))[1:]:
            if answer not in given[seen]:
                given[seen][answer] = model.new_bool_var("")
            game[situation].setdefault(move, defaultdict(list))[seen].append(given[seen][answer])
    for answers in given.values():
        model.add_at_most_one(answers.values())
    won = [model.new_bool_var("") if ends else model.new_constant(1) for _ in game]
    for moves, is_won in zip(game.values(), won, strict=True):
        ways = []
        for views in moves.values():
            if len(views) == 1:
                ways += next(iter(views.values()))
            else:
                ways.append(model.new_bool_var(""))
                for right in views.values():
                    model.add_bool_or(right).only_enforce_if(ways[-1])
        model.add_bool_or(ways).only_enforce_if(is_won)
    solver = cp_model.CpSolver()
    # With fewer workers it leaves out its local searches and its linear relaxation.
    solver.parameters.num_workers = 8
    if ends:
        model.maximize(sum(won))
        solver.parameters.absolute_gap_limit = ends[1] - ends[0]
    status = solver.solve(model)
    wins, at_most = solver.objective_value, solver.best_objective_bound
    is_lost = at_most < len(game) if ends else status == cp_model.INFEASIBLE
    verdict = "infeasible" if is_lost else "feasible" if status == cp_model.OPTIMAL else "unknown"
    print(json.dumps({"verdict": verdict, "wins": wins, "at_most": at_most}))


def spent() -> float:
    """The processor time of the child processes that have ended."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def seconds(command: list[str], case: Case, patience: float, times: int) -> str:
    """The median processor time of `command`, or nothing if it runs out of patience."""
    taken = []
    for _ in range(times):
        start = spent()
        try:
            ended = subprocess.run(
                command, stdout=subprocess.PIPE, check=True, timeout=patience, cwd=EXAMPLES
            )
        except subprocess.TimeoutExpired:
            return ""
        taken.append(spent() - start)
        said = json.loads(ended.stdout)
        if said["verdict"] != case.verdict:
            sys.exit(f"{' '.join(command)} does not say {case.verdict}")
        if (
            case.ends
            and not case.ends[0] <= int(said["wins"]) <= int(said["at_most"]) <= case.ends[1]
        ):
            sys.exit(f"{' '.join(command)} does not reach the ends {case.ends}")
    return f"{median(taken):.3g}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--patience", type=float, default=60, help="seconds before a run is stopped"
    )
    parser.add_argument("--cp-sat", type=Path, help="only give this game to CP-SAT")
    parser.add_argument("--ends", type=int, nargs=2, help="the ends that CP-SAT is to reach")
    parser.add_argument("--prepared", action="store_true", help="build and install nothing")
    args = parser.parse_args()
    if args.cp_sat:
        return cp_sat(args.cp_sat, args.ends)
    if not args.prepared:
        prepare()
    report = csv.writer(sys.stdout, lineterminator="\n")
    report.writerow(["game", "verdict", "named", "file", "cp_sat"])
    path = WORK / "game.csv"
    for case in CASES:
        with path.open("w", newline="") as file:
            csv.writer(file).writerows([("situation", "move", "seen", "answer"), *case.rows()])
        ends = ["--ends", *map(str, case.ends)] if case.ends else []
        runs = [
            ([CARDTRICK, "game", *case.name.split(), "--format", "json"], 3),
            ([CARDTRICK, "game", str(path), "--format", "json"], 3),
            ([str(PYTHON), str(Path(__file__).resolve()), "--cp-sat", str(path), *ends], 1),
        ]
        taken = [seconds(line, case, args.patience, times) for line, times in runs]
        report.writerow([case.name, case.verdict, *taken])
        sys.stdout.flush()


if __name__ == "__main__":
    main()
