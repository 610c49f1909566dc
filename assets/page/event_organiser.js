// The organiser's page: the next round, the results, the players and the event's links.

import { confirm, dialog, LONGEST_NAME, row } from "./dialogs.js";
import { _, button, given, html, icon } from "./dom.js";
import { card, downloads, event, follow, games, heading, standings, winners } from "./event.js";
import { remember } from "./event_list.js";
import {
  choice,
  fieldsOf,
  linkParts,
  loopbackWarning,
  nameField,
  numbers,
  post,
  ratingField,
} from "./forms.js";
import { patch } from "./patch.js";

const main = html("main", { class: "event desk" });
/** The earlier round whose games are listed, or null for the latest. */
let listed = null;
/** The round that is being started. */
let starting = 0;

function send(route, fields) {
  return post(`${location.pathname}/${route}`, fields);
}

function iconButton(glyph, label, onclick) {
  return html("button", {
    class: "plain",
    "aria-label": label,
    title: label,
    onclick,
    disabled: !onclick,
  }, icon(glyph));
}

/** Show some fields in a dialog, and hand their values to `done`. */
function ask(title, fields, label, done) {
  const onsubmit = (submitted) => {
    submitted.preventDefault();
    done(fieldsOf(form));
    shown.close();
  };
  // A click that reached the dialog would close it before the browser has checked the fields.
  const submit = html(
    "button",
    { class: "primary", onclick: (click) => click.stopPropagation() },
    label,
  );
  const form = html(
    "form",
    { class: "options", onsubmit },
    fields,
    row(button(_("Cancel")), submit),
  );
  const shown = dialog(title, form);
  form.elements[0].focus();
}

function showLink(title, text, path) {
  dialog(title, html("p", {}, text), linkParts(title, path), button(_("Close")));
}

function showPlayerLink(name, path) {
  showLink(name, _("Whoever scans this plays under this name."), path);
}

async function startRound(round) {
  if (starting) return;
  [starting, listed] = [round, null];
  await send("rounds", { round });
  starting = 0;
}

function endEvent() {
  const end = button(_("End the event"), () => send("settings", { rounds: event.state.round }));
  confirm(
    _("End the event now?"),
    _("The standings become final. The settings can add rounds again."),
    end,
    _("Cancel"),
  );
}

function addPerson() {
  ask(_("Add a player"), nameField(_("Name"), LONGEST_NAME), _("Add"), async (fields) => {
    const added = await send("players", fields);
    if (added) showPlayerLink(added.name, new URL(added.link).pathname);
  });
}

function addComputer() {
  const field = ratingField("rating", given.game, given.characters);
  ask(_("Add the computer"), field, _("Add"), (fields) => send("players", fields));
}

function settings() {
  const { system, round, round_limit, open } = event.state;
  const counts = numbers(Math.max(1, round), given.most_rounds);
  if (system !== "swiss") counts.unshift([counts.pop()[0], _("Until all have met")]);
  const entries = [["open", _("Play from the next round")], [
    "closed",
    _("Wait for you to admit them"),
  ]];
  const fields = [
    choice("rounds", _("Rounds"), counts, round_limit),
    choice("entries", _("Those who join"), entries, open ? "open" : "closed"),
  ];
  ask(_("Settings"), fields, _("Save"), (chosen) => send("settings", chosen));
}

function setStatus(id, status) {
  return () => send(`players/${id}`, { status });
}

function playerMenu({ id, name, status, link }) {
  const withdraw = () => {
    const text = _(
      "They keep their points, and are not paired again. A game in progress goes on until it ends or you give its result.",
    );
    confirm(
      _("Withdraw {name}?", { name }),
      text,
      button(_("Withdraw"), setStatus(id, "withdrawn")),
      _("Cancel"),
    );
  };
  const entries = [
    link &&
    button(_("Give their link back"), () => showPlayerLink(name, link), { glyph: "qr-code" }),
    status === "withdrawn"
      ? button(_("Bring back"), setStatus(id, "playing"), { glyph: "undo-2" })
      : button(_("Withdraw"), withdraw, { glyph: "circle-x" }),
    button(_("Close"), null, { glyph: "x" }),
  ];
  dialog(name, html("div", { class: "menu" }, entries));
}

