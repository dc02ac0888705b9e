"""A right answer to the second half of Project 1. The tests plant mistakes in it."""

from game import STEPS

import search


class FoodSearchProblem(object):
    def __init__(self, state):
        self.walls = state.getWalls()
        self.start = (state.getPacmanPosition(), frozenset(self.targets(state)))

    def targets(self, state):
        return state.getFood().asList()

    def getStartState(self):
        return self.start

    def isGoalState(self, state):
        return len(state[1]) == 0

    def getSuccessors(self, state):
        (x, y), left = state
        successors = []
        for action in ["North", "South", "East", "West"]:
            cell = (x + STEPS[action][0], y + STEPS[action][1])
            if not self.walls[cell[0]][cell[1]]:
                successors.append(((cell, left - {cell}), action, 1))
        return successors


class CornersProblem(FoodSearchProblem):
    def targets(self, state):
        return [(x, y) for x in (1, self.walls.width - 2) for y in (1, self.walls.height - 2)]


class AnyFoodSearchProblem(FoodSearchProblem):
    def isGoalState(self, state):
        return state[1] != self.start[1]


def distances(state):
    (x, y), left = state
    return [abs(x - a) + abs(y - b) for a, b in left]


def cornersHeuristic(state, problem):
    return max(distances(state) + [0])


def foodHeuristic(state, problem):
    return len(state[1])


class ClosestDotSearchAgent(object):
    def findPathToClosestDot(self, state):
        return search.breadthFirstSearch(AnyFoodSearchProblem(state))
