"""Where a tab's rows and columns went between two reads, judged by what is in them."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass

Spot = tuple[int, int]
Grid = dict[Spot, object]
Moves = dict[int, int]
Lines = dict[int, dict[int, object]]

FORMULA = ("formula",)
"""Stands for any formula, since its text and its result both change when it moves."""

# Lines with no telling text are compared with each other only while there are few of them.
MOST_LOOSE = 40


@dataclass(frozen=True)
class Axis:
    moves: Moves
    back: Moves
    filled: Collection[int]

    def to(self, line: int) -> int | None:
        if line in self.moves or line in self.filled:
            return self.moves.get(line)
        # An empty line has nothing to know it by, so it goes with the one before it.
        neighbour = max((other for other in self.moves if other < line), default=None)
        guess = line if neighbour is None else line + self.moves[neighbour] - neighbour
        return None if guess in self.back else guess


@dataclass(frozen=True)
class Alignment:
    rows: Axis
    columns: Axis

    def to(self, spot: Spot) -> Spot | None:
        """Where a cell is now, unless it was deleted."""
        row, column = self.rows.to(spot[0]), self.columns.to(spot[1])
        return None if row is None or column is None else (row, column)

    def origin(self, spot: Spot) -> Spot | None:
        """Where a cell was, unless its row or column was empty or is new."""
        row, column = self.rows.back.get(spot[0]), self.columns.back.get(spot[1])
        return None if row is None or column is None else (row, column)


def align(before: Grid, now: Grid, sent: list[tuple[Spot, object]]) -> Alignment:
    """`sent` is what we wrote in between. It may have landed anywhere, so it is no landmark."""
    ours = {value for _, value in sent} - {None}
    then, here = _landmarks(before, ours), _landmarks(now, ours)
    pairs = [(spot, here[text]) for text, spot in then.items() if text in here]
    votes = [Counter((old[axis], new[axis]) for old, new in pairs) for axis in (0, 1)]
    lines = [(_lines(before, axis), _lines(before | dict(sent), axis), _lines(now, axis)) for axis in (0, 1)]
    columns = _assign({pair: float(count) for pair, count in votes[1].items()})
    rows = _match(*lines[0], votes[0], columns, ours)
    columns = _match(*lines[1], votes[1], rows, ours)
    # Again, for a row whose only cells are in a column that has just been placed.
    rows = _match(*lines[0], votes[0], columns, ours)
    axes = [
        Axis(moves, {new: old for old, new in moves.items()}, lines[n][0].keys())
        for n, moves in enumerate((rows, columns))
    ]
    return Alignment(*axes)


def _landmarks(grid: Grid, ours: Collection[object]) -> dict[object, Spot]:
    counts = Counter(grid.values())
    return {
        value: spot
        for spot, value in grid.items()
        if isinstance(value, str) and counts[value] == 1 and value not in ours
    }


def _lines(grid: Grid, axis: int) -> Lines:
    lines: defaultdict[int, dict[int, object]] = defaultdict(dict)
    for spot, value in grid.items():
        lines[spot[axis]][spot[1 - axis]] = value
    return dict(lines)


def _match(
    before: Lines, planned: Lines, now: Lines, votes: Counter[Spot], across: Moves, ours: Collection[object]
) -> Moves:
    def likeness(old: int, new: int) -> float:
        cells = ((at, was, now[new].get(across.get(at, -1))) for at, was in before[old].items())
        # What a line held counts for more than what we meant it to hold, since that may have missed.
        return votes[old, new] + sum(
            1 if value == was else 0.9 if value == planned[old][at] else 0.25 if value in ours else 0
            for at, was, value in cells
        )

    moves = _assign({pair: likeness(*pair) for pair, _ in votes.most_common(4 * len(before))})
    loose = [line for line in before if line not in moves]
    free = now.keys() - set(moves.values())
    shifts = [shift for shift, _ in Counter(new - old for old, new in moves.items()).most_common(3)]
    guesses = {
        (old, new): likeness(old, new)
        for old in loose
        for new in (free if len(loose) <= MOST_LOOSE else free & {old + shift for shift in (0, *shifts)})
    }
    return moves | _assign(guesses)


def _assign(scores: dict[Spot, float]) -> Moves:
    """The best pairs first, each line once; of equals, the one that moved least."""
    moves: Moves = {}
    taken = set()
    for old, new in sorted(scores, key=lambda pair: (-scores[pair], abs(pair[0] - pair[1]))):
        if scores[old, new] and old not in moves and new not in taken:
            moves[old] = new
            taken.add(new)
    return moves
