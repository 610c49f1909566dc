"""Saved games, studies and imports, as record files with an index that can be rebuilt."""

from game.storage.library.background import BackgroundLibrary, LibraryJob
from game.storage.library.index import LibraryError
from game.storage.library.library import Library
from game.storage.library.listing import Listing
from game.storage.library.preview import Preview
from game.storage.library.query import GameQuery, Order
from game.storage.library.record_files import Source
from game.storage.library.report import Report

__all__ = [
    "BackgroundLibrary",
    "GameQuery",
    "Library",
    "LibraryError",
    "LibraryJob",
    "Listing",
    "Order",
    "Preview",
    "Report",
    "Source",
]
