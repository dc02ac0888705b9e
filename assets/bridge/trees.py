"""Runs a student's game search on a tree, and records all that it does there."""

import math
import sys
from types import FrameType
from typing import Any, List, Optional, Tuple

from .student import PATH, Handler, Message, attempt, current_line, describe, find, load


class Recorder:
    def __init__(self, tree: Message, bonus: float = 0) -> None:
        self.tree = tree
        self.bonus = bonus
        self.events: List[Message] = []
        # Per call in the student's file: the node that it was given, and the events before it.
        self.calls: List[Tuple[Optional[int], int]] = []

    def note(self, kind: str, node: int, **details: Any) -> None:
        self.events.append({"kind": kind, "node": node, "line": current_line(), **details})

    def follow_calls(self, frame: FrameType, event: str, returned: Any) -> None:
        """Notes what each function that is given a state returns."""
        code = frame.f_code
        if code.co_filename != PATH:
            return
        if event == "call":
            arguments = [frame.f_locals.get(name) for name in code.co_varnames[: code.co_argcount]]
            nodes = [state._number for state in arguments if isinstance(state, TreeState)]
            self.calls.append((max(nodes, default=None), len(self.events)))
        elif event == "return" and self.calls:
            node, since = self.calls.pop()
            if node is not None:
                self.note("return", node, since=since, values=numbers_in(returned))


def numbers_in(returned: Any) -> List[float]:
    """A search returns a value alone, or in a pair with a move."""
    parts = returned if isinstance(returned, (tuple, list)) and len(returned) <= 2 else [returned]
    numbers = [part for part in parts if type(part) in (int, float) and not math.isnan(part)]
    return [max(-sys.float_info.max, min(sys.float_info.max, number)) for number in numbers]


class TreeState:
    """A node that looks like a game state, under each name that the course has used."""

    def __init__(self, recorder: Recorder, number: int) -> None:
        self._recorder = recorder
        self._number = number
        self._node = recorder.tree["nodes"][number]
        self.state = self._node["name"]

    def _note(self, kind: str, agent: Any) -> int:
        agents = self.getNumAgents()
        # In the course's engine, -1 is the last ghost.
        index = int(agent) % agents if agent in range(1 - agents, agents) else agents
        self._recorder.note(kind, self._number, agent=index)
        return index

    def getLegalActions(self, agentIndex: int = 0) -> List[str]:
        agent = self._note("moves", agentIndex)
        moves = list(self._node["moves"])
        if not moves or agent == self._node["agent"]:
            return moves
        if agent == self.getNumAgents():
            raise IndexError(f"there is no agent {agentIndex!r}")
        # As in a real game, another agent has other moves.
        return moves + ["another agent's move"]

    def generateSuccessor(self, agentIndex: int, action: str) -> "TreeState":
        if action not in list(self._node["moves"]):
            self._note("illegal", agentIndex)
            raise ValueError(f"{action!r} is not a move at {self.state}")
        child = TreeState(self._recorder, self._node["moves"][action])
        child._note("generate", agentIndex)
        return child

    getNextState = generateChild = generateSuccessor
    getAvailableActions = getLegalActions

    def getScore(self) -> float:
        self._recorder.note("score", self._number)
        if self._node["value"] is None:
            raise ValueError(f"{self.state} was evaluated, but it is not terminal or at full depth")
        return float(self._node["value"] + self._recorder.bonus)

    def isWin(self) -> bool:
        return bool(self._node["win"])

    def isLose(self) -> bool:
        return bool(self._node["lose"])

    def getNumAgents(self) -> int:
        return int(self._recorder.tree["agents"])


def watch_evaluation(agent: Any) -> None:
    evaluate = agent.evaluationFunction

    def watched_evaluation(state: Any, *rest: Any) -> Any:
        if isinstance(state, TreeState):
            state._recorder.note("evaluate", state._number)
        return evaluate(state, *rest)

    # Some agents look their function up again by its name.
    agent.evaluationFunction = load().watched_evaluation = watched_evaluation


def search(tree: Message) -> Message:
    agent_class = find(sys.argv[2])
    recorder = Recorder(tree)
    result: Message = {"events": recorder.events}

    def run() -> Any:
        agent = agent_class(depth=str(tree["depth"]))
        result["has_evaluation"] = hasattr(agent, "evaluationFunction")
        if result["has_evaluation"]:
            watch_evaluation(agent)
        if tree["earlier_bonus"] is not None:
            agent.getAction(TreeState(Recorder(tree, tree["earlier_bonus"]), 0))
        sys.setprofile(recorder.follow_calls)
        try:
            return agent.getAction(TreeState(recorder, 0))
        finally:
            sys.setprofile(None)

    result["returned"] = describe(attempt(result, run))
    return {"result": result}


def begin(_: Message) -> Handler:
    return search
