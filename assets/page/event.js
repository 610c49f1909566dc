// What an event's pages share: following it, its heading, its standings and its games.

import { Connection, link } from "./connection.js";
import { _, document, given, html, icon } from "./dom.js";
import { forget } from "./event_list.js";
import { face, scoreText } from "./forms.js";
import { patch } from "./patch.js";

/** The latest state, its standings by name, and any boards that were sent, by their games' ids. */
export const event = { state: null, players: new Map(), boards: new Map() };
/** Null while connected, and otherwise why not. */
let trouble = "lost";

/** Call `draw` with the state after each change. Until there is one, say why in place of `main`. */
export function follow(main, draw) {
  const notice = html("main", { class: "front" });
  const banner = html("p", { class: "banner", role: "status", hidden: "" }, _("Reconnecting…"));
  const show = () => {
    const stopped = !event.state || ["gone", "replaced"].includes(trouble);
    [main.hidden, notice.hidden, banner.hidden] = [stopped, !stopped, stopped || !trouble];
    if (stopped) return patch(notice, html("h1", {}, troubleText()));
    document.title = event.state.name;
    draw(event.state);
  };
  const heard = (message) => {
    if (message.type === "state") {
      event.state = message;
      event.players = new Map(message.standings.map((line) => [line.name, line]));
    } else if (message.type === "boards") {
      // `at` is when the board's clocks were read, by the server's time and then by this page's.
      const shift = performance.now() / 1000 - message.now;
      for (const each of message.boards) {
        event.boards.set(each.id, { ...each, at: each.at + shift });
      }
    } else return;
    trouble = null;
    show();
  };
  new Connection(heard, (why) => {
    if ((trouble = why) === "gone") forget(location.pathname);
    show();
  });
  document.body.append(main, notice, banner);
  show();
}

function troubleText() {
  return {
    gone: _("This link no longer opens an event"),
    replaced: _("This link is open in too many tabs"),
    full: _("This event has too many watchers"),
    blocked: _("This browser cannot connect"),
  }[trouble] ?? _("Connecting…");
}

export function heading({ name, system, round, rounds, over }) {
  const stage = over
    ? _("finished")
    : round > 0 && _("round {round} of {rounds}", { round, rounds });
  const facts = [
    given.title,
    given.clock,
    system === "swiss" ? _("Swiss") : _("Round robin"),
    stage,
  ];
  return html("header", {}, html("h1", {}, name), html("p", {}, facts.filter(Boolean).join(" · ")));
}

export function card(kind, title, ...content) {
  return html(
    "section",
    { class: `card ${kind}`, "data-key": kind },
    title && html("h2", {}, title),
    content,
  );
}

export function pointsText(points) {
  return `${points}`.replace(/^0\.5$|\.5$/, "½");
}

/** Return a player's name, after our engine's face if it is that, and before any notes. */
export function playerName(name, ...notes) {
  const { rating } = event.players.get(name);
  const parts = [face(given.game, rating), html("bdi", {}, name), notes];
  return html("span", { class: "player" }, parts);
}

export function note(text) {
  return html("span", { class: "note" }, text);
}

/** Return the standings, or some of their lines. `action` gives a player's id a button. */
export function standings(state, { lines = state.standings, tieBreaks = true, action } = {}) {
  const ranked = state.round > 0, breaks = ranked && tieBreaks ? given.tie_breaks : [];
  const cell = (kind, text) => ranked && html("td", { class: kind }, text);
  const line = ({ id, rank, name, points, tie_breaks, status, rating }) => {
    const strength = rating > 0 && html("span", { class: "small" }, `${rating}`);
    const who = playerName(name, strength, status === "withdrawn" && note(_("Withdrawn")));
    const values = tie_breaks.slice(0, breaks.length);
    return html("tr", { class: id === state.you?.id ? "you" : status }, [
      cell("rank", `${rank}`),
      html("th", { scope: "row" }, who),
      cell("points", pointsText(points)),
      values.map((value) => cell("break", value.toLocaleString(document.documentElement.lang))),
      action && html("td", {}, action(id)),
    ]);
  };
  const titles = [_("Points"), ...breaks.map(([short]) => short)].map((text) =>
    html("th", {}, text)
  );
  const head = breaks.length > 0 && html("tr", {}, html("td", { colspan: 2 }), titles);
  const names = breaks.map(([short, name]) => `${name} (${short})`).join(", ");
  return card(
    "standings",
    ranked ? _("Standings") : _("Players: {count}", { count: state.standings.length }),
    html("table", {}, html("thead", {}, head), html("tbody", {}, lines.map(line))),
    head && html("p", { class: "small" }, _("Ties are broken by: {names}", { names })),
  );
}

export function gamePath(game) {
  return `${location.pathname}/games/${game.id}`;
}

/** Return a round's games, each of which opens its board, and its bye. `action` adds a button. */
export function games(state, round, action) {
  const away = (game, side) =>
    game.result === "*" && event.boards.get(game.id)?.present[side] === false &&
    note(_("Away"));
  const line = (game) =>
    html(
      "li",
      {},
      html(
        "a",
        { href: gamePath(game) },
        html("span", {}, playerName(game.first), away(game, 0)),
        html("b", {}, game.result === "*" ? "…" : scoreText(game.result)),
        html("span", {}, playerName(game.second), away(game, 1)),
      ),
      action?.(game),
    );
  const inRound = (each) => each.round === round;
  return [
    html("ol", { class: "pairings" }, state.games.filter(inRound).map(line)),
    byes(state, round),
  ];
}

export function byes(state, round) {
  return state.byes.filter((bye) => bye.round === round).map(({ name }) =>
    html("p", { class: "small" }, _("Bye: {name}", { name }))
  );
}

/** Name those who came first. */
export function winners({ standings }) {
  const names = standings.filter(({ rank }) => rank === 1).map(({ name }) => name);
  return names.length > 1
    ? _("First place is shared: {names}", { names: names.join(", ") })
    : _("{name} wins", { name: names[0] });
}

export function downloads() {
  const file = (path, label) =>
    html("a", { class: "button", href: `${link}/${path}`, download: "" }, icon("download"), label);
  return html(
    "div",
    { class: "row wrap" },
    file("records", _("Games")),
    file("standings.csv", _("Standings (CSV)")),
  );
}
