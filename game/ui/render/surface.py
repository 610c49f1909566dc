"""Gets a frame's pictures onto the screen quickly, even with software rendering.

Where the last frame is still in the back buffer, only the regions that differ from it are drawn
again. New pictures get a share of each frame, so a new screen fills in as it fades in.

Mesa's software renderer has a path for upright rectangles that is four times as fast. It needs a
window without a depth buffer, a BGRA texture, and a shader with one input.
"""

import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import itemgetter

import arcade
from arcade.gl import BufferDescription
from pyglet import gl

from game.ui.art import theme
from game.ui.render import quads
from game.ui.render.atlas import Atlas, AtlasFullError
from game.ui.render.quads import Fill, Mesh, Placement, Region, Triangles

_ATLAS_SIDE = 2048
_SECONDS_FOR_NEW_PICTURES = 0.008
_PIXELS_PER_DRAW_CALL = 40_000
"""Redrawing this many pixels needlessly costs as much as one more region does."""
_PATCH = 192
"""Changes that start within one square of this side are redrawn together."""
_VERTEX_SHADER = """#version 330
uniform vec2 pixels;
uniform float side;
in vec2 point, texel;
in vec4 colour;
out vec2 at;
out vec4 plain;
flat out vec4 tint;
void main() {
    gl_Position = vec4(vec2(2, -2) * point / pixels + vec2(-1, 1), 0, 1);
    at = texel / side;
    plain = tint = colour;
}"""
# `flat` keeps a tinted picture off the fast path, where Mesa 22 would mix up its two inputs.
_FRAGMENT_SHADER = """#version 330
uniform sampler2D atlas;
in vec2 at;
in vec4 plain;
flat in vec4 tint;
out vec4 colour;
void main() { colour = %s; }"""
_COLOURS = {
    Fill.PLAIN: "plain",
    Fill.COPIED: "texture(atlas, at)",
    Fill.TINTED: "tint * texture(atlas, at)",
}


def _keeps_frames(window: arcade.Window) -> bool:
    """Say whether a swap leaves the back buffer as it was. Only software renderers may."""
    red, green, blue = theme.BACKGROUND
    for shade in (1, 2, 3):
        window.clear((red + shade, green, blue))
        window.flip()
        if window.ctx.screen.read(viewport=(0, 0, 1, 1))[0] != red + shade:
            return False
    return True


