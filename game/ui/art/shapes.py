"""White shapes, which the canvas tints."""

import math
from collections.abc import Callable, Sequence

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from game.ui.art.theme import WHITE, Colour

Points = Sequence[tuple[float, float]]


def smooth(
    width: int, height: int, draw: Callable[[ImageDraw.ImageDraw, int, int], None]
) -> Image.Image:
    """Return an antialiased mask: it is drawn large, then reduced."""
    factor = 4 if width * height < 90_000 else 2
    mask = Image.new("L", (width * factor, height * factor))
    draw(ImageDraw.Draw(mask), *mask.size)
    return mask.reduce(factor)


def filled(mask: Image.Image, colour: Colour = WHITE) -> Image.Image:
    """Colour a mask. Clear pixels get the colour too, so that scaling leaves no dark fringe."""
    image = Image.new("RGBA", mask.size, colour)
    image.putalpha(mask)
    return image


def polygon_mask(width: int, height: int, points: Points, rounding: float = 0) -> Image.Image:
    """Return a polygon given in shares of the picture, grown by a share of its width."""

    def draw(pen: ImageDraw.ImageDraw, w: int, h: int) -> None:
        corners = [(x * w, y * h) for x, y in points]
        pen.polygon(corners, 255)
        if rounding:
            pen.line([*corners, *corners[:2]], 255, round(2 * rounding * w), joint="curve")

    return smooth(width, height, draw)


def disc_mask(width: int, height: int) -> Image.Image:
    """Return an ellipse that fills the picture."""
    return smooth(width, height, lambda pen, w, h: pen.ellipse((0, 0, w - 1, h - 1), 255))