function resultMenu({ id, first, second, result }) {
  const results = [
    ["1-0", _("{name} wins", { name: first })],
    ["0-1", _("{name} wins", { name: second })],
    ["1/2-1/2", _("Draw")],
    ["0-0", _("Both forfeit")],
  ];
  const entry = ([value, label]) =>
    button(label, () => send(`games/${id}`, { result: value }), { primary: value === result });
  const text = result === "*"
    ? _("This ends the game, as a forfeit or a draw.")
    : _("This corrects the standings and the record. Pairings that were made stay.");
  dialog(
    `${first} – ${second}`,
    html("p", {}, text),
    html("div", { class: "menu" }, results.map(entry)),
    button(_("Cancel")),
  );
}

function nextStep(state) {
  const next = state.round + 1,
    count = state.games.filter((game) => game.round === state.round && game.result === "*").length;
  if (state.over) {
    return card(
      "status",
      winners(state),
      html("p", {}, _("The games are also in the server's library.")),
      downloads(),
    );
  }
  if (state.in_play) {
    return card(
      "status",
      _("Round {round} is being played", state),
      html("p", {}, _("Games in progress: {count}", { count })),
    );
  }
  const enough = state.players.filter(({ status }) => status === "playing").length > 1;
  const start = { class: "primary", disabled: !enough, onclick: () => startRound(next) };
  return card(
    "status",
    next > 1 ? _("Round {round} is over", state) : _("Show the code, and let the players join"),
    !enough && html("p", {}, _("A round needs at least two players")),
    html(
      "div",
      { class: "row wrap" },
      html("button", start, icon("play"), _("Start round {round}", { round: next })),
      next > 1 && button(_("End the event"), endEvent),
    ),
  );
}

function waitingList({ players }) {
  const line = ({ id, name }) =>
    html(
      "div",
      { class: "row", "data-key": id },
      html("bdi", {}, name),
      button(_("Refuse"), setStatus(id, "withdrawn")),
      button(_("Admit"), setStatus(id, "playing"), { primary: true }),
    );
  const lines = players.filter(({ status }) => status === "waiting").map(line);
  return lines.length > 0 && card("admissions", _("Waiting to be admitted"), lines);
}

function roundList(state) {
  const round = listed ?? state.round;
  const turn = (to) =>
    to > 0 && to <= state.round && (() => {
      listed = to < state.round ? to : null;
      draw(event.state);
    });
  const title = html(
    "div",
    { class: "pager" },
    html("h2", {}, _("Round {round}", { round })),
    iconButton("chevron-left", _("Previous round"), turn(round - 1) || null),
    iconButton("chevron-right", _("Next round"), turn(round + 1) || null),
  );
  const action = (game) =>
    iconButton("pencil", _("Result of {first} – {second}", game), () => resultMenu(game));
  return card("round", "", title, games(state, round, action));
}

function links(state) {
  const { join, watch } = state.links;
  const shown = (glyph, title, text, path) =>
    button(title, () => showLink(title, text, path), { glyph });
  return card(
    "tools",
    "",
    html("a", { class: "button", href: watch, target: "_blank" }, icon("tv"), _("Open the wall")),
    shown("qr-code", _("Code to join"), _("Players scan it and give a name."), join),
    button(_("Add a player"), addPerson, { glyph: "users" }),
    button(_("Add the computer"), addComputer, { glyph: "cpu" }),
    shown(
      "link",
      _("Organiser's link"),
      _("Keep it to yourself: whoever has it runs the event."),
      location.pathname,
    ),
    button(_("Settings"), settings, { glyph: "ellipsis" }),
    loopbackWarning(),
  );
}

function draw(state) {
  remember(state);
  const players = new Map(state.players.map((player) => [player.id, player]));
  const action = (id) =>
    iconButton("ellipsis", _("Manage {name}", players.get(id)), () => playerMenu(players.get(id)));
  patch(
    main,
    heading(state),
    html(
      "div",
      {},
      nextStep(state),
      html("div", {}, waitingList(state)),
      html("div", {}, state.round > 0 && roundList(state)),
      links(state),
    ),
    html("div", {}, standings(state, { action }), state.round > 0 && !state.over && downloads()),
  );
}

follow(main, draw);
