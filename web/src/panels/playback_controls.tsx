import type { Status } from "../api/types";
import { clock } from "../format";
import { useStore } from "../hooks";
import { IconButton } from "./icon";
import { Timeline } from "./timeline";

const speeds = [0.1, 0.25, 0.5, 1, 2, 4, 10, 100];

function Controls({ status }: { status: Status }) {
  const store = useStore();
  const speed = status.speed ?? 1;
  return (
    <>
      <IconButton icon="start" label="Go to the start" onClick={() => void store.seek({ frame: 0 })} />
      <IconButton icon="back" label="Step back" onClick={() => void store.send("step", { frames: -1 })} />
      <IconButton
        class="primary"
        icon={status.playing ? "pause" : "play"}
        label={status.playing ? "Pause" : "Play"}
        onClick={() => store.togglePlay()}
      />
      <IconButton icon="forward" label="Step forward" onClick={() => void store.send("step", { frames: 1 })} />
      <IconButton icon="end" label="Go to the end" onClick={() => void store.seek({ t: status.last })} />
      <select
        aria-label="Speed"
        value={speed}
        onChange={(event) => void store.send("speed", { speed: Number(event.currentTarget.value) })}
      >
        {[...new Set([...speeds, speed])].map((each) => (
          <option key={each} value={each}>
            {each}×
          </option>
        ))}
      </select>
    </>
  );
}

export function PlaybackControls() {
  const store = useStore();
  const status = store.status.value;
  return (
    <footer>
      {status && (
        <>
          {store.canSeek.value && <Controls status={status} />}
          <time role="timer">{clock(status.t)}</time>
          <Timeline key={status.level} status={status} />
        </>
      )}
    </footer>
  );
}
