import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { command } from "../api.ts";
import { Input, Switch } from "../parts/controls.tsx";
import { Form } from "../parts/Form.tsx";

export function NewChallenge({ onBegun }: { onBegun(): void }): JSX.Element {
  const [task, setTask] = useState("");
  const [successes, setSuccesses] = useState("4");
  const [failures, setFailures] = useState("3");
  const [secret, setSecret] = useState(false);
  const begin = async (): Promise<void> => {
    if (!(await command({ type: "challenge", task, until: `${successes}:${failures}`, secret }))) return;
    setTask("");
    onBegun();
  };
  const footer = (
    <button type="submit" class="primary">
      Begin the challenge
    </button>
  );
  return (
    <Form class="stack close" onSubmit={begin} footer={footer}>
      <p class="faint small">Every check that counts towards it is a success or a failure, until it is won or lost.</p>
      <Input label="What the party is trying" placeholder="cross the gorge" required value={task} onInput={setTask} />
      <div class="fields">
        <Input label="Successes to win" numeric required value={successes} onInput={setSuccesses} />
        <Input label="Failures to lose" numeric required value={failures} onInput={setFailures} />
        <Switch label="Keep it from the players" on={secret} onChange={setSecret} />
      </div>
    </Form>
  );
}
