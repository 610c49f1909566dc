"""Pawns, marbles, tiles and the Abalone tray, in their own colours."""

import math

from PIL import Image, ImageChops, ImageOps

from game.ui import theme
from game.ui.art.shapes import (
    Points,
    disc_mask,
    filled,
    hexagon_mask,
    polygon_mask,
    regular,
    ring,
    rounded_mask,
)
from game.ui.theme import BLACK, WHITE, Colour, mix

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
"""From the centre to the edge of the tray and of its gutter, in cells."""
GUTTER_APOTHEM = (_RIM + _WALL) / 2 + 0.02
_THICKNESS = 0.14
TRAY_SIZE = 2 * _WALL / math.cos(math.tau / 12), 2 * (_WALL + _THICKNESS)


def _lit(width: int, height: int, colour: Colour, light: tuple[float, float]) -> Image.Image:
    """Return a surface that is brightest at a point and darkens away from it."""
    left, top = (128 - 132 * share for share in light)
    falloff = Image.radial_gradient("L").resize(
        (width, height), Image.Resampling.BILINEAR, (left, top, left + 132, top + 132)
    )
    bright = mix(colour, WHITE, 0.8)
    shade = mix(colour, (30, 14, 10) if colour[0] > colour[2] else (8, 14, 34), 0.5)
    if _is_dark(colour):
        bright, shade = mix(colour, theme.MUTED, 0.82), BLACK
    return ImageOps.colorize(falloff, bright, shade, colour, 2, 170, 66).convert("RGBA")


def _is_dark(colour: Colour) -> bool:
    """Say whether a colour is near black."""
    return sum(colour) < 200


def ball(width: int, height: int, colour: Colour, rimmed: bool = False) -> Image.Image:
    """Draw a glossy sphere. A rim sets a dark one off from a dark panel."""
    image = _lit(width, height, colour, (0.34, 0.28))
    if rimmed and _is_dark(colour):
        image.alpha_composite(filled(ring(width, height, 0.035).getchannel("A"), theme.TILE_LIT))
    image.putalpha(disc_mask(width, height))
    return image


def _diamond_mask(width: int, height: int, radius: float) -> Image.Image:
    """Return a square on its point, with rounded corners."""
    return polygon_mask(width, height, regular(4, radius - 0.09), rounding=0.09)


def gem(width: int, height: int, colour: Colour) -> Image.Image:
    """Draw a cut stone: the second pawn differs by shape, not by colour alone."""
    image = _lit(width, height, colour, (0.45, 0.2))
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
    """Draw the Abalone board in its gutter. The hollows are in cells from its centre."""
    pitch = width / TRAY_SIZE[0]
    image = Image.new("RGBA", (width, height), (*theme.HOLE, 0))

    def put(colour: Colour, mask: Image.Image, across: float, down: float) -> None:
        left, top = (width - mask.width) / 2, (height - mask.height) / 2
        image.paste(colour, (round(left + across * pitch), round(top + down * pitch)), mask)

    for apothem, depth, colour in ((_WALL, _THICKNESS, theme.GUTTER), (_RIM, 0.07, theme.TRAY)):
        mask = hexagon_mask(apothem * pitch, 0.25 * pitch)
        put(mix(theme.HOLE, theme.BACKGROUND, colour == theme.TRAY), mask, 0, depth)
        put(colour, mask, 0, 0)
    hollow = disc_mask(*[max(1, round(0.54 * pitch))] * 2)
    for across, down in hollows:
        put(theme.HOLLOW, hollow, across, down)
    return image
