// The browser's history. Each entry holds a screen's route, and the first of ours is always home.

const { history } = globalThis;
const HOME = { type: "Home" };
/** Browsers forget old entries, so past this depth a screen replaces the last one. */
const DEEPEST = 20;
/** Well past the longest link. A browser refuses a huge entry, before Python could. */
const LONGEST_HASH = 50_000;
const ADDRESS = location.pathname + location.search;

let depth = -1;

/** Return the route of the present entry. A new one has home, or else the link that was opened. */
export function currentRoute() {
  if (!history.state) {
    const hash = location.hash.slice(0, LONGEST_HASH);
    const link = { type: "Link", fragment: hash.slice(1) };
    if (depth < 0) {
      // The page has just loaded. Home goes under any link, so that Back leads there.
      history.replaceState({ depth: 0, route: HOME }, "", ADDRESS);
      if (hash) history.pushState({ depth: 1, route: link }, "", hash);
    } else history.replaceState({ depth: depth + 1, route: hash ? link : HOME }, "");
  }
  depth = history.state.depth;
  return history.state.route;
}

/** Keep a screen's route, in a new entry or in the present one. */
export function remember(route, push) {
  const address = ADDRESS + (route.type === "Link" ? location.hash : "");
  if (push && depth < DEEPEST) history.pushState({ depth: ++depth, route }, "", address);
  else if (JSON.stringify(route) !== JSON.stringify(history.state?.route)) {
    history.replaceState({ depth, route }, "", address);
  }
}

/** Like `goHome`, it does nothing at home's entry: a second tap may come before home is drawn. */
export function goBack() {
  if (depth) history.back();
}

export function goHome() {
  if (depth) history.go(-depth);
}

/** Start again at home, after a fault. */
export function restart() {
  remember(HOME, false);
  location.reload();
}
