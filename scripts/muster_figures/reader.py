"""Reads any CSV or JSON that muster wrote."""
from __future__ import annotations

import codecs

from .errors import BadData, Refusal
from .files import input_name, read_bytes
from .model import Findings
from .read_csv import findings_from_csv, is_our_table
from .read_json import findings_from_json


def read_findings(path: str) -> Findings:
    name = input_name(path)
    content = read_bytes(path)
    utf16 = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = content.decode("utf-16" if utf16 else "utf-8-sig", errors="replace").lstrip()
    if not text:
        raise Refusal(f"{name} is empty.")
    try:
        if text.startswith("{"):
            return findings_from_json(name, text)
        if is_our_table(text):
            return findings_from_csv(name, text)
    except BadData as error:
        raise Refusal(f"{name} is damaged: {error}.") from error
    raise Refusal(f"{name} is not a CSV or JSON result that muster wrote; make one with "
                  "`muster run SCENARIO -o results.json`.")
