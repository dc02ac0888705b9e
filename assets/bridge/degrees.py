"""Calls shortest_path in a degrees.py written for CS50 AI."""

from typing import Any

from .student import Handler, Message, attempt, describe, first_line, load, show


def is_link(link: Any) -> bool:
    return isinstance(link, tuple) and len(link) == 2 and all(isinstance(id, str) for id in link)


def connect(request: Message) -> Message:
    module = load()
    result: Message = {"line": first_line(module.shortest_path)}

    def run() -> Any:
        for table in ["names", "people", "movies"]:
            getattr(module, table, {}).clear()
        module.load_data(request["folder"])
        return module.shortest_path(request["source"], request["target"])

    path = attempt(result, run)
    result["returned"] = describe(path)
    if isinstance(path, list) and all(map(is_link, path)):
        result["links"] = [[show(movie), show(person)] for movie, person in path]
    return {"result": result}


def begin(_: Message) -> Handler:
    return connect
