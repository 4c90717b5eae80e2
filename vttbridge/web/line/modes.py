"""`confirm`, `preview` and `secret`, at either end of a line."""

import re

from vttbridge.rules.refusal import Refusal

_MODES = {
    "confirm": "confirm", "confirmed": "confirm", "preview": "preview", "secret": "secret", "secretly": "secret",
}  # fmt: skip
_MARKS = ",.:;!…()-–—"
_OWN_WORDS = re.compile(r"(?:correct (?:\S+ )?)?(?:note|injury|reword|erase)\b", re.IGNORECASE)
_PLACEHOLDER = re.compile(r"[@%?&$]?\{[^{}]*+\}|\$\[\[[0-9]*+\]\]")


def split_modes(line: str) -> tuple[str, set[str]]:
    chunks = line.split()
    bare = [chunk.strip(_MARKS).lower() for chunk in chunks]
    start, end = 0, len(chunks)
    while start < end and (bare[start] in _MODES or not bare[start]):
        start += 1
    while start < end and (bare[end - 1] in _MODES or not bare[end - 1]):
        end -= 1
    modes = {_MODES[word] for word in (*bare[:start], *bare[end:]) if word}
    if not any(bare[end:]):
        # Marks alone may be the end of a broken sum, as in "1d8 -".
        return " ".join(chunks[start:]), modes
    text = " ".join(chunks[start:end])
    if _OWN_WORDS.match(text) and text[-1] not in f'{_MARKS}"”' and chunks[end][0] not in _MARKS:
        raise Refusal(
            "bad_line",
            f'"{bare[end]}" could be part of the text. Put it at the start of the line, or the text in quotes.',
        )
    return text.rstrip(",;"), modes


def refuse_placeholder(line: str) -> None:
    """A macro that failed to fill in a value must not be read as if the value were 0."""
    if (left := _PLACEHOLDER.search(line)) and not _OWN_WORDS.match(line):
        raise Refusal(
            "bad_line", f'The macro did not fill in "{left[0][:80]}". Send its number, as in 1d8+2.'
        )
