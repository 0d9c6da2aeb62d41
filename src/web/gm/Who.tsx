import type { JSX } from "preact";
import type { CharacterView } from "../../game/views/shapes.ts";
import { Chip, Chips, Menu } from "../parts/controls.tsx";
import { toggled } from "../typed.ts";

const ALL_MONSTERS = "all";

export function asChoice({ id, name, offstage }: CharacterView): { id: string; name: string } {
  return { id, name: offstage ? `${name} (offstage)` : name };
}

/** The players are chips. Monsters come from a list, so that the form does not grow with them. */
export function Who({
  present,
  chosen,
  onChange,
}: {
  present: CharacterView[];
  chosen: CharacterView[];
  onChange(ids: string[]): void;
}): JSX.Element {
  const monsters = present.filter(({ players }) => !players);
  const onStage = monsters.filter(({ offstage, condition }) => !offstage && condition === "up");
  const toggle = (id: string, players: boolean): void =>
    onChange(
      toggled(
        chosen.filter((each) => each.players === players).map((each) => each.id),
        id,
      ),
    );
  const many = chosen.length > 3 && !chosen[0]?.players;
  return (
    <Chips label="Who">
      <Chip on={chosen.length === 0} onClick={() => onChange([])}>
        The party
      </Chip>
      {present
        .filter((each) => each.players || (!many && chosen.includes(each)))
        .map((each) => (
          <Chip key={each.id} on={chosen.includes(each)} onClick={() => toggle(each.id, each.players)}>
            {asChoice(each).name}
          </Chip>
        ))}
      {many && (
        <Chip on onClick={() => onChange([])}>
          {chosen.length} monsters
        </Chip>
      )}
      {monsters.length > 0 && (
        <Menu
          label="A monster rolls"
          none="A monster…"
          options={[...(onStage[1] ? [{ id: ALL_MONSTERS, name: "All on stage" }] : []), ...monsters.map(asChoice)]}
          onPick={(id) => (id === ALL_MONSTERS ? onChange(onStage.map((each) => each.id)) : toggle(id, false))}
        />
      )}
    </Chips>
  );
}
