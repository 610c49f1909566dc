// The connection to the server, which comes back by itself.

import { document, given } from "./dom.js";

/** The codes with which the server closes a connection that should not come back by itself. */
const FINAL = { 4000: "replaced", 4001: "gone" };
/** What the status of a plain request says of a WebSocket that did not open. */
const UNOPENED = { 426: "blocked", 429: "full" };
const BEAT = 4000;
const FIRST_RETRY = 250;
const SLOWEST_RETRY = 3000;

/** The page of an event's game is told the game's own link. */
export const link = location.origin + (given.path ?? location.pathname);

/** Calls `heard` with each message, and `changed` with why there is no connection. */
export class Connection {
  #socket = null;
  #retry = FIRST_RETRY;
  #timer = 0;
  #silent = false;
  #stopped = false;
  #trouble = "lost";
  #opened = false;

  constructor(heard, changed, to = link) {
    this.address = `${to}/ws`;
    this.heard = heard;
    this.changed = changed;
    // A phone that wakes cannot tell whether its connection still stands.
    const wake = () => document.hidden || this.#stopped || this.connect();
    addEventListener("online", wake);
    document.addEventListener("visibilitychange", wake);
    setInterval(() => this.#beat(), BEAT);
    this.connect();
  }

  /** Open a new connection. Any old one holds the seat until then, so nobody sees a gap. */
  connect() {
    clearTimeout(this.#timer);
    const old = this.#socket;
    const query = `?page&lang=${document.documentElement.lang}`;
    const socket = this.#socket = new WebSocket(this.address.replace(/^http/, "ws") + query);
    this.#silent = this.#stopped = false;
    socket.onopen = () => old?.close();
    socket.onmessage = ({ data }) => {
      if (socket !== this.#socket) return;
      this.#silent = false;
      this.#retry = FIRST_RETRY;
      this.#trouble = "lost";
      this.#opened = true;
      this.heard(JSON.parse(data));
    };
    socket.onclose = ({ code }) => {
      old?.close();
      if (socket === this.#socket) this.#lose(code);
    };
  }

  /** Send a message, and say whether there was a connection to send it on. */
  send(message) {
    const open = this.#socket?.readyState === WebSocket.OPEN;
    if (open) this.#socket.send(JSON.stringify(message));
    return open;
  }

  #beat() {
    if (!this.#socket) return;
    if (this.#silent) {
      this.#lose();
    } else {
      this.#silent = true;
      this.send({ type: "ping" });
    }
  }

  #lose(code) {
    this.#socket.close();
    this.#socket = null;
    if (code in FINAL) return this.#stop(FINAL[code]);
    this.changed(this.#trouble);
    this.#timer = setTimeout(() => this.connect(), this.#retry);
    this.#retry = Math.min(2 * this.#retry, SLOWEST_RETRY);
    // A refused WebSocket does not say why.
    fetch(this.address).then(({ status }) => this.#diagnose(status)).catch(() => {});
  }

  #diagnose(status) {
    if (status === 404) this.#stop("gone");
    else if (!this.#opened && status in UNOPENED) this.changed(this.#trouble = UNOPENED[status]);
  }

  #stop(why) {
    clearTimeout(this.#timer);
    this.#socket = null;
    this.#stopped = true;
    this.changed(why);
  }
}
