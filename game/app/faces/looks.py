"""Each character's appearance."""

from typing import NamedTuple

from game.app.faces import expressions as at_rest
from game.app.faces.expressions import INK, Expression
from game.app.faces.figures import Colour, Figure, oval, pair, path, rays


class Look(NamedTuple):
    """A coloured ball, its resting expression, and the shapes behind it and in front of it."""

    colour: Colour
    calm: Expression
    behind: tuple[Figure, ...] = ()
    worn: tuple[Figure, ...] = ()


_GOLD, _DARK_GOLD = (255, 205, 84), (206, 146, 36)
_CREAM, _RED, _NAVY = (246, 240, 228), (232, 72, 84), (44, 62, 122)
_LEAF, _STEEL = (64, 186, 104), (150, 162, 190)
_CHEEKS = pair(oval(27, 67, 5, 3.2, (255, 150, 160)))
_FINS = pair(path("20,56 ~8,44 2,48 ~7,58 3,72 ~12,72 20,66", -0.2))


def _crown(points: str, jewel: Colour) -> tuple[Figure, ...]:
    """Return a crown whose top edge follows a path."""
    return (
        path(f"28,32 {points} 72,32 ~50,26 28,32", _GOLD),
        path("28,31.5 ~50,25.5 72,31.5", _DARK_GOLD, 4),
        path("50,15 54,20 50,25 46,20", jewel),
    )


def _flower(x: float, y: float, petal: Colour) -> tuple[Figure, ...]:
    """Return a flower round a point."""
    offsets = (0, -8), (7.6, -2.5), (4.7, 6.5), (-4.7, 6.5), (-7.6, -2.5)
    return *(oval(x + a, y + b, 6, 6, petal) for a, b in offsets), oval(x, y, 4.4, 4.4, _GOLD)


def _robot(colour: Colour, lamp: Colour) -> Look:
    """Return the look of an engine that is not one of the ladder's characters."""
    ears = pair(path("13,51 13,65", _STEEL, 9))
    aerial = path("50,26 50,12", _STEEL, 3), oval(50, 10, 5, 5, lamp)
    return Look(colour, at_rest.GENTLE, (*ears, *aerial), (path("34,55 66,55", -0.55, 24),))


