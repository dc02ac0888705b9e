"""Pacman's rules, behind the names that the course gives them."""

import copy

from game import STEPS, Configuration

SCARED_TIME = 40
TIME_PENALTY = 1


class Actor(object):
    def __init__(self, start):
        self.start = start
        self.go_home()

    def go_home(self):
        self.configuration, self.scaredTimer = Configuration(self.start, "Stop"), 0

    def getPosition(self):
        return self.configuration.pos


class Data(object):
    _win = _lose = False
    score = 0


class GameState(object):
    def initialize(self, layout, ghosts):
        data = self.data = Data()
        data.layout, data.food, data.capsules = (
            layout,
            copy.deepcopy(layout.food),
            layout.capsules[:],
        )
        data.agentStates = [Actor(start) for start in layout.starts[: ghosts + 1]]

    def deepCopy(self):
        return copy.deepcopy(self)

    def getLegalActions(self, agent=0):
        if self.isWin() or self.isLose():
            return []
        now = self.data.agentStates[agent].configuration
        x, y = now.pos
        if x % 1 or y % 1:
            return [now.direction]
        walls = self.getWalls()
        moves = [
            move
            for move in sorted(STEPS)
            if not walls[int(x) + STEPS[move][0]][int(y) + STEPS[move][1]]
        ]
        if agent == 0:
            return moves
        moves.remove("Stop")
        back = tuple(-part for part in STEPS[now.direction])
        return [move for move in moves if STEPS[move] != back] or moves

    def generateSuccessor(self, agent, move):
        state = self.deepCopy()
        actor = state.data.agentStates[agent]
        speed = 1 if agent == 0 else 0.5 if actor.scaredTimer else 1.0
        at = tuple(part + speed * step for part, step in zip(actor.getPosition(), STEPS[move]))
        if actor.scaredTimer == 1:
            at = tuple(int(part + 0.5) for part in at)
        actor.configuration = Configuration(
            at, actor.configuration.direction if move == "Stop" else move
        )
        actor.scaredTimer = max(0, actor.scaredTimer - 1)
        if agent == 0:
            state.eat(*at)
        for ghost in [actor] if agent else state.getGhostStates():
            state.meet(ghost)
        return state

    def eat(self, x, y):
        data = self.data
        data.score -= TIME_PENALTY
        if data.food[x][y]:
            data.food[x][y] = False
            data._win = self.getNumFood() == 0
            data.score += 510 if data._win else 10
        if (x, y) in data.capsules:
            data.capsules.remove((x, y))
            for ghost in self.getGhostStates():
                ghost.scaredTimer = SCARED_TIME

    def meet(self, ghost):
        if sum(abs(a - b) for a, b in zip(ghost.getPosition(), self.getPacmanPosition())) > 0.7:
            return
        if ghost.scaredTimer:
            self.data.score += 200
            ghost.go_home()
        elif not self.isWin():
            self.data.score -= 500
            self.data._lose = True

    def isWin(self):
        return self.data._win

    def isLose(self):
        return self.data._lose

    def getScore(self):
        return float(self.data.score)

    def getNumAgents(self):
        return len(self.data.agentStates)

    def getPacmanPosition(self):
        return self.data.agentStates[0].getPosition()

    def getGhostStates(self):
        return self.data.agentStates[1:]

    def getWalls(self):
        return self.data.layout.walls

    def getFood(self):
        return self.data.food

    def getNumFood(self):
        return len(self.data.food.asList())

    def getCapsules(self):
        return self.data.capsules
