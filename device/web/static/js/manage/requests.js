// How a section asks the box, and says what came of it.

import { box, change } from "../box.js";
import { h } from "../dom.js";
import { _ } from "../language.js";
import { redraw } from "../screen.js";

const SAID_MS = 8000;

let said = null;
let saidTimer = null;

/** Show a line at the foot of the page for a while. Null takes it away. */
export function say(text, { fault = false } = {}) {
  said = text && { text, fault };
  clearTimeout(saidTimer);
  if (text) saidTimer = setTimeout(() => say(null), SAID_MS);
  redraw();
}

export function outcome() {
  return h(
    "div.outcome",
    { role: "status" },
    said && h("p", { class: said.fault && "bad" }, said.text),
  );
}

/**
 * Resolve to the answer: its JSON, or else its text. If the box refuses, say why and resolve to
 * null. A body is sent as JSON, unless it has a `type`.
 */
export async function call(method, path, body, type) {
  try {
    const headers = { "Content-Type": type || "application/json" };
    const answer = await fetch(path, { method, headers, body: type ? body : JSON.stringify(body) });
    const isJson = answer.headers.get("Content-Type") === "application/json";
    const content = await (isJson ? answer.json() : answer.text());
    if (answer.ok) return content;
    // No view is sent when a permit merely runs out.
    if (content.code === "not-allowed") change({ view: { ...box.view, manage: null } });
    say(content.error, { fault: true });
  } catch {
    say(_("That did not reach the box. Try again."), { fault: true });
  }
  return null;
}
