"""Decodes a file of unknown encoding, a block at a time."""

import codecs
import math
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise
from typing import BinaryIO

from game.i18n import _
from game.records.errors import MAX_BYTES, RecordError, too_big

BLOCK = 1 << 18

_NAMES = {"cp1252": "Windows-1252", "cp1251": "Windows-1251", "cp949": "Windows-949"}
_LATIN = ["utf_8", "cp1252"]
_OTHER_ALPHABETS = ["cp1251", "cp949"]
_WORD_OF_NO_ASCII = re.compile(rb"[\x80-\xff]{4}")
"""Only a file with such a word may be in another alphabet: alone, `Zoé` passes for Russian."""
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
_COMPRESSED = (
    b"PK\3\4",
    b"\x1f\x8b",
    b"BZh9",
    b"\xfd7zXZ",
    b"7z\xbc\xaf",
    b"Rar!\x1a",
    b"(\xb5/\xfd",
)
_ERRORS = {"utf_8": "surrogateescape", **dict.fromkeys(_NAMES, "backslashreplace")}
"""A byte that the encoding lacks is kept, so that two different names never become one."""
STRAY_BYTE = re.compile("[\udc80-\udcff]")
"""What a byte becomes that is not UTF-8, in a file that began as UTF-8."""
_LINE_END = re.compile(r"\r\r?\n?(?<!\r\r)|[\x85\u2028\u2029]")
_HEADER = re.compile(rb'(?:^(?:\xef\xbb\xbf)?\[[\w\x80-\xff]++ ".*+\n)++', re.MULTILINE)


def sections(data: bytes) -> Iterator[bytes]:
    """Cut bytes where a game's tags start, which is between two games."""
    later = (header.start() for header in islice(_HEADER.finditer(data), 1, None))
    return (data[start:end] for start, end in pairwise(chain([0], later, [len(data)])))


class FileText(str):
    """The whole text of a file, which remembers the encoding that was assumed for it."""

    __slots__ = ("assumed",)
    assumed: str


class Decoder:
    """Decodes one file. Its encoding is detected from the first block that is not ASCII."""

    def __init__(self, assumed: str = "") -> None:
        self.assumed = assumed
        """The name of the encoding, once it has proved not to be Unicode."""

    def decode(self, file: BinaryIO) -> Iterator[str]:
        """Yield the file's text. Raises `RecordError`."""
        blocks = _blocks(file)
        for number, block in enumerate(blocks):
            if not number and block.startswith(_COMPRESSED):
                raise RecordError(_("this file is compressed: extract the games from it first"))
            zeros = not number and b"\0" in block  # A record in UTF-16 or UTF-32 has many.
            if block.isascii() and not zeros:
                yield block.decode().rstrip("\0\x1a")
                continue
            encoding = _encoding(block, zeros=zeros)
            if zeros and encoding not in _WIDE and not _HEADER.search(block):
                raise RecordError(_("this is not a text file, or it is cut short"))
            self.assumed = _NAMES.get(encoding, "")
            errors = _ERRORS.get(encoding, "replace")
            for piece in codecs.iterdecode(chain([block], blocks), encoding, errors):
                yield piece.rstrip("\0\x1a")


def with_plain_line_ends(pieces: Iterable[str]) -> Iterator[str]:
    """Turn every kind of line end into LF, and drop byte-order marks."""
    held = ""
    for piece in pieces:
        text = held + piece
        held = "\r" * min(2, len(text) - len(text.rstrip("\r")))
        if "\r" in text or not text.isascii():
            text = _LINE_END.sub("\n", text[: len(text) - len(held)])
            text = text.replace("\ufeff", "").replace("ï»¿", "")  # As Windows-1252 reads one.
        yield text
    yield _LINE_END.sub("\n", held)


def _encoding(block: bytes, *, zeros: bool) -> str:
    """Detect a block's encoding. ASCII lines are left out, since moves mislead the detector."""
    from charset_normalizer import from_bytes  # noqa: PLC0415 - the engine reads no records

    others = _OTHER_ALPHABETS if _WORD_OF_NO_ASCII.search(block) else []
    lines = (line for line in block.splitlines(keepends=True) if not line.isascii())
    found = from_bytes(
        block if zeros else b"".join(lines),
        cp_isolation=_LATIN + (_WIDE if zeros else others),
        threshold=math.inf,
        preemptive_behaviour=False,
    )
    best = match.encoding if (match := found.best()) else "cp1252"
    # Other encodings are almost never valid UTF-8, so prefer it however odd the names look.
    utf_8 = any("utf_8" in match.could_be_from_charset for match in found)
    return "utf_8" if utf_8 and best not in _WIDE else best


def _blocks(file: BinaryIO) -> Iterator[bytes]:
    """Yield a file in blocks that end between two characters, whatever the encoding."""
    read = 0
    while block := bytearray(file.read(BLOCK)):
        while len(block) < 2 * BLOCK and not block[-4:].isascii() and (more := file.read(4)):
            block += more
        if (read := read + len(block)) > MAX_BYTES:
            raise RecordError(too_big())
        yield bytes(block)
