"""A right answer to the first half of Project 1. The tests plant mistakes in it."""

import heapq
import itertools


def best_first(problem, priority):
    order = itertools.count()
    frontier = [(0, 0, problem.getStartState(), [], 0)]
    closed = set()
    while frontier:
        rank, _, state, path, cost = heapq.heappop(frontier)
        if problem.isGoalState(state):
            return path
        if state in closed:
            continue
        closed.add(state)
        for child, action, step in problem.getSuccessors(state):
            number, total = next(order), cost + step
            node = (priority(child, total, number), number, child, path + [action], total)
            heapq.heappush(frontier, node)
    return []


def depthFirstSearch(problem):
    return best_first(problem, lambda child, g, number: -number)


def breadthFirstSearch(problem):
    return best_first(problem, lambda child, g, number: number)


def uniformCostSearch(problem):
    return best_first(problem, lambda child, g, number: g)


def aStarSearch(problem, heuristic=lambda state, problem: 0):
    return best_first(problem, lambda child, g, number: g + heuristic(child, problem))
