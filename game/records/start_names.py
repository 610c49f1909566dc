"""Finds the layouts, sizes and goals that a heading names in English or French."""

import re

from game.records.abalone import OTHER_LAYOUTS
from game.rules import Position
from game.rules.abalone import ABALONE, LAYOUT
from game.rules.blocus import BLOCUS
from game.rules.options import plain
from game.words import folded

_SIZE = re.compile(
    r"\b([3-9]) ?(?:[x×]|by|sur) ?\1\b|\b(?:size|taille)(?: du plateau)?[ :=]++([3-9])\b"
)
_START = r"(?:start|starting|initial) ?position|position ?(?:de ?depart|initiale)"
_NAMED = re.compile(
    r"\b(\w++)[ _-]?(?:daisy|layout|setup|variant|start(?:ing position)?)\b"
    rf"|\b(?:{_START}|marguerite|layout|setup|variante?|disposition|position|start|depart)"
    r"(?=[ :=]++(?:the |le |la )?(\w++))"
)
_UNKNOWN = re.compile(
    rf"\w+ (?:daisy|layout)|marguerite \w+|(?:layout|variante?|disposition|{_START}) ?[:=].+"
    r"|(?:position|setup) ?[:=] ?(?:the |le |la )?[a-z]+"
)
_OTHER_LAYOUTS = {*map(plain, OTHER_LAYOUTS), "grandabalone"}
_PHRASE_END = re.compile(r"[,;:()|/–—]| - ")
_PLAYED_ON = re.compile(r"\b(?:on|sur|from(?= the)) ((?:\w++ ?){1,3})(?:[,;:(|]|- |\Z)")
_EVERYDAY = {"swiss", "suisse", "normal", "default", "standard", "classic", "classique", "belgium"}
"""Names of layouts that a heading more often uses for a tournament or a time control."""
_MARBLES = r"(?:marbles?|billes?|ejections?)"
_GOAL = re.compile(
    r"\b(?:goal|objectif)[ :=]++(\d\d?)(?: ?[,;)]|\Z)"
    rf"|\b(?:goal|objectif|first to|premier a|partie en|race to)[ :=]++(\d\d?) {_MARBLES}\b"
    rf"|\b(\d\d?) {_MARBLES} (?:to win|pour gagner)"
)
_BARE_GOAL = re.compile(r"\b(?:first to|premier a) ([1-6])(?: ?[,;()]| - |\Z)")
_SERIES = re.compile(r"\b(?:match|series?)\b")
"""There, `first to 3` counts games."""


def named_starts(text: str, *, loosely: bool) -> list[Position] | None:
    """Return the starts that a text names: an empty list if it names an unknown one, else None.

    A bare name among other words, and an unknown layout, count only `loosely`.
    """
    text = _simplified(text)
    bare = re.sub(r"^abalone\W*", "", text)
    names = [bare, *map("".join, _NAMED.findall(text))]
    parts = (*_PHRASE_END.split(bare), *_PLAYED_ON.findall(bare)) if loosely else ()
    phrases = [part.strip() for part in parts]
    names += (phrase for phrase in phrases if plain(phrase) not in _EVERYDAY)
    if layouts := dict.fromkeys(filter(None, map(LAYOUT.read, names))):
        return [ABALONE.starts[layout] for layout in layouts]
    if sizes := dict.fromkeys(map("".join, _SIZE.findall(text))):
        return [BLOCUS.starts[size] for size in sizes]
    unknown = any(map(_UNKNOWN.fullmatch, (bare, *phrases)))
    other = _OTHER_LAYOUTS.intersection(map(plain, (text, *names)))
    return [] if loosely and (unknown or other) else None


def named_goal(text: str) -> str:
    """Return the number of marbles that a text says will win, if it says."""
    text = _simplified(text)
    found = _GOAL.search(text) or (not _SERIES.search(text) and _BARE_GOAL.search(text))
    return "".join(found.groups("")) if found else ""


def _simplified(text: str) -> str:
    """Return a heading without case, accents or decoration."""
    return folded(text).strip(" #*=-_.:")
