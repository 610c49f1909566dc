"""The balance of the shipped sounds."""

import wave

import numpy as np
import pytest

from game.resources import ASSETS

NAMES = sorted(path.stem for path in (ASSETS / "sounds").glob("*.wav"))


@pytest.fixture
def display():
    """These tests need none."""


def loudness(name, above=0):
    """The level in decibels of a sound's loudest 400 ms, leaving out what is under a frequency."""
    with wave.open(str(ASSETS / "sounds" / f"{name}.wav")) as file:
        rate, samples = file.getframerate(), np.frombuffer(file.readframes(10**6), "<i2") / 32768
    heard = np.fft.rfftfreq(len(samples), 1 / rate) >= above
    energy = np.cumsum(np.pad(np.fft.irfft(np.fft.rfft(samples) * heard) ** 2, (1, 0)))
    window = int(0.4 * rate)
    return 10 * np.log10((energy[window:] - energy[:-window]).max() / window)


@pytest.mark.parametrize("name", NAMES)
def test_a_laptop_plays_every_sound(name):
    assert loudness(name) - loudness(name, above=300) < 2


@pytest.mark.parametrize("above", [0, 300])
def test_the_sounds_are_in_balance(above):
    level = {name: loudness(name, above) for name in NAMES}
    for name in ("fall", "push", "tremble", "refusal"):
        assert level[name] == pytest.approx(level["step"], abs=2), name
    assert level["ejection"] > level["push"] + 2
    assert level["win"] > max(level["loss"], level["draw"]) + 2
