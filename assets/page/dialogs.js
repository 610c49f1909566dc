// What comes over the game: questions, the rules, the menu and passing messages.

import { _, button, document, given, html } from "./dom.js";
import { animate } from "./motion.js";

const TOAST = 3000;
export const LONGEST_NAME = 30;

/** The dialog that was open at the last single click, if any. */
let clickedIn = null;

// When a double click opens or closes a dialog, its second half must not press what it uncovers.
addEventListener("click", (click) => {
  const open = document.querySelector("dialog[open]");
  if (click.detail < 2) clickedIn = open;
  else if (open !== clickedIn) {
    click.preventDefault();
    click.stopPropagation();
  }
}, { capture: true });

/** Show a dialog, which any of its buttons closes, as does a tap beside it. */
export function dialog(title, ...content) {
  // With the focus on its first button instead, a long one would open scrolled to its end.
  const body = html("div", {}, html("h2", { tabindex: -1, autofocus: "" }, title), content);
  const element = html("dialog", { "aria-label": title, onclose: () => element.remove() }, body);
  element.onclick = ({ target }) => {
    if (target === element || target.closest("button, a")) element.close();
  };
  document.body.append(element);
  element.showModal();
  return element;
}

export function closeDialogs() {
  document.querySelectorAll("dialog").forEach((element) => element.close());
}

export function row(...buttons) {
  return html("div", { class: "row" }, buttons);
}

/** Ask before doing something that cannot be undone. `safe` is the label of the other answer. */
export function confirm(question, text, action, safe) {
  const stay = button(safe, null, { primary: true });
  dialog(question, html("p", {}, text), row(action, stay));
  stay.focus();
}

/** Run an action, after a tool's confirmation if it has one. */
export function runConfirmed(asked, run) {
  if (asked) confirm(asked.title, asked.text, button(asked.yes, run), asked.no);
  else run();
}

export function askName(name, rename) {
  const label = _("Your name");
  const field = html("input", {
    value: name,
    maxlength: LONGEST_NAME,
    autocomplete: "nickname",
    "aria-label": label,
  });
  const save = button(_("Save"), () => rename(field.value), { primary: true });
  field.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault(); // Or it would press the button that gets the focus back.
    save.click();
  };
  dialog(label, field, row(button(_("Cancel")), save));
  field.select();
}

export function showRules() {
  const rules = given.rules.map(([name, text]) => [html("dt", {}, name), html("dd", {}, text)]);
  dialog(_("Rules"), html("dl", {}, rules), row(button(_("Close"), null, { primary: true })));
}

const toast = html("div", { class: "toast", role: "alert" });

/** Show a message for a moment, or for longer if it is important. */
export function say(text, important = false) {
  toast.textContent = text;
  document.body.append(toast);
  toast.getAnimations().forEach((old) => old.cancel());
  toast.animate({ visibility: ["visible", "visible"] }, important ? 2.5 * TOAST : TOAST);
  animate(toast, { opacity: [0, 1] }, 150);
}
