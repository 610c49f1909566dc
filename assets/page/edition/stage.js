// The board of any screen: the guest's board, with marks, tap to confirm and spoken cells.

import { _, document, html, memory, svg } from "../dom.js";
import { AbaloneBoard } from "../abalone.js";
import { at, cross, stroke } from "../art.js";
import { BlocusBoard } from "../blocus.js";
import { minus } from "../board.js";
import { say } from "../dialogs.js";
import { sound } from "../sounds.js";

export const KINDS = { blocus: BlocusBoard, abalone: AbaloneBoard };

export function pieceOf(game, side) {
  return svg("svg", { viewBox: "-45 -45 90 90", class: "piece" }, KINDS[game].piece(side));
}

/** Return the marbles that each side has won, in a game that counts them. */
export function score({ game, scene }) {
  const side = (n) =>
    html("div", { "data-side": n }, pieceOf(game, n), KINDS[game].standing(scene, n));
  return scene.goal && html("div", { class: "score" }, side(0), side(1));
}

export class Stage {
  element = html("div", { class: "stage" });
  board = null;
  /** What Python says of the position on the board. */
  position = null;
  /** The move that waits for a second tap. */
  proposed = null;
  #shading = svg("g");
  #arrows = svg("g");
  #marks = {};
  #kind = "";
  #sent = false;
  #selection = "";

  /** `hooks` has `play(move)`, `idle()`, and `changed()` for a half-made move. */
  constructor(hooks) {
    this.hooks = hooks;
  }

  /** Take a position, before the screen is drawn. */
  take(position) {
    const kind = `${position.game} ${document.documentElement.lang}`;
    if (kind !== this.#kind) this.#makeBoard(position.game);
    this.#kind = kind;
    this.position = position;
    this.element.dataset.fen = position.fen;
    this.proposed = null;
  }

  /** Draw the position from a side, and return the milliseconds that its animation takes. */
  draw(side, animated) {
    const { board } = this;
    board.turned = side === 1;
    board.side = this.position.side;
    const duration = board.show(this.position.scene, animated);
    for (const cell of board.ground.querySelectorAll(".cell")) this.#describe(cell);
    return duration;
  }

  /** Take moves by a table of gestures, or none. Shade a state's `cells`, and draw its `arrow`. */
  allow(moves, marks) {
    const [gestures, previews] = moves ?? [];
    [this.#marks, this.#sent] = [marks, false];
    this.board.allow(gestures, previews, this.position.side);
  }

  /** What to do next on the board, or nothing while it takes no move. */
  get prompt() {
    if (this.proposed) return _("Tap again to confirm");
    return this.board.gesture ? this.board.prompt : "";
  }

  get halfMade() {
    return Boolean(this.proposed || this.board.gesture?.selection);
  }

  cancel() {
    this.proposed = null;
    this.board.cancel();
  }

  #makeBoard(game) {
    const board = this.board = new KINDS[game](game, {
      play: (move) => this.#play(move),
      say: (text) => (say(text), sound("refusal")),
      changed: () => this.#changed(),
      idle: this.hooks.idle,
      slot: (side) =>
        [...document.querySelectorAll(`[data-side="${side}"] :is(.black, .white)`)].at(-1) ??
          html("i"),
    });
    board.under.before(this.#shading);
    board.effects.before(this.#arrows);
    this.element.replaceChildren(board.element);
  }

  /** The board stays as it is until Python answers, which it does once the move is saved. */
  #play(move) {
    if (this.#sent) return;
    if (memory.get("confirm") === "yes" && move !== this.proposed) {
      this.proposed = move;
      this.#selection = this.board.gesture.selection;
      return;
    }
    this.#sent = true;
    this.board.element.classList.remove("live");
    this.hooks.play(move);
  }

  #changed() {
    const { board } = this, { cells = [], arrow, tone = "good" } = this.#marks;
    if (board.gesture?.selection !== this.#selection) this.proposed = null;
    const shape = () =>
      board instanceof BlocusBoard
        ? svg("rect", { x: -44, y: -44, width: 88, height: 88, rx: 14 })
        : svg("circle", { r: 48 });
    this.#shading.replaceChildren(
      ...cells.map((cell) => at(board.centre(cell), `shade tone-${tone}`, shape())),
    );
    const move = this.proposed ? board.after(this.proposed, board.previews).last : arrow;
    this.#arrows.replaceChildren(...(move ? [this.#arrow(move)] : []));
    const cursor = board.cellAt(board.pointer);
    if (cursor) board.element.setAttribute("aria-activedescendant", `cell-${cursor}`);
    this.hooks.changed();
  }

  /** Draw a move: an arrow for each piece that slides, and a cross on a condemned cell. */
  #arrow({ slides, condemned, mover }) {
    const { board } = this;
    const arrows = slides.filter(([, to]) => to).map(([from, to]) => {
      if (!from) return at(board.centre(to), null, svg("circle", { r: 30 }));
      const [x, y] = minus(board.centre(to), board.centre(from)), tip = Math.hypot(x, y) + 8;
      const path = `M42 0H${tip}m-20 -17l20 17l-20 17`;
      return at(board.centre(from), null, stroke(null, path, Math.atan2(y, x) * 180 / Math.PI));
    });
    const crossed = condemned && at(board.centre(condemned), null, cross(28));
    const side = board instanceof BlocusBoard ? mover : 0;
    return svg("g", { class: `advice side${side}` }, arrows, crossed);
  }

  /** Name a cell for a screen reader, whose activation clicks it. A pointer never reaches it. */
  #describe(element) {
    const { cell } = element.dataset, { scene, sides } = this.position;
    const owner = scene.pieces.findIndex((cells) => cells.includes(cell));
    const content = sides[owner] ?? (scene.tiles?.includes(cell) === false ? _("condemned") : "");
    element.id = `cell-${cell}`;
    element.setAttribute("role", "button");
    element.setAttribute("aria-label", content ? `${cell}, ${content}` : cell);
    element.onclick = () => this.board.choose(cell);
  }
}
