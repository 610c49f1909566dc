// A player's page for a whole event. It opens each of their games, and shows the standings between.

import { _, html } from "./dom.js";
import {
  card,
  downloads,
  follow,
  games,
  heading,
  pointsText,
  standings,
  winners,
} from "./event.js";
import { goToGame } from "./event_link.js";
import { remember } from "./event_list.js";
import { patch } from "./patch.js";

const main = html("main", { class: "event narrow" });

/** Return what the player waits for, and a word about it. */
function status(state) {
  const { you, round } = state, line = state.standings.find(({ id }) => id === you.id);
  const byItself = _("Keep this page open: your next game will open by itself.");
  if (state.over) {
    const place = line &&
      { rank: line.rank, count: state.standings.length, points: pointsText(line.points) };
    return [
      winners(state),
      line && _("Your place: {rank} of {count}. Your points: {points}.", place),
    ];
  }
  if (you.status === "waiting") return [_("Waiting for the organiser to admit you"), byItself];
  if (you.status === "withdrawn") {
    return [_("You are withdrawn"), _("The organiser can bring you back.")];
  }
  if (!round) return [_("You are in, {name}", you), byItself];
  if (state.in_play && state.byes.some((bye) => bye.round === round && bye.name === you.name)) {
    return [_("You have a bye, which is worth a point"), byItself];
  }
  if (round === state.rounds) return [_("The last games are being played"), ""];
  return [_("Waiting for round {round}", { round: round + 1 }), byItself];
}

follow(main, (state) => {
  remember(state);
  if (state.to_play) return goToGame(state, location.pathname);
  const [title, text] = status(state), { round } = state;
  patch(
    main,
    heading(state),
    html(
      "div",
      { role: "status" },
      card("status", title, html("p", {}, text), state.over && downloads()),
    ),
    standings(state),
    round > 0 && card("round", _("Round {round}", state), games(state, round)),
  );
});
