// Putting creatures in the library. Nothing there, and nothing built in, is replaced unasked.

import { post } from "../../common/api.js";
import { button, fill, h } from "../../common/dom.js";
import { plural } from "../../common/words.js";

const MOST_NAMED = 12;

function named(clashes) {
  const names = clashes.slice(0, MOST_NAMED).map(({ name }) => name);
  return clashes.length > MOST_NAMED ? `${names.join(", ")} and ${clashes.length - MOST_NAMED} more` : names.join(", ");
}

/** Keep all of a reading, and say in `place` how it went. It gives true if none was left out. */
export async function keepInLibrary(request, place, attempt) {
  /** @type {Api.Kept} */
  const { kept, clashes, problems } = await post("library/reading", request);

  function offer(rival, why, action) {
    const some = clashes.filter((clash) => clash.by === rival);
    const replace = [...(request.replace ?? []), rival];
    const again = () => attempt(() => keepInLibrary({ ...request, replace }, place, attempt));
    return (
      some.length > 0 &&
      h("p.note.assumed", `Not kept, because ${why}: ${named(some)}. `, button(action, again, "small"))
    );
  }

  fill(
    place,
    kept > 0 && h("p", `Your library has ${plural(kept, "creature")} from this.`),
    offer("own", "your library has another of that name", "Replace mine"),
    offer("built-in", "a built-in creature has that name", "Use these in place of the built-in ones"),
    problems.map((problem) => h("p.note.unread", problem)),
  );
  place.scrollIntoView({ block: "nearest" });
  return !clashes.length && !problems.length;
}
