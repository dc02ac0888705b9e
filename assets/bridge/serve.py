"""The loop that reads Plyground's messages and answers them."""

import json
import os
import queue
import random
import sys
import threading
import time
from typing import Callable, TextIO

from .student import Handler, Message, describe_exception, line_in_file, stopwatch

POLL_SECONDS = 0.1


def listen(requests: TextIO, waiting: "queue.Queue[str]") -> None:
    for line in requests:
        waiting.put(line)
    # Plyground has gone, and an agent stuck in a loop must not outlive it.
    os._exit(0)


def report_endless_loop(send: Callable[[Message], None], thread: int) -> None:
    """Says where the student's code is once its time has run out, and ends it."""
    while not stopwatch.has_run_out():
        time.sleep(POLL_SECONDS)
    line = line_in_file(sys._current_frames()[thread])
    send({"result": {"failure": {"cause": "stuck", "text": "it does not return", "line": line}}})
    os._exit(0)


def serve(begin: Callable[[Message], Handler], request: Message) -> None:
    # The protocol gets private copies of the pipes, so that print() and input() cannot touch it.
    requests = os.fdopen(os.dup(0), encoding="utf-8")
    replies = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    if request.get("is_quiet"):
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    os.dup2(2, 1)

    def send(reply: Message) -> None:
        print(json.dumps(reply, default=repr), file=replies, flush=True)

    waiting: "queue.Queue[str]" = queue.Queue()
    threading.Thread(target=listen, args=(requests, waiting), daemon=True).start()
    seconds = request.get("seconds_per_call")
    if seconds is not None:
        watched = (send, threading.get_ident())
        threading.Thread(target=report_endless_loop, args=watched, daemon=True).start()
    while True:
        stopwatch.restart(seconds)
        try:
            if request["type"] == "start":
                random.seed(request.get("seed", 0))
                handler = begin(request)
                reply: Message = {"ready": True}
            else:
                reply = handler(request)
        except (Exception, SystemExit):
            reply = {"error": describe_exception()["text"]}
        stopwatch.restart(None)
        send(reply)
        request = json.loads(waiting.get())
