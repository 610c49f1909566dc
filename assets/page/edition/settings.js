// The settings, and the backup.

import { _, document, html, memory } from "../dom.js";
import { say } from "../dialogs.js";
import { isMuted, toggleSound } from "../sounds.js";
import { backTool, choice, controller, header, toolButton } from "./widgets.js";

function toggle(label, on, change) {
  const box = html("input", {
    type: "checkbox",
    role: "switch",
    checked: on && "",
    onchange: ({ target }) => change(target.checked),
  });
  return html("label", { class: "switch" }, label, box);
}

function nameField(state, index, label) {
  const onchange = ({ target }) => controller.send({ type: "rename", index, name: target.value });
  const field = { value: state.names[index], maxlength: state.longest_name, onchange };
  return html("label", {}, label, html("input", field));
}

function restore({ largest_backup: largest, too_large: tooLarge }, input) {
  const [file] = input.files, reader = new FileReader();
  input.value = "";
  if (file.size > largest) return say(tooLarge, true);
  say(_("Restoring…"), true);
  reader.onload = () =>
    controller.send({ type: "restore", data: reader.result.split(",")[1] ?? "" });
  reader.onerror = () => say(_("This file cannot be read."), true);
  reader.readAsDataURL(new Blob([file]));
}

export function settings(state) {
  const picker = { type: "file", hidden: "", onchange: ({ target }) => restore(state, target) };
  const pick = () => document.querySelector("[type=file]").click();
  const above = [
    header(backTool(), _("Settings")),
    html("section", { class: "card options" }, [
      choice(_("Language"), state.languages, state.language, (code) => {
        controller.send({ type: "language", code });
      }),
      nameField(state, 0, _("Your name")),
      nameField(state, 1, _("Second player's name")),
      toggle(_("Sound"), !isMuted(), toggleSound),
      toggle(_("Tap again to confirm a move"), memory.get("confirm") === "yes", (on) => {
        memory.set("confirm", on ? "yes" : "no");
      }),
      toggle(_("Opponents' remarks"), state.remarks, (shown) => {
        controller.send({ type: "remarks", shown });
      }),
    ]),
    html("section", { class: "card options" }, [
      html("h2", {}, _("Backup")),
      html(
        "p",
        {},
        _("Your games and progress are in this browser only. A backup file keeps them safe, and carries them to another device or to the desktop game."),
      ),
      toolButton({ name: "download", label: _("Save a backup"), command: { type: "back-up" } }),
      toolButton({ name: "restore", glyph: "import", label: _("Restore a backup"), run: pick }),
      html("input", picker),
    ]),
    html("p", { class: "about" }, `Blocus ${state.version} · `, [
      html("a", { href: "licences.txt" }, _("Licences")),
    ]),
  ];
  return { title: _("Settings"), above };
}
