"""What can go wrong, each with muster's exit status for it."""


class Problem(Exception):
    """Its text is shown to the user as one line."""
    status = 1


class Refusal(Problem):
    """A wrong command, or a file that cannot be used."""
    status = 2


class NotAResult(Refusal):
    """It may yet be a scenario."""


class Reported(Refusal):
    """Its text is muster's own message, to be shown as it is."""


class BadData(Exception):
    """A fault within a file. The reader adds the file's name."""
