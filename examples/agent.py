"""A Pacman agent in Plyground's protocol: it walks to the nearest dot, blind to ghosts.

plyground pacman -p "cmd:python3 examples/agent.py"
"""

import json
import sys
from collections import deque

Cell = tuple[int, int]
STEPS = {"West": (-1, 0), "East": (1, 0), "North": (0, 1), "South": (0, -1)}


def first_step(floor: set[Cell], start: Cell, food: set[Cell]) -> str:
    unseen, queue = floor - {start}, deque([(start, "")])
    while queue:
        (x, y), first = queue.popleft()
        if (x, y) in food:
            return first
        for name, (across, up) in STEPS.items():
            if (cell := (x + across, y + up)) in unseen:
                unseen.remove(cell)
                queue.append((cell, first or name))
    return "Stop"


def main() -> None:
    rows = reversed(json.loads(input())["walls"])
    floor = {(x, y) for y, row in enumerate(rows) for x, tile in enumerate(row) if tile != "%"}
    print(json.dumps({"ready": True}), flush=True)
    for line in sys.stdin:
        state = json.loads(line)["state"]
        x, y = state["pacman"]
        action = first_step(floor, (x, y), {(x, y) for x, y in state["food_at"]})
        print(json.dumps({"action": action, "reason": "It leads to the nearest dot."}), flush=True)


main()
