"""Cuts the window's fonts down for the guest's page: `make page-fonts`."""

import json
from collections.abc import Iterable

from fontTools import subset  # type: ignore[import-untyped]

from game.app.page.texts import FOLDER
from game.resources import ASSETS

FONTS = ASSETS / "fonts"
LETTERS = [*range(0x20, 0x7F), *range(0xA0, 0x100), *map(ord, "ŒœŸ–‘’“”…\u202f")]
"""English and French. A name in any other letters is drawn in the reader's own font."""
ICONS = (
    *("circle-help", "circle-x", "copy", "download", "ellipsis", "flag", "handshake", "link"),
    *("pencil", "play", "repeat", "rotate-cw", "undo-2", "volume-2", "volume-x", "x"),
    *("chevron-left", "chevron-right", "skip-back", "skip-forward"),
)


def cut(source: str, family: str, weight: int, characters: Iterable[int]) -> str:
    """Write a font with only some characters, and return the rule that loads it."""
    options = subset.Options(flavor="woff", hinting=False, layout_features=["tnum"])
    options.desubroutinize = True
    font, cutter = subset.load_font(FONTS / source, options), subset.Subsetter(options)
    cutter.populate(unicodes=characters)
    cutter.subset(font)
    name = f"{family.lower()}-{weight}.woff"
    subset.save_font(font, FOLDER / name, options)
    fields = f"font-family: {family}", f"font-weight: {weight}", f"src: url({name})"
    return "@font-face {\n" + "".join(f"  {field};\n" for field in fields) + "}\n"


def main() -> None:
    """Write the fonts and their style sheet."""
    code_points = json.loads((FONTS / "Lucide.json").read_bytes())
    rules = [
        "/* Written by `make page-fonts`. The fonts' licences are in ../fonts. */\n",
        cut("Inter-Medium.otf", "Inter", 500, LETTERS),
        cut("Inter-Bold.otf", "Inter", 700, LETTERS),
        cut("Lucide.ttf", "Lucide", 400, [code_points[name] for name in ICONS]),
        *(f'.i-{name}::before {{\n  content: "\\{code_points[name]:x}";\n}}\n' for name in ICONS),
    ]
    (FOLDER / "fonts.css").write_text("\n".join(rules), "utf-8")


if __name__ == "__main__":
    main()
