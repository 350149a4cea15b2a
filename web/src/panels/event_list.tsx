// A list of events that fetches more as it is scrolled.
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";

import { type Arguments, getEvents } from "../api/client";
import { count } from "../format";
import { useStore } from "../hooks";
import { LongList } from "./long_list";
import { EventRow } from "./mentions";

const rowsPerBatch = 200;

interface Props {
  label: string;
  /** For `/api/events`. It may read only signals. */
  query: () => Arguments | undefined;
  /** Shown in place of an empty list. */
  none: string;
  /** Leaves out the entity, where all rows have the same. */
  brief?: boolean;
}

/** Give it a new `key` for a new query, so that it starts at the top. */
export function EventList({ label, query, none, brief = false }: Props): JSX.Element {
  const store = useStore();
  const window = useSignal({ first: 0, count: 0 });
  const rows = useSignal(rowsPerBatch);
  const feed = useMemo(
    () =>
      store.feedOf(() => {
        const [wanted, limit] = [store.isFollowing() ? query() : undefined, rows.value];
        return wanted && { key: JSON.stringify([wanted, limit]), fetch: () => getEvents(wanted, limit) };
      }),
    [],
  );
  useEffect(() => feed.stop, []);

  const list = feed.value.value;
  const total = list?.events.length ?? 0;
  const { first, count: shown } = window.value;
  useEffect(() => {
    if (total === rows.value && first + shown >= total) rows.value *= 2;
  });
  return (
    <>
      {list?.events.length === 0 && <p class={brief ? "help" : "empty"}>{none}</p>}
      <LongList label={label} total={total} rowHeight={22} window={window} first={first}>
        {list?.events.slice(first, first + shown).map((event) => (
          <EventRow key={event.id} event={event} brief={brief} />
        ))}
      </LongList>
      {list && list.forgotten > 0 && <p class="help">{count(list.forgotten)} old events are no longer kept.</p>}
    </>
  );
}
