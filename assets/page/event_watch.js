// The page for the wall: live boards, the standings and the code to join by.

import { AbaloneBoard } from "./abalone.js";
import { paints } from "./art.js";
import { BlocusBoard } from "./blocus.js";
import { _, document, given, html, minutes, svg, write } from "./dom.js";
import {
  byes,
  card,
  downloads,
  event,
  follow,
  gamePath,
  heading,
  note,
  playerName,
  pointsText,
  standings,
  winners,
} from "./event.js";
import { patch } from "./patch.js";

const Kind = { blocus: BlocusBoard, abalone: AbaloneBoard }[given.game];
/** Nobody scrolls a wall, so what does not fit is shown a page at a time, for so many milliseconds. */
const TURN = 12000;
const MOST_BOARDS = 12, MOST_LINES = 16;
const wide = globalThis.matchMedia("(min-width: 800px) and (min-height: 500px)");
const POINTS = { "1-0": [1, 0], "0-1": [0, 1], "1/2-1/2": [0.5, 0.5], "0-0": [0, 0] };

const [top, side, notice] = [
  html("div", { class: "title" }),
  html("aside"),
  html("div", { class: "notice" }),
];
const grid = html("div", { class: "boards" });
const main = html("main", { class: "event wall" }, top, grid, notice, side);
/** The boards on show, by the ids of their games. */
let tiles = new Map();
let turns = 0;

/** One game: its board, between its players. */
class Tile {
  #board = new Kind(given.game, { changed() {} });
  #bars = [html("div", { class: "bar" }), html("div", { class: "bar" })];
  #game;
  #shown = null;

  constructor(game) {
    const stage = html("div", { class: "view", inert: "" }, this.#board.element);
    this.element = html(
      "a",
      { class: "card tile", href: gamePath(game) },
      this.#bars[1],
      stage,
      this.#bars[0],
    );
  }

  show(game) {
    const board = event.boards.get(game.id);
    if (!board || (board === this.#shown && game === this.#game)) return;
    if (board.ply !== this.#shown?.ply) this.#board.show(board.scene);
    [this.#game, this.#shown] = [game, board];
    this.#bars.forEach((bar, side) => {
      const away = game.result === "*" && !board.present[side];
      patch(
        bar,
        svg("svg", { viewBox: "-45 -45 90 90", class: "mark" }, Kind.piece(side)),
        playerName([game.first, game.second][side]),
        given.game === "abalone" && Kind.standing(board.scene, side),
        away && note(_("Away")),
        html("b"),
      );
    });
    this.tick();
  }

  /** Show each side's clock, or its points once the game is over. Our engine has no clock. */
  tick() {
    if (!this.#shown) return;
    const { left, running, at, ratings } = this.#shown, points = POINTS[this.#game.result];
    this.#bars.forEach(({ lastChild: field }, side) => {
      const spent = running === side ? performance.now() / 1000 - at : 0;
      const clock = left && !ratings[side] ? minutes(Math.max(0, left[side] - spent)) : "";
      write(field, points ? pointsText(points[side]) : clock);
      field.classList.toggle("lit", points ? points[side] > 0 : running === side);
    });
  }
}

/** Return the part of a list whose turn it is. The parts are about as long as each other. */
function page(list, most) {
  const pages = Math.ceil(list.length / most) || 1, size = Math.ceil(list.length / pages);
  return list.slice(turns % pages * size).slice(0, size);
}

/** Return the number of columns that makes some boards the largest. */
function columns(count) {
  const { clientWidth: width, clientHeight: height } = grid;
  const size = (across) => Math.min(width / across, height / Math.ceil(count / across) - 70);
  return Array.from({ length: count }, (_each, n) => n + 1).reduce(
    (best, n) => size(n) > size(best) ? n : best,
    1,
  );
}

function showBoards({ games, in_play, over }) {
  const crowded = games.length > MOST_BOARDS && in_play;
  const shown = over
    ? []
    : page(crowded ? games.filter(({ result }) => result === "*") : games, MOST_BOARDS);
  grid.hidden = !shown.length;
  if (shown.map(({ id }) => id).join() !== [...tiles.keys()].join()) {
    tiles = new Map(shown.map((game) => [game.id, tiles.get(game.id) ?? new Tile(game)]));
    grid.replaceChildren(...[...tiles.values()].map(({ element }) => element));
  }
  grid.style.setProperty("--columns", columns(shown.length));
  for (const game of shown) tiles.get(game.id).show(game);
}

function invitation({ open, round }) {
  if (!open) return !round && card("invitation", _("Ask the organiser to join in"));
  const text = round
    ? _("Scan, give your name, and play from the next round.")
    : _("Scan, and give your name. A browser is all it takes.");
  const code = html("img", {
    class: "code",
    src: `${location.pathname}/code`,
    alt: _("The link as a QR code"),
  });
  return card(
    "invitation",
    "",
    code,
    html("div", {}, html("h2", {}, _("Join in")), html("p", {}, text)),
  );
}

function podium(state) {
  const step = ({ rank, name, points }) =>
    html(
      "li",
      { class: `place${rank}` },
      playerName(name),
      html(
        "div",
        {},
        html("b", {}, `${rank}`),
        _("Points: {points}", { points: pointsText(points) }),
      ),
    );
  return card(
    "podium",
    winners(state),
    html("ol", {}, state.standings.slice(0, 3).map(step)),
    downloads(),
  );
}

function draw(state) {
  const { round, rounds, over } = state;
  const lines = wide.matches ? page(state.standings, MOST_LINES) : state.standings;
  main.classList.toggle("over", over);
  patch(top, heading(state), !over && html("div", {}, byes(state, round)));
  patch(notice, over ? podium(state) : !round && invitation(state));
  notice.hidden = !notice.firstChild;
  patch(
    side,
    standings(state, { lines, tieBreaks: over }),
    round > 0 && round < rounds && invitation(state),
  );
  side.style.setProperty("--lines", Math.max(8, lines.length));
  showBoards(state);
}

document.body.append(paints());
follow(main, draw);
addEventListener("resize", () => event.state && draw(event.state));
setInterval(() => event.state && (turns++, draw(event.state)), TURN);
setInterval(() => tiles.forEach((tile) => tile.tick()), 250);
