"""The boards in the real window: moves by hand and by key, and what is seen and heard."""

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from PIL import Image

from game.rules.cell import cells_in
from game.ui.art import theme
from tests.support import STARTS, main_moves, random_game

TAB, ENTER, ESCAPE = 0xFF09, 0xFF0D, 0xFF1B
LEFT, UP, RIGHT, DOWN = range(0xFF51, 0xFF55)
PAIR = "s4/6/7/8/4SS3/8/7/6/5 0 0 b"
EJECTION = "sssss/ssssss/ss5/8/sSS6/8/S6/SSSSSS/SSSSS 3 3 b"
LAST_EXIT = "4o/5/5/*4/x4 o"


def painted(ui, name):
    """Return the placements of a picture in the next frame."""
    ui.screen.compose()
    frame = ui.window.ui_canvas._frame
    return [p for p in frame if p.picture and p.picture.picture.__name__ == name]


def ghosts(ui):
    scale, board = ui.window.ui_canvas.scale, ui.screen.board
    centres = (
        (p.left + p.width / 2, p.top + p.height / 2) for p in painted(ui, "ball") if p.alpha < 1
    )
    vector = type(ui.cell("e5"))
    return {str(board.cell_at(vector(*centre) / scale)) for centre in centres}


@settings(
    max_examples=2,
    deadline=None,
    phases=[Phase.generate],
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(st.integers(0, 1000), st.integers(15, 40), st.booleans())
def test_every_legal_move_by_keyboard(ui, begin, seed, plies, turned):
    position = random_game(STARTS["abalone-belgian"], seed, plies).position
    ui.leave()
    begin(position)
    view, played = ui.screen, []
    view.moved, view.board.turned = played.append, turned
    ui.key(TAB)
    view.compose()
    view.compose = lambda: None  # The cells stay where they are, and this is much quicker.

    def enter(cell):
        target = view.board.centre_of(cell)
        for _ in range(20):
            offset = target - view.focus.control_in(view.controls.all).box.centre
            if offset.length() < 1:
                return ui.key(ENTER)
            across, down = (RIGHT if offset.x > 0 else LEFT), (DOWN if offset.y > 0 else UP)
            ui.key(down if abs(offset.y) > 1 else across)
        return pytest.fail(f"the arrows never reach {cell}")

    for move in (moves := sorted(position.legal_moves())):
        own = [slide for slide in position.effects(move).slides if slide.side == position.side]
        landings = [s.target for s in own if position.owner(s.target) != position.side]
        for marble in cells_in(move)[:-1]:
            enter(marble)
        for landing in (landings[0], landings[-1]):  # If one end asks for a pick, the other is it.
            if played[-1:] != [move]:
                enter(landing)
        ui.key(ESCAPE)
    assert played == moves


def test_ghosts_show_a_move_first_and_the_player_picks_between_two(ui, begin):
    game = begin(PAIR)
    ui.drag(ui.cell("e5"), ui.cell("e6"))
    ui.hover(ui.cell("f7"))
    assert ghosts(ui) == {"f6", "f7"}
    ui.click(ui.cell("f6"))
    ui.leave()
    assert ghosts(ui) == {"f5", "f6", "f7"}
    assert "Two moves lead there" in ui.text
    assert main_moves(game.record) == []
    ui.click(ui.cell("f5"))
    assert main_moves(game.record) == ["e5e6f5"]


def test_a_drag_that_only_grazes_a_neighbour_moves_one_marble(ui, begin):
    game, start = begin(PAIR), ui.cell("e5")
    graze = ui.cell("e6").lerp(ui.cell("f6"), 0.42)
    ui.drag(start, graze, release=False)
    ui.send("on_mouse_release", *ui.pixel(ui.cell("f6")), 1, 0)
    assert main_moves(game.record) == ["e5f6"]


@pytest.mark.parametrize("animations", ["normal", "off"])
def test_an_ejection_shakes_the_board_and_fills_one_of_three_slots(ui, begin, animations):
    ui.services.change_settings(animations=animations)
    begin(EJECTION)
    assert len([p for p in painted(ui, "ring") if p.width > 20 * ui.window.ui_canvas.scale]) == 6
    ui.click(ui.cell("e3"))
    ui.click(ui.cell("e1"), pause=False)
    ui.leave()
    trays, puffs = set(), 0
    for _ in range(60):
        ui.run(0.03)
        trays.add(painted(ui, "tray")[0])
        puffs += len(painted(ui, "glow"))
    assert len([p for p in painted(ui, "ring") if p.width > 20 * ui.window.ui_canvas.scale]) == 5
    assert (len(trays) > 1, puffs > 0) == (animations == "normal",) * 2


@pytest.mark.parametrize("animations", ["normal", "off"])
def test_a_pawn_trembles_at_its_last_exit_and_then_rests(ui, begin, monkeypatch, animations):
    heard = []
    monkeypatch.setattr(
        ui.services.sound_player, "play", lambda sound, _: heard.append(sound.value)
    )
    ui.services.change_settings(animations=animations)
    begin(LAST_EXIT)
    assert not painted(ui, "droplet")
    ui.play("d4/b1")
    places = set()
    for _ in range(40):
        ui.run(0.03)
        places.add(max(painted(ui, "ball"), key=lambda p: p.width).left)
    assert (len(places) > 1) == (animations == "normal")
    assert painted(ui, "droplet")
    assert "tremble" in heard
    assert not ui.screen.board.tick(0.1)


@pytest.mark.parametrize("opacity", [1, 0.5])
def test_every_kind_of_fill_has_its_colour(ui, opacity):
    import arcade  # noqa: PLC0415 - these need a display

    from game.ui.render.box import Box  # noqa: PLC0415

    def orange(width, height):
        return Image.new("RGBA", (width, height), (200, 100, 40))

    canvas, boxes = ui.window.ui_canvas, [Box(100 * n, 100, 80, 80) for n in range(1, 7)]
    canvas.begin()
    canvas.rectangle(boxes[0], (10, 200, 90))
    canvas.picture(orange, boxes[1])
    canvas.picture(orange, boxes[2], tint=(51, 255, 102))
    canvas.picture(orange, boxes[3], tint=(255, 51, 255), zoom=0.9)
    canvas.picture(orange, boxes[4], tint=(255, 255, 51), alpha=0.999)
    canvas.picture(orange, boxes[5], tint=(255, 255, 51), alpha=0.5)
    while canvas.show(opacity):
        pass
    shown = arcade.get_image()
    due = (10, 200, 90), (200, 100, 40), (40, 100, 16), (200, 20, 40), (200, 100, 8)
    for box, colour in zip(boxes, (*due, (109, 61, 20)), strict=True):
        found = shown.getpixel(tuple(round(box.centre * canvas.scale)))[:3]
        assert found == pytest.approx(theme.mix(theme.BACKGROUND, colour, opacity), abs=2)


def test_a_fade_redraws_nothing_and_ends_on_the_same_pixels(ui, monkeypatch):
    import arcade  # noqa: PLC0415 - importing it needs a display

    ui.run(2)
    before, canvas, redrawn = ui.picture(), ui.window.ui_canvas, []
    draw = canvas.renderer._draw
    monkeypatch.setattr(canvas.renderer, "_draw", lambda m, r: (redrawn.extend(r), draw(m, r)))
    middle = before.width // 2, before.height // 4
    for opacity in (0.75, 0.25, 0.5, 1):
        canvas.show(opacity)
        due = theme.mix(theme.BACKGROUND, before.getpixel(middle), opacity)
        assert arcade.get_image().getpixel(middle)[:3] == pytest.approx(due, abs=1)
    assert arcade.get_image().convert("RGB") == before
    assert not redrawn or not canvas.renderer._incremental


def test_a_picture_is_drawn_once_whatever_its_tint_and_survives_a_full_atlas(ui):
    from game.ui.render.box import Box  # noqa: PLC0415

    canvas, drawn = ui.window.ui_canvas, []

    def square(width, height):
        drawn.append(width)
        return Image.new("RGBA", (width, height), "white")

    for tint in (theme.GOOD, theme.DANGER, theme.WHITE):
        canvas.begin()
        canvas.picture(square, Box(0, 0, 50, 50), tint=tint)
        canvas.show(1)
        canvas.renderer.atlas.empty(needed=())
    assert len(drawn) == 1


def test_the_atlas_packs_tightly_and_without_overlap(ui):
    from game.ui.render.atlas import Atlas  # noqa: PLC0415 - importing it needs a display

    atlas, taken = Atlas(ui.window.ctx, 512), set()
    for width, height in [(200, 400), *[(100, 21), (30, 30), (70, 64)] * 18]:
        left, top = atlas._allocate(width, height)
        assert max(left + width, top + height) <= 512
        pixels = {(left + x, top + y) for x in range(width) for y in range(height)}
        assert not pixels & taken
        taken |= pixels


def test_an_atlas_too_small_for_a_frame_grows(ui, begin):
    begin(PAIR)
    before, renderer = ui.picture().tobytes(), ui.window.ui_canvas.renderer
    renderer.atlas.texture.resize((128, 128))
    renderer.resize(*ui.window.get_framebuffer_size())
    assert ui.picture().tobytes() == before
