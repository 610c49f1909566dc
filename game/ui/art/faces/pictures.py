"""Characters' faces. Head and expression are separate, so a new mood redraws only one."""

from PIL import Image, ImageOps

from game.career.opponents.character import Mood
from game.ui.art import theme
from game.ui.art.faces.expressions import ASLEEP, MOODS
from game.ui.art.faces.figures import drawn
from game.ui.art.faces.looks import LOOKS
from game.ui.art.pieces import lit
from game.ui.art.shapes import disc_mask


def head(width: int, _height: int, name: str) -> Image.Image:
    """Draw a character without its expression."""
    look, diameter = LOOKS[name], max(1, round(0.7 * width))
    ball = lit(diameter, diameter, look.colour, (0.35, 0.28), 0.55)
    ball.putalpha(disc_mask(diameter, diameter))
    image = drawn(width, look.behind, look.colour)
    image.alpha_composite(ball, ((width - diameter) // 2, round(0.23 * width)))
    image.alpha_composite(drawn(width, look.worn, look.colour))
    return image


def expression(width: int, _height: int, name: str, mood: Mood) -> Image.Image:
    """Draw a character's eyes, brows and mouth."""
    look = LOOKS[name]
    return drawn(width, MOODS.get(mood, look.calm), look.colour)


def locked(width: int, height: int, name: str) -> Image.Image:
    """Draw a locked character: asleep and dimmed."""
    image = head(width, height, name)
    image.alpha_composite(drawn(width, ASLEEP, LOOKS[name].colour))
    dusk = theme.mix(theme.TILE_LIT, LOOKS[name].colour, 0.14)
    dimmed = ImageOps.colorize(image.convert("L"), theme.HOLE, dusk)
    dimmed.putalpha(image.getchannel("A"))
    return dimmed
