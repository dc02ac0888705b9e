"""Runs a student's path search, and records each state that it expands."""

import importlib
import sys
from types import FrameType
from typing import Any, Callable, Dict, List, Optional, Tuple

from . import engine
from .student import (
    PATH,
    Endless,
    Handler,
    Message,
    attempt,
    current_line,
    describe,
    find,
    show,
)

# A state, the move that leads to it, and that move's cost.
Successor = Tuple[Any, str, float]


class GraphProblem:
    """A search problem, under each name that the course has used for its methods."""

    def __init__(self, graph: Message) -> None:
        self.states = [tuple(name) if isinstance(name, list) else name for name in graph["states"]]
        self.goals = {self.states[goal] for goal in graph["goals"]}
        self.estimates = dict(zip(self.states, graph["estimates"]))
        self.edges: Dict[Any, List[Successor]] = {state: [] for state in self.states}
        for start, end, action, cost in graph["edges"]:
            self.edges[self.states[start]].append((self.states[end], action, cost))

    def getStartState(self) -> Any:
        return self.states[0]

    def isGoalState(self, state: Any) -> bool:
        return any(state == goal for goal in self.goals)

    def getSuccessors(self, state: Any) -> List[Successor]:
        return list(self.edges[state])

    def getActions(self, state: Any) -> List[str]:
        return [action for _, action, _ in self.edges[state]]

    def edge(self, state: Any, action: str) -> Successor:
        for successor in self.edges[state]:
            if successor[1] == action:
                return successor
        raise ValueError(f"{action!r} is not a move from {state}")

    def getNextState(self, state: Any, action: str) -> Any:
        return self.edge(state, action)[0]

    def getActionCost(self, state: Any, action: str, next_state: Any = None) -> float:
        return self.edge(state, action)[2]

    def getCostOfActions(self, actions: List[str]) -> float:
        state, total = self.getStartState(), 0.0
        for action in actions:
            state, _, cost = self.edge(state, action)
            total += cost
        return total

    def estimate(self, state: Any, problem: Any) -> Any:
        return self.estimates[state]

    expand = getSuccessors
    getCostOfActionSequence = getCostOfActions


def key(state: Any) -> Any:
    """A student's own states may hold lists."""
    try:
        hash(state)
    except TypeError:
        return repr(state)
    return state


class Recorder:
    """Numbers the states in the order that they appear, from 0 for the start."""

    def __init__(self, most: int) -> None:
        self.most = most
        self.numbers: Dict[Any, int] = {}
        self.expansions: List[Any] = []
        self.last_line: Optional[int] = None

    def number(self, state: Any) -> int:
        return self.numbers.setdefault(key(state), len(self.numbers))

    def watch(self, problem: Any) -> None:
        self.number(problem.getStartState())
        for name in engine.EXPAND_NAMES:
            if hasattr(problem, name):
                setattr(problem, name, self.watched(getattr(problem, name)))

    def watched(self, expand: Callable[[Any], Any]) -> Callable[[Any], Any]:
        def call(state: Any) -> Any:
            if len(self.expansions) == self.most:
                raise Endless(f"it has expanded {self.most:,} states")
            number = self.number(state)
            successors = list(expand(state))
            moves = [[show(action), self.number(child)] for child, action, _ in successors]
            self.expansions.append([number, current_line(), moves])
            return successors

        return call

    def note_return(self, frame: FrameType, event: str, _: Any) -> None:
        if event == "return" and frame.f_code.co_filename == PATH:
            self.last_line = frame.f_lineno


def pose(request: Message) -> Tuple[Any, Any]:
    """The problem and its heuristic: our graph, or a problem of the student's searchAgents.py."""
    if "graph" in request:
        problem = GraphProblem(request["graph"])
        return problem, problem.estimate
    agents = importlib.import_module("searchAgents")
    own = getattr(agents, request["problem"])(engine.start_state(request["layout"], 0))
    return own, getattr(agents, request["heuristic"]) if request["heuristic"] else lambda *_: 0


def search(request: Message) -> Message:
    function = find(request["function"])
    recorder = Recorder(request["most_expansions"])
    result: Message = {"expansions": recorder.expansions}

    def run() -> Any:
        problem, heuristic = pose(request)
        recorder.watch(problem)
        # Following every call is slow, and only a diagnosis needs the line.
        sys.setprofile(recorder.note_return if request["finds_return"] else None)
        try:
            return function(problem, heuristic) if request["is_informed"] else function(problem)
        finally:
            sys.setprofile(None)

    path = attempt(result, run)
    result["returned"] = describe(path)
    result["actions"] = list(map(show, path[: recorder.most])) if isinstance(path, list) else None
    result["last_line"] = recorder.last_line
    return {"result": result}


def begin(_: Message) -> Handler:
    return search
