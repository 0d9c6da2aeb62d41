import { setTimeout } from "node:timers/promises";
import { Locked } from "../store/faults.ts";

/* The server never blocks on another program's lock. It tries again a little later, and serves the rest meanwhile. */

const PAUSE_MILLISECONDS = 25;
/** Less than a page waits for an answer. */
const PATIENCE_MILLISECONDS = 5000;

export async function unlocked<T>(work: () => T, since = Date.now()): Promise<T> {
  for (;;) {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof Locked) || Date.now() - since > PATIENCE_MILLISECONDS) throw error;
      await setTimeout(PAUSE_MILLISECONDS);
    }
  }
}
