import type { Mention, Point } from "./api/types";

/** "1:05.250", or without `exact` "1:05". */
export function clock(ms: number, exact = true): string {
  const pad = (number: number, digits: number) => String(Math.floor(number)).padStart(digits, "0");
  return `${Math.floor(ms / 60_000)}:${pad((ms / 1000) % 60, 2)}${exact ? `.${pad(ms % 1000, 3)}` : ""}`;
}

export function count(number: number): string {
  return number.toLocaleString("en-US");
}

export function decimal(number: number): string {
  return String(Math.round(number * 1000) / 1000);
}

export function coordinates(point: Point): string {
  return point.map((part) => String(Math.round(part * 10) / 10)).join(" ");
}

export function cost(us: number): string {
  return us < 1000 ? `${us.toFixed(us < 10 ? 1 : 0)} µs` : `${(us / 1000).toFixed(1)} ms`;
}

/** What an entity is called everywhere: its name, or else its class, and its number. */
export function title(mention: Mention): string {
  return `${mention.name || mention.classname || "entity"} ${mention.entity ?? ""}`.trim();
}

/** "12.3 s". */
export function duration(seconds: number): string {
  return `${seconds.toFixed(1)} s`;
}

export function teamTitle(team: string): string {
  return team === "free" ? "Anyone" : team.charAt(0).toUpperCase() + team.slice(1);
}

export function fileName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}
