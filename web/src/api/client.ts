// Requests to the server. Each rejects with the server's own words if it is refused.
import type { Documents, GeometryHead, GroundHead, LevelEvent, Point, SceneHead, Search, Status } from "./types";

export type Arguments = Record<string, string | number | Point | undefined>;

export class ApiError extends Error {}

async function request(path: string, options?: RequestInit): Promise<Response> {
  const response = await fetch(`api/${path}`, options);
  if (response.ok) return response;
  throw new ApiError(((await response.json()) as { error: string }).error);
}

function withQuery(route: string, query: Arguments): string {
  const search = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined) search.set(name, String(value));
  }
  return `${route}?${search.toString()}`;
}

export async function get<Route extends keyof Documents>(
  route: Route,
  query: Arguments = {},
): Promise<Documents[Route]> {
  return (await (await request(withQuery(route, query))).json()) as Documents[Route];
}

/** The greatest `limit` that the server takes. */
export const mostRows = 1000;

/** The first `count` events of a query, in as many requests as that takes. */
export async function getEvents(query: Arguments, count: number): Promise<Documents["events"]> {
  const events: LevelEvent[] = [];
  for (;;) {
    const limit = Math.min(count - events.length, mostRows);
    const reply = await get("events", { ...query, limit, beyond: events.at(-1)?.id });
    events.push(...reply.events);
    if (reply.events.length < limit || events.length === count) return { ...reply, events };
  }
}

export async function post(route: string, body: Arguments = {}): Promise<Status> {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  return (await (await request(route, options)).json()) as Status;
}

/** The JSON at the front, and where the arrays behind it begin. */
async function getPacket(route: string): Promise<{ head: unknown; buffer: ArrayBuffer; offset: number }> {
  const buffer = await (await request(route)).arrayBuffer();
  const length = new DataView(buffer).getUint32(0, true);
  return { head: JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, length))), buffer, offset: 4 + length };
}

export interface MapGeometry {
  pieces: GeometryHead["pieces"];
  vertices: Float32Array;
  indices: Uint32Array;
}

export async function getGeometry(): Promise<MapGeometry> {
  const { head, buffer, offset } = await getPacket("geometry");
  const sizes = head as GeometryHead;
  const vertices = new Float32Array(buffer, offset, sizes.vertices * 3);
  return {
    pieces: sizes.pieces,
    vertices,
    indices: new Uint32Array(buffer, offset + vertices.byteLength, sizes.indices),
  };
}

/** Where each 32-bit word of a dot is. The origin is three floats. */
export const dot = { slot: 0, generation: 1, origin: 2, look: 5, words: 6 } as const;

export interface Scene extends SceneHead {
  /** The dots' bytes, as two typed arrays over one buffer. */
  words: Uint32Array;
  floats: Float32Array;
}

export async function getScene(): Promise<Scene> {
  const { head, buffer, offset } = await getPacket("scene");
  return { ...(head as SceneHead), words: new Uint32Array(buffer, offset), floats: new Float32Array(buffer, offset) };
}

/** Where each 32-bit word of a node of the ground is. The origin is three floats. */
export const tile = { origin: 0, kind: 3, words: 4 } as const;

export interface Ground extends GroundHead {
  /** The nodes' bytes, as two typed arrays over one buffer. */
  words: Uint32Array;
  floats: Float32Array;
}

export async function getGround(query: Arguments): Promise<Search<Ground>> {
  const { head, buffer, offset } = await getPacket(withQuery("ground", query));
  const reply = head as Search<GroundHead>;
  if (reply.state !== "ready") return reply;
  return { ...reply, words: new Uint32Array(buffer, offset), floats: new Float32Array(buffer, offset) };
}

/**
 * Reports each new status, and undefined while the server cannot be reached. A hidden page disconnects, because a browser
 * has only six connections to a server for all its tabs.
 */
export function listen(hear: (status: Status | undefined) => void): void {
  const retryMs = 2000;
  let stream: EventSource | undefined;
  const connect = () => {
    stream?.close();
    if (document.hidden) return;
    stream = new EventSource("api/stream");
    stream.onmessage = (message: MessageEvent<string>) => hear(JSON.parse(message.data) as Status);
    stream.onerror = () => {
      stream?.close();
      hear(undefined);
      setTimeout(connect, retryMs);
    };
  };
  document.addEventListener("visibilitychange", connect);
  connect();
}
