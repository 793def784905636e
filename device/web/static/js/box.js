// The line to the box. It sends whole views, so opening a new stream mends anything.

import { _ } from "./language.js";

const SILENCE_MS = 12000; // the box sends a beat every 5 s
const RETRY_MS = 1000;
const GRACE_MS = 1500; // a shorter break is not worth a word
const COMPLAINT_MS = 6000;

export const box = {
  view: null,
  lost: false,
  complaint: null, // why the last command was refused
};

let arrivedMs = 0;
let changed = null;
let complaintTimer = null;

/** Keep `box` up to date, and call `onChange` after each change. */
export function follow({ tv, onChange, onOpen }) {
  let stream = null;
  let reopenTimer = null;
  let lostTimer = null;
  changed = onChange;

  function close() {
    clearTimeout(reopenTimer);
    if (stream) stream.close();
    stream = null;
  }

  function reopenIn(delayMs) {
    clearTimeout(reopenTimer);
    reopenTimer = setTimeout(open, delayMs);
  }

  function doubt() {
    lostTimer = lostTimer || setTimeout(() => change({ lost: true }), GRACE_MS);
  }

  function open() {
    close();
    // A browser allows six connections to a host, so hidden tabs must not hold any.
    if (document.hidden) return;
    doubt();
    reopenIn(SILENCE_MS);
    stream = new EventSource(tv ? "/api/events?tv&beat" : "/api/events?beat");
    stream.onopen = onOpen;
    stream.addEventListener("beat", () => reopenIn(SILENCE_MS));
    stream.onmessage = (event) => {
      reopenIn(SILENCE_MS);
      clearTimeout(lostTimer);
      lostTimer = null;
      arrivedMs = performance.now();
      change({ view: JSON.parse(event.data), lost: false });
    };
    stream.onerror = () => {
      const refused = stream.readyState === EventSource.CLOSED;
      close();
      doubt();
      reopenIn(RETRY_MS);
      // A stream does not say why it was refused. This finds out if the box has forgotten us.
      if (refused) read("/api/view");
    };
  }

  document.addEventListener("visibilitychange", open);
  window.addEventListener("online", open);
  window.addEventListener("pageshow", (event) => event.persisted && open());
  open();
}

/** The box sends the time left, and the page counts down from there. */
export function secondsLeft(view) {
  const gone = view.running ? (performance.now() - arrivedMs) / 1000 : 0;
  return Math.max(0, view.clock - gone);
}

/** Send a command, and resolve to whether it was obeyed. The new view comes by the stream. */
export async function send(command) {
  let complaint = null;
  try {
    const answer = await request("/api/do", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(command),
    });
    if (!answer.ok) complaint = (await answer.json()).error;
  } catch {
    complaint = _("That did not reach the box. Try again.");
  }
  clearTimeout(complaintTimer);
  complaintTimer = setTimeout(() => change({ complaint: null }), COMPLAINT_MS);
  change({ complaint });
  return complaint === null;
}

/** Resolve to the JSON at this path, or to null if it cannot be had just now. */
export async function read(path) {
  try {
    const answer = await request(path);
    return answer.ok ? await answer.json() : null;
  } catch {
    return null;
  }
}

async function request(path, options) {
  const answer = await fetch(path, { credentials: "same-origin", ...options });
  // The address may still hold the old code, so a reload would count as a wrong guess at it.
  if (answer.status === 401) location.replace(location.pathname === "/tv" ? "/tv" : "/");
  return answer;
}

export function change(fields) {
  Object.assign(box, fields);
  changed();
}
