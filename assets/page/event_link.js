// What ties a game's page to its event: the way back, and being called to the next game.

import { Connection } from "./connection.js";
import { given } from "./dom.js";

let connection = null;
let leaving = false;

/** Go to the reader's page of the event. It is undefined for a game outside one. */
export const backToEvent = given.event_path && (() => {
  // It waits for an answer: a browser's own page for a server that is down would not come back.
  leaving = true;
  connection.send({ type: "ping" });
});

/** Open the game that the reader has to play, if there is one and this is not it. */
export function goToGame({ seat, to_play }, eventPath) {
  if (to_play && seat !== given.path) location.replace(`${eventPath}/games/${to_play}`);
}

/** From now on, leave this game as soon as the reader has another to play. */
export function followEvent() {
  const path = given.event_path;
  const heard = (message) => leaving ? location.replace(path) : goToGame(message, path);
  if (path) connection ??= new Connection(heard, () => {}, location.origin + path);
}
