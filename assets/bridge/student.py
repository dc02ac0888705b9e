"""The student's file: loading it, and finding the line at which something happened in it."""

import functools
import importlib.util
import os
import sys
import time
import traceback
from types import FrameType
from typing import Any, Callable, Dict, Optional, Set

Message = Dict[str, Any]
Handler = Callable[[Message], Message]

PATH = os.path.abspath(sys.argv[1])
FOLDER = os.path.dirname(PATH)
# A file may import large libraries.
LOADING_SECONDS = 10.0


class Endless(BaseException):
    """Ends a search that goes on and on. The student's `except Exception` does not catch it."""


class Stopwatch:
    """How long the student's code has been running. Processor time does not depend on the load."""

    MOST_REAL_SECONDS = 20.0

    def __init__(self) -> None:
        self.restart(None)

    def restart(self, seconds: Optional[float]) -> None:
        self.lap = (seconds, time.process_time(), time.monotonic())

    def extend(self) -> None:
        """Gives the next call as much time as the last one had."""
        self.restart(self.lap[0])

    def has_run_out(self) -> bool:
        seconds, processor, real = self.lap
        return seconds is not None and (
            time.process_time() - processor > seconds
            or time.monotonic() - real > self.MOST_REAL_SECONDS
        )


stopwatch = Stopwatch()


def make_importable(preloaded: Set[str]) -> None:
    """Lets the file import what lies beside it, even under the name of a module that we use."""
    sys.path.insert(0, FOLDER)
    for name in set(sys.modules) - preloaded:
        if os.path.isfile(os.path.join(FOLDER, name + ".py")):
            del sys.modules[name]


@functools.lru_cache(maxsize=None)
def load() -> Any:
    name = os.path.splitext(os.path.basename(PATH))[0]
    spec = importlib.util.spec_from_file_location(name, PATH)
    if spec is None or spec.loader is None:
        raise ImportError(f"{PATH} is not a Python file")
    module = importlib.util.module_from_spec(spec)
    sys.modules[name] = module
    allowed = stopwatch.lap[0]
    stopwatch.restart(allowed and LOADING_SECONDS)
    spec.loader.exec_module(module)
    stopwatch.restart(allowed)
    return module


def find(name: str) -> Any:
    if not hasattr(load(), name):
        raise LookupError(f"{os.path.basename(PATH)} defines no {name}")
    return getattr(load(), name)


def line_in_file(frame: Optional[FrameType]) -> Optional[int]:
    """The innermost line of the student's file on the stack that ends in `frame`."""
    while frame is not None and frame.f_code.co_filename != PATH:
        frame = frame.f_back
    return None if frame is None else frame.f_lineno


def current_line() -> Optional[int]:
    return line_in_file(sys._getframe())


def first_line(function: Any) -> Optional[int]:
    """Where a function of the student's file is defined."""
    code = getattr(function, "__code__", None)
    return code.co_firstlineno if code is not None and code.co_filename == PATH else None


def describe(value: Any) -> Message:
    """What a function returned, in a form that JSON can always hold."""
    return {"type": type(value).__name__, "text": show(value)}


def show(value: Any) -> str:
    text = value if isinstance(value, str) else repr(value)
    return text[:200].encode("utf-8", "replace").decode("utf-8")


def describe_exception() -> Message:
    """The exception that is being handled, without the frames of this bridge."""
    kind, error, trace = sys.exc_info()
    frames = [frame for frame in traceback.extract_tb(trace) if not frame.filename.startswith("<")]
    own_lines = [frame.lineno for frame in frames if frame.filename == PATH]
    lines = traceback.format_list(frames) + traceback.format_exception_only(kind, error)
    heading = "Traceback (most recent call last):\n" if frames else ""
    text = heading + "".join(lines).rstrip()
    if frames and frames[-1].name == "raiseNotDefined" or isinstance(error, NotImplementedError):
        cause = "unwritten"
    elif isinstance(error, (Endless, RecursionError)):
        cause = "endless"
    else:
        cause = "raised"
    if isinstance(error, SystemExit) and cause == "raised":
        text = f"it called exit({error.code!r})"
    return {
        "cause": cause,
        "text": text.encode("utf-8", "replace").decode("utf-8"),
        "line": own_lines[-1] if own_lines else None,
    }


def attempt(result: Message, call: Callable[[], Any]) -> Any:
    """What `call` returns. If it fails, that is noted in `result`."""
    try:
        return call()
    except (Exception, Endless, SystemExit):
        result["failure"] = describe_exception()
        return None
