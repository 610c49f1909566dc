// The move that is being made. What each tap and drag means is looked up in the server's table,
// which `game/app/gestures` describes: a string is a selection, a list holds moves, and a number
// is a refusal.

export class Gesture {
  selection = "";
  /** The two moves that the last cell could mean, while the player has to pick. */
  choices = [];
  #grabbed = null;
  #carry = null;

  constructor({ lines, options }, cells) {
    this.lines = lines;
    this.table = options;
    this.cells = cells;
  }

  get options() {
    return this.table[this.selection];
  }

  /** The selected marbles, or the cell that the pawn has stepped to. */
  get selected() {
    return cellsIn(this.selection);
  }

  tapMeaning(cell, selection = this.selection) {
    const { taps, otherwise } = this.table[selection];
    return taps[cell] ?? (cell in this.lines ? cell : otherwise);
  }

  dropMeaning(cell) {
    if (cell in this.lines) {
      return (cell !== this.#grabbed && this.lines[this.#grabbed]?.[cell]) || this.selection;
    }
    const meaning = this.#carry?.drops?.[cell] ?? this.tapMeaning(cell, this.#carry?.base);
    return typeof meaning === "number" && !this.cells.includes(cell) ? this.selection : meaning;
  }

  /** Start a drag from a cell, and say whether a piece there can be dragged. */
  grab(cell) {
    const carry = this.options.carries?.[cell];
    if (!carry && !(cell in this.lines)) return false;
    [this.#grabbed, this.#carry] = [cell, carry];
    this.select(carry ? this.selection : cell);
    return true;
  }

  sweep(cell) {
    const line = this.lines[this.#grabbed]?.[cell];
    if (!line || (this.#carry && this.selected.includes(cell))) return;
    this.select(line);
    this.#carry = null;
  }

  select(selection) {
    [this.selection, this.choices] = [selection, []];
  }

  /** Act on a meaning, and return the move or the refusal that it comes to, if any. */
  apply(meaning) {
    if (typeof meaning === "number") return { refusal: meaning };
    if (typeof meaning === "string") this.select(meaning);
    else this.choices = meaning.length > 1 ? meaning : [];
    return Array.isArray(meaning) && meaning.length === 1 ? { move: meaning[0] } : {};
  }
}

export function cellsIn(text) {
  return text.match(/[a-z]\d/g) ?? [];
}
