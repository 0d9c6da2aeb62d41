/** 32 well-mixed bits. It is no defence against someone who is looking for a collision. */
export function hash(text: string, salt: number): number {
  let mixed = Math.imul(salt, 0x9e3779b9);
  for (let index = 0; index < text.length + 2; index++) {
    mixed = Math.imul(mixed ^ (text.charCodeAt(index) || salt), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    mixed ^= mixed >>> 16;
  }
  return mixed;
}

/** An id that is the same whenever its parts are, and that shows nothing of them. */
export function idFrom(...parts: (string | number)[]): string {
  const text = parts.join("\n");
  return [1, 2].map((salt) => (hash(text, salt) >>> 0).toString(36).padStart(7, "0")).join("");
}
