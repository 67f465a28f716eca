"""Making users' text safe and short enough to show."""
import re
from typing import Sequence

# Control codes, marks that reorder text, and code points that XML or UTF-8 cannot carry.
_UNPRINTABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


def fitted(text: str, most: int) -> str:
    return text if len(text) <= most else text[:most - 1].rstrip() + "…"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def listed(items: Sequence[str]) -> str:
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def opened(phrase: str, sentence: str) -> str:
    """Puts a phrase before a sentence, whose first word keeps its capital if it may be a name."""
    common = re.match(r"(The|This|Of|For|No|None|Nothing|Nearest|Every|Side|With)\b", sentence)
    if not common:
        return f"{phrase}: {sentence}"
    return f"{phrase}{':' if common[0] == 'With' else ','} {sentence[0].lower()}{sentence[1:]}"
