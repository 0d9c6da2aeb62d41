import { type ComponentChild, render } from "preact";
import { useEffect, useState } from "preact/hooks";
import { adoptGmKey, isGm } from "./api.ts";
import type { Gm } from "./gm/Gm.tsx";
import { applyTheme } from "./parts/Theme.tsx";
import { Toasts } from "./parts/Toasts.tsx";
import { Welcome } from "./parts/Welcome.tsx";
import { Player } from "./player/Player.tsx";

/** The GM's code is fetched apart, so that a phone never loads it. */
function LazyGm(): ComponentChild {
  const [loaded, setLoaded] = useState<{ Gm: typeof Gm }>();
  useEffect(() => void import("./gm/Gm.tsx").then(setLoaded), []);
  return loaded && <loaded.Gm />;
}

/** The newest of what the page uses. Where it is missing, or this script cannot be read, index.html's message stays. */
function isNewEnough(): boolean {
  return "toSorted" in Array.prototype && "HTMLDialogElement" in window && "timeout" in AbortSignal;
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
      {isGm ? <LazyGm /> : <Player />}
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
  render(stores ? <Page /> : <Welcome line={BLOCKED} />, root);
}
