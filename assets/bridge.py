"""Speaks Plyground's agent protocol for a file written for CS188 or CS50 AI.

Run as: python -c BRIDGE FILE CLASS. The course's own modules are the ones beside FILE.
"""

from __future__ import annotations

import copy
import importlib.util
import json
import os
import queue
import random
import sys
import threading
import traceback
from typing import Any, Callable, Dict, TextIO

Message = Dict[str, Any]
Handler = Callable[[Message], Message]


def load(path: str) -> Any:
    folder, name = os.path.split(os.path.abspath(path))
    sys.path.insert(0, folder)
    spec = importlib.util.spec_from_file_location(os.path.splitext(name)[0], path)
    if spec is None or spec.loader is None:
        raise ImportError(f"{path} is not a Python file")
    module = importlib.util.module_from_spec(spec)
    sys.modules[spec.name] = module
    spec.loader.exec_module(module)
    return module


def play_pacman(agent_class: Any, start: Message) -> Handler:
    game, layout, pacman = map(importlib.import_module, ["game", "layout", "pacman"])
    index = start["agent"]
    agent = agent_class(index, **start["args"]) if index else agent_class(**start["args"])
    board = layout.Layout(start["walls"])
    board.agentPositions = [(number == 0, tuple(at)) for number, at in enumerate(start["starts"])]
    board.numGhosts = len(start["starts"]) - 1
    introduced = False

    def course_state(seen: Message) -> Any:
        state = pacman.GameState()
        state.initialize(board, board.numGhosts)
        data = state.data
        data.score = seen["score"]
        data.food = game.Grid(board.width, board.height, False)
        for x, y in seen["food_at"]:
            data.food[x][y] = True
        data.capsules = [tuple(at) for at in seen["capsules_at"]]
        actors = [{"at": seen["pacman"], "scared": 0}, *seen["ghosts"]]
        for actor, told, heading in zip(data.agentStates, actors, seen["headings"]):
            at = tuple(int(part) if part == int(part) else part for part in told["at"])
            actor.configuration = game.Configuration(at, heading)
            actor.scaredTimer = told["scared"]
        return state

    def move(request: Message) -> Message:
        nonlocal introduced
        # The course's engine remembers every state it makes, for its autograder.
        getattr(pacman.GameState, "explored", set()).clear()
        if not introduced and hasattr(agent, "registerInitialState"):
            agent.registerInitialState(course_state(request["state"]))
        introduced = True
        return {"action": agent.getAction(course_state(request["state"]))}

    return move


class TreeState:
    """A node of a game tree that looks like a game state, under each name the course has used."""

    def __init__(self, tree: Message, name: str, generated: set[str]) -> None:
        self.tree, self.name, self.generated = tree, name, generated
        self.node = tree["nodes"][name]
        generated.add(name)

    def generateSuccessor(self, agentIndex: int, action: str) -> TreeState:
        return TreeState(self.tree, self.node["moves"][action], self.generated)

    def getLegalActions(self, agentIndex: int = 0) -> list[str]:
        return list(self.node["moves"])

    getNextState = generateChild = generateSuccessor
    getAvailableActions = getLegalActions

    def getScore(self) -> float:
        if self.node["value"] is None:
            raise ValueError(f"{self.name} was evaluated, but it is not terminal or at full depth")
        return float(self.node["value"])

    def isWin(self) -> bool:
        return bool(self.node["win"])

    def isLose(self) -> bool:
        return bool(self.node["lose"])

    def getNumAgents(self) -> int:
        return int(self.tree["agents"])


def search_trees(agent_class: Any) -> Handler:
    def search(tree: Message) -> Message:
        generated: set[str] = set()
        agent = agent_class(depth=str(tree["depth"]))
        try:
            action = agent.getAction(TreeState(tree, tree["root"], generated))
        except Exception:
            return {"result": {"raised": describe_failure()}}
        name = None if action is None else str(action)
        return {"result": {"action": name, "generated": sorted(generated)}}

    return search


def play_tictactoe(module: Any) -> Handler:
    marks = {"X": module.X, "O": module.O, ".": module.EMPTY}
    letters = {mark: letter for letter, mark in marks.items()}

    def plain(value: Any) -> Any:
        if isinstance(value, (list, tuple, set, frozenset)):
            return [plain(part) for part in value]
        if value is None or isinstance(value, (bool, int, float)):
            return value
        return letters.get(value, repr(value)) if isinstance(value, str) else repr(value)

    def call(request: Message) -> Message:
        board = [[marks[letter] for letter in row] for row in request["board"].split("/")]
        before = copy.deepcopy(board)
        arguments = [tuple(request["action"])] if "action" in request else []
        try:
            value = getattr(module, request["function"])(board, *arguments)
        except Exception:
            return {"result": {"raised": describe_failure(), "changed": board != before}}
        return {"result": {"value": plain(value), "changed": board != before}}

    return call


def describe_failure() -> str:
    """The current traceback, without the frames of this bridge."""
    kind, error, trace = sys.exc_info()
    frames = [frame for frame in traceback.extract_tb(trace) if not frame.filename.startswith("<")]
    lines = traceback.format_list(frames) + traceback.format_exception_only(kind, error)
    return "Traceback (most recent call last):\n" + "".join(lines)


def begin(start: Message) -> Handler:
    random.seed(start.get("seed", 0))
    path, class_name = sys.argv[1:3]
    module = load(path)
    if start["game"] == "tictactoe":
        return play_tictactoe(module)
    agent_class = getattr(module, class_name)
    return search_trees(agent_class) if start["game"] == "tree" else play_pacman(agent_class, start)


def listen(requests: TextIO, waiting: queue.Queue[str]) -> None:
    for line in requests:
        waiting.put(line)
    # Plyground has gone, and an agent stuck in a loop must not outlive it.
    os._exit(0)


def main() -> None:
    # The protocol gets private copies of the pipes, so that print() and input() cannot touch it.
    requests = os.fdopen(os.dup(0), encoding="utf-8")
    replies = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    waiting: queue.Queue[str] = queue.Queue()
    threading.Thread(target=listen, args=(requests, waiting), daemon=True).start()
    handler: Handler | None = None
    while True:
        request = json.loads(waiting.get())
        try:
            if handler is None:
                handler = begin(request)
                reply: Message = {"ready": True}
            else:
                reply = handler(request)
        except Exception:
            reply = {"error": describe_failure()}
        except SystemExit as leaving:
            reply = {"error": f"it called exit({leaving.code!r})"}
        print(json.dumps(reply, default=repr), file=replies, flush=True)


main()
