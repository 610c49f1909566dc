// The page behind an event's code: give a name, or go on under one that this browser gave.

import { LONGEST_NAME } from "./dialogs.js";
import { _, given, html, icon, memory, write } from "./dom.js";
import { card, follow, heading, standings, winners } from "./event.js";
import { remembered } from "./event_list.js";
import { fieldsOf, nameField, post } from "./forms.js";
import { patch } from "./patch.js";

const own = remembered().filter(({ id, player }) => id === given.event && player);
const refusal = html("p", { class: "warning", role: "alert" });
const submit = html("button", { class: !own.length && "primary" }, icon("users"), _("Join in"));
const field = own.length
  ? nameField(_("Another player's name"), LONGEST_NAME)
  : nameField(_("Your name"), LONGEST_NAME, memory.get("name"));
const back = ({ path, player }) =>
  html(
    "button",
    { type: "button", class: "primary", onclick: () => location.replace(path) },
    _("Continue as {name}", { name: player }),
  );
const form = html(
  "form",
  { class: "card options", onsubmit: enter },
  field,
  refusal,
  submit,
);
const [above, below] = [html("div"), html("div")];

async function enter(submitted) {
  submitted.preventDefault();
  if (submit.disabled) return;
  submit.disabled = true;
  const player = await post(
    `${location.pathname}/players`,
    fieldsOf(form),
    (text) => write(refusal, text),
  );
  if (player) {
    memory.set("name", player.name);
    location.replace(new URL(player.link).pathname);
  } else {
    submit.disabled = false;
    field.control.select();
  }
}

follow(html("main", { class: "event narrow" }, above, form, below), (state) => {
  form.hidden = state.over;
  patch(
    above,
    heading(state),
    own.map(back),
    state.over && card("status", winners(state), html("p", {}, _("The event is over"))),
  );
  patch(below, state.standings.length > 0 && standings(state));
});
