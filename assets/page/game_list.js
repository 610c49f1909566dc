// The games made in this browser, with their links, players and results. The newest comes first.

import { _, button, document, given, html, memory } from "./dom.js";
import { confirm, row, say } from "./dialogs.js";
import { linkCard, scoreText } from "./forms.js";
import { downloadAll } from "./toolbar.js";

/** Each game is stored under a name of its own, so that two tabs never overwrite each other's. */
const PREFIX = "game:";
const FORMAT = 1;
const AT_A_TIME = 20;
const REFRESH = 10000;

export class GameList {
  #list = html("div", { class: "games" });
  #more = button(_("Show more"), () => this.#showMore());
  element = html("section", { class: "made" }, html("h2", {}, _("Your games")), this.#list);
  #unshown = (memory.names() ?? []).flatMap(stored).sort((one, other) => other.made - one.made);
  #entries = [];

  constructor() {
    this.element.append(this.#more);
    this.#showMore();
    const refresh = () => document.hidden || this.#entries.forEach((entry) => entry.refresh());
    setInterval(refresh, REFRESH);
    document.addEventListener("visibilitychange", refresh);
  }

  /** Keep a new game, and show its links. A seat that the computer holds has none. */
  add(game, links) {
    // A proxy may not have told the server its public address, so only the paths are kept.
    const paths = [links.first, links.second, links.watch]
      .map((link) => link && new URL(link).pathname);
    const made = { format: FORMAT, made: Date.now(), game, paths };
    if (!memory.set(PREFIX + paths[2], JSON.stringify(made))) {
      say(_("This browser will not remember the links: copy them now"));
    }
    for (const { element } of this.#entries) element.open = false;
    const entry = this.#entry(made);
    this.#list.prepend(entry.element);
    entry.showLinks();
    entry.element.open = true;
    entry.element.scrollIntoView();
  }

  #entry(made) {
    this.element.hidden = false;
    this.#entries.push(new Entry(made));
    return this.#entries.at(-1);
  }

  #showMore() {
    this.element.hidden = !this.#entries.length;
    const next = this.#unshown.splice(0, AT_A_TIME);
    this.#list.append(...next.map((made) => this.#entry(made).element));
    this.#more.hidden = !this.#unshown.length;
  }
}

/** Return a list of the game that is stored under a name, or an empty one. */
function stored(name) {
  try {
    const made = name.startsWith(PREFIX) && JSON.parse(memory.get(name));
    return made.format === FORMAT && made.game in given.games ? [made] : [];
  } catch {
    return [];
  }
}

class Entry {
  #title = html("strong");
  #results = html("span", { class: "results" });
  #shown = "";

  constructor(made) {
    this.made = made;
    const style = { dateStyle: "medium", timeStyle: "short" };
    const time = new Date(made.made).toLocaleString(document.documentElement.lang, style);
    this.#title.append(given.games[made.game].title);
    const summary = html("summary", {}, this.#title, html("time", {}, time), this.#results);
    this.element = html("details", { ontoggle: () => this.showLinks() }, summary);
    this.refresh();
  }

  async refresh() {
    const address = `${this.made.paths[2]}/summary?lang=${document.documentElement.lang}`;
    const response = await fetch(address).catch(() => null);
    if (response?.status === 404) this.#results.replaceChildren(_("This game is no longer here"));
    const text = response?.ok && await response.text();
    if (!text || text === this.#shown) return;
    const games = JSON.parse(this.#shown = text);
    this.#title.replaceChildren(games[0].title);
    this.#results.replaceChildren(...games.flatMap(resultLine));
  }

  showLinks() {
    if (this.element.children.length > 1) return;
    const [first, second] = given.games[this.made.game].sides;
    const titles = [_("{side} (first to play)", { side: first }), second, _("To watch")];
    const { paths } = this.made;
    const cards = paths.map((path, index) => path && linkCard(titles[index], path));
    this.element.append(
      html("div", { class: "links" }, cards),
      row(downloadAll(paths[2]), button(_("Forget"), () => this.#forget(), { glyph: "x" })),
    );
  }

  #forget() {
    const forget = button(_("Forget"), () => {
      memory.remove(PREFIX + this.made.paths[2]);
      this.element.remove();
    });
    const text = _("They leave this browser's list. The game stays on the server.");
    confirm(_("Forget these links?"), text, forget, _("Cancel"));
  }
}

function resultLine({ players: [first, second], result, termination, ply }) {
  const unfinished = termination ? _("Called off") : ply ? _("In progress") : _("Not begun");
  return [
    html("span", {}, html("bdi", {}, first), " – ", html("bdi", {}, second)),
    html("b", {}, result === "*" ? unfinished : scoreText(result)),
  ];
}
