// Types for the helpers in static/js/common/dom.js.

/** The element that `h("tag.class")` makes. */
type ElementFor<S extends string> = S extends `${infer Tag}.${string}`
  ? ElementFor<Tag>
  : S extends keyof HTMLElementTagNameMap
    ? HTMLElementTagNameMap[S]
    : HTMLElement;

/** An element found by its id, which may be a box or a button. */
type Control = HTMLElement & Pick<HTMLInputElement, "value" | "checked" | "disabled" | "select">;
