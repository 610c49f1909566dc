// Abalone's cells. A letter is a row from the bottom, and a digit a diagonal.

const RADIUS = 4;

const WAYS = [[0, 1], [1, 0], [1, 1], [0, -1], [-1, 0], [-1, -1]];

function place(cell) {
  return [cell.charCodeAt(0) - 97, cell.charCodeAt(1) - 49];
}

/** Name the cell some steps away, on the board or off it. */
export function shifted(cell, [rows, diagonals], steps = 1) {
  const [row, diagonal] = place(cell);
  return String.fromCharCode(97 + row + steps * rows, 49 + diagonal + steps * diagonals);
}

/** Return the way from a cell to its neighbour, or to a cell some steps off in a straight line. */
export function wayTo(from, to, steps = 1) {
  return WAYS.find((way) => shifted(from, way, steps) === to);
}

export const CELLS = [..."abcdefghi"].flatMap((letter, row) =>
  [..."123456789"].filter((_, n) => Math.abs(row - n) <= RADIUS).map((digit) => letter + digit)
);

/** Return where a cell is drawn, the middle one being at the origin. */
export function centreOf(cell, turned) {
  const [row, diagonal] = place(cell).map((n) => (n - RADIUS) * (turned ? -100 : 100));
  return [diagonal - row / 2, -row * Math.sqrt(3) / 2];
}

/** Name the cell nearest to a point, on the board or off it. */
export function nameAt([x, y], turned) {
  const scale = turned ? -100 : 100, height = -2 * y / Math.sqrt(3) / scale;
  const [nearest] = [Math.floor(height), Math.ceil(height)].map((row) => {
    const diagonal = Math.round(x / scale + row / 2);
    const far = Math.hypot(x / scale - diagonal + row / 2, (height - row) * Math.sqrt(3) / 2);
    return { far, name: String.fromCharCode(97 + RADIUS + row) + (diagonal + RADIUS + 1) };
  }).sort((one, other) => one.far - other.far);
  return nearest.name;
}

/** Return the corners of a hexagon, as SVG lists points. */
export function corners(radius) {
  const angles = WAYS.map((_, n) => n * Math.PI / 3);
  return angles.map((angle) => [radius * Math.cos(angle), radius * Math.sin(angle)]).join(" ");
}
