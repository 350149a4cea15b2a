// What the parts of the page share: the server's status, what the user has chosen, and what they can do.
import { batch, computed, effect, signal } from "@preact/signals";

import { type Actor, actorArguments, presentActor } from "./actor";
import { type Arguments, get, post, ApiError } from "./api/client";
import { Feed, type FeedRequest } from "./api/feed";
import type {
  Breakpoint,
  Documents,
  Finding,
  Handle,
  Importance,
  LevelEvent,
  Look,
  Mention,
  Point,
  Status,
} from "./api/types";
import { findCounterpart, type Identity } from "./counterpart";
import { Searches } from "./searches";
import { remembered } from "./session";

export type Tab = "events" | "script" | "findings" | "explore" | "performance" | "bots";
export type Tool = "select" | "place" | "grenade" | "airstrike" | "route";
export type CameraMode = "orbit" | "fly" | "top";
/** What can be switched off in the view. */
export type Layer = Look | "hidden" | "clip";

/** A silent connection is open, but its live server has played no frame lately. */
export type Connection = "open" | "silent" | "lost";

const longestSilenceMs = 3000;
const panelRestMs = 200;
const noticeMs = 6000;

export class Store {
  readonly status = signal<Status | undefined>(undefined);
  readonly connection = signal<Connection>("lost");
  readonly canPoke = computed(() => this.connection.value === "open" && this.status.value?.pokes === true);
  /** Whether the level can be paused and scrubbed, which a live server cannot. */
  readonly canSeek = computed(() => this.connection.value === "open" && this.status.value?.mode !== "live");
  readonly level = computed(() => this.status.value?.level);
  readonly revision = computed(() => this.status.value?.revision);
  private readonly warnings = computed(() => this.status.value?.warnings);
  private readonly breakpointsText = computed(() => JSON.stringify(this.status.value?.breakpoints ?? []));
  /** Compared as JSON text, so that this signal changes only with its contents, and not with each status. */
  readonly breakpoints = computed(() => JSON.parse(this.breakpointsText.value) as Breakpoint[]);

  readonly selected = signal<(Handle & Mention) | undefined>(undefined);
  readonly questioned = signal<number | undefined>(undefined);
  readonly search = signal("");
  readonly eventSearch = signal("");
  readonly scriptSearch = signal("");
  readonly eventDetail = signal<Importance>("notable");
  readonly tab = signal<Tab>(location.hash === "#explore" ? "explore" : "events");
  readonly tool = signal<Tool>("select");
  readonly chosenActor = signal<Actor>({});
  readonly actor = computed(() => presentActor(this.chosenActor.value, this.status.value));
  readonly damageAmount = signal("400");
  readonly damageMeans = signal<string | undefined>(undefined);
  readonly showsHelp = remembered("showsHelp", false);
  /** The sections of the entity's panel that the user has opened or closed. */
  readonly openSections = remembered<Record<string, boolean>>("openSections", {});
  readonly camera = signal<CameraMode>("orbit");
  readonly switchedOff = signal<ReadonlySet<Layer>>(new Set(["clip", "path"]));
  readonly notice = signal<string | undefined>(undefined);
  /** The server's notice, once the user has closed it. */
  readonly dismissedNotice = signal<string | undefined>(undefined);
  /** Requests to bring something into view. Each is a new object, so that a repeat counts too. */
  readonly pointToShow = signal<{ point: Point } | undefined>(undefined);
  readonly lineToShow = signal<{ line: number } | undefined>(undefined);

  readonly entity = this.follow("entity", () => {
    const chosen = this.selected.value;
    return chosen && { entity: chosen.entity, generation: chosen.generation };
  }).value;
  readonly script = this.feed("script", () => (this.level.value === undefined ? undefined : {})).value;
  readonly findings = this.feed("findings", () =>
    this.level.value && this.warnings.value !== undefined ? {} : undefined,
  ).value;
  readonly causes = this.feed("causes", () => (this.questioned.value ? { event: this.questioned.value } : undefined))
    .value;
  readonly hasBots = computed(() => this.status.value?.bots === true);
  readonly bots = this.follow("bots", () => (this.hasBots.value ? {} : undefined)).value;
  readonly searches = new Searches(this);

