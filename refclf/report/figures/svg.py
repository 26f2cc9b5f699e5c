"""SVG as text: elements, paths and lettering. Coordinates are pixels, with y running down."""

import unicodedata
from collections.abc import Sequence
from html import escape
from typing import Union

from ...text import printable

Point = tuple[float, float]

FONT_SIZE = 13.0
LINE_HEIGHT = 17.0


def rounded(value: float, places: int = 1) -> float:
    """Round past a small offset: plain numbers often land on a tie, which a last bit would then decide."""
    return round(value + 1e-6, places) + 0.0


def element(name: str, content: str = "", **attributes: Union[str, float, None]) -> str:
    """An element round some markup. An underscore in an attribute's name is a hyphen.

    >>> element("circle", r=2.5, stroke_width=1.0, fill=None)
    '<circle r="2.5" stroke-width="1"/>'
    """
    written = "".join(
        f' {key.strip("_").replace("_", "-")}="{value if isinstance(value, str) else _number(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{content}</{name}>" if content else f"<{name}{written}/>"


def _number(value: float) -> str:
    return f"{rounded(value, 2):g}"


def pair(point: Point) -> str:
    return f"{rounded(point[0]):g} {rounded(point[1]):g}"


def path_data(pieces: Sequence[Sequence[Point]], closed: bool = False) -> str:
    """The `d` of a path with a stroke through each piece.

    >>> path_data([[(0, 0), (1.26, 2)]])
    'M0 0 1.3 2'
    """
    end = "z" if closed else ""
    return "".join("M" + " ".join(map(pair, piece)) + end for piece in pieces if piece)


def escaped(text: str) -> str:
    """Anyone's text as the content of an element, with markup and control codes made harmless."""
    return escape(printable(text))


def lettering(text: str, at: Point, anchor: str = "start", **attributes: Union[str, float, None]) -> str:
    """One line of text, centred on the height of `at`."""
    x, y = rounded(at[0]), rounded(at[1] + 0.35 * FONT_SIZE)
    return element("text", escaped(text), x=x, y=y, text_anchor=anchor, **attributes) if text else ""


def text_width(text: str) -> float:
    """A generous estimate: only the browser knows the font."""
    return sum(map(_hundredths_of_an_em, printable(text))) * FONT_SIZE / 100


def _hundredths_of_an_em(character: str) -> int:
    if character in " .,:;'|!()[]ijltfrI-":
        return 33
    if character in "mwMW%@…" or unicodedata.east_asian_width(character) in "WF":
        return 100
    if unicodedata.combining(character):
        return 0
    return 58 if character.isascii() and (character.islower() or character.isdigit()) else 72


def shortened(text: str, width: float) -> str:
    """The text, with its middle cut out if it is too wide. Long names tend to differ at one end or the other.

    >>> shortened("occupation=Machine-op-inspct", 120)
    'occupati…p-inspct'
    """
    longest = int(width)  # no letter is under a pixel wide, so a huge text need not be measured
    if len(text) <= longest and text_width(text) <= width:
        return text
    kept = 0
    while kept < longest and text_width(text[: kept + 1] + "…" + text[-kept - 1 :]) <= width:
        kept += 1
    return text[:kept] + "…" + text[len(text) - kept :]


def wrapped(text: str, width: float) -> list[str]:
    """The text broken at spaces into lines that fit."""
    lines: list[str] = []
    for word in text.split():
        if lines and text_width(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(shortened(word, width))
    return lines
