"""Eyes, brows and mouths. The ball that they sit on has its centre at 50,58 and a radius of 35."""

from game.app.faces.figures import WHITE, Figure, oval, pair, path
from game.career.opponents.character import Mood

Expression = tuple[Figure, ...]

INK = (18, 20, 30)
_TONGUE = (255, 120, 132)
_WATER = (150, 220, 255)
_LID = -0.22


def _eyes(across: float = 0, down: float = 0, pupil: float = 4.3, wide: float = 0) -> Expression:
    """Return open eyes that look one way."""
    return tuple(
        figure
        for x in (37, 63)
        for figure in (
            oval(x, 55, 7.4 + wide, 8.2 + wide, WHITE),
            oval(x + across, 55 + down, pupil, pupil * 1.06, INK),
            oval(x + across - pupil / 3, 55 + down - pupil / 2.6, pupil / 3.4, pupil / 3.4, WHITE),
        )
    )


def _line(text: str, weight: float = 2.9) -> Figure:
    """Return a stroke of ink."""
    return path(text, INK, weight)


_HALF_SHUT = pair(path("29,54 ~29,46 37,46 ~45,46 45,54", _LID), _line("29.4,54 44.6,54", 1.8))
_SMILE = _line("41,73 ~50,80 59,73")
_SMIRK = _line("41,75 ~53,80 61,70.5")
_LAUGH = (
    path("38,70 ~50,72 62,70 ~61,84 50,84 ~39,84 38,70", INK),
    path("43.5,81 ~50,75 56.5,81 ~50,85.6 43.5,81", _TONGUE),
)
_FROWNING = pair(_line("28,43 43,48.5", 3.2))
_PLEADING = pair(_line("28,45.5 42,41", 3))

CHEERY = (*_eyes(0, 0.6, 4.8), *_LAUGH)
GENTLE = (*_eyes(-1, 0.8), _SMILE)
SLY = (*_eyes(-1.8, 1.6), *_FROWNING, _SMIRK)
SLEEPY = (*_eyes(-1, 2.2), *_HALF_SHUT, _line("44,75 ~50,77.5 56,75"))
STERN = (*_eyes(0, 1, 3.8), *pair(_line("28,45 44,47.5", 3.6)), _line("43,77 57,77"))
SERENE = (*_eyes(0, 2.2), *_HALF_SHUT, *pair(_line("29,43 ~36,39 43,42.5", 2.2)), _SMILE)
TOOTHY = (
    *_eyes(-1.4, 1.4, 3.6),
    *_FROWNING,
    path("34,70 ~50,75 66,70 ~62,84 50,84 ~38,84 34,70", INK),
    *pair(path("36,71 42,72.2 40,77.5", WHITE), path("42.5,72.3 49.7,72.8 46.2,79", WHITE)),
)
ASLEEP = (*pair(_line("30,56 ~37,61 44,56", 2.6)), _line("46,75 54,75", 2.6))

MOODS: dict[Mood, Expression] = {
    Mood.THINKING: (
        *_eyes(2.4, -3, 3.9),
        _line("29,44.5 42,44.5", 2.8),
        _line("57,42 ~64,37 71,41.5", 2.8),
        _line("46,76.5 57,74.5"),
    ),
    Mood.SMUG: (
        *_eyes(-2.4, 2.2),
        *_HALF_SHUT,
        _line("29,43 43,45", 2.8),
        _line("57,42 ~64,36.5 71,41", 2.8),
        _line("38,73 ~53,83 64,69"),
        _line("62,67.6 66.4,70", 2),
    ),
    Mood.WORRIED: (
        *_eyes(-1.8, 1.4, 3.6),
        *_PLEADING,
        _line("41,78 ~50,70 59,78"),
        path("77,42 ~83,51 80.5,54 ~77,57 73.5,54 ~71,51 77,42", _WATER),
    ),
    Mood.SHOCKED: (
        *_eyes(0, 0, 2.5, wide=1.4),
        *pair(_line("28,42 ~35,36.5 42,40", 2.8)),
        oval(50, 77, 5.4, 6.8, INK),
    ),
    Mood.BEATEN: (
        *pair(_line("31,50 43,61", 3.2), _line("43,50 31,61", 3.2)),
        path("51,76 60,76 ~61,86 55.5,86 ~50,86 51,76", _TONGUE),
        _line("39,77.5 ~44,73 49,75.5 ~55,78 62,74.5"),
    ),
    Mood.DELIGHTED: (*pair(_line("30,57 ~37,47 44,57", 3.4), oval(27, 66, 5, 3, 0.4)), *_LAUGH),
}
"""A calm face has the character's own expression."""
