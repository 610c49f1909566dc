// What both sides are told while the side to move is away, and the button that claims the game.

import { _, button, html, minutes } from "./dom.js";

export class Absence {
  element = html("div", { class: "bubble", role: "alert" });
  /** The wait in words, or null. */
  caption = null;

  constructor(send) {
    this.send = send;
  }

  /** `left` is the seconds until the game can be claimed, or null. */
  show({ mover, you, page }, left, connected) {
    const yours = you === 1 - mover, claimable = yours && left === 0 && connected;
    const fields = { name: page.players[1 - mover], time: minutes(left) };
    const [soon, now] = yours
      ? [_("You can claim the game in {time}", fields), _("You can claim the game")]
      : [_("{name} can claim the game in {time}", fields), _("{name} can claim the game", fields)];
    this.caption = left === null ? null : left ? soon : now;
    if (!claimable) return this.element.replaceChildren();
    if (this.element.firstChild) return;
    this.element.append(
      html("p", {}, _("{name} left the game", { name: page.players[mover] })),
      button(_("Claim the game"), () => this.send({ type: "claim" }), { primary: true }),
    );
  }
}
