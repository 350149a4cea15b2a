// What the server sends; docs/inspector.md says what it means. Times are level time in milliseconds.

export type Point = readonly [number, number, number];
export type Look =
  "marker" | "spawn" | "path" | "item" | "missile" | "effect" | "prop" | "trigger" | "brush" | "player";
export type Team = "free" | "red" | "blue" | "axis" | "allies" | "spectator";
export type Importance = "headline" | "notable" | "step" | "routine";

export interface Handle {
  entity: number;
  generation: number;
}

export interface Summary extends Handle {
  classname: string;
  name: string;
  look: Look;
  origin: Point;
}

/** An entity that may be gone, or absent. */
export type Mention = Partial<Summary>;

export interface LevelEvent extends Mention {
  id: number;
  t: number;
  frame: number;
  cause: number | null;
  kind: string;
  importance: Importance;
  text?: string;
  input?: string;
  poke?: true;
  line?: number;
}

export interface EventFilter extends Partial<Handle> {
  kind?: string;
  line?: number;
  search?: string;
}

export interface Breakpoint extends EventFilter {
  id: number;
}

export interface Status {
  level: number;
  revision: number;
  map: string;
  game: "arena" | "et";
  edition: "legacy" | "2.60" | null;
  air_strike: boolean;
  mode: "level" | "recording" | "live";
  frame: number;
  t: number;
  frame_ms: number;
  first: number;
  last: number;
  entities: number;
  warnings: number;
  players: { client: number; name: string; team: Team }[];
  playing: boolean;
  pokes: boolean;
  speed?: number;
  breakpoints?: Breakpoint[];
  stopped_by?: LevelEvent;
  outcome?: { winner: string; reason: string; t: number };
  error?: string;
  notice?: string;
  undo?: number;
  /** Whether the route `bots` has something to tell. */
  bots?: boolean;
  /** The name of the explored path that is shown in place of the user's timeline. */
  path?: string;
}

export interface Field {
  name?: string;
  help?: string;
  key?: true;
  value?: number | string | Point | null;
  handle?: Mention;
  fields?: Field[];
  size?: number;
}

export interface Link extends Mention {
  kind: "target" | "key" | "trigger" | "action";
  label: string;
  line?: number;
  arguments?: string;
  absent?: "gone" | "missing";
}

export interface Links {
  total: number;
  links: Link[];
}

export interface ScriptProgress {
  block: string;
  block_line: number;
  accumulators: number[];
  handler?: string;
  line?: number;
  action?: string;
}

export interface LivingEntity extends Summary {
  alive: true;
  t: number;
  help: string;
  targetname: string;
  target: string;
  scriptname: string;
  health: number;
  damageable: boolean;
  linked: boolean;
  state?: string;
  next_think?: number;
  callbacks: Record<string, string>;
  spawnflags: { name: string; bit: number; help: string; set: boolean }[];
  source?: { file: string; map_entity: number; line: number; keys: [string, string][] };
  script?: ScriptProgress;
  targets: Links;
  targeted_by: Links;
  networked?: Field[];
  shared: Field[];
  private: { name: string; fields: Field[] }[];
}

export interface Finding extends Mention {
  severity: "note" | "warning" | "error";
  rule: string;
  message: string;
  file: string;
  line?: number;
  map_entity?: number;
}

export interface Sample {
  t: number;
  cost_us: number;
  entities: number;
}

export interface ListedEntity extends Summary {
  scriptname: string;
  labels: string[];
  map_entity?: number;
}

export interface Page<T> {
  entities: T[];
  total: number;
}

/** The reply of a search that runs in the background. */
export type Search<Result> =
  { state: "working"; step: string; done: number } | { state: "failed"; error: string } | ({ state: "ready" } & Result);

export type GroundKind = "two_way" | "one_way" | "pit";

/** If the request named this `version` as known, the other members are absent. */
export interface GroundHead {
  version: string;
  nodes?: number;
  kinds: (GroundKind | "unreached")[];
  pits: Point[];
}

export type Route = { found: true; seconds: number; points: Point[] } | { found: false; obstacles: string[] };

export interface Deed {
  text: string;
  place?: Point;
}

/** Deeds in order. With a `moment`, real players have played them, and the page can show that. */
export interface Walkthrough {
  name?: string;
  deeds?: Deed[];
  moment?: number;
}

export interface Win extends Walkthrough {
  team: string;
  by_clock: boolean;
  on_foot: boolean;
  seconds: number;
}

export interface TravelTime {
  team: Team;
  name: string;
  place: Point;
  seconds: number;
}

export interface Exploration {
  objectives: { name: string; task: string; place: Point; in_shortest_win: boolean }[];
  wins: Win[];
  times: TravelTime[];
  findings: (Omit<Finding, "entity"> & Walkthrough)[];
  states: number;
  complete: boolean;
  left_out: string[];
}

export interface Bot extends Summary {
  team: Team;
  skill: number;
  health: number;
  activity: string;
  doing: string;
  since: number;
  goal?: Summary;
  enemy?: Summary;
  place?: Point;
  route: Point[];
}

/** The type of each route's reply. */
export interface Documents {
  bots: { bots: Bot[] };
  entities: Page<ListedEntity> & { offset: number };
  census: { classes: { classname: string; count: number }[] };
  entity: LivingEntity | (Handle & { alive: false; t: number });
  events: { events: LevelEvent[]; forgotten: number };
  causes: { root: "input" | "map" | "rules" | "unrecorded"; causes: (LevelEvent & { left_out: number })[] };
  timeline: { from: number; to: number; marks: LevelEvent[]; samples: Sample[]; present?: Sample };
  script: { file: string; source: string };
  progress: Page<Summary & ScriptProgress> & {
    accumulators: number[];
    lines: { line: number; runs: number; event: number }[];
  };
  findings: { findings: Finding[]; in_play: Finding[] };
  route: Search<Route>;
  exploration: Search<{ result: Exploration }>;
}

export interface Body extends Summary {
  pivot: Point;
  mins: Point;
  maxs: Point;
  linked: boolean;
  model?: number;
  angles?: Point;
  health?: number;
  team?: Team;
}

export interface Blast {
  origin: Point;
  radius: number;
  /** From 0 when it goes off, to 1. */
  fade: number;
}

export interface SceneHead {
  frame: number;
  t: number;
  dots: number;
  looks: Look[];
  bodies: Body[];
  trails: Point[][];
  blasts: Blast[];
}

export interface GeometryHead {
  vertices: number;
  indices: number;
  pieces: { model: number; layer: "solid" | "clip" | "liquid"; first: number; count: number }[];
}
