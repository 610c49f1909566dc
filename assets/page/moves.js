// The list of moves. Choosing one looks back at it.

import { _, html } from "./dom.js";

export class MoveList {
  #listed = "";

  constructor(look) {
    this.look = look;
    this.element = html("ol", { class: "card moves", "aria-label": _("Moves") });
  }

  show(moves, ply) {
    if (moves.join() !== this.#listed) this.#fill(moves);
    this.element.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = this.element.querySelectorAll("button")[ply - 1];
    current?.setAttribute("aria-current", "step");
    current?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  #fill(moves) {
    this.#listed = moves.join();
    // Page Up and Page Down walk the list, so Tab need not.
    const entry = (index) =>
      index < moves.length &&
      html("button", { tabindex: -1, onclick: () => this.look(index + 1) }, moves[index]);
    const rows = Array.from(
      { length: Math.ceil(moves.length / 2) },
      (_, n) => html("li", {}, html("span", {}, `${n + 1}`), entry(2 * n), entry(2 * n + 1)),
    );
    this.element.replaceChildren(...rows);
  }
}
