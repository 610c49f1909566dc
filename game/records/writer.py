"""Writes records."""

from collections.abc import Iterable, Iterator

from game.records import apgn
from game.records.dialects import DIALECTS
from game.records.tokens import braced, quote
from game.records.tree import Node, Record
from game.rules import GAMES

LINE_WIDTH = 79


def write_record(record: Record, notation: str | None = None, *, strict: bool = False) -> str:
    """Return a record's text. A notation that its game does not have means the game's own.

    `strict` writes only what APGN defines, and raises `RecordError` for a game that it cannot hold.
    """
    notations = GAMES[record.game].notations
    notation = notation if notation in notations else notations[0]
    assert notation
    if strict:
        tags, words = apgn.header(record, notation), apgn.words(record, notation)
    else:
        header = DIALECTS[record.game].header(record, notation)
        others = sorted((name for name in record.tags if name not in header), key="Format".__eq__)
        tags = header | {name: record.tags[name] for name in others}
        words = [*_comments(record.root.comments), *_line(record, record.root, notation)]
    lines = (f"[{name} {quote(value)}]" for name, value in tags.items())
    return "\n".join([*lines, "", *_wrapped([*words, record.result]), ""])


def _line(record: Record, node: Node, notation: str, *, numbered: bool = True) -> Iterator[str]:
    """Yield the words of what follows a node, variations included."""
    while node.children:
        main, *variations = node.children
        yield from _move(record, node, main, notation, numbered=numbered)
        for variation in variations:
            words = [
                *_move(record, node, variation, notation, numbered=True),
                *_line(record, variation, notation, numbered=bool(variation.comments)),
            ]
            words[0] = "(" + words[0]
            words[-1] += ")"
            yield from words
        node, numbered = main, bool(variations or main.comments)


def _move(record: Record, parent: Node, node: Node, notation: str, *, numbered: bool) -> list[str]:
    """Return one move with its number, annotations and comments."""
    text = parent.position.write_move(node.move, notation)
    if not parent.position.side:
        text = f"{record.move_number(node)}. {text}"
    elif numbered:
        text = f"{record.move_number(node)}... {text}"
    if not (node.annotations or node.comments or node.preface):
        return [text]
    for index, annotation in enumerate(node.annotations):
        text += annotation if index == 0 and annotation[0] in "!?" else f" {annotation}"
    return [*_comments(node.preface), text, *_comments(node.comments)]


def _comments(comments: Iterable[str]) -> list[str]:
    """Return comments in braces."""
    return [*map(braced, comments)]


def _wrapped(words: Iterable[str]) -> Iterator[str]:
    """Fill lines with words, never breaking one."""
    line = ""
    for word in words:
        if line and len(line) + 1 + len(word) > LINE_WIDTH:
            yield line
            line = ""
        line += f" {word}" if line else word
    yield line
