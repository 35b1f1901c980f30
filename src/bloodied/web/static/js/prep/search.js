// Searching the built-in bestiary and the user's library.

import { get } from "../common/api.js";
import { check, field, row, text } from "../common/forms.js";
import { afterTyping } from "./asking.js";
import { theGame } from "./games.js";
import { pagedList } from "./pages.js";

const RATINGS = { CR: "Challenge rating", HD: "Hit dice" };

/** Enter in a search box searches. It doesn't send the form around it. */
export function searchBox(search, more) {
  function onkeydown(event) {
    if (event.key !== "Enter") return;
    event.preventDefault();
    search.now();
  }
  return text("", { oninput: search, onkeydown, ...more });
}

export function creatureSearch({ draw, attempt, none, ownFirst = false }) {
  const search = afterTyping(() => list.load(), attempt);
  const name = searchBox(search, { type: "search", autofocus: true });
  const cr = searchBox(search, { placeholder: "2, or 1/2-3" });
  const own = check("", "Only my library", { onchange: search });
  const usually = ownFirst ? "first" : "mixed";
  const query = () => ({
    name: name.value,
    cr: cr.value.replace(/[-/]$/, ""),
    own: own.querySelector(":checked") ? "only" : usually,
  });
  const list = pagedList({ fetchFrom: (start) => get("bestiary", { ...query(), start }), draw, attempt, none });
  const boxes = row(field("Search", name), field(RATINGS[theGame().rated_by], cr), own);
  boxes.classList.add("search");
  return { ...list, element: [boxes, list.element] };
}
