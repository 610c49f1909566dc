// The front page: make a game for two, play the computer or make an event, and find them again.

import { _, document, given, html, icon } from "./dom.js";
import { eventList } from "./event_list.js";
import {
  choice,
  fieldsOf,
  loopbackWarning,
  nameField,
  numbers,
  post,
  ratingField,
} from "./forms.js";
import { GameList } from "./game_list.js";

/** Milliseconds without another game after one is made, so that a double click makes only one. */
const REST = 700;

/** What the form can make. `fields` gives its own, from those that were chosen so far. */
const KINDS = {
  friend: {
    title: _("A friend"),
    advice: _("Open one link and send the other. A browser is all it takes."),
    submit: [icon("link"), _("Make the links")],
    path: "/games",
    fields: () => [],
    made: (links, game) => games.add(game, links),
  },
  computer: {
    title: _("The computer"),
    advice: _("Choose an opponent of any strength."),
    submit: [icon("play"), _("Play")],
    path: "/games",
    fields: ({ game }) => [ratingField("computer", game, given.games[game].characters)],
    made(links, game) {
      games.add(game, links);
      location.assign(new URL(links.first).pathname);
    },
  },
  event: {
    title: _("An event"),
    advice: _("Players scan one code. Pairings and standings follow."),
    submit: [icon("trophy"), _("Make the event")],
    path: "/events",
    fields: eventFields,
    made: (links) => location.assign(new URL(links.organiser).pathname),
  },
};

const form = html("form", { class: "card", onsubmit: create });
const options = html("div", { class: "options" });
const advice = html("p");
const submit = html("button", { class: "primary" });
const warning = html("div", {}, loopbackWarning());
const games = new GameList();

function eventFields({ name, system = "swiss", rounds = given.rounds }) {
  const systems = [["swiss", _("Swiss")], ["round-robin", _("Round robin")]];
  const pairing = choice("system", _("Pairing"), systems, system);
  const count = choice("rounds", _("Rounds"), numbers(1, given.most_rounds), Number(rounds));
  pairing.onchange = () => {
    count.hidden = count.lastChild.disabled = pairing.lastChild.value !== "swiss";
  };
  pairing.onchange();
  return [
    nameField(_("Name of the event"), given.longest_name, name),
    html("div", { class: "row" }, pairing, count),
  ];
}

/** An event's clock is typed, so that its rounds can be fitted to the evening. */
function clockField({ kind, clock = "" }) {
  const usual = [["", _("No clock")], ...given.clocks.map((label) => [label, label])];
  if (kind !== "event") return choice("clock", _("Clock"), usual, clock);
  const field = html("input", { name: "clock", value: clock || "5+3", placeholder: _("No clock") });
  return html("label", {}, _("Clock: minutes + seconds a move"), field);
}

function tabs(name, entries) {
  const tab = ([value, { title }], index) => {
    const attributes = { type: "radio", name, value, checked: !index, onchange: showOptions };
    return html("label", {}, html("input", attributes), title);
  };
  return html("div", { class: `tabs ${name}` }, Object.entries(entries).map(tab));
}

function showOptions() {
  const chosen = fieldsOf(form), kind = KINDS[chosen.kind];
  const option = ({ name, title, choices, default: usual }) =>
    choice(name, title, choices, choices.find(([c]) => `${c}` === chosen[name])?.[0] ?? usual);
  options.replaceChildren(
    ...kind.fields(chosen),
    ...given.games[chosen.game].options.map(option),
    clockField(chosen),
  );
  warning.hidden = !warning.firstChild || chosen.kind === "computer";
  advice.replaceChildren(kind.advice);
  submit.replaceChildren(...kind.submit);
}

async function create(event) {
  event.preventDefault();
  if (games.element.inert) return;
  games.element.inert = true; // It is about to scroll under the second click.
  const { kind, ...order } = fieldsOf(form);
  const links = await post(KINDS[kind].path, order);
  if (links) KINDS[kind].made(links, order.game);
  setTimeout(() => games.element.inert = false, REST);
}

form.append(tabs("kind", KINDS), tabs("game", given.games), options, submit, warning);
const logo = html("h1", { class: "logo" }, "Blocus", html("span", {}, "."));
const parts = [logo, advice, form, eventList(), games.element];
document.body.append(html("main", { class: "front" }, parts));
showOptions();
