// Getting a write to the server exactly once, whatever happens to the link.

import { post, Unanswered } from "../common/api.js";
import { button, h } from "../common/dom.js";
import { dismiss, notice } from "./notice.js";
import { accept, readable } from "./screen.js";

const PATIENCE_MS = 8000;
const RETRY_MS = 1000;

/** It may have been done, so the page must not offer it again. */
export class InDoubt extends Error {
  constructor(what) {
    super(`No answer came to ${what}, so it may have been done. Look in the log before you do it again.`);
  }
}

let queue = Promise.resolve();
let retrying = "";

export const newKey = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/**
 * Writes wait their turn, so that each one names the position that the last one left.
 * @returns {Promise<any>}
 */
export function inTurn(work) {
  if (retrying) return Promise.reject(new Error(`Nothing more can be done until the table answers ${retrying}.`));
  const done = queue.then(work);
  queue = done.catch(() => {});
  return done;
}

/** Post until an answer comes. The key tells the server that it is the same write each time. */
export async function deliver(path, request, key) {
  const what = request.line ? `“${readable(request.line)}”` : "that change";
  let wanted = true;
  const stop = button("Stop trying", () => (wanted = false), "small");
  try {
    while (wanted) {
      try {
        const reply = await post(path, request, { key, signal: AbortSignal.timeout(PATIENCE_MS) });
        if (reply.screen) accept(reply.screen);
        return reply;
      } catch (error) {
        // A server that has been restarted has forgotten the key, and knows only that the table has moved on.
        if (retrying && error.status === 409) break;
        if (!(error instanceof Unanswered)) throw error;
      }
      retrying = what;
      notice("answer", h("p", `No answer yet to ${what}. It is being sent again, and will count only once. `, stop));
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
    throw new InDoubt(what);
  } finally {
    if (retrying) dismiss();
    retrying = "";
  }
}
