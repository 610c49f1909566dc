"""From a file's bytes to text, whatever wrote it, a block at a time."""

import codecs
import math
import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice, pairwise
from typing import BinaryIO

from game.i18n import _
from game.records.errors import MAX_BYTES, RecordError, too_big

BLOCK = 1 << 18

_NARROW = ["utf_8", "cp1252"]
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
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
    zeros = b"\0" in first  # A record in a wide encoding has many.
    encoding = _encoding(next(sections(first)), _NARROW + _WIDE) if zeros else None
    if zeros and encoding not in _WIDE and not _HEADER.search(first):
        raise RecordError(_("this is not a text file, or it is cut short"))
    blocks = chain([first], blocks)
    if encoding in _WIDE:
        pieces = codecs.iterdecode(blocks, encoding, "replace")
    else:
        pieces = ("".join(_narrow(block)) for block in blocks)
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


def _narrow(block: bytes) -> Iterator[str]:
    """Decode a block line by line, since files that are joined or pasted may mix encodings."""
    for is_ascii, run in groupby(block.splitlines(keepends=True), bytes.isascii):
        for part in [b"".join(run)] if is_ascii else run:
            # Judged as prose, an odd name in UTF-8 could pass for Windows-1252.
            encoding = None if is_ascii else _encoding(part, _NARROW, judged=1)
            yield part.decode(encoding or _NARROW[0], "replace")


def _encoding(data: bytes, among: list[str], judged: int = 512) -> str | None:
    """Name the encoding of some bytes. All must decode, and so many are judged as prose."""
    from charset_normalizer import from_bytes  # noqa: PLC0415 - the engine reads no records

    found = from_bytes(data, cp_isolation=among, threshold=math.inf, steps=1, chunk_size=judged)
    return None if (best := found.best()) is None else best.encoding


def _blocks(file: BinaryIO) -> Iterator[bytes]:
    """Yield a file in blocks that end between two characters, whatever the encoding."""
    read = 0
    while block := bytearray(file.read(BLOCK)):
        while len(block) < 2 * BLOCK and not block[-4:].isascii() and (more := file.read(4)):
            block += more
        if (read := read + len(block)) > MAX_BYTES:
            raise RecordError(too_big())
        yield bytes(block)
