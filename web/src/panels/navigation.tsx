// The controls and the legend for where a team can go, and for a route.
import type { GroundKind, Route, Search } from "../api/types";
import { duration, teamTitle } from "../format";
import { useStore } from "../hooks";
import { groundColours } from "../palette";
import { Icon, IconButton } from "./icon";

const groundKinds: [GroundKind, string, string][] = [
  ["two_way", "Reachable", "The team can get there from a spawn point, and back"],
  ["one_way", "One way", "The team can get there, but not back to a spawn point"],
  ["pit", "Pit", "A small place with no way out"],
];

export function NavigationTools() {
  const store = useStore();
  const { teams, team, chosenTeam, showsGround } = store.searches;
  if (store.connection.value !== "open") return null;
  return (
    <div class="palette">
      <button
        aria-pressed={showsGround.value}
        title="Where the team can get to at this moment"
        onClick={() => (showsGround.value = !showsGround.value)}
      >
        Reach
      </button>
      <button
        aria-pressed={store.tool.value === "route"}
        title="The way between two points, and its time"
        onClick={() => store.searches.toggleRouteTool()}
      >
        <Icon name="route" /> Route
      </button>
      <select
        aria-label="Who walks"
        value={team.value}
        onChange={(event) => (chosenTeam.value = teams.value[event.currentTarget.selectedIndex])}
      >
        {teams.value.map((each) => (
          <option key={each} value={each}>
            {teamTitle(each)}
          </option>
        ))}
      </select>
    </div>
  );
}

function whyNotReady(search: Search<object> | undefined): string {
  return search?.state === "failed" ? search.error : "Finding where players can walk…";
}

function describeRoute(route: Route): string {
  if (route.found) return `The route takes ${duration(route.seconds)}`;
  if (route.obstacles.length === 0) return "No route: a point is walled off, or no player can stand there";
  return `No route: ${route.obstacles.join(", and ")}`;
}

export function NavigationReadout() {
  const { showsGround, ground, routeEnds, route } = useStore().searches;
  const [reach, way] = [ground.value, route.value];
  return (
    <>
      {routeEnds.value.length === 2 && (
        <div class="palette readout" role="group" aria-label="The route">
          {way?.state === "ready" ? describeRoute(way) : whyNotReady(way)}
          <IconButton icon="close" label="Hide the route" onClick={() => (routeEnds.value = [])} />
        </div>
      )}
      {showsGround.value && (
        <div class="palette readout" role="group" aria-label="The team's ground">
          {reach?.state !== "ready" && whyNotReady(reach)}
          {reach?.state === "ready" &&
            groundKinds.map(([kind, label, help]) => (
              <span key={kind} title={help}>
                <i class="swatch look-brush" style={{ color: groundColours[kind] }} />
                {kind === "pit" ? `${label}s: ${reach.pits.length}` : label}
              </span>
            ))}
        </div>
      )}
    </>
  );
}
