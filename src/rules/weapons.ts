import { refuse } from "../base/error.ts";
import { remember } from "../base/memo.ts";
import { nameKey, own } from "../base/names.ts";
import { parseDamage } from "./damage.ts";
import type { Edition } from "./ruleset.ts";
import type { Weapon } from "./sheet.ts";

/** The SRDs' weapons: damage, then properties. The last is its mastery in SRD 5.2. */
const COMMON: Record<string, string> = {
  battleaxe: "1d8 slashing, martial versatile topple",
  blowgun: "1 piercing ranged, martial vex",
  club: "1d4 bludgeoning, simple light slow",
  dagger: "1d4 piercing finesse, simple light nick",
  dart: "1d4 piercing finesse ranged, simple vex",
  flail: "1d8 bludgeoning, martial sap",
  glaive: "1d10 slashing, martial heavy two-handed graze",
  greataxe: "1d12 slashing, martial heavy two-handed cleave",
  greatclub: "1d8 bludgeoning, simple two-handed push",
  greatsword: "2d6 slashing, martial heavy two-handed graze",
  halberd: "1d10 slashing, martial heavy two-handed cleave",
  "hand crossbow": "1d6 piercing ranged, martial light vex",
  handaxe: "1d6 slashing, simple light vex",
  "heavy crossbow": "1d10 piercing ranged, martial heavy two-handed push",
  javelin: "1d6 piercing, simple slow",
  lance: ", martial topple",
  "light crossbow": "1d8 piercing ranged, simple two-handed slow",
  "light hammer": "1d4 bludgeoning, simple light nick",
  longbow: "1d8 piercing ranged, martial heavy two-handed slow",
  longsword: "1d8 slashing, martial versatile sap",
  mace: "1d6 bludgeoning, simple sap",
  maul: "2d6 bludgeoning, martial heavy two-handed topple",
  morningstar: "1d8 piercing, martial sap",
  musket: "1d12 piercing ranged, martial two-handed slow",
  net: "ranged, martial",
  pike: "1d10 piercing, martial heavy two-handed push",
  pistol: "1d10 piercing ranged, martial vex",
  quarterstaff: "1d6 bludgeoning, simple versatile topple",
  rapier: "1d8 piercing finesse, martial vex",
  scimitar: "1d6 slashing finesse, martial light nick",
  shortbow: "1d6 piercing ranged, simple two-handed vex",
  shortsword: "1d6 piercing finesse, martial light vex",
  sickle: "1d4 slashing, simple light nick",
  sling: "1d4 bludgeoning ranged, simple slow",
  spear: "1d6 piercing, simple versatile sap",
  trident: ", martial versatile topple",
  "unarmed strike": "1 bludgeoning, unarmed",
  "war pick": "1d8 piercing, martial sap",
  warhammer: "1d8 bludgeoning, martial versatile push",
  whip: "1d4 slashing finesse, martial slow",
};

/** What a sheet does not hold, since it depends on the edition. */
const BY_EDITION: Record<Edition, Record<string, Partial<Weapon>>> = {
  "5.1": {
    lance: { damage: "1d12 piercing" },
    trident: { damage: "1d6 piercing" },
    net: { rider: { effect: ["restrained"] } },
  },
  "5.2": {
    lance: { damage: "1d10 piercing", properties: ["heavy", "two-handed"] },
    trident: { damage: "1d8 piercing" },
    net: { rider: { effect: ["restrained"] } },
  },
};

export const COMMON_WEAPONS: string[] = Object.keys(COMMON);

export const WEAPON_GROUPS: readonly string[] = ["simple weapons", "martial weapons"];
export const UNARMED = "unarmed strike";
export const WEAPON_PROPERTIES: readonly string[] = [
  ...new Set(["finesse", ...Object.values(COMMON).flatMap((entry) => entry.split(", ")[1]?.split(" ") ?? [])]),
];

/** The tables write "Crossbow, light". */
export function weaponKey(name: string): string {
  return nameKey(name).replace(/^crossbow,? (hand|heavy|light)$/, "$1 crossbow");
}

export function isCommonWeapon(name: string): boolean {
  return Object.hasOwn(COMMON, weaponKey(name));
}

/** The SRD weapon that this is one of, as "Longsword +1" and "Sun longsword" are. */
function kindOf(name: string): string | undefined {
  const words = ` ${weaponKey(name).replace(/[^\p{L}]+/gu, " ")} `;
  return isCommonWeapon(name) ? weaponKey(name) : Object.keys(COMMON).find((kind) => words.includes(` ${kind} `));
}

const usualWeapon = remember((kind): Partial<Weapon> => {
  const { damage, ranged, finesse } = readWeapon(kind) as Partial<Weapon>;
  return { damage: damage || undefined, ranged, finesse };
});

/** A sheet's weapon, with all that the SRD adds to it. One that has just an SRD weapon's name is that weapon, but for what it says itself. */
export function completeWeapon(weapon: Weapon, edition: Edition): Weapon {
  const kind = kindOf(weapon.name) ?? "";
  const varying = own(BY_EDITION[edition], kind) ?? {};
  const listed = own(COMMON, kind)?.split(", ")[1]?.split(" ") ?? [];
  const usual = isCommonWeapon(weapon.name) && weapon.toHit === undefined ? usualWeapon(kind) : undefined;
  const finesse = weapon.finesse ?? usual?.finesse;
  const properties = [
    ...listed,
    ...(varying.properties ?? []),
    ...(weapon.properties ?? []),
    ...(finesse ? ["finesse"] : []),
  ];
  const numbers = usual &&
    !weapon.damage && { damage: varying.damage ?? usual.damage, rider: weapon.rider ?? varying.rider };
  return { ...weapon, ...numbers, ranged: weapon.ranged ?? usual?.ranged, finesse, properties };
}

const PROPERTIES = /\b(finesse|ranged|magical)\b/gi;

/** A weapon on one line: "longbow", "bone saw 1d6 slashing finesse" or "bite +4 to hit 1d6+2 piercing". */
export function readWeapon(line: string): Record<string, unknown> {
  const [, called = "", rest = ""] = /^(.*?)((?:[\s:(]+(?:[+-]\d|\d*d\d|\d+ [a-z]).*)?)$/is.exec(line.trim()) ?? [];
  const [common = ""] = own(COMMON, weaponKey(called))?.split(", ") ?? [];
  const [, toHit, stated = ""] = /^(?:([+-]\d+) to hit)?(.*)$/is.exec(rest.replace(/^[\s:(]+|\)$/g, "")) ?? [];
  if (/^[+-]\d/.test(stated) || /^[+-]\d/.test(called)) {
    refuse(
      "invalid",
      `In "${line}", a bare bonus could be a total or an enchantment. Write "+4 to hit", or give the weapon a "bonus" key.`,
    );
  }
  const damage = (stated.trim() || (toHit ? "" : common)).replace(PROPERTIES, "").replace(/^[\s,]+|[\s,]+$/g, "");
  if (!damage && !toHit && !isCommonWeapon(called))
    refuse("invalid", `"${line}" is no common weapon. Add its damage, as in "${line} 1d6 slashing".`);
  if (damage) parseDamage(damage);
  const properties = [...`${stated} ${common}`.matchAll(PROPERTIES)].map(([word]) => [word.toLowerCase(), true]);
  return { name: called, damage, toHit, ...Object.fromEntries(properties) };
}
