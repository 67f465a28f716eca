"""`muster report`: one self-contained page for any number of result files."""
import base64
import os
import re
from typing import Sequence

import jinja2
from markupsafe import Markup

from .canvas import as_svg
from .errors import Refusal
from .engine import write_safely
from .files import check_output, read_findings
from .model import Findings, Result
from .page_analyses import audit_summary, compare_summary, tune_summary
from .page_parts import Summary, Image, Section
from .page_command import commands_of
from .page_results import batch_summary, run_summary, sweep_summary
from .page_values import assumptions_of, refer_to_earlier, title_of
from .pictures import draw
from .text import printable

LONGEST_OPEN_LIST = 10
LONGEST_UNBROKEN = 14
QUESTIONS = {"run": "The odds", "batch": "Side by side", "sweep": "How the odds change",
             "tune": "Finding the balance", "compare": "What a change does",
             "audit": "What the odds depend on"}


def _summary(findings: Findings) -> Summary:
    if findings.comparison:
        summary = compare_summary(findings, findings.comparison)
    elif findings.audit:
        summary = audit_summary(findings, findings.audit)
    else:
        summary = {"run": run_summary, "batch": batch_summary, "sweep": sweep_summary,
                   "tune": tune_summary}[findings.kind](findings)
    summary.tables = [table for table in summary.tables if table.rows]
    return summary


def _images(findings: Findings) -> list[Image]:
    """As an image, a drawing can neither run script nor share names with another."""
    try:
        picture = draw(findings)
    except Refusal:  # The file has nothing to draw, which the verdict says.
        return []
    svg = base64.b64encode(as_svg(picture.figure).encode()).decode()
    return [Image(picture.alt, f"data:image/svg+xml;base64,{svg}")]


def _caveats(rule_sets: Sequence[Result]) -> list[str]:
    if len(rule_sets) == 1:
        return list(rule_sets[0].caveats)
    return [f"{one.rules.title or one.ruleset}. {' '.join(one.caveats)}"
            for one in rule_sets if one.caveats]


def _section(findings: Findings) -> Section:
    results, batch = findings.results, findings.kind == "batch"
    rule_sets = list({result.ruleset: result for result in results}.values())
    assumptions, note = assumptions_of(findings)
    scenarios = len({result.scenario for result in results})
    return Section(
        file=os.path.basename(findings.name), question=QUESTIONS[findings.kind],
        title=f"{scenarios:,} scenarios" if batch and scenarios > 1 else title_of(results[0]),
        sources=[f"The rules: {rules.title}. Source: {rules.source}."
                 for rules in (one.rules for one in rule_sets) if rules.title],
        notes="" if batch else results[0].notes, complete=findings.complete,
        summary=_summary(findings), images=_images(findings),
        caveats=_caveats(rule_sets),
        assumptions=assumptions, assumptions_note=note, rerun=commands_of(findings))


def _without_control_codes(value: object) -> object:
    if not isinstance(value, str) or isinstance(value, Markup):
        return value
    return "\n".join(map(printable, value.split("\n")))


def _breakable(text: str) -> Markup:
    """Lets a path or a long word wrap, so that a table fits a phone."""
    runs = re.split(r"(?<=[a-z][._=])(?=\S)", printable(text))
    long_word = rf"(?<=\S{{{LONGEST_UNBROKEN}}})(?=\S)"
    return Markup("<wbr>").join(piece for run in runs for piece in re.split(long_word, run))


def render(sections: Sequence[Section]) -> str:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(os.path.join(os.path.dirname(__file__), "templates")),
        autoescape=True, undefined=jinja2.StrictUndefined, finalize=_without_control_codes,
        trim_blocks=True, lstrip_blocks=True)
    templates.filters["breakable"] = _breakable
    titles = {section.title for section in sections}
    return templates.get_template("report.html").render(
        title=titles.pop() if len(titles) == 1 else "Wargame odds", sections=sections,
        longest_open=LONGEST_OPEN_LIST).strip() + "\n"


def write_report(inputs: Sequence[str], output: str) -> None:
    check_output(output, inputs, ("html", "htm"))
    files = [read_findings(path) for path in inputs]
    sections = [_section(findings) for findings in files]
    refer_to_earlier(sections)
    write_safely(output, render(sections).encode())
