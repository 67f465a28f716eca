"""`muster report`: one self-contained page for any number of result files."""
import base64
import os
import re
from typing import Sequence

import jinja2
from markupsafe import Markup

from .canvas import Picture, as_svg
from .draw_layout import draw_layout
from .errors import Refusal
from .engine import write_safely
from .files import check_output, read_findings
from .model import Findings, Result
from .page_analyses import audit_summary, compare_summary, tune_summary
from .page_best import best_summary
from .page_changes import (CHANGES_NAMED, changes_of, distinct_scenarios, in_brief, notes_of,
                           title_of)
from .page_command import commands_of
from .page_dice import dice_section
from .page_layouts import layouts_of
from .page_parts import Image, Notes, RulesFile, Section, Summary, Table
from .page_results import batch_summary, run_summary, sweep_summary
from .page_timeline import from_the_start, replay_summary, timeline_summary
from .page_values import assumptions_of, refer_to_earlier
from .pictures import draw
from .text import opened, printable
from .words import is_rules_file

LONGEST_OPEN_LIST = 10
MOST_CHANGES_LISTED = 60
LONGEST_UNBROKEN, LONGEST_FIGURE = 12, 7
LETTERS_ON_A_PHONE = 42  # across a table
STRIP_COLUMNS = 40  # of a map; one strip fits a phone, and two fit paper
TALLEST_ON_PAPER = 1.5  # a picture's height over its width
QUESTIONS = {"run": "The odds", "batch": "Side by side", "sweep": "How the odds change",
             "tune": "Finding the balance", "compare": "What a change does",
             "audit": "What the odds depend on", "best": "The best tactics",
             "replay": "One game"}
BEST_PLAY = "both sides playing their best"


def _summary(findings: Findings) -> Summary:
    if findings.comparison:
        summary = compare_summary(findings, findings.comparison)
    elif findings.best:
        summary = best_summary(findings, findings.best)
    elif findings.replay:
        summary = replay_summary(findings, findings.replay)
    elif findings.results[0].timeline:
        summary = timeline_summary(findings)
    elif findings.audit:
        summary = audit_summary(findings, findings.audit)
    else:
        summary = {"run": run_summary, "batch": batch_summary, "sweep": sweep_summary,
                   "tune": tune_summary}[findings.kind](findings)
    summary.tables = [table for table in summary.tables if table.rows]
    return summary


def _address(picture: Picture) -> str:
    """As an image, a drawing can neither run script nor share names with another."""
    return "data:image/svg+xml;base64," + base64.b64encode(as_svg(picture.figure).encode()).decode()


def _image(picture: Picture, narrow: Picture) -> Image:
    width, height = picture.figure.get_size_inches()
    return Image(picture.alt, _address(picture), _address(narrow),
                 height > TALLEST_ON_PAPER * width)


def _images(findings: Findings) -> list[Image]:
    try:
        picture = draw(findings)
    except Refusal:  # The file has nothing to draw, which the verdict says.
        return []
    return [_image(picture, draw(findings, narrow=True))]


def _caveats(rule_sets: Sequence[Result]) -> list[str]:
    if len(rule_sets) == 1:
        return list(rule_sets[0].caveats)
    return [f"{one.rules.title or one.ruleset}. {' '.join(one.caveats)}"
            for one in rule_sets if one.caveats]


def _source(result: Result) -> str:
    rules, name = result.rules, result.rules.title or result.ruleset
    if is_rules_file(result.ruleset):
        name = f"{name}, in " * (name != result.ruleset) + f"the file {result.ruleset}"
    elif not rules.title:
        return ""
    return f"The rules: {name}." + f" Source: {rules.source}." * bool(rules.source)


def _not_in_verdict(findings: Findings, changes: list[str]) -> list[str]:
    """A verdict names a tune's case, and each of two scenarios that are compared, by itself."""
    if findings.comparison and len({(one.scenario, one.ruleset) for one in findings.results}) > 1:
        return []
    case = findings.answers[0].case if len(findings.answers) == 1 else {}
    return [change for change in changes if change.partition("=")[0] not in case]


def _mark_changes(findings: Findings, section: Section) -> None:
    """Puts a scenario's changes in its heading and its verdict, and so in the contents."""
    scenarios = distinct_scenarios(findings) if findings.kind == "batch" else findings.results[:1]
    each = [changes_of(findings, result) for result in scenarios]
    changes, summary = each[0], section.summary
    if any(other != changes for other in each):
        count = sum(map(bool, each))
        section.changes = f"{count:,} with changes"
        summary.verdict.append(f"The table names the changes to {count:,} of the {len(each):,}.")
    elif changes:
        section.changes = f"with {in_brief(changes)}"
        if unsaid := _not_in_verdict(findings, changes):
            opening = f"{'Starting with' if findings.comparison else 'With'} {in_brief(unsaid)}"
            summary.verdict[:1] = [opened(opening, first) for first in summary.verdict[:1]]
        if len(changes) > CHANGES_NAMED:
            summary.remarks.insert(0, f"The changes: {in_brief(changes, MOST_CHANGES_LISTED)}.")
    if findings.answers and findings.answers[0].best_play:
        section.changes += f", and {BEST_PLAY}" if section.changes else f"with {BEST_PLAY}"


def _question(findings: Findings) -> str:
    if timeline := findings.results[0].timeline:
        return "The odds from here" if timeline.position else "How the games go"
    extreme = findings.answers and findings.answers[0].extreme()
    return f"Finding the {extreme}" if extreme else QUESTIONS[findings.kind]


