// Looking at a game again: the coach's moments, and a replay.

import { _, html } from "../dom.js";
import { score } from "./stage.js";
import {
  actions,
  backTool,
  controller,
  header,
  homeTool,
  iconButton,
  menuTool,
  meter,
  panel,
  placed,
  toolButton,
} from "./widgets.js";

export function story(state, stage) {
  const { title, tag, tone, headline, text, note, tools } = state;
  const dot = ({ label, command }, index) =>
    toolButton({ name: `moment-${index}`, command }, {
      content: html("i", { class: index === state.index && "current" }),
      "aria-label": label,
      "aria-pressed": String(index === state.index),
    });
  const dots = state.markers.length > 1 && html("div", { class: "dots" }, state.markers.map(dot));
  const links = placed(tools, "menu");
  return {
    title,
    above: [header(homeTool(), title, "", dots), score(stage.position)],
    below: [
      panel(
        tag && html("span", { class: `tag tone-${tone}` }, tag),
        html("h2", {}, headline),
        state.phase === "searching" && meter(state.progress, headline),
        html("p", { class: "text" }, text),
        html("small", {}, note || stage.prompt),
      ),
      actions(links.length ? [...tools, menuTool(title, links)] : tools),
    ],
    spoken: [tag, headline, text],
  };
}

export function replay(state, stage) {
  const { title, subtitle, heading, caption, ply, plies, tools } = state;
  const more = iconButton(menuTool(subtitle, placed(tools, "menu")));
  const slider = html("input", {
    type: "range",
    max: plies,
    value: `${ply}`,
    "aria-label": _("Moves"),
    "aria-valuetext": heading,
    oninput: ({ target }) => controller.send({ type: "look", ply: Number(target.value) }),
  });
  const steps = html("nav", { class: "icons" }, placed(tools, "bar").map(iconButton));
  return {
    title,
    above: [header(backTool(), title, subtitle, more), score(stage.position)],
    below: [
      panel(html("h2", {}, heading), html("p", {}, caption)),
      plies > 0 && [slider, steps],
      actions(tools.filter(({ place }) => place === "main" || !plies)),
    ],
    spoken: [heading, caption],
  };
}
