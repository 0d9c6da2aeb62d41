import type { JSX } from "preact";
import type { Live } from "../live.ts";

export function Rules({ live }: { live: Live }): JSX.Element {
  return (
    <details>
      <summary>The table's rules</summary>
      {live.rules.map(({ title, rules }) => (
        <section key={title}>
          <h3>{title}</h3>
          {rules.map(({ name, text }) => (
            <p key={name}>
              <b>{name}.</b> {text}
            </p>
          ))}
        </section>
      ))}
    </details>
  );
}
