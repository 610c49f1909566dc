// Lessons, practice, puzzles and the rush.

import { _, html, icon, minutes } from "../dom.js";
import { score } from "./stage.js";
import { actions, backTool, header, meter, panel, toolButton, week } from "./widgets.js";

const LAST_SECONDS = 10;

/** Return the task, or else what is said of the last try. */
function task(state, stage) {
  const { feedback, title, instruction, steps, steps_done: done } = state;
  const verdict = feedback &&
    html("p", { class: `verdict tone-${feedback.correct ? "good" : "bad"}` }, [
      icon(feedback.correct ? "circle-check" : "circle-x"),
      html("span", {}, feedback.title && html("b", {}, `${feedback.title}. `), feedback.text),
    ]);
  const asking = !feedback || (feedback.correct && !feedback.solved);
  const prompt = state.judging ? _("Looking at your move") : stage.prompt;
  return {
    parts: [
      html("h2", {}, `${title} `, steps > 1 && html("small", {}, `${done}/${steps}`)),
      verdict,
      asking && html("p", { class: "text" }, instruction),
      asking && html("small", {}, prompt),
    ],
    spoken: [stage.position.move, feedback?.text, asking && instruction, ...state.cells],
  };
}

function screen(top, state, stage, ...extra) {
  const { parts, spoken } = task(state, stage);
  return {
    title: state.panel.name,
    above: [top, score(stage.position)],
    below: [panel(parts, extra), actions(state.tools)],
    spoken,
  };
}

export function series(state, stage) {
  const { name, index, solved } = state.panel;
  const place = _("{number} of {count}", { number: index + 1, count: solved.length });
  const dots = solved.map((done, n) =>
    html("i", { class: n === index ? "current" : done && "tone-good" })
  );
  const progress = html("div", { class: "dots", "aria-hidden": "true" }, dots);
  const tools = state.tools.map((tool) => tool.place === "bar" ? { ...tool, place: "icon" } : tool);
  return screen(header(backTool(), name, place, progress), { ...state, tools }, stage);
}

export function puzzle(state, stage) {
  const { name, caption, streak, rating, change, note, themes } = state.panel;
  const figure = html("div", { class: "figure", title: _("Puzzle rating") }, `${rating} `, [
    state.change && html("b", { class: change > 0 ? "tone-good" : "tone-bad" }, state.change),
  ]);
  const names = Object.values(themes).map(([theme]) => theme);
  const extra = state.feedback?.solved &&
    [streak && week(streak), html("small", {}, [note, ...names].join(" · "))];
  return screen(header(backTool(), name, caption, figure), state, stage, extra);
}

function rushResults({ results, ending }) {
  const mark = ([command, solved], index) =>
    toolButton({ name: "puzzle", command: ending && command }, {
      kind: `square tone-${solved ? "good" : "bad"}`,
      content: icon(solved ? "check" : "x"),
      "aria-label": `${index + 1}: ${solved ? _("Solved") : _("Missed")}`,
    });
  return html("div", { class: "marks" }, results.map(mark));
}

export function rush(state, stage) {
  const { countdown, seconds, score: points, best, results, ending } = state.panel;
  const low = seconds <= LAST_SECONDS ? " tone-bad" : "";
  const clock = html("div", { class: `figure${low}`, role: "timer" }, minutes(seconds));
  const top = header(backTool(), _("Rush"), _("Best: {score}", { score: best }), clock);
  if (countdown || ending) {
    const advice = ending
      ? results.length > 0 && _("Choose a tick or a cross to look at that puzzle again.")
      : _("Solve all you can in three minutes. Three misses end the run.");
    const middle = html("div", { class: "interlude" }, [
      html("div", { class: "ring" }, `${countdown || points}`),
      html("h2", {}, ending || _("Get ready")),
      html("p", {}, advice),
      rushResults(state.panel),
    ]);
    const spoken = ending ? [ending, `${points}`] : [advice];
    return { title: _("Rush"), above: [top, middle, actions(state.tools)], spoken };
  }
  const missed = results.length - points, { parts, spoken } = task(state, stage);
  const misses = Array.from({ length: state.max_misses }, (_each, n) => {
    return html("i", { class: n < missed && "tone-bad" });
  });
  const tally = html("div", { class: "tally" }, html("b", {}, `${points}`), [
    meter(seconds / state.duration, _("Time left")),
    html("div", { class: "dots", role: "img", "aria-label": `${_("Missed")} ${missed}` }, misses),
  ]);
  return {
    title: _("Rush"),
    above: [top, score(stage.position)],
    below: [panel(tally, parts), actions(state.tools)],
    spoken,
  };
}
