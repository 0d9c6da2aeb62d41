import type { JSX } from "preact";
import type { RulesSection } from "../../rules/words/ruleset.ts";
import { spoken } from "../words.ts";
export function Rules({ sections }: { sections: readonly RulesSection[] }): JSX.Element {
  return (
    <div class="stack rules">
      {sections.map(({ title, rules }) => (
        <section key={title} class="stack">
          <h2 class="minor">{title}</h2>
          {rules.map(({ name, text }) => (
            <p key={name}>
              <b>{spoken(name)}.</b> {spoken(text)}
            </p>
          ))}
        </section>
      ))}
    </div>
  );
}
