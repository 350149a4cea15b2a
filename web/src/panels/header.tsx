import type { Status } from "../api/types";
import { clock, count } from "../format";
import { useStore } from "../hooks";
import { Icon } from "./icon";

const games = { et: "Enemy Territory", arena: "OpenArena" };

function Mode({ status }: { status: Status }) {
  if (status.mode === "live") return <span class="badge live">{status.pokes ? "Live" : "Live, read-only"}</span>;
  return status.mode === "recording" ? <span class="badge">Recording</span> : null;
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
          <Mode status={status} />
          {status.outcome && (
            <span class="badge outcome" title={status.outcome.reason}>
              Won by {status.outcome.winner} at {clock(status.outcome.t, false)}
            </span>
          )}
        </>
      )}
      {!store.connected.value && <span class="badge lost">{status ? "gentity is not answering" : "Connecting…"}</span>}
      <span class="spacer" />
      {status && (
        <span class="faint figures">
          {count(status.entities)} entities · frame {count(status.frame)}
        </span>
      )}
      {status && status.mode !== "live" && (
        <a class="button" href="api/recording" download title="The whole timeline, with your pokes">
          <Icon name="download" /> Recording
        </a>
      )}
    </header>
  );
}
