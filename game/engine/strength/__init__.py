"""Playing below full strength, and in a style. `docs/strength.md` has the measurements."""

PLAIN = "none"
"""The value of the `style` option that means no style."""
STYLES = (
    "chaser",
    "mimic",
    "brawler",
    "loner",
    "dancer",
    "flanker",
    "marcher",
    "builder",
    "turtle",
    "centrist",
    "trapper",
)
"""The styles, in the order of the ladder's opponents. Each game defines a `Trait` for each."""
