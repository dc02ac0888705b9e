"""A student's three searches. The tests set BUG to plant one mistake."""

import math

BUG = ""


class MinimaxAgent:
    prunes = averages = False

    def __init__(self, depth="2"):
        self.depth = int(depth)

    def getAction(self, state):
        return self.search(state, 0, self.depth, -math.inf, math.inf)[1]

    def search(self, state, agent, depth, alpha, beta):
        if depth == 0 or state.isWin() or state.isLose():
            return state.getScore(), None
        following = (agent + 1) % (2 if BUG == "ghost" else state.getNumAgents())
        left = depth - (following == 0 or BUG == "depth")
        found = []
        for action in state.getLegalActions(agent):
            window = (-math.inf, math.inf) if BUG == "bounds" else (alpha, beta)
            value, _ = self.search(state.getNextState(agent, action), following, left, *window)
            found.append((value, action))
            lead = alpha - value if agent else value - beta
            if self.prunes and (lead > 0 or (BUG == "equal" and lead == 0)):
                break
            if agent and BUG == "return":
                break
            alpha, beta = (alpha, min(beta, value)) if agent else (max(alpha, value), beta)
        if agent and self.averages and BUG != "min":
            return sum(value for value, _ in found) / len(found), None
        return (min if agent else max)(found, key=lambda pair: pair[0])


class AlphaBetaAgent(MinimaxAgent):
    prunes = True


class ExpectimaxAgent(MinimaxAgent):
    averages = True
