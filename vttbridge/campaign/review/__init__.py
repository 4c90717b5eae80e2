"""A game night as it is read afterwards: the one model behind the page, the exports and the command."""

import datetime
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from vttbridge.campaign.campaign import Campaign
from vttbridge.campaign.review.needs import Need, open_wounds, senseless
from vttbridge.campaign.review.stories import Line, Story, Turn, kind_of, line_of, stories_of, turns_of
from vttbridge.rules.refusal import Refusal
from vttbridge.rules.words import counted, listed
from vttbridge.store.nights import Night, Nights
from vttbridge.store.records import AMENDMENTS, Entry

NEARBY_NIGHTS = 12
MOST_SKIPPED = 20
_NUMBERED = re.compile(r" [0-9]+$")


@dataclass
class Review:
    campaign: str
    night: Night
    nearby: list[Night]
    current: bool
    """Nobody has been hurt on a later night, so what is open now is this night's business."""
    cut: bool = False
    """Only the end of the night was read."""
    needs: list[Need] = field(default_factory=list)
    party: list[Story] = field(default_factory=list)
    mobs: dict[str, list[Story]] = field(default_factory=dict)
    edits: list[Line] = field(default_factory=list)
    amendments: list[Line] = field(default_factory=list)
    notes: list[Line] = field(default_factory=list)

    @property
    def title(self) -> str:
        return f"Night {self.night.number}: {day_of(self.night.at)}"

    @property
    def since(self) -> Night | None:
        """The next night, if only quiet ones follow, such as a mid-week rest."""
        later = (night for night in self.nearby if night.number > self.night.number)
        return next(later, None) if self.current else None

    @property
    def npcs(self) -> list[Story]:
        return [story for mob in self.mobs.values() for story in mob]

    @property
    def asides(self) -> dict[str, list[Line]]:
        return {"Notes": self.notes, "Hand edits": self.edits, "Undone and corrected": self.amendments}

    @property
    def headline(self) -> str:
        dead = [story.last.name for story in self.party if story.died]
        marks = [mark.kind for story in self.party for mark in story.marks]
        new = [counted(marks.count(kind), kind) for kind in ("maiming", "infection", "scar") if kind in marks]
        fallen = sum(story.died for story in self.npcs)
        sentences = [
            dead and f"{listed(dead, most=6)} died.",
            new and f"The party took {listed(new)}.",
            fallen and f"{counted(fallen, 'NPC')} died.",
        ]
        quiet = "No deaths, and no lasting harm." if self.night.hurt else "Nobody was hurt."
        return " ".join(sentence for sentence in sentences if isinstance(sentence, str)) or quiet


def review_of(
    campaign: Campaign,
    number: int | None = None,
    *,
    public: bool = False,
    most: int | None = None,
    from_sheets: Sequence[Need] = (),
) -> Review | None:
    """The night with that number, or the latest game night. None before anything has happened.

    With `most`, no more entries than that are read. With `public`, it holds only what players may know.
    """
    state = campaign.state()
    with campaign.store.read(campaign.id) as log:
        nights = Nights(log, public=public)
        latest = nights.latest()
        if number is None and not latest:
            return None
        review = _blank(state.name, nights, latest if number is None else number, latest)
        excerpt = nights.end_of(review.night, most) if most else None
        review.cut = bool(excerpt and excerpt.earlier)
        _fill(review, excerpt.entries if excerpt else nights.whole(review.night), public)
        skipped = _skipped(nights, most and MOST_SKIPPED) if review.current and not public else []
    if review.current:
        wounds = open_wounds(state.world, campaign.rules(state.rule_set), public=public)
        review.needs = wounds if public else [*from_sheets, *wounds, *skipped]
    return review


def day_of(at: float) -> str:
    day = datetime.date.fromtimestamp(at)
    return f"{day:%A} {day.day} {day:%B %Y}"


def _blank(name: str, nights: Nights, number: int, latest: int) -> Review:
    nearby = (
        nights.between(max(number - NEARBY_NIGHTS, 1), number + NEARBY_NIGHTS) if 0 < number < 10**9 else []
    )
    night = next((night for night in nearby if night.number == number), None)
    if not night:
        advice = f"The latest game night is number {latest}." if latest else "Nothing has happened yet."
        raise Refusal("unknown_night", f"There is no night {number}. {advice}")
    return Review(name, night, nearby, current=number >= latest)


def _fill(review: Review, entries: Iterable[Entry], public: bool) -> None:
    turns = list[Turn]()
    for entry in entries:
        turns += turns_of(entry, public=public)
        if entry.standing and (aside := _aside_for(review, entry)) is not None:
            aside.append(line_of(entry, public=public))
    for aside in review.asides.values():
        aside.sort(key=lambda line: (line.place, line.seq))
    for story in stories_of(turns):
        if story.last.npc:
            review.mobs.setdefault(_NUMBERED.sub("", story.last.name), []).append(story)
        else:
            review.party.append(story)


def _aside_for(review: Review, entry: Entry) -> list[Line] | None:
    if entry.type in AMENDMENTS:
        return review.amendments
    return {"hand_edit": review.edits, "note": review.notes}.get(kind_of(entry))


def _skipped(nights: Nights, most: int | None) -> list[Need]:
    excerpt = nights.skipped(most)
    more = [Need("Skipped", "Earlier events are skipped too. The exports list them all.")]
    return [*map(senseless, excerpt.entries), *(more if excerpt.earlier else [])]
