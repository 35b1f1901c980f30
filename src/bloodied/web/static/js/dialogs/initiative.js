// Starting a fight, and changing a place in it.

import { h } from "../common/dom.js";
import { check, field, number, row, select } from "../common/forms.js";
import { keepUnsaved } from "../common/unsaved.js";
import { lineDialog, wordsFor } from "../table/lines.js";
import { living, screen } from "../table/screen.js";

const SIDES = { party: "The party", foes: "The foes" };
const SCALES = [
  ["totals", "Initiative totals: the highest acts first"],
  ["", "Starting counts: the lowest acts first"],
];
const kindOf = ({ name }) => name.replace(/ \d+$/, "");

/** A row of the form, for a side, for creatures of one kind, or for one creature. What it sets holds for its parts. */
class Entrant {
  /**
   * @param {string} name
   * @param {Api.ScreenCreature[]} creatures
   * @param {Entrant[]} parts
   */
  constructor(name, creatures, parts = []) {
    this.name = name;
    this.creatures = creatures;
    this.parts = parts;
    const box = (label) => h("input", { type: "checkbox", "aria-label": label });
    this.count = number("", { "aria-label": parts.length ? `${name}: one count` : `${name}’s initiative` });
    this.together = box(`${name}: one roll`);
    this.surprised = box(parts.length ? `${name}: all surprised` : `${name} is surprised`);
    this.surprised.oninput = () => {
      for (const each of this.everyRow()) each.surprised.checked = this.surprised.checked;
    };
  }

  /** @returns {Entrant[]} */
  everyRow() {
    return [this, ...this.parts.flatMap((part) => part.everyRow())];
  }

  /** Those who have no count typed here or in a part. @returns {Api.ScreenCreature[]} */
  uncounted() {
    if (this.count.value) return [];
    return this.parts.length ? this.parts.flatMap((part) => part.uncounted()) : this.creatures;
  }

  /** A later word of the line overrides an earlier one, so a group's count comes before its parts'. */
  words(settled = false) {
    const counts = this.count.value ? wordsFor(this.creatures).map((word) => `${word}=${this.count.value}`) : [];
    const shares = !settled && this.together.checked && this.uncounted().length > 1;
    const together = shares && `together=${wordsFor(this.uncounted()).join(",")}`;
    return [counts, together, this.parts.map((part) => part.words(settled || shares || counts.length > 0))];
  }

  /** Show in each empty box what will happen. */
  hint(above = "roll") {
    this.count.placeholder = above === "roll" && this.parts.length ? "" : above;
    const shared = this.together.checked && above === "roll" ? "shared" : above;
    for (const part of this.parts) part.hint(this.count.value || shared);
    if (this.parts.length) this.surprised.checked = this.parts.every((part) => part.surprised.checked);
  }

  draw(depth = 0) {
    return [
      h(this.parts.length ? "b" : "span", { "--depth": depth }, this.name),
      this.count,
      this.parts.length ? h("label.check", this.together, "one roll") : h("span"),
      h("label.check", this.surprised, "surprised"),
      this.parts.map((part) => part.draw(depth + 1)),
    ];
  }
}

const alone = (creature) => new Entrant(creature.name, [creature]);

function sideOf(name, creatures) {
  const kinds = [...new Set(creatures.map(kindOf))];
  const parts = kinds.flatMap((kind) => {
    const alike = creatures.filter((each) => kindOf(each) === kind);
    return alike.length > 1 && kinds.length > 1
      ? new Entrant(`Every ${kind}`, alike, alike.map(alone))
      : alike.map(alone);
  });
  return creatures.length > 1 ? [new Entrant(name, creatures, parts)] : parts;
}

function startBySide() {
  const sides = Object.entries(SIDES).filter(([side]) => living().some((each) => each.side === side));
  const entrant = ([side, name], at) => [
    h("b", name),
    number(side, { min: 1, max: 6, placeholder: "roll", autofocus: !at, "aria-label": `${name}: d6` }),
    h("span"),
    check(`${side} surprised`, "surprised", { "aria-label": `${name}: surprised` }),
  ];
  const body = [
    h("p", "Type each side’s d6 for the first round, or leave it to be rolled."),
    h(".entrants", sides.map(entrant)),
  ];
  lineDialog("Start a fight", "Fight", body, (values) => [
    "fight",
    sides.map(([side]) => [
      values[side] && `${side}=${values[side]}`,
      values[`${side} surprised`] && `surprised=${side}`,
    ]),
  ]);
}

export function startFight() {
  if (screen.by_side) return startBySide();
  const sides = Object.entries(SIDES).flatMap(([side, name]) =>
    sideOf(
      name,
      living().filter((each) => each.side === side),
    ),
  );
  const singles = sides.flatMap((side) => side.everyRow()).filter(({ parts }) => !parts.length);
  function hint() {
    for (const side of sides) side.hint();
  }
  const body = [
    h("p", `Type the ${screen.by_ticks ? "numbers" : "initiative totals"} that you have. The rest are rolled.`),
    screen.by_ticks && field("They are", select("scale", SCALES)),
    h(
      ".entrants",
      { oninput: hint },
      sides.map((side) => side.draw()),
    ),
  ];
  hint();
  singles[0].count.autofocus = true;
  const box = lineDialog("Start a fight", "Fight", body, ({ scale }) => {
    const surprised = singles.filter((each) => each.surprised.checked).flatMap((each) => each.creatures);
    return [
      "fight",
      sides.map((side) => side.words()),
      surprised.length > 0 && `surprised=${wordsFor(surprised).join(",")}`,
      scale,
    ];
  });
  keepUnsaved(box);
}

export function moveInOrder(creature) {
  const others = living().filter((each) => each.id !== creature.id && each.initiative !== null);
  const places = ["before", "after"].flatMap((side) =>
    others.map((each) => [`${side} ${each.word}`, `${side} ${each.name}`]),
  );
  const body = row(
    field(
      screen.by_ticks ? "Count (the lowest acts first)" : "Initiative",
      number("count", { value: creature.initiative, required: true }),
    ),
    field("Or go", select("place", [["", "by that number"], ...places])),
  );
  lineDialog(`${creature.name}’s place`, "Move", body, ({ count, place }) => [creature.word, place ?? `init ${count}`]);
}
