"""Paints the Blocus board, and passes clicks and drags to its `Gesture`."""

import math
import random
from collections.abc import Sequence
from typing import NamedTuple

from arcade.easing import ease_in, smoothstep
from pyglet.math import Vec2

from game.i18n import _
from game.records import Node
from game.rules import Cell, Move, Side
from game.rules.blocus import BlocusPosition, rows
from game.ui.art import pieces, shapes, theme
from game.ui.boards.base import Board
from game.ui.boards.blocus.collapse import paint_collapse
from game.ui.boards.blocus.grid import (
    COORDINATES,
    Grid,
    paint_coordinates,
    paint_markers,
    paint_row,
)
from game.ui.platform.sound import Sound
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas
from game.ui.render.motion import arch, dust, progress

_PAWNS = (pieces.ball, pieces.gem)
_PAWN_SIZES = (0.62, 0.74)
_LARGEST_CELL = 150


class _Hop(NamedTuple):
    """A pawn's jump to its cell, from a place in cells, or from above if it is being placed."""

    origin: Vec2 | None
    start: float


class BlocusBoard(Board):
    """Shows a `BlocusPosition`."""

    colours = theme.PAWNS

    def __init__(self, node: Node) -> None:
        self._grid = Grid(Vec2(), 1, 1)
        super().__init__(node)

    def show(self, node: Node) -> None:
        super().show(node)
        assert isinstance(node.position, BlocusPosition)
        self._position = node.position
        self._hops: dict[Side, _Hop] = {}
        self._falls: dict[Cell, float] = {}
        self._frightened_at = -math.inf

    def advance(self, node: Node) -> None:
        stepped, hops, falls = self.half_made, self._hops, self._falls
        self.show(node)
        assert self.last
        self._hops, self._falls = hops, falls
        (slide,), wait = self.last.slides, 0.0
        if not stepped:
            self._hop(slide.side, Vec2(*slide.origin) if slide.origin else None)
            wait = theme.HOP + theme.BEFORE_CRACK
        if self.last.condemned:
            self._falls[self.last.condemned] = self.clock + wait
            self.schedule_sound(Sound.FALL, wait)
            self.animate_for(wait + theme.CRACK + theme.FALL / 4, trailing=theme.DUST)
        else:
            self.animate_for(theme.HOP)
        if self._at_last_exit(self._position.side):
            self._frightened_at = self.clock + wait + theme.CRACK
            self.schedule_sound(Sound.TREMBLE, wait + theme.CRACK)
            self.animate_for(0, trailing=wait + theme.CRACK + theme.TREMBLE)

    @staticmethod
    def preview_node(start: Node) -> Node:
        # An empty grid would say nothing of the game.
        assert isinstance(start.position, BlocusPosition)
        size, rng = start.position.size, random.Random(4)
        last = size - 1 - size // 4
        first, second = Cell(size // 4, last), Cell(last, size // 4)
        spare = [cell for row in rows(size) for cell in row if cell not in (first, second)]
        holes = sum(cell.bit for cell in rng.sample(spare, size * size // 4))
        return Node(BlocusPosition(size, start.position.tiles & ~holes, (first.bit, second.bit)))

    def tagline(self) -> tuple[str, str]:
        return _("Step, then condemn."), _("Leave them no exit.")

    def overlay_name(self) -> str:
        return _("Territory")

    def prompt(self) -> str:
        if self._position.placing:
            return _("place your pawn")
        return _("condemn a cell") if self.half_made else _("move your pawn")

    def how_to(self) -> str:
        if self._position.placing:
            return _("Click a free cell")
        if self.half_made:
            return _("Click a free cell, or your pawn to take the step back")
        return _("Click a marked cell, or drag your pawn there")

    @property
    def half_made(self) -> bool:
        return self.begun

    @property
    def _pawn(self) -> Cell | None:
        """Where the mover's pawn stands, counting a step that is half a move."""
        return next(iter(self.gesture.selection), self._position.pawn(self._position.side))

    def click(self, point: Vec2) -> Move | None:
        before = self._pawn
        move = self.gesture.tap(cell) if (cell := self.cell_at(point)) else None
        if before and self._pawn != before:
            self._hop(self._position.side, Vec2(*before))
        return move

    def grab(self, start: Vec2, point: Vec2) -> bool:
        return (cell := self.cell_at(start)) is not None and self.gesture.grab(cell)

    def drop(self, point: Vec2) -> None:
        self._hop(self._position.side, self._grid.in_cells(point))
        if cell := self.cell_at(point):
            self.gesture.drop(cell)

    def take_back(self) -> None:
        for step in self.gesture.selection:
            super().take_back()
            self._hop(self._position.side, Vec2(*step))

    @property
    def pitch(self) -> float:
        return self._grid.pitch

    @property
    def cells(self) -> Sequence[Cell]:
        return [cell for row in rows(self._position.size) for cell in row]

    def centre_of(self, cell: Cell | Vec2) -> Vec2:
        return self._grid.centre_of(cell)

    def cell_at(self, point: Vec2 | None) -> Cell | None:
        if point is None:
            return None
        cell = Cell(*map(round, self._grid.in_cells(point)))
        return cell if min(cell) >= 0 and max(cell) < self._position.size else None

    def paint(self, canvas: Canvas, box: Box, *, bare: bool = False) -> None:
        size, margin = self._position.size, 0 if bare else COORDINATES
        side = min(box.width - 2 * margin, box.height - margin, size * _LARGEST_CELL)
        # A whole number of pixels for each cell keeps the gaps between them equal.
        pitch = max(1, int(side / size * canvas.scale)) / canvas.scale
        self._grid = Grid(box.centre - Vec2(size * pitch, size * pitch + margin) / 2, pitch, size)
        targets, cell = self._targets(), self.cell_at(self.pointer)
        hovered = cell if cell and cell.bit & targets else None
        self._paint_tiles(canvas, hovered.bit if hovered else 0)
        if not bare:
            self._paint_shading(canvas)
            self._paint_territory(canvas)
            if self.coordinates:
                paint_coordinates(canvas, self._grid)
            self._paint_last_turn(canvas)
            self._paint_targets(canvas, targets, hovered)
        for cell, start in self._falls.items():
            paint_collapse(canvas, self._grid.tile_box(cell), self.clock - start, cell.number)
        for mover in (self._position.side.other, self._position.side):
            self._paint_pawn(canvas, mover)

    @staticmethod
    def paint_piece(
        canvas: Canvas, centre: Vec2, size: float, side: Side, alpha: float = 1
    ) -> None:
        canvas.picture_at(
            _PAWNS[side],
            centre,
            size * _PAWN_SIZES[side] / _PAWN_SIZES[0],
            theme.PAWNS[side],
            alpha=alpha,
        )

    def _hop(self, side: Side, origin: Vec2 | None) -> None:
        """Start a pawn towards its cell."""
        self._hops[side] = _Hop(origin, self.clock)
        self.schedule_sound(Sound.STEP, theme.HOP)
        self.animate_for(0, trailing=2 * theme.HOP)

    def _at_last_exit(self, side: Side) -> bool:
        """Say whether a pawn is about to step and has only one exit."""
        return (
            side == self._position.side
            and not (self._position.placing or self.half_made or self.outcome)
            and self._position.exits(side).bit_count() == 1
        )

    def _targets(self) -> int:
        """Return the bitboard of the cells that can be clicked."""
        if not self.interactive:
            return 0
        position = self._position
        if self.dragging or not (step := self.gesture.selection):
            return position.exits(position.side)
        return position.tiles & ~step[0].bit & ~position.pawns[position.side.other]

    def _paint_tiles(self, canvas: Canvas, lit: int) -> None:
        """Paint the tiles and the holes by rows, so that a change leaves most rows cached."""
        waiting = sum(cell.bit for cell, start in self._falls.items() if self.clock < start)
        holes = ~(self._position.tiles | waiting)
        for row in map(tuple, rows(self._position.size)):
            mask, owners = 2 * row[-1].bit - row[0].bit, tuple(map(self.marks.get, row))
            paint_row(canvas, self._grid, row, holes & mask, lit & mask, owners)

    def _paint_shading(self, canvas: Canvas) -> None:
        """Tint and outline the shaded cells. A hole gets only the outline."""
        cells, colour = self.shading
        for cell in cells:
            tile = self._grid.tile_box(cell)
            face = tile._replace(height=tile.height - pieces.TILE_DEPTH * self.pitch)
            if cell.bit & self._position.tiles:
                canvas.panel(face, colour, 0.14 * tile.width, alpha=0.27)
            canvas.outline(face, colour, 0.14 * tile.width)

    def _paint_territory(self, canvas: Canvas) -> None:
        """Put the nearer pawn's shape on each cell, so that colour is not the only sign."""
        for cell, owner in self.marks.items():
            if owner is not None:
                corner = self.centre_of(cell) + Vec2(0.3, 0.26) * self.pitch
                self.paint_piece(canvas, corner, 0.14 * self.pitch, owner)

    def _paint_last_turn(self, canvas: Canvas) -> None:
        """Mark where the last pawn came from, and the cell that it condemned."""
        if not self.last or not self.last.condemned:
            return
        (slide,), condemned = self.last.slides, self.last.condemned
        colour = theme.PAWNS[slide.side]
        if slide.origin and slide.origin != condemned:
            # In a corner, it leaves the middle of the cell to the next player's marks.
            centre = self.centre_of(slide.origin) - Vec2(0.27, 0.24) * self.pitch * self.interactive
            shape = (pieces.gem_outline,) if slide.side else (shapes.ring, 0.12)
            size = self.pitch * (0.22 if self.interactive else 0.3)
            canvas.picture_at(shape[0], centre, size, *shape[1:], tint=colour, alpha=0.85)
        shown = progress(self.clock - self._falls.get(condemned, -math.inf), theme.CRACK)
        canvas.picture(
            shapes.dashed_outline, self._grid.tile_box(condemned), tint=colour, alpha=shown
        )

    def _paint_targets(self, canvas: Canvas, targets: int, hovered: Cell | None) -> None:
        """Mark the legal cells, and preview the one under the pointer."""
        side, grid = self._position.side, self._grid
        colour, condemning = theme.PAWNS[side], self.half_made and not self.dragging
        if hovered and not self.dragging:
            centre, targets = grid.centre_of(hovered), targets & ~hovered.bit
            if condemning:
                tile = grid.tile_box(hovered)
                canvas.picture(shapes.strokes, tile, pieces.CRACKS, 0.025, tint=theme.HOLE)
                canvas.picture_at(shapes.cross, centre, 0.32 * grid.pitch, tint=theme.DANGER)
            else:
                canvas.picture_at(
                    _PAWNS[side], centre, _PAWN_SIZES[side] * grid.pitch, colour, alpha=0.5
                )
        if condemning:
            paint_markers(canvas, grid, targets, shapes.cross, 0.15, theme.DANGER, 0.6)
        elif self._position.placing:
            paint_markers(canvas, grid, targets, shapes.disc, 0.1, colour, 0.55)
        else:
            paint_markers(canvas, grid, targets, shapes.disc, 0.19, colour, 1)

    def _paint_pawn(self, canvas: Canvas, side: Side) -> None:
        """Paint a pawn: standing, carried, hopping, trapped or triumphant."""
        moving = side == self._position.side
        cell = self._pawn if moving else self._position.pawn(side)
        if cell is None:
            return
        ground, height, squash, alpha = self.centre_of(cell), 0.0, 0.0, 1.0
        tint, pitch = theme.WHITE, self.pitch
        if moving and self.dragging and self.pointer is not None:
            ground, height = self.pointer + Vec2(0, 0.14 * pitch), 0.14
        elif hop := self._hops.get(side):
            share = progress(self.clock - hop.start, theme.HOP)
            squash = 0.16 * arch(progress(self.clock - hop.start - theme.HOP, theme.HOP / 2))
            landed = progress(self.clock - hop.start - theme.HOP, theme.HOP)
            dust(canvas, ground + Vec2(0, 0.12 * pitch), 0.55 * pitch, landed, theme.MUTED)
            if hop.origin is None:
                height, alpha = 0.9 * (1 - ease_in(share)), 2 * share
            else:
                origin = self.centre_of(hop.origin)
                height = 0.42 * arch(share) * min(1, origin.distance(ground) / pitch)
                ground = origin.lerp(ground, smoothstep(share))
        if self.outcome and (age := self.ending_age) >= 0:
            share = progress(age, theme.FINALE)
            if side == self.outcome.winner:
                height = 0.4 * (1 - share) * abs(math.sin(3 * math.pi * share))
                canvas.picture_at(
                    shapes.glow, ground, 1.7 * pitch, tint=theme.PAWNS[side], alpha=share / 2
                )
            else:
                ground += Vec2(0.07 * pitch * math.sin(42 * age) * max(0, 1 - 1.6 * share), 0)
                tint = theme.mix(theme.WHITE, theme.TILE_LIT, 0.8 * share)
                self._paint_trap(canvas, cell, share)
        if frightened := self._at_last_exit(side) and not self.dragging:
            fright = progress(self.clock - self._frightened_at, theme.TREMBLE)
            ground += Vec2(0.045 * pitch * math.sin(60 * fright) * arch(fright) ** 0.5, 0)
        size = _PAWN_SIZES[side] * pitch
        shadow = ground + Vec2(0.03, 0.09) * pitch
        canvas.picture_at(
            shapes.glow, shadow, 0.95 * pitch, tint=theme.BLACK, alpha=alpha * (0.55 - height / 2)
        )
        grown = 1 + 0.3 * height
        canvas.picture_at(
            _PAWNS[side],
            ground + Vec2(0, squash * size / 2 - height * pitch),
            size,
            theme.PAWNS[side],
            tint=tint,
            alpha=alpha,
            zoom=(grown + squash, grown - squash),
        )
        if frightened:  # The bead of sweat stays, and is all there is with animations off.
            bead = ground + Vec2(0.3, 0.1 * smoothstep(fright) - 0.34) * pitch
            canvas.picture_at(shapes.droplet, bead, 0.22 * pitch, tint=theme.TEXT, alpha=5 * fright)

    def _paint_trap(self, canvas: Canvas, cell: Cell, share: float) -> None:
        """Shrink a red outline onto a pawn that has no exit."""
        if self._position.outcome():
            closed = smoothstep(progress(share, 0.35))
            box = self._grid.tile_box(cell)
            radius, stroke = (round(k * box.width * canvas.scale) for k in (0.15, 0.04))
            zoom = 3.2 - 2.2 * closed
            canvas.picture(
                shapes.outline, box, radius, stroke, tint=theme.DANGER, alpha=closed, zoom=zoom
            )
