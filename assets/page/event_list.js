// The events that this browser organises or plays in, so that their links can be found again.

import { confirm } from "./dialogs.js";
import { _, button, document, given, html, icon, memory } from "./dom.js";

const PREFIX = "event:";
const FORMAT = 1;

/** Keep the link of this page, which is an organiser's or a player's. */
export function remember({ name, you }) {
  const path = location.pathname;
  const entry = {
    format: FORMAT,
    made: Date.now(),
    path,
    id: given.event,
    name,
    player: you?.name,
  };
  if (!memory.get(PREFIX + path)) memory.set(PREFIX + path, JSON.stringify(entry));
}

export function forget(path) {
  memory.remove(PREFIX + path);
}

/** Return what was kept, the newest first. */
export function remembered() {
  const read = (name) => {
    try {
      const entry = name.startsWith(PREFIX) && JSON.parse(memory.get(name));
      return entry.format === FORMAT ? [entry] : [];
    } catch {
      return [];
    }
  };
  return (memory.names() ?? []).flatMap(read).sort((one, other) => other.made - one.made);
}

export function eventList() {
  const lines = remembered().map(line);
  return lines.length > 0 &&
    html("section", { class: "made" }, html("h2", {}, _("Your events")), lines);
}

function line({ made, path, name, player }) {
  const day = new Date(made).toLocaleDateString(document.documentElement.lang, {
    dateStyle: "medium",
  });
  const details = html("span", {}, html("bdi", {}, player ?? _("Organiser")), ` · ${day}`);
  const ask = () => {
    const yes = button(_("Forget"), () => (forget(path), element.remove()));
    confirm(
      _("Forget this link?"),
      _("It leaves this browser's list. The event stays on the server."),
      yes,
      _("Cancel"),
    );
  };
  const element = html(
    "div",
    { class: "kept" },
    html("a", { href: path }, html("strong", {}, name), details),
    html("button", { "aria-label": _("Forget"), onclick: ask }, icon("x")),
  );
  return element;
}
