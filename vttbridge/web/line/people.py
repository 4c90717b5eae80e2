"""Where a name in a line ends, and whom it means."""

import re
from bisect import bisect_left
from collections.abc import Container
from functools import lru_cache
from operator import attrgetter

from vttbridge.campaign import names
from vttbridge.rules.character import Character
from vttbridge.rules.words import fold
from vttbridge.web.line.words import Words, is_quoted, number_in

MOST_WORDS = 40
_RUN_ON = re.compile(r"(?<=[^\W\d])(?=[0-9]+$)")
_NAMING = attrgetter("key", "name", "aliases", "hidden")


@lru_cache(maxsize=32)
def _directory(
    namings: tuple[tuple[str, str, tuple[str, ...], bool], ...], for_player: bool
) -> list[tuple[str, str]]:
    """Every name and alias with its owner's key, sorted, so that a crowd costs no more than a party."""
    return sorted(
        (fold(called), key)
        for key, name, aliases, hidden in namings
        if not (hidden and for_player)
        for called in (name, *aliases)
    )


def _one_of_a_mob(mob: list[Character], words: Words, count: int) -> Character | None:
    """Such as "raider #3", "raider three" or "rai 3", given those whom the first `count` words fit."""
    count += words.peek(count) == "#"
    kinds = {fold(who.name).rpartition(" ")[0] for who in mob}
    ending = f" {number_in(words.peek(count))}"
    who = next((who for who in mob if who.name.endswith(ending)), None) if len(kinds) == 1 else None
    words.at += count + 1 if who else 0
    return who


class People:
    def __init__(self, cast: names.Cast, *, for_player: bool) -> None:
        self.cast, self.for_player = cast, for_player
        self._directory = _directory(tuple(map(_NAMING, cast.values())), for_player)

    def find(self, name: str) -> Character:
        return (
            self.only(name)
            or self.only(_RUN_ON.sub(" ", name))
            or names.find(self.cast, name, for_player=self.for_player)
        )

    def only(self, name: str) -> Character | None:
        """The one whom a name fits, if there is just one."""
        fitting = names.matches(self._starting(fold(name)).values(), fold(name))
        return fitting[0] if len(fitting) == 1 else None

    def take(self, words: Words, reserved: Container[str]) -> Character | None:
        """The longest name that starts here. A reserved word never ends a shortened name."""
        if is_quoted(words.peek()) and self._first(words.peek()[1:-1]):
            return self.find(words.take()[1:-1])
        longest = 0
        while longest < MOST_WORDS and words.peek(longest) and self._first(fold(words.typed(longest + 1))):
            longest += 1
        for count in range(longest, 0, -1):
            name = fold(words.typed(count))
            if self._first(name) == name:
                return self.find(words.take(count))
            shortened = words.peek()[0].isalpha() and words.peek(count - 1) not in reserved
            if shortened and (fitting := names.matches(self._starting(name).values(), name)):
                if who := _one_of_a_mob(fitting, words, count):
                    return who
                # With only Raider 1 in play, "raider 3" is nobody, and not Raider 1 with a 3.
                numbered = len(fitting) == 1 and fitting[0].name[-1].isdigit() and words.peek(count).isdigit()
                return self.find(words.take(count + numbered))
        return None

    def _first(self, start: str) -> str:
        at = bisect_left(self._directory, (start, ""))
        name = self._directory[at][0] if at < len(self._directory) else ""
        return name if name.startswith(start) else ""

    def _starting(self, start: str) -> dict[str, Character]:
        low = bisect_left(self._directory, (start, ""))
        # Whole names come first, and beat any that merely start so.
        high = bisect_left(
            self._directory, (start + ("\0" if self._first(start) == start else "\U0010ffff"), "")
        )
        return {key: self.cast[key] for _, key in self._directory[low:high]}
