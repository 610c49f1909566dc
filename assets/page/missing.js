// The page of a link that opens nothing.

import { _, document, html } from "./dom.js";

const heading = html("h1", {}, _("No game has this link"));
const advice = html("p", {}, _("It may be cut short, or the game may be over. Ask for it again."));
document.body.append(html("main", { class: "front" }, heading, advice));
