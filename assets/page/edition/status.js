// What concerns the page itself: the download, storage that fails, and a page that has stopped.

import { _, html } from "../dom.js";
import { restart } from "./history.js";
import { homeTool, logo, meter, toolButton } from "./widgets.js";

/** Return the download's progress, or the warning about storage, or nothing. */
export function banner(progress, trouble) {
  if (progress !== null) {
    const percent = Math.floor(100 * progress);
    const text = progress < 1 ? _("Downloading: {percent}%", { percent }) : _("Starting…");
    return html("div", { class: "loading" }, meter(progress, text), html("span", {}, text));
  }
  const text = {
    refused: _(
      "This browser refuses to save. You can play, but all is lost when you leave, unless you save a backup.",
    ),
    full: _("Storage is full: your latest moves are not saved. Free some space, or save a backup."),
  }[trouble];
  return text && html("p", { class: "trouble", role: "alert" }, text);
}

function message(title, text, ...rest) {
  const parts = [html("h1", { tabindex: -1 }, title), html("p", {}, text), rest];
  return { title, above: html("div", { class: "interlude" }, parts) };
}

/** What shows in place of any screen but home, until Python is up. */
export function loading() {
  return { above: html("div", { class: "interlude" }, logo()) };
}

export function problem({ reason }) {
  return message(_("This cannot be opened"), reason, toolButton({ ...homeTool(), place: "main" }));
}

export function stopped({ why, detail }) {
  const reload = () => location.reload();
  const [title, text, label, run] = {
    replaced: [
      _("Blocus is open in another tab"),
      _("Your games go on there. Nothing is lost."),
      _("Play here"),
      reload,
    ],
    unloaded: [
      _("Blocus could not start"),
      _("Check the connection. If it is good, this browser may be too old."),
      _("Try again"),
      reload,
    ],
    crashed: [_("Something went wrong"), _("Your games are saved."), _("Start again"), restart],
  }[why];
  const details = detail &&
    html("details", {}, html("summary", {}, _("Details")), html("pre", { tabindex: 0 }, detail));
  return message(title, text, toolButton({ name: "reload", label, run, place: "main" }), details);
}
