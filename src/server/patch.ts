import { same } from "../base/same.ts";

/* What changed in a view, so that a seat is sent only that. The server makes patches, and the page applies them. */

type Patches = Record<string, Patch>;
/** A new value; changes to some keys; or changes to some rows of a list, with all its ids if those have changed. */
export type Patch = { to: unknown } | { keys: Patches } | { rows: Patches; ids?: string[] };

type Fields = Record<string, unknown>;
type Row = { id: string };

function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A view's lists each hold one kind of thing. */
function isRows(value: unknown): value is Row[] {
  return Array.isArray(value) && (value.length === 0 || typeof value[0]?.id === "string");
}

function rowsPatch(before: Row[], after: Row[]): Patch | undefined {
  const moved =
    before.length !== after.length || after.some((row, place) => row !== before[place] && row.id !== before[place]?.id);
  const byId = moved ? new Map(before.map((row) => [row.id, row])) : undefined;
  const changed: [string, Patch][] = [];
  after.forEach((row, place) => {
    if (row === before[place]) return;
    const patch = patchFrom(byId ? byId.get(row.id) : before[place], row);
    if (patch) changed.push([row.id, patch]);
  });
  const rows = Object.fromEntries(changed);
  return moved ? { rows, ids: after.map(({ id }) => id) } : changed.length > 0 ? { rows } : undefined;
}

/** Nothing, if the two are alike. Parts that are the very same object are not looked into. */
export function patchFrom(before: unknown, after: unknown): Patch | undefined {
  if (before === after) return undefined;
  if (isRows(before) && isRows(after)) return rowsPatch(before, after);
  if (!isFields(before) || !isFields(after)) return same(before, after) ? undefined : { to: after };
  const keys: Patches = {};
  for (const key in { ...before, ...after }) {
    const patch = patchFrom(before[key], after[key]);
    if (patch) keys[key] = patch;
  }
  return Object.keys(keys).length > 0 ? { keys } : undefined;
}

export function patched(before: unknown, patch: Patch | undefined): unknown {
  if (!patch) return before;
  if ("keys" in patch) {
    const fields = before as Fields;
    const changed = Object.entries(patch.keys).map(([key, inner]) => [key, patched(fields[key], inner)]);
    const all = Object.entries({ ...fields, ...Object.fromEntries(changed) });
    return Object.fromEntries(all.filter(([, value]) => value !== undefined));
  }
  if (!("rows" in patch)) return patch.to;
  const byId = new Map((before as Row[]).map((row) => [row.id, row]));
  const rows = new Map(Object.entries(patch.rows));
  return (patch.ids ?? [...byId.keys()]).map((id) => patched(byId.get(id), rows.get(id)));
}
