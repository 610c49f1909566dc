"""Text that is being edited: its caret, its selection and its earlier states."""

import re
import unicodedata
from typing import NamedTuple

from arcade import key

_UNWANTED = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_WORD = re.compile(r"\w+|\s+|[^\w\s]")
_JOINER = "\u200d"
_MOST_UNDONE = 200


class _State(NamedTuple):
    text: str
    caret: int
    anchor: int


class TextBuffer:
    """Editable text with undo. The selection lies between the anchor and the caret."""

    def __init__(self, text: str, limit: int, *, multiline: bool) -> None:
        self.text, self.caret, self.anchor = text, len(text), len(text)
        self.limit, self.multiline = limit, multiline
        self.overflowed = False
        """Whether the last insertion was cut at the limit."""
        self._past: list[_State] = []
        self._future: list[_State] = []
        self._typed_to: int | None = None

    @property
    def span(self) -> tuple[int, int]:
        """Where the selection starts and ends."""
        return min(self.caret, self.anchor), max(self.caret, self.anchor)

    @property
    def selected(self) -> str:
        """The selected text."""
        return self.text[slice(*self.span)]

    def place(self, index: int, *, select: bool = False) -> None:
        """Put the caret somewhere, perhaps stretching the selection."""
        self.caret, self.overflowed = index, False
        self.anchor = self.anchor if select else index

    def select_all(self) -> None:
        """Select the whole text."""
        self.anchor, self.caret = 0, len(self.text)

    def select_word(self) -> None:
        """Select the word at the caret."""
        spans = (word.span() for word in _WORD.finditer(self.text))
        at = min(self.caret, len(self.text) - 1)
        self.anchor, self.caret = next((span for span in spans if span[1] > at), (0, 0))

    def insert(self, text: str) -> None:
        """Replace the selection. A word that is typed is undone as one."""
        start, end = self.span
        room = max(0, self.limit - len(self.text) + end - start)
        text = self._cleaned(text[: 2 * room + 2])
        kept, self.overflowed = text[:room], len(text) > room
        if not kept and start == end:
            return
        if not (kept.isalnum() and start == end == self._typed_to):
            self._past = [*self._past[-_MOST_UNDONE:], self._state()]
        self._future = []
        self.text = self.text[:start] + kept + self.text[end:]
        self.caret = self.anchor = start + len(kept)
        self._typed_to = self.caret if len(kept) == 1 else None

    def erase(self, motion: int) -> None:
        """Remove the selection, or else what a motion would pass over."""
        if not self.selected:
            self.place(self.after(motion), select=True)
        self.insert("")

    def undo(self) -> None:
        """Undo the last change."""
        self._restore(self._past, self._future)

    def redo(self) -> None:
        """Redo the last change that was undone."""
        self._restore(self._future, self._past)

    def after(self, motion: int) -> int:
        """Return the caret's place after a motion by character, by word, or to either end."""
        text, caret = self.text, self.caret
        if motion in (key.MOTION_LEFT, key.MOTION_RIGHT):
            ahead = range(caret + 1, len(text)) if motion == key.MOTION_RIGHT else None
            places = range(caret - 1, 0, -1) if ahead is None else ahead
            return next(filter(self.between_letters, places), 0 if ahead is None else len(text))
        words = [word.span() for word in _WORD.finditer(text) if not word[0].isspace()]
        if motion == key.MOTION_NEXT_WORD:
            return next((end for _start, end in words if end > caret), len(text))
        if motion == key.MOTION_PREVIOUS_WORD:
            return next((start for start, _end in reversed(words) if start < caret), 0)
        ends = {key.MOTION_BEGINNING_OF_FILE: 0, key.MOTION_END_OF_FILE: len(text)}
        return ends.get(motion, caret)

    def between_letters(self, index: int) -> bool:
        """Say whether a caret there leaves an accent with its letter, and an emoji whole."""
        if not 0 < index < len(self.text):
            return True
        pair = self.text[index - 1 : index + 1]
        skin_tone = "\U0001f3fb" <= pair[1] <= "\U0001f3ff"
        return not (_JOINER in pair or skin_tone or unicodedata.category(pair[1]) in ("Mn", "Me"))

    def _cleaned(self, text: str) -> str:
        """Return typed or pasted text without what cannot be shown or saved."""
        lines = re.split(r"\r\n|[\r\n\u2028\u2029]", text.replace("\t", " "))
        text = "\n".join(lines) if self.multiline else " ".join(filter(None, lines))
        return unicodedata.normalize("NFC", _UNWANTED.sub("", text))

    def _state(self) -> _State:
        return _State(self.text, self.caret, self.anchor)

    def _restore(self, source: list[_State], target: list[_State]) -> None:
        """Restore the last state of `source`, and push the present one onto `target`."""
        if source:
            target.append(self._state())
            self.text, self.caret, self.anchor = source.pop()
            self._typed_to, self.overflowed = None, False
