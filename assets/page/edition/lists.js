// The screens that are lists: puzzles, lessons and saved games.

import { _, document, html, icon } from "../dom.js";
import { backTool, face, header, iconButton, navCard, toolButton, week } from "./widgets.js";

function feature(tint, ...children) {
  return html("section", { class: "card tinted feature", style: `--tint: ${tint}` }, children);
}

export function puzzles(state) {
  const rating = html("div", { class: "figure", title: _("Puzzle rating") }, `${state.rating}`);
  const above = [
    header(backTool(), _("Puzzles"), state.solved, rating),
    feature("#b08cff", [
      html("small", {}, _("Next at your level")),
      html("h2", {}, state.title),
      html("p", {}, state.instruction),
      toolButton(state.next_puzzle),
    ]),
    navCard(state.daily, state.daily_note, state.daily_solved ? "circle-check" : undefined),
    week(state.streak),
    navCard(state.rush, state.rush_note),
    html("h2", {}, _("Themes")),
    html("div", { class: "cards" }, state.themes.map(([tool, count]) => navCard(tool, count))),
  ];
  return { title: _("Puzzles"), above };
}

export function lessons({ due, practise, lessons: [[rules], ...motifs] }) {
  const above = [
    header(backTool(), _("Lessons")),
    feature("var(--good)", [
      html("h2", {}, due.title),
      html("p", {}, due.detail),
      practise.command && toolButton(practise),
    ]),
    navCard(rules),
    html("div", { class: "cards" }, motifs.map(([tool]) => navCard(tool, "", null))),
  ];
  return { title: _("Lessons"), above };
}

/** Spell a record's date as the reader does, unless part of it is unknown. */
function day(text) {
  const date = new Date(`${text.replaceAll(".", "-")}T12:00`), { lang } = document.documentElement;
  return isNaN(date) ? "" : date.toLocaleDateString(lang, { dateStyle: "medium" });
}

function gameRow(row) {
  const detail = [row.detail, day(row.date ?? "")].filter(Boolean).join(" · ");
  const content = [
    row.face ? face(row.face) : icon("users"),
    html("span", {}, html("b", {}, row.title), [
      html("small", { class: row.won ? "tone-good" : "outcome" }, row.result),
      html("small", {}, detail),
    ]),
  ];
  const open = toolButton(row.open ?? {}, { kind: "card nav", content });
  return html("li", {}, open, row.download && iconButton(row.download));
}

export function games({ rows, more }) {
  const above = [
    header(backTool(), _("Your games")),
    rows.length
      ? html("ul", { class: "saved" }, rows.map(gameRow))
      : html("p", { class: "interlude" }, _("Your games will be listed here.")),
    more && toolButton(more),
  ];
  return { title: _("Your games"), above };
}
