"""Lists the agents and the evaluation functions that a file defines."""

import inspect
from typing import Any, List

from .student import Handler, Message, load


def parameters(function: Any) -> List[str]:
    return list(inspect.signature(function).parameters)


def is_evaluation(name: str, value: Any) -> bool:
    is_named_so = any(word in name.lower() for word in ["eval", "better"])
    return inspect.isfunction(value) and is_named_so and len(parameters(value)) == 1


def list_contents(_: Message) -> Message:
    module = load()
    own = {
        name: value
        for name, value in vars(module).items()
        if getattr(value, "__module__", None) == module.__name__
    }
    classes = [
        {"name": name, "parameters": parameters(value), "learns": hasattr(value, "final")}
        for name, value in own.items()
        if inspect.isclass(value)
        # The course's base class only raises.
        and getattr(getattr(value, "getAction", None), "__module__", "game") != "game"
    ]
    # `better` is another name for betterEvaluationFunction.
    evaluations = [
        name for name, value in own.items() if is_evaluation(name, value) and name == value.__name__
    ]
    return {"result": {"classes": classes, "evaluations": evaluations}}


def begin(_: Message) -> Handler:
    return list_contents
