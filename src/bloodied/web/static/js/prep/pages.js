// A long list of creatures, fetched a page at a time.

import { button, fill, h } from "../common/dom.js";

/**
 * @param {object} given
 * @param {(start: number) => Promise<Api.Listing>} given.fetchFrom
 * @param {(listed: Api.Listed) => HTMLElement} given.draw
 * @param {(work: () => any) => any} given.attempt Shows a refusal.
 * @param {string} given.none What to say of an empty list.
 */
export function pagedList({ fetchFrom, draw, attempt, none }) {
  const list = h("ul.found");
  const after = h(".after-list");
  /** @type {Api.Listed[]} */
  let shown = [];
  let asked = 0; // an answer is dropped if anything has been asked for, or shown, since

  /** @param {Api.Listing} listing */
  function show({ start, creatures, total, problems }) {
    asked++;
    if (start) list.append(...creatures.map(draw));
    else fill(list, creatures.map(draw));
    shown = start ? [...shown, ...creatures] : creatures;
    const more = button("Show more", () => attempt(() => load(shown.length)), "small");
    fill(
      after,
      !total && h("p.quiet", none),
      total > shown.length && h("p.quiet", `These are ${shown.length} of ${total.toLocaleString("en")}. `, more),
      problems.map((problem) => h("p.note.unread", problem)),
    );
  }

  async function load(start) {
    const mine = ++asked;
    const listing = await fetchFrom(start);
    if (mine === asked) show(listing);
  }

  return { element: [list, after], show, load: () => load(0), redraw: () => fill(list, shown.map(draw)) };
}
