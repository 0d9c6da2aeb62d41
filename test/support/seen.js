/** What a seat is shown of a game, in the terms that every release shares. Ids are replaced by names. */
export function seenIn({ table, characters, requests, waiting, rides }) {
  const numbers = ({ pools: _pools, tempHp: _tempHp, concentration: _concentration, effects, ...rest }) => ({
    ...rest,
    effects: effects.map(({ name }) => name).sort(),
  });
  return {
    turn: table.turn && [characters.find(({ id }) => id === table.turn.who)?.name ?? null, table.turn.round],
    resting: table.resting,
    characters: characters.map(({ name, condition, summary }) => [name, condition, summary && numbers(summary)]),
    requests: requests.map(({ title, dc, rows }) => [
      title,
      dc,
      rows.map(({ name, answer, result }) => [name, answer, result]),
    ]),
    waiting: waiting
      .map(({ prompts, die }) => JSON.stringify([prompts.map(({ name, holder }) => [name, holder]), die?.sides]))
      .sort(),
    rides: rides.map(({ name, task, outcome }) => `${name}, ${task}, ${outcome}`).sort(),
  };
}
