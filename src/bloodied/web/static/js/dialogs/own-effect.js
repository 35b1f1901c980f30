// Adding an effect of the table's own to the catalogue.

import { button, h } from "../common/dom.js";
import { field, row, select, text } from "../common/forms.js";
import { keepUnsaved } from "../common/unsaved.js";
import { spaced } from "../common/words.js";
import { keyed, lineDialog, quote, spanWords } from "../table/lines.js";
import { language, screen } from "../table/screen.js";

const OTHERS = {
  temp: "temporary HP",
  miss: "miss chance (%)",
  ongoing: "damage each turn",
  heals: "healing each turn",
};

/** @param {(name: string) => unknown} defined */
export function defineEffect(name, defined) {
  const stats = [...screen.terms.figures, "temp", "ongoing", "heals"].map((stat) => [
    stat,
    OTHERS[stat] ?? spaced(stat),
  ]);
  const figures = h(".pane");
  const readers = [];

  function addFigure() {
    const [stat, amount] = [select("", stats), text("", { placeholder: "+2" })];
    const type = select("", [["", "untyped"], ...language.bonus_types]);
    stat.onchange = () => (type.disabled = stat.value in OTHERS);
    figures.append(row(field("Changes", stat), field("By", amount), field("Bonus type", type)));
    const figure = () => [amount.value.trim(), !type.disabled && type.value].filter(Boolean).join(":");
    readers.push(() => amount.value.trim() && keyed({ [stat.value]: figure() }));
  }

  addFigure();
  const body = [
    row(
      field("Name", text("name", { value: name, required: true, maxLength: 40, autofocus: true })),
      field("Usually lasts", text("lasts", { placeholder: "until cleared" }), "Rounds, or a time such as 10m"),
    ),
    figures,
    h(".buttons", button("Another figure", addFigure, "small")),
    field("Anything else", text("more", { placeholder: "dr=5/magic resist=10:fire includes=staggered" })),
  ];
  const words = ({ name, lasts, more }) => [
    "effect",
    quote(name),
    readers.map((read) => read()),
    keyed({ lasts: spanWords(lasts) }),
    more,
  ];
  keepUnsaved(lineDialog("A new effect", "Add to the catalogue", body, words, { done: ({ name }) => defined(name) }));
}
