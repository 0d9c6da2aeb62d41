import {
  COLLECTION_STYLE,
  CORE_SCHEMA,
  constructFromEvents,
  dump,
  EVENT_ID,
  type Event,
  getScalarValue,
  mergeTag,
  type Node,
  parseEvents,
  YAMLException,
} from "js-yaml";
import { refuse } from "../base/error.ts";
import { keyForm } from "../rules/fields.ts";
import { type Document, FILE_LIMITS, occurrences, refuseOversize, refuseTooMany, unpasted } from "./document.ts";

const SCHEMA = CORE_SCHEMA.withTags(mergeTag);
const MOST_EXPANSION = 100;

/** The places in `events` of what is directly inside the document, list or record that begins at `parent`. */
function* childrenOf(events: readonly Event[], parent: number): Generator<number> {
  for (let place = parent + 1, depth = 0; depth >= 0 && place < events.length; place++) {
    const { type } = events[place] as Event;
    if (type === EVENT_ID.POP) depth--;
    else {
      if (depth === 0) yield place;
      if (type !== EVENT_ID.SCALAR && type !== EVENT_ID.ALIAS) depth++;
    }
  }
}

function startOf(event: Event | undefined): number {
  if (!event || event.type === EVENT_ID.POP || event.type === EVENT_ID.DOCUMENT) return -1;
  return "start" in event ? event.start : "valueStart" in event ? event.valueStart : event.anchorStart;
}

/** As far down `path` as the file goes: an inherited or missing key is blamed on its parent. */
function offsetOf(text: string, events: readonly Event[], root: number, path: readonly PropertyKey[]): number {
  const keyAt = (place: number): string | undefined => {
    const event = events[place];
    return event?.type === EVENT_ID.SCALAR ? keyForm(getScalarValue(text, event)) : undefined;
  };
  let node = root;
  let offset = startOf(events[root]);
  for (const step of path) {
    const { type } = events[node] as Event;
    const wanted = keyForm(String(step));
    const keys = type === EVENT_ID.MAPPING ? [...childrenOf(events, node)].filter((_, nth) => nth % 2 === 0) : [];
    const key = keys.find((place) => keyAt(place) === wanted) ?? keys.find((place) => keyAt(place)?.startsWith(wanted));
    const marker = type === EVENT_ID.SEQUENCE && typeof step === "number" ? [...childrenOf(events, node)][step] : key;
    if (marker === undefined) continue;
    offset = Math.max(startOf(events[marker]), offset);
    node = key === undefined ? marker : key + 1;
  }
  return offset;
}

/** An alias costs the parser nothing, but whatever reads the value goes through it each time. */
function expandedSize(value: unknown, sizes: Map<object, number>): number {
  if (typeof value !== "object" || value === null) return 1;
  if (!sizes.has(value)) {
    sizes.set(value, Number.POSITIVE_INFINITY);
    const size = Object.values(value).reduce((sum: number, part) => sum + expandedSize(part, sizes), 1);
    sizes.set(value, size);
  }
  return sizes.get(value) as number;
}

function parsed(text: string, lineAt: (offset: number) => number): [Event[], unknown[]] {
  try {
    const events = parseEvents(text, { maxDepth: FILE_LIMITS.nesting });
    const maxTotalMergeKeys = FILE_LIMITS.yamlValues;
    return [events, constructFromEvents(events, { source: text, schema: SCHEMA, maxTotalMergeKeys })];
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const { reason, mark: { position = 0 } = {} } = error;
    const place = { line: lineAt(position) };
    if (reason.includes("maxDepth")) refuse("limit", `This is nested more than ${FILE_LIMITS.nesting} deep.`, place);
    if (reason.includes("duplicated mapping key"))
      refuse("file", `"${/[^:"'\n]*/.exec(text.slice(position))}" is given twice.`, place);
    return refuse("file", `This is not valid YAML or JSON: ${reason}.`, place);
  }
}

export function readYaml(written: string, firstLine: number): Document[] {
  refuseOversize(written.length, FILE_LIMITS.yaml, "YAML");
  const text = unpasted(written);
  refuseTooMany(occurrences(text, ",:-?[{"), FILE_LIMITS.yamlValues, "values");
  const lineAt = (offset: number): number => occurrences(text.slice(0, Math.max(offset, 0)), "\n") + firstLine;
  const [events, values] = parsed(text, lineAt);
  const most = Math.min(events.length * MOST_EXPANSION, 2 * FILE_LIMITS.yamlValues);
  if (events.some(({ type }) => type === EVENT_ID.ALIAS) && expandedSize(values, new Map()) > most)
    refuse("limit", "Its YAML aliases expand too far.");
  const documents = [...childrenOf(events, -1)];
  return values.flatMap((value, nth) => {
    const root = (documents[nth] as number) + 1;
    return value === null ? [] : [{ value, lineOf: (path) => lineAt(offsetOf(text, events, root, path)) }];
  });
}

const LONGEST_FLOW = 90;

/** Puts what is short on one line, and gives its length there. */
function flowed(node: Node, depth: number): number {
  if (node.kind === "scalar" || node.kind === "alias") return "value" in node ? node.value.length + 2 : 0;
  const parts = node.kind === "mapping" ? node.items.flatMap(({ key, value }) => [key, value]) : node.items;
  const length = parts.reduce((sum, part) => sum + flowed(part, depth + 1) + 1, 1);
  if (depth > 0 && length < LONGEST_FLOW) node.style = COLLECTION_STYLE.FLOW;
  return length;
}

/** YAML with short lists and small records on one line, as a person would write it. */
export function writeYaml(value: unknown): string {
  return dump(value, {
    schema: SCHEMA,
    noRefs: true,
    skipInvalid: true,
    lineWidth: 120,
    flowBracketPadding: true,
    quoteStyle: "double",
    transform: (documents) => documents.map(({ contents }) => contents && flowed(contents, 0)),
  });
}
