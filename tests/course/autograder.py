"""A small autograder with the course's flags and way of printing, for Python 2 or 3."""

from __future__ import print_function

import argparse
import importlib
import json
import os
import re
import traceback

import layout
import projectParams

import pacman

parser = argparse.ArgumentParser()
parser.add_argument("--question", "-q")
parser.add_argument("--test", "-t")
parser.add_argument("--test-directory", default="test_cases")
for switch in ["--no-graphics", "--mute", "--gradescope-output"]:
    parser.add_argument(switch, action="store_true")
options = parser.parse_args()
student = {
    name[:-3]: importlib.import_module(name[:-3])
    for name in projectParams.STUDENT_CODE_DEFAULT.split(",")
}


def read(*path):
    with open(os.path.join(*path)) as file:
        return dict(re.findall(r'(\w+): "([^"]*)"', file.read()))


class Tree:
    def __init__(self, value, made):
        self.value, self.made = value, made
        made.append(value)

    def getLegalActions(self, agent=0):
        return [] if self.isWin() else list("abc"[: len(self.value)])

    def generateSuccessor(self, agent, action):
        return Tree(self.value["abc".index(action)], self.made)

    def isWin(self):
        return not isinstance(self.value, list)

    def isLose(self):
        return False

    def getScore(self):
        return float(self.value)

    def getNumAgents(self):
        return 2


def search_tree(test):
    made = []
    agent = getattr(student["multiAgents"], test["alg"])(depth=1)
    return "%s after %d" % (agent.getAction(Tree(json.loads(test["tree"]), made)), len(made))


def corners_problem(test):
    state = pacman.GameState()
    state.initialize(layout.Layout(test["rows"].split("/")), 0)
    return student["searchAgents"].CornersProblem(state)


def search_maze(test):
    return str(len(getattr(student["search"], test["algorithm"])(corners_problem(test))))


def estimate_start(test):
    problem = corners_problem(test)
    return str(0 < student["searchAgents"].cornersHeuristic(problem.getStartState(), problem) < 9)


def run_test(path):
    test = read(path + ".test")
    kinds = {"GraphGameTreeTest": search_tree, "PacmanSearchTest": search_maze}
    answer = kinds.get(test["class"], estimate_start)(test)
    if answer == test["answer"]:
        print("*** PASS: %s.test" % path)
        return True
    print("*** FAIL: %s.test" % path)
    print("***     It gave %s, and not %s" % (answer, test["answer"]))
    return False


def passes(question):
    folder = os.path.join(options.test_directory, question)
    tests = sorted(name[:-5] for name in os.listdir(folder) if name.endswith(".test"))
    try:
        return all([run_test(os.path.join(folder, test)) for test in tests])
    except BaseException as error:
        print("*** FAIL: Exception raised: %s" % error)
        for line in traceback.format_exc().splitlines():
            print("*** " + line)
        return False


def grade():
    names = read(options.test_directory, "CONFIG")["order"].split()
    configs = {name: read(options.test_directory, name, "CONFIG") for name in names}
    if options.question:
        names = configs[options.question].get("depends", "").split() + [options.question]
    most = {name: int(configs[name]["max_points"]) for name in names}
    points = {}
    for name in names:
        print("\nQuestion %s\n===========" % name)
        needed = [] if options.question else configs[name].get("depends", "").split()
        points[name] = most[name] * (all(points[other] for other in needed) and passes(name))
    print("\nProvisional grades\n==================")
    for name in names:
        print("Question %s: %d/%d" % (name, points[name], most[name]))
    if options.gradescope_output:
        with open("gradescope_response.json", "w") as file:
            json.dump({"score": sum(points.values())}, file)


if options.test:
    run_test(options.test)
else:
    grade()
