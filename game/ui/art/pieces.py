"""Pawns, marbles, tiles and the Abalone tray, in their own colours."""

import math

from PIL import Image, ImageChops, ImageDraw, ImageOps

from game.ui.art import theme
from game.ui.art.shapes import (
    Points,
    disc_mask,
    filled,
    polygon_mask,
    regular,
    ring,
    rounded_mask,
)
from game.ui.art.theme import BLACK, WHITE, Colour, mix

TILE_DEPTH = 0.075
"""How much of a tile's picture is its front edge."""

_IMPACT = (0.46, 0.44)
_CRACKS: list[Points] = [
    [(0.4, 0.27), (0.3, 0.2), (0.27, 0)],
    [(0.62, 0.36), (0.7, 0.2), (0.92, 0)],
    [(0.63, 0.55), (0.8, 0.54), (1, 0.68)],
    [(0.52, 0.66), (0.4, 0.8), (0.45, 1)],
    [(0.28, 0.52), (0.16, 0.47), (0, 0.58)],
]
_CORNERS: list[Points] = [[], [(1, 0)], [(1, 1)], [(0, 1)], [(0, 0)]]

CRACKS = tuple((_IMPACT, *crack) for crack in _CRACKS)
SHARDS = [
    [*crack, *corners, *reversed(following)]
    for crack, corners, following in zip(CRACKS, _CORNERS, (*CRACKS[1:], CRACKS[0]), strict=True)
]
"""The pieces that a tile breaks into, as polygons in shares of its picture."""

_RIM, _WALL = 4.24, 4.86
"""In cells: from the centre to the edge of the tray, and to the far side of the gutter round it."""
GUTTER_APOTHEM = (_RIM + _WALL) / 2 + 0.02
_THICKNESS = 0.14
TRAY_SIZE = 2 * _WALL / math.cos(math.tau / 12), 2 * (_WALL + _THICKNESS)
_ROUNDING = 0.25
_GREY_STEP = 51
_TRAY_COLOURS = theme.HOLE, theme.HOLE, theme.GUTTER, (26, 32, 46), theme.TRAY, theme.HOLLOW
_TRAY_PALETTE = [
    channel
    for level, share in (divmod(min(grey / _GREY_STEP, 4.999), 1) for grey in range(256))
    for channel in (
        *mix(_TRAY_COLOURS[int(level)], _TRAY_COLOURS[int(level) + 1], share),
        round(255 * min(1, level + share)),
    )
]


def lit(
    width: int, height: int, colour: Colour, light: tuple[float, float], gleam: float = 0.8
) -> Image.Image:
    """Return a rectangle that is brightest at a point and darkens away from it."""
    left, top = (128 - 132 * share for share in light)
    falloff = Image.radial_gradient("L").resize(
        (width, height), Image.Resampling.BILINEAR, (left, top, left + 132, top + 132)
    )
    bright = mix(colour, WHITE, gleam)
    shade = mix(colour, (30, 14, 10) if colour[0] > colour[2] else (8, 14, 34), 0.5)
    if _is_dark(colour):
        bright, shade = mix(colour, theme.MUTED, 0.82), BLACK
    return ImageOps.colorize(falloff, bright, shade, colour, 2, 170, 66).convert("RGBA")


def _is_dark(colour: Colour) -> bool:
    """Say whether a colour is near black."""
    return sum(colour) < 200


def ball(width: int, height: int, colour: Colour, rimmed: bool = False) -> Image.Image:
    """Draw a glossy sphere. `rimmed` outlines a dark one, for use on a dark panel."""
    image = lit(width, height, colour, (0.34, 0.28))
    if rimmed and _is_dark(colour):
        image.alpha_composite(filled(ring(width, height, 0.035).getchannel("A"), theme.TILE_LIT))
    image.putalpha(disc_mask(width, height))
    return image


def _diamond_mask(width: int, height: int, radius: float) -> Image.Image:
    """Return a square on its point, with rounded corners."""
    return polygon_mask(width, height, regular(4, radius - 0.09), rounding=0.09)


