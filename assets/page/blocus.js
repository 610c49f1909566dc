// The Blocus board: tiles that crack and fall, and pawns that hop. A turn is two taps.

import { _, html, svg } from "./dom.js";
import { at, ball, cross, gem, label, shadow } from "./art.js";
import { Board, minus } from "./board.js";
import { cellsIn } from "./gesture.js";
import { animate, burst, flash, paced, shift } from "./motion.js";
import { sound } from "./sounds.js";

const HOP = 300, BEFORE_CRACK = 160, FALL = 750;
const SHARDS = [
  "M-4-6L-20-30L-22-45H38L18-28Z",
  "M-4-6L18-28L38-45H45V18L28 4Z",
  "M-4-6L28 4L45 18V45H-5L-9 28Z",
  "M-4-6L-9 28L-5 45H-45V8L-30-3Z",
  "M-4-6L-30-3L-45 8V-45H-22L-20-30Z",
];

function square(kind, height = 91) {
  return svg("rect", { x: -45.5, y: -45.5, width: 91, height, rx: 14, class: kind });
}

export class BlocusBoard extends Board {
  /** The step that the pawn is drawn after. */
  #stepped = null;
  #pawns = [];

  static piece(side) {
    return side ? gem(38) : ball("amber", 31);
  }

  static standing(scene, side) {
    return html("span", { class: scene.exits[side] === 1 && "danger" }, scene.standings[side]);
  }

  get prompt() {
    if (!this.#home) return _("Place your pawn on any free cell");
    return this.step
      ? _("Condemn a cell, or choose your pawn to step back")
      : _("Choose a marked cell, or drag your pawn there");
  }

  /** The first half of a turn, which can still be taken back. */
  get step() {
    return this.gesture?.selection || null;
  }

  get #home() {
    return this.scene.pieces[this.side][0];
  }

  centre(cell) {
    const middle = (this.scene.size - 1) / 2;
    return [100 * (cell.charCodeAt(0) - 97 - middle), 100 * (middle - cell[1] + 1)];
  }

  nameAt([x, y]) {
    const half = this.scene.size / 2;
    return String.fromCharCode(97 + Math.floor(half + x / 100)) + Math.ceil(half - y / 100);
  }

  /** Return the scene after a move, whose text names the step and the condemned cell. */
  after(move) {
    const { scene, side } = this, [step, condemned] = cellsIn(move);
    return {
      ...scene,
      tiles: scene.tiles.filter((cell) => cell !== condemned),
      pieces: scene.pieces.map((cells, owner) => owner === side ? [step] : cells),
      exits: [null, null],
      last: { slides: [[this.#home, step]], mover: side, condemned },
    };
  }

  draw(animated) {
    const { size, tiles, pieces, exits, last } = this.scene, half = 50 * size, edge = 4.5 * size;
    const stepped = this.#stepped, letters = [..."abcdefghi"].slice(0, size);
    this.#stepped = null;
    this.cells = letters.flatMap((letter) => letters.map((_, row) => `${letter}${row + 1}`));
    this.element.setAttribute("viewBox", [-half - edge, -half, 2 * (half + edge), 2 * half + edge]);
    this.element.style.setProperty("--lettering", `${2.6 * size + 2}px`);
    const tile = (cell) =>
      tiles.includes(cell) ? [square("edge"), square("tile", 84)] : square("hole");
    this.ground.replaceChildren(
      ...this.cells.map((cell) => this.cell(cell, tile(cell))),
      ...letters.flatMap((letter, index) => [
        label([this.centre(`${letter}1`)[0], half + edge / 2], letter),
        label([-half - edge / 2, this.centre(`a${index + 1}`)[1]], `${index + 1}`),
      ]),
    );
    this.#pawns = pieces.map(([cell], side) => {
      const mood = ["trapped", "trembling"][exits[side]];
      const body = svg("g", { class: mood }, shadow(29), BlocusBoard.piece(side));
      return cell && at(this.centre(cell), "pawn", svg("g", {}, body));
    });
    this.pieces.replaceChildren(...this.#pawns.filter(Boolean));
    if (!last) return 0;
    const [[from, to]] = last.slides, side = last.mover;
    if (last.condemned) {
      const mark = svg("circle", { r: 7, cx: -29, cy: -29, class: `trail side${side}` });
      this.ground.append(
        at(this.centre(last.condemned), `dropped side${side}`, square("frame")),
        at(this.centre(from), null, mark),
      );
    }
    if (!animated) return 0;
    const wait = stepped === to ? 0 : this.#hop(side, from, to) + BEFORE_CRACK;
    if (last.condemned) this.#fall(last.condemned, wait);
    return paced(last.condemned ? wait + FALL : HOP);
  }

  drawMarks() {
    const held = this.dragging && this.pointer, here = this.step ?? this.#home;
    const from = this.#stepped ?? this.#home;
    if (from !== here && !held) this.#hop(this.side, from, here);
    this.#stepped = this.step;
    this.#pawns[this.side]?.setAttribute("transform", `translate(${held || this.centre(here)})`);
    if (!this.gesture) return;
    const condemning = this.step && !held, hovered = this.cellAt(this.pointer);
    const { taps } = this.gesture.table[condemning ? this.step : ""];
    for (const cell of Object.keys(taps).filter((cell) => taps[cell].length)) {
      const lit = cell === hovered;
      let mark = svg("circle", { r: this.#home ? 10 : 5, class: `dot side${this.side}` });
      if (condemning) mark = cross(lit ? 20 : 9);
      else if (lit && !held) mark = svg("g", { class: "ghost" }, BlocusBoard.piece(this.side));
      this.under.append(at(this.centre(cell), "target", lit && square("lit", 84), mark));
    }
  }

  /** Send a pawn to its cell: from another, or else from above. */
  #hop(side, from, to) {
    const [x, y] = from ? minus(this.centre(from), this.centre(to)) : [0, -90];
    const frames = [
      { ...shift([x, y]), opacity: from ? 1 : 0, easing: "ease-out" },
      { ...shift([x / 2, y / 2 - 40], 1.14), opacity: 1, easing: "ease-in", offset: 0.35 },
      { ...shift([0, 0]), offset: 0.7 },
      shift([0, 5], "1.14, 0.86"),
      shift([0, 0]),
    ];
    animate(this.#pawns[side].firstChild, frames, HOP / 0.7);
    sound("step", paced(HOP));
    return HOP;
  }

  #fall(cell, delay) {
    const centre = this.centre(cell), [x, y] = centre;
    flash(this.ground, at(centre, null, square("edge"), square("tile", 84)), [], delay);
    SHARDS.forEach((d, index) => {
      const angle = 2 * Math.PI * (index / SHARDS.length - 0.25);
      const out = (far) => [x + far * Math.cos(angle), y + far * Math.sin(angle)];
      const turned = (far, scale, turn) => `${shift(out(far), scale).transform} rotate(${turn}deg)`;
      const frames = [
        { transform: turned(0, 1, 0), opacity: 0 },
        { opacity: 1, offset: 0.001 },
        { transform: turned(3, 0.94, 0), opacity: 1, offset: 0.25, easing: "ease-in" },
        { transform: turned(16, 0.2, index % 2 ? 50 : -40), opacity: 0 },
      ];
      flash(this.ground, svg("path", { d, class: "shard" }), frames, FALL + 25 * index, { delay });
    });
    burst(this.effects, centre, { count: 9, reach: 85, kinds: ["dust"], delay: delay + 100 });
    sound("fall", paced(delay));
  }
}
