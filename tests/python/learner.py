"""An agent that prints what it sees of the course's world."""

import random

from game import Agent


class Learner(Agent):
    def __init__(self, numTraining=0):
        self.games = 0
        print("training for", repr(numTraining))

    def registerInitialState(self, state):
        print("layout has", len(state.data.layout.food.asList()), "dots")

    def observationFunction(self, state):
        return "observed", state

    def getAction(self, observation):
        _, state = observation
        print("ghost at", state.getGhostStates()[0].getPosition())
        return "East"

    def final(self, state):
        self.games += 1
        print("game", self.games, "ended with", state.getScore(), state.isWin())


class Wanderer(Agent):
    def getAction(self, state):
        return random.choice(list(set(state.getLegalActions(self.index))))
