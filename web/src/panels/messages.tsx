// Errors and notices, shown over the view.
import type { JSX } from "preact";

import { useStore } from "../hooks";
import { IconButton } from "./icon";
import { describe } from "./mentions";

/** It stays until it is dismissed, since it may tell of lost work. */
function ServerNotice(): JSX.Element | null {
  const store = useStore();
  const status = store.status.value;
  if (!status?.notice || status.notice === store.dismissedNotice.value) return null;
  return (
    <p class="notice" role="status">
      <span>{status.notice}</span>
      {store.canSeek.value && Boolean(status.undo) && (
        <button aria-label="Undo this poke" onClick={() => void store.undo()}>
          Undo
        </button>
      )}
      <IconButton icon="close" label="Dismiss" onClick={() => (store.dismissedNotice.value = status.notice)} />
    </p>
  );
}

export function Messages(): JSX.Element {
  const store = useStore();
  const { error, stopped_by: stop, mode } = store.status.value ?? {};
  const tool = store.tool.value;
  return (
    <div class="messages">
      {error && (
        <p class="error" role="alert">
          {error}
        </p>
      )}
      {stop && <p class="stop">Stopped at {describe(stop)}</p>}
      <ServerNotice />
      {tool === "route" && <p>Click where the route {store.searches.routeEnds.value.length ? "ends" : "starts"}.</p>}
      {tool !== "select" && tool !== "route" && (
        <p>Click a place in the map.{mode !== "live" && " What was to come after this moment is played anew."}</p>
      )}
      {store.notice.value && <p role="status">{store.notice.value}</p>}
    </div>
  );
}