def _name_from_question(findings: Findings) -> None:
    """A search that measured nothing has no result to say what was played."""
    question, blank = findings.question, findings.results[0]
    if question and not blank.scenario:
        blank.scenario = " ".join(question.operands)
        blank.changes = "; ".join(value or "" for name, value in question.options if name == "set")


def _section(findings: Findings) -> Section:
    if findings.dice:
        return dice_section(findings, findings.dice, _images(findings))
    _name_from_question(findings)
    results, batch = findings.results, findings.kind == "batch"
    rule_sets = list({result.ruleset: result for result in results}.values())
    assumptions, note = assumptions_of(findings)
    scenarios = len({result.scenario for result in results})
    section = Section(
        file=os.path.basename(findings.name), question=_question(findings),
        title=f"{scenarios:,} scenarios" if batch and scenarios > 1 else title_of(results[0]),
        changes="",
        sources=list(filter(None, map(_source, rule_sets))),
        notes=Notes("") if batch else notes_of(findings, results[0]), complete=findings.complete,
        summary=_summary(findings),
        images=[image for each in [findings, *from_the_start(findings)] for image in _images(each)],
        caveats=_caveats(rule_sets),
        assumptions=assumptions, assumptions_note=note, rerun=commands_of(findings),
        rules_files=[RulesFile(name, text) for name, text in findings.lua.items()],
        layouts=[_image(draw_layout(layout), draw_layout(layout, narrow=True))
                 for layout in layouts_of(findings)])
    _mark_changes(findings, section)
    return section


def _without_control_codes(value: object) -> object:
    if not isinstance(value, str) or isinstance(value, Markup):
        return value
    return "\n".join(map(printable, value.split("\n")))


def _runs(text: str) -> list[str]:
    """Splits at the places within a path where a line may end."""
    return re.split(r"(?<=[a-z][._=])(?=\S)", printable(text))


def _breakable(text: str) -> Markup:
    """Lets a path or a long word wrap, so that it cannot widen a table."""
    def marked(run: str) -> Markup:
        pieces = re.split(rf"(\S{{{LONGEST_UNBROKEN + 1},}})", run)
        return Markup().join(Markup('<span class="long">{}</span>').format(piece) if place % 2
                             else piece for place, piece in enumerate(pieces))

    return Markup("<wbr>").join(map(marked, _runs(text)))


def _is_wide(table: Table) -> bool:
    """On a phone, each row of a wide table takes two lines."""
    def letters(column: int, align: str) -> int:
        cells = [row.cells[column] for row in table.rows]
        words = " ".join(_runs(" ".join([table.headings[column], *cells]))).split()
        return 1 + max(map(len, words + cells * (align != "l")), default=0)

    return LETTERS_ON_A_PHONE < max([sum(letters(*column) for column in enumerate(table.align)),
                                     *(len(row.note) for row in table.rows)])


def _style_of(table: Table) -> str:
    figures = (word for row in table.rows for cell, align in zip(row.cells, table.align)
               if align != "l" for word in re.findall(r"[-+\d.]+", cell))
    is_huge = any(len(figure) > LONGEST_FIGURE for figure in figures)
    return " ".join(["wide"] * _is_wide(table) + ["huge"] * is_huge)


def _strips(lines: Sequence[str]) -> list[tuple[str, str]]:
    """Cuts a map into strips, each with a caption, which stand side by side where there is room."""
    width = max(map(len, lines))
    return [(f"From column {start + 1}" * (width > STRIP_COLUMNS),
             "\n".join(line[start:start + STRIP_COLUMNS] for line in lines))
            for start in range(0, width, STRIP_COLUMNS)]


def _code_lines(text: str) -> list[str]:
    return text.expandtabs(4).removesuffix("\n").split("\n")


def _download(text: str) -> str:
    """Unlike the listing, this keeps every byte."""
    return "data:text/x-lua;base64," + base64.b64encode(text.encode(errors="replace")).decode()


def _list_each_file_once(sections: Sequence[Section]) -> None:
    parts: dict[str, int] = {}
    for part, section in enumerate(sections, 1):
        for file in section.rules_files:
            if parts.setdefault(file.text, part) != part:
                file.earlier_part = parts[file.text]


def render(sections: Sequence[Section]) -> str:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(os.path.join(os.path.dirname(__file__), "templates")),
        autoescape=True, undefined=jinja2.StrictUndefined, finalize=_without_control_codes,
        trim_blocks=True, lstrip_blocks=True)
    templates.filters.update(breakable=_breakable, style=_style_of, strips=_strips,
                             code_lines=_code_lines, download=_download)
    titles = {", ".join(filter(None, [section.title, section.changes])) for section in sections}
    if len(titles) > 1:
        titles = {section.title for section in sections}
    return templates.get_template("report.html").render(
        title=titles.pop() if len(titles) == 1 else "Wargame odds", sections=sections,
        longest_open=LONGEST_OPEN_LIST).strip() + "\n"


def write_report(inputs: Sequence[str], output: str) -> None:
    check_output(output, inputs, ("html", "htm"))
    files = [read_findings(path) for path in inputs]
    sections = [_section(findings) for findings in files]
    refer_to_earlier(sections)
    _list_each_file_once(sections)
    write_safely(output, render(sections).encode())
