"""Requests to muster itself, which alone knows how to round, to tally and what each game says.

src/cli/requests.c answers them.
"""
from __future__ import annotations

import atexit
import json
import subprocess
from typing import Any

from .errors import Problem

_process: Any = None


def connect(muster: str) -> None:
    global _process
    if _process is None:
        _process = subprocess.Popen([muster, "__requests"], stdin=subprocess.PIPE,
                                    stdout=subprocess.PIPE, encoding="utf-8")
        atexit.register(_process.communicate)


def ask(*request: Any) -> Any:
    words = [None if word != word else word for word in request]  # JSON has no NaN.
    print(json.dumps(words), file=_process.stdin, flush=True)
    reply = _process.stdout.readline()
    if not reply:
        raise Problem("muster stopped before the figures were ready.")
    return json.loads(reply)
