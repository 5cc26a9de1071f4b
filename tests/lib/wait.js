import { setTimeout as sleep } from 'node:timers/promises';

/** Only a failing test waits this long, so it can be generous. */
export const PATIENCE_MS = 60_000;

/** Resolves with the first truthy result of `check`. `what` is a text, or a function that gives one. */
export async function until(what, check) {
  const timeout = new Error();
  const deadline = performance.now() + PATIENCE_MS;
  for (;;) {
    const result = await check();
    if (result) return result;
    if (performance.now() > deadline) {
      timeout.message = `Gave up waiting for ${typeof what === 'function' ? what() : what}`;
      throw timeout;
    }
    await sleep(5);
  }
}
