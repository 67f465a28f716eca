"""What the picture of `best` shares with its part of a page."""
from math import isnan

from .canvas import games_text
from .model import Best, Findings, Gain, Plan
from .numbers import difference_interval_text, difference_text, rate_text, value_text
from .text import capital, counted

UNCHANGED = "As the scenario has it"
WORTH = ("A change is worth what its side would lose without it alone, so they need not add up. "
         "A game that neither side wins counts as half a win.")


def headline_of(findings: Findings, best: Best) -> str:
    """A CSV does not hold the search's own words."""
    if best.headline:
        return best.headline
    result, name = findings.results[0], best.outcome()
    if isnan(best.after[name].value):
        return "The search for the best tactics did not finish."
    after, before = rate_text(best.after[name]), rate_text(result.estimate(name))
    if not best.gains:
        return f"No change was found that helps. {result.label(name)}: {after} of games."
    return (f"{result.label(name)}: {after} of games with the best tactics found, against "
            f"{before} as the scenario stands.")


def advice_text(plan: Plan) -> str:
    return "; ".join(plan.advice.values()) or UNCHANGED


def share_text(plan: Plan) -> str:
    return f"{max(plan.share, 0.01):.0%}"


def setting_text(plan: Plan, gain: Gain) -> str:
    return f"{gain.path}={value_text(plan.params[gain.path])}, not {value_text(gain.was)}"


def worth_texts(gain: Gain) -> tuple[str, str]:
    """In points, and its interval."""
    if isnan(gain.worth.value):
        return "?", "not measured"
    return difference_text(gain.worth, 100), difference_interval_text(gain.worth, 100)


def side_heading(findings: Findings, best: Best, side: int) -> str:
    by_lot = ": choose by lot before each game, in secret" * (len(best.plans[side]) > 1)
    return capital(f"for {findings.results[0].the_side(side)}{by_lot}")


def games_of(findings: Findings, best: Best) -> str:
    fresh = f"{games_text(findings.results)} to measure the odds"
    return f"{counted(best.games, 'game')} in all, and {fresh}" if best.games else capital(fresh)
