// Writing lines of the table language from forms.

import { dialog } from "../common/forms.js";
import { run } from "./commands.js";

export const quote = (value) => `"${String(value).replaceAll('"', "'")}"`;

/** A dialog whose values make one line. `words` gives the line's parts, and empty ones are left out. */
export function lineDialog(title, action, body, words, more) {
  return dialog({
    title,
    action,
    body,
    submit: (values) => run(words(values).flat().filter(Boolean).join(" ")),
    ...more,
  });
}
