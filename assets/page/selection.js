// How taps and drags on marbles add up to a move. Nothing that ends on one's own marble moves.
// This only spells what was meant: the server's list says which moves are legal, and what they do.

import { shifted, WAYS, wayTo } from "./hexagon.js";

const LONGEST = 3;

export class Selection {
  /** Marbles in a line, lowest first. */
  marbles = [];
  /** In a drag, the marble that the pointer was last on. */
  anchor = null;
  #first = null;

  constructor(own, legal) {
    this.own = own;
    this.legal = legal;
  }

  /** Return the selection after a tap on one's own marble: longer, shorter, or that one alone. */
  with(cell) {
    const { marbles } = this;
    if (marbles.includes(cell)) {
      return marbles.length === LONGEST && cell === marbles[1]
        ? [cell]
        : marbles.filter((marble) => marble !== cell);
    }
    const ends = [...marbles, cell].sort(), line = this.#line(ends[0], ends.at(-1));
    return line && ends.every((marble) => line.includes(marble)) ? line : [cell];
  }

  grab(cell) {
    if (!this.own.includes(cell)) return false;
    const fresh = this.marbles.length < 2 || !this.marbles.includes(cell);
    if (fresh) this.marbles = [cell];
    this.#first = fresh ? cell : null;
    this.anchor = cell;
    return true;
  }

  /** Follow a drag onto a cell. Along one's own marbles it selects them. */
  pass(cell) {
    if (!this.own.includes(cell)) return;
    this.marbles = (this.#first && this.#line(this.#first, cell)) ?? this.marbles;
    if (this.marbles.includes(cell)) this.anchor = cell;
  }

  /** Return the selection's move along each way, legal or not, with the cells that stand for it. */
  moves() {
    return this.marbles.length ? WAYS.map((way) => this.#towards(way)) : [];
  }

  /** Return the moves that a tap on a cell could mean: the legal ones, if there are any. */
  tapped(cell) {
    const meant = this.moves().filter(({ landings }) => landings.includes(cell));
    const legal = meant.filter(({ slides }) => slides);
    return legal.length ? legal : meant.slice(0, 1);
  }

  /** The same for the end of a drag, whose last stretch says which way the marbles go. */
  dropped(cell) {
    const way = cell && !this.own.includes(cell) && wayTo(this.anchor, cell);
    return way ? [this.#towards(way)] : this.tapped(cell);
  }

  #line(from, to) {
    for (let length = 1; length <= LONGEST; length++) {
      const way = wayTo(from, to, length - 1);
      const line = way && Array.from({ length }, (_, steps) => shifted(from, way, steps));
      if (line?.every((cell) => this.own.includes(cell))) return line.sort();
    }
    return null;
  }

  #towards(way) {
    const { marbles, own } = this, low = marbles[0], high = marbles.at(-1);
    const far = (cell) => shifted(cell, way, marbles.length - 1);
    const rear = [low, high].find((end) => marbles.includes(far(end)));
    let move, landings;
    if (rear) {
      let ahead = rear;
      while (own.includes(ahead)) ahead = shifted(ahead, way);
      [move, landings] = [rear + shifted(rear, way), [ahead]];
    } else {
      move = low + high + shifted(low, way);
      landings = marbles.map((marble) => shifted(marble, way)).filter((to) => !own.includes(to));
    }
    // The landing that touches a single marble of the line can mean no other move.
    const alone = (to) => marbles.filter((marble) => wayTo(marble, to)).length < 2;
    return { move, way, landings, arrow: landings.find(alone), slides: this.legal[move] };
  }
}
