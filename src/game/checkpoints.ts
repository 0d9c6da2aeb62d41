/** An undo or an amendment starts from the state at an earlier entry, and folds on from there. */
export const CHECKPOINT_EVERY = 64;

/** They thin out with age, so a game keeps only a few, and going back costs in proportion to how far. */
export function isKept(seq: number, newest: number): boolean {
  return newest - seq <= 2 * Math.max(seq & -seq, CHECKPOINT_EVERY);
}

/** Those to keep once `added` is the newest. */
export function withCheckpoint<T extends { seq: number }>(checkpoints: readonly T[], added: T): T[] {
  return [...checkpoints.filter(({ seq }) => seq < added.seq && isKept(seq, added.seq)), added];
}
