"""Plays sounds. If there is no audio device, or it fails, the game stays silent."""

from enum import Enum
from pathlib import Path

from pyglet import media

from game.resources import ASSETS


class Sound(Enum):
    """The sounds, which `tools.assets.sounds` synthesises."""

    STEP = "step"
    FALL = "fall"
    ROLL = "roll"
    PUSH = "push"
    EJECTION = "ejection"
    SLOT = "slot"
    TREMBLE = "tremble"
    REFUSAL = "refusal"
    WIN = "win"
    LOSS = "loss"
    DRAW = "draw"
    STAR = "star"
    TICK = "tick"
    SOLVED = "solved"

    @property
    def path(self) -> Path:
        """The sound's file."""
        return ASSETS / "sounds" / f"{self.value}.wav"


def audio_driver() -> str | None:
    """Name the driver that plays sounds, if there is one."""
    name = type(media.get_audio_driver()).__name__  # type: ignore[no-untyped-call]
    return None if name in ("SilentDriver", "NoneType") else name


class SoundPlayer:
    """Reuses one pyglet player for each sound, so that a long session opens no more of them."""

    def __init__(self) -> None:
        self._players: dict[Sound, tuple[media.Player, media.Source]] = {}
        self._mute = False

    def play(self, sound: Sound, volume: int) -> None:
        """Start a sound, at a volume out of 100."""
        if self._mute or not volume:
            return
        try:
            self._mute = not audio_driver()
            if not self._mute:
                self._start(sound, (volume / 100) ** 2)  # Squared, to match perceived loudness.
        except Exception:  # Each audio driver fails in its own way.
            self._mute = True

    def _start(self, sound: Sound, gain: float) -> None:
        """Play a sound from its beginning, loading it the first time."""
        if sound not in self._players:
            self._players[sound] = media.Player(), media.load(str(sound.path), streaming=False)
        player, source = self._players[sound]
        if player.source:
            player.seek(0)
        else:
            player.queue(source)
        player.volume = gain
        player.play()
