// A game's page: draws the state of the server's controller, and sends what the reader does.

import { _, document, given, html, memory, minutes, write } from "./dom.js";
import { AbaloneBoard } from "./abalone.js";
import { paints } from "./art.js";
import { BlocusBoard } from "./blocus.js";
import { Bubble } from "./bubble.js";
import { Card } from "./cards.js";
import { askName, closeDialogs, say } from "./dialogs.js";
import { Connection } from "./connection.js";
import { followEvent } from "./event_link.js";
import { MoveList } from "./moves.js";
import { Result } from "./result.js";
import { sound } from "./sounds.js";
import { Toolbar } from "./toolbar.js";

const Kind = { blocus: BlocusBoard, abalone: AbaloneBoard }[given.game];
/** The milliseconds after which an unanswered move is worth a word. */
const SLOW = 400;

let state = null;
let stateTime = 0;
/** Null while connected, and otherwise why not. */
let trouble = "lost";
let troubleTime = 0;
/** The move or the look back that has not been answered. It locks the board. */
let pending = null;
let pendingTime = 0;
/** The game, the ply and the move that the board shows. */
let drawn = { id: null, ply: 0, move: null };
let redraw = 0;
let flipped = false;

const heading = html("h1");
const caption = html("p");
const board = new Kind(given.game, {
  play,
  say: refuse,
  changed: showHeading,
  idle: touchedOutOfTurn,
  slot: (side) => cards.find((card) => card.side === side).slot,
});
const cards = ["far", "near"].map((place) => new Card(place, Kind, { rename, name: giveName }));
const moves = new MoveList(look);
const bubble = new Bubble(send);
const result = new Result(board, send);
const toolbar = new Toolbar({ board, send, look, rename, turn: Kind.turnable && turn });
const connection = new Connection(hear, (why) => {
  if (!trouble) troubleTime = performance.now();
  trouble = why;
  if (pending?.type === "look") pending = null;
  showAll();
});

function send(message) {
  if (!["name", "look"].includes(message.type)) giveDraftName();
  const sent = connection.send(message);
  if (!sent) refuse(_("The connection is lost"));
  return sent;
}

/** Show a move at once. It is sent again after a break, until the server has answered it. */
function play(move) {
  [pending, pendingTime] = [{ type: "move", ply: state.ply, move }, performance.now()];
  giveDraftName();
  connection.send(pending);
  draw(board.after(move, state.page.previews), state.ply + 1, move);
  showAll();
}

function refuse(text) {
  say(text);
  sound("refusal");
}

function rename() {
  askName(state.names[state.you], giveName);
}

function giveName(name) {
  memory.set("name", name);
  send({ type: "name", name });
}

/** A remembered name goes to a seat only once the reader acts in it: opening a link is not that. */
function giveDraftName() {
  const name = cards.find((card) => card.side === state.you)?.draftName;
  if (name) connection.send({ type: "name", name });
}

function turn() {
  flipped = !flipped;
  showCards(board.scene);
  board.show(board.scene);
  showAll();
}

function look(ply) {
  const request = { type: "look", ply: Math.max(0, Math.min(ply, state.ply)) };
  if (pending || request.ply === state.page.ply || !send(request)) return;
  pending = request;
  showAll();
}

function touchedOutOfTurn() {
  if (trouble === "replaced") connection.connect();
  else if (!state || pending) return;
  else if (state.page.ply < state.ply) look(state.ply);
  else if (!trouble && !state.page.over) say(state.page.why_wait);
}

function hear(message) {
  if (message.type === "state") {
    take(message);
  } else if (message.type === "past") {
    pending = null;
    result.hide();
    take({ ...state, page: message.page });
  } else if (message.type === "error") {
    pending = null;
    refuse(message.message);
    take(state, stateTime);
  }
}

function take(next, time = performance.now()) {
  const { page } = next, before = state, rejoined = trouble;
  if (page.game !== given.game) return location.reload(); // The host has chosen the other.
  const anew = before?.id !== next.id, ended = page.over && (anew || !before.page.over);
  [state, stateTime, trouble] = [next, time, null];
  if (anew || ended || before.moves.join() !== next.moves.join()) pending = null;
  if (anew) result.hide();
  if (pending && rejoined) connection.send(pending);
  const duration = pending?.type === "move" ? 0 : draw(page.scene, page.ply);
  if (ended) {
    closeDialogs();
    result.announce(next, duration + 500, !anew);
  }
  if (page.over || next.you === null) followEvent();
  for (const { text } of page.notices.splice(0)) say(text);
  showAll();
}

