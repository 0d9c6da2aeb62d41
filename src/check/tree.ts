import { lcm } from "../dice/fraction.ts";
import { judge } from "./judge.ts";
import type { Plan } from "./plan.ts";
import type { ChoiceNeed, State } from "./state.ts";
import type { Moment } from "./walk.ts";
import { Walk } from "./walk.ts";
import type { Whole } from "./whole.ts";
import { plus } from "./whole.ts";
/* A check as all its ways to go, with every choice left open. Equal parts are one, so even a rich check makes a small tree. */

/** How a check counts in a run. */
export type Count = "success" | "failure" | "best" | "worst";

/** Every chance below a node is a whole number of parts in `parts`. */
export type Node = { id: number; parts: bigint } & (
  | { type: "end"; count: Count }
  | { type: "dice"; next: Node[]; weights: bigint[] }
  /** With no offer, a way declines them all. `forced` takes the first that can be paid for. */
  | { type: "choice"; friendly: boolean; forced: boolean; ways: { offer: number | null; next: Node; scale: bigint }[] }
);

type Unnumbered<Each = Node> = Each extends Node ? Omit<Each, "id"> : never;

export class Tree extends Walk<Node> {
  size = 0;
  private readonly nodes = new Map<string, Node>();
  private readonly deathSaves: boolean;

  /** In `deathSaves`, the die's best and worst faces count for more. */
  constructor(plan: Plan, deathSaves: boolean) {
    super(plan);
    this.deathSaves = deathSaves;
  }

  protected end(state: State): Node {
    const { outcome, roll } = judge(this.plan, state);
    const [won, { best, worst }] = [outcome === "success", state.die];
    const isExtreme = this.deathSaves && roll === (won ? best : worst);
    const count = won ? (isExtreme ? "best" : "success") : isExtreme ? "worst" : "failure";
    return this.node(count, () => ({ type: "end", parts: 1n, count }));
  }

  protected mean(all: Node[], shares: Whole[], count: number, total: Whole): Node {
    const merged = new Map<Node, Whole>();
    for (let place = 0; place < count; place++)
      merged.set(all[place] as Node, plus(merged.get(all[place] as Node) ?? 0, shares[place] as Whole));
    const next = [...merged.keys()].sort((a, b) => a.id - b.id);
    return this.node(`${next.map((each) => `${each.id}×${merged.get(each)}`)}/${total}`, () => {
      const common = next.map(({ parts }) => parts).reduce(lcm);
      const weights = next.map((each) => BigInt(merged.get(each) ?? 0) * (common / each.parts));
      return { type: "dice", parts: common * BigInt(total), next, weights };
    });
  }

  protected choice(moment: Moment<Node>, face: number, margin: number): Node {
    const { friendly, automatic: forced } = moment.state.need as ChoiceNeed;
    const declined = this.after(moment, face, margin, -1);
    const wanted = friendly ? (this.deathSaves ? "best" : "success") : this.deathSaves ? "worst" : "failure";
    if (!forced && declined.type === "end" && declined.count === wanted) return declined;
    const taken = moment.options
      .map(({ offer }, place) => ({ offer, next: this.after(moment, face, margin, place) }))
      // Nobody pays for what changes nothing.
      .filter(({ next }) => forced || next !== declined);
    if (taken.length === 0) return declined;
    const ways = [...taken, { offer: null, next: declined }];
    return this.node(`${friendly} ${forced} ${ways.map(({ offer, next }) => `${offer}:${next.id}`)}`, () => {
      const parts = ways.map(({ next }) => next.parts).reduce(lcm);
      return {
        type: "choice",
        parts,
        friendly,
        forced,
        ways: ways.map((way) => ({ ...way, scale: parts / way.next.parts })),
      };
    });
  }

  private node(key: string, make: () => Unnumbered): Node {
    this.count(2);
    const node = this.nodes.get(key) ?? { id: this.size++, ...make() };
    this.nodes.set(key, node);
    return node;
  }
}
