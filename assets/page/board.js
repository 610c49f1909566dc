// What both boards share: their layers, and turning a finger, a mouse or keys into gestures.

import { _, given, svg } from "./dom.js";
import { at } from "./art.js";
import { Gesture } from "./gesture.js";

const DRAG_DISTANCE = 22;
/** A drag counts as being on a piece only this near its centre, so that grazing one is harmless. */
const CORE = 36;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export function minus([x, y], [u, v]) {
  return [x - u, y - v];
}

function distance(one, other) {
  return Math.hypot(...minus(one, other));
}

/**
 * A game's board supplies `cells`, `centre(cell)`, `nameAt(point)`, `draw(animated)`, `drawMarks()`,
 * `after(move, previews)` and `prompt`.
 */
export class Board {
  scene = null;
  /** The move that is being made, while the reader may make one. */
  gesture = null;
  side = 0;
  turned = false;
  /** Where the pointer or the keyboard's cursor is. */
  pointer = null;
  dragging = false;
  #press = null;
  #cursor = null;

  /** `hooks` has `play(move)`, `changed()`, `say(text)`, `idle()` and `slot(side)`. */
  constructor(game, hooks) {
    this.hooks = hooks;
    const layers = ["ground", "under", "pieces", "over", "effects"];
    for (const name of layers) this[name] = svg("g", { class: name });
    this.element = svg("svg", {
      class: `board ${game}`,
      tabindex: 0,
      role: "application",
      "aria-label": _("The board: arrows move, Enter chooses"),
      onpointerdown: (event) => this.#down(event),
      onpointermove: (event) => this.#move(event),
      onpointerup: (event) => this.#up(event),
      onpointercancel: () => this.#letGo(null),
      onpointerleave: () => this.#press || this.#letGo(null),
      onkeydown: (event) => this.key(event),
    }, layers.map((name) => this[name]));
    // Otherwise Chromium takes a quick drag for a fling, and spends the next tap on stopping it.
    this.element.addEventListener("touchmove", (event) => event.preventDefault(), {
      passive: false,
    });
  }

  /** Show a scene, with no move allowed yet. Return the milliseconds that its animation takes. */
  show(scene, animated = false) {
    this.scene = scene;
    this.#press = this.gesture = null;
    this.dragging = false;
    const duration = this.draw(animated);
    if (!this.cells.includes(this.#cursor)) this.#cursor = null;
    this.refresh();
    return duration;
  }

  /** Take moves by the server's table of gestures, or none. A half-made move stays as it is. */
  allow(gestures, previews, side) {
    this.gesture = gestures ? this.gesture ?? new Gesture(gestures, this.cells) : null;
    this.previews = previews;
    this.side = side;
    this.element.classList.toggle("live", Boolean(gestures));
    this.refresh();
  }

  /** Drop a half-made move. */
  cancel() {
    this.gesture?.select("");
    this.refresh();
  }

  refresh() {
    this.under.replaceChildren();
    this.over.replaceChildren();
    if (!this.scene) return;
    this.drawMarks();
    if (this.#cursor) {
      this.over.append(at(this.centre(this.#cursor), "cursor", svg("circle", { r: 52 })));
    }
    this.hooks.changed();
  }

  /** Return an element that stands for a cell, and is named after it. */
  cell(name, ...children) {
    const element = at(this.centre(name), "cell", children);
    element.dataset.cell = name;
    return element;
  }

  /** Return the cell under a point, if it is on the board. */
  cellAt(point) {
    const name = point && this.nameAt(point);
    return this.cells.includes(name) ? name : null;
  }

  /** Convert a place on the screen to the board's units. */
  pointOf({ clientX, clientY }) {
    const { x, y } = new globalThis.DOMPoint(clientX, clientY)
      .matrixTransform(this.element.getScreenCTM().inverse());
    return [x, y];
  }

  /** Act as a tap on a cell would, for a key or a screen reader. */
  choose(cell) {
    if (this.gesture) this.#tap(cell);
    else this.hooks.idle();
    this.refresh();
  }

  #tap(cell) {
    if (cell) this.#act(this.gesture.tapMeaning(cell));
    else if (!this.step) this.gesture.select("");
  }

  #act(meaning) {
    const { move, refusal } = this.gesture.apply(meaning);
    if (move) this.hooks.play(move);
    else if (refusal) this.hooks.say(given.refusals[refusal]);
  }

  #down(event) {
    // Only a screen reader can aim at a cell, and it clicks that too.
    if (!event.isPrimary || event.button || event.target !== this.element) return;
    if (!this.gesture) return this.hooks.idle();
    this.element.setPointerCapture(event.pointerId);
    this.#cursor = null;
    this.#press = this.pointer = this.pointOf(event);
    this.refresh();
  }

  #move(event) {
    if (!event.isPrimary || !this.gesture) return;
    const before = this.cellAt(this.pointer);
    this.pointer = this.pointOf(event);
    const cell = this.cellAt(this.pointer);
    if (this.#press && !this.dragging && distance(this.#press, this.pointer) > DRAG_DISTANCE) {
      // Until the pointer leaves the cell, it may be a shaky tap.
      const pressed = this.cellAt(this.#press);
      this.dragging = pressed !== cell && this.gesture.grab(pressed);
    }
    if (this.dragging && cell && distance(this.centre(cell), this.pointer) < CORE) {
      this.gesture.sweep(cell);
    }
    if (this.dragging || before !== cell) this.refresh();
  }

  #up(event) {
    if (!event.isPrimary || !this.#press) return;
    this.pointer = this.pointOf(event);
    const cell = this.cellAt(this.pointer), still = cell === this.cellAt(this.#press);
    // A finger that slides off the cell that it pressed has thought better of it.
    if (this.gesture && this.dragging) {
      this.#act(this.gesture.dropMeaning(this.nameAt(this.pointer)));
    } else if (this.gesture && still) this.#tap(cell);
    this.#letGo(event.pointerType === "mouse" ? this.pointer : null);
  }

  #letGo(pointer) {
    this.#press = null;
    this.dragging = false;
    this.pointer = pointer;
    this.refresh();
  }

  /** Take a key, and the focus with it if the key is the board's. */
  key(event) {
    const choosing = event.key === "Enter" || event.key === " ";
    if (!this.scene || !(choosing || event.key in ARROWS)) return;
    event.preventDefault();
    this.element.focus();
    if (!this.#cursor) this.#cursor = this.scene.pieces[this.side][0] ?? this.cellAt([0, 0]);
    else if (!choosing) this.#cursor = this.#beside(ARROWS[event.key]);
    else this.choose(this.#cursor);
    this.pointer = this.centre(this.#cursor);
    this.refresh();
  }

  /** Return the cursor's neighbour. Across a hexagon's rows it zigzags, and so goes straight. */
  #beside([across, down]) {
    const [x, y] = this.centre(this.#cursor), lean = Math.round(y / 87) % 2 ? 5 : -5;
    return this.cellAt([x + 100 * across + lean, y + 90 * down]) ?? this.#cursor;
  }
}
