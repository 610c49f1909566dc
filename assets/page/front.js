// The front page: choose a game, get its three links, and find them again.

import { _, document, given, html, icon } from "./dom.js";
import { say } from "./dialogs.js";
import { GameList } from "./game_list.js";

/** Milliseconds without another game after one is made, so that a double click makes only one. */
const REST = 700;

const form = html("form", { class: "card", onsubmit: create });
const options = html("div", { class: "options" });
const games = new GameList();

function choice(name, title, choices, chosen) {
  const entry = ([value, text]) => html("option", { value, selected: value === chosen }, text);
  return html("label", {}, title, html("select", { name }, choices.map(entry)));
}

function tab([value, { title }], index) {
  const attributes = { type: "radio", name: "game", value, checked: !index, onchange: showOptions };
  return html("label", {}, html("input", attributes), title);
}

function showOptions() {
  const chosen = new FormData(form), game = given.games[chosen.get("game")];
  const clocks = [["", _("No clock")], ...given.clocks.map((label) => [label, label])];
  options.replaceChildren(
    ...game.options.map((one) => choice(one.name, one.title, one.choices, one.default)),
    choice("clock", _("Clock"), clocks, chosen.get("clock") ?? ""),
  );
}

async function create(event) {
  event.preventDefault();
  if (games.element.inert) return;
  games.element.inert = true; // It is about to scroll under the second click.
  const order = Object.fromEntries(new FormData(form));
  // Under the site's own policy, some browsers would not say whose page asks.
  const request = { method: "POST", body: JSON.stringify(order), referrerPolicy: "same-origin" };
  try {
    const response = await fetch("/games", request);
    const answer = await response.json();
    if (response.ok) games.add(order.game, answer);
    else say(answer.error);
  } catch {
    say(_("The server does not answer"));
  }
  setTimeout(() => games.element.inert = false, REST);
}

form.append(
  html("div", { class: "tabs" }, Object.entries(given.games).map(tab)),
  options,
  html("button", { class: "primary" }, icon("link"), _("Make the links")),
);
const logo = html("h1", { class: "logo" }, "Blocus", html("span", {}, "."));
const advice = html("p", {}, _("Open one link and send the other. A browser is all it takes."));
const alone = ["localhost", "[::1]"].includes(location.hostname) ||
  location.hostname.startsWith("127.");
const warning = _(
  "These links open on this computer only. For others, serve with --host 0.0.0.0 and open the address that it prints.",
);
if (alone) form.append(html("p", { class: "warning" }, warning));
document.body.append(html("main", { class: "front" }, logo, advice, form, games.element));
showOptions();
