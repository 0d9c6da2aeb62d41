import { type ComponentChild, render } from "preact";
import { adoptGmKey, isGm } from "./api.ts";
import { lazy } from "./parts/lazy.tsx";
import { applyTheme } from "./parts/Theme.tsx";
import { Toasts } from "./parts/Toasts.tsx";
import { Welcome } from "./parts/Welcome.tsx";
import { Player } from "./player/Player.tsx";
import { keepSteady } from "./steady.ts";

const Gm = lazy(async () => (await import("./gm/Gm.tsx")).Gm);

/** The newest of what the page uses. Where it is missing, or this script cannot be read, index.html's message stays. */
function isNewEnough(): boolean {
  return "toSorted" in Array.prototype && "timeout" in AbortSignal;
}

function canStore(): boolean {
  try {
    for (const storage of [localStorage, sessionStorage]) storage.setItem("checkwright", "");
    return true;
  } catch {
    return false;
  }
}

function Page(): ComponentChild {
  return (
    <>
      {isGm ? <Gm /> : <Player />}
      <Toasts />
    </>
  );
}

const BLOCKED =
  "This browser blocks cookies and site data, which the table needs to remember your seat. Allow them for this address, and reload.";

if (isNewEnough()) {
  const [root, stores] = [document.getElementById("page") as HTMLElement, canStore()];
  if (stores) applyTheme();
  if (stores && isGm) adoptGmKey();
  // A link that differs only after the "#" does not load the page again by itself.
  addEventListener("hashchange", () => location.reload());
  root.replaceChildren();
  keepSteady();
  render(stores ? <Page /> : <Welcome line={BLOCKED} />, root);
}
