// The row of icons, each with a tooltip and a key, and the menu behind the last.

import { _, button, html, icon } from "./dom.js";
import { dialog, runConfirmed, showRules } from "./dialogs.js";
import { link } from "./connection.js";
import { backToEvent } from "./event_link.js";
import { soundTool } from "./sounds.js";

/** Safari would add `.txt` to plain text. */
const FILE = { type: "application/x-chess-pgn" };

/** Return a link that saves the record. A finished game's needs no server. */
export function download({ page, date }) {
  const href = page.record ? URL.createObjectURL(new Blob([page.record], FILE)) : `${link}/record`;
  const attributes = { class: "button", href, download: `${page.game}-${date}.pgn` };
  return html("a", attributes, icon("download"), _("Download"));
}

/** Return a link that saves every game of a link. */
export function downloadAll(link) {
  const attributes = { class: "button", href: `${link}/records`, download: "" };
  return html("a", attributes, icon("download"), _("Download every game"));
}

/** The icon and the key of each of the controller's tools. */
const ICONS = {
  "take-back": ["undo-2", "U"],
  "rematch": ["repeat", "M"],
  "draw": ["handshake", "D"],
  "resign": ["flag"],
  "call-off": ["circle-x"],
};

export class Toolbar {
  element = html("nav", { class: "toolbar" });
  #state = null;
  #shown = "";

  /** `game` has `board`, `send(message)`, `look(ply)`, `rename()`, and perhaps `turn()`. */
  constructor(game) {
    this.game = game;
  }

  show(state, connected) {
    this.#state = state;
    const icons = state.page.ply < state.ply ? this.#steps() : this.#tools(connected);
    const shown = JSON.stringify([icons, icons.map((one) => Boolean(one.act))]);
    // The buttons stay, so that the keyboard's focus does.
    if (shown !== this.#shown) icons.forEach((one, index) => this.#paint(one, index));
    while (this.element.children.length > icons.length) this.element.lastChild.remove();
    icons.forEach(({ act }, index) => this.element.children[index].onclick = act);
    this.#shown = shown;
  }

  press(key) {
    [...this.element.children].find((tool) => tool.dataset.key === key.toUpperCase())?.click();
  }

  /** Return the buttons for looking back. */
  #steps() {
    const { ply, plies } = this.#state.page;
    const to = (target) => target >= 0 && target !== ply ? () => this.game.look(target) : null;
    return [
      { glyph: "skip-back", label: _("The start"), act: to(0) },
      { glyph: "chevron-left", label: _("Previous move"), act: to(ply - 1) },
      { glyph: "chevron-right", label: _("Next move"), act: to(ply + 1) },
      { glyph: "skip-forward", label: _("Back to the game"), act: to(plies) },
    ];
  }

  #tools(connected) {
    const { board } = this.game;
    const tools = this.#state.page.tools.filter(({ name }) => name in ICONS).map((tool) => {
      const [glyph, key] = ICONS[tool.name];
      if (tool.name === "take-back" && board.step) {
        return { glyph, key, label: _("Take back"), act: () => board.cancel() };
      }
      const act = connected && tool.command ? () => this.#use(tool) : null;
      return { glyph, key, label: tool.label, act };
    });
    if (backToEvent && (this.#state.page.over || this.#state.you === null)) {
      tools.push({ glyph: "trophy", key: "S", label: _("Standings"), act: backToEvent });
    }
    return [
      ...tools,
      { glyph: "circle-help", key: "R", label: _("Rules"), act: showRules },
      { glyph: "ellipsis", label: _("More"), act: () => this.#menu() },
    ];
  }

  #paint({ glyph, key = "", label, act }, index) {
    const element = this.element.children[index] ?? this.element.appendChild(html("button"));
    const tip = html("span", { class: "tip" }, label, key && html("kbd", {}, key));
    element.replaceChildren(icon(glyph), tip);
    element.setAttribute("aria-label", label);
    element.dataset.key = key;
    element.disabled = !act;
  }

  #use({ command, confirm }) {
    runConfirmed(confirm, () => this.game.send(command));
  }

  #menu() {
    const { game } = this, state = this.#state;
    const sound = soundTool();
    const entries = [
      state.may_rename && button(_("Your name"), game.rename, { glyph: "pencil" }),
      game.turn && button(_("Turn board"), game.turn, { glyph: "rotate-cw" }),
      button(sound.label, sound.run, sound),
      download(state),
      state.round > 0 && downloadAll(link),
      button(_("Close"), null, { glyph: "x" }),
    ];
    dialog(state.page.title, html("div", { class: "menu" }, entries));
  }
}
