"""A review as plain text, Markdown and CSV. In each, what people typed stays text."""

import csv
import datetime
import html
import io
import re
from collections.abc import Callable, Iterator

from vttbridge.campaign.review import Review
from vttbridge.campaign.review.stories import Line, Mark, Story, Turn
from vttbridge.rules.words import game_time

COLUMNS = (
    "night", "section", "character", "time", "game_time", "hp_before", "hp_after", "hp_change", "max_hp",
    "new_injuries", "died", "what_happened",
)  # fmt: skip
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]+")
# Inline syntax, bare links, and whatever would open a block at the start of a line.
_MARKDOWN = re.compile(r"[\\`*_\[\]|~#$@{}]|:(?=//)|(?<=www)\.|^[-+=]", re.I)
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")
_TITLE, _SECTION, _NAME, _PARAGRAPH, _ITEM = "# ", "## ", "### ", "", "- "


def as_text(review: Review) -> str:
    def block(kind: str, text: str) -> str:
        if kind in (_TITLE, _SECTION):
            return f"\n{text}\n{('=' if kind == _TITLE else '-') * len(text)}"
        return {_NAME: "\n", _ITEM: "  "}.get(kind, "") + text

    return "\n".join(block(kind, _one_line(text)) for kind, text in _outline(review)).lstrip() + "\n"


def as_markdown(review: Review) -> str:
    parts, previous = [], ""
    for kind, text in _outline(review):
        literal = _LIST_NUMBER.sub(r"\1\\\2", _MARKDOWN.sub(r"\\\g<0>", _one_line(text)))
        parts += ["\n" if kind == previous == _ITEM else "\n\n", kind, html.escape(literal, quote=False)]
        previous = kind
    return "".join(parts[1:]) + "\n"


def as_csv(review: Review) -> str:
    # Without the byte order mark, Excel garbles accents and curly apostrophes.
    out = io.StringIO()
    out.write("\ufeff" + ",".join(COLUMNS) + "\r\n")
    writer = csv.DictWriter(out, COLUMNS, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows({"night": review.night.number} | row for row in _rows(review))
    return out.getvalue()


FORMATS: dict[str, Callable[[Review], str]] = {"text": as_text, "markdown": as_markdown, "csv": as_csv}


def when(line: Line) -> str:
    return f"{datetime.datetime.fromtimestamp(line.at):%a %H:%M}"


def course(story: Story) -> str:
    """Such as `From 7 to 4/7 HP, lowest -2`. Empty if the reader may not know it."""
    if story.last.max_hp is None or not (points := story.points):
        return ""
    first, last, lowest = points[0], points[-1], min(points)
    moved = f"From {first} to {last}" if first != last else last
    return f"{moved}/{story.last.max_hp} HP" + (f", lowest {lowest}" if lowest < min(first, last) else "")


def _outline(review: Review) -> Iterator[tuple[str, str]]:
    yield _TITLE, f"{review.campaign}. {review.title}"
    yield _PARAGRAPH, review.headline
    if review.since:
        yield _PARAGRAPH, f"Play has gone on since, with nobody hurt: see night {review.since.number}."
    if review.needs:
        yield _SECTION, "Before next time"
        yield from ((_ITEM, f"{need.label}: {need.text}") for need in review.needs)
    if review.party:
        yield _SECTION, "The party"
    for story in review.party:
        yield _NAME, story.last.name
        yield _PARAGRAPH, _fate(story)
        yield from ((_ITEM, f"{when(turn.line)}{_moved(turn)} {turn.line.text}") for turn in story.turns)
    if review.mobs:
        yield _SECTION, "NPCs"
        yield from ((_ITEM, f"{story.last.name}: {_fate(story)}") for story in review.npcs)
    for heading, lines in review.asides.items():
        if lines:
            yield _SECTION, heading
            yield from ((_ITEM, f"{when(line)} {line.text}") for line in lines)


def _fate(story: Story) -> str:
    new = "; ".join(mark.text for mark in story.marks)
    parts = (course(story), story.died and "Died", story.last.left and "Left play", new and f"New: {new}")
    return " ".join(f"{part}." for part in parts if part) or "Took part."


def _moved(turn: Turn) -> str:
    return f" ({turn.change:+} HP)" if turn.change else ""


def _rows(review: Review) -> Iterator[dict[str, object]]:
    for need in review.needs:
        yield {"section": "before next time", "what_happened": _cell(f"{need.label}: {need.text}")}
    for section, stories in (("party", review.party), ("npcs", review.npcs)):
        for story in stories:
            kept = set(story.marks)
            yield from (_line_row(section, turn.line) | _turn_row(turn, kept) for turn in story.turns)
    for heading, lines in review.asides.items():
        yield from (_line_row(heading.lower(), line) for line in lines)


def _line_row(section: str, line: Line) -> dict[str, object]:
    at = datetime.datetime.fromtimestamp(line.at).isoformat(" ", "seconds")
    return {
        "section": section,
        "time": at,
        "game_time": game_time(line.clock),
        "what_happened": _cell(line.text),
    }


def _turn_row(turn: Turn, kept: set[Mark]) -> dict[str, object]:
    return {
        "character": _cell(turn.name),
        "hp_before": turn.before,
        "hp_after": turn.after,
        "hp_change": None if turn.max_hp is None else turn.change,
        "max_hp": turn.max_hp,
        "new_injuries": _cell("; ".join(mark.text for mark in turn.gained if mark in kept)),
        "died": "yes" if turn.died else "",
    }


def _cell(text: str) -> str:
    """What starts with anything but a letter, a spreadsheet may take for a formula, a number or a date."""
    line = _one_line(text)
    return f"'{line}" if line and not line[0].isalpha() else line


def _one_line(text: str) -> str:
    return _CONTROLS.sub(" ", text).strip()
