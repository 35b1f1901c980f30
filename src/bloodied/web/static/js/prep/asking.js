// Asking the server as someone types.

const PAUSE_MS = 150;

/** A function that has `work` done once the typing pauses. Its `now` does at once any that is due, and waits for it. */
export function afterTyping(work) {
  let timer, running;
  function cancel() {
    clearTimeout(timer);
    timer = undefined;
  }
  function now() {
    if (timer !== undefined) {
      cancel();
      running = work();
    }
    return running;
  }
  function soon() {
    cancel();
    timer = setTimeout(now, PAUSE_MS);
  }
  return Object.assign(soon, { now, cancel });
}
