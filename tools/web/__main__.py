"""Builds the browser edition, and serves it if asked."""

import argparse
import contextlib
import sys
import threading
from pathlib import Path

from tools.web.cache import ROOT, BuildError
from tools.web.serving import served
from tools.web.site import site_files, write_site


def main() -> None:
    """Build, or exit with what went wrong."""
    parser = argparse.ArgumentParser(prog="python -m tools.web", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "dist/web")
    parser.add_argument("--serve", action="store_true", help="then serve it on this machine")
    parser.add_argument("--port", type=int, default=8000)
    arguments = parser.parse_args()
    try:
        write_site(files := site_files(), arguments.folder)
        print(f"{arguments.folder}: {sum(map(len, files.values())) / 1e6:.1f} MB")
        if arguments.serve:
            with served(arguments.folder, arguments.port) as address:
                print(f"Open {address} (Ctrl+C stops)", flush=True)
                with contextlib.suppress(KeyboardInterrupt):
                    threading.Event().wait()
    except (BuildError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
