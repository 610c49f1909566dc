// The parts that the screens share: tools' buttons, headers, faces and cards.

import { _, html, icon } from "../dom.js";
import { dialog, runConfirmed } from "../dialogs.js";
import { goBack, goHome } from "./history.js";

const ICONS = {
  "answer": "lightbulb",
  "again": "repeat",
  "continue": "play",
  "daily": "calendar-check",
  "download": "download",
  "draw": "handshake",
  "end": "skip-forward",
  "explain": "undo-2",
  "finish": "check",
  "games": "history",
  "hint": "lightbulb",
  "lesson": "graduation-cap",
  "lessons": "graduation-cap",
  "next": "chevron-right",
  "pause": "pause",
  "play": "play",
  "autoplay": "play",
  "play-computer": "cpu",
  "practise": "target",
  "previous": "chevron-left",
  "puzzles": "puzzle",
  "rematch": "repeat",
  "remarks": "info",
  "replay": "history",
  "resign": "flag",
  "resume": "play",
  "retry": "rotate-ccw",
  "rush": "zap",
  "settings": "settings",
  "share": "link",
  "share-game": "link",
  "share-position": "link",
  "skip": "skip-forward",
  "start": "skip-back",
  "stop": "flag",
  "story": "brain",
  "take-back": "undo-2",
  "try": "target",
  "two-players": "users",
  "watch": "play",
};

/** Where commands go. `app.js` fills it in. */
export const controller = { send: null };

/** Use a tool, asking first if it says so. One of the page's own has `run` for a command. */
export function use({ command, confirm, run }) {
  const send = run ?? (command.type === "GoBack" ? goBack : () => controller.send(command));
  runConfirmed(confirm, send);
}

/** Return a tool's button. Unless `content` is given, it shows the icon and the label. */
export function toolButton(tool, { kind, content, ...attributes } = {}) {
  const glyph = tool.glyph ?? ICONS[tool.name];
  return html("button", {
    type: "button",
    class: kind ?? (tool.place === "main" && "primary"),
    "data-tool": tool.name,
    disabled: !(tool.command || tool.run) && "",
    onclick: () => use(tool),
    ...attributes,
  }, content ?? [glyph && icon(glyph), html("span", {}, tool.label)]);
}

export function iconButton(tool) {
  const content = icon(tool.glyph ?? ICONS[tool.name]);
  return toolButton(tool, { kind: "square", content, "aria-label": tool.label, title: tool.label });
}

export function homeTool() {
  return { name: "home", glyph: "house", label: _("Home"), run: goHome };
}

export function backTool() {
  return { name: "back", glyph: "arrow-left", label: _("Back"), run: goBack };
}

/** Return the tool that lists some others. */
export function menuTool(title, tools) {
  const close = { name: "close", glyph: "x", label: _("Close"), run: () => {} };
  const entries = () => [...tools, close].filter(Boolean).map((t) => toolButton(t, { kind: "" }));
  const run = () => dialog(title, html("div", { class: "menu" }, entries()));
  return { name: "more", glyph: "ellipsis", label: _("More"), run, place: "icon" };
}

export function placed(tools, place) {
  return tools.filter((tool) => tool.place === place);
}

/** Return the foot of a screen: the main tool, over a row of the others or beside some icons. */
export function actions(tools) {
  const [main, bar] = ["main", "bar"].map((at) => placed(tools, at).map((t) => toolButton(t)));
  const icons = placed(tools, "icon").map(iconButton);
  const rows = bar.length ? [main, [...bar, ...icons]] : [[...main, ...icons]];
  const row = (buttons) => buttons.length && html("div", { class: "row actions" }, buttons);
  return rows.map(row);
}

/** Return a screen's top line: the way out, the title, and anything that goes after it. */
export function header(exit, title, subtitle, ...after) {
  const titles = [html("h1", { tabindex: -1 }, title), subtitle && html("p", {}, subtitle)];
  return html("header", { class: "bar" }, iconButton(exit), html("div", {}, titles), after);
}

/** Return the text under a board. It can scroll, so the keyboard has to reach it. */
export function panel(...children) {
  return html("div", { class: "panel", tabindex: 0 }, children);
}

export function logo() {
  return html("h1", { class: "logo", tabindex: -1 }, "Blocus", html("span", {}, "."));
}

export function face(source) {
  return html("img", { class: "face", src: source, alt: "" });
}

export function stars(won) {
  const label = _("Stars: {won} of 3", { won });
  const each = [1, 2, 3].map((n) => html("i", { class: n <= won ? "star won" : "star" }));
  return html("span", { class: "stars", role: "img", "aria-label": label }, each);
}

/** Return a card that leads to another screen. */
export function navCard(tool, detail, glyph = ICONS[tool.name]) {
  const words = html("span", {}, html("b", {}, tool.label), detail && html("small", {}, detail));
  return toolButton(tool, { kind: "card nav", content: [glyph && icon(glyph), words] });
}

export function meter(share, label) {
  return html("progress", { value: share.toFixed(2), "aria-label": label });
}

/** Return a labelled list of choices. `labels` has a text for each value. */
export function choice(title, labels, value, choose) {
  const options = Object.entries(labels).map(([each, label]) =>
    html("option", { value: each, selected: each === value && "" }, label)
  );
  const onchange = ({ target }) => choose(target.value);
  return html("label", {}, title, html("select", { onchange }, options));
}

/** Return the last seven days, with a flame on those whose daily puzzle was solved. */
export function week({ text, week: days }) {
  const day = ([initial, solved]) =>
    html("span", { class: solved && "solved" }, solved ? icon("flame") : initial);
  return html("div", { class: "week", role: "img", "aria-label": text }, days.map(day));
}
