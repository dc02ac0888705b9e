from game import Grid


class Layout(object):
    def __init__(self, rows):
        self.walls, self.food = Grid(len(rows[0]), len(rows)), Grid(len(rows[0]), len(rows))
        cells = {(x, y): mark for y, row in enumerate(rows[::-1]) for x, mark in enumerate(row)}
        for (x, y), mark in cells.items():
            self.walls[x][y], self.food[x][y] = mark == "%", mark == "."
        self.capsules = [cell for cell in cells if cells[cell] == "o"]
        self.starts = [cell for mark in "PG" for cell in sorted(cells) if cells[cell] == mark]

    def __deepcopy__(self, memo):
        return self
