"""Requests to muster itself, which alone knows how to round, tally and write a file safely, and
what each game says. src/cli/requests.c answers them."""
import atexit
import json
import subprocess
from typing import Any, Sequence

from .errors import Problem, Reported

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


def ask_for_layout(scenario: str, options: Sequence[str] = (), text: str = "") -> Any:
    """None if its game has no table. The scenario "-" is the text."""
    done = subprocess.run([_process.args[0], "__layout", *options, "--", scenario], close_fds=False,
                          input=text, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode == Reported.status:
        raise Reported(done.stderr)
    if done.returncode:
        raise Problem("muster stopped before the table was ready.")
    return json.loads(done.stdout)


def write_safely(path: str, content: bytes) -> None:
    done = subprocess.run([_process.args[0], "__write", path, str(len(content))], input=content,
                          stderr=subprocess.PIPE, close_fds=False)
    if done.returncode:
        raise Problem(f"cannot write {path}: {done.stderr.decode() or 'interrupted'}.")
