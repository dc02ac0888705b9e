"""The few classes of a game engine that the bridge and the student's files use."""

STEPS = {"North": (0, 1), "South": (0, -1), "East": (1, 0), "West": (-1, 0), "Stop": (0, 0)}


class Agent(object):
    def __init__(self, index=0):
        self.index = index

    def getAction(self, state):
        raise NotImplementedError


class Configuration(object):
    def __init__(self, pos, direction):
        self.pos, self.direction = pos, direction


class Grid(object):
    def __init__(self, width, height, value=False):
        self.width, self.height = width, height
        self.columns = [[value] * height for _ in range(width)]

    def __getitem__(self, x):
        return self.columns[x]

    def asList(self):
        return [(x, y) for x in range(self.width) for y in range(self.height) if self[x][y]]
