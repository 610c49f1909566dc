"""From a file's bytes to text, whatever wrote it, a block at a time."""

import codecs
import math
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise
from typing import BinaryIO

from game.i18n import _
from game.records.errors import MAX_BYTES, RecordError, too_big

BLOCK = 1 << 18

_NARROW = ["utf_8", "cp1252"]
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
_LEAST_LIKENESS = 0.6
"""Below it, bytes with zeros among them are a picture, or UTF-16 that is cut short."""
_LINE_END = re.compile(r"\r\r?\n?(?<!\r\r)|[\x85\u2028\u2029]")
_HEADER = re.compile(rb'(?:^(?:\xef\xbb\xbf)?\[[\w\x80-\xff]++ ".*+\n)++', re.MULTILINE)


def sections(data: bytes) -> Iterator[bytes]:
    """Cut bytes where a game's tags start, which is between two games."""
    later = (header.start() for header in islice(_HEADER.finditer(data), 1, None))
    return (data[start:end] for start, end in pairwise(chain([0], later, [len(data)])))


def decode(file: BinaryIO) -> Iterator[str]:
    """Yield the text of UTF-8, UTF-16, UTF-32 or Windows-1252. Raises `RecordError`."""
    blocks = _blocks(file)
    first = next(blocks, b"")
    encoding = _encoding(first) if b"\0" in first else _NARROW[0]
    if not encoding and not _HEADER.match(first):
        raise RecordError(_("this is not a text file, or it is cut short"))
    blocks = chain([first], blocks)
    if encoding in _WIDE:
        pieces = codecs.iterdecode(blocks, encoding, "replace")
    else:
        pieces = (_narrow(block) for block in blocks)
    return (piece.rstrip("\0\x1a") for piece in pieces)


def with_plain_line_ends(pieces: Iterable[str]) -> Iterator[str]:
    """Turn every kind of line end into LF, and drop byte-order marks."""
    held = ""
    for piece in pieces:
        text = held + piece
        held = "\r" * min(2, len(text) - len(text.rstrip("\r")))
        if "\r" in text or not text.isascii():
            text = _LINE_END.sub("\n", text[: len(text) - len(held)]).replace("\ufeff", "")
        yield text
    yield _LINE_END.sub("\n", held)


def _narrow(block: bytes) -> str:
    """Decode UTF-8 or Windows-1252, line by line if need be, since pasted text may mix them."""
    try:
        return block.decode()
    except UnicodeDecodeError:
        lines = block.splitlines(keepends=True)
        return "".join(map(_narrow, lines)) if lines[1:] else block.decode("cp1252", "replace")


def _encoding(data: bytes) -> str | None:
    """Name the encoding in which some bytes are most like a record, if they are in any."""
    from charset_normalizer import from_bytes  # noqa: PLC0415 - few files need it

    # Its own ranking is for prose, and takes a row of dashes for Chinese.
    found = from_bytes(data, cp_isolation=_NARROW + _WIDE, threshold=math.inf, chunk_size=16)
    likeness, best = max(((_likeness(str(one)), one.encoding) for one in found), default=(0, ""))
    return best if likeness > (0 if best in _WIDE else _LEAST_LIKENESS) else None


def _likeness(text: str) -> float:
    """Return the share of a text that is ASCII, as moves are. A zero counts against it."""
    text = text.rstrip("\0")
    return (len(text.encode("ascii", "ignore")) - 2 * text.count("\0")) / (len(text) or 1)


def _blocks(file: BinaryIO) -> Iterator[bytes]:
    """Yield a file in blocks that end between two characters, whatever the encoding."""
    read = 0
    while block := bytearray(file.read(BLOCK)):
        while len(block) < 2 * BLOCK and not block[-4:].isascii() and (more := file.read(4)):
            block += more
        if (read := read + len(block)) > MAX_BYTES:
            raise RecordError(too_big())
        yield bytes(block)
