"""Playing below full strength, and in a style. `docs/strength.md` has the measurements."""

PLAIN = "none"
"""The style of an engine that has none."""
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
"""In the order of the ladder's rungs. Each game says what they mean in it."""