class Surface:
    """A window's back buffer, and what is on it."""

    def __init__(self, window: arcade.Window) -> None:
        self._context = context = window.ctx
        software = any(name in context.info.RENDERER for name in ("llvmpipe", "softpipe"))
        self._partial = software and _keeps_frames(window)
        self.atlas = Atlas(context, _ATLAS_SIDE, bgra=software)
        self._programs = {
            fill: context.program(
                vertex_shader=_VERTEX_SHADER, fragment_shader=_FRAGMENT_SHADER % colour
            )
            for fill, colour in _COLOURS.items()
        }
        self._buffer = context.buffer(reserve=quads.VERTEX_BYTES, usage="stream")
        self._geometry = context.geometry([BufferDescription(self._buffer, *quads.LAYOUT)])
        self.resize(1, 1)

    def resize(self, width: int, height: int) -> None:
        """Start afresh at a size in pixels."""
        self._whole: Region = 0, 0, width, height
        self._shown: dict[Placement, Mesh] = {}
        self._frames = 0
        self.atlas.empty(keeping=())

    def show(self, frame: Sequence[Placement], opacity: float) -> bool:
        """Draw a frame, and say whether it is whole."""
        before = self._shown
        if opacity < 1:
            veil = Placement(None, *self._whole, theme.BACKGROUND, 1 - opacity)
            frame = [*frame, veil] if opacity else []
        shapes = self._shapes(frame)
        regions = [self._whole]
        # After a resize, the buffer only has its size from the next swap on.
        if self._partial and self._frames >= 2:
            either = before | self._shown
            regions = _regions(either[key].bounds for key in set(before) ^ set(self._shown))
        self._frames += 1
        self._draw(shapes, regions)
        return self._frames >= 2 and len(shapes) == len(frame)

    def _shapes(self, frame: Sequence[Placement]) -> list[Mesh]:
        """Get a frame's placements ready, as far as the time for new pictures allows."""
        known, emptied = self._shown, False
        self._seconds_left = _SECONDS_FOR_NEW_PICTURES
        while True:
            self._shown, shapes = {}, []
            try:
                for placement in frame:
                    if shape := known.get(placement) or self._shape(placement):
                        self._shown[placement] = shape
                        shapes.append(shape)
                return shapes
            except AtlasFullError:
                # Pictures come and go, so a full atlas is emptied. Twice in a frame, it grows.
                self.atlas.empty({placement.source for placement in frame}, grow=emptied)
                known, emptied = {}, True

    def _shape(self, placement: Placement) -> Mesh | None:
        """Get a placement ready, unless its picture is new and the time is up."""
        drawing = placement.source
        if not (corner := self.atlas.corners.get(drawing) if drawing else (0, 0)):
            assert drawing
            if self._seconds_left <= 0 and drawing not in self.atlas:
                return None
            started = time.perf_counter()
            corner = self.atlas.add(drawing)
            self._seconds_left -= time.perf_counter() - started
        return quads.shape(placement, *corner)

    def _draw(self, shapes: Sequence[Mesh], regions: Sequence[Region]) -> None:
        """Clear some regions, and draw what touches each."""
        context, (width, height) = self._context, self._whole[2:]
        gl.glViewport(*self._whole)
        for program in self._programs.values():
            program["pixels"] = width, height
            program.set_uniform_safe("side", self.atlas.texture.width)
        self.atlas.texture.use()
        context.enable(context.BLEND)
        context.blend_func = context.ONE, context.ONE_MINUS_SRC_ALPHA
        red, green, blue = (channel / 255 for channel in theme.BACKGROUND)
        gl.glClearColor(red, green, blue, 1)
        for left, top, right, bottom in regions:
            gl.glScissor(left, height - bottom, right - left, bottom - top)
            gl.glClear(gl.GL_COLOR_BUFFER_BIT)
            self._fill(
                [
                    part
                    for (x0, y0, x1, y1), parts in shapes
                    if x0 < right and left < x1 and y0 < bottom and top < y1
                    for part in parts
                ]
            )
        gl.glScissor(*self._whole)

    def _fill(self, triangles: Sequence[Triangles]) -> None:
        """Draw triangles in order, with one call for each run of a kind."""
        context, texture = self._context, self.atlas.texture
        for fill, run in groupby(triangles, itemgetter(0)):
            data = b"".join(vertices for _fill, vertices in run)
            self._buffer.orphan(len(data))
            self._buffer.write(data)
            sampling = context.LINEAR if fill is Fill.FILTERED else context.NEAREST
            if fill is not Fill.PLAIN and texture.filter[0] != sampling:
                texture.filter = sampling, sampling
                texture.use()
            program = self._programs[Fill.TINTED if fill is Fill.FILTERED else fill]
            count = len(data) // quads.VERTEX_BYTES
            self._geometry.render(program, mode=context.TRIANGLES, vertices=count)


def _regions(changes: Iterable[Region]) -> list[Region]:
    """Cover some regions with a few."""
    patches: dict[tuple[int, int], list[Region]] = defaultdict(list)
    for change in changes:
        patches[change[0] // _PATCH, change[1] // _PATCH].append(change)
    regions: list[Region] = []
    for _patch, within in sorted(patches.items()):
        region = _union(*within)
        while other := next((r for r in regions if _worth_merging(r, region)), None):
            regions.remove(other)
            region = _union(region, other)
        regions.append(region)
    return regions


def _union(*regions: Region) -> Region:
    """Return the smallest region that holds some."""
    lefts, tops, rights, bottoms = zip(*regions, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def _worth_merging(one: Region, other: Region) -> bool:
    """Say whether two regions are quicker to draw as one."""
    both, first, second = ((r[2] - r[0]) * (r[3] - r[1]) for r in (_union(one, other), one, other))
    return both < first + second + _PIXELS_PER_DRAW_CALL
