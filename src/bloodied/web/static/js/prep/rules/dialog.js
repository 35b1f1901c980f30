// Changing the open campaign's rules. It shows first whom that would heal or harm, and undoes no other window's change.

import { get, post } from "../../common/api.js";
import { fill, h } from "../../common/dom.js";
import { dialog } from "../../common/forms.js";
import { keepUnsaved } from "../../common/unsaved.js";
import { refuseIfWaiting, write } from "../../table/commands.js";
import { whoWillChange } from "../../table/rule-lines.js";
import { seen } from "../../table/screen.js";
import { OF_THE_TABLE, rulesForm } from "../rules.js";

const USE = "Use these rules";
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** The systems on offer, and among them the campaign's own. */
async function offered() {
  /** @type {Api.OfferedRules[]} */
  const all = await get("rules");
  const own = /** @type {Api.OfferedRules} */ (all.find(({ key }) => key === OF_THE_TABLE));
  // To name the system that is in use is not to ask for its usual options.
  const systems = all.map((each) => (each.key === own.name ? { ...own, key: each.key, label: each.label } : each));
  return { own, systems };
}

/**
 * What was changed in a form that showed `was`, on top of the rules as they are `now`.
 * @param {import("../rules.js").RulesChoice} mine
 * @param {Api.OfferedRules} was
 * @param {Api.OfferedRules} now
 */
function onTopOf(mine, was, now) {
  if (![OF_THE_TABLE, was.name].includes(mine.system)) return mine;
  if (was.name !== now.name) return { system: OF_THE_TABLE };
  const parts = { ...now.parts };
  const inSlot = (given, slot) => given?.[slot] ?? (slot === "injuries" ? [] : was.name);
  for (const slot of Object.keys({ ...was.parts, ...mine.parts })) {
    if (!same(inSlot(mine.parts, slot), inSlot(was.parts, slot))) parts[slot] = inSlot(mine.parts, slot);
  }
  return { system: OF_THE_TABLE, options: mine.options, parts, name: mine.name === was.house ? now.house : mine.name };
}

export async function changeRules() {
  refuseIfWaiting();
  let { own, systems } = await offered();
  let form = rulesForm(systems, { system: OF_THE_TABLE });
  const place = h(".about-rules", { oninput: () => show([]) }, form.element);
  const outcome = h(".amendment", { role: "status" });
  let shown = [];

  /** @param {string[]} changing */
  function show(changing) {
    shown = changing;
    fill(outcome, changing.length > 0 && whoWillChange(changing));
    go.textContent = changing.length ? "Change them, and use these rules" : USE;
    if (changing.length) outcome.scrollIntoView({ block: "nearest" });
  }

  async function catchUp() {
    const now = await offered();
    if (same(now.own, own)) return;
    form = rulesForm(now.systems, onTopOf(form.choice(), own, now.own));
    ({ own, systems } = now);
    fill(place, form.element);
    show([]);
    throw new Error(`Another window has changed the rules to ${own.label}. Check this form, and press again.`);
  }

  async function submit() {
    const asOf = seen(); // all that follows holds only while the table stays as it is
    await catchUp();
    const rules = form.choice();
    const changing = await post("rules/changes", rules);
    if (!changing.length || same(changing, shown)) return write("rules", { ...asOf, rules });
    show(changing);
    return "stay";
  }

  const aside = h("small.quiet", "A change holds from now on, and undo takes it back.");
  const box = keepUnsaved(
    dialog({ title: "Rules", size: "wide.tall", body: [place, outcome], action: USE, submit, aside }),
  );
  const go = /** @type {HTMLButtonElement} */ (box.go);
}
