"""A command as a function: its signature, its help, and the call itself."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from inspect import Parameter, Signature
from itertools import chain
from typing import TYPE_CHECKING, Any

from . import _keywords, _native
from ._code import Code, is_list
from ._native import Note
from ._results import COMMANDS, Document, Rows, Shape, Table, field_values, row_class

if TYPE_CHECKING:
    from ._native import Command, Key

# The commands that give a list of rows even without a sweep, and the keys that make others do so.
LISTING_COMMANDS = ("compare", "classes", "identify", "repertoire", "run")
LISTING_KEYS = ("all", "force")


def members() -> dict[str, Any]:
    """Every command's function and class of rows, by name."""
    found: dict[str, Any] = {}
    for command in COMMANDS.values():
        found[command["name"]] = _function(command)
        if command["columns"]:
            kind = row_class(command["name"], ())
            found[kind.__name__] = kind
    return found


def parameters(key: Key) -> list[Parameter]:
    name, default = key["name"], key["default"]
    if not key["positional"]:
        shown = int(default) if default and default.isdigit() else default
        return [Parameter(name, Parameter.KEYWORD_ONLY, default=key["kind"] != "Switch" and shown)]
    first = Parameter(name, Parameter.POSITIONAL_OR_KEYWORD)
    if key["kind"] != "Words":
        return [first]
    # One strategy can be given by its keyword, even where others may follow it.
    if name == "strategy":
        return [first, Parameter("others", Parameter.VAR_POSITIONAL)]
    return [Parameter(name, Parameter.VAR_POSITIONAL)]


def _function(command: Command) -> Callable[..., Any]:
    keys = {key["name"]: key for key in [*command["keys"], *command["shapers"]]}
    threads = Parameter("threads", Parameter.KEYWORD_ONLY, default=None)
    signature = Signature([*chain.from_iterable(map(parameters, keys.values())), threads])

    def function(*args: Any, **keywords: Any) -> Any:
        given = _bind(command["name"], signature, args, keywords)
        threads = _keywords.threads(given.pop("threads", None))
        shape = Shape(*(_keywords.names(name, given.pop(name, None)) for name in Shape._fields))
        if "others" in given:
            given["strategy"] = [given.get("strategy", ()), given.pop("others")]
        code = Code()
        settings = {
            name: _keywords.items(keys[name], code.named(keys[name], value))
            for name, value in given.items()
        }
        # A switch that is off is the same as one that is not mentioned.
        for name in [name for name in given if _keywords.is_off(keys[name], given[name])]:
            del settings[name]
        answer = _native.run(command["name"], list(settings.items()), threads, code, shape)
        for note in dict.fromkeys(answer["notes"]):
            warnings.warn(note, Note, stacklevel=2)
        if not command["columns"]:
            return None if answer["document"] is None else Document(answer["document"])
        kind = row_class(command["name"], tuple(answer["swept"]))
        rows = Rows(kind, (kind(*field_values(command, cells)) for cells in answer["rows"]))
        result: Any = rows if len(rows) != 1 or _lists(command, given, settings) else rows[0]
        result = result if shape == Shape() else Table(rows, shape)
        vars(result).update(explanation=answer["explanation"] or None, failed=answer["failed"])
        return result

    described = "\n".join(f"{name}: {key['help']}" for name, key in keys.items())
    function.__doc__ = f"{command['about']}\n\n{described}\nthreads: Threads to work on"
    function.__name__ = function.__qualname__ = command["name"]
    function.__module__ = "cardtrick"
    vars(function)["__signature__"] = signature
    return function


def _bind(
    name: str, signature: Signature, args: tuple[Any, ...], keywords: dict[str, Any]
) -> dict[str, Any]:
    """The arguments by the names of their keys, without those that are None."""
    for word in keywords:
        if word not in signature.parameters:
            near = _native.nearest(word, list(signature.parameters))
            raise TypeError(f"{name}() has no keyword `{word}`; the nearest is `{near}`")
        if signature.parameters[word].kind is Parameter.VAR_POSITIONAL:
            raise TypeError(f"{name}() takes `{word}` by position, not as a keyword")
    try:
        bound = signature.bind(*args, **keywords)
    except TypeError as error:
        raise TypeError(f"{name}(): {error}") from None
    return {word: value for word, value in bound.arguments.items() if value is not None}


def _lists(command: Command, given: dict[str, Any], settings: dict[str, list[str]]) -> bool:
    """Whether the call asks for a list of rows, however many there turn out to be."""
    keys = (key for key in command["keys"] if key["name"] in given)
    return (
        command["name"] in LISTING_COMMANDS
        or any(name in settings for name in LISTING_KEYS)
        or (command["name"] == "decode" and settings.get("guesses", ["1"]) != ["1"])
        or is_list(given.get("strategy"))
        or not isinstance(given.get("preset", ""), str)
        or not all(_keywords.is_single(key, given[key["name"]]) for key in keys)
    )
