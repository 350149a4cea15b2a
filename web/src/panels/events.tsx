// The list of events, and the causes of the one that is chosen.
import { useSignal } from "@preact/signals";
import { Fragment } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { Arguments } from "../api/client";
import type { Documents, Importance } from "../api/types";
import { count } from "../format";
import { useStore } from "../hooks";
import { EventList } from "./event_list";
import { CauseRow } from "./mentions";

const details: Record<Importance, string> = {
  headline: "Headlines",
  notable: "Notable",
  step: "Scripts too",
  routine: "Everything",
};

function rootOf({ root, causes }: Documents["causes"]): string {
  if (root === "input") return `An input${causes[0]?.input ? `: ${causes[0].input}` : ""}`;
  return {
    map: "The map was loaded",
    rules: "The game's own rules",
    unrecorded: "Something before the first event that is kept",
  }[root];
}

function Causes() {
  const store = useStore();
  const chain = store.causes.value;
  const event = chain?.causes.at(-1);
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => list.current?.scrollTo(0, 0), [event?.id]);
  if (!chain || !event) {
    return <p class="empty">{chain ? "That event is no longer kept." : "Click an event to see why it happened."}</p>;
  }
  const { kind, entity, generation, line } = event;
  return (
    <>
      <div class="bar">
        <b class="words">Why, back to the first cause</b>
        {store.canSeek.value && (
          <button
            title="Pause at each event of this kind, of this entity"
            onClick={() => void store.send("break", { kind, entity, generation, line })}
          >
            Break on this
          </button>
        )}
      </div>
      <ol class="scroll chain" aria-label="Causes" ref={list}>
        {[...chain.causes].reverse().map((cause) => (
          <Fragment key={cause.id}>
            <CauseRow event={cause} />
            {cause.left_out > 0 && <li class="gap">{count(cause.left_out)} earlier events of a loop</li>}
          </Fragment>
        ))}
        <li class="root">{rootOf(chain)}</li>
      </ol>
    </>
  );
}

export function Events() {
  const store = useStore();
  const { eventSearch: search, eventDetail: detail } = store;
  const direction = useSignal("past");
  const query = (): Arguments => ({
    search: search.value,
    // A search also finds routine events, whatever detail is chosen.
    detail: search.value.trim() ? "routine" : detail.value,
    direction: direction.value,
  });
  const canSeek = store.canSeek.value;
  return (
    <div class="split">
      <div class="column">
        <div class="bar">
          <input
            type="search"
            aria-label="Search the events"
            placeholder="Search events"
            title="By time, kind, class, name, number or text"
            maxLength={64}
            spellcheck={false}
            value={search.value}
            onInput={(event) => (search.value = event.currentTarget.value)}
          />
          {search.value.trim() ? (
            canSeek && (
              <button
                title="Pause at each event that matches"
                onClick={() => void store.send("break", { search: search.value })}
              >
                Break
              </button>
            )
          ) : (
            <select
              aria-label="Detail"
              value={detail.value}
              onChange={(event) => (detail.value = event.currentTarget.value as Importance)}
            >
              {Object.entries(details).map(([value, label]) => (
                <option key={value} value={value}>
                  {label}
                </option>
              ))}
            </select>
          )}
          {canSeek && (
            <select
              aria-label="Direction"
              value={direction.value}
              onChange={(event) => (direction.value = event.currentTarget.value)}
            >
              <option value="past">So far</option>
              <option value="future">To come</option>
            </select>
          )}
        </div>
        <EventList
          key={JSON.stringify(query())}
          label="Events"
          query={query}
          none={`No such event ${direction.value === "past" ? "has happened yet" : "is known to come"}.`}
        />
      </div>
      <div class="column">
        <Causes />
      </div>
    </div>
  );
}
