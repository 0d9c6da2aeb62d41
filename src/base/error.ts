/** Stable across releases, so that programs can branch on it. */
export type ErrorCode =
  | "notation"
  | "dice"
  | "limit"
  | "unknown-name"
  | "invalid"
  | "file"
  | "offer"
  | "rule"
  | "confirm"
  | "forbidden"
  | "game-file"
  | "storage";

/** Where in the input the cause lies. */
export interface Place {
  file?: string;
  line?: number;
  column?: number;
  path?: readonly PropertyKey[];
}

/** One thing that is wrong with the input. */
export interface Mistake {
  code: ErrorCode;
  message: string;
  place: Place;
}

/** The one error that the library throws: a refusal whose message names the cause and the way out. */
export class CheckwrightError extends Error {
  override readonly name = "CheckwrightError";
  readonly code: ErrorCode;
  readonly place: Place;
  /** Where there are several, the message has a line for each, and the code and place are the first one's. */
  readonly mistakes: readonly Mistake[];

  constructor(code: ErrorCode, message: string, place: Place = {}, more: readonly Mistake[] = []) {
    super([message, ...more.map((each) => each.message)].join("\n"));
    this.code = code;
    this.place = place;
    this.mistakes = [{ code, message, place }, ...more];
  }
}

export function refuse(code: ErrorCode, message: string, place?: Place): never {
  throw new CheckwrightError(code, message, place);
}

/** Runs `work`, and gives a refusal back as a value. Any other error is a fault and goes on up. */
export function attempt<T>(work: () => T): T | CheckwrightError {
  try {
    return work();
  } catch (error) {
    if (error instanceof CheckwrightError) return error;
    throw error;
  }
}

/** Past this many, a file is not the kind that it was taken for, and more would only bury the first. */
export const MOST_MISTAKES = 50;

export function refuseAny(mistakes: readonly Mistake[]): void {
  const isFirst = ({ message, place }: Mistake, index: number, all: readonly Mistake[]): boolean =>
    all.findIndex((other) => other.message === message && `${other.place.path}` === `${place.path}`) === index;
  const [first, ...more] = mistakes.slice(0, MOST_MISTAKES).filter(isFirst);
  if (first) throw new CheckwrightError(first.code, first.message, first.place, more);
}

export function mistakesIn(work: () => unknown): readonly Mistake[] {
  const result = attempt(work);
  return result instanceof CheckwrightError ? result.mistakes : [];
}

/** Tries every item before it refuses any, so that all that is wrong is told at once. */
export function verifyAll<T>(items: Iterable<T>, verify: (item: T) => unknown): void {
  const found: Mistake[] = [];
  for (const item of items) if (found.length < MOST_MISTAKES) found.push(...mistakesIn(() => verify(item)));
  refuseAny(found);
}

export function together(...checks: (() => unknown)[]): void {
  verifyAll(checks, (check) => check());
}

/** Runs `work`, and tells each of its mistakes as `retold` has it. */
export function retelling<T>(work: () => T, retold: (mistake: Mistake) => Partial<Mistake>): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof CheckwrightError) refuseAny(error.mistakes.map((each) => ({ ...each, ...retold(each) })));
    throw error;
  }
}

/** Runs `work` on one part of a document, so that a refusal can be traced to its line. */
export function within<T>(path: readonly PropertyKey[], work: () => T): T {
  return retelling(work, ({ place }) => ({ place: { ...place, path: [...path, ...(place.path ?? [])] } }));
}
