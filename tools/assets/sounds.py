"""Synthesises the game's sounds from decaying partials and filtered noise: `make sounds`."""

import wave
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from game.resources import ASSETS

Samples = NDArray[np.float64]

RATE = 24_000
SHORTEST = RATE
"""PulseAudio drops a sound that is too short to fill its buffer, so silence is added."""
_WOOD = ((1, 1), (2.45, 0.4), (4.1, 0.15))
_GLASS = ((1, 1), (1.52, 0.6), (2.31, 0.35))
_CHIME = ((1, 1), (2, 0.25), (3, 0.08), (4.02, 0.05))
# A laptop plays little under 300 Hz, so a low pitch is carried by its harmonics.
_THUD = ((1, 0.3), (4, 1), (5, 0.7), (6, 0.4))
_BUZZ = ((1, 0.3), (2, 1), (3, 0.6), (4, 0.3))


def _times(decay: float) -> Samples:
    """Return the time of each sample, until a sound with this decay time is inaudible."""
    return np.arange(int(7 * decay * RATE), dtype=np.float64) / RATE


def _envelope(decay: float, attack: float) -> Samples:
    """Return an amplitude that rises linearly, then decays exponentially."""
    times = _times(decay)
    return np.asarray(np.minimum(1, times / attack) * np.exp(-times / decay))


def _strike(pitch: float, decay: float, partials: Sequence[tuple[float, float]]) -> Samples:
    """Return the ring of a struck object. Higher partials decay faster."""
    times = _times(decay)
    tones = (
        level
        * np.sin(2 * np.pi * pitch * ratio * times)
        * np.exp(-times * (ratio - 1) / (3 * decay))
        for ratio, level in partials
    )
    return np.asarray(sum(tones) * _envelope(decay, 0.0015))


def _noise(pitch: float, decay: float, attack: float = 0.001) -> Samples:
    """Return a burst of noise in the octave around a pitch."""
    envelope = _envelope(decay, attack)
    spectrum = np.fft.rfft(np.random.default_rng(int(pitch)).normal(size=len(envelope)))
    octaves = np.log2((np.fft.rfftfreq(len(envelope), 1 / RATE) + 1) / pitch)
    band = np.fft.irfft(spectrum * np.exp(-(octaves**2)), len(envelope))
    return np.asarray(band / np.abs(band).max() * envelope)


def _mix(peak: float, *parts: tuple[float, float, Samples]) -> Samples:
    """Add sounds, each at its moment and level, and scale the whole to a peak."""
    whole = np.zeros(max(int(moment * RATE) + len(part) for moment, _, part in parts))
    for moment, level, part in parts:
        whole[int(moment * RATE) :][: len(part)] += level * part
    return np.asarray(whole * peak / np.abs(whole).max())


def _tune(beat: float, *semitones: int, peak: float = 0.6) -> Samples:
    """Return a chimed melody. Its notes are semitones from the C above middle C."""
    notes = (_strike(523.25 * 2 ** (semitone / 12), 0.16, _CHIME) for semitone in semitones)
    return _mix(peak, *((beat * index, 1, note) for index, note in enumerate(notes)))


def sounds() -> dict[str, Samples]:
    """Return every sound by its name. Their timings match the animations in the theme."""
    cracks = [(0.045 * n, 0.9 - 0.15 * n, _noise(2600 - 330 * n, 0.009)) for n in range(4)]
    bounces = [(t, 0.6**n, _strike(1150, 0.014, _GLASS)) for n, t in enumerate((0.14, 0.28, 0.35))]
    heartbeats = ((0, 110), (0.16, 92), (0.55, 110), (0.71, 92))
    return {
        "step": _mix(0.7, (0, 1, _strike(330, 0.024, _WOOD)), (0, 0.3, _noise(1900, 0.004))),
        "fall": _mix(
            0.46,
            *cracks,
            (0.2, 0.9, _noise(560, 0.09, 0.05)),
            (0.42, 0.4, _strike(92, 0.05, _THUD)),
        ),
        "roll": _mix(
            0.55, (0, 0.7, _noise(520, 0.07, 0.14)), (0.28, 1, _strike(760, 0.012, _WOOD))
        ),
        "push": _mix(
            0.85,
            (0, 1, _strike(2100, 0.011, _GLASS)),
            (0, 0.4, _strike(150, 0.035, _THUD)),
            (0.04, 0.7, _noise(480, 0.08, 0.14)),
        ),
        "ejection": _mix(0.9, *bounces, (0.14, 0.9, _strike(125, 0.07, _THUD))),
        "slot": _mix(
            0.6,
            *(
                (0.09 * n, 0.3 + 0.08 * min(n, 5 - n), _noise(420 + 25 * n, 0.04, 0.05))
                for n in range(6)
            ),
            (0.68, 1, _strike(1320, 0.012, _GLASS)),
            (0.7, 0.5, _strike(784, 0.07, _CHIME)),
        ),
        "tremble": _mix(0.5, *((t, 1 - t / 2, _strike(f, 0.04, _THUD)) for t, f in heartbeats)),
        "refusal": _mix(
            0.5, (0, 1, _strike(196, 0.03, _BUZZ)), (0.1, 1, _strike(165, 0.04, _BUZZ))
        ),
        "win": _tune(0.11, 0, 4, 7, 12),
        "loss": _tune(0.2, -5, -9, -12, peak=0.38),
        "draw": _tune(0.18, -5, -5, peak=0.38),
        "star": _mix(0.6, (0, 1, _tune(0.05, 12, 19)), (0, 0.15, _noise(7000, 0.06, 0.03))),
        "tick": _mix(0.3, (0, 1, _strike(1500, 0.008, _WOOD))),
        "solved": _tune(0.09, 7, 12),
    }


def main() -> None:
    """Write the sounds as 16-bit mono WAV files."""
    folder = ASSETS / "sounds"
    folder.mkdir(exist_ok=True)
    for name, samples in sounds().items():
        with wave.open(str(folder / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            padded = np.pad(samples, (0, max(0, SHORTEST - len(samples))))
            file.writeframes((padded * 32767).astype("<i2").tobytes())


if __name__ == "__main__":
    main()