  /** The map and the selected entity, for finding that again after a reload. */
  private readonly map = remembered("map", "");
  private readonly identity = remembered<Identity | null>("selected", null);
  /** The script is yet to go to the selected entity's block, which is known only once the entity has been fetched. */
  private scriptFollows = false;
  private silenceTimer: ReturnType<typeof setTimeout> | undefined;
  private noticeTimer: ReturnType<typeof setTimeout> | undefined;
  private nextSeek: Arguments | undefined;
  private seeking = false;

  constructor() {
    effect(() => {
      const entity = this.entity.value;
      const chosen = this.selected.value;
      if (!entity?.alive || entity.entity !== chosen?.entity || entity.generation !== chosen.generation) return;
      const { classname, name, origin, source, script } = entity;
      this.identity.value = { entity: entity.entity, classname, name, origin, map_entity: source?.map_entity };
      if (this.scriptFollows && script) this.lineToShow.value = { line: script.line ?? script.block_line };
      this.scriptFollows = false;
    });
  }

  /** A value that is fetched again when a signal that `order` reads has changed. */
  feedOf<T>(order: () => FeedRequest<T> | undefined): Feed<T> {
    return new Feed(
      order,
      // So a panel takes no more than a quarter of the time of a level that is slow to answer.
      (tookMs, done) => setTimeout(done, this.status.peek()?.playing ? Math.max(panelRestMs, 3 * tookMs) : 0),
      (error) => this.report(error),
    );
  }

  feed<Route extends keyof Documents>(route: Route, query: () => Arguments | undefined): Feed<Documents[Route]> {
    return this.feedOf(() => {
      const wanted = query();
      return wanted && { key: JSON.stringify(wanted), fetch: () => get(route, wanted) };
    });
  }

  /** False until there is a level. A feed that asks this is fetched again whenever the level has changed. */
  isFollowing(): boolean {
    return this.level.value !== undefined && this.revision.value !== undefined;
  }

  follow<Route extends keyof Documents>(route: Route, query: () => Arguments | undefined): Feed<Documents[Route]> {
    return this.feed(route, () => (this.isFollowing() ? query() : undefined));
  }

  hear(status: Status | undefined): void {
    const old = this.status.peek();
    if (!status) this.setConnection("lost");
    else if (this.connection.peek() === "lost" || status.revision !== old?.revision) this.setConnection("open");
    // A live server sends a status after every frame, even while it is paused.
    if (status?.mode === "live") this.silenceTimer ??= setTimeout(() => this.setConnection("silent"), longestSilenceMs);
    // A reply and the stream can overtake each other.
    if (!status || (old && (status.level - old.level || status.revision - old.revision) <= 0)) return;
    batch(() => {
      this.status.value = status;
      if (status.level !== old?.level) this.carryOver(old, status);
      if (status.stopped_by && status.stopped_by.id !== old?.stopped_by?.id) this.showStop(status.stopped_by);
    });
  }

  report(error: unknown): void {
    // A lost server is reported through `connection` instead.
    if (error instanceof ApiError) this.tell(error.message);
    else if (!(error instanceof TypeError)) throw error;
  }

  tell(text: string): void {
    this.notice.value = text;
    clearTimeout(this.noticeTimer);
    this.noticeTimer = setTimeout(() => (this.notice.value = undefined), noticeMs);
  }

  /** Resolves to whether the server did it. */
  async send(route: string, body?: Arguments): Promise<boolean> {
    try {
      this.hear(await post(route, body));
      return true;
    } catch (error) {
      this.report(error);
      return false;
    }
  }

  togglePlay(): void {
    void this.send(this.status.value?.playing ? "pause" : "play");
  }

  /** Of the seeks that are asked for while one is under way, only the last is made. */
  async seek(to: { t: number } | { frame: number }): Promise<void> {
    this.nextSeek = to;
    if (this.seeking) return;
    this.seeking = true;
    if (this.status.peek()?.playing) await this.send("pause");
    for (let next = this.takeSeek(); next; next = this.takeSeek()) await this.send("seek", next);
    this.seeking = false;
  }

