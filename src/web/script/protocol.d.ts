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

export type Side = "party" | "adversaries";

export type Place =
  | "scenario"
  | { encounter: number }
  | { party: number }
  | { adversary: [number, number] }
  | { vehicle: number };

export interface Fault {
  key: string;
  message: string;
  can_be_cleared: boolean;
}

/** Any part of a scenario, as the forms show it. */
export interface Card {
  /** The script's own: it stays with the card when its name or its place changes. */
  id: string;
  place: Place;
  name: string;
  about: string;
  values: Values;
  unmodelled: string[];
  faults: Fault[];
  ranks?: Record<string, number>;
}

export interface EncounterCard extends Card {
  adversaries: Card[];
  /** Where each of the party is. */
  posts: { aboard: string | null; seat: string | null }[];
  poor_ambush: boolean;
}

export interface Outline extends Card {
  party: Card[];
  encounters: EncounterCard[];
  vehicles: Card[];
}

export interface Reading {
  /** Null if the text is not TOML. */
  outline: Outline | null;
  problems: Problem[];
  /** Those of them that no card shows. */
  misread: Problem[];
}

/** Something that can be added: from the catalogue, or from a file. */
export interface Listing {
  name: string;
  kind: string;
  about: string;
  tables: Values;
  notes: string[];
  file: string;
}

/** What a form asks for. The place of the card is added as it is sent. */
export type Change =
  | { set: { keys: string[]; value: Json } }
  | { item: { keys: string[]; at?: number; to?: Json } }
  | { clear: { key: string } }
  | { add: { side: Side; tables: Values } }
  | { lineup: { tables: Values } }
  | { replace: { tables: Values } }
  | { remove: object }
  | { add_encounter: object }
  | { move: { to: number } }
  | { apply: { settings: string[] } };

export type Study =
  { tune: { target: string } } | { groups: { minions: string; total: number } } | "matters";

export interface Download {
  name: string;
  text: string;
}

export interface RankedName {
  name: string;
  key: string;
}

