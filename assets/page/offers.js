// The other side's offer, as a speech bubble with its two answers.

import { _, button, html } from "./dom.js";
import { row, say } from "./dialogs.js";
import { sound } from "./sounds.js";

const WORDS = {
  "draw": {
    asked: (name) => _("{name} offers a draw", { name }),
    waiting: _("You have offered a draw"),
    declined: _("The draw is declined"),
  },
  "take-back": {
    asked: (name) => _("{name} asks to take a move back", { name }),
    waiting: _("You have asked to take a move back"),
    declined: _("The move stands"),
  },
  "rematch": {
    asked: (name) => _("{name} wants a rematch", { name }),
    waiting: _("You have asked for a rematch"),
    declined: _("The rematch is declined"),
  },
};

/** Say what the reader has offered, if anything. */
export function ownOffer({ offered, you }) {
  return offered?.side === you ? WORDS[offered.offer].waiting : null;
}

export class Bubble {
  element = html("div", { class: "bubble", role: "alert" });
  #asked = null;
  #declined = null;

  constructor(send) {
    this.send = send;
  }

  show({ offered, declined, you, page }) {
    const refused = declined?.side === you ? declined.offer : null;
    if (refused && refused !== this.#declined) say(WORDS[refused].declined);
    this.#declined = refused;
    const offer = you !== null && offered?.side === 1 - you ? offered.offer : null;
    if (offer === this.#asked) return;
    this.#asked = offer;
    if (!offer) return this.element.replaceChildren();
    const reply = (accept) => () => this.send({ type: "reply", offer, accept });
    this.element.replaceChildren(
      html("p", {}, WORDS[offer].asked(page.players[offered.side])),
      row(button(_("Decline"), reply(false)), button(_("Accept"), reply(true), { primary: true })),
    );
    sound("offer");
  }
}
