"""Characters' faces. Head and expression are separate, so a new mood redraws only one."""

from collections.abc import Iterable

from PIL import Image, ImageDraw, ImageOps

from game.app.faces.expressions import ASLEEP, MOODS
from game.app.faces.figures import Colour, Figure, shade
from game.app.faces.looks import LOOKS
from game.career.opponents.character import Mood
from game.ui.art import theme
from game.ui.art.pieces import lit
from game.ui.art.shapes import disc_mask


def head(width: int, _height: int, name: str) -> Image.Image:
    """Draw a character without its expression."""
    look, diameter = LOOKS[name], max(1, round(0.7 * width))
    ball = lit(diameter, diameter, look.colour, (0.35, 0.28), 0.55)
    ball.putalpha(disc_mask(diameter, diameter))
    image = _drawn(width, look.behind, look.colour)
    image.alpha_composite(ball, ((width - diameter) // 2, round(0.23 * width)))
    image.alpha_composite(_drawn(width, look.worn, look.colour))
    return image


def expression(width: int, _height: int, name: str, mood: Mood) -> Image.Image:
    """Draw a character's eyes, brows and mouth."""
    look = LOOKS[name]
    return _drawn(width, MOODS.get(mood, look.calm), look.colour)


def locked(width: int, height: int, name: str) -> Image.Image:
    """Draw a locked character: asleep and dimmed."""
    image = head(width, height, name)
    image.alpha_composite(_drawn(width, ASLEEP, LOOKS[name].colour))
    dusk = theme.mix(theme.TILE_LIT, LOOKS[name].colour, 0.14)
    dimmed = ImageOps.colorize(image.convert("L"), theme.HOLE, dusk)
    dimmed.putalpha(image.getchannel("A"))
    return dimmed


def _drawn(size: int, figures: Iterable[Figure], own: Colour) -> Image.Image:
    """Draw figures on a clear image, larger and then reduced so that their edges are smooth."""
    factor = 3 if size < 200 else 2
    large, unit = Image.new("RGBA", (size * factor,) * 2), size * factor / 100
    pen = ImageDraw.Draw(large)
    for points, paint, weight in figures:
        colour = paint if isinstance(paint, tuple) else shade(own, paint)
        scaled = [(x * unit, y * unit) for x, y in points]
        if weight:
            pen.line(scaled, colour, max(1, round(weight * unit)))
            for point in scaled:
                pen.circle(point, max(0.5, weight * unit / 2 - 0.5), colour)
        else:
            pen.polygon(scaled, colour)
    if not (used := large.getbbox()):
        return Image.new("RGBA", (size, size))
    # Reducing is the slow part, so only what was drawn on is reduced.
    left, top = (edge // factor for edge in used[:2])
    right, bottom = (-(-edge // factor) for edge in used[2:])
    part = large.crop((left * factor, top * factor, right * factor, bottom * factor))
    image = Image.new("RGBA", (size, size))
    image.paste(part.reduce(factor), (left, top))
    return image
