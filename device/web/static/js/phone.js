// A player's phone: the table, the scores and history, with the tabs under the thumb.

import { stayAwake } from "./awake.js";
import { box, follow, secondsLeft, send } from "./box.js";
import { cover, hasLooked } from "./cover.js";
import { h } from "./dom.js";
import { GAMES } from "./games.js";
import { clock, hourglass } from "./glass.js";
import { historyPage, refreshHistory } from "./history.js";
import { icon } from "./icons.js";
import { _, shown } from "./language.js";
import { announcement, heading, note, progress, wordmark } from "./parts.js";
import { standings, verdict } from "./scores.js";
import { redraw, show } from "./screen.js";
import { lobby, seatPicker } from "./seats.js";
import { dropStrayTaps } from "./taps.js";

let watching = false; // chose to take no seat
let lastScene = null;

function page() {
  const { view } = box;
  if (!view) return h("main.stage", hourglass(0.6, true), h("h1.wordmark", "Dreamglass"));
  if (view.masked) return nightSky(view);
  const [tab, ...path] = place();
  let main;
  if (tab === "history") main = h("main.past", historyPage(path));
  else if (tab === "scores") main = h("main.stage", { key: "scores" }, scores(view));
  else main = table(view);
  return [header(view), main, h("footer", tab === "" && keptSecret(view), tabs(view, tab))];
}

function place() {
  return location.hash.slice(1).split("/");
}

function nightSky(view) {
  return h(
    "main.sky",
    h("div.moon"),
    h("h1", _("Sweet dreams")),
    view.clock !== null && clock(secondsLeft(view)),
  );
}

function header(view) {
  const game = GAMES[view.game];
  // Translators: a link to the page where the box's owner manages it.
  if (!game) return h("header", wordmark(), h("a.link", { href: "/manage" }, _("Manage")));
  const who =
    view.you === null
      ? watching && h("a.link", { href: "#", onclick: () => watch(false) }, _("Take a seat"))
      : h("p.you.fit", { dir: "auto" }, shown(view.you));
  return h("header", who || wordmark(), progress(view, game));
}

function watch(wanted) {
  watching = wanted;
  redraw();
}

function tabs(view, current) {
  const awaited = view.waiting_for.includes(view.you) && current !== "";
  const tab = (id, emblem, label, extra) =>
    h(
      "a",
      { href: `#${id}`, "aria-current": id === current && "page" },
      icon(emblem),
      label,
      extra,
    );
  const dot =
    awaited && h("span.dot", { role: "img", "aria-label": _("The table is waiting for you.") });
  return h(
    "nav.tabs",
    // Translators: a tab, a third of a phone wide: the game being played at the table.
    tab("", "sandman", _("Table"), dot),
    tab("scores", "crown", _("Scores")),
    tab("history", "book", _("History")),
  );
}

function scores(view) {
  if (!view.game) return announcement("crown", _("Scores"), note(_("No game is being played.")));
  return [heading(_("Scores")), standings(view, { why: true })];
}

function table(view) {
  const stage = (key, ...parts) => h("main.stage", { key, class: `at-${key}` }, parts);
  const game = GAMES[view.game];
  if (!game) return stage("lobby", lobby(view));
  if (view.you === null && !watching)
    return stage(
      "seats",
      seatPicker(view, () => watch(true)),
    );
  if (view.step === "result") return stage("result", verdict(view), standings(view, { why: true }));
  if (view.step === "scores")
    return stage("scores", game.stage(view), standings(view, { why: true }));

  if (mustLook(view)) return stage("look", firstLook(view));
  return stage(view.step, game.stage(view), game.hand(view));
}

function mustLook(view) {
  return view.secret !== null && view.step === "hand-over" && view.waiting_for.includes(view.you);
}

function secretCover(view, large) {
  return cover(view, { secret: view.secret, large, ...GAMES[view.game].secret(view) });
}

// For the rest of the round, the secret stays in one place, above the tabs.
function keptSecret(view) {
  if (view.confirming) {
    return h(
      "div.dock",
      h("p.aside", _("To see your secret here, confirm this phone on the box.")),
    );
  }
  return view.secret !== null && !mustLook(view) && h("div.dock", secretCover(view, false));
}

function firstLook(view) {
  const seen = () => send({ do: "seen", ask: view.ask });
  return [
    heading(_("For your eyes only")),
    secretCover(view, true),
    h(
      "button.button",
      { type: "button", disabled: !hasLooked(view), onclick: seen },
      // Translators: "it" is a secret role or emotion.
      _("I have seen it"),
    ),
  ];
}

// A new step starts at its top, unless that would move the cards from under a choosing thumb.
function changed() {
  const { view } = box;
  const scene = view && [view.you, view.may_guess ? view.guess : view.step].join();
  redraw();
  if (scene !== lastScene && place()[0] === "") window.scrollTo(0, 0);
  lastScene = scene;
  stayAwake(Boolean(view && view.game) && view.step !== "result");
}

function arrive() {
  if (place()[0] === "history") refreshHistory();
  redraw();
}

window.addEventListener("hashchange", () => {
  arrive();
  window.scrollTo(0, 0);
});
dropStrayTaps();
show(page);
follow({ tv: false, onChange: changed, onOpen: arrive });
