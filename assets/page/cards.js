// A player's card: piece, name, standing, presence and clock.

import { _, html, icon, svg, write } from "./dom.js";

const LOW = 10;

/** Spell a clock. It shows zero only when the time is up. */
function shown(seconds) {
  const tenths = Math.ceil(10 * seconds), whole = Math.ceil(seconds);
  if (tenths < 10 * LOW) return `0:0${(tenths / 10).toFixed(1)}`;
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

export class Card {
  side = null;
  #standing = html("div", { class: "standing" });
  #piece = svg("svg", { viewBox: "-45 -45 90 90", class: "piece" });
  #name = html("bdi", { class: "name" });
  #note = html("span", { class: "note" });
  #clock = html("div", { class: "clock", role: "timer" });
  #rename;

  /** `kind` is the game's class of board. */
  constructor(place, kind, rename) {
    this.kind = kind;
    const label = _("Your name");
    const attributes = { class: "rename", "aria-label": label, onclick: rename };
    this.#rename = html("button", attributes, icon("pencil"));
    const who = html("div", { class: "who" }, this.#name, this.#rename, this.#note);
    const middle = html("div", { class: "middle" }, who, this.#standing);
    this.element = html("section", { class: `card ${place}` }, this.#piece, middle, this.#clock);
  }

  /** The slot of the marble that was won last. */
  get slot() {
    return [...this.#standing.querySelectorAll(".black, .white")].at(-1);
  }

  show(state, side) {
    const yours = side === state.you;
    if (side !== this.side) this.#piece.replaceChildren(this.kind.piece(side));
    this.side = side;
    write(this.#name, yours && !state.names[side] ? _("You") : state.page.players[side]);
    write(this.#note, state.present[side] ? "" : _("Away"));
    this.#rename.hidden = !yours;
    this.#clock.hidden = !state.left;
    this.element.classList.toggle("active", state.result === "*" && state.mover === side);
  }

  showStanding(scene) {
    this.#standing.replaceChildren(this.kind.standing(scene, this.side));
  }

  /** Show the clock, some seconds after a state. Only the server says that a flag has fallen. */
  tick({ left, running }, elapsed) {
    if (!left) return;
    const seconds = Math.max(0, left[this.side] - (running === this.side ? elapsed : 0));
    write(this.#clock, shown(seconds));
    this.#clock.classList.toggle("low", seconds < LOW);
  }
}
