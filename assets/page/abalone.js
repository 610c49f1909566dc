// The Abalone board: marbles that roll, push, drop into the gutter and go to their slot.

import { _, html, svg } from "./dom.js";
import { at, ball, cross, label, shadow, stroke } from "./art.js";
import { Board, minus } from "./board.js";
import { CELLS, centreOf, corners, shifted, wayTo } from "./hexagon.js";
import { animate, burst, flash, paced, shake, shift } from "./motion.js";
import { Selection } from "./selection.js";
import { sound } from "./sounds.js";

const COLOURS = ["black", "white"];
const MARBLE = 43;
const SLIDE = 300, PUSH = 520, DROP = 380, TO_SLOT = 500;
const IMPACT = 0.35;
/** A drag counts as being on a marble only this near its centre, so that grazing one is harmless. */
const CORE = 36;

export class AbaloneBoard extends Board {
  static turnable = true;
  cells = CELLS;
  #selection = null;
  /** The moves that the last tap could have meant. */
  #doubt = [];

  static piece(side) {
    return ball(COLOURS[side], MARBLE);
  }

  static standing({ goal, won, standings }, side) {
    const slots = Array.from(
      { length: goal },
      (_, n) => html("i", { class: n < won[side] ? `slot ${COLOURS[1 - side]}` : "slot" }),
    );
    return html("span", { class: "slots", role: "img", "aria-label": standings[side] }, slots);
  }

  get prompt() {
    if (this.#doubt.length) return _("Two moves lead there: choose an arrow");
    return this.#selection?.marbles.length
      ? _("Choose where they go, or another marble to add it")
      : _("Choose a marble and then where it goes, or drag it");
  }

  centre(cell) {
    return centreOf(cell, this.turned);
  }

  allow(legal, side) {
    if (!legal || !this.legal) this.reset(legal, side);
    super.allow(legal, side);
  }

  reset(legal = this.legal, side = this.side) {
    this.#selection = legal && new Selection(this.scene.pieces[side], legal);
    this.#doubt = [];
  }

  click(cell) {
    const selection = this.#selection;
    this.#doubt = [];
    if (selection.own.includes(cell)) selection.marbles = selection.with(cell);
    else this.#choose(selection.tapped(cell), cell);
  }

  grab(cell) {
    // Until the pointer leaves the marble, it may be a shaky tap.
    return this.cellAt(this.pointer) !== cell && this.#selection.grab(cell);
  }

  dragged() {
    this.#doubt = [];
    this.#selection.pass(this.cellAt(this.pointer, CORE));
  }

  drop() {
    const cell = this.cellAt(this.pointer);
    if (this.#selection.own.includes(cell)) this.#selection.pass(cell);
    else this.#choose(this.#selection.dropped(cell), cell);
  }

  #choose(meant, cell) {
    if (meant.length > 1) this.#doubt = meant;
    else if (meant.length) this.hooks.play(meant[0].move);
    else if (!cell) this.reset();
    else if (this.#selection.marbles.length) this.hooks.say(_("Marbles move by one cell"));
    else this.hooks.say(_("You have no marble there"));
  }

  #along(way, share = 1) {
    return this.centre(shifted("e5", way)).map((n) => n * share);
  }

  #degrees(way) {
    const [x, y] = this.#along(way);
    return Math.atan2(y, x) * 180 / Math.PI;
  }

