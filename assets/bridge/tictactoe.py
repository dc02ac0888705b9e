"""Calls the functions of a tictactoe.py written for CS50 AI."""

import inspect
from types import CodeType
from typing import Any, List, Optional, Set

from .student import Handler, Message, attempt, find, first_line, load, show

MARKS = {"X": "X", "O": "O", ".": None}


def literal(value: Any) -> str:
    """A value as Python writes it, in one form for all values that are equal to it."""
    if isinstance(value, (set, frozenset)):
        return "{" + ", ".join(sorted(map(literal, value))) + "}" if value else "set()"
    if isinstance(value, list):
        return "[" + ", ".join(map(literal, value)) + "]"
    if isinstance(value, tuple):
        return "(" + ", ".join(map(literal, value)) + ")"
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return show(repr(value))


def names_used(module: Any, name: str) -> Set[str]:
    """The names that a function uses, itself or through other functions of the file."""
    found: Set[str] = set()

    def visit(code: Any) -> None:
        for inner in code.co_consts:
            if isinstance(inner, CodeType):
                visit(inner)
        for used in set(code.co_names) - found:
            found.add(used)
            visit_function(used)

    def visit_function(function_name: str) -> None:
        function = inspect.unwrap(getattr(module, function_name, len))
        if first_line(function) is not None:
            visit(function.__code__)

    visit_function(name)
    return found


def call(
    function: str, marks: Message, board: Optional[str], action: Optional[List[int]]
) -> Message:
    arguments: List[Any] = []
    if board is not None:
        arguments.append([[marks[letter] for letter in row] for row in board.split("/")])
    if action is not None:
        arguments.append(tuple(action))
    before = repr(arguments)
    result: Message = {}
    result["value"] = literal(attempt(result, lambda: find(function)(*arguments)))
    result["has_changed_board"] = repr(arguments) != before
    return result


def answer(request: Message) -> Message:
    module, name = load(), request["function"]
    if request["type"] == "uses":
        line = first_line(getattr(module, name, None))
        return {"result": {"uses": sorted(names_used(module, name)), "line": line}}
    marks = {"X": module.X, "O": module.O, ".": module.EMPTY} if request["has_own_marks"] else MARKS
    return {"result": [call(name, marks, board, action) for board, action in request["calls"]]}


def begin(_: Message) -> Handler:
    load()
    return answer
