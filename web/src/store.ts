// What the parts of the page share: the server's status, what the user has chosen, and what they can do.
import { batch, computed, signal } from "@preact/signals";

import { type Arguments, get, post, Refusal } from "./api/client";
import { Feed } from "./api/feed";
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

export type Tab = "events" | "script" | "findings" | "performance";
export type Tool = "select" | "place" | "grenade" | "airstrike";
export type CameraMode = "orbit" | "fly" | "top";
/** What can be switched off in the view. */
export type Layer = Look | "hidden" | "clip";

const panelRestMs = 200;
const noticeMs = 6000;

export class Store {
  readonly status = signal<Status | undefined>(undefined);
  readonly connected = signal(false);
  readonly level = computed(() => this.status.value?.level);
  readonly revision = computed(() => this.status.value?.revision);
  private readonly warnings = computed(() => this.status.value?.warnings);
  private readonly breakpointsText = computed(() => JSON.stringify(this.status.value?.breakpoints ?? []));
  /** By way of their text, so that this changes only when they do, and not with each status. */
  readonly breakpoints = computed(() => JSON.parse(this.breakpointsText.value) as Breakpoint[]);

  readonly selected = signal<(Handle & Mention) | undefined>(undefined);
  readonly questioned = signal<number | undefined>(undefined);
  readonly search = signal("");
  readonly eventSearch = signal("");
  readonly eventDetail = signal<Importance>("notable");
  readonly tab = signal<Tab>("events");
  readonly tool = signal<Tool>("select");
  /** Who pokes: "" for the first player, a client's number, or a team for a new player. */
  readonly actor = signal("");
  readonly camera = signal<CameraMode>("orbit");
  readonly switchedOff = signal<ReadonlySet<Layer>>(new Set(["clip", "path"]));
  readonly notice = signal<string | undefined>(undefined);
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

  private noticeTimer: ReturnType<typeof setTimeout> | undefined;
  private nextSeek: Arguments | undefined;
  private seeking = false;

  /** A document that is fetched again when a signal that `query` reads has changed. */
  feed<Route extends keyof Documents>(route: Route, query: () => Arguments | undefined): Feed<Documents[Route]> {
    return new Feed(
      () => {
        const wanted = query();
        return wanted && { key: JSON.stringify(wanted), fetch: () => get(route, wanted) };
      },
      // So a panel takes no more than a quarter of the time of a level that is slow to answer.
      (tookMs, done) => setTimeout(done, this.status.peek()?.playing ? Math.max(panelRestMs, 3 * tookMs) : 0),
      (error) => this.report(error),
    );
  }

  /** The same, and also whenever the level has changed. */
  follow<Route extends keyof Documents>(route: Route, query: () => Arguments | undefined): Feed<Documents[Route]> {
    return this.feed(route, () => (this.level.value && this.revision.value !== undefined ? query() : undefined));
  }

  hear(status: Status | undefined): void {
    const old = this.status.peek();
    this.connected.value = status !== undefined;
    // A reply and the stream can overtake each other.
    if (!status || (old && (status.level - old.level || status.revision - old.revision) <= 0)) return;
    batch(() => {
      this.status.value = status;
      if (old && status.level !== old.level) this.carryOver(old.map === status.map);
      if (status.stopped_by && status.stopped_by.id !== old?.stopped_by?.id) this.showStop(status.stopped_by);
    });
  }

  report(error: unknown): void {
    // A server that has gone is told by `connected`.
    if (error instanceof Refusal) this.tell(error.message);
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
    const isNew = actor !== "" && Number.isNaN(Number(actor));
    const who = actor === "" || (isNew && !body.origin) ? {} : isNew ? { team: actor } : { client: Number(actor) };
    // Later events are played anew, and their ids go to others.
    const asked = this.causes.peek()?.causes.at(-1);
    if (asked && asked.frame > (this.status.peek()?.frame ?? 0)) this.questioned.value = undefined;
    const before = new Set(this.status.peek()?.players.map((player) => player.client));
    if (!(await this.send("poke", { ...body, ...who })) || !isNew) return;
    const joined = this.status.peek()?.players.find((player) => !before.has(player.client));
    if (joined) this.actor.value = String(joined.client);
  }

  /** Selects what is mentioned, and with `reveal` brings it into view. */
  select(mention: Mention | undefined, reveal = false): void {
    const { entity, generation, origin } = mention ?? {};
    this.selected.value = entity === undefined || !generation ? undefined : { ...mention, entity, generation };
    if (reveal && origin) this.pointToShow.value = { point: origin };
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

  async showFinding(finding: Finding): Promise<void> {
    if (this.isInScript(finding)) this.showLine(finding.line ?? 1);
    if (finding.origin) this.pointToShow.value = { point: finding.origin };
    if (finding.map_entity !== undefined) await this.selectFirst({ map_entity: finding.map_entity }, () => true);
  }

  private takeSeek(): Arguments | undefined {
    const next = this.nextSeek;
    this.nextSeek = undefined;
    return next;
  }

  private async selectFirst(query: Arguments, fits: (entity: Mention) => boolean): Promise<void> {
    try {
      const found = (await get("entities", query)).entities.filter(fits);
      const former = this.selected.peek();
      if (found[0]) this.select(found.find((each) => each.entity === former?.entity) ?? found[0]);
    } catch (error) {
      this.report(error);
    }
  }

  private showStop(event: LevelEvent): void {
    this.questioned.value = event.id;
    if (this.tab.peek() === "script" && event.line) this.showLine(event.line);
    else this.tab.value = "events";
  }

  /** After a reload, handles and ids mean other things. A named entity is found again. */
  private carryOver(sameMap: boolean): void {
    const { classname, name } = this.selected.peek() ?? {};
    this.selected.value = this.questioned.value = undefined;
    this.actor.value = "";
    if (!sameMap) return;
    if (this.status.peek()?.mode !== "live") this.tell("Reloaded.");
    if (!name) return;
    void this.selectFirst({ search: name.slice(0, 64) }, (each) => each.classname === classname && each.name === name);
  }
}
