// Talking to the server. A refusal is thrown with the server's own words, and its `status`.

/** No reply came, so what was sent may or may not have been done. */
export class Unanswered extends Error {
  constructor() {
    super("The table isn't answering. Check that bloodied serve is still running.");
  }
}

function unanswered() {
  throw new Unanswered();
}

/** @returns {Promise<any>} */
async function request(path, options) {
  const response = /** @type {Response} */ (await fetch(`/api/${path}`, options).catch(unanswered));
  if (response.ok) return response.json().catch(unanswered);
  if (response.status === 413) throw new Error("That is too large. A file can be up to 20 MB.");
  const { error } = await response.json().catch(() => ({}));
  const fault = new Error(error ?? `The server failed (${response.status}). Its terminal says why.`);
  throw Object.assign(fault, { status: response.status });
}

export const get = (path, query = {}) => request(`${path}?${new URLSearchParams(query)}`);

/**
 * Of all the posts with one `key`, the server carries out only one.
 * @param {string} path
 * @param {object} body
 * @param {{key?: string, signal?: AbortSignal}} how
 */
export const post = (path, body = {}, { key, signal } = {}) =>
  request(path, {
    method: "POST",
    headers: { "Content-Type": "application/json", ...(key && { "Idempotency-Key": key }) },
    body: JSON.stringify(body),
    signal,
  });

/**
 * A long search for a dialog. The next search, or the dialog's closing, hangs up on it, and the server then stops it.
 * A refusal is returned, not thrown.
 * @param {HTMLDialogElement} box
 * @param {string} path
 */
export function searchFor(box, path) {
  let last = new AbortController();
  box.addEventListener("close", () => last.abort());
  return (/** @type {object} */ body) => {
    last.abort();
    last = new AbortController();
    return post(path, body, { signal: last.signal }).catch((error) => error);
  };
}

/** Send text or a file as it is. */
export const upload = (path, body, source) =>
  request(`${path}?${new URLSearchParams({ source })}`, { method: "POST", body });