/** Put a scene on the board, and return how many milliseconds of animation are left. */
function draw(scene, ply, move = state.moves[ply - 1]) {
  const same = drawn.id === state.id, until = drawn.until ?? 0;
  if (same && drawn.scene === JSON.stringify(scene)) return 0;
  clearTimeout(redraw);
  showCards(scene);
  const confirmed = same && drawn.ply === ply && drawn.move === move;
  let left = Math.max(0, until - performance.now());
  // The server's scene of a move that is already on the board waits for the animation.
  if (confirmed) redraw = setTimeout(() => (board.show(scene), showAll()), left);
  else left = board.show(scene, same && ply === drawn.ply + 1);
  drawn = {
    id: state.id,
    ply,
    move,
    scene: JSON.stringify(scene),
    until: performance.now() + left,
  };
  return left;
}

function showCards(scene) {
  const near = (state.you ?? 0) ^ flipped;
  board.turned = near === 1;
  cards.forEach((card, index) => card.show(state, index ? near : 1 - near, scene));
}

function showAll() {
  if (!state) return showHeading();
  showCards();
  moves.show(pending?.move ? [...state.moves, pending.move] : state.moves, drawn.ply);
  const locked = pending || (trouble && trouble !== "lost");
  board.allow(locked ? null : state.page.gestures, state.page.previews, state.you ?? 0);
  result.show(state, !trouble);
  tick();
}

function elapsed(time) {
  return (performance.now() - time) / 1000;
}

/** Word a countdown of the controller's, some seconds after it was given. */
function counted(countdown, seconds) {
  const left = countdown && countdown.seconds - seconds;
  return countdown &&
    (left > 0 ? countdown.text.replace("{time}", minutes(left)) : countdown.expired);
}

/** Return the heading and the caption. Only what concerns the connection is worded here. */
function headings() {
  const page = state?.page;
  if (trouble === "gone" && page?.over) return [page.verdict[0], _("The host has left")];
  if (trouble === "gone") return [_("This game is no longer here"), _("Ask for a new link.")];
  if (trouble === "replaced") {
    return [_("This game is open in too many tabs"), _("Touch the board to play here")];
  }
  if (!state && trouble === "full") {
    return [_("This game has too many watchers"), _("It will open as soon as one leaves")];
  }
  if (!state && trouble === "blocked") {
    return [_("This browser cannot connect"), _("Try another browser, or another network")];
  }
  if (!state) return [_("Connecting…"), ""];
  if (trouble && !page.over) {
    const outlook = pending
      ? _("Your move will be sent as soon as the server answers")
      : counted(page.cut_off, elapsed(troubleTime));
    return [_("Reconnecting…"), outlook ?? _("The game goes on as soon as the server answers")];
  }
  if (pending?.move) return [elapsed(pendingTime) > SLOW / 1000 ? _("Sending your move…") : "", ""];
  if (page.ply < state.ply) return [page.heading, _("Touch the board to return to the game")];
  const news = counted(page.countdown, elapsed(stateTime)) ?? page.caption;
  return [page.heading, news || (board.gesture ? board.prompt : "")];
}

function showHeading() {
  const [first, second] = headings();
  write(heading, first);
  caption.ariaLive = state?.page.countdown || trouble ? "off" : null; // Or it is read each second.
  write(caption, second);
  const title = state ? `${first} · ${state.page.title}` : first;
  if (first && document.title !== title) document.title = title;
  if (state) toolbar.show(state, !trouble);
}

/** Count down. The server's clocks run whether or not this page is connected. */
function tick() {
  if (!state) return;
  const seconds = elapsed(stateTime);
  if (trouble !== "gone") cards.forEach((card) => card.tick(state, seconds));
  bubble.show(state.page, seconds, !trouble);
  showHeading();
}

function takeKey(event) {
  const { key } = event;
  const elsewhere = event.ctrlKey || event.metaKey || event.altKey ||
    event.target.closest("dialog, input");
  if (!state || elsewhere) return;
  const { ply } = state.page;
  const plies = { PageUp: ply - 1, PageDown: ply + 1, Home: 0, End: state.ply, Escape: state.ply };
  if (key in plies) look(plies[key]);
  if (key === "Escape") {
    board.cancel();
    result.hide();
  }
  if (key.startsWith("Arrow") && event.target !== board.element) board.key(event);
  toolbar.press(key);
}

const stage = html("div", { class: "stage" }, board.element);
const top = html("div", { class: "top" }, cards[0].element, bubble.element);
const header = html("header", { "aria-live": "polite" }, heading, caption);
const parts = [
  header,
  stage,
  top,
  moves.element,
  cards[1].element,
  toolbar.element,
  result.element,
];
document.body.append(paints(), html("main", { class: "play" }, parts));
addEventListener("keydown", takeKey);
setInterval(tick, 100);
showHeading();
