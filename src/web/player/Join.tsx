import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Admission, Lobby } from "../../server/protocol.ts";
import { api, keepToken, messageOf, randomId, showingErrors, token } from "../api.ts";
import { SheetPage } from "../pages.ts";
import { Button } from "../parts/controls.tsx";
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
      <Welcome line={code ? waiting : "Only a name is needed. The rest can be filled in later."}>
        <div hidden={code !== ""}>
          <SheetPage
            outline={outline}
            invite={invite}
            button="Join the table"
            onBack={characters[0] && (() => setMaking(false))}
            onSave={(sheet) => join({ sheet })}
          />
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
