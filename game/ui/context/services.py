"""The objects that all screens share."""

import math

from game.app.background import BackgroundReviews
from game.engine.ugi.client import child_engine
from game.i18n import set_language
from game.session.setup import Setup
from game.storage.profile import Profile
from game.storage.settings import SPEEDS, Settings
from game.study.analysis_queue import AnalysisQueue
from game.ui.platform import clipboard
from game.ui.platform.base_window import BaseWindow
from game.ui.platform.sound import Sound, SoundPlayer


class Services:
    """The player's files, the analysis engines, the sound, the clipboard and the time."""

    def __init__(
        self, window: BaseWindow, setup: Setup | None = None, analyst: str | None = None
    ) -> None:
        self.canvas = window.ui_canvas
        self.profile = Profile()
        self.background_reviews = BackgroundReviews(self.profile)
        self.sound_player = SoundPlayer()
        self.hint_queue = AnalysisQueue(child_engine)
        """Our engine, for hints and exercises."""
        self.time = 0.0
        """The seconds that have passed, however few frames were drawn in them."""
        self._window = window
        self._setup = setup or self.settings.menu
        self._given_command = analyst
        self._study_queue = self.hint_queue
        self._apply_settings()

    @property
    def settings(self) -> Settings:
        """The player's settings."""
        return self.profile.settings.value

    @property
    def setup(self) -> Setup:
        """The menu's choices, which are remembered."""
        return self._setup

    @setup.setter
    def setup(self, setup: Setup) -> None:
        self._setup = setup
        self.profile.settings.change(menu=setup)

    @property
    def speed(self) -> float:
        """How fast animations run; zero when they are off."""
        return SPEEDS[self.settings.animations]

    def animation_age(self, age: float) -> float:
        """Scale an animation's age by the speed. With animations off it is infinite."""
        return age * self.speed if self.speed else math.inf

    @property
    def study_queue(self) -> AnalysisQueue:
        """The engine that reviews and analyses: ours, unless another has been chosen."""
        return self._study_queue

    @property
    def analysis_queues(self) -> set[AnalysisQueue]:
        """Both queues, which are one unless the study uses another engine."""
        return {self.hint_queue, self._study_queue}

    @property
    def needs_redraw(self) -> bool:
        """Whether the next frame would differ from the one on screen."""
        return self._window.needs_redraw

    def repaint(self, needed: bool = True) -> None:
        """Have the next frame drawn."""
        self._window.needs_redraw |= needed

    def change_settings(self, **changes: object) -> None:
        """Change some settings, and remember them."""
        self.profile.settings.change(**changes)
        self._apply_settings()

    def sound(self, sound: Sound) -> None:
        """Play a sound."""
        self.sound_player.play(sound, self.settings.volume)

    def copy(self, text: str) -> None:
        """Put text on the clipboard."""
        clipboard.copy(self._window, text)

    def pasted(self) -> str:
        """Return the clipboard's text."""
        return clipboard.paste(self._window)

    def close_engines(self) -> None:
        """End the analysis engines to free their memory. The next job starts one again."""
        for queue in self.analysis_queues:
            queue.close()

    def _apply_settings(self) -> None:
        """Apply the language, the full screen and the choice of the study's engine."""
        settings = self.settings
        set_language(settings.language)
        self._window.apply_fullscreen(settings.fullscreen)
        listed = settings.engine_seat(settings.analyst)
        command = self._given_command or (listed.command if listed else None)
        if command != self._study_queue.client.command:
            self.close_engines()
            self._study_queue = AnalysisQueue(child_engine, command) if command else self.hint_queue
        self.repaint()