def rounded_mask(width: int, height: int, radius: int) -> Image.Image:
    """Return a rounded rectangle. Only its corners are drawn, so a large one is quick."""
    mask = Image.new("L", (width, height), 255)
    if radius := min(radius, width // 2, height // 2):
        circle = disc_mask(2 * radius, 2 * radius)
        for x, left in ((0, 0), (radius, width - radius)):
            for y, top in ((0, 0), (radius, height - radius)):
                mask.paste(circle.crop((x, y, x + radius, y + radius)), (left, top))
    return mask


def disc(width: int, height: int) -> Image.Image:
    """Draw a disc."""
    return filled(disc_mask(width, height))


def rounded(width: int, height: int, radius: int) -> Image.Image:
    """Draw a rounded rectangle."""
    return filled(rounded_mask(width, height, radius))


def corner_gradient(width: int, height: int, radius: int, colour: Colour) -> Image.Image:
    """Draw a faint rounded rectangle in a colour, which fades away from its top left corner."""
    levels = bytes(max(0, round(41 - 6 * x - 2.25 * y)) for y in range(8) for x in range(8))
    slope = Image.frombytes("L", (8, 8), levels).resize((width, height), Image.Resampling.BILINEAR)
    return filled(ImageChops.multiply(slope, rounded_mask(width, height, radius)), colour)


def sheen(width: int, height: int, radius: int) -> Image.Image:
    """Draw a rounded rectangle that fades downwards."""
    slope = Image.frombytes("L", (1, height), bytes(255 - 255 * y // height for y in range(height)))
    slope = slope.resize((width, height), Image.Resampling.NEAREST)
    return filled(ImageChops.multiply(slope, rounded_mask(width, height, radius)))


def star(width: int, height: int) -> Image.Image:
    """Draw a solid star."""
    rays = ((math.tau * i / 10, 0.21 if i % 2 else 0.47) for i in range(10))
    points = [(0.5 + reach * math.sin(a), 0.54 - reach * math.cos(a)) for a, reach in rays]
    return filled(polygon_mask(width, height, points, 0.03))


def outline(width: int, height: int, radius: int, stroke: int) -> Image.Image:
    """Draw the outline of a rounded rectangle."""
    hollow = Image.new("L", (width, height))
    if min(width, height) > 2 * stroke:
        inner = rounded_mask(width - 2 * stroke, height - 2 * stroke, max(0, radius - stroke))
        hollow.paste(inner, (stroke, stroke))
    return filled(ImageChops.subtract(rounded_mask(width, height, radius), hollow))


def ring(width: int, height: int, stroke: float) -> Image.Image:
    """Draw a circle whose stroke is a share of its width."""
    return outline(width, height, width, max(1, round(stroke * width)))


def dashed_outline(width: int, height: int) -> Image.Image:
    """Draw a tile's outline in dashes."""
    image = outline(width, height, round(0.15 * width), max(2, round(0.026 * width)))
    pen = ImageDraw.Draw(image)
    for share in (0.23, 0.41, 0.59, 0.77):
        low, high = share - 0.035, share + 0.035
        pen.rectangle((low * width, 0, high * width, height), (*WHITE, 0))
        pen.rectangle((0, low * height, width, high * height), (*WHITE, 0))
    return image


def strokes(width: int, height: int, paths: Sequence[Points], weight: float) -> Image.Image:
    """Draw lines with round ends, given in shares of the picture."""

    def draw(pen: ImageDraw.ImageDraw, w: int, h: int) -> None:
        for path in paths:
            points = [(x * w, y * h) for x, y in path]
            pen.line(points, 255, max(1, round(weight * w)))
            for point in points:
                pen.circle(point, weight * w / 2, 255)

    return filled(smooth(width, height, draw))


def arrow(width: int, height: int) -> Image.Image:
    """Draw an arrow to the right."""
    paths = (((0.12, 0.5), (0.86, 0.5)), ((0.55, 0.18), (0.87, 0.5), (0.55, 0.82)))
    return strokes(width, height, paths, 0.17)


def pointer(width: int, height: int, weight: float) -> Image.Image:
    """Draw a long arrow to the right. `weight` is its stroke, as a share of its height."""
    unit = height / width
    tip = 1 - 0.4 * unit
    head = ((tip - 0.4 * unit, 0.16), (tip, 0.5), (tip - 0.4 * unit, 0.84))
    return strokes(width, height, (((0.5 * unit, 0.5), (tip, 0.5)), head), weight * unit)


def tick(width: int, height: int) -> Image.Image:
    """Draw a check mark."""
    return strokes(width, height, (((0.14, 0.54), (0.4, 0.8), (0.87, 0.24)),), 0.17)


def area(width: int, height: int, levels: Sequence[float], steps: int) -> Image.Image:
    """Draw the area under a curve of levels from 0 to 1. The picture is `steps` intervals wide."""
    curve = [(index / steps, 1 - level) for index, level in enumerate(levels)]
    return filled(polygon_mask(width, height, [(0, 1), *curve, (curve[-1][0], 1)]))


def chevron(width: int, height: int) -> Image.Image:
    """Draw a chevron to the right."""
    return strokes(width, height, (((0.36, 0.18), (0.68, 0.5), (0.36, 0.82)),), 0.12)


def cross(width: int, height: int) -> Image.Image:
    """Draw a diagonal cross."""
    return strokes(width, height, (((0.15, 0.15), (0.85, 0.85)), ((0.85, 0.15), (0.15, 0.85))), 0.2)


def droplet(width: int, height: int) -> Image.Image:
    """Draw a drop of water."""
    angles = (math.tau * step / 24 for step in range(-2, 15))
    belly = [(0.5 + 0.3 * math.cos(angle), 0.66 + 0.3 * math.sin(angle)) for angle in angles]
    return filled(polygon_mask(width, height, [(0.5, 0.04), *belly]))


def glow(width: int, height: int) -> Image.Image:
    """Draw a soft spot, for shadows and halos."""
    mask = Image.new("L", (64, 64))
    ImageDraw.Draw(mask).ellipse((13, 13, 50, 50), 255)
    blurred = mask.filter(ImageFilter.GaussianBlur(5))
    return filled(blurred.resize((width, height), Image.Resampling.BILINEAR))


def regular(sides: int, radius: float) -> Points:
    """Return a regular polygon with a corner to the right."""
    angles = (math.tau * corner / sides for corner in range(sides))
    return [(0.5 + radius * math.cos(a), 0.5 + radius * math.sin(a)) for a in angles]
