"""The course's own game engine, which lies beside the student's file."""

import importlib
from typing import Any, List

# The names that each method has had over the years.
SUCCESSOR_NAMES = ["generateSuccessor", "getNextState", "generateChild"]
ACTION_NAMES = ["getLegalActions", "getAvailableActions"]
EXPAND_NAMES = ["getSuccessors", "expand"]


def method(target: Any, names: List[str]) -> Any:
    return getattr(target, next((name for name in names if hasattr(target, name)), names[0]))


def start_state(rows: List[str], ghosts: int) -> Any:
    state = importlib.import_module("pacman").GameState()
    state.initialize(importlib.import_module("layout").Layout(rows), ghosts)
    return state
