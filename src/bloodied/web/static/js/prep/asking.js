// Asking the server as someone types.

const PAUSE_MS = 150;

/**
 * A function that has `work` done once the typing pauses. Its `now` does at once any that is due, and waits for it.
 * `attempt` shows a failure. It starts with the typing: after the pause it would wipe what a quick Save had to say.
 * @param {() => any} work
 * @param {(work: () => any) => any} [attempt]
 */
export function afterTyping(work, attempt = (given) => given()) {
  let timer, begin, running;
  function cancel() {
    clearTimeout(timer);
    running = begin = undefined;
  }
  function now() {
    clearTimeout(timer);
    begin?.();
    return running;
  }
  function soon() {
    cancel();
    timer = setTimeout(now, PAUSE_MS);
    const paused = new Promise((resolve) => (begin = resolve));
    running = attempt(() => paused.then(work));
  }
  return Object.assign(soon, { now, cancel });
}
