// Loaded into a server, so that its dice and ids are the same in every run.
let state = Number(process.env.SEED ?? 1);
crypto.getRandomValues = (array) => {
  const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
  for (const place of bytes.keys()) {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    bytes[place] = state >>> 24;
  }
  return array;
};
