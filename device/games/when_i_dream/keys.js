// When I Dream on the phone that has the keys: the night's three, and the morning's questions.

import { h } from "/static/js/dom.js";
import { icon } from "/static/js/icons.js";
import { actionOf, answers, key, pressInTurn } from "/static/js/keys.js";
import { _, shown } from "/static/js/language.js";
import { heading, note } from "/static/js/parts.js";
import { redraw } from "/static/js/screen.js";
import { ROLES } from "./roles.js";

/** By step. Each gets the view, and what draws the step's usual stage. */
export const KEYS = {
  night: (view, stage) => guessKeys(view, stage, "pass"),
  "final-guess": (view, stage) => guessKeys(view, stage, "leave"),
  retell: (view) => ({ pad: answers(view, _("Was every yellow word in the story?"), "no", "yes") }),
  count: countKeys,
  foul: foulKeys,
  role: roleKeys,
};

let counted = null; // {ask, yellow, blue, illegal}, as this phone has them so far

function guessKeys(view, stage, neither) {
  const pad = [
    h(
      "div.answers.apart",
      key(view, "illegal", { kind: "quiet drastic", emblem: "foul" }),
      key(view, "swap", { kind: "quiet" }),
      key(view, "next", { kind: "quiet", label: _("Next giver") }),
    ),
    h(
      "div.guesses-pad",
      key(view, neither, { kind: neither === "pass" && "blue" }),
      key(view, "wrong", { kind: "blue", emblem: "cross" }),
      key(view, "right", { kind: "yellow", emblem: "tick" }),
    ),
  ];
  return { pad, stage: h("div.tight", stage(view)), hurried: true };
}

// Like a cursor on the box, these counters change no fact until the count is accepted.
function countKeys(view) {
  const recount = actionOf(view, "recount");
  if (!recount) return null;
  const held = { ...view.piles, illegal: view.illegal };
  if (!counted || counted.ask !== recount.ask) counted = { ask: recount.ask, ...held };
  const labels = { yellow: _("Yellow cards"), blue: _("Blue cards"), illegal: _("Illegal clues") };
  const counter = ([pile, label]) => {
    const by = (change, emblem, name) => {
      const onclick = () => {
        counted[pile] += change;
        redraw();
      };
      const props = { key: emblem, type: "button", "aria-label": `${label}: ${name}`, onclick };
      return h("button.mini", { ...props, disabled: counted[pile] + change < 0 }, icon(emblem));
    };
    return h(
      "li.tally-row",
      { key: pile, class: pile },
      h("span.name.fit", label),
      by(-1, "less", _("One less")),
      h("b", counted[pile]),
      by(1, "more", _("One more")),
    );
  };
  const accept = async () => {
    const { yellow, blue, illegal } = counted;
    const same = Object.keys(held).every((pile) => held[pile] === counted[pile]);
    const find = (id) => (now) => actionOf(now, id);
    if (same || (await pressInTurn(find("recount"), { yellow, blue, illegal }))) {
      pressInTurn(find("yes"));
    }
  };
  const props = { type: "button", "data-action": "yes", onclick: accept };
  return {
    stage: [
      heading(_("Mask off!")),
      note(_("Count the cards on the table.")),
      h("ul.ask-each", Object.entries(labels).map(counter)),
    ],
    pad: h("div.answers", h("button.button", props, _("That is the count"))),
  };
}

function foulKeys(view) {
  const givers = view.actions.filter((action) => action.about);
  const blame = ({ id, about }) => key(view, id, { kind: "quiet", label: shown(about) });
  return {
    stage: [heading(_("Whose illegal clue?")), h("div.ask-each", givers.map(blame))],
    pad: [],
  };
}

// Every giver has a row, and the rows can be answered in any order.
function roleKeys(view) {
  const givers = view.seats.map((seat) => seat.name).filter((name) => name !== view.about);
  const row = (name) => {
    const choice = (role) => {
      const find = (now) =>
        now.actions.find(({ id, about }) => id.startsWith(role) && (about || now.asking) === name);
      const chosen = Object.entries(view.roles).some(
        (pair) => pair[0] === name && pair[1] === role,
      );
      const props = { key: role, type: "button", "aria-pressed": String(chosen) };
      return h(
        "button",
        { ...props, disabled: !find(view), onclick: () => pressInTurn(find) },
        icon(role),
        h("span.fit", ROLES[role].name),
      );
    };
    return h(
      "div.giver",
      { key: name, role: "group", "aria-label": shown(name) },
      h("span.name.fit", { dir: "auto" }, shown(name)),
      Object.keys(ROLES).map(choice),
    );
  };
  return { stage: [heading(_("Who was what?")), h("div.ask-each", givers.map(row))], pad: [] };
}
