import type { JSX } from "preact";
import type { ActionView } from "../../game/views/shapes.ts";
import { titleOf } from "../../rules/labels.ts";
import { Button } from "../parts/controls.tsx";
import { spoken } from "../words.ts";

interface Props {
  actions: readonly ActionView[];
  onPick(action: ActionView): void;
}

/** Every action and spell, one tap away. One that cannot be taken says why. */
export function Actions({ actions, onPick }: Props): JSX.Element {
  const spells = actions.filter(({ level }) => level !== null).sort((a, b) => (a.level ?? 0) - (b.level ?? 0));
  const own = actions.filter(({ level, common }) => level === null && !common).sort((a, b) => b.goes - a.goes);
  const groups = { Actions: own, Spells: spells };
  return (
    <>
      {Object.entries(groups).map(
        ([title, some]) =>
          some.length > 0 && (
            <section key={title} class="stack close" aria-label={title}>
              <h2 class="minor">{title}</h2>
              <div class="deeds">
                {some.map((action) => (
                  <Button key={action.name} disabled={action.obstacle !== null} onClick={() => onPick(action)}>
                    <b>{titleOf(action.name)}</b>
                    {action.level !== null && <i>{action.level ? ` ${action.level}` : ""}</i>}
                    <small>
                      {spoken(
                        action.obstacle ??
                          (action.waivers[0] ? `With ${action.waivers.map(titleOf).join(", ")}` : action.text),
                      )}
                    </small>
                  </Button>
                ))}
              </div>
            </section>
          ),
      )}
      <div class="row even common">
        {actions
          .filter(({ common, obstacle }) => common && !obstacle)
          .map((action) => (
            <Button key={action.name} onClick={() => onPick(action)}>
              {titleOf(action.name)}
            </Button>
          ))}
      </div>
    </>
  );
}
