// A player's card: piece, name, standing, presence and clock.

import { LONGEST_NAME } from "./dialogs.js";
import { _, html, icon, isOver, memory, minutes, svg, write } from "./dom.js";

const LOW = 10;

/** Spell a clock. It shows zero only when the time is up. */
function shown(seconds) {
  const tenths = Math.ceil(10 * seconds);
  return tenths < 10 * LOW ? `0:0${(tenths / 10).toFixed(1)}` : minutes(seconds);
}

export class Card {
  side = null;
  #standing = html("div", { class: "standing" });
  #piece = svg("svg", { viewBox: "-45 -45 90 90", class: "piece" });
  #name = html("bdi", { class: "name" });
  #note = html("span", { class: "note" });
  #clock = html("div", { class: "clock", role: "timer" });
  #rename;
  #field;

  /** `kind` is the game's class of board. `rename()` asks for a name, and `name(text)` gives it. */
  constructor(place, kind, { rename, name }) {
    this.kind = kind;
    const label = _("Your name");
    const attributes = { class: "rename", "aria-label": label, onclick: rename };
    this.#rename = html("button", attributes, icon("pencil"));
    const field = this.#field = html("input", {
      class: "name-field",
      placeholder: label,
      "aria-label": label,
      maxlength: LONGEST_NAME,
      autocomplete: "nickname",
      hidden: "",
      onchange: () => name(field.value),
      onkeydown: ({ key, isComposing }) => {
        if (key === "Enter" && !isComposing) name(field.value);
      },
    });
    const who = html("div", { class: "who" }, this.#name, field, this.#rename, this.#note);
    const middle = html("div", { class: "middle" }, who, this.#standing);
    this.element = html("section", { class: `card ${place}` }, this.#piece, middle, this.#clock);
  }

  /** The slot of the marble that was won last. */
  get slot() {
    return [...this.#standing.querySelectorAll(".black, .white")].at(-1);
  }

  /** The name that is in the field, and has not been given yet. */
  get draftName() {
    return this.#field.hidden ? "" : this.#field.value.trim();
  }

  show(state, side) {
    const yours = side === state.you, asking = yours && !state.names[side] && !isOver(state);
    if (asking && this.#field.hidden) this.#field.value = memory.get("name") ?? "";
    // One person may open both links, to check them.
    if (asking && this.#field.value === state.names[1 - side]) this.#field.value = "";
    this.#field.hidden = !asking;
    this.#name.hidden = asking;
    if (side !== this.side) this.#piece.replaceChildren(this.kind.piece(side));
    this.side = side;
    write(this.#name, yours && !state.names[side] ? _("You") : state.page.players[side]);
    write(this.#note, state.present[side] ? "" : _("Away"));
    this.#rename.hidden = asking || !yours || !state.may_rename;
    this.#clock.hidden = !state.left;
    this.element.classList.toggle("active", !isOver(state) && state.mover === side);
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
