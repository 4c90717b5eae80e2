"""Where the strokes of an HP chart go. templates/review/chart.html draws them."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain

from vttbridge.campaign.review.stories import Story, Turn

LEFT, RIGHT, TOP, BOTTOM = 38, 350, 12, 108
MOST_DOTS = 40
_LABEL_HEIGHT = 13

Axis = dict[int, float]
"""Where each event falls across the chart, by its `seq`."""


@dataclass(frozen=True)
class Chart:
    above: str
    below: str
    """The path between the line and zero, on each side of zero."""
    line: str
    levels: list[tuple[int, float]]
    """The HP and height of each labelled rule."""
    dots: list[tuple[float, float, Turn]]
    left = LEFT
    right = RIGHT


def axis_of(stories: Iterable[Story]) -> Axis:
    """Events are evenly spaced, since the wall clock is mostly talk. Charts on one axis can be compared."""
    turns = chain.from_iterable(story.turns for story in stories)
    moments = sorted({(turn.line.place, turn.line.seq) for turn in turns if turn.change or turn.died})
    step = (RIGHT - LEFT) / (len(moments) + 1)
    return {seq: round(LEFT + step * rank, 1) for rank, (_, seq) in enumerate(moments, 1)}


def chart_of(story: Story, axis: Axis) -> Chart | None:
    points, full = story.points, story.last.max_hp
    if not points or full is None:
        return None
    high, low = max(full, *points, 1), min(0, *points)

    def height(hp: int) -> float:
        return round(TOP + (high - hp) * (BOTTOM - TOP) / (high - low), 1)

    moves = [
        (axis[t.line.seq], t.after, t) for t in story.turns if (t.change or t.died) and t.after is not None
    ]
    end = moves[-1][0] if story.died and moves else RIGHT

    def steps(floor: int, ceiling: int) -> str:
        first, *rest = (height(min(max(hp, floor), ceiling)) for hp in (points[0], *(m[1] for m in moves)))
        return f"{first}{''.join(f'H{move[0]}V{y}' for move, y in zip(moves, rest, strict=True))}H{end}"

    zero = height(0)
    above, below = (f"M{LEFT} {zero}V{steps(*side)}V{zero}Z" for side in ((0, high), (low, 0)))
    levels = [(hp, height(hp)) for hp in (full, low) if abs(height(hp) - zero) >= _LABEL_HEIGHT]
    dots = [(x, height(hp), turn) for x, hp, turn in moves if turn.died or len(moves) <= MOST_DOTS]
    return Chart(above, below, f"M{LEFT} {steps(low, high)}", [(0, zero), *levels], dots)
