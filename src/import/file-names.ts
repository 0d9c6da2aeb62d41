import { refuse } from "../base/error.ts";

/* What can be told of a file before it is opened. The page asks this too, so as to upload no pictures. */

export function isWorthOpening(path: string): boolean {
  return /\.(?:md|markdown|txt|csv|tsv|ya?ml|json)$/i.test(path) && !path.split(/[\\/]/).some(isHidden);
}

/** A hidden folder holds a tool's own settings, or its bin. */
export function isHidden(name: string): boolean {
  return /^\.[^.]|^node_modules$/.test(name);
}

export function refuseUnknownKind(): never {
  return refuse(
    "file",
    "This is an unknown kind of file, or there is no creature in it. These are read: our sheets in YAML or JSON, a stat block as text, Homebrewery or GM Binder Markdown, Obsidian notes, CSV, and JSON from Foundry, D&D Beyond, Open5e, 5etools or 5e-database.",
  );
}

/** To call these "not UTF-8" would send someone to save them again as what they cannot be. */
export function refuseDocuments(file: string | undefined): void {
  if (/\.pdf$|\.docx?$|\.odt$/i.test(file ?? ""))
    refuse("file", "This kind of file is not read. Copy the stat block out of it, and paste that or save it as text.");
  if (/\.xlsx?$|\.ods$|\.numbers$/i.test(file ?? ""))
    refuse("file", 'This kind of file is not read. Save it as "CSV UTF-8".');
  if (/\.(?:png|jpe?g|webp|gif|zip)$/i.test(file ?? "")) refuseUnknownKind();
}
