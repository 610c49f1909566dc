"""A `LibraryJob`'s process. It reads one request, and prints a line of JSON for each step."""

import contextlib
import json
import os
import sys
from dataclasses import asdict
from pathlib import Path

from game.i18n import set_language
from game.records import Hints
from game.records.reader import collect_garbage_rarely
from game.storage.library import Library, LibraryError


def main() -> None:
    """Import or refresh, until that is done or the parent closes the pipe."""
    folder, language, paths, hints, repeats = json.load(sys.stdin)
    set_language(language)
    collect_garbage_rarely()
    with contextlib.suppress(AttributeError):  # Windows has no such call.
        os.nice(5)
    library = Library(Path(folder))
    adding = library.adding([*map(Path, paths)], Hints(*hints), repeats=repeats)
    try:
        for step in adding if paths else library.refreshing():
            print(json.dumps(asdict(step)), flush=True)
    except LibraryError as error:
        print(json.dumps(str(error)))
    except BrokenPipeError:
        os._exit(1)


if __name__ == "__main__":
    main()
