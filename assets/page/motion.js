// Animations, all of which are still for a reader who has asked for less motion.

import { svg } from "./dom.js";

const calm = globalThis.matchMedia("(prefers-reduced-motion: reduce)");

/** Scale a duration in milliseconds by the reader's wish. */
export function paced(duration) {
  return calm.matches ? 0 : duration;
}

export function animate(element, frames, duration, { delay = 0, ...options } = {}) {
  const timing = { duration: paced(duration), delay: paced(delay), fill: "backwards", ...options };
  return element.animate(frames, timing);
}

/** Animate something that exists only for the length of its animation. */
export function flash(parent, element, frames, duration, options) {
  parent.append(element);
  animate(element, frames, duration, { ...options, fill: "both" }).onfinish = () =>
    element.remove();
}

export function shift([x, y], scale = 1) {
  return { transform: `translate(${x}px, ${y}px) scale(${scale})` };
}

export function shake(element, delay = 0) {
  const frames = [0, -5, 4, -3, 2, 0].map((x) => ({ translate: `${x}px ${x / 2}px` }));
  animate(element, frames, 260, { delay });
}

export function confetti(parent) {
  const kinds = ["side0", "side1", "good", "spark"];
  burst(parent, [0, 0], { count: 70, reach: 620, kinds, size: 14, duration: 1800 });
}

/** Throw specks out from a point. */
export function burst(
  parent,
  [x, y],
  { count, reach, kinds, size = 8, duration = 550, delay = 0 },
) {
  for (let index = 0; index < count; index++) {
    const angle = 2 * Math.PI * Math.random(), far = reach * (0.4 + 0.6 * Math.random());
    const end = [x + far * Math.cos(angle), y + far * Math.sin(angle)];
    const speck = svg("circle", {
      r: size * (0.4 + 0.6 * Math.random()),
      class: kinds[index % kinds.length],
    });
    const frames = [
      { ...shift([x, y]), opacity: 0 },
      { opacity: 1, offset: 0.05 },
      { opacity: 1, offset: 0.7 },
      { ...shift(end, 0.5), opacity: 0 },
    ];
    flash(parent, speck, frames, duration, { delay, easing: "ease-out" });
  }
}
