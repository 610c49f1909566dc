"""Timing and particles. Every animation is a pure function of its age, so none can drift."""

import math
import random

from pyglet.math import Vec2

from game.ui.art import shapes, theme
from game.ui.art.theme import Colour
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas


def progress(age: float, duration: float) -> float:
    """Return how far along something is, from 0 before it starts to 1 after it ends."""
    return min(1.0, max(0.0, age / duration))


def arch(share: float) -> float:
    """Rise from 0 to 1 and come back, as something thrown does."""
    return 4 * share * (1 - share)


def shake(share: float) -> Vec2:
    """Return an offset of at most 1 that swings about, and is nothing at the start and the end."""
    return Vec2(math.sin(17 * share), 0.7 * math.sin(23 * share)) * (1 - share)


def dust(canvas: Canvas, centre: Vec2, radius: float, share: float, colour: Colour) -> None:
    """Paint a ring of dust puffs. `share` is the animation's progress, from 0 to 1."""
    spread = 1 - (1 - share) ** 3
    for index in range(5 if 0 < share < 1 else 0):
        direction = Vec2.from_heading(2.4 * index, radius * (0.45 + 0.07 * index))
        canvas.picture_at(
            shapes.glow,
            centre + direction * spread - Vec2(0, 0.2 * radius * share),
            0.8 * radius,
            tint=colour,
            alpha=0.5 * min(8 * share, 1 - share),
            zoom=0.45 + 0.55 * spread,
        )


def burst(
    canvas: Canvas,
    centre: Vec2,
    radius: float,
    share: float,
    colours: tuple[Colour, ...],
    seed: int,
    count: int = 18,
) -> None:
    """Paint chips that fly out from a point, fall and fade."""
    rng = random.Random(seed)
    for index in range(count if 0 < share < 1 else 0):
        direction = Vec2.from_heading(rng.uniform(0, math.tau), radius * rng.uniform(0.45, 1))
        lift = radius * (0.5 * share**2 - rng.uniform(0.1, 0.4) * arch(share))
        canvas.picture_at(
            shapes.rounded,
            centre + direction * (1 - (1 - share) ** 3) + Vec2(0, lift),
            radius / 8,
            1,
            tint=colours[index % len(colours)],
            alpha=2 * (1 - share),
            zoom=rng.uniform(0.4, 1) * (1 - share / 2),
            angle=rng.uniform(-500, 500) * share,
        )


def confetti(canvas: Canvas, box: Box, age: float) -> None:
    """Paint paper that flutters down over a box."""
    rng = random.Random(0)
    for index in range(48 if age < theme.CONFETTI_FALL else 0):
        delay, sway, spin = (
            rng.uniform(0, 0.3),
            rng.uniform(0, math.tau),
            rng.uniform(5, 13),
        )
        share = progress(age / theme.CONFETTI_FALL - delay, rng.uniform(0.5, 0.7))
        x = box.left + box.width * rng.random() + 26 * math.sin(sway + 2.5 * age)
        canvas.picture_at(
            shapes.rounded,
            Vec2(x, box.top - 20 + box.height * share**1.25),
            12,
            2,
            tint=theme.CONFETTI[index % len(theme.CONFETTI)],
            alpha=4 * (1 - share),
            zoom=(0.7, 0.15 + abs(math.sin(sway + spin * age))),
            angle=40 * spin * age,
        )
