// What src/api reads and writes. The Rust types there are the definition.

export type Json = null | boolean | number | string | Json[] | Values;
export type Values = { [key: string]: Json };

/** The part of JSON Schema that the forms are drawn from. */
export interface Schema {
  type?: string | string[];
  description?: string;
  enum?: (string | number)[];
  const?: string;
  minimum?: number;
  maximum?: number;
  examples?: string[];
  items?: Schema;
  anyOf?: Schema[];
  properties?: Keys;
}
export type Keys = Record<string, Schema>;

export interface Problem {
  message: string;
  file: string | null;
  line: number | null;
  help: string | null;
}

/** An encounter, and how it is to be run. A seed is text, since it may not fit a number. */
export interface Work {
  source: string;
  seed: string;
  fights: number;
}

/** A party member, adversary or vehicle, as the forms show it. */
export interface Card {
  name: string;
  about: string;
  values: Values;
  unmodelled: string[];
}

export interface Stage {
  /** What leads to this encounter's keys: nothing, outside a day. */
  path: string[];
  values: Values;
  adversaries: Card[];
}

export interface Outline {
  name: string;
  values: Values;
  party: Card[];
  encounters: Stage[];
  vehicles: Card[];
}

export interface Reading {
  /** Null if the text is not TOML. */
  outline: Outline | null;
  problems: Problem[];
}

export type List = "party" | "adversaries" | "vehicles";

/** Something that can be added: from the catalogue, or from a file. */
export interface Listing {
  name: string;
  kind: string;
  about: string;
  tables: Values;
  notes: string[];
}

export type Change =
  | { set: { path: string[]; value: Json } }
  | { add: { list: List; encounter: number; tables: Values } }
  | { remove: { path: string[] } }
  | { apply: { settings: string[] } };

export type Study =
  { tune: { target: string } } | { groups: { minions: string; total: number } } | "matters";

export interface Download {
  name: string;
  text: string;
}

export interface Reference {
  version: string;
  defaults: Work;
  symbols: string;
  difficulties: string[];
  keys: Record<"scenario" | "encounter" | "entry" | "weapon" | "vehicle", Keys>;
  examples: { name: string; about: string; source: string }[];
  catalogue: Listing[];
  qualities: string[];
  weapons: Record<"personal" | "planetary", Values[]>;
}

export interface Odds {
  /** The tallies that were sent, as one. */
  tally: string;
  fights: number;
  brief: string;
  verdict: string;
  charts: string;
  typical: number;
  worst: number;
}

export interface Findings {
  html: string;
  /** The settings that meet a target. */
  best: string[] | null;
  files: Download[];
}

export interface Replay {
  html: string;
  /** Everyone's state after each step of the story, as table rows. */
  boards: string[][];
  /** What the symbols mean. */
  key: string;
}

/** Each request's fields, and its answer. */
export interface Requests {
  reference: [object, Reference];
  read: [{ source: string }, Reading];
  edit: [{ source: string; change: Change }, { source: string }];
  import: [
    { files: { name: string; base64: string }[] },
    { scenarios: string[]; listings: Listing[]; problems: Problem[] },
  ];
  play: [{ work: Work; from: number; to: number }, { tally: string }];
  ruthless: [{ work: Work }, { sentence: string }];
  odds: [{ work: Work; tallies: string[] }, Odds];
  files: [{ work: Work; tally: string }, Download[]];
  replay: [{ work: Work; fight: number }, Replay];
  study: [{ work: Work; study: Study }, Findings];
  share: [{ work: Work }, { fragment: string }];
  follow: [{ fragment: string }, Work];
}
