// Runs `game.web.engine_host`: one search at a time. It replies with an answer, or a fault's text.

import { startPython } from "./python.js";

const host = startPython().then((python) => python.pyimport("game.web.engine_host").EngineHost());

globalThis.onmessage = async ({ data }) => {
  try {
    postMessage(JSON.parse((await host).search(JSON.stringify(data))));
  } catch (error) {
    postMessage(String(error).trim().split("\n").at(-1));
  }
};