  draw(animated) {
    const { pieces, last } = this.scene;
    this.element.setAttribute("viewBox", "-560 -490 1120 995");
    this.#drawTray();
    const way = last && wayTo(...last.slides.find(([, to]) => to));
    const arrived = new Set(last?.slides.map(([, to]) => to)), bodies = new Map();
    const marbles = pieces.flatMap((cells, side) =>
      cells.map((cell) => {
        const mark = arrived.has(cell) && stroke("chevron", "M-6-13L7 0L-6 13", this.#degrees(way));
        bodies.set(cell, svg("g", {}, shadow(MARBLE - 2), AbaloneBoard.piece(side), mark));
        return at(this.centre(cell), `marble side${side}`, bodies.get(cell));
      })
    );
    this.pieces.replaceChildren(...marbles);
    return animated && last ? paced(this.#roll(way, bodies)) : 0;
  }

  #drawTray() {
    const outside = (cell, way) => minus(this.centre(cell), this.#along(way, 1.17));
    const first = (index) =>
      CELLS.filter((c, n) => CELLS.findIndex((o) => o[index] === c[index]) === n);
    this.ground.replaceChildren(
      at([0, 13], "tray-shadow", svg("polygon", { points: corners(535) })),
      at([0, 0], "gutter", svg("polygon", { points: corners(535) })),
      at([0, 8], "tray-shadow", svg("polygon", { points: corners(462) })),
      at([0, 0], "tray", svg("polygon", { points: corners(462) })),
      ...CELLS.map((cell) => this.cell(cell, svg("circle", { r: 28, class: "hollow" }))),
      ...first(0).map((cell) => label(outside(cell, [0, 1]), cell[0])),
      ...first(1).map((cell) => label(outside(cell, [1, 0]), cell[1])),
    );
  }

  /** Bring the last move's marbles in. A push winds up, strikes, then strains. */
  #roll(way, bodies) {
    const { slides, sides } = this.scene.last, pushing = sides.at(-1) !== sides[0];
    const behind = (share, offset, easing = "ease-in-out") => (
      { ...shift(this.#along(way, -share)), offset, easing }
    );
    const pushed = [behind(1, 0), behind(1, IMPACT + 0.05), behind(0, 1)];
    const pusher = [behind(1, 0), behind(1.13, 0.2, "ease-in"), behind(0.86, IMPACT), behind(0, 1)];
    let duration = pushing ? PUSH : SLIDE;
    slides.forEach(([from, to], index) => {
      const frames = sides[index] === sides[0] ? pusher : pushed;
      if (!to) duration += this.#eject(from, way, sides[index]);
      else if (pushing) animate(bodies.get(to), frames, PUSH);
      else animate(bodies.get(to), [behind(1, 0), behind(0, 1)], SLIDE);
    });
    sound(pushing ? "push" : "roll", pushing ? paced(IMPACT * PUSH) : 0);
    return duration;
  }

  #eject(from, way, side) {
    const start = this.centre(from), edge = minus(start, this.#along(way, -1.12));
    const slot = this.hooks.slot(1 - side), box = slot.getBoundingClientRect();
    const home = this.pointOf({ clientX: box.x + box.width / 2, clientY: box.y + box.height / 2 });
    const whole = PUSH + DROP + TO_SLOT;
    const frame = (time, point, scale) => (
      { ...shift(point, scale), offset: time / whole, easing: "ease-in-out" }
    );
    flash(this.effects, AbaloneBoard.piece(side), [
      frame(0, start, 1),
      frame((IMPACT + 0.05) * PUSH, start, 1),
      frame(PUSH, edge, 1),
      frame(PUSH + 0.4 * DROP, edge, 0.6),
      frame(PUSH + 0.7 * DROP, edge, 0.72),
      frame(PUSH + DROP, edge, 0.62),
      frame(whole, home, 0.35),
    ], whole);
    animate(slot, [{ scale: 0 }, { scale: 1.5 }, { scale: 1 }], 250, { delay: whole - 50 });
    burst(this.effects, edge, { count: 14, reach: 120, kinds: ["spark", "dust"], delay: PUSH });
    shake(this.element, PUSH + 100);
    sound("ejection", paced(PUSH));
    return DROP + TO_SLOT;
  }

  drawMarks() {
    const selection = this.#selection, cell = this.cellAt(this.pointer);
    if (!this.legal) return;
    const hovered = this.dragging ? selection.dropped(cell) : selection.tapped(cell);
    const shown = (hovered.length ? hovered : this.#doubt).filter(({ slides }) => slides);
    if (selection.own.includes(cell) && !this.dragging) {
      this.over.append(this.#capsule(selection.with(cell), "capsule faint"));
    }
    this.over.append(this.#capsule(selection.marbles, "capsule"));
    for (const { slides, way } of shown) this.#drawGhosts(slides, way);
    for (const { move, way, arrow } of selection.moves().filter(({ slides }) => slides)) {
      const dim = shown.length && !shown.some((one) => one.move === move);
      const sign = stroke("sign", "M-11 0H11M1-10L11 0L1 10", this.#degrees(way));
      const disc = svg("circle", { r: 25 });
      this.over.append(at(this.centre(arrow), dim ? "arrow faint" : "arrow", disc, sign));
    }
  }

  #capsule(marbles, kind) {
    if (!marbles.length) return "";
    const start = this.centre(marbles[0]), [x, y] = minus(this.centre(marbles.at(-1)), start);
    const outline = { x: -49, y: -49, width: 98 + Math.hypot(x, y), height: 98, rx: 49 };
    const transform = `rotate(${Math.atan2(y, x) * 180 / Math.PI})`;
    return at(start, kind, svg("rect", { ...outline, transform }));
  }

  /** Show where the marbles of a move would be, and the one that would fall. */
  #drawGhosts(slides, way) {
    for (const [from, to] of slides) {
      const side = this.scene.pieces.findIndex((cells) => cells.includes(from));
      const ghost = at(this.centre(shifted(from, way)), "ghost", AbaloneBoard.piece(side));
      this.over.append(ghost);
      if (!to) this.over.append(at(this.centre(shifted(from, way)), null, cross(22)));
    }
  }
}
