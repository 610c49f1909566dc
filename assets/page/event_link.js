// What ties a game's page to its event: the way back, and being called to the next game.

import { Connection } from "./connection.js";
import { given } from "./dom.js";

/** Go to the reader's page of the event. It is undefined for a game outside one. */
export const backToEvent = given.event_path && (() => location.replace(given.event_path));

let connection = null;

/** Open the game that the reader has to play, if there is one and this is not it. */
export function goToGame({ seat, to_play }, eventPath) {
  if (to_play && seat !== given.path) location.replace(`${eventPath}/games/${to_play}`);
}

/** From now on, leave this game as soon as the reader has another to play. */
export function followEvent() {
  if (!given.event_path) return;
  const heard = (message) => goToGame(message, given.event_path);
  connection ??= new Connection(heard, () => {}, location.origin + given.event_path);
}
