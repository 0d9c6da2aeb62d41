/* The words that people put after their dice, which change nothing. */

export const DAMAGE_TYPES: string[] =
  "acid bludgeoning cold fire force lightning necrotic piercing poison psychic radiant slashing thunder".split(" ");

const ABILITY = "str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?|cha(?:risma)?";
const CHECK = `${ABILITY}|acrobatics|animal handling|arcana|athletics|deception|history|insight|intimidation|investigation|medicine|nature|perception|performance|persuasion|religion|sleight of hand|stealth|survival|init(?:iative)?|death|concentration|attack|to hit`;
const COIN = "[cespg]p|(?:copper|silver|electrum|gold|platinum)(?: pieces| coins)?";

/** A type of damage, a check's name or a coin. */
export const LABEL = `(?:${DAMAGE_TYPES.join("|")})(?: damage| dmg)?|damage|dmg|healing|hit points|hp|(?:${CHECK})(?: (?:check|roll|save|saving throw))?|save|saving throw|${COIN}`;
