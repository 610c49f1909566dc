"""Which font writes each part of a text: Inter, or Noto for the scripts that Inter lacks."""

import unicodedata
from functools import lru_cache
from itertools import groupby, zip_longest
from operator import itemgetter

from PIL import ImageFont

from game.resources import ASSETS

_INTER, _INTER_BOLD = "Inter-Medium.otf", "Inter-Bold.otf"
_RIGHT_TO_LEFT = ("NotoSansArabic.ttf", "NotoSansHebrew.ttf")
_FACES = (_INTER, *_RIGHT_TO_LEFT, "NotoSansThai.ttf", "NotoEmoji.ttf", "NotoSansCJK.otf")
_UNORDERED = ("", "B", "LRI", "RLI", "FSI", "PDI")
"""The bidirectional classes that `get_display` refuses."""
_KERNED = "AFLPTVWY"
"""The letters whose kerning shows."""
_EM = 1000
_NO_CHARACTER = "\U0010ffff"


def pieces(text: str, bold: bool) -> list[tuple[str, str, float]]:
    """Split a line from left to right: each piece's font, its text, and its width in ems.

    Inter is split into letters, since cached letters are much quicker to draw than whole lines.
    """
    found: list[tuple[str, str, float]] = []
    inter = _INTER_BOLD if bold else _INTER
    for face, run in [(_INTER, text)] if text.isascii() else _runs(text):
        if face != _INTER:
            found.append((face, run, _width(face, run)))
            continue
        for letter, following in zip_longest(run, run[1:], fillvalue=""):
            kerned = following if letter in _KERNED else ""
            found.append((inter, letter, _width(inter, letter, kerned)))
    return found


@lru_cache(maxsize=8192)
def _width(face: str, text: str, following: str = "") -> float:
    """Measure a text in ems, kerned against what follows it."""
    measure = font(face, _EM, basic=len(text + following) == 1).getlength
    return (measure(text + following) - (measure(following) if following else 0)) / _EM


def _runs(text: str) -> list[tuple[str, str]]:
    """Split a line by font."""
    text = unicodedata.normalize("NFC", text)
    if any(unicodedata.bidirectional(character) in ("R", "AL") for character in text):
        text = _in_visual_order(text)
    letters, face = [], _INTER
    for character in text:
        invisible = unicodedata.category(character) == "Cf" or "\ufe00" <= character <= "\ufe0f"
        if not (invisible or unicodedata.combining(character)) or not _has_glyph(face, character):
            if invisible:
                continue
            face = next((name for name in _FACES if _has_glyph(name, character)), _INTER)
        letters.append((face, character))
    return [(f, "".join(c for _f, c in group)) for f, group in groupby(letters, itemgetter(0))]


def _in_visual_order(text: str) -> str:
    """Join Arabic letters and lay a line out from the left.

    Pillow could do this itself, but only with a library that Windows and macOS lack.
    """
    from arabic_reshaper import reshape  # noqa: PLC0415 - slow to import, and seldom needed
    from bidi.algorithm import get_display  # noqa: PLC0415

    known = (c for c in text if unicodedata.bidirectional(c) not in _UNORDERED)
    return str(get_display(reshape("".join(known))))


@lru_cache(maxsize=16384)
def _has_glyph(face: str, character: str) -> bool:
    """Say whether a font has a glyph for a character, by comparing it with the fallback box."""
    small = font(face, 16, basic=True)
    drawn, missing = (
        (small.getlength(c), bytes(small.getmask(c))) for c in (character, _NO_CHARACTER)
    )
    return drawn != missing


@lru_cache(maxsize=96)
def font(face: str, size: int, *, basic: bool = False) -> ImageFont.FreeTypeFont:
    """Load a font. The basic layout leaves letters in the order and the shapes given."""
    layout = ImageFont.Layout.BASIC if basic or face in _RIGHT_TO_LEFT else None
    return ImageFont.truetype(ASSETS / "fonts" / face, size, layout_engine=layout)
