"""Compiles the French report: `make report`."""

from pathlib import Path

import typst

from game.resources import ASSETS

DOCS = Path(__file__).parents[2] / "docs"


def main() -> None:
    """Write `docs/rapport.pdf`. Its tables of figures are read from the manual."""
    typst.compile(
        DOCS / "rapport" / "rapport.typ",
        output=DOCS / "rapport.pdf",
        root=DOCS,
        font_paths=[ASSETS / "fonts"],
        ignore_system_fonts=True,
    )


if __name__ == "__main__":
    main()
