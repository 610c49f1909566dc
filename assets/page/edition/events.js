// What Python asks the page to do once: a notice, a question, a sound, a link or a file.

import { _, button, html } from "../dom.js";
import { dialog, row, say } from "../dialogs.js";
import { confetti } from "../motion.js";
import { sound } from "../sounds.js";
import { goHome } from "./history.js";
import { use } from "./widgets.js";

function ask({ title, text, answers }) {
  const answer = (tool, index) => {
    const act = tool.name === "home" ? goHome : () => tool.command && use(tool);
    return button(tool.label, act, { primary: index === answers.length - 1 });
  };
  const element = dialog(title, html("p", {}, text), row(answers.map(answer)));
  // Closing it in any other way gives the usual answer, or the game would wait for ever.
  element.addEventListener("click", ({ target }) => {
    if (target.closest("button")) element.returnValue = "answered";
  }, { capture: true });
  element.addEventListener("close", () => {
    if (!element.returnValue && answers.at(-1).command) use(answers.at(-1));
  });
}

/** Show a link in a dialog, since a browser copies or shares only straight after a tap. */
function share({ title, fragment, text }) {
  const line = `${text} ${location.origin}${location.pathname}#${fragment}`.trim();
  const field = html("textarea", { readonly: "", rows: 4, "aria-label": title }, line);
  field.onfocus = () => field.select();
  const copy = () =>
    navigator.clipboard.writeText(line).then(
      () => say(_("Copied")),
      () => share({ title, fragment, text }),
    );
  const send = () => navigator.share({ text: line }).catch(() => {});
  dialog(title, field, [
    row(
      button(_("Close")),
      navigator.clipboard && button(_("Copy"), copy, { glyph: "copy", primary: !navigator.share }),
      navigator.share && button(_("Share"), send, { glyph: "link", primary: true }),
    ),
  ]);
}

function download({ name, text }) {
  // Safari would add `.txt` to plain text.
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function celebrate(board) {
  sound("win");
  confetti(board.effects);
}

/** Play an event. Those that change the board are the stage's. */
export function play(event, { state }, board) {
  if (event.answers) return ask(event);
  switch (event.type) {
    case "notice":
      return say(event.text, event.important);
    case "share":
      return share(event);
    case "download":
      return download(event);
    case "finale":
      return event.result === "win" ? celebrate(board) : sound(event.result);
    case "judged":
      if (state.panel?.celebrating) return celebrate(board);
      return sound((event.correct ?? state.feedback?.correct) ? "offer" : "refusal");
  }
}
