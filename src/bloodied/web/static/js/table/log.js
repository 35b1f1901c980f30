// The log, newest first, with each line's working.

import { get } from "../common/api.js";
import { button, byId, h, newestOnly } from "../common/dom.js";
import { screen, watchTable } from "./screen.js";

const PAGE = 40;
const OPEN_LINES = 12; // longer working waits behind a button
const DAY = 24 * 3600;
const list = byId("log");
let shown = { campaign: "", newest: 0, oldest: Infinity };

const told = (kind, { who, text }) => h(`li.${kind}`, who && h("b", `${who} `), text);

function clockWords(clock) {
  return `day ${Math.floor(clock / DAY) + 1}, ${new Date(clock * 1000).toISOString().slice(11, clock % 60 ? 19 : 16)}`;
}

function drawEntry({ number, line, clock, reasons, days, results }) {
  const stamped = (reason) =>
    reason.clock === clock || !reason.who
      ? reason
      : { ...reason, text: `${reason.text} (${clockWords(reason.clock)})` };
  const working = () => reasons.map((reason) => told("reason", stamped(reason)));
  const daily = (day) => told("reason", { ...day, text: `day ${Math.ceil(day.clock / DAY)}: ${day.text}` });
  const folded = (label, lines) => {
    const item = h(
      "li",
      button(label, () => item.replaceWith(...lines()), "bare.link"),
    );
    return item;
  };
  const brief = (label, items, draw) =>
    items.length > OPEN_LINES ? folded(`${label} (${items.length} lines)`, draw) : draw();
  return h(
    "li.entry",
    h("header", h("code", line), h("small", `#${number} · ${clockWords(clock)}`)),
    h(
      "ul",
      brief("Day by day", days, () => days.map(daily)),
      brief("Show the working", reasons, working),
      brief("Show the results", results, () => results.map((result) => told("result", result))),
    ),
  );
}

function add(entries, campaign) {
  // After a long absence there would be a hole between these entries and the ones on show.
  if (campaign !== shown.campaign || entries[0].number > shown.newest + 1) {
    list.replaceChildren();
    shown = { campaign, newest: entries[0].number - 1, oldest: entries[0].number };
  }
  const newer = entries.filter((entry) => entry.number > shown.newest);
  list.prepend(...newer.map(drawEntry).reverse());
  list.append(
    ...entries
      .filter((entry) => entry.number < shown.oldest)
      .map(drawEntry)
      .reverse(),
  );
  shown = {
    campaign,
    newest: Math.max(shown.newest, entries.at(-1).number),
    oldest: Math.min(shown.oldest, entries[0].number),
  };
  byId("older").hidden = shown.oldest <= 1;
  if (newer.length) list.parentElement.scrollTop = 0;
}

const fetchLast = newestOnly(
  async (last) => ({ campaign: screen.campaign.id, entries: await get("log", { last }).catch(() => null) }),
  ({ campaign, entries }) => entries && add(entries, campaign),
);

byId("older").onclick = () => fetchLast(screen.position - shown.oldest + 1 + PAGE);

watchTable(({ campaign, position }) => {
  const behind = campaign.id === shown.campaign ? position - shown.newest : PAGE;
  fetchLast(Math.min(PAGE, Math.max(1, behind)));
});
