"""Reads any CSV or JSON that muster wrote, and checks the names of outputs."""
import codecs
import contextlib
import os
import re
import sys
from typing import Sequence

from .errors import BadData, NotAResult, Refusal
from .model import Findings
from .read_csv import findings_from_csv
from .read_dice import dice_from_json
from .read_json import findings_from_json, open_json
from .read_replay import replay_from_json
from .read_timeline import timelines_from_json
from .table import find_header

_JSON_READERS = {"dice": dice_from_json, "replay": replay_from_json,
                 "timeline": timelines_from_json}


def _read_bytes(path: str, name: str) -> bytes:
    try:
        if path == "-":
            return sys.stdin.buffer.read() if sys.stdin else b""
        with open(path, "rb") as file:
            return file.read()
    except OSError as error:
        raise Refusal(f"cannot read {name}: {error.strerror}.") from error


def _decoded(content: bytes) -> str:
    """Takes the encodings that a scenario may have."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", errors="replace")
    if 0 in content[:2]:
        return content.decode("utf-16-le" if content[0] else "utf-16-be", errors="replace")
    text = content.decode("utf-8-sig", errors="replace")
    if "\ufffd" in text and content.decode("utf-8", errors="ignore").isascii():
        return content.decode("cp1252", errors="replace")
    return text


def _name_of(path: str) -> str:
    return "standard input" if path == "-" else path


def read_text(path: str) -> str:
    return _decoded(_read_bytes(path, _name_of(path)))


def read_findings(path: str) -> Findings:
    return findings_in(read_text(path), path)


def findings_in(text: str, path: str) -> Findings:
    name = _name_of(path)
    if not text or text.isspace():
        raise Refusal(f"{name} is empty.")
    try:
        if re.match(r"\s*{", text):
            file = open_json(name, text)
            return _JSON_READERS.get(file["command"].data, findings_from_json)(name, file)
        if header := find_header(text):
            return findings_from_csv(name, text, header)
    except BadData as error:
        raise Refusal(f"{name} is damaged: {error}.") from error
    raise NotAResult(f"{name} is not a CSV or JSON result that muster wrote; make one with "
                     "`muster run SCENARIO -o results.json`.")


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
