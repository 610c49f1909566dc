// Making elements, and speaking the reader's language. Text only ever goes in as text.

/** Named here, since the linter knows only the globals that a browser shares with a server. */
export const { document } = globalThis;

/** What the server put in the page. */
export const given = JSON.parse(document.getElementById("given").textContent);

/** Translate a message, and fill in its fields. The server finds the messages in these files. */
export function _(message, fields = {}) {
  return (given.words[message] ?? message).replace(/\{(\w+)\}/g, (_all, name) => fields[name]);
}

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else if (![false, null, undefined].includes(value)) element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity).filter(Boolean));
  return element;
}

export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function icon(name) {
  return html("i", { class: `icon i-${name}`, "aria-hidden": "true" });
}

export function button(label, onclick, { glyph, primary = false } = {}) {
  const attributes = { type: "button", class: primary && "primary", onclick };
  return html("button", attributes, glyph && icon(glyph), label);
}

/** Change an element's text, leaving it alone if it is the same: a screen reader would repeat it. */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Spell some seconds as minutes and seconds, rounding up. */
export function minutes(seconds) {
  const whole = Math.ceil(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** What the browser keeps between visits. Each method gives null if the browser refuses. */
export const memory = {
  get: (name) => attempt(() => localStorage.getItem(name)),
  set: (name, value) => attempt(() => localStorage.setItem(name, value) ?? true),
  remove: (name) => attempt(() => localStorage.removeItem(name) ?? true),
  names: () => attempt(() => Object.keys(localStorage)),
};

function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}