export interface Reference {
  version: string;
  defaults: Work;
  symbols: string;
  difficulties: string[];
  keys: Record<"scenario" | "encounter" | "entry" | "weapon" | "vehicle", Keys>;
  examples: { name: string; about: string; source: string }[];
  catalogue: Listing[];
  force: { rating: RankedName; powers: { basic: RankedName; upgrades: RankedName[] }[] };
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

export interface Estimate {
  value: number;
  low: number;
  high: number;
}

export interface Glance {
  verdict: string;
  party_win: Estimate;
  is_provisional: boolean;
}

export interface Findings {
  html: string;
  /** The settings that meet a target. */
  best: string[] | null;
  files: Download[];
}

export interface Lineup {
  name: string;
  title: string;
  parts: string[];
  kind_of_fight: string;
  odds: string;
  verdict: string;
  tables: Values;
}

export interface Built {
  lineups: Lineup[];
  is_met: boolean;
  headline: string;
  warnings: string[];
  method: string;
}

export interface Replay {
  html: string;
  /** Everyone's state after each step of the story, as table rows. */
  boards: string[][];
  /** What the symbols mean. */
  key: string;
}

export interface LiveOdds {
  fights: number;
  party_win: Estimate;
  any_pc_down: Estimate;
  any_pc_dead: Estimate;
}

export interface LogStep {
  entries: Json[];
  odds?: LiveOdds;
}

/** docs/tracker.md has all of it. */
export interface Log {
  longodds: string;
  format: number;
  scenario: string;
  steps: LogStep[];
}

export interface Member {
  name: string;
  side: Side;
  /** Null for a vehicle. */
  kind: string | null;
  aboard: string | null;
  flies_in_squadron: boolean;
  wounds: number;
  strain: number;
  criticals: number;
  members: number;
  out: string | null;
  awaited: boolean;
  size: number;
  wound_threshold: number;
  strain_threshold: number | null;
  soak: number;
  defense: [number, number];
  has_acted: boolean;
  range: string | null;
  conditions: string[];
}

export interface TableOption {
  label: string;
  group: "attack" | "manoeuvre" | "action" | "incidental" | "pass" | "other";
  is_usual: boolean;
  entry: { choice: { what: string; target?: string; how?: string; nth?: number } };
}

interface Prompt {
  heading: string;
  actor: string | null;
  in_passing: { label: string; entry: Json }[];
}

export interface Claim {
  kind: "claim";
  side: Side;
  is_second_turn: boolean;
  waiting: string[];
  others: string[];
  usual: string | null;
}
export interface Choosing extends Prompt {
  kind: "turn" | "choice";
  options: TableOption[];
  has_action: boolean;
}
export interface Rolling extends Prompt {
  kind: "roll";
  pool: string;
  dice: string;
  damages: { damage: number | null; entry: Json }[];
}
export interface RollingDie extends Prompt {
  kind: "die";
  sides: number;
}
export interface RollingForce extends Prompt {
  kind: "force";
  count: number;
}
export interface Ended {
  kind: "nothing";
  outcome: "party_win" | "party_loss" | "draw";
  is_recovered: boolean;
}

export interface FightView {
  name: string;
  scale: string;
  goals: string[];
  doubt: string | null;
  not_played: string[];
  board: {
    round: number;
    destiny: [number, number];
    slots: { side: Side; is_past: boolean; is_now: boolean }[];
    members: Member[];
  };
  /** For each member that is a group, its dice drawn. */
  pools: (string | null)[];
  story: string;
  has_advice: boolean;
  asks: Claim | Choosing | Rolling | RollingDie | RollingForce | Ended;
}

export interface Advice {
  side: Side;
  fights: number;
  choices: { words: string; party_win: Estimate; is_usual: boolean }[];
}

/** Each thing that can be asked of a log, and its answer. */
export interface TrackRequests {
  enter: [{ entries: Json[] }, { entries: Json[]; view: FightView }];
  roll: [{ seed: number }, { entries: Json[]; view: FightView }];
  play: [{ seed: number }, { entries: Json[]; view: FightView }];
  odds: [{ fights: number }, LiveOdds];
  advice: [object, Advice];
  values: [{ who: string | null }, Values];
  file: [object, string];
}

export interface BuildRequest {
  source: string;
  encounter: number;
  target: string;
  tags: string[];
  library: { file: string; tables: Values }[] | null;
  seed: number;
}

export interface PartyUpdate {
  source: string;
  known: (string | null)[];
  gone: string[];
}

/** Each request's fields, and its answer. */
export interface Requests {
  reference: [object, Reference];
  read: [{ source: string }, Reading];
  edit: [{ source: string; change: object }, { source: string }];
  import: [
    { files: { name: string; base64: string }[] },
    { scenarios: Work[]; listings: Listing[]; talents: string[]; problems: Problem[] },
  ];
  refresh: [
    { source: string; party: PartyUpdate | null; talents: string; own: string[] },
    { source: string },
  ];
  party_of: [{ source: string; members: number[] }, { source: string | null }];
  talent_names: [{ source: string }, string[]];
  remove_talent: [{ source: string; name: string }, { source: string }];
  merge_talents: [
    { source: string; more: string; replaces: boolean },
    { source: string; clashes: string[] },
  ];
  glance: [{ work: Work }, Glance];
  scenario_file: [{ work: Work }, string];
  sheet: [{ work: Work }, Download];
  build: [BuildRequest, Built];
  begin_fight: [{ source: string; encounter: number; after: Log | null }, Log];
  track: [{ log: Log; ask: object }, any];
  play: [{ work: Work; from: number; to: number }, { tally: string }];
  ruthless: [{ work: Work }, { sentence: string }];
  odds: [{ work: Work; tallies: string[] }, Odds];
  files: [{ work: Work; tally: string }, Download[]];
  replay: [{ work: Work; fight: number }, Replay];
  study: [{ work: Work; study: Study }, Findings];
  share: [{ work: Work }, { fragment: string }];
  follow: [{ fragment: string }, Work];
}
