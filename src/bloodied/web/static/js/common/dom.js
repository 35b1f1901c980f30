// Building the page. Strings only ever become text nodes, so no name can turn into markup.

/**
 * An element that the page is known to have.
 * @param {string} id
 */
export const byId = (id) => /** @type {Control} */ (document.getElementById(id));

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/**
 * `h("button.primary", { onclick }, "Next")`. Properties are optional, and empty children are left out.
 * @template {string} S
 * @param {S} selector
 * @returns {ElementFor<S>}
 */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  const properties = rest[0]?.constructor === Object ? rest.shift() : {};
  element.classList.add(...classes.filter(Boolean));
  element.append(...present(rest));
  for (const [name, value] of Object.entries(properties)) {
    if (value === undefined) continue;
    if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name.includes("-") || name === "list") element.setAttribute(name, value);
    else element[name] = value;
  }
  return /** @type {ElementFor<S>} */ (element);
}

/** Replace an element's children. A control that is drawn again keeps the keyboard's focus. */
export function fill(element, ...children) {
  keepingFocus(element, () => element.replaceChildren(...present(children)));
}

const nameOf = (control) => control.getAttribute("aria-label") ?? control.textContent;

function keepingFocus(parent, change) {
  const focused = parent.contains(document.activeElement) && document.activeElement;
  change();
  if (!focused || focused === document.activeElement) return;
  [...parent.querySelectorAll(focused.localName)].find((each) => nameOf(each) === nameOf(focused))?.focus();
}

const drawnFrom = new WeakMap();

/**
 * Make `parent` show `items`, drawing only those that have changed.
 * @template T
 * @param {Element} parent
 * @param {T[]} items
 * @param {(item: T) => Element} draw
 */
export function sync(parent, items, draw) {
  const kept = new Map([...parent.children].map((child) => [drawnFrom.get(child), child]));
  const wanted = items.map((item) => {
    const source = JSON.stringify(item);
    const child = kept.get(source) ?? draw(item);
    kept.delete(source);
    drawnFrom.set(child, source);
    return child;
  });
  keepingFocus(parent, () => {
    for (const child of kept.values()) child.remove();
    for (const [at, child] of wanted.entries()) {
      if (parent.children[at] !== child) parent.insertBefore(child, parent.children[at] ?? null);
    }
  });
}

export const button = (label, onclick, kind = "", more = {}) =>
  h(`button.${kind}`, { type: "button", onclick, ...more }, label);

/**
 * The second half of a double click would be a second hit, or would land on whatever a dialog had covered.
 * A button of the class `again` is one that is pressed several times running.
 */
export function ignoreDoubleClicks() {
  let first; // the name of the button that the run of clicks began on
  const ignore = (event) => {
    const pressed = event.target.closest("button");
    if (event.detail < 2) first = pressed && nameOf(pressed);
    if (event.detail < 2 || !pressed || (pressed.matches(".again") && nameOf(pressed) === first)) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", ignore, { capture: true });
}

/** Wrap a request so that an answer is dropped if a later request has been made. */
export function newestOnly(request, use) {
  let latest = 0;
  return async (...given) => {
    const mine = ++latest;
    const answer = await request(...given);
    if (mine === latest) use(answer);
  };
}
