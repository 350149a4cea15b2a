// What `gentity explore` finds: the objectives, the wins, the times and what goes wrong.
import type { ComponentChildren } from "preact";

import type { Exploration, Point, Walkthrough, Win } from "../api/types";
import { clock, count, duration, fileName, teamTitle } from "../format";
import { useStore } from "../hooks";
import { LineLink } from "./mentions";

const mostFindingsShown = 200;
const severities = ["error", "warning", "note"];

function PlaceRow({ place, children }: { place: Point; children: ComponentChildren }) {
  const store = useStore();
  return (
    <button class="row" title="Show the place" onClick={() => (store.pointToShow.value = { point: place })}>
      {children}
    </button>
  );
}

interface PathProps {
  walkthrough: Walkthrough;
  /** "win", or a finding's severity. */
  kind: string;
  children: ComponentChildren;
  /** The line of the script that is to blame. */
  line?: number;
}

function Path({ walkthrough: { name, deeds = [], moment }, kind, children, line }: PathProps) {
  const store = useStore();
  const canPlay = name !== undefined && moment !== undefined && store.canSeek.value;
  const click = () => (canPlay ? void store.showPath(name) : store.showLine(line ?? 1));
  return (
    <div class="walkthrough" aria-current={canPlay && store.status.value?.path === name}>
      <button
        class={`finding ${kind}`}
        title={canPlay ? "Play this path" : undefined}
        disabled={!canPlay && line === undefined}
        onClick={click}
      >
        <b>{kind}</b>
        {children}
      </button>
      {deeds.length > 0 && (
        <ol>
          {deeds.map(({ text, place }, position) => (
            <li key={position}>
              <button
                class="link"
                disabled={!place}
                onClick={() => (store.pointToShow.value = place && { point: place })}
              >
                {text}
              </button>
            </li>
          ))}
        </ol>
      )}
      {canPlay && (
        <button class="link" onClick={() => void store.showPath(name, moment)}>
          Go to {kind === "win" ? "the win" : "where it goes wrong"}, at {clock(moment, false)}
        </button>
      )}
      {canPlay && line !== undefined && <LineLink line={line} />}
    </div>
  );
}

function describeWin({ team, by_clock, on_foot, seconds }: Win): string {
  const time = clock(seconds * 1000, false);
  if (by_clock) return `The ${teamTitle(team)} win when the time runs out, after ${time}`;
  return `The ${teamTitle(team)} win in ${time} at the least${on_foot ? "" : ", but not on foot"}`;
}

function Summary({ exploration: { objectives, times, states, complete, left_out } }: { exploration: Exploration }) {
  return (
    <div class="scroll">
      {objectives.length > 0 && <h3>Objectives</h3>}
      {objectives.map(({ name, task, place, in_shortest_win }, position) => (
        <PlaceRow key={position} place={place}>
          <span class="name">{name}</span>
          <span class="words faint">{task}</span>
          {in_shortest_win && <span class="tally">in the win</span>}
        </PlaceRow>
      ))}
      {times.length > 0 && <h3>From the nearest spawn point</h3>}
      {times.map(({ team, name, place, seconds }, position) => (
        <PlaceRow key={position} place={place}>
          <span class="words">{name}</span>
          <span class="faint">{teamTitle(team)}</span>
          <time>{duration(seconds)}</time>
        </PlaceRow>
      ))}
      <p class="help">
        The search {complete ? "is complete" : "is not complete"}
        {states > 0 && `, with ${count(states)} states`}. {left_out.join(" ")}
      </p>
    </div>
  );
}

function Paths({ exploration: { wins, findings } }: { exploration: Exploration }) {
  const store = useStore();
  const sorted = [...findings].sort((a, b) => severities.indexOf(a.severity) - severities.indexOf(b.severity));
  return (
    <div class="scroll">
      {wins.length > 0 && <h3>Wins</h3>}
      {wins.map((win, position) => (
        <Path key={position} walkthrough={win} kind="win">
          <span>{describeWin(win)}</span>
        </Path>
      ))}
      <h3>What goes wrong</h3>
      {findings.length === 0 && <p class="help">Nothing was found.</p>}
      {sorted.slice(0, mostFindingsShown).map((finding, position) => {
        const { severity, rule, message, file, line } = finding;
        const blamed = store.isInScript(finding) ? line : undefined;
        return (
          <Path key={position} walkthrough={finding} kind={severity} line={blamed}>
            <span>
              {message} <small>{rule}</small>
            </span>
            <small class="place" title={file}>
              {line !== undefined && `${fileName(file)}:${line}`}
            </small>
          </Path>
        );
      })}
      {findings.length > mostFindingsShown && <p class="help">and {count(findings.length - mostFindingsShown)} more</p>}
    </div>
  );
}

export function Explore() {
  const search = useStore().searches.exploration.value;
  if (search?.state === "failed") return <p class="empty">{search.error}</p>;
  if (search?.state !== "ready") {
    return (
      <p class="empty">
        Exploring{search?.step ? `: ${search.step}` : ""}…
        <br />
        <progress aria-label="The search" value={search?.done ?? 0} />
      </p>
    );
  }
  return (
    <div class="split explore">
      <Summary exploration={search.result} />
      <Paths exploration={search.result} />
    </div>
  );
}
