// What the server searches for in the background: where a team can go, a route, and the exploration of the map.
import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";

import { get, getGround, type Ground } from "./api/client";
import type { FeedRequest } from "./api/feed";
import type { Documents, Point, Search, Team } from "./api/types";
import type { Store } from "./store";

const pollMs = 300;
/** A player's origin is this far above the floor. */
export const legLength = 24;

export class Searches {
  readonly teams: ReadonlySignal<Team[]>;
  readonly chosenTeam = signal<Team | undefined>(undefined);
  /** Whose ground and route are shown. */
  readonly team: ReadonlySignal<Team>;
  readonly showsGround = signal(false);
  /** The clicked points of the route: none, its start, or its start and end. */
  readonly routeEnds = signal<Point[]>([]);

  readonly ground: ReadonlySignal<Search<Ground> | undefined>;
  readonly route: ReadonlySignal<Documents["route"] | undefined>;
  readonly exploration: ReadonlySignal<Documents["exploration"] | undefined>;

  constructor(private readonly store: Store) {
    const game = computed(() => store.status.value?.game);
    this.teams = computed(() => (game.value === "et" ? ["allies", "axis"] : ["free", "red", "blue"]));
    this.team = computed(() => {
      const teams = this.teams.value;
      return teams.find((team) => team === this.chosenTeam.value) ?? teams[0] ?? "free";
    });
    const teamArgument = () => (this.team.value === "free" ? undefined : this.team.value);

    this.ground = this.poll(() => {
      if (!this.showsGround.value || !store.isFollowing()) return undefined;
      const team = teamArgument();
      return { key: team ?? "", fetch: () => this.fetchGround(team) };
    });
    this.route = this.poll(() => {
      const [from, to] = this.routeEnds.value;
      if (!from || !to || !store.isFollowing()) return undefined;
      const query = { team: teamArgument(), from, to };
      return { key: JSON.stringify(query), fetch: () => get("route", query) };
    });
    this.exploration = this.poll(() => {
      const level = store.level.value;
      if (store.tab.value !== "explore" || level === undefined) return undefined;
      return { key: String(level), fetch: () => get("exploration") };
    });
  }

  /** Takes up the route tool, or puts it away. Either drops the route that is shown. */
  toggleRouteTool(): void {
    batch(() => {
      this.routeEnds.value = [];
      this.store.tool.value = this.store.tool.peek() === "route" ? "select" : "route";
    });
  }

  addRouteEnd([x, y, z]: Point): void {
    const ends = [...this.routeEnds.peek(), [x, y, z + legLength] as const];
    batch(() => {
      this.routeEnds.value = ends;
      if (ends.length === 2) this.store.tool.value = "select";
    });
  }

  /** Returns the same object while the ground has not changed, so that nothing is drawn again. */
  private async fetchGround(team: Team | undefined): Promise<Search<Ground>> {
    const old = this.ground.peek();
    const known = old?.state === "ready" ? old : undefined;
    const reply = await getGround({ team, known: known?.version });
    return known && reply.state === "ready" && reply.nodes === undefined ? known : reply;
  }

  /** A feed that also asks again for as long as the server is working. */
  private poll<Reply extends Search<object>>(
    order: () => FeedRequest<Reply> | undefined,
  ): ReadonlySignal<Reply | undefined> {
    const round = signal(0);
    let timer: ReturnType<typeof setTimeout> | undefined;
    const { value } = this.store.feedOf(() => (round.value >= 0 ? order() : undefined));
    value.subscribe((reply) => {
      clearTimeout(timer);
      if (reply?.state === "working") timer = setTimeout(() => ++round.value, pollMs);
    });
    return value;
  }
}
