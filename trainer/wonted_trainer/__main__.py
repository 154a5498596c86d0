"""Answers each line of JSON on stdin with one on stdout. The first names the model to load."""

import json
import os
import signal
import sys
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import TYPE_CHECKING, Any, BinaryIO

if TYPE_CHECKING:
    from .session import Session


def listen(requests: BinaryIO, lines: SimpleQueue[bytes]) -> None:
    """Stdin closes when the parent ends, however it ends. Then so does this, even in mid-step."""
    for line in requests:
        lines.put(line)
    os._exit(0)


def start(request: dict[str, Any]) -> "Session":
    """What the user can put right is told in a sentence, and not as a traceback."""
    try:
        # PyTorch takes seconds to import, in which the parent may end too.
        from .session import Session
    except ModuleNotFoundError as error:
        requirements = Path(__file__).parents[1] / "requirements.txt"
        sys.exit(f"It lacks {error.name}. Run: {sys.executable} -m pip install -r {requirements}")
    try:
        return Session(request)
    except (OSError, ValueError) as error:
        sys.exit(f"Cannot load {request['model']}: {error}")


def main() -> None:
    # Ctrl-C reaches the parent too, which decides when to stop.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The pipes are taken aside, so that no library can read a request or print an answer.
    requests = os.fdopen(os.dup(0), "rb")
    answers = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    lines: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=listen, args=[requests, lines], daemon=True).start()

    session = start(json.loads(lines.get()))
    print(json.dumps({"result": None}), file=answers)
    while True:
        request = json.loads(lines.get())
        try:
            answer = {"result": getattr(session, request["method"])(request)}
        except ValueError as error:
            answer = {"error": str(error)}
        print(json.dumps(answer, allow_nan=False), file=answers)


main()
