// The end of a game, once its last move has been seen.

import { _, button, html, icon } from "./dom.js";
import { backToEvent } from "./event_link.js";
import { confetti } from "./motion.js";
import { sound } from "./sounds.js";
import { download } from "./toolbar.js";

/** The milliseconds before an event's player is taken to the standings, unless the card is closed. */
const TO_STANDINGS = 8000;

export class Result {
  element = html("div", { class: "card result", hidden: "" });
  #timer = 0;
  #record = null;
  #rematch;

  constructor(board, send) {
    this.board = board;
    const ask = () => send({ type: "offer", offer: "rematch" });
    this.#rematch = button(_("Rematch"), ask, { glyph: "repeat", primary: true });
  }

  announce(state, delay, justNow) {
    const seated = state.you !== null;
    this.#record = null;
    this.#timer = setTimeout(() => {
      const { winner } = state.page, lost = seated && winner === 1 - state.you;
      this.element.hidden = false;
      if (backToEvent && seated && justNow) this.#timer = setTimeout(backToEvent, TO_STANDINGS);
      if (state.result === "*" || state.overruled) return;
      sound(winner === null ? "draw" : lost ? "loss" : "win");
      if (winner === null || lost) return;
      confetti(this.board.effects);
    }, delay);
  }

  /** Keep the card true to the state, in which a name may have been corrected. */
  show(state, connected) {
    const { page } = state, rematch = page.tools.find(({ name }) => name === "rematch");
    this.#rematch.disabled = !(connected && (rematch?.command || page.question));
    this.#rematch.hidden = !rematch;
    if (!page.record || page.record === this.#record) return;
    this.#record = page.record;
    const [headline, reason] = page.verdict;
    const close = { class: "close", "aria-label": _("Close"), onclick: () => this.hide() };
    const back = backToEvent &&
      button(_("Standings"), backToEvent, { glyph: "trophy", primary: true });
    this.element.replaceChildren(
      html("button", close, icon("x")),
      html("h2", {}, headline),
      html("p", {}, reason),
      html("div", { class: "menu" }, this.#rematch, back, download(state)),
    );
  }

  hide() {
    clearTimeout(this.#timer);
    this.element.hidden = true;
  }
}
