"""Pawns, marbles, tiles and the Abalone tray, in their own colours."""

import math

from PIL import Image, ImageChops, ImageOps

from game.ui import theme
from game.ui.art.shapes import (
    Points,
    disc_mask,
    filled,
    glow,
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

TRAY_RADIUS = 5.55
"""From the tray's centre to a corner, in cells."""
TRAY_ASPECT = 2 / math.sqrt(3) * 0.985


def _lit(
    width: int, height: int, colour: Colour, light: tuple[float, float], gleam: float
) -> Image.Image:
    """Return a surface that is brightest at a point and darkens away from it."""
    left, top = (128 - 132 * share for share in light)
    falloff = Image.radial_gradient("L").resize(
        (width, height), Image.Resampling.BILINEAR, (left, top, left + 132, top + 132)
    )
    bright, dark = (
        mix(colour, WHITE, gleam),
        mix(colour, (30, 14, 10) if colour[0] > colour[2] else (8, 14, 34), 0.5),
    )
    return ImageOps.colorize(falloff, bright, dark, colour, 2, 170, 58).convert("RGBA")


def ball(width: int, height: int, colour: Colour, rimmed: bool = False) -> Image.Image:
    """Draw a glossy sphere. A rim sets a dark one off from a dark panel."""
    dark = sum(colour) < 200
    image = _lit(
        width, height, mix(colour, theme.TRAY, 0.12 * dark), (0.35, 0.28), 0.3 if dark else 0.8
    )
    glint = glow(max(1, width // 3), max(1, height // 4)).rotate(35, Image.Resampling.BILINEAR)
    glint = filled(glint.getchannel("A").point([v * 2 // 3 for v in range(256)]))
    image.alpha_composite(glint, (round(0.18 * width), round(0.14 * height)))
    if rimmed and dark:
        image.alpha_composite(filled(ring(width, height, 0.035).getchannel("A"), theme.TILE_LIT))
    image.putalpha(disc_mask(width, height))
    return image


def _diamond_mask(width: int, height: int, radius: float) -> Image.Image:
    """Return a square on its point, with rounded corners."""
    return polygon_mask(width, height, regular(4, radius - 0.09), rounding=0.09)


def gem(width: int, height: int, colour: Colour) -> Image.Image:
    """Draw a cut stone: the second pawn differs by shape, not by colour alone."""
    image = _lit(width, height, colour, (0.45, 0.2), 0.8)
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


def tray(width: int, height: int) -> Image.Image:
    """Draw the Abalone board in its gutter, without the hollows."""
    image = filled(Image.new("L", (width, height)), theme.GUTTER)
    layers = ((0.497, 0.5, theme.GUTTER), (0.43, 0.508, theme.BACKGROUND), (0.428, 0.5, theme.TRAY))
    for radius, middle, colour in layers:
        corners = [(x, y + middle - 0.5) for x, y in regular(6, radius - 0.022, width / height)]
        image.alpha_composite(filled(polygon_mask(width, height, corners, 0.022), colour))
    return image


def hollow(width: int, height: int) -> Image.Image:
    """Draw the dip that a marble rests in."""
    slope = Image.linear_gradient("L").resize((width, height))
    image = ImageOps.colorize(slope, mix(theme.TILE, BLACK, 0.22), mix(theme.TILE, theme.TRAY, 0.3))
    image.putalpha(disc_mask(width, height))
    return image
