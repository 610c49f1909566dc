"""Colours, sizes and timings. Sizes are in layout units, which the canvas scales to pixels."""

from functools import lru_cache
from typing import NamedTuple

Colour = tuple[int, int, int]


@lru_cache(maxsize=512)
def mix(one: Colour, other: Colour, share: float) -> Colour:
    """Blend two colours."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue


WHITE = (255, 255, 255)
BLACK = (0, 0, 0)
BACKGROUND = (18, 22, 31)
PANEL = (28, 34, 48)
BUTTON = (41, 49, 68)
CHOSEN = (62, 73, 104)
TEXT = (238, 241, 248)
MUTED = (168, 177, 200)
DISABLED = (130, 139, 162)
ACCENT = (255, 180, 60)
ACCENT_LIT = (255, 203, 104)
ACCENT_SHADE = (184, 116, 16)
INK = (28, 20, 6)
"""Text on the accent colour."""
SKY = (76, 194, 255)
DOUBT = (240, 222, 120)
WARNING = (255, 156, 84)
DANGER = (255, 115, 115)
GOOD = (88, 224, 168)

TILE = (68, 80, 118)
TILE_LIT = (96, 109, 150)
HOLE = (9, 11, 17)
PAWNS = (ACCENT, SKY)
TRAY = (86, 99, 139)
ENGRAVING = (222, 228, 242)
"""Text on the Abalone tray."""
HOLLOW = (67, 78, 113)
GUTTER = (37, 45, 64)
MARBLES = ((43, 49, 65), (228, 232, 241))
PENS = {"G": GOOD, "R": DANGER, "Y": DOUBT, "B": SKY}
"""The colours of arrows and circles, by their letters in PGN."""
CONFETTI = (*PAWNS, GOOD, DANGER, TEXT)


class Font(NamedTuple):
    """A text style."""

    size: float
    bold: bool = False


LOGO = Font(52, bold=True)
DISPLAY = Font(42, bold=True)
TITLE = Font(27, bold=True)
HEADING = Font(20, bold=True)
STRONG = Font(16, bold=True)
LEAD = Font(17)
BODY = Font(15)
LABEL = Font(14.5, bold=True)
SMALL = Font(13.5)
CAPTION = Font(12.5)
LEADING = 1.42

WINDOW_SIZE = (1280, 800)
SMALLEST_WINDOW = (800, 600)
SMALLEST_LAYOUT = (1000, 750)
"""The window is scaled so that it is at least this many units wide and high."""
MARGIN = 26
GAP = 10
RADIUS = 12
CARD_RADIUS = 16
BUTTON_HEIGHT = 42
BIG_BUTTON_HEIGHT = 62
ICON_SIZE = 20
SIDE_WIDTH = 320
DRAG_THRESHOLD = 8
CLICK_SLIP = 40
"""How far the pointer may slip between the press and the release of a click."""

# Durations, in seconds.
FADE_OUT = 0.12
FADE_IN = 0.22
DOUBLE_CLICK = 0.3
TOAST = 2.6
NOTICE = 8.0
HOP = 0.3
BEFORE_CRACK = 0.16
CRACK = 0.2
FALL = 0.55
DUST = 0.9
SLIDE = 0.3
PUSH = 0.52
IMPACT = 0.2
"""From the start of a push until the marbles meet."""
SHOCK = 0.5
DROP = 0.38
THUD = 0.14
"""From the start of a marble's fall until it first hits the gutter."""
SHAKE = 0.26
TO_SLOT = 0.7
SETTLE = 0.35
TREMBLE = 1.1
FINALE = 1.5
CONFETTI_FALL = 3.2
COMPUTER_PAUSE = 0.3
