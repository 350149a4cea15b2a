// How an entity, a line and an event appear wherever they are mentioned.
import type { Finding, LevelEvent, Look, Mention } from "../api/types";
import { clock, fileName, title } from "../format";
import { useStore } from "../hooks";
import { eventColour, lookColours } from "../palette";

export function Swatch({ look }: { look: Look | undefined }) {
  return <i class={`swatch look-${look ?? "none"}`} style={{ color: look && lookColours[look] }} />;
}

export function EntityLink({ to }: { to: Mention }) {
  const store = useStore();
  const follow = (event: Event) => {
    event.stopPropagation();
    store.select(to, true);
  };
  return (
    <button class="link" title={`${to.classname ?? "A former entity"} ${to.entity ?? ""}`} onClick={follow}>
      {title(to)}
    </button>
  );
}

export function LineLink({ line }: { line: number }) {
  const store = useStore();
  return (
    <button class="link line-link" title="Show it in the script" onClick={() => store.showLine(line)}>
      line {line}
    </button>
  );
}

/** The event's text without the script line's number, which is shown as a link instead. */
function wordsOf(event: LevelEvent): string {
  return event.text?.slice(event.line === undefined ? 0 : `line ${event.line}: `.length) ?? "";
}

export function Kind({ event }: { event: LevelEvent }) {
  return (
    <span class="kind" style={{ color: eventColour(event) }}>
      {event.kind}
    </span>
  );
}

export function describe(event: LevelEvent): string {
  const subject = event.entity === undefined ? "" : title(event);
  return [clock(event.t), subject, event.kind, wordsOf(event)].filter(Boolean).join(" · ");
}

export function EventRow({ event, brief = false }: { event: LevelEvent; brief?: boolean }) {
  const store = useStore();
  return (
    <button
      class="row event"
      aria-pressed={store.questioned.value === event.id}
      title={describe(event)}
      onClick={() => store.question(event.id)}
    >
      <time>{clock(event.t)}</time>
      {!brief && (
        <span class="subject">
          <span class="name">{event.name || event.classname}</span> <span class="faint">{event.entity}</span>
        </span>
      )}
      <Kind event={event} />
      <span class="words">{wordsOf(event)}</span>
    </button>
  );
}

export function CauseRow({ event }: { event: LevelEvent }) {
  const store = useStore();
  const canSeek = store.canSeek.value;
  return (
    <li class="cause" style={{ "--dot": eventColour(event) }}>
      <button
        class="link time"
        title="Go to this moment"
        disabled={!canSeek}
        onClick={() => void store.seek({ frame: event.frame })}
      >
        {clock(event.t)}
      </button>
      <span class="deed">
        {event.entity !== undefined && <EntityLink to={event} />} <Kind event={event} /> {wordsOf(event)}{" "}
        {event.line !== undefined && <LineLink line={event.line} />}
      </span>
    </li>
  );
}

export function FindingRow({ finding }: { finding: Finding }) {
  const store = useStore();
  return (
    <button class={`finding ${finding.severity}`} onClick={() => store.showFinding(finding)}>
      <b>{finding.severity}</b>
      <span>
        {finding.message} <small>{finding.rule}</small>
      </span>
      <small class="place" title={finding.file}>
        {fileName(finding.file)}
        {finding.line !== undefined && `:${finding.line}`}
      </small>
    </button>
  );
}

export function Accumulators({ values }: { values: number[] }) {
  return (
    <span class="accumulators">
      {values.map((value, index) => (
        <span key={index} class={value === 0 ? "zero" : ""} title={`Accumulator ${index}`}>
          <small>{index}</small>
          {value}
        </span>
      ))}
    </span>
  );
}
