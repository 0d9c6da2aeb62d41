/** Whether two pieces of plain data are equal as JSON would have them, whatever the order of their keys. */
export function same(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return false;
  if (Array.isArray(a) || Array.isArray(b))
    return (
      Array.isArray(a) && Array.isArray(b) && a.length === b.length && a.every((item, place) => same(item, b[place]))
    );
  const others = new Map(Object.entries(b));
  for (const [key, value] of Object.entries(a)) {
    if (!same(value, others.get(key))) return false;
    others.delete(key);
  }
  return [...others.values()].every((value) => value === undefined);
}
