// Following the table. Pages draw straight from the event, since a background tab gets no animation frames.

import { get } from "./api.js";
import { byId } from "./dom.js";

const SILENCE_MS = 10_000; // the server pings every 4 s
const RETRY_MS = 2000;
const NOTICES = {
  live: "",
  lost: "Link lost. What you see may be out of date. Reconnecting…",
  locked: "This link has been renewed. Open or scan the new one.",
};

/**
 * Call `show` with each newer view. Returns a function for offering it a view that came another way.
 * A browser allows six connections to a server, so a page that can rest while it is hidden gives its one up.
 */
export function follow(path, show, { restsWhenHidden = false } = {}) {
  let source, timer, last;

  function offer(view) {
    if (last?.run === view.run && last.version >= view.version) return;
    last = view;
    show(view);
  }

  function connectIn(milliseconds, first = () => {}) {
    clearTimeout(timer);
    timer = setTimeout(() => (first(), connect()), milliseconds);
  }

  // A phone that walks out of range gets no error, only silence.
  const expectMore = () => connectIn(SILENCE_MS, () => showLink("lost"));

  function heard() {
    showLink("live");
    expectMore();
  }

  async function failed() {
    if (source.readyState !== EventSource.CLOSED) return showLink("lost"); // the browser will try again itself
    connectIn(RETRY_MS);
    const { status } = await get("state").catch((error) => error);
    if (status === 401 || status === 403) showLink("locked");
  }

  function connect() {
    source?.close();
    if (restsWhenHidden && document.hidden) return clearTimeout(timer);
    source = new EventSource(`/api/${path}`);
    source.onmessage = (event) => (heard(), offer(JSON.parse(event.data)));
    source.onerror = failed;
    source.addEventListener("ping", heard);
    expectMore();
  }

  history.replaceState(null, "", location.pathname); // the cookie holds the secret from here on
  addEventListener("online", connect);
  document.addEventListener("visibilitychange", connect);
  connect();
  return offer;
}

function showLink(state) {
  if (document.body.dataset.link === state) return;
  document.body.dataset.link = state;
  byId("link").textContent = NOTICES[state];
}