def gem(width: int, height: int, colour: Colour) -> Image.Image:
    """Draw a cut stone: the second pawn differs by shape, not by colour alone."""
    image = lit(width, height, colour, (0.45, 0.2))
    facets = (
        ([(0.5, 0.5), (1, 0.5), (0.5, 1)], BLACK, 44),
        ([(0.5, 0.5), (0, 0.5), (0.5, 0)], WHITE, 40),
    )
    for points, shade, strength in facets:
        facet = polygon_mask(width, height, points).point([v * strength // 255 for v in range(256)])
        image.alpha_composite(filled(facet, shade))
    image.putalpha(_diamond_mask(width, height, 0.49))
    return image


def gem_outline(width: int, height: int) -> Image.Image:
    """Draw the gem's outline, in white."""
    outer, inner = (_diamond_mask(width, height, radius) for radius in (0.49, 0.39))
    return filled(ImageChops.subtract(outer, inner))


def tile(width: int, height: int, colour: Colour) -> Image.Image:
    """Draw a raised tile."""
    radius, top = round(0.15 * width), max(1, round(height * (1 - TILE_DEPTH)))
    image = Image.new("RGBA", (width, height), mix(colour, theme.BACKGROUND, 0.52))
    slope = Image.linear_gradient("L").resize((width, top))
    face = ImageOps.colorize(slope, mix(colour, WHITE, 0.035), mix(colour, BLACK, 0.04))
    image.paste(face, (0, 0), rounded_mask(width, top, radius))
    image.putalpha(rounded_mask(width, height, radius))
    return image


def shadow(width: int, height: int) -> Image.Image:
    """Draw a marble's shadow."""
    return filled(disc_mask(width, height).point([v // 4 for v in range(256)]), theme.HOLE)


def hole(width: int, height: int) -> Image.Image:
    """Draw the place of a tile that has fallen."""
    return filled(rounded_mask(width, height, round(0.15 * width)), theme.HOLE)


def icon(width: int, height: int) -> Image.Image:
    """Draw the window's icon: the first pawn on a tile."""
    image, pawn = tile(width, height, theme.TILE), round(0.68 * width)
    corner = (width - pawn) // 2, round((height * (1 - TILE_DEPTH) - pawn) / 2)
    image.alpha_composite(ball(pawn, pawn, theme.PAWNS[0]), corner)
    return image


def shard(width: int, height: int, index: int) -> Image.Image:
    """Draw one piece of a broken tile, where it lies in the whole."""
    image = tile(width, height, theme.TILE_LIT)
    piece = polygon_mask(width, height, SHARDS[index])
    image.putalpha(ImageChops.multiply(image.getchannel("A"), piece))
    return image


def tray(width: int, height: int, hollows: Points) -> Image.Image:
    """Draw the Abalone board in its gutter. The hollows are in cells from its centre.

    For speed, half of it is drawn in greys, each of which then becomes a colour.
    """
    half = Image.new("L", (3 * math.ceil(width / 2), 3 * height))
    pen, pitch, slant = ImageDraw.Draw(half), 3 * width / TRAY_SIZE[0], math.cos(math.tau / 12)
    layers = (_WALL, _THICKNESS), (_WALL, 0), (_RIM, 0.07), (_RIM, 0)
    for level, (apothem, depth) in enumerate(layers, 1):
        reach, middle = (apothem - _ROUNDING) / slant * pitch, 1.5 * height + depth * pitch
        outline = [
            (
                reach * math.cos(corner) + _ROUNDING * pitch * math.cos(turn),
                middle + reach * math.sin(corner) + _ROUNDING * pitch * math.sin(turn),
            )
            for corner in (math.tau * index / 6 for index in range(6))
            for turn in (corner + math.tau * step / 48 for step in range(-4, 5))
        ]
        pen.polygon(outline, level * _GREY_STEP)
    for across, down in hollows:
        pen.circle((across * pitch, 1.5 * height + down * pitch), 0.27 * pitch, 255)
    half, image = half.reduce(3), Image.new("L", (width, height))
    image.paste(ImageOps.mirror(half))
    image.paste(half, (width // 2, 0))
    image.putpalette(_TRAY_PALETTE, "RGBA")
    return image.convert("RGBA")
