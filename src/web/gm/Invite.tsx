import type { JSX } from "preact";
import { encode } from "uqr";
import type { Claim, Hosting } from "../../server/protocol.ts";
import { api, showingErrors } from "../api.ts";
import type { Live } from "../live.ts";
import { Button, Input, Select, Switch } from "../parts/controls.tsx";
import { Form } from "../parts/Form.tsx";

function QrCode({ text }: { text: string }): JSX.Element {
  const { size, data } = encode(text, { border: 3 });
  const path = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ""))).join("");
  return (
    <svg
      class="qr"
      viewBox={`0 0 ${size} ${size}`}
      role="img"
      aria-label="QR code for joining the table"
      shape-rendering="crispEdges"
    >
      <path d={path} />
    </svg>
  );
}

function host(changes: object): Promise<unknown> {
  return api("gm/hosting", changes);
}

/** Only the GM knows who is really asking. */
export function Claims({ live }: { live: Live }): JSX.Element {
  const { claims = [], seated = [], online = [] } = live.hosting ?? {};
  const settle = (id: string, granted: boolean): void => showingErrors(api("gm/claim", { id, granted }));
  const wish = ({ name, character }: Claim): string => {
    if (character === null) return `to join as ${name}, a new character`;
    const taken = online.includes(character) ? ", which is in use" : ", which another phone has";
    return `for ${name}'s seat${seated.includes(character) ? taken : ""}`;
  };
  return (
    <>
      {claims.map((claim) => (
        <div key={claim.id} class="card urgent row" role="alert">
          <span class="grow">{`Someone asks ${wish(claim)}. Their code is ${claim.code}.`}</span>
          <Button kind="primary" onClick={() => settle(claim.id, true)}>
            Let them in
          </Button>
          <Button onClick={() => settle(claim.id, false)}>Refuse</Button>
        </div>
      ))}
    </>
  );
}

/** The computer may be on another network since, so the room is never opened unasked. */
export function Reopening({ hosting }: { hosting: Hosting | undefined }): JSX.Element | null {
  return hosting?.lanBefore && !hosting.lan ? (
    <div class="card urgent spread">
      <span class="grow">Phones on this network cannot reach the table since it was restarted.</span>
      <Button kind="primary" onClick={() => showingErrors(host({ lan: true }))}>
        Open to the room again
      </Button>
      <Button kind="quiet" onClick={() => showingErrors(host({ lan: false }))}>
        Not now
      </Button>
    </div>
  ) : null;
}

function Link({ url, scanned }: { url: string; scanned: boolean }): JSX.Element {
  return (
    <>
      {scanned && <QrCode text={url} />}
      <a href={url} target="_blank" rel="noreferrer">
        {url}
      </a>
    </>
  );
}

export function Invite({ live }: { live: Live }): JSX.Element {
  const { lan = false, adapters = [], url = null, joinUrls, seated = [], online = [] } = live.hosting ?? {};
  return (
    <>
      <h3>In the room</h3>
      <Switch
        label="Open the table to phones on this network"
        on={lan}
        onChange={(open) => showingErrors(host({ lan: open }))}
      />
      {!lan && (
        <p class="faint">Switch that on to get a QR code. Until then, this link works on this computer alone:</p>
      )}
      {joinUrls?.room && <Link url={joinUrls.room} scanned={lan} />}
      {adapters.length > 1 && (
        <Select
          label="If phones cannot reach it, try another network"
          value={adapters[0]?.address}
          options={adapters.map(({ address, name }) => ({ id: address, name: `${name} (${address})` }))}
          onChange={(adapter) => showingErrors(host({ adapter }))}
        />
      )}
      <h3>From anywhere</h3>
      <Form
        key={url}
        class="row"
        onSubmit={(values, button) => host({ url: (button !== "off" && values.url) || null })}
      >
        <Input
          label="The address of your proxy or tunnel"
          name="url"
          initial={url ?? ""}
          placeholder="https://table.example.org"
        />
        <button type="submit">Use it</button>
        {url && (
          <button type="submit" value="off">
            Stop using it
          </button>
        )}
      </Form>
      {joinUrls?.afar && <p class="faint">Send players this link. Each new phone waits for you to let it in.</p>}
      {joinUrls?.afar && <Link url={joinUrls.afar} scanned={!lan} />}
      {seated.length > 0 && <h3>Seats</h3>}
      {live.characters
        .filter(({ id }) => seated.includes(id))
        .map(({ id, name }) => (
          <p key={id} class="spread">
            <span>
              {name} <span class="faint">{online.includes(id) ? "connected" : "away"}</span>
            </span>
            <Button
              kind="quiet"
              label={`Revoke seat: ${name}`}
              onClick={() => showingErrors(api("gm/revoke", { who: id }))}
            >
              Revoke seat
            </Button>
          </p>
        ))}
    </>
  );
}
