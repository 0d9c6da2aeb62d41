import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ABILITIES } from "../../rules/abilities.ts";
import type { Admission, Lobby, Outline } from "../../server/protocol.ts";
import { api, keepToken, messageOf, randomId, showingErrors, token } from "../api.ts";
import { Button, Chip, Chips, Form, Input, listed, Select, toggled } from "../parts/Form.tsx";
import { Scores, sheetFrom } from "../parts/Scores.tsx";
import { Welcome } from "../parts/Welcome.tsx";

const invite = location.hash.slice(1);
const KNOCK_MILLISECONDS = 1000;

type Join = (choice: object) => Promise<void>;

/** Asks for a seat until it is given or refused. `onWait` is told the code that the GM sees. */
async function knock(choice: object, onWait: (code: string) => void): Promise<void> {
  // One token serves a phone in every game. It is kept first: if the answer is lost, a refresh still finds the seat.
  keepToken(token() || randomId());
  for (;;) {
    const { seated, code } = await api<Admission>("join", { token: token(), ...choice }, invite);
    if (seated) return location.reload();
    onWait(code);
    await new Promise((resume) => setTimeout(resume, KNOCK_MILLISECONDS));
  }
}

export function Join(): JSX.Element {
  const [lobby, setLobby] = useState<Lobby | string>(
    invite ? "Finding the table…" : "Scan the QR code on the GM's page, or open the GM's link, to join.",
  );
  const [making, setMaking] = useState(false);
  const [code, setCode] = useState("");
  useEffect(() => {
    if (invite) api<Lobby>("lobby", undefined, invite).then(setLobby, (error) => setLobby(messageOf(error)));
  }, []);
  if (typeof lobby === "string") return <Welcome line={lobby} />;
  const { outline, characters } = lobby;
  const join: Join = (choice) =>
    knock(choice, setCode).catch((error) => {
      setCode("");
      throw error;
    });
  const waiting = `Waiting for the GM to let you in. Your code is ${code}.`;
  if (making || characters.length === 0) {
    return (
      <Welcome line={code ? waiting : "Only a name is needed. The GM can fill in the rest later."}>
        <div hidden={code !== ""}>
          <NewCharacter outline={outline} join={join} />
        </div>
      </Welcome>
    );
  }
  if (code) return <Welcome line={waiting} />;
  return (
    <Welcome line={`Who do you play in ${outline.title}?`}>
      {characters.map(({ id, name, about, taken }) => (
        <Button key={id} kind={taken ? undefined : "primary"} onClick={() => showingErrors(join({ character: id }))}>
          {name} <small>{taken ? "has a seat: ask the GM to move it here" : about}</small>
        </Button>
      ))}
      <Button onClick={() => setMaking(true)}>Make a new character</Button>
    </Welcome>
  );
}

function NewCharacter({ outline, join }: { outline: Outline; join: Join }): JSX.Element {
  const [picked, setPicked] = useState<string[]>([]);
  const choices = outline.has.fields
    ? ABILITIES.map((ability) => ability.toUpperCase())
    : [...ABILITIES.map((ability) => `${ability.toUpperCase()} save`), ...outline.skills];
  const submit = ({ more, ...values }: Record<string, string | undefined>): Promise<void> => {
    const weapons = listed(values.weapons).map((line) => line.replace(/\s+[+\d].*/, ""));
    return join({ sheet: { ...sheetFrom(values), proficient: [...picked, ...listed(more), ...weapons] } });
  };
  return (
    <Form onSubmit={submit}>
      <Input label="Name" name="name" required />
      <div class="row">
        <Input label="Class" name="class" list="classes" />
        <Input label="Level" name="level" placeholder="1" numeric />
      </div>
      <datalist id="classes">
        {outline.classes.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <Scores />
      <div class="row">
        <Input label="AC" name="ac" numeric />
        <Input label="Hit points" name="hp" numeric />
      </div>
      <Input label="Weapons" name="weapons" placeholder="longbow, bone saw 1d6" />
      {outline.destinies.length > 0 && (
        <Select label="Destiny" name="destiny" none="None yet" options={outline.destinies} />
      )}
      <Chips label="Proficient in">
        {choices.map((name) => (
          <Chip key={name} on={picked.includes(name)} onClick={() => setPicked(toggled(picked, name))}>
            {name}
          </Chip>
        ))}
      </Chips>
      <Input
        label={outline.has.fields ? "Fields" : "Tools"}
        name="more"
        placeholder={outline.has.fields ? "tactics, lore" : "thieves' tools"}
      />
      <button type="submit" class="primary pinned">
        Join the table
      </button>
    </Form>
  );
}
