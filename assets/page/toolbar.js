// The row of icons, each with a tooltip and a key, and the menu behind the last.

import { _, button, given, html, icon } from "./dom.js";
import { askToResign, dialog, showRules } from "./dialogs.js";
import { link } from "./connection.js";
import { isMuted, toggleSound } from "./sounds.js";

/** Return a link that saves the record. A finished game's needs no server. */
export function download({ page, date }) {
  const href = page.record ? URL.createObjectURL(new Blob([page.record])) : `${link}/record`;
  const attributes = { class: "button", href, download: `${page.game}-${date}.pgn` };
  return html("a", attributes, icon("download"), _("Download"));
}

export class Toolbar {
  element = html("nav", { class: "toolbar" });
  #state = null;

  /** `game` has `send(message)`, `rename()`, and `turn()` if its board can be turned. */
  constructor(game) {
    this.game = game;
    const offer = (offer) => () => game.send({ type: "offer", offer });
    this.tools = {
      "take-back": this.#tool("undo-2", _("Ask to take back"), "u", offer("take-back")),
      "rematch": this.#tool("repeat", _("Rematch"), "m", offer("rematch")),
      "draw": this.#tool("handshake", _("Offer draw"), "d", offer("draw")),
      "rules": this.#tool("circle-help", _("Rules"), "r", showRules),
      "resign": this.#tool("flag", _("Resign"), null, () => this.#resign()),
      "more": this.#tool("ellipsis", _("More"), null, () => this.#menu()),
    };
  }

  show(state, connected) {
    this.#state = state;
    const { tools } = this, seated = state.you !== null, over = state.result !== "*";
    for (const offer of ["take-back", "rematch", "draw"]) {
      tools[offer].disabled = !(connected && state.may_offer.includes(offer));
    }
    tools["take-back"].hidden = !seated || over;
    tools.rematch.hidden = !seated || !over;
    tools.draw.hidden = !seated || !given.draws;
    tools.resign.hidden = !seated;
    tools.resign.disabled = over || !connected;
  }

  press(key) {
    Object.values(this.tools).find((tool) => tool.dataset.key === key.toUpperCase())?.click();
  }

  #tool(glyph, label, key, onclick) {
    const shortcut = key?.toUpperCase();
    const tip = html("span", { class: "tip" }, label, shortcut && html("kbd", {}, shortcut));
    const attributes = { "aria-label": label, "data-key": shortcut, onclick };
    return this.element.appendChild(html("button", attributes, icon(glyph), tip));
  }

  #resign() {
    const { page, you } = this.#state;
    askToResign(page.players[1 - you], () => this.game.send({ type: "resign" }));
  }

  #menu() {
    const { game } = this, state = this.#state;
    const [sound, glyph] = isMuted()
      ? [_("Turn the sound on"), "volume-2"]
      : [_("Turn the sound off"), "volume-x"];
    const entries = [
      state.you !== null && button(_("Your name"), game.rename, { glyph: "pencil" }),
      game.turn && button(_("Turn board"), game.turn, { glyph: "rotate-cw" }),
      button(sound, toggleSound, { glyph }),
      download(state),
      button(_("Close"), null, { glyph: "x" }),
    ];
    dialog(state.page.title, html("div", { class: "menu" }, entries));
  }
}