COMPUTER, GUEST_ENGINE = "Computer", "Engine"
LOOKS = {
    COMPUTER: _robot((122, 164, 226), _GOLD),
    GUEST_ENGINE: _robot((166, 172, 188), _LEAF),
    "Pip": Look(
        (78, 216, 128),
        at_rest.CHEERY,
        (
            path("50,26 ~48,17 52,12", -0.3, 3),
            path("51,14 ~56,0 72,5 ~66,20 51,14", 0.25),
            path("50,18 ~44,6 33,11 ~38,22 50,18", -0.1),
        ),
        _CHEEKS,
    ),
    "Echo": Look(
        (176, 156, 250),
        at_rest.GENTLE,
        pair(
            path("31,32 ~17,6 28,1 ~42,2 44,27", 0.1),
            path("34,28 ~25,10 29.5,6.5 ~37,9 40,27", (255, 190, 214)),
        ),
        (oval(50, 67, 3, 2.2, (255, 170, 200)),),
    ),
    "Vex": Look((228, 70, 138), at_rest.SLY, pair(path("23,38 ~14,24 22,12 ~27,23 39,27", 0.6))),
    "Moss": Look(
        (150, 204, 84),
        at_rest.SLEEPY,
        worn=(
            path("7,41 ~12,7 50,7 ~88,7 93,41 ~50,30 7,41", (206, 84, 66)),
            oval(30, 23, 6, 4.6, _CREAM),
            oval(54, 16, 5, 3.6, _CREAM),
            oval(73, 27, 6, 4.4, _CREAM),
            oval(48, 29, 3.4, 2.4, _CREAM),
        ),
    ),
    "Tango": Look(
        (250, 128, 76),
        at_rest.SERENE,
        (oval(50, 18, 12, 11, (84, 44, 62)),),
        (
            path("15,54 ~15,22 50,22 ~85,22 85,54 ~76,34 50,30 ~24,34 15,54", (104, 54, 74)),
            *_flower(75, 27, _RED),
            oval(66, 71, 1.2, 1.2, INK),
        ),
    ),
    "Fen": Look(
        (240, 170, 92),
        at_rest.SLY,
        pair(
            path("17,48 ~5,24 10,4 ~32,10 42,26", -0.08),
            path("20,40 ~13,24 15,13 ~28,18 34,28", 0.7),
        ),
        (
            *pair(path("8,66 24,68", 0.75, 1.2), path("10,76 25,72", 0.75, 1.2)),
            oval(50, 67, 3.4, 2.4, INK),
        ),
    ),
    "Major": Look(
        (226, 104, 96),
        at_rest.STERN,
        (path("50,12 ~44,2 52,0.5 ~58,4 50,12", _CREAM),),
        (
            path("27,33 24,12 ~50,6 76,12 73,33", _NAVY),
            path("21,37 ~50,26 79,37 ~50,40 21,37", INK),
            path("27,30 ~50,25 73,30", _GOLD, 2.6),
            oval(50, 18, 4, 4.4, _GOLD),
            *pair(path("50,66 ~41,62 36,68 ~32,71 27,66 ~29,77 41,73 ~47,72 50,69", _CREAM)),
        ),
    ),
    "Brick": Look(
        (200, 122, 86),
        at_rest.GENTLE,
        worn=(
            path("19,38 ~21,13 50,13 ~79,13 81,38 ~50,32 19,38", _GOLD),
            path("50,13 50,30", (255, 228, 150), 8),
            path("14,39 ~50,30 86,39", _DARK_GOLD, 5),
        ),
    ),
    "Sage": Look(
        (104, 190, 184),
        at_rest.SLEEPY,
        pair(oval(17, 44, 8, 8, _CREAM), oval(13, 54, 7, 7, _CREAM), oval(24, 35, 7, 7, _CREAM)),
        (
            path("37,84 ~50,80 63,84 ~60,95 50,99.5 ~40,95 37,84", _CREAM),
            *pair(oval(37, 55, 11, 11, _DARK_GOLD, 2)),
        ),
    ),
    "Sol": Look((255, 198, 60), at_rest.SERENE, (rays(13, 37, 46, (255, 140, 50)),), _CHEEKS),
    "Onyx": Look(
        (118, 104, 168),
        at_rest.SLY,
        pair(path("18,44 ~14,26 19,12 ~32,16 41,26", -0.15), path("22,36 22,19 34,27", 0.4)),
        (path("15,52 ~30,42 50,50 ~70,42 85,52 ~80,70 50,62 ~20,70 15,52", -0.55),),
    ),
    "Oracle": Look(
        (226, 222, 250),
        at_rest.SERENE,
        (oval(50, 55, 43, 43, _DARK_GOLD, 1.4),),
        _crown("22,10 37,19 50,2 63,19 78,10", (150, 96, 240)),
    ),
    "Guppy": Look(
        (255, 156, 66),
        at_rest.CHEERY,
        (
            *_FINS,
            path("38,27 ~42,8 62,10 ~58,18 63,27", -0.2),
            oval(85, 24, 4.6, 4.6, (150, 220, 255), 1.4),
            oval(92, 11, 3, 3, (150, 220, 255), 1.2),
        ),
        _CHEEKS,
    ),
    "Coco": Look(
        (84, 208, 120),
        at_rest.GENTLE,
        (
            path("46,27 ~28,22 27,8 ~44,10 50,25", (76, 170, 255)),
            path("54,27 ~72,22 73,8 ~56,10 50,25", _GOLD),
            path("46,26 ~39,12 50,1 ~61,12 54,26", _RED),
        ),
        (path("44,63 ~50,57 56,63 ~54,69 50,72 ~46,69 44,63", _GOLD),),
    ),
    "Pinch": Look(
        (238, 88, 76),
        at_rest.SLY,
        pair(
            path("20,52 ~11,44 13,32", -0.25, 5),
            path("13,36 ~-4,26 8,7 ~10,17 15,21 ~20,16 21,8 ~34,27 13,36", 0.12),
            path("20,74 ~10,76 7,85", -0.25, 3.6),
            path("27,83 ~19,86 18,94", -0.25, 3.6),
        ),
    ),
    "Bernie": Look(
        (236, 164, 132),
        at_rest.SLEEPY,
        worn=(
            path("46,12 66,1 67,18", (226, 206, 250)),
            path("30,24 ~36,6 56,9 ~72,13 73,28", (190, 162, 236)),
            path("16,42 ~16,20 46,19 ~80,20 84,42 ~50,31 16,42", (154, 124, 214)),
            path("17,41 ~50,30 83,41", (226, 206, 250), 4),
        ),
    ),
    "Salsa": Look(
        (244, 122, 196),
        at_rest.SERENE,
        pair(
            path("26,80 ~14,86 18,91 ~21,96 12,97", 0.35, 4),
            path("41,88 ~34,93 39,97", 0.35, 4),
        ),
        (*_flower(26, 28, _CREAM), *pair(oval(13, 70, 4, 5, _GOLD, 1.6))),
    ),
    "Finn": Look(
        (112, 152, 196), at_rest.TOOTHY, (*_FINS, path("35,28 ~42,6 66,3 ~58,15 66,28", -0.15))
    ),
    "Bosco": Look(
        (190, 140, 104),
        at_rest.STERN,
        worn=(
            path("26,30 ~8,18 28,13 ~50,8 72,13 ~92,18 74,30", _CREAM),
            path("26,32 ~50,24 74,32", _NAVY, 8),
            oval(50, 8, 6, 5, _RED),
            *pair(path("36,71 42,72 ~41,86 38,95 ~35,84 36,71", _CREAM), oval(42, 69, 9, 5, 0.4)),
            oval(50, 65, 3.6, 2.6, INK),
        ),
    ),
    "Coral": Look(
        (255, 132, 128),
        at_rest.GENTLE,
        (
            *pair(
                path("34,30 ~24,22 24,9", 0.3, 5),
                path("27,22 ~16,24 12,16", 0.3, 4.4),
                path("25,17 ~33,15 35,9", 0.3, 4),
            ),
            path("50,25 50,11", 0.3, 5),
        ),
        pair(oval(25, 66, 1.3, 1.3, 0.6), oval(30, 69, 1.3, 1.3, 0.6), oval(25, 72, 1.3, 1.3, 0.6)),
    ),
    "Shelly": Look(
        (136, 206, 130),
        at_rest.SLEEPY,
        pair(path("22,74 ~6,76 4,90 ~18,92 30,84", -0.2)),
        (
            path("13,42 ~16,11 50,11 ~84,11 87,42 ~50,31 13,42", (150, 104, 60)),
            *pair(path("50,18 42,18 37,26 42,34", _GOLD, 1.4), path("37,26 22,27", _GOLD, 1.4)),
            path("12,42 ~50,30 88,42", (214, 170, 100), 4.6),
        ),
    ),
    "Stella": Look((255, 186, 96), at_rest.SERENE, (rays(5, 31, 52, (250, 132, 84)),), _CHEEKS),
    "Lux": Look(
        (98, 96, 196),
        at_rest.TOOTHY,
        (
            *_FINS,
            path("52,26 ~54,0 34,5 ~26,7 23,14", 0.25, 2.6),
            oval(21, 18, 8, 8, _GOLD),
            oval(21, 18, 5, 5, (255, 250, 214)),
        ),
    ),
    "Triton": Look(
        (56, 190, 196),
        at_rest.STERN,
        pair(path("19,48 2,36 8,50 1,56 9,61 4,72 20,68", 0.35)),
        (
            *pair(path("50,83 ~32,82 22,70 ~20,86 31,91 ~33,97 42,96 ~46,100 50,99", _CREAM)),
            *_crown("23,5 35,21 42,14 50,0 58,14 65,21 77,5", _RED),
        ),
    ),
}
