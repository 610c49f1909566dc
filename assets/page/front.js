// The front page: choose a game, and get its three links.

import { _, button, document, given, html, icon } from "./dom.js";
import { say } from "./dialogs.js";

const form = html("form", { class: "card", onsubmit: create });
const options = html("div", { class: "options" });
const links = html("div", { class: "links" });

function choice(name, title, choices, chosen) {
  const entry = ([value, text]) => html("option", { value, selected: value === chosen }, text);
  return html("label", {}, title, html("select", { name }, choices.map(entry)));
}

function tab([value, { title }], index) {
  const attributes = { type: "radio", name: "game", value, checked: !index, onchange: showOptions };
  return html("label", {}, html("input", attributes), title);
}

function showOptions() {
  const game = given.games[new FormData(form).get("game")];
  const clocks = [["", _("No clock")], ...given.clocks.map((label) => [label, label])];
  options.replaceChildren(
    ...game.options.map((one) => choice(one.name, one.title, one.choices, one.default)),
    choice("clock", _("Clock"), clocks, ""),
  );
}

async function create(event) {
  event.preventDefault();
  const order = Object.fromEntries(new FormData(form));
  try {
    const response = await fetch("/games", { method: "POST", body: JSON.stringify(order) });
    const answer = await response.json();
    if (!response.ok) return say(answer.error);
    const [first, second] = given.games[order.game].sides;
    links.replaceChildren(
      linkCard(_("{side} (first to play)", { side: first }), answer.first),
      linkCard(second, answer.second),
      linkCard(_("To watch"), answer.watch),
    );
    links.scrollIntoView({ block: "nearest" });
  } catch {
    say(_("The server does not answer"));
  }
}

function linkCard(title, given) {
  // A proxy may not have told the server its public address.
  const link = location.origin + new URL(given).pathname;
  const field = html("input", { value: link, readonly: "", "aria-label": title });
  const copy = () => {
    field.select();
    // The clipboard's own API is refused to a page without HTTPS.
    if (document.execCommand("copy")) say(_("The link is copied"));
  };
  const open = { class: "button", href: link, target: "_blank" };
  return html(
    "section",
    { class: "card" },
    html("h2", {}, title),
    html("img", { src: `${link}/qr`, alt: _("The link as a QR code") }),
    field,
    html(
      "div",
      { class: "row" },
      button(_("Copy"), copy, { glyph: "copy" }),
      html("a", open, icon("play"), _("Open")),
    ),
  );
}

form.append(
  html("div", { class: "tabs" }, Object.entries(given.games).map(tab)),
  options,
  html("button", { class: "primary" }, icon("link"), _("Make the links")),
);
const logo = html("h1", { class: "logo" }, "Blocus", html("span", {}, "."));
const advice = html("p", {}, _("Open one link and send the other. A browser is all it takes."));
document.body.append(html("main", { class: "front" }, logo, advice, form, links));
showOptions();
