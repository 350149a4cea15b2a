// The map's script, with where each entity is in it.
import { useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";

import type { Documents, Finding } from "../api/types";
import { count } from "../format";
import { useDocument, useStore } from "../hooks";
import { LongList } from "./long_list";
import { Accumulators, EntityLink, LineLink } from "./mentions";
import { ScriptSearch } from "./script_search";

type Progress = Documents["progress"];

const longestLine = 400;
const mostRunners = 200;

/** The first word is the block's name, the event or the action. */
function Code({ text }: { text: string }) {
  const tokens = text
    .slice(0, longestLine)
    .split(/(\/\/.*|"[^"]*"?|\s+)/)
    .filter(Boolean);
  const first = tokens.findIndex((token) => token.trim() !== "");
  const kindOf = (token: string, position: number) => {
    if (token.startsWith("//")) return "comment";
    if (token.startsWith('"')) return "string";
    if (/^-?[\d.]+$/.test(token)) return "number";
    return position === first && /^\w/.test(token) ? "verb" : undefined;
  };
  return (
    <code>
      {tokens.map((token, position) => (
        <span key={position} class={kindOf(token, position)}>
          {token}
        </span>
      ))}
    </code>
  );
}

function Line(props: { line: number; text: string; progress: Progress | undefined; findings: Finding[] }) {
  const store = useStore();
  const { line, progress } = props;
  const breakpoint = store.breakpoints.value.find((each) => each.line === line);
  const ran = progress?.lines.find((each) => each.line === line);
  const here = progress?.entities.filter((entity) => entity.line === line) ?? [];
  const marks = [here.length > 0 && "current", store.lineToShow.value?.line === line && "sought"];
  return (
    <div class={["line", ...marks].filter(Boolean).join(" ")} data-line={line}>
      <button
        class="number"
        aria-pressed={breakpoint !== undefined}
        aria-label={`Break on line ${line}`}
        title="Break here"
        disabled={!store.canSeek.value}
        onClick={() => void (breakpoint ? store.send("unbreak", { id: breakpoint.id }) : store.send("break", { line }))}
      >
        {line}
      </button>
      <span class="runs">
        {ran && (
          <button
            class="link"
            title="How often it has run. Click to see why it last did."
            onClick={() => store.question(ran.event)}
          >
            {count(ran.runs)}×
          </button>
        )}
      </span>
      <Code text={props.text} />
      {here.slice(0, 4).map((entity) => (
        <span class="here" key={entity.entity}>
          <EntityLink to={entity} />
        </span>
      ))}
      {props.findings
        .filter((finding) => finding.line === line)
        .slice(0, 1)
        .map((finding) => (
          <span key={finding.rule} class={`remark ${finding.severity}`} title={finding.message}>
            {finding.message}
          </span>
        ))}
    </div>
  );
}

function Runners({ progress }: { progress: Progress }) {
  const selected = useStore().selected.value;
  const rank = (entity: Progress["entities"][number]) =>
    entity.entity === selected?.entity ? 0 : entity.line ? 1 : entity.accumulators.some(Boolean) ? 2 : 3;
  return (
    <div class="scroll runners">
      <div class="runner">
        <div class="wire">
          <b>Global accumulators</b>
        </div>
        <Accumulators values={progress.accumulators} />
      </div>
      {[...progress.entities]
        .sort((a, b) => rank(a) - rank(b))
        .slice(0, mostRunners)
        .map((entity) => (
          <div class="runner" key={entity.entity}>
            <div class="wire">
              <EntityLink to={entity} />
              <span class={entity.handler ? "words running" : "words faint"}>{entity.handler ?? "idle"}</span>
              <LineLink line={entity.line ?? entity.block_line} />
            </div>
            {entity.accumulators.some(Boolean) && <Accumulators values={entity.accumulators} />}
          </div>
        ))}
      {progress.total > mostRunners && <p class="help">and {count(progress.total - mostRunners)} more</p>}
    </div>
  );
}

export function Script() {
  const store = useStore();
  const source = store.script.value?.source ?? "";
  const lines = useMemo(() => source.split(/\r?\n/), [source]);
  const window = useSignal({ first: 0, count: 0 });
  const progress = useDocument("progress", () => ({}));
  const report = store.findings.value;
  if (!source) return <p class="empty">This map has no script.</p>;
  const findings = [...(report?.findings ?? []), ...(report?.in_play ?? [])].filter((each) => store.isInScript(each));
  const { first, count: shown } = window.value;
  return (
    <div class="split script">
      <div class="column">
        <ScriptSearch lines={lines} />
        <LongList
          label="Script"
          total={lines.length}
          rowHeight={18}
          window={window}
          first={first}
          rowToShow={() => store.lineToShow.value?.line}
        >
          {lines.slice(first, first + shown).map((text, offset) => (
            <Line key={first + offset} line={first + offset + 1} text={text} progress={progress} findings={findings} />
          ))}
        </LongList>
      </div>
      <div class="column">{progress && <Runners progress={progress} />}</div>
    </div>
  );
}
