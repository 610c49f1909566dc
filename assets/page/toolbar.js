// The row of icons, each with a tooltip and a key, and the menu behind the last.

import { _, button, given, html, icon, isOver } from "./dom.js";
import { confirm, dialog, showRules } from "./dialogs.js";
import { link } from "./connection.js";
import { isMuted, toggleSound } from "./sounds.js";

/** Return a link that saves the record. A finished game's needs no server. */
export function download({ page, date }) {
  const href = page.record ? URL.createObjectURL(new Blob([page.record])) : `${link}/record`;
  const attributes = { class: "button", href, download: `${page.game}-${date}.pgn` };
  return html("a", attributes, icon("download"), _("Download"));
}

/** Return a link that saves every game of a link. */
export function downloadAll(link) {
  const attributes = { class: "button", href: `${link}/records`, download: "" };
  return html("a", attributes, icon("download"), _("Download every game"));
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
      "call-off": this.#tool("circle-x", _("Call off"), null, () => this.#callOff()),
      "more": this.#tool("ellipsis", _("More"), null, () => this.#menu()),
    };
  }

  show(state, connected) {
    this.#state = state;
    const { tools } = this, seated = state.you !== null, over = isOver(state);
    for (const offer of ["take-back", "rematch", "draw"]) {
      tools[offer].disabled = !(connected && state.may_offer.includes(offer));
    }
    tools["take-back"].hidden = !seated || over;
    tools.rematch.hidden = !seated || !over;
    tools.draw.hidden = !seated || !given.draws;
    tools.resign.hidden = !seated || state.may_call_off;
    tools["call-off"].hidden = !state.may_call_off;
    tools.resign.disabled = tools["call-off"].disabled = over || !connected;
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
    const resign = button(_("Resign"), () => this.game.send({ type: "resign" }));
    confirm(_("Resign this game?"), _("{name} will win.", { name: page.players[1 - you] }), resign);
  }

  #callOff() {
    const callOff = button(_("Call off"), () => this.game.send({ type: "call-off" }));
    confirm(_("Call this game off?"), _("Nobody wins or loses."), callOff);
  }

  #menu() {
    const { game } = this, state = this.#state;
    const [sound, glyph] = isMuted()
      ? [_("Turn the sound on"), "volume-2"]
      : [_("Turn the sound off"), "volume-x"];
    const entries = [
      state.may_rename && button(_("Your name"), game.rename, { glyph: "pencil" }),
      game.turn && button(_("Turn board"), game.turn, { glyph: "rotate-cw" }),
      button(sound, toggleSound, { glyph }),
      download(state),
      state.round > 0 && downloadAll(link),
      button(_("Close"), null, { glyph: "x" }),
    ];
    dialog(state.page.title, html("div", { class: "menu" }, entries));
  }
}
