"""The browser edition: the controllers of `game.app`, run in a web worker under Pyodide."""
