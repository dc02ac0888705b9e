"""Asks a student's searchAgents.py about the states of its problems, and for the closest dot."""

import numbers
import sys
from typing import Any, Dict, List

from . import engine
from .student import Handler, Message, attempt, describe, first_line, load, show, stopwatch


class Walk:
    """Visits states by the moves that lead to them, since their form is the student's choice."""

    def __init__(self, request: Message) -> None:
        self.problem = getattr(load(), request["problem"])(engine.start_state(request["layout"], 0))
        self.heuristic = getattr(load(), request["heuristic"]) if request["heuristic"] else None
        self.expand = engine.method(self.problem, engine.EXPAND_NAMES)
        self.children: List[Dict[str, Any]] = []

    def lines(self) -> Message:
        return {
            "heuristic": first_line(self.heuristic),
            "goal": first_line(self.problem.isGoalState),
            "successors": first_line(self.expand),
        }

    def visit(self, step: Any) -> Message:
        """Makes the calls in the order that a search does, since some problems depend on that."""
        stopwatch.extend()
        state = self.problem.getStartState() if step is None else self.children[step[0]][step[1]]
        estimate = 0 if self.heuristic is None else self.heuristic(state, self.problem)
        if not isinstance(estimate, numbers.Real) or estimate != estimate:
            raise TypeError(f"the heuristic returned a {type(estimate).__name__}, and not a number")
        is_goal = bool(self.problem.isGoalState(state))
        successors = [] if is_goal else list(self.expand(state))
        self.children.append({action: child for child, action, _ in successors})
        return {
            "estimate": max(-sys.float_info.max, min(sys.float_info.max, float(estimate))),
            "is_goal": is_goal,
            "moves": [[show(action), float(cost)] for _, action, cost in successors],
        }


def closest_dot(request: Message) -> Message:
    result: Message = {}

    def run() -> Any:
        find = load().ClosestDotSearchAgent().findPathToClosestDot
        result["line"] = first_line(find)
        return find(engine.start_state(request["layout"], 0))

    path = attempt(result, run)
    result["returned"] = describe(path)
    result["actions"] = list(map(show, path)) if isinstance(path, list) else None
    return {"result": result}


def begin(_: Message) -> Handler:
    walks: List[Walk] = []

    def answer(request: Message) -> Message:
        load()
        if request["type"] == "closest":
            return closest_dot(request)
        result: Message = {"visits": []}

        def run() -> None:
            if "layout" in request:
                walks[:] = [Walk(request)]
            result["lines"] = walks[0].lines()
            for step in request["steps"]:
                result["visits"].append(walks[0].visit(step))

        attempt(result, run)
        return {"result": result}

    return answer
