"""Every screen, in each language: no text is cut short, and all of it stands out."""

from collections import Counter

import pytest

from game.i18n import LANGUAGES


def luminance(colour):
    shares = (channel / 255 for channel in colour[:3])
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(picture, writing, scale):
    """Return WCAG's ratio between a text and the commonest other colour behind it."""
    box = writing.box
    crop = picture.crop([round(scale * v) for v in (box.left, box.top, box.right, box.bottom)])
    colours = Counter({c: n for n, c in crop.getcolors(1 << 16) if c[:3] != writing.colour})
    low, high = sorted(map(luminance, (writing.colour, colours.most_common(1)[0][0])))
    return (high + 0.05) / (low + 0.05)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_screen_at_the_smallest_size(ui, language):
    from tools.window.tour import tour  # noqa: PLC0415 - importing it needs a display

    ui.services.change_settings(language=language)
    ui.resize(800, 600)
    canvas, faults = ui.window.ui_canvas, set()
    for scene in tour(ui):
        picture = ui.picture()
        for writing in canvas.text_lines[canvas.dimmed_lines :]:
            if writing.shortened or writing.box.bottom > canvas.bounds.bottom:
                faults.add((scene, writing.text, "does not fit"))
            elif (
                writing.text
                and writing.alpha >= 1
                and contrast(picture, writing, canvas.scale) < 4.5
            ):
                faults.add((scene, writing.text, "is too faint"))
    assert not faults
