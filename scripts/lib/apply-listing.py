"""For fill-docs: apply-listing.py FILE makes the changes that a page lists, from standard input.

They are a diff without line numbers, with an empty line between one place and the next.
"""

import sys
from pathlib import Path


def without(lines: list[str], mark: str) -> str:
    return "".join(line[1:] + "\n" for line in lines if line[0] != mark)


path = Path(sys.argv[1])
text = path.read_text()
for change in sys.stdin.read().split("\n\n"):
    old, new = without(change.splitlines(), "+"), without(change.splitlines(), "-")
    if text.count(old) != 1:
        sys.exit(f"{path.name} does not have these lines exactly once:\n{old}")
    text = text.replace(old, new)
path.write_text(text)
