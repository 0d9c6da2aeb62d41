import { listed } from "../typed.ts";

/** The check that the GM is putting together, as typed. */
export const BLANK = {
  check: "",
  dc: "",
  adv: "",
  dis: "",
  bonus: "",
  task: "",
  vs: "",
  opposed: "",
  defend: "",
};
export type Draft = typeof BLANK;

/** With nobody picked it is for the party. The table says who that is, and what opposes them. */
export function callOf(
  { check, dc, adv, dis, bonus, task, opposed, defend }: Draft,
  who: string[],
  vs: string | undefined,
) {
  return {
    ...(who.length > 0 ? { who } : { party: true }),
    check,
    dc: dc || undefined,
    adv: listed(adv),
    dis: listed(dis),
    bonus: listed(bonus),
    task: task || undefined,
    vs,
    contest: vs ? true : undefined,
    opposed: (vs && !dc && opposed) || undefined,
    defend: (vs && defend) || undefined,
  };
}
