// A player's card: piece, name, standing, presence and clock.

import { LONGEST_NAME } from "./dialogs.js";
import { _, given, html, icon, memory, minutes, svg, write } from "./dom.js";
import { face } from "./forms.js";
import { patch } from "./patch.js";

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
  #face = html("span");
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
    const names = [this.#face, this.#name, field, this.#rename];
    const who = html("div", { class: "who" }, names, this.#note);
    const parts = [this.#piece, who, this.#standing, this.#clock];
    this.element = html("section", { class: `card ${place}` }, parts);
  }

  /** The slot of the marble that was won last. */
  get slot() {
    return [...this.#standing.querySelectorAll(".black, .white")].at(-1);
  }

  /** The name that is in the field, and has not been given yet. */
  get draftName() {
    return this.#field.hidden ? "" : this.#field.value.trim();
  }

  /** Show a side. With a scene, show how it stands there too. */
  show(state, side, scene) {
    const { cards, over, active } = state.page, card = cards[side];
    const yours = side === state.you, asking = yours && !state.names[side] && !over;
    if (asking && this.#field.hidden) this.#field.value = memory.get("name") ?? "";
    // One person may open both links, to check them.
    if (asking && this.#field.value === state.names[1 - side]) this.#field.value = "";
    this.#field.hidden = !asking;
    this.#name.hidden = asking;
    if (side !== this.side) this.#piece.replaceChildren(this.kind.piece(side));
    this.side = side;
    this.#face.hidden = !state.ratings[side];
    patch(this.#face, face(given.game, state.ratings[side]));
    write(this.#name, card.name);
    write(this.#note, card.note);
    this.#rename.hidden = asking || !yours || !state.may_rename;
    this.#clock.hidden = card.seconds === null;
    this.element.classList.toggle("active", active === side);
    if (scene) this.#standing.replaceChildren(this.kind.standing(scene, side));
  }

  /** Show the clock, some seconds after a state. Only the server says that a flag has fallen. */
  tick({ page }, elapsed) {
    const card = page.cards[this.side];
    const seconds = Math.max(0, card.seconds - card.running * elapsed);
    write(this.#clock, shown(seconds));
    this.#clock.classList.toggle("low", seconds < LOW);
  }
}
