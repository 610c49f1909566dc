// What asks for an answer, as a speech bubble: the other side's offer, or a game to claim.

import { button, html } from "./dom.js";
import { row } from "./dialogs.js";
import { sound } from "./sounds.js";

export class Bubble {
  element = html("div", { class: "bubble", role: "alert" });
  #shown = "null";

  constructor(send) {
    this.send = send;
  }

  /** Show the controller's state, some seconds after it was given. */
  show({ question, countdown, tools }, elapsed, connected) {
    const claim = countdown?.seconds <= elapsed && tools.find(({ name }) => name === "claim");
    const asked = connected && (claim ? { title: countdown.expired, answers: [claim] } : question);
    if (this.#shown === (this.#shown = JSON.stringify(asked || null))) return;
    if (!asked) return this.element.replaceChildren();
    const answer = ({ label, command }, index) =>
      button(label, () => this.send(command), { primary: index === asked.answers.length - 1 });
    this.element.replaceChildren(html("p", {}, asked.title), row(asked.answers.map(answer)));
    sound("offer");
  }
}
