// A game's page: shows each state that the server sends, and sends what the reader does.

import { _, document, given, html, isOver, memory, write } from "./dom.js";
import { AbaloneBoard } from "./abalone.js";
import { Absence } from "./absence.js";
import { paints } from "./art.js";
import { BlocusBoard } from "./blocus.js";
import { Card } from "./cards.js";
import { askName, say } from "./dialogs.js";
import { Connection } from "./connection.js";
import { MoveList } from "./moves.js";
import { Bubble, ownOffer } from "./offers.js";
import { Result, verdict } from "./result.js";
import { sound } from "./sounds.js";
import { Toolbar } from "./toolbar.js";

const Kind = { blocus: BlocusBoard, abalone: AbaloneBoard }[given.game];

let state = null;
let stateTime = 0;
/** Null while connected, and otherwise why not. */
let trouble = "lost";
/** When the connection broke. */
let troubleTime = 0;
/** The move that has been sent and not answered. It is sent again after a break. */
let pending = null;
/** The ply that is being looked back at. */
let past = null;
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
const absence = new Absence(send);
const result = new Result(board, send);
const toolbar = new Toolbar({ send, rename, turn: Kind.turnable && turn });
const connection = new Connection(hear, (why) => {
  if (!trouble) troubleTime = performance.now();
  trouble = why;
  showAll();
});

function send(message) {
  if (!["name", "look"].includes(message.type)) giveDraftName();
  if (!connection.send(message)) refuse(_("The connection is lost"));
}

function play(move) {
  pending = { type: "move", ply: state.ply, move };
  giveDraftName();
  connection.send(pending);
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
  showScene(board.scene);
  showAll();
}

function look(ply) {
  if (ply < state.ply) return send({ type: "look", ply: Math.max(0, ply) });
  if (past !== null) hear({ type: "past", ply: null, scene: state.page.scene });
}

function touchedOutOfTurn() {
  if (trouble === "replaced") connection.connect();
  else if (past !== null) look(state.ply);
  else if (!trouble && !isOver(state)) {
    say(state.you === null ? _("This link only watches") : _("It is not your turn"));
  }
}

function hear(message) {
  if (message.type === "state") {
    take(message);
  } else if (message.type === "past") {
    const next = (message.ply ?? state.ply) === (past ?? state.ply) + 1;
    past = message.ply;
    result.hide();
    showScene(message.scene, next);
    showAll();
  } else if (message.type === "error") {
    pending = null;
    refuse(message.message);
  }
}

function take(next) {
  if (next.page.game !== given.game) return location.reload(); // The host has chosen the other.
  const before = state, rejoined = trouble;
  const anew = ["round", "start", "you"].some((field) => before?.[field] !== next[field]);
  [state, stateTime, trouble] = [next, performance.now(), null];
  let duration = 0;
  if (anew) result.hide();
  if (anew || before.moves.join() !== next.moves.join()) {
    const animated = !anew && next.ply === before.ply + 1;
    pending = past = null;
    duration = showScene(next.page.scene, animated);
  }
  if (isOver(next) && (anew || !isOver(before))) {
    pending = null;
    board.cancel();
    result.announce(next, duration + 500);
  }
  if (pending && rejoined) connection.send(pending);
  showAll();
}

function showCards() {
  const near = (state.you ?? 0) ^ flipped;
  cards.forEach((card, index) => card.show(state, index ? near : 1 - near));
  return near;
}

/** Put a scene on the board, and return how long its animation takes. */
function showScene(scene, animated = false) {
  board.turned = showCards() === 1;
  for (const card of cards) card.showStanding(scene);
  return board.show(scene, animated);
}

function showAll() {
  if (!state) return showHeading();
  showCards();
  moves.show(state.moves, past ?? state.ply);
  bubble.show(state);
  toolbar.show(state, !trouble);
  result.show(state, !trouble);
  const stopped = past !== null || (trouble && trouble !== "lost");
  board.allow(stopped ? null : state.page.legal ?? null, state.you ?? 0);
  tick();
}

function headings() {
  const over = state && isOver(state);
  if (trouble === "gone" && over) return [verdict(state)[0], _("The host has left")];
  if (trouble === "gone") return [_("This game is no longer here"), _("Ask for a new link.")];
  if (trouble === "replaced") {
    return [_("This game is open in too many tabs"), _("Touch the board to play here")];
  }
  if (!state) return [_("Connecting…"), ""];
  if (past !== null) return [_("Looking back"), _("Touch the board to return to the game")];
  if (over) {
    const [headline, reason] = verdict(state);
    return [headline, ownOffer(state) ?? reason];
  }
  if (trouble) {
    const outlook = absence.caption ?? _("The game goes on as soon as the server answers");
    return [_("Reconnecting…"), outlook];
  }
  const held = clocksWait(), news = absence.caption ?? ownOffer(state) ?? held;
  if (board.legal) return [_("Your turn"), news ?? board.prompt];
  const name = state.page.players[state.mover];
  const turn = state.present[state.mover]
    ? _("{name} is thinking", { name })
    : held ?? _("Waiting for {name}", { name });
  return [turn, news ?? (state.you === null ? _("You are watching") : state.page.title)];
}

/** Say whom the clocks wait for after a restart of the server, if they do. */
function clocksWait() {
  const { left, claim_wait, running, present, page } = state;
  const name = page.players[present.indexOf(false)];
  const held = left && claim_wait && running === null && name;
  return held ? _("The clocks wait for {name}", { name }) : null;
}

function showHeading() {
  const [first, second] = headings();
  write(heading, first);
  caption.ariaLive = absence.caption ? "off" : null; // A countdown is not read out each second.
  write(caption, second);
  const title = state ? `${first} · ${state.page.title}` : first;
  if (document.title !== title) document.title = title;
}

/** Count down. The server's clocks run whether or not this page is connected. */
function tick() {
  if (!state || trouble === "gone") return;
  const since = (time) => (performance.now() - time) / 1000;
  for (const card of cards) card.tick(state, since(stateTime));
  const cutOff = trouble === "lost" && state.you === state.mover;
  const [wait, from] = cutOff ? [state.claim_wait, troubleTime] : [state.claim_in, stateTime];
  const counting = wait !== null && (cutOff || !trouble);
  absence.show(state, counting ? Math.max(0, wait - since(from)) : null, !trouble);
  showHeading();
}

function takeKey(event) {
  const { key } = event;
  const elsewhere = event.ctrlKey || event.metaKey || event.altKey ||
    event.target.closest("dialog, input");
  if (!state || elsewhere) return;
  const ply = past ?? state.ply;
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
const top = html("div", { class: "top" }, cards[0].element, bubble.element, absence.element);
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
