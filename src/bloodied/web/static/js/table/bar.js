// The command bar: the table language, with completion and history.

import { get } from "../common/api.js";
import { button, byId, fill, newestOnly } from "../common/dom.js";
import { complain, run } from "./commands.js";
import { showHelp } from "./help.js";
import { changesRules, runIfAgreed } from "./rule-lines.js";
import { InDoubt } from "./sending.js";

const input = byId("line");
const past = [];
let recalled = 0;
let offered = { typed: "", words: [] };

const suggest = newestOnly(
  async (typed) => ({ typed, words: typed.trim() ? await get("complete", { typed }).catch(() => []) : [] }),
  (found) => {
    offered = found;
    fill(
      byId("suggestions"),
      found.words.map((word) => button(word, () => complete(word), "bare", { tabIndex: -1 })),
    );
  },
);

function setLine(line) {
  input.value = line;
  suggest(line);
}

function complete(word) {
  setLine(input.value.replace(/\S*$/, () => (word.endsWith("=") ? word : `${word} `)));
  input.focus();
}

function recall(step) {
  recalled = Math.min(past.length, Math.max(0, recalled + step));
  setLine(past[recalled] ?? "");
}

input.oninput = () => suggest(input.value);

input.onkeydown = (event) => {
  // Tab completes only a word that has been begun, so it can always leave the bar.
  const completes =
    !event.shiftKey && offered.typed === input.value && offered.words.length && /[^\s=]$/.test(input.value);
  if (event.key === "Tab" && completes) complete(offered.words[0]);
  else if (event.key === "ArrowUp") recall(-1);
  else if (event.key === "ArrowDown") recall(1);
  else return;
  event.preventDefault();
};

byId("bar").onsubmit = async (event) => {
  event.preventDefault();
  const line = input.value.trim();
  if (!line) return;
  recalled = line === past.at(-1) ? past.length : past.push(line);
  setLine("");
  if (/^(help|\?)$/i.test(line)) return showHelp();
  try {
    await (changesRules(line) ? runIfAgreed(line) : run(line));
  } catch (error) {
    complain(error);
    if (input.value || error instanceof InDoubt) return;
    // It comes back selected: an arrow key mends it, and typing replaces it.
    input.value = line;
    input.select();
  }
};
