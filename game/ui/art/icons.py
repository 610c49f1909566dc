"""Icons, by their names in Lucide. Its font is cut down to those that `Lucide.json` lists."""

import json
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from game.resources import ASSETS
from game.ui.art.shapes import filled

CODE_POINTS: dict[str, int] = json.loads((ASSETS / "fonts" / "Lucide.json").read_bytes())


@lru_cache(maxsize=16)
def _font(size: int) -> ImageFont.FreeTypeFont:
    """Load the font at a size in pixels."""
    path = ASSETS / "fonts" / "Lucide.ttf"
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


def glyph(width: int, height: int, name: str) -> Image.Image:
    """Draw an icon, twice as large and then reduced, since the font is not hinted."""
    mask = Image.new("L", (2 * width, 2 * height))
    pen, font = ImageDraw.Draw(mask), _font(2 * height)
    pen.text((0, 2 * height), chr(CODE_POINTS[name]), 255, font, "ls", stroke_width=height / 70)
    return filled(mask.reduce(2))
