"""An event loop on a thread of its own, so that no network ever holds up a window or a prompt."""

import asyncio
import contextlib
import threading
from collections.abc import Callable, Coroutine

_LONGEST_STOP = 3


class LoopThread:
    """Runs one coroutine until it returns or is stopped."""

    def __init__(self, main: Callable[[], Coroutine[None, None, None]]) -> None:
        self._failure: Exception | None = None
        self._loop = asyncio.new_event_loop()
        self._task = self._loop.create_task(main())
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def call(self, function: Callable[[], object]) -> None:
        """Have a function run on the loop, unless that has ended."""
        with contextlib.suppress(RuntimeError):
            self._loop.call_soon_threadsafe(function)

    def check(self) -> None:
        """Raise, once, an error that ended the coroutine."""
        if failure := self._failure:
            self._failure = None
            raise failure

    def stop(self) -> None:
        """Cancel the coroutine, and wait for it to tidy up."""
        self.call(self._task.cancel)
        self._thread.join(_LONGEST_STOP)

    def _run(self) -> None:
        """Run the event loop until the coroutine ends."""
        try:
            with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
                runner.get_loop().run_until_complete(self._task)
        except asyncio.CancelledError:
            pass
        except Exception as error:
            self._failure = error
