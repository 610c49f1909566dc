// The pieces and marks, in units of which a cell is 100 wide.

import { svg } from "./dom.js";

function gradient(id, ...colours) {
  const offsets = [0, 0.42, 1];
  const stops = colours.map((colour, n) =>
    svg("stop", { offset: offsets[n], "stop-color": colour })
  );
  return svg("radialGradient", { id, cx: 0.35, cy: 0.28, r: 0.8 }, stops);
}

/** The gradients that the style sheet paints with. */
export function paints() {
  return svg(
    "svg",
    { class: "paints", "aria-hidden": "true" },
    gradient("black", "#858da3", "#2a3040", "#0b0e16"),
    gradient("white", "#ffffff", "#e4e8f1", "#939cb4"),
    gradient("amber", "#fff0d4", "#ffb43c", "#a8660f"),
  );
}

export function at([x, y], kind, ...children) {
  return svg("g", { class: kind, transform: `translate(${x} ${y})` }, children);
}

export function ball(colour, radius) {
  return svg("circle", { r: radius, fill: `url(#${colour})`, class: colour });
}

/** The second pawn differs by its shape, not by colour alone. */
export function gem(r) {
  const facets = [[-r, -r, "#b4e6ff"], [r, -r, "#5cc8ff"], [-r, r, "#3aa9e6"], [r, r, "#1f7fb8"]];
  return svg("g", {}, facets.map(([x, y, fill]) => svg("path", { d: `M0 0H${x}L0 ${y}Z`, fill })));
}

export function shadow(radius) {
  return svg("circle", { r: radius, cx: 4, cy: 7, class: "shadow" });
}

export function stroke(kind, d, degrees = 0) {
  return svg("path", { class: kind, d, transform: `rotate(${degrees})` });
}

export function cross(size) {
  return stroke("cross", `M${-size} 0H${size}M0 ${-size}V${size}`, 45);
}

export function label(point, text) {
  return at(point, "coordinate", svg("text", {}, text));
}
