"""Reading inputs, and writing outputs without ever spoiling an earlier file."""
from __future__ import annotations

import contextlib
import os
import stat
import sys
import tempfile
from typing import Sequence

from .errors import Problem, Refusal


def input_name(path: str) -> str:
    return "standard input" if path == "-" else path


def read_bytes(path: str) -> bytes:
    try:
        if path == "-":
            return sys.stdin.buffer.read() if sys.stdin else b""
        with open(path, "rb") as file:
            return file.read()
    except OSError as error:
        raise Refusal(f"cannot read {input_name(path)}: {error.strerror}.") from error


def check_output(output: str, inputs: Sequence[str], extensions: Sequence[str]) -> str:
    """Gives the output's extension, in lower case and without its dot."""
    extension = os.path.splitext(output)[1][1:].lower()
    if extension not in extensions:
        *others, last = [f".{known}" for known in extensions]
        choices = f"{', '.join(others)} or {last}" if others else last
        raise Refusal(f"the name of the output, {output}, must end in {choices}.")
    for path in inputs:
        with contextlib.suppress(OSError):
            if os.path.samestat(os.fstat(0) if path == "-" else os.stat(path), os.stat(output)):
                raise Refusal(f"{output} is the input; writing there would destroy it.")
    return extension


def write_safely(path: str, content: bytes) -> None:
    try:
        if os.path.exists(path) and not os.path.isfile(path):  # A pipe cannot be replaced.
            with open(path, "wb") as file:
                file.write(content)
        else:
            _replace(os.path.realpath(path), content)
    except OSError as error:
        raise Problem(f"cannot write {path}: {error.strerror}.") from error


def _replace(path: str, content: bytes) -> None:
    mode = _mode_for(path)
    handle, beside = tempfile.mkstemp(dir=os.path.dirname(path), prefix=".muster-")
    try:
        with open(handle, "wb") as file:
            file.write(content)
        with contextlib.suppress(OSError):  # Some file systems have no modes.
            os.chmod(beside, mode)
        os.replace(beside, path)
    except BaseException:
        os.unlink(beside)
        raise


def _mode_for(path: str) -> int:
    if os.path.exists(path):
        os.close(os.open(path, os.O_WRONLY))  # A protected file stays protected.
        return stat.S_IMODE(os.stat(path).st_mode)
    mask = os.umask(0)
    os.umask(mask)
    return 0o666 & ~mask
