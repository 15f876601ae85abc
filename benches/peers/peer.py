"""The same matchings through SciPy and OR-Tools. Prints one line of JSON.

peer.py SOLVER DECK HAND    the one-card trick, with its graph built here
peer.py SOLVER FILE         a graph that `peer.py write` has stored
peer.py write NAME FILE     stores one of the named graphs
peer.py stream MIB          solves nothing: fills so much fresh memory and reads it back
"""

import json
import sys
from collections.abc import Callable
from importlib import import_module
from itertools import combinations
from math import comb, factorial
from time import perf_counter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int32]
Solve = Callable[[], int]


class Graph(NamedTuple):
    """A row of neighbours for each left vertex, and one capacity for all the right ones."""

    neighbours: Ints
    rights: int
    capacity: int


def trick(deck: int, hand: int) -> Graph:
    """Hands in colex order, each with the ranks of the sets left by hiding one card."""
    table = np.zeros((deck, 1), np.int32)
    for size in range(2, hand + 1):
        grown = np.empty((comb(deck, size), size), np.int32)
        for top in range(size - 1, deck):
            count = comb(top, size - 1)
            block = grown[comb(top, size) : comb(top + 1, size)]
            block[:, 0] = np.arange(count)
            block[:, 1:] = table[:count] + count
        table = grown
    return Graph(table, comb(deck, hand - 1), factorial(hand - 1))


def two_hidden() -> Graph:
    """Deck 31, hand 6, two hidden."""
    hands = np.array(list(combinations(range(31), 6)))
    hands = hands[np.lexsort(hands.T)]
    terms = np.array([[comb(card, size + 1) for card in range(31)] for size in range(4)])
    parts = combinations(range(6), 4)
    ranks = [sum(terms[i, hands[:, place]] for i, place in enumerate(part)) for part in parts]
    return Graph(np.array(ranks, np.int32).T, comb(31, 4), 24)


def shuffled(graph: Graph) -> Graph:
    """The same graph with its vertices and neighbours in random order."""
    random = np.random.default_rng(0)
    names = random.permutation(graph.rights).astype(np.int32)
    rows = random.permuted(random.permutation(graph.neighbours), axis=1)
    return graph._replace(neighbours=names[rows])


def random_graph(lefts: int, degree: int, capacity: int) -> Graph:
    """Random neighbours, with just as many places as vertices that want one."""
    rights = lefts // capacity
    rows = np.random.default_rng(0).integers(rights, size=(lefts, degree), dtype=np.int32)
    return Graph(rows, rights, capacity)


GRAPHS: dict[str, Callable[[], Graph]] = {
    "random-3": lambda: random_graph(500_000, 3, 1),
    "random-8": lambda: random_graph(500_000, 8, 1),
    "random-3-capacity-8": lambda: random_graph(1_000_000, 3, 8),
    "shuffled-27-4": lambda: shuffled(trick(27, 4)),
    "shuffled-31-6-2": lambda: shuffled(two_hidden()),
    "31-6-2": two_hidden,
    "52-5": lambda: trick(52, 5),
}


def network(graph: Graph) -> tuple[Ints, Ints, Ints]:
    """Compressed rows, heads and capacities; the nodes are lefts, rights, source and sink."""
    lefts, degree = graph.neighbours.shape
    degrees = np.repeat(
        np.array([0, degree, 1, lefts, 0], np.int32), [1, lefts, graph.rights, 1, 1]
    )
    to_sink = np.full(graph.rights, lefts + graph.rights + 1, np.int32)
    heads = np.concatenate(
        [graph.neighbours.ravel() + lefts, to_sink, np.arange(lefts, dtype=np.int32)]
    )
    counts = [graph.neighbours.size, graph.rights, lefts]
    return (
        degrees.cumsum(dtype=np.int32),
        heads,
        np.repeat(np.array([1, graph.capacity, 1], np.int32), counts),
    )


def ortools(graph: Graph) -> Solve:
    starts, heads, capacities = network(graph)
    nodes = len(starts) - 1
    flow = import_module("ortools.graph.python.max_flow").SimpleMaxFlow()
    flow.add_arcs_with_capacity(
        np.repeat(np.arange(nodes, dtype=np.int32), np.diff(starts)), heads, capacities
    )

    def solve() -> int:
        if (status := flow.solve(nodes - 2, nodes - 1)) != flow.OPTIMAL:
            raise RuntimeError(f"OR-Tools returned {status}")
        return int(flow.optimal_flow())

    return solve


def scipy_flow(graph: Graph) -> Solve:
    starts, heads, capacities = network(graph)
    nodes = len(starts) - 1
    matrix = import_module("scipy.sparse").csr_array(
        (capacities, heads, starts), shape=(nodes, nodes)
    )
    matrix.sum_duplicates()
    flow = import_module("scipy.sparse.csgraph").maximum_flow
    return lambda: int(flow(matrix, nodes - 2, nodes - 1, method="dinic").flow_value)


def scipy_matching(graph: Graph) -> Solve:
    """Hopcroft-Karp, which has no capacities: each right vertex is repeated."""
    (lefts, degree), capacity = graph.neighbours.shape, graph.capacity
    columns = (
        graph.neighbours[:, :, None] * capacity + np.arange(capacity, dtype=np.int32)
    ).ravel()
    starts = np.arange(lefts + 1, dtype=np.int32) * (degree * capacity)
    entries = (np.ones(columns.size, np.bool_), columns, starts)
    matrix = import_module("scipy.sparse").csr_array(
        entries, shape=(lefts, graph.rights * capacity)
    )
    match = import_module("scipy.sparse.csgraph").maximum_bipartite_matching
    return lambda: int((match(matrix, perm_type="column") >= 0).sum())


SOLVERS: dict[str, Callable[[Graph], Solve]] = {
    "ortools": ortools,
    "scipy-flow": scipy_flow,
    "scipy-matching": scipy_matching,
}


def store(graph: Graph, path: str) -> None:
    """Writes 32-bit little-endian words: degree, rights, capacity, then the rows."""
    head = [graph.neighbours.shape[1], graph.rights, graph.capacity]
    np.concatenate([head, graph.neighbours.ravel()]).astype("<i4").tofile(path)


def load(path: str) -> Graph:
    words = np.fromfile(path, "<i4")
    return Graph(words[3:].reshape(-1, words[0]), int(words[1]), int(words[2]))


def stream(mib: int) -> None:
    start = perf_counter()
    np.ones(mib << 20, np.uint8).max()
    print(json.dumps({"solve_seconds": perf_counter() - start}))


def main() -> None:
    match sys.argv[1:]:
        case ["stream", mib]:
            stream(int(mib))
            return
        case ["write", name, path]:
            store(GRAPHS[name](), path)
            return
        case [solver, deck, hand]:
            graph = trick(int(deck), int(hand))
        case [solver, path]:
            graph = load(path)
        case _:
            sys.exit(__doc__)
    solve = SOLVERS[solver](graph)
    start = perf_counter()
    wins = solve()
    print(json.dumps({"wins": wins, "solve_seconds": perf_counter() - start}))


if __name__ == "__main__":
    main()
