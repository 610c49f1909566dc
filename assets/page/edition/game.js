// A game, and its result.

import { _, html, icon, minutes } from "../dom.js";
import { showRules } from "../dialogs.js";
import { soundTool } from "../sounds.js";
import { KINDS, pieceOf } from "./stage.js";
import {
  actions,
  face,
  header,
  homeTool,
  iconButton,
  menuTool,
  meter,
  placed,
  stars,
  toolButton,
} from "./widgets.js";

function playerCard(state, side, { game, scene }) {
  const card = state.cards[side], Kind = KINDS[game], speaks = typeof card.remark === "string";
  const piece = pieceOf(game, side);
  const name = html("div", { class: "who" }, card.face && piece, [
    html("bdi", { class: "name" }, card.name),
    card.rating && html("small", {}, `${card.rating}`),
  ]);
  const standing = html(
    "div",
    { class: "standing", "data-side": side },
    Kind.standing(scene, side),
  );
  const clock = card.seconds !== null && html("div", { class: "clock" }, minutes(card.seconds));
  const summary = side === state.you && html("small", { class: "stakes" }, state.rating_summary);
  const speech = card.remark
    ? html("p", { class: "speech", "data-key": card.remark }, card.remark)
    : speaks && html("p", { class: "motto" }, card.motto);
  const kind = `card player${card.face ? " tinted" : ""}${state.active === side ? " active" : ""}`;
  return html(
    "div",
    { class: kind, style: card.colour && `--tint: ${card.colour}` },
    card.face ? face(card.face) : piece,
    html("div", {}, html("div", { class: "line" }, name, standing, clock), speech, summary),
  );
}

function gameTools(state, stage) {
  const undo = { name: "take-back", label: _("Take back"), run: () => stage.cancel() };
  const bar = placed(state.tools, "bar").map((tool) =>
    tool.name === "take-back" && stage.halfMade ? undo : tool
  );
  const more = menuTool(state.title, [
    { name: "rules", glyph: "circle-help", label: _("Rules"), run: showRules },
    ...placed(state.tools, "menu"),
    soundTool(),
  ]);
  return html("nav", { class: "icons" }, [homeTool(), ...bar, more].map(iconButton));
}

export function game(state, stage) {
  const near = state.you ?? 0, { hint } = state;
  const turn = state.prompt && state.you === null
    ? _("{side} to play", { side: state.cards[state.active].name })
    : state.heading;
  const heading = stage.proposed ? stage.prompt : hint?.title ?? turn;
  const waiting = state.thinking && state.may_move ? _("Looking for a hint…") : stage.prompt;
  const caption = (hint?.text ?? state.caption) || (stage.proposed ? "" : waiting);
  const remarks = state.cards.map((card) => card.remark);
  return {
    title: heading,
    above: [
      playerCard(state, 1 - near, stage.position),
      html("div", { class: hint ? "status hinting" : "status" }, [
        html("h1", { tabindex: -1 }, heading || "…"),
        html("p", {}, caption),
      ]),
    ],
    below: [playerCard(state, near, stage.position), gameTools(state, stage)],
    spoken: [stage.position.move, heading, caption, ...remarks],
  };
}

function rating({ update, next_star: nextStar }) {
  const change = update.change === null
    ? html("small", {}, _("No gain after help"))
    : html("b", { class: update.change.startsWith("+") ? "tone-good" : "tone-bad" }, update.change);
  return html(
    "div",
    { class: "card earned" },
    html("div", {}, html("small", {}, _("Your rating")), [
      html("div", { class: "figure" }, `${update.rating} `, change),
    ]),
    nextStar && html("div", {}, stars(update.stars), html("small", {}, nextStar)),
  );
}

function storyCard({ story, story_tool: tool }) {
  const content = [
    html("span", {}, html("small", {}, story.tag || tool.label), [
      html("b", {}, story.headline),
      story.phase === "searching" && meter(story.progress, story.headline),
    ]),
    icon("chevron-right"),
  ];
  return toolButton(tool, { kind: "card nav", content });
}

export function result(state) {
  const more = menuTool(state.caption, placed(state.tools, "menu"));
  const speech = state.remark && html("p", { class: "speech" }, state.remark);
  return {
    title: state.headline,
    above: [
      header(homeTool(), state.headline, state.reason, iconButton(more)),
      state.face && html("div", { class: "card player tinted", style: `--tint: ${state.colour}` }, [
        face(state.face),
        html("div", {}, html("bdi", { class: "name" }, state.name), speech),
      ]),
    ],
    below: [
      html("div", { class: "panel" }, state.update && rating(state), storyCard(state)),
      actions(state.tools),
    ],
    spoken: [state.reason, state.remark],
  };
}
