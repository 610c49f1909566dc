// The Abalone board: marbles that roll, push, drop into the gutter and go to their slot.

import { _, html, svg } from "./dom.js";
import { at, ball, cross, label, shadow, stroke } from "./art.js";
import { Board, minus } from "./board.js";
import { cellsIn } from "./gesture.js";
import { CELLS, centreOf, corners, nameAt, shifted, wayTo } from "./hexagon.js";
import { animate, burst, flash, paced, shake, shift } from "./motion.js";
import { sound } from "./sounds.js";

const COLOURS = ["black", "white"];
const MARBLE = 43;
const SLIDE = 300, PUSH = 520, DROP = 380, TO_SLOT = 500;
const IMPACT = 0.35;

function wayOf(slides) {
  return wayTo(...slides.find(([, to]) => to));
}

export class AbaloneBoard extends Board {
  static turnable = true;
  cells = CELLS;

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
    if (this.gesture.choices.length) return _("Two moves lead there: choose an arrow");
    return this.gesture.selection
      ? _("Choose where they go, or another marble to add it")
      : _("Choose a marble and then where it goes, or drag it");
  }

  centre(cell) {
    return centreOf(cell, this.turned);
  }

  nameAt(point) {
    return nameAt(point, this.turned);
  }

  /** Return the scene after a move, from the slides that the server listed for it. */
  after(move, previews) {
    const { scene } = this, slides = previews[move], landings = new Map(slides);
    const sides = slides.map(([from]) => scene.pieces.findIndex((cells) => cells.includes(from)));
    const moved = (cell) => landings.has(cell) ? landings.get(cell) ?? [] : cell;
    const ejected = slides.some(([, to]) => !to);
    return {
      ...scene,
      pieces: scene.pieces.map((cells) => cells.flatMap(moved)),
      won: scene.won.map((count, side) => count + (ejected && side === this.side)),
      last: { slides, sides, mover: this.side },
    };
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
    const way = last && wayOf(last.slides);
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
    const { slides, sides, mover } = this.scene.last, pushing = sides.includes(1 - mover);
    const behind = (share, offset, easing = "ease-in-out") => (
      { ...shift(this.#along(way, -share)), offset, easing }
    );
    const pushed = [behind(1, 0), behind(1, IMPACT + 0.05), behind(0, 1)];
    const pusher = [behind(1, 0), behind(1.13, 0.2, "ease-in"), behind(0.86, IMPACT), behind(0, 1)];
    let duration = pushing ? PUSH : SLIDE;
    slides.forEach(([from, to], index) => {
      const frames = sides[index] === mover ? pusher : pushed;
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
    const { gesture, pointer, dragging, previews } = this, cell = this.cellAt(pointer);
    if (!gesture) return;
    const meaning = dragging ? gesture.dropMeaning(this.nameAt(pointer)) : gesture.tapMeaning(cell);
    const shown = Array.isArray(meaning) ? meaning : gesture.choices;
    if (typeof meaning === "string" && !dragging) {
      this.over.append(this.#capsule(cellsIn(meaning), "capsule faint"));
    }
    this.over.append(this.#capsule(gesture.selected, "capsule"));
    for (const move of shown) this.#drawGhosts(previews[move]);
    for (const [arrow, move] of Object.entries(gesture.options.arrows ?? {})) {
      const dim = shown.length && !shown.includes(move), way = wayOf(previews[move]);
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
  #drawGhosts(slides) {
    const way = wayOf(slides);
    for (const [from, to] of slides) {
      const side = this.scene.pieces.findIndex((cells) => cells.includes(from));
      const ghost = at(this.centre(shifted(from, way)), "ghost", AbaloneBoard.piece(side));
      this.over.append(ghost);
      if (!to) this.over.append(at(this.centre(shifted(from, way)), null, cross(22)));
    }
  }
}
