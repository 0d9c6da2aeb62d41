/* Nothing moves under a finger: a control that has just been tapped, appeared, moved or been uncovered ignores taps. */

const DEAF_MILLISECONDS = 350;
const SLACK_PIXELS = 4;
const FINGER_PIXELS = 24;
const CONTROLS = "button, summary, select, a, .switch";

const NO_TAP = { x: 0, y: 0, at: Number.NEGATIVE_INFINITY };

const places = new WeakMap<Element, number[]>();
const timers = new WeakMap<Element, ReturnType<typeof setTimeout>>();

function deafen(control: Element): void {
  control.toggleAttribute("data-deaf", true);
  clearTimeout(timers.get(control));
  timers.set(
    control,
    setTimeout(() => control.toggleAttribute("data-deaf", false), DEAF_MILLISECONDS),
  );
}

/** Where it is, and how much of it is in sight. */
function placeOf(control: Element): number[] {
  const { left, top, bottom } = control.getBoundingClientRect();
  const frame = control.closest(".scrolls")?.getBoundingClientRect() ?? { top, bottom };
  return [left, top, Math.max(Math.min(bottom, frame.bottom) - Math.max(top, frame.top), 0)];
}

/** Notes every control's place, and gives those that are in sight at a new one. */
function moved(): Element[] {
  return [...document.querySelectorAll(CONTROLS)].filter((control) => {
    const [was, is] = [places.get(control), placeOf(control)];
    places.set(control, is);
    return is[2] && (!was || is.some((value, part) => Math.abs(value - (was[part] ?? 0)) > SLACK_PIXELS));
  });
}

export function keepSteady(): void {
  let last = NO_TAP;
  const tapped = (event: MouseEvent): void => {
    const control = (event.target as Element).closest("button, summary, .switch");
    // A key press has no place, and a label passes its own tap on to its box.
    const passedOn = event.target instanceof HTMLInputElement && control?.hasAttribute("data-deaf");
    if (!control || event.detail === 0 || passedOn || control.matches(".repeats")) return;
    const { clientX: x, clientY: y, timeStamp: at } = event;
    if (at - last.at < DEAF_MILLISECONDS && Math.hypot(x - last.x, y - last.y) < FINGER_PIXELS) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    last = { x, y, at };
    deafen(control);
  };
  addEventListener("click", tapped, true);
  // What the person moves themselves is no surprise.
  const shifted = (): void => {
    moved();
    last = NO_TAP;
  };
  for (const type of ["scroll", "resize"]) addEventListener(type, shifted, { capture: true, passive: true });
  const changes = { subtree: true, childList: true, characterData: true, attributeFilter: ["class", "open", "hidden"] };
  new MutationObserver(() => moved().forEach(deafen)).observe(document.body, changes);
}
