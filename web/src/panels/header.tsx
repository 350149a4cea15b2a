import type { Status } from "../api/types";
import { clock, count } from "../format";
import { useStore } from "../hooks";
import { Icon } from "./icon";

const games = { et: "Enemy Territory", arena: "OpenArena" };
const editions = { legacy: "ET: Legacy", "2.60": "W:ET 2.60" };

function Mode({ status }: { status: Status }) {
  const store = useStore();
  const isAnswering = store.connection.value === "open";
  if (status.path) {
    return (
      <>
        <span class="badge">Path {status.path}</span>
        <button title="Go back to your own timeline" onClick={() => void store.send("path")}>
          Leave the path
        </button>
      </>
    );
  }
  if (status.mode !== "live") return status.mode === "recording" ? <span class="badge">Recording</span> : null;
  if (!isAnswering) return null;
  return (
    <span class={status.playing ? "badge live" : "badge"}>
      {status.playing ? "Live" : "Server paused"}
      {!status.pokes && ", read-only"}
    </span>
  );
}

function Trouble() {
  const store = useStore();
  const connection = store.connection.value;
  if (connection === "open") return null;
  const lost = store.status.value ? "Disconnected: gentity has stopped" : "Connecting…";
  return <span class="badge lost">{connection === "silent" ? "The server is not responding" : lost}</span>;
}

export function Header() {
  const store = useStore();
  const status = store.status.value;
  return (
    <header>
      <img src="icon.svg" alt="" />
      <b>gentity</b>
      {status && (
        <>
          <h1>{status.map}</h1>
          <span class="faint">{games[status.game]}</span>
          {status.edition && (
            <span class="badge" title="The edition whose rules are played; --edition chooses it">
              {editions[status.edition]}
            </span>
          )}
          <Mode status={status} />
          {status.outcome && (
            <span class="badge outcome" title={status.outcome.reason}>
              Won by {status.outcome.winner} at {clock(status.outcome.t, false)}
            </span>
          )}
        </>
      )}
      <Trouble />
      <span class="spacer" />
      {status && (
        <span class="faint figures">
          {count(status.entities)} entities · frame {count(status.frame)}
        </span>
      )}
      {store.canSeek.value && Boolean(status?.undo) && (
        <button title="Undo the latest poke, and bring back what it replaced" onClick={() => void store.undo()}>
          <Icon name="undo" /> Undo
        </button>
      )}
      {store.canSeek.value && (
        <a class="button" href="api/recording" download title="The whole timeline, with your pokes">
          <Icon name="download" /> Recording
        </a>
      )}
    </header>
  );
}
