"""Runs Python in a worker of the built site, for tests and measurements."""

from typing import Any, TypeVar

import msgspec
from playwright.sync_api import Page

from game.engine.bench import CASES, Case

T = TypeVar("T")
# JavaScript that starts a worker, and gives a function that runs Python there.
START = """async () => {
  const module = new URL("python.js", document.querySelector("script[type=module]").src);
  const source = `
    import { startPython } from "${module}";
    const python = startPython();
    onmessage = ({ data }) => python.then((python) => python.runPython(data)).then(
      (value) => postMessage({ value }), (error) => postMessage({ error: String(error) }));`;
  const worker = new Worker(
    URL.createObjectURL(new Blob([source], { type: "text/javascript" })), { type: "module" });
  return (code) => new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => data.error ? reject(data.error) : resolve(data.value);
    worker.onerror = ({ message }) => reject(message);
    worker.postMessage(code);
  });
}"""


class BrowserBackend:
    """The site's engine, as a subject of `game.engine.bench`."""

    name = "browser"

    def __init__(self, page: Page) -> None:
        self._run = page.evaluate_handle(START)
        self.run("import json\nfrom game.engine import bench, native")
        self.run("subject = bench.OwnBackend(native.NativeBackend())")

    def run(self, code: str) -> Any:
        """Run some statements, and return the last one's value if it is a number or a string."""
        return self._run.evaluate("(run, code) => run(code)", code)

    def perft(self, case: Case) -> int:
        return self._call("perft", case, int)

    def think(self, case: Case) -> tuple[int, int]:
        return self._call("think", case, tuple[int, int])

    def signature(self, case: Case) -> int:
        return self._call("signature", case, int)

    def _call(self, method: str, case: Case, kind: type[T]) -> T:
        """Call the method of that name in the worker."""
        text = self.run(f"json.dumps(subject.{method}(bench.CASES[{CASES.index(case)}]))")
        return msgspec.json.decode(text, type=kind)
