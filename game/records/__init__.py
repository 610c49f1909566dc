"""A game's tree of moves, and reading and writing it."""

from game.records.errors import RecordError
from game.records.reader import Entry, read_file, read_text
from game.records.tags import Hints
from game.records.tree import Node, Record
from game.records.writer import write_record

__all__ = [
    "Entry",
    "Hints",
    "Node",
    "Record",
    "RecordError",
    "read_file",
    "read_text",
    "write_record",
]
