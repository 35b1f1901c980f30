// The library: the user's own creatures beside the built-in ones, to look at, change, add to and remove.

import { post } from "../common/api.js";
import { button, fill, h } from "../common/dom.js";
import { check, dialog } from "../common/forms.js";
import { keepUnsaved } from "../common/unsaved.js";
import { cardItem } from "./cards.js";
import { editorDialog } from "./editor/editor.js";
import { importPane } from "./picking/importing.js";
import { creatureSearch } from "./search.js";

const RIVALS = { own: "Your library has another creature", "built-in": "There is a built-in creature" };
const REPLACEMENTS = { own: "Replace my", "built-in": "Use this in place of the built-in" };

/**
 * `was` names the user's own creature that this is a new version of.
 * @param {{ title: string, fields?: object, was?: string, saved: (card: Api.Card) => any }} given
 */
function editInLibrary({ title, fields, was, saved }) {
  const offer = h(".offer");
  let offered;

  async function save({ card }, values) {
    const replace = Boolean(values.replace) && card.name === offered;
    /** @type {Api.Kept} */
    const { clashes } = await post("library/creature", { fields: card.fields, was, replace });
    if (!clashes.length) return saved(card);
    const [{ name, by }] = clashes;
    offered = name;
    fill(offer, check("replace", `${REPLACEMENTS[by]} ${name}`));
    throw new Error(`${RIVALS[by]} called ${name}. Give this one another name, or tick the box.`);
  }

  return editorDialog({ title, fields, side: "foes", save, aside: offer });
}

function importToLibrary(done) {
  const pane = importPane({ attempt: (work) => box.attempt(work), changed() {}, keepsOnly: true });
  const submit = async () => ((await pane.keep()) ? undefined : "stay");
  const box = dialog({
    title: "Import to the library",
    size: "widest.tall",
    body: pane.content,
    action: "Keep",
    submit,
  });
  keepUnsaved(box, pane.begun).addEventListener("close", () => done(pane.news()));
}

export async function openLibrary() {
  const attempt = (work) => box.attempt(work);
  const news = h("p.news-line", { role: "status" });

  async function tell(words) {
    fill(news, words);
    await search.load();
  }
  const saved = ({ name }) => tell(`${name} is in your library.`);

  /**
   * Its row stays, so that a second press can't land on the next creature.
   * @param {Api.Listed} listed
   * @param {HTMLElement} item
   */
  async function remove({ card, shelf }, item) {
    if (item.matches(".deleted")) return;
    item.classList.add("deleted");
    await post("library/remove", { name: card.name }).catch((error) => {
      item.classList.remove("deleted");
      throw error;
    });
    async function putBack() {
      /** @type {Api.Kept} */
      const { kept } = await post("library/creature", { fields: card.fields, replace: shelf === "replaced" });
      if (!kept) throw new Error(`Another creature has taken the name ${card.name}.`);
      await saved(card);
    }
    const undo = button("Put it back", () => attempt(putBack), "small");
    fill(news, `Removed your ${card.name}. `, shelf === "replaced" && "The built-in one is back. ", undo);
    undo.focus();
  }

  /** @param {Api.Listed} listed */
  function draw(listed) {
    const { name, fields, side } = listed.card;
    const tool = (label, work) => button(label, () => attempt(work), "small", { "aria-label": `${label} ${name}` });
    const edit = (title, was) => () => editInLibrary({ title, fields, was, saved });
    const own = listed.shelf !== "built-in";
    const item = cardItem(listed, [
      side === "party" && h("span.chip", "party"),
      !own && h("small", "built in"),
      own && tool("Edit", edit(`Edit ${name}`, name)),
      tool("Copy", edit(`A copy of ${name}`)),
      own && tool("Remove", () => remove(listed, item)),
    ]);
    return item;
  }

  const search = creatureSearch({ draw, attempt, none: "No creature matches.", ownFirst: true });
  const create = () => editInLibrary({ title: "New creature", saved });
  const tools = h(
    ".buttons",
    button("New creature…", () => attempt(create)),
    button("Import…", () => importToLibrary((words) => attempt(() => tell(words)))),
    h("small", "Every campaign shares the library. Changing it leaves the table and your encounters as they are."),
  );
  await search.load();
  const box = dialog({ title: "Library", size: "widest.tall", body: [tools, search.element], aside: news });
}
