/* Which traits and features are known not to matter. Any other that is not applied is named in a note. */

/** Ways to move, breathe, sense and speak, and the headings under which a tool files a character's particulars. */
const IDLE_NAMES = new RegExp(
  `^(?:${[
    "(?:limited )?amphibious(?:ness)?|water breathing|hold breath|spider climb|ice walk|web walker|earth glide|tree stride",
    "tunneler|amorphous|(?:air|water) form|(?:standing|running) leap|flyby|agile|jumper|aggressive|nimble escape|cunning action",
    "false appearance|mimicry|(?:variable |ignited )?illumination|beast of burden|powerful build|siege monster|wakeful|trance",
    ".*telepath.*|speak with .*|.*vision|.*sight|echolocation|blind senses|.* sense|sense magic|iron scent|divine awareness",
    "faultless tracker|labyrinthine recall|(?:undead|construct|immutable|ooze|elemental|immortal) nature|magic weapons",
    "age|size|speed|alignment|creature type|(?:extra )?languages?|thieves'? cant|druidic|ritual casting|(?:unarmored|fast) movement",
    ".* (?:subclass|archetype|proficiency|training)|skills|feat|description",
  ].join("|")})$`,
  "i",
);

/** Dice, a bonus and a DC sound so in any language. */
function soundsLikeARule(text: string): boolean {
  return /\d[dw]\d|\+\d|\b(?:DC|CD|SG|DD) ?\d|advantage|vulnerab|initiative|attack rolls?|(?:ability|skill|\)) checks?|\bAC\b|armor class|extra [^.]{0,30}damage|re-?roll|critical hit|bonus to|resistan|immun|saving throw|half (?:as much |the |its |attack's )*damage if|halve/i.test(
    text,
  );
}

/** A brew may give a familiar name a rule of its own. Text with no name is description. */
export function isIdle(name: string, text: string): boolean {
  return (name === "" || IDLE_NAMES.test(name.replace("’", "'"))) && !soundsLikeARule(text);
}

const IN_THE_NUMBERS =
  /^(?:proficiencies|hit points|core .* traits|spellcasting.*|pact magic|unarmored defense|expertise|fighting style(?: feat)?|defense|.*ability score.*|increase .* scores.*|resilient.*|skilled.*|equipment)$/i;
/** Modules put the rules' own actions and hazards on every sheet. */
const EVERYONES =
  /^(?:attack|dash|disengage|dodge|help|hide|influence|magic|ready(?: action| spell)?|search|study|utilize|grapple|shove|jump|mount|squeeze|stabilize|knock out|fall|suffocation|underwater|check cover)$/i;

/** A character's feature that adds nothing to what is read from elsewhere in its file, or to the rules. */
export function isCovered(name: string): boolean {
  return IN_THE_NUMBERS.test(name) || EVERYONES.test(name);
}
