// Finding an effect in the catalogue from what a game master would call it.

const STEM = 4; // letters that "sickness" shares with "sickened"

const plain = (words) =>
  words
    .toLowerCase()
    .replace(/['’]/g, "")
    .replace(/[-\s]+/g, " ")
    .trim();

/**
 * `found` has those that go by that name first, and then those that only mention it.
 * `meant` is the one to pick unasked, which a mere mention never is: what stops paralysis doesn't paralyse.
 * `known` is whether a line would take these very words for one of them.
 * @param {Api.CatalogueEntry[]} catalogue
 */
export function searchEffects(catalogue, typed) {
  const wanted = plain(typed);
  if (!wanted) return { found: catalogue, meant: undefined, known: false };
  const called = (test) => catalogue.filter(({ name, spellings }) => [name, ...spellings].map(plain).some(test));
  const exact = called((name) => name === wanted);
  const ofThatKind = catalogue.filter(({ kinds }) => kinds.some((kind) => plain(kind).startsWith(wanted)));
  const named = [
    ...exact,
    ...catalogue.filter(({ name }) => plain(name).startsWith(wanted)),
    ...called((name) => name.startsWith(wanted)),
    ...(ofThatKind.length === 1 ? ofThatKind : []),
    ...called((name) => name.includes(` ${wanted}`)),
  ];
  const akin = [
    ...ofThatKind,
    ...called((name) => name.includes(wanted) || name.startsWith(wanted.slice(0, STEM))),
    ...catalogue.filter(({ words }) => plain(words).includes(wanted)),
  ];
  return { found: [...new Set([...named, ...akin])], meant: named.at(0), known: exact.length > 0 };
}
