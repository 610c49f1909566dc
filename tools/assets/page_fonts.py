"""Cuts the window's fonts down for the guest's page: `make page-fonts`."""

import json
from collections.abc import Iterable
from pathlib import Path

from fontTools import subset  # type: ignore[import-untyped]

from game.app.page.texts import EDITION_FOLDER, FOLDER
from game.resources import ASSETS

FONTS = ASSETS / "fonts"
_WEIGHTS = ("Medium", 500), ("Bold", 700)
LETTERS = [*range(0x20, 0x7F), *range(0xA0, 0x100), *map(ord, "ŒœŸ–−‘’“”…\u202f")]
"""English and French. A name in any other letters is drawn in the reader's own font."""
ICONS = (
    *("circle-help", "circle-x", "copy", "download", "ellipsis", "flag", "handshake", "link"),
    *("pencil", "play", "repeat", "rotate-cw", "undo-2", "volume-2", "volume-x", "x"),
    *("chevron-left", "chevron-right", "skip-back", "skip-forward"),
    *("users", "trophy", "qr-code", "cpu", "tv"),
)
EDITION_ICONS = (
    *("arrow-left", "calendar-check", "check", "circle-check", "flame"),
    *("graduation-cap", "history", "house", "lightbulb", "lock", "info", "pause"),
    *("puzzle", "rotate-ccw", "settings", "brain", "target", "trending-up"),
    *("import", "zap"),
)
"""What the browser edition adds. They have a font of their own, so the guest's stays small."""


def cut(source: str, family: str, weight: int, characters: Iterable[int], to: Path = FOLDER) -> str:
    """Write a font with only some characters, and return the rule that loads it."""
    options = subset.Options(flavor="woff", hinting=False, layout_features=["tnum"])
    options.desubroutinize = True
    font, cutter = subset.load_font(FONTS / source, options), subset.Subsetter(options)
    cutter.populate(unicodes=characters)
    cutter.subset(font)
    name = f"{family.lower()}-{weight}.woff"
    subset.save_font(font, to / name, options)
    fields = f"font-family: {family}", f"font-weight: {weight}", f"src: url({name})"
    return "@font-face {\n" + "".join(f"  {field};\n" for field in fields) + "}\n"


def write_sheet(
    folder: Path, family: str, first_rules: Iterable[str], icons: tuple[str, ...]
) -> None:
    """Write a folder's font of icons, and the style sheet that names them."""
    code_points = json.loads((FONTS / "Lucide.json").read_bytes())
    rules = [
        "/* Written by `make page-fonts`. The fonts' licences are in assets/fonts. */\n",
        *first_rules,
        cut("Lucide.ttf", family, 400, [code_points[name] for name in icons], folder),
        *(f'.i-{name}::before {{\n  content: "\\{code_points[name]:x}";\n}}\n' for name in icons),
    ]
    (folder / "fonts.css").write_text("\n".join(rules), "utf-8")


def main() -> None:
    """Write the fonts and their style sheets."""
    inter = [cut(f"Inter-{name}.otf", "Inter", weight, LETTERS) for name, weight in _WEIGHTS]
    write_sheet(FOLDER, "Lucide", inter, ICONS)
    write_sheet(EDITION_FOLDER, "Lucide-extra", [], EDITION_ICONS)


if __name__ == "__main__":
    main()
