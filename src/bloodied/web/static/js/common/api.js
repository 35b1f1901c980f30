// Talking to the server. A refusal is thrown with the server's own words.

async function request(path, options) {
  const response = await fetch(`/api/${path}`, options).catch(() => {
    throw new Error("The table isn't answering. Check that bloodied serve is still running.");
  });
  if (response.ok) return response.json();
  if (response.status === 413) throw new Error("That is too large. A file can be up to 20 MB.");
  const { error } = await response.json().catch(() => ({}));
  const fault = new Error(error ?? `The server failed (${response.status}). Its terminal says why.`);
  throw Object.assign(fault, { status: response.status });
}

export const get = (path, query = {}) => request(`${path}?${new URLSearchParams(query)}`);

export const post = (path, body = {}) =>
  request(path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });

/** Send text or a file as it is. */
export const upload = (path, body, source) =>
  request(`${path}?${new URLSearchParams({ source })}`, { method: "POST", body });
