"""Draws a frame's pictures quickly, even with software rendering.

Where the last frame is still in the back buffer, only the regions that differ from it are drawn
again. During a fade a copy of the unfaded frame is kept, so the fade redraws nothing.

Mesa's software renderer has a path for upright rectangles that is four times as fast. It needs a
window without a depth buffer, BGRA textures, and a shader with one input.
"""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import Any

import arcade
from arcade.gl import BufferDescription
from pyglet import gl

from game.ui.art import theme
from game.ui.render import quads
from game.ui.render.atlas import Atlas, AtlasFullError, SizedPicture, new_texture
from game.ui.render.quads import Fill, Mesh, Placement, Region, Triangles

_ATLAS_SIDE = 2048
_SECONDS_FOR_NEW_PICTURES = 0.004
"""In each frame. A new screen's other pictures appear in the next frames, while it fades in."""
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


def _keeps_back_buffer(window: arcade.Window) -> bool:
    """Say whether a swap leaves the back buffer as it was. Only software renderers may."""
    red, green, blue = theme.BACKGROUND
    for shade in (1, 2, 3):
        window.clear((red + shade, green, blue))
        window.flip()
        if window.ctx.screen.read(viewport=(0, 0, 1, 1))[0] != red + shade:
            return False
    return True


class Renderer:
    """Turns each frame's list of placements into pixels in the window's back buffer."""

    def __init__(self, window: arcade.Window) -> None:
        self._context = context = window.ctx
        software = any(name in context.info.RENDERER for name in ("llvmpipe", "softpipe"))
        self._incremental = software and _keeps_back_buffer(window)
        self.atlas = Atlas(context, _ATLAS_SIDE)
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
        self._meshes: dict[Placement, Mesh] = {}
        """What the last frame showed."""
        self._frames, self._faded = 0, False
        self._seconds_allowed = 4 * _SECONDS_FOR_NEW_PICTURES  # A blank window is filled quickly.
        self.atlas.empty(needed=())
        if self._incremental:
            texture = new_texture(self._context, width, height)
            self._unfaded = self._context.framebuffer(color_attachments=texture)

    def show(self, frame: Sequence[Placement], opacity: float) -> bool:
        """Draw a frame, faded towards the background, and say whether all of it was drawn."""
        if not opacity:  # Between two screens, where emptying the atlas costs no redrawing.
            if self.atlas.half_full:
                self.atlas.empty(needed=())
            self._meshes, self._faded = {}, False
            self._draw((), [self._whole])
            return True
        before = self._meshes
        meshes, regions = self._prepare(frame), [self._whole]
        self._set_up()
        # After a resize, the back buffer only has its size from the next swap on.
        if self._incremental and self._frames >= 2:
            either = before | self._meshes
            regions = _regions(either[key].bounds for key in set(before) ^ set(self._meshes))
            if self._faded:
                self._copy(self._unfaded, self._context.screen)
        self._draw(meshes, regions)
        if opacity < 1:
            if self._incremental and (regions or not self._faded):
                self._copy(self._context.screen, self._unfaded)
            fade = Placement(None, *self._whole, theme.BACKGROUND, 1 - opacity)
            self._fill(quads.mesh(fade, 0, 0).triangles)
        self._frames, self._faded = self._frames + 1, opacity < 1
        complete = self._frames >= 2 and len(meshes) == len(frame)
        self._seconds_allowed = _SECONDS_FOR_NEW_PICTURES if complete else self._seconds_allowed
        return complete

    def _prepare(self, frame: Sequence[Placement]) -> list[Mesh]:
        """Return a frame's meshes, less those whose new pictures there was no time to add."""
        before = known = self._meshes
        self._seconds_left, emptied = self._seconds_allowed, False
        on_screen = cache(lambda: {placement.picture for placement in before})
        while True:
            self._meshes, meshes = {}, []
            try:
                for placement in frame:
                    if mesh := known.get(placement) or self._new_mesh(placement, on_screen):
                        self._meshes[placement] = mesh
                        meshes.append(mesh)
                return meshes
            except AtlasFullError:
                # Pictures come and go, so a full atlas is emptied. Twice in a frame, it grows.
                needed = {source for placement in frame if (source := placement.source)}
                self.atlas.empty(needed, grow=emptied)
                known, emptied = {}, True

    def _new_mesh(
        self, placement: Placement, on_screen: Callable[[], set[SizedPicture | None]]
    ) -> Mesh | None:
        """Return a placement's mesh, or None if it must wait. What is on screen never waits."""
        source = placement.source
        if not (corner := self.atlas.corners.get(source) if source else (0, 0)):
            assert source
            if self._seconds_left <= 0 and placement.picture not in on_screen():
                return None
            started = time.perf_counter()
            corner = self.atlas.add(source)
            self._seconds_left -= time.perf_counter() - started
        return quads.mesh(placement, *corner)

    def _set_up(self) -> None:
        """Set the OpenGL state for a frame."""
        context = self._context
        gl.glViewport(*self._whole)
        gl.glScissor(*self._whole)
        for program in self._programs.values():
            program["pixels"] = self._whole[2:]
            program.set_uniform_safe("side", self.atlas.texture.width)
        self.atlas.texture.use()
        context.enable(context.BLEND)
        context.blend_func = context.ONE, context.ONE_MINUS_SRC_ALPHA

    def _draw(self, meshes: Sequence[Mesh], regions: Sequence[Region]) -> None:
        """Clear some regions, and draw the meshes that touch each."""
        red, green, blue = (channel / 255 for channel in theme.BACKGROUND)
        gl.glClearColor(red, green, blue, 1)
        for left, top, right, bottom in regions:
            gl.glScissor(left, self._whole[3] - bottom, right - left, bottom - top)
            gl.glClear(gl.GL_COLOR_BUFFER_BIT)
            self._fill(
                [
                    part
                    for (x0, y0, x1, y1), parts in meshes
                    if x0 < right and left < x1 and y0 < bottom and top < y1
                    for part in parts
                ]
            )
        gl.glScissor(*self._whole)

    def _copy(self, source: Any, target: Any) -> None:
        """Copy a whole framebuffer upside down, which between Mesa's two kinds is the fast way."""
        width, height = self._whole[2:]
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, source.glo)
        gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, target.glo)
        flipped = 0, height, width, 0
        gl.glBlitFramebuffer(*self._whole, *flipped, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, 0)

    def _fill(self, triangles: Sequence[Triangles]) -> None:
        """Draw triangles in order, with one call for each run of the same `Fill`."""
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
    """Merge many small regions into a few that cover them."""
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
