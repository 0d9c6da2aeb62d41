import { idFrom } from "../base/hash.ts";
import { effectsOf } from "./character.ts";
import type { Resolver } from "./resolver.ts";
import { start } from "./run.ts";
import type { Id } from "./steps.ts";
import { ownWindow } from "./steps.ts";
import type { Character } from "./world.ts";
/** Opens a window for each of these characters that has a rule for it. Each is a resolution of its own. */
export function atMoment(
  resolver: Resolver,
  window: "fight-start" | "short-rest" | "long-rest",
  all: readonly Id[],
): void {
  const hasRule = (character: Character | undefined): boolean =>
    character !== undefined &&
    !character.dead &&
    effectsOf(character, resolver.world).some(({ rules }) =>
      rules.some((rule) => "window" in rule && rule.window === window),
    );
  for (const who of all.some((each) => hasRule(resolver.lookUp(each))) ? all : []) {
    const id = idFrom(resolver.circumstances.id, `${window} ${who}`);
    if (resolver.has(who) && !resolver.character(who).dead) start(resolver, id, [ownWindow(id, window, who)]);
  }
}
