from fractions import Fraction
from typing import Any, TypedDict, final, type_check_only

from ._code import Code
from ._results import Cells, Shape

VERSION: str
MAX_POINTS: int

class Note(UserWarning): ...
class TooBigError(Exception): ...
class UnsupportedError(ValueError): ...
class StrategyFailedError(Exception): ...

@final
class Card:
    @property
    def index(self) -> int: ...
    @property
    def rank(self) -> int: ...
    @property
    def suit(self) -> int: ...
    @property
    def red(self) -> bool: ...
    @property
    def joker(self) -> bool: ...
    @property
    def turn(self) -> int: ...
    def turned(self, turn: int) -> Card: ...
    def __lt__(self, other: Card, /) -> bool: ...
    def __le__(self, other: Card, /) -> bool: ...
    def __gt__(self, other: Card, /) -> bool: ...
    def __ge__(self, other: Card, /) -> bool: ...

@type_check_only
class Key(TypedDict):
    name: str
    kind: str
    help: str
    default: str | None
    words: list[str]
    positional: bool
    required: bool

@type_check_only
class Column(TypedDict):
    fields: list[str]
    holds: str
    meaning: str

@type_check_only
class Command(TypedDict):
    name: str
    about: str
    sweeps: bool
    keys: list[Key]
    shapers: list[Key]
    columns: list[Column]

@type_check_only
class Answer(TypedDict):
    rows: list[list[Any]]
    swept: list[str]
    notes: list[str]
    explanation: str | None
    document: str | None
    failed: bool

def main(arguments: list[str]) -> int: ...
def describe() -> list[Command]: ...
def nearest(name: str, names: list[str]) -> str | None: ...
def run(
    name: str, settings: list[tuple[str, list[str]]], threads: int | None, code: Code, shape: Shape
) -> Answer: ...
def solve_game(
    object: object, guesses: int, time_limit: float | None, seed: int, symmetry: str
) -> dict[str, Any]: ...
def render(rows: Cells, shape: Shape, format: str) -> str: ...
def reshape(rows: Cells, shape: Shape) -> tuple[list[str], list[list[Any]]]: ...
def maximum_matching(
    neighbours: list[list[int]], capacities: list[int]
) -> tuple[list[int | None], tuple[list[int], list[int], int] | None]: ...
def conjecture(
    terms: dict[int, Fraction],
) -> tuple[list[tuple[str, str]], list[int], list[int]] | None: ...
def evaluate(case: str, k: int) -> Fraction | None: ...