  async poke(body: Arguments): Promise<void> {
    const actor = this.actor.peek();
    this.forgetLaterQuestion();
    const before = new Set(this.status.peek()?.players.map((player) => player.client));
    const isDone = await this.send("poke", { ...body, ...actorArguments(actor) });
    this.dismissedNotice.value = undefined;
    const joined = this.status.peek()?.players.find((player) => !before.has(player.client));
    if (isDone && joined && actor.team && actor.client === undefined) this.chosenActor.value = joined;
  }

  async undo(): Promise<void> {
    this.questioned.value = undefined;
    await this.send("undo");
  }

  /** Plays an explored path from its start, or shows it paused at the time `t`. */
  async showPath(name: string, t?: number): Promise<void> {
    if (!(await this.send("path", { name }))) return;
    // What a player's command does at a time shows in the frame after it.
    await (t === undefined ? this.send("play") : this.seek({ t: t + (this.status.peek()?.frame_ms ?? 0) }));
  }

  /** Selects what is mentioned, and with `reveal` brings it into view. The script goes to its block. */
  select(mention: Mention | undefined, reveal = false): void {
    this.scriptFollows = true;
    this.choose(mention);
    if (reveal && mention?.origin) this.pointToShow.value = { point: mention.origin };
  }

  question(event: number): void {
    this.questioned.value = event;
    this.tab.value = "events";
  }

  showLine(line: number): void {
    this.lineToShow.value = { line };
    this.tab.value = "script";
  }

  isInScript(finding: Finding): boolean {
    return finding.line !== undefined && finding.file === this.script.value?.file;
  }

  showFinding(finding: Finding): void {
    const hasLine = this.isInScript(finding);
    if (hasLine) this.showLine(finding.line ?? 1);
    if (finding.origin) this.pointToShow.value = { point: finding.origin };
    this.scriptFollows = !hasLine;
    this.choose(finding);
    if (finding.map_entity !== undefined && finding.entity === undefined) {
      this.tell("This finding's entity is gone: the level does not keep it after loading.");
    }
  }

  private choose(mention: Mention | undefined): void {
    const { entity, generation } = mention ?? {};
    batch(() => {
      this.identity.value = mention ?? null;
      this.selected.value = entity === undefined || !generation ? undefined : { ...mention, entity, generation };
    });
  }

  /** After a poke, later frames are played again, and their events' ids are reused. */
  private forgetLaterQuestion(): void {
    const asked = this.causes.peek()?.causes.at(-1);
    if (asked && asked.frame > (this.status.peek()?.frame ?? 0)) this.questioned.value = undefined;
  }

  private setConnection(connection: Connection): void {
    clearTimeout(this.silenceTimer);
    this.silenceTimer = undefined;
    this.connection.value = connection;
    if (connection !== "open") this.tool.value = "select";
  }

  private takeSeek(): Arguments | undefined {
    const next = this.nextSeek;
    this.nextSeek = undefined;
    return next;
  }

  private showStop(event: LevelEvent): void {
    this.questioned.value = event.id;
    if (this.tab.peek() === "script" && event.line) this.showLine(event.line);
    else this.tab.value = "events";
  }

  /** After a reload, of the level or of the page, handles and ids mean other things. The selection is found again. */
  private carryOver(old: Status | undefined, status: Status): void {
    const isSameMap = this.map.peek() === status.map;
    const former = isSameMap ? this.identity.peek() : null;
    this.map.value = status.map;
    this.selected.value = this.questioned.value = this.dismissedNotice.value = undefined;
    this.identity.value = former;
    const isReload = old && isSameMap && status.mode !== "live" && !(old.path ?? status.path);
    if (isReload && !status.error) this.tell("Reloaded.");
    if (former?.classname === undefined) return;
    findCounterpart(former).then(
      (found) => {
        if (this.selected.peek()) return;
        this.scriptFollows = false;
        this.choose(found);
      },
      (error: unknown) => this.report(error),
    );
  }
}
