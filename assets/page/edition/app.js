// The browser edition: draws each view that `game.web.app` gives, and sends what the player does.

import { _, document, given, html, memory, write } from "../dom.js";
import { paints } from "../art.js";
import { closeDialogs } from "../dialogs.js";
import { MoveList } from "../moves.js";
import { patch } from "../patch.js";
import { Backend } from "./backend.js";
import { play } from "./events.js";
import { puzzle, rush, series } from "./exercises.js";
import { game, result } from "./game.js";
import { currentRoute, remember } from "./history.js";
import { home } from "./home.js";
import { games, lessons, puzzles } from "./lists.js";
import { allowUpdate, keepOffline } from "./offline.js";
import { replay, story } from "./review.js";
import { settings } from "./settings.js";
import { Stage } from "./stage.js";
import { banner, loading, problem, stopped } from "./status.js";
import { controller } from "./widgets.js";

/** Each takes a state and the stage. It gives what goes above the board, and below if it has one. */
const SCREENS = {
  ...{ home, settings, games, puzzles, lessons, game, result, story, replay },
  ...{ series, puzzle, rush, loading, problem, stopped },
};
const BOARD_EVENTS = ["advance", "jump", "new-game", "moved"];
const FINALE_MS = 1100;
/** The tool that each key presses. Arrows go to the board, unless it is a replay's. */
const KEYS = { u: "take-back", h: "hint" };
const REPLAY_KEYS = { ArrowLeft: "previous", ArrowRight: "next", Home: "start", End: "end" };

const root = document.documentElement;
let view = null;
/** The share of Python that is downloaded, or null once it answers. */
let progress = 0;
/** The last tool that was pressed before that. It is pressed again on the true home. */
let earlyTool = null;
let shownTimer = 0;
let covered = false;

const backend = new Backend({
  show,
  progress: (share) => (progress = share, drawBanner()),
  stopped(why, detail) {
    progress = null;
    showWithoutPython({ screen: "stopped", state: { why, detail }, language: root.lang });
  },
});
const send = controller.send = (command) =>
  backend.send({ type: "act", screen: view.screen, command });
const stage = new Stage({
  play: (move) => send({ type: "move", ply: stage.position.ply, move }),
  idle: () => view.screen === "game" && send({ type: "touched" }),
  changed: draw,
});
const [above, below] = ["above", "below"].map((name) => html("div", { class: name }));
const moves = new MoveList((ply) => send({ type: "look", ply }));
const main = html("main", {}, above, stage.element, moves.element, below);
const notices = html("aside", { class: "banner" });
const speaker = html("div", { class: "unseen", role: "status" });

function drawBanner() {
  patch(notices, view.screen !== "stopped" && banner(progress, backend.storage.trouble));
}

function draw() {
  const screen = SCREENS[view.screen](view.state, stage);
  main.className = `${view.screen}-screen ${screen.below ? "with-board" : "menus"}`;
  stage.element.hidden = below.hidden = !screen.below;
  moves.element.hidden = !view.state?.moves;
  moves.show(view.state?.moves ?? [], view.state?.ply);
  patch(above, screen.above);
  patch(below, screen.below);
  screen.drawn?.();
  write(speaker, screen.spoken?.filter(Boolean).join(". ") ?? "");
  document.title = screen.title ? `${screen.title} · Blocus` : "Blocus";
  drawBanner();
}

function adoptView(next) {
  view = next;
  root.lang = view.language;
  Object.assign(given, given.languages[view.language]);
  Object.assign(moves.element, { ariaLabel: _("Moves"), tabIndex: 0 });
}

/** Draw a view that the page has made up itself. */
function showWithoutPython(next) {
  const before = view;
  adoptView(next);
  enterScreen(before);
}

/** Draw the view as a new screen. */
function enterScreen(before) {
  const same = before?.screen === "home" && view.screen === "home";
  clearTimeout(shownTimer);
  if (!same) {
    closeDialogs();
    [above, below].forEach((part) => part.replaceChildren());
    root.scrollTo(0, 0);
  }
  draw();
  if (!same && before) main.querySelector("h1").focus({ preventScroll: true });
  root.dataset.screen = view.screen;
  allowUpdate(view.screen === "home" && progress === null && !backend.storage.trouble);
}

/** Take a view from Python. */
function show(next) {
  const starting = progress !== null, before = view;
  progress = null;
  adoptView(next);
  if (next.board) {
    stage.take(next.board);
    given.rules = next.board.rules;
  }
  remember(next.route, next.history === "push");
  if (next.history) enterScreen(before);
  else draw();
  if (next.board || next.events.some(({ type }) => BOARD_EVENTS.includes(type))) drawBoard();
  if (next.has_board) stage.allow(next.gestures, next.state);
  for (const event of next.events) play(event, next, stage.board);
  if (next.events.some(({ type }) => type === "finale")) reportShownAfter(FINALE_MS);
  if (next.screen === "home") memory.set("home", JSON.stringify(next));
  if (!starting) return;
  root.dataset.python = "ready";
  keepOffline();
  if (earlyTool) press(earlyTool);
}

function drawBoard() {
  const last = view.events.findLast(({ type }) => BOARD_EVENTS.includes(type));
  const animated = last?.type === "advance" || Boolean(last?.animated);
  const duration = stage.draw(view.state.you, animated);
  clearTimeout(shownTimer);
  if (animated) reportShownAfter(duration);
}

function reportShownAfter(delay) {
  shownTimer = setTimeout(() => send({ type: "shown" }), delay);
}

function press(tool) {
  main.querySelector(`[data-tool="${tool}"]`)?.click();
}

/** Before Python is up, show home as it last was, or as a newcomer sees it. */
function showEarly(route) {
  const codes = navigator.languages.map((tag) => tag.slice(0, 2));
  const language = codes.find((code) => code in given.languages) ?? "en";
  const first = { screen: "home", language, state: given.languages[language].home };
  try {
    const last = JSON.parse(memory.get("home")) ?? first;
    showWithoutPython(
      route.type === "Home" ? last : { screen: "loading", language: last.language },
    );
  } catch {
    showWithoutPython({ screen: "loading", language }); // Another version wrote it.
  }
}

function openEntry() {
  const route = currentRoute();
  if (progress !== null) showEarly(route);
  backend.send({ type: "open", route });
}

function takeKey(event) {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || target.closest("dialog, input")) return;
  if (stage.element.hidden) return;
  const tool = KEYS[key] ?? (view.screen === "replay" && REPLAY_KEYS[key]);
  if (tool) press(tool);
  else if (key === "Escape") stage.cancel();
  else if (key.startsWith("Arrow") && !target.closest(".board, .panel")) stage.board.key(event);
}

main.addEventListener("click", (event) => {
  if (progress === null || view.screen !== "home") return;
  event.stopPropagation();
  earlyTool = event.target.closest("[data-tool]")?.dataset.tool ?? earlyTool;
  notices.classList.toggle("awaited", Boolean(earlyTool));
}, { capture: true });

/** A dialog or a hidden page stops a game's clocks, and holds the computer's move. */
function reportCovered() {
  const now = document.hidden || Boolean(document.querySelector("dialog"));
  if (now !== covered && view.screen === "game") send({ type: "covered", covered: now });
  covered = now;
}

new globalThis.MutationObserver(reportCovered).observe(document.body, { childList: true });
document.addEventListener("visibilitychange", reportCovered);

document.body.append(paints(), notices, main, speaker);
addEventListener("keydown", takeKey);
addEventListener("popstate", openEntry);
openEntry();
