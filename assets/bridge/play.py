"""Plays a student's agent on the course's own GameState, which follows the moves of our game."""

import importlib
import inspect
import sys
from typing import Any, Dict, List, Optional

from . import engine
from .student import Handler, Message, find

# As in the course, one agent plays all the games that this process is given.
agents: Dict[int, Any] = {}


def make_agent(start: Message) -> Any:
    agent_class = find(sys.argv[2])
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed(start["seed"])
    arguments = start["args"]
    if start["training_games"]:
        parameters = inspect.signature(agent_class).parameters.values()
        if any(one.name == "numTraining" or one.kind == one.VAR_KEYWORD for one in parameters):
            arguments.setdefault("numTraining", start["training_games"])
    index = start["agent"]
    return agent_class(index, **arguments) if index else agent_class(**arguments)


def set_position(state: Any, seen: Message) -> None:
    """Arranges a fresh state for a game that is picked up part of the way through."""
    game = importlib.import_module("game")
    data = state.data
    data.score = seen["score"]
    data._win, data._lose = seen["outcome"] == "win", seen["outcome"] == "loss"
    data.food = game.Grid(data.food.width, data.food.height, False)
    for x, y in seen["food_at"]:
        data.food[x][y] = True
    data.capsules = [at for at in data.capsules if list(at) in seen["capsules_at"]]
    actors = [{"at": seen["pacman"], "scared": 0}, *seen["ghosts"]]
    for index, (actor, told) in enumerate(zip(data.agentStates, actors)):
        heading = seen["headings"][index]
        # A ghost's position is a pair of floats from its first move on.
        number = float if index and heading != "Stop" else int
        actor.configuration = game.Configuration(tuple(map(number, told["at"])), heading)
        actor.scaredTimer = told["scared"]


def disagreement(state: Any, seen: Message, turn: int) -> Optional[str]:
    """The first fact on which the course's state differs from ours."""
    outcome = "win" if state.isWin() else "loss" if state.isLose() else None
    facts = [
        ("Pacman's position", tuple(state.getPacmanPosition()), tuple(seen["pacman"])),
        ("the outcome", outcome, seen["outcome"]),
        ("the score", state.getScore(), seen["score"]),
        ("the number of dots", state.getNumFood(), seen["food"]),
        ("the number of capsules", len(state.getCapsules()), seen["capsules"]),
        ("the number of ghosts", len(state.getGhostStates()), len(seen["ghosts"])),
    ]
    for number, (ghost, told) in enumerate(zip(state.getGhostStates(), seen["ghosts"]), 1):
        facts.append((f"ghost {number}'s position", tuple(ghost.getPosition()), tuple(told["at"])))
        facts.append((f"ghost {number}'s scared timer", ghost.scaredTimer, told["scared"]))
    if outcome is None:
        legal = engine.method(state, engine.ACTION_NAMES)(turn)
        facts.append(("the list of legal moves", sorted(legal), sorted(seen["legal"])))
    differences = (
        f"{name} is {theirs} there and {ours} here"
        for name, theirs, ours in facts
        if theirs != ours
    )
    return next(differences, None)


class Game:
    def __init__(self, start: Message) -> None:
        self.start = start
        self.index = start["agent"]
        if self.index not in agents:
            agents[self.index] = make_agent(start)
        self.agent = agents[self.index]
        self.state = self.first_state()
        self.turn = 0
        self.is_introduced = False

    def first_state(self) -> Any:
        return engine.start_state(self.start["layout"], len(self.start["starts"]) - 1)

    def introduce(self) -> None:
        if not self.is_introduced and hasattr(self.agent, "registerInitialState"):
            self.agent.registerInitialState(self.state.deepCopy())
        self.is_introduced = True

    def play(self, moves: List[str]) -> Optional[str]:
        for move in moves:
            if move not in engine.method(self.state, engine.ACTION_NAMES)(self.turn):
                return f"agent {self.turn}'s move {move} is not legal there"
            self.state = engine.method(self.state, engine.SUCCESSOR_NAMES)(self.turn, move)
            self.turn = (self.turn + 1) % self.state.getNumAgents()
        return None

    def answer(self, request: Message) -> Message:
        if request["moves"] is None:
            self.state, self.turn = self.first_state(), self.index
            set_position(self.state, request["state"])
        self.introduce()
        # The engine remembers every state that it makes, for its autograder.
        getattr(self.state, "explored", set()).clear()
        fault = self.play(request["moves"] or [])
        fault = fault or disagreement(self.state, request["state"], self.turn)
        if fault is not None:
            return {"result": {"disagreement": fault}}
        if request["type"] == "end":
            if hasattr(self.agent, "final"):
                self.agent.final(self.state)
            return {"result": {}}
        observation = self.state.deepCopy()
        if hasattr(self.agent, "observationFunction"):
            observation = self.agent.observationFunction(observation)
        return {"action": self.agent.getAction(observation)}


def begin(start: Message) -> Handler:
    return Game(start).answer
