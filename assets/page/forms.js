// What the front page and an event's pages share: fields, requests, faces and cards of links.

import { row, say } from "./dialogs.js";
import { _, button, document, html, icon } from "./dom.js";
import { patch } from "./patch.js";

/** Send some fields. Return the answer, or else show why there is none and return null. */
export async function post(path, fields, complain = say) {
  // Under the site's own policy, some browsers would not say whose page asks.
  const request = { method: "POST", body: JSON.stringify(fields), referrerPolicy: "same-origin" };
  try {
    const response = await fetch(`${path}?lang=${document.documentElement.lang}`, request);
    if (response.ok) return await response.json();
    complain(
      response.status === 404 ? _("This event is no longer here") : (await response.json()).error,
    );
  } catch {
    complain(_("The server does not answer"));
  }
  return null;
}

export function fieldsOf(form) {
  return Object.fromEntries(new FormData(form));
}

/** Return a labelled list. Each choice is a value and its text. */
export function choice(name, title, choices, chosen) {
  const entry = ([value, text]) => html("option", { value, selected: value === chosen }, text);
  return html("label", {}, title, html("select", { name }, choices.map(entry)));
}

/** Return the choices of the whole numbers in a range. */
export function numbers(least, most) {
  return Array.from({ length: most - least + 1 }, (_each, n) => [least + n, `${least + n}`]);
}

export function nameField(title, maxlength, value) {
  const attributes = { name: "name", value, maxlength, required: "", autocomplete: "off" };
  return html("label", {}, title, html("input", attributes));
}

/** Return the face of our engine at a rating. A person has no rating, and no face. */
export function face(game, rating) {
  return rating > 0 && html("img", { class: "face", src: `/faces/${game}/${rating}`, alt: "" });
}

/** Return a slider for our engine's rating, under the face of the nearest character. */
export function ratingField(name, game, { least, most, named }) {
  const who = html("span", { class: "character" });
  const attributes = { type: "range", min: least, max: most, step: 10, value: named[2][1] };
  const slider = html("input", { ...attributes, name, "aria-label": _("Strength"), oninput: show });
  function show() {
    const gap = ([_name, rating]) => Math.abs(rating - slider.value);
    const [character, rating] = named.reduce((best, next) => gap(next) < gap(best) ? next : best);
    patch(who, face(game, rating), html("strong", {}, character), html("span", {}, slider.value));
  }
  show();
  return html("label", {}, who, slider);
}

export function scoreText(result) {
  return result.replaceAll("1/2", "½");
}

/** Return a warning if this page's links can reach nobody else. */
export function loopbackWarning() {
  const { hostname } = location;
  const text = _(
    "These links open on this computer only. For others, serve with --host 0.0.0.0 and open the address that it prints.",
  );
  const alone = ["localhost", "[::1]"].includes(hostname) || hostname.startsWith("127.");
  return alone && html("p", { class: "warning" }, text);
}

/** Return a link as a QR code and as text, with buttons to copy and to open it. */
export function linkParts(title, path) {
  const link = location.origin + path;
  const field = html("input", { value: link, readonly: "", "aria-label": title });
  const copy = () => {
    field.select();
    // The clipboard's own API is refused to a page without HTTPS.
    if (document.execCommand("copy")) say(_("The link is copied"));
  };
  const open = { class: "button", href: link, target: "_blank" };
  return [
    html("img", { class: "code", src: `${link}/qr`, alt: _("The link as a QR code") }),
    field,
    row(button(_("Copy"), copy, { glyph: "copy" }), html("a", open, icon("play"), _("Open"))),
  ];
}

export function linkCard(title, path) {
  return html("section", { class: "card" }, html("h3", {}, title), linkParts(title, path));
}
