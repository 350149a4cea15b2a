// The colours that the view, the timeline and the lists share.
import type { GroundKind, LevelEvent, Look, Team } from "./api/types";

export const lookColours: Record<Look, string> = {
  marker: "#a9b4c6",
  spawn: "#6fd6c6",
  path: "#8f9cf2",
  item: "#8be36b",
  missile: "#ff6d5a",
  effect: "#ffe9a8",
  prop: "#d9b98a",
  trigger: "#cf86f5",
  brush: "#f0a04b",
  player: "#f4f6fa",
};

export const teamColours: Record<Team, string> = {
  free: "#f4f6fa",
  red: "#ff6b6b",
  axis: "#ff6b6b",
  blue: "#5eb1ff",
  allies: "#5eb1ff",
  spectator: "#8590a3",
};

export const groundColours: Record<GroundKind, string> = {
  two_way: "#35d08c",
  one_way: "#ffb020",
  pit: "#ff3b4e",
};

export const colours = {
  background: "#0d1117",
  grid: "#262e3b",
  faint: "#8590a3",
  text: "#dfe5ee",
  selection: "#ffd166",
  targets: "#5fe0a0",
  targetedBy: "#62c8ff",
  cause: "#ff8fc7",
  blast: "#ff8a3d",
  route: "#ffffff",
} as const;

export function eventColour({ kind, importance, poke }: LevelEvent): string {
  if (kind === "round_end") return colours.targets;
  if (kind === "poke" || poke) return colours.cause;
  if (["explode", "blast", "die", "pain", "warning"].includes(kind)) return lookColours.missile;
  return {
    headline: colours.selection,
    notable: colours.targetedBy,
    step: lookColours.trigger,
    routine: colours.faint,
  }[importance];
}
