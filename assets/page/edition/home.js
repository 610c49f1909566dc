// Home: the ladder, the rating, and the ways to every other screen.

import { _, button, document, html, icon, svg } from "../dom.js";
import { dialog, row } from "../dialogs.js";
import {
  choice,
  controller,
  face,
  iconButton,
  logo,
  navCard,
  stars,
  toolButton,
} from "./widgets.js";

function closeButton() {
  return row(button(_("Close"), null, { primary: true }));
}

function showRating({ games, game, rating, history, change_today: change }) {
  const low = Math.min(...history) - 10, high = Math.max(...history) + 10;
  const points = history.map((value, n) => [
    300 * n / (history.length - 1),
    120 * (high - value) / (high - low),
  ]);
  const graph = history.length > 1
    ? svg("svg", { class: "graph", viewBox: "-4 0 308 120", "aria-hidden": "true" }, [
      svg("polyline", { points: points.join(" ") }),
    ])
    : html("p", {}, _("Finish a game against the computer, and your graph begins here."));
  const today = change && html("small", {}, _("{change} today", { change }));
  dialog(
    _("Your rating at {game}", { game: games[game] }),
    html("div", { class: "figure" }, `${rating} `, today),
    graph,
    html(
      "p",
      {},
      _("After help a win gains nothing, and a loss counts. The scale is this game's own."),
    ),
    closeButton(),
  );
}

function chooseBoard(options) {
  const choices = options.map(([name, title, labels, chosen]) =>
    choice(
      title,
      labels,
      chosen,
      (value) => controller.send({ type: "choose-option", name, value }),
    )
  );
  dialog(_("Board"), html("div", { class: "options" }, choices), closeButton());
}

function tabs({ games, game: shown }) {
  const tab = ([game, label]) =>
    toolButton({ name: `game-${game}`, label, command: { type: "choose-game", game } }, {
      "aria-pressed": String(game === shown),
    });
  return html("div", { class: "segments" }, Object.entries(games).map(tab));
}

function opponentCard(state) {
  const { name, rating, motto, colour, unlocked, ...opponent } =
    state.opponents[state.selected - 1];
  const label = state.options.map(([, , labels, value]) => labels[value]).join(" · ");
  const board = { name: "board", label, run: () => chooseBoard(state.options) };
  return html(
    "section",
    { class: `card tinted opponent${unlocked ? "" : " locked"}`, style: `--tint: ${colour}` },
    html("div", { class: "corners" }, stars(opponent.stars), [
      toolButton(board, {
        kind: "chip",
        content: [html("span", {}, label), icon("chevron-right")],
      }),
    ]),
    html("div", { class: "portrait", "data-key": name }, face(opponent.face)),
    html("h2", {}, `${name} `, html("small", {}, `${rating}`)),
    html("p", {}, motto),
    html("p", { class: "earns" }, state.note),
    toolButton({ ...state.play, glyph: state.play.command ? "play" : "lock" }),
    html(
      "div",
      { class: "shortcuts" },
      state.links.map((link) => {
        return toolButton(link, { kind: "link", "data-tool": `link-${link.name}` });
      }),
    ),
  );
}

function ladder({ opponents, selected }) {
  const rung = ({ number, name, rating, unlocked, ...opponent }) => {
    const tool = { name: `opponent-${number}`, command: { type: "choose-opponent", number } };
    return toolButton(tool, {
      kind: unlocked ? opponent.stars ? "beaten" : "" : "locked",
      content: face(opponent.face),
      "aria-label": unlocked ? `${name}, ${rating}` : _("{name}, locked", { name }),
      "aria-pressed": String(number === selected),
    });
  };
  return html("div", { class: "ladder", role: "group", "aria-label": _("Opponents") }, [
    opponents.map(rung),
  ]);
}

function centreLadder() {
  const chosen = document.querySelector(".ladder [aria-pressed=true]"), list = chosen.parentNode;
  list.scrollLeft = chosen.offsetLeft - (list.clientWidth - chosen.clientWidth) / 2;
}

function card(state, [tool]) {
  if (tool.name === "practise" && state.due) {
    tool = { ...tool, label: `${tool.label} · ${state.due}` };
  }
  const solved = tool.name === "daily" && state.daily_solved;
  return solved ? navCard(tool, _("Solved"), "circle-check") : navCard(tool);
}

export function home(state) {
  const rating = { name: "rating", label: `${state.rating}`, run: () => showRating(state) };
  const above = [
    html(
      "header",
      { class: "bar" },
      logo(),
      toolButton({ ...rating, glyph: "trending-up" }, {
        "aria-label": `${_("Your rating")} ${state.rating}`,
      }),
      iconButton(state.settings),
    ),
    tabs(state),
    opponentCard(state),
    ladder(state),
    html("nav", { class: "cards" }, state.cards.map((each) => card(state, each))),
    state.warning && html("p", { class: "warning" }, state.warning),
  ];
  return { above, drawn: centreLadder };
}
