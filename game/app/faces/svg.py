"""A character's face as an SVG picture, for a web page."""

from functools import cache
from urllib.parse import quote

from game.app.faces.expressions import ASLEEP, MOODS
from game.app.faces.figures import Colour, Figure, shade
from game.app.faces.looks import COMPUTER, LOOKS
from game.career.opponents.character import Mood

_LIGHT = ((0, 0.55), (0.42, 0), (1, -0.5))
"""From the highlight to the rim: a share of the way, and the ball's shade there."""


def face(name: str, mood: Mood | None = Mood.CALM) -> str:
    """Draw a character, asleep if it has no mood. An unknown name gets the computer's face."""
    look = LOOKS.get(name, LOOKS[COMPUTER])
    own = look.colour
    expression = ASLEEP if mood is None else MOODS.get(mood, look.calm)
    stops = (f"<stop offset='{n}' stop-color='{_hex(shade(own, s))}'/>" for n, s in _LIGHT)
    return "".join(
        (
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100'",
            " stroke-linecap='round' stroke-linejoin='round'>",
            f"<radialGradient id='b' cx='.35' cy='.28' r='.8'>{''.join(stops)}</radialGradient>",
            *(_path(figure, own) for figure in look.behind),
            "<circle cx='50' cy='58' r='35' fill='url(#b)'/>",
            *(_path(figure, own) for figure in (*look.worn, *expression)),
            "</svg>",
        )
    )


@cache
def face_url(name: str, mood: Mood | None = Mood.CALM) -> str:
    """Return a face as a `data:` URL."""
    return "data:image/svg+xml," + quote(face(name, mood), safe=" '=/:,()")


def face_colour(name: str) -> str:
    """Return a character's colour, as CSS spells it."""
    return _hex(LOOKS.get(name, LOOKS[COMPUTER]).colour)


def _path(figure: Figure, own: Colour) -> str:
    """Spell a figure."""
    points, paint, weight = figure
    colour = _hex(paint if isinstance(paint, tuple) else shade(own, paint))
    outline = " ".join(f"{round(x, 1):g},{round(y, 1):g}" for x, y in points)
    if weight:
        return f"<path d='M{outline}' fill='none' stroke='{colour}' stroke-width='{weight}'/>"
    return f"<path d='M{outline}' fill='{colour}'/>"


def _hex(colour: Colour) -> str:
    """Spell a colour."""
    return "#" + bytes(colour).hex()
