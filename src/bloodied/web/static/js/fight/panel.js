// What can be done to the selected creatures. Every button writes a line of the table language.

import { button, byId, fill, h, sync } from "../common/dom.js";
import { check, field, number, row, select, text, valuesOf } from "../common/forms.js";
import { capital, signed } from "../common/words.js";
import { editCreature } from "../prep/edit.js";
import { complain, press, run } from "../table/commands.js";
import {
  acting,
  halve,
  isDead,
  language,
  living,
  screen,
  selected,
  selection,
  selectOnly,
  watch,
} from "../table/screen.js";
import { attack, conditions, cure, levelUp, withAmount } from "./actions.js";
import { showWhy } from "./why.js";

// The optional commands that take a figure: what to call it, and whether it can be left out.
const FIGURES = { treat: ["Points treated", "Left out: the patient’s level"], "con-damage": ["Points or dice"] };

const amount = text("amount", { placeholder: "7 or 2d6+3", "aria-label": "Amount", required: true });
const blow = byId("blow");

export const readyAmount = () => selection.size && amount.focus({ preventScroll: true });
export const isAmount = (element) => element === amount;

const names = (halves) =>
  selected()
    .map((each) => each.word + (halves && selection.get(each.id) ? "/" : ""))
    .join(" ");

function damageWords({ amount, energy, multiplier, ...rest }) {
  const words = Object.entries(rest).map(([name, value]) => (value === "on" ? name : `${name}=${value}`));
  return [amount, multiplier, energy, ...words].filter(Boolean).join(" ");
}

async function apply(lineFrom) {
  if (!blow.reportValidity()) return;
  const values = valuesOf(blow);
  // Emptied at once, so that a second press has nothing to send.
  amount.value = "";
  try {
    await run(lineFrom(values));
    if (amount.value) return; // the next blow is already being typed
    blow.reset();
    selectOnly(...selected()); // a save counts against one blow
  } catch (error) {
    amount.value ||= values.amount;
    complain(error);
  }
}

const damage = () =>
  apply((values) => `${names(true)} ${values.amount.startsWith("+") ? values.amount : damageWords(values)}`);

blow.onsubmit = (event) => (event.preventDefault(), damage());
fill(
  blow,
  h(
    ".amount",
    amount,
    h("button.primary", "Damage"),
    button("Heal", () => apply(({ amount }) => `${names(true)} heal ${amount}`), "healing"),
    button("Temp", () => apply(({ amount }) => `${names()} temp ${amount}`), "", { title: "Temporary hit points" }),
  ),
  h(
    ".kinds",
    check("crit", "Critical"),
    check("nonlethal", "Nonlethal"),
    select("energy", [["", "Weapon"], "spell", ...language.energies], { "aria-label": "Kind of damage" }),
  ),
  h(
    "details",
    h("summary", "More about the blow"),
    row(
      field(
        "Critical",
        select("multiplier", [
          ["", "as usual"],
          ["x3", "×3"],
          ["x4", "×4"],
          ["coup", "coup de grace"],
        ]),
      ),
      field("Dice rolled", number("dice", { min: 1 })),
      field("Sneak dice", number("sneak", { min: 0 })),
      field("Wounding", number("wounding", { min: 0 })),
      field("Poison DC", number("poison", { min: 1 })),
    ),
    h(
      ".kinds",
      language.tags.map((tag) => check(tag, tag.replace("-", " "))),
    ),
  ),
);

function target({ creature, half }) {
  const saves = Object.entries(creature.saves).map(([save, bonus]) => `${capital(save)} ${signed(bonus)}`);
  const saved = { "aria-pressed": half, "aria-label": `${creature.name} takes half`, title: "Saved: takes half" };
  return h(
    "span.target",
    h("b", creature.name),
    h("small", saves.join(" · ")),
    button(half ? "✓ half" : "half", () => halve(creature, !half), "small", saved),
  );
}

function ownAction([verb, label]) {
  return FIGURES[verb]
    ? button(`${label}…`, () => withAmount(label, `${names()} ${verb}`, ...FIGURES[verb]))
    : plain(label, verb);
}

const plain = (label, verb) => button(label, () => press(`${names()} ${verb}`));

function showActions(targets) {
  const [first] = targets;
  const one = targets.length === 1;
  const attacker = acting();
  const quick = one && attacker && attacker !== first && attacker.weapons.length > 0 && !attacker.out && !isDead(first);
  fill(
    byId("actions"),
    quick && button(`${attacker.name} attacks`, () => press(`${attacker.word} attacks ${first.word}`), "strong"),
    one && button("Attack…", () => attack(first)),
    button("Condition…", () => conditions(targets, names())),
    button("Cure…", () => cure(first, names())),
    Object.entries(screen.actions).map(ownAction),
  );
  fill(
    byId("rare-actions"),
    one && button("Why?", () => showWhy(first)),
    button("Fall…", () => withAmount("A fall", `${names(true)} fall`, "Feet")),
    button("Con drain…", () => withAmount("Con drain", `${names()} con-drain`, "Points or dice")),
    plain("Standard action", "acts"),
    button("Level up…", () => levelUp(names())),
    one && button("Edit…", () => editCreature(first).catch(complain)),
    targets.every((each) => each.hidden) ? plain("Reveal", "reveal") : plain("Hide", "hide"),
    plain("Remove", "remove"),
  );
}

const group = (role) => () => selectOnly(...living().filter((creature) => creature.role === role));
byId("select-party").onclick = group("character");
byId("select-foes").onclick = group("monster");
byId("select-none").onclick = () => selectOnly();

watch(() => {
  const targets = selected();
  byId("panel").classList.toggle("idle", !targets.length);
  sync(
    byId("targets"),
    targets.map(({ id, name, saves }) => ({ creature: { id, name, saves }, half: selection.get(id) })),
    target,
  );
  if (targets.length) showActions(targets);
});
