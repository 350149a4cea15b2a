import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";

import { get } from "../api/client";
import { count } from "../format";
import { useDocument, useStore } from "../hooks";
import { LongList } from "./long_list";
import { Swatch } from "./mentions";

export function EntityList() {
  const store = useStore();
  const window = useSignal({ first: 0, count: 0 });
  const list = useDocument("entities", () => ({
    search: store.search.value,
    offset: window.value.first,
    limit: window.value.count,
  }));
  const selected = store.selected.value;
  /** The row that the arrow keys go on from, and the search whose results it is in. */
  const cursor = useSignal({ search: "", row: -1 });
  const cursorRow = (): number => (cursor.value.search === store.search.value ? cursor.value.row : -1);
  const box = useRef<HTMLElement>(null);

  /** It asks the server, since the rows on show may still be those of the search before. */
  const selectRow = async (row: number): Promise<void> => {
    const wish = (cursor.value = { search: store.search.value, row: Math.max(row, 0) });
    try {
      const { entities, total } = await get("entities", { search: wish.search, offset: wish.row, limit: 1 });
      if (cursor.value !== wish) return;
      if (entities[0]) store.select(entities[0], true);
      else if (total > 0) await selectRow(total - 1);
    } catch (error) {
      store.report(error);
    }
  };
  const pressInList = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    // A focused row would take the focus away with it when it scrolls out of the list.
    if (!(event.target instanceof HTMLInputElement)) box.current?.focus();
    void selectRow(cursorRow() + step);
  };
  const pressInSearch = (event: KeyboardEvent): void => {
    const input = event.target as HTMLInputElement;
    const isFresh = input.selectionStart === 0 && input.selectionEnd === input.value.length;
    if (event.key === "/" && isFresh) event.preventDefault();
    if (event.key === "Enter") void selectRow(cursorRow());
    if (event.key === "Enter" || event.key === "Escape") box.current?.focus();
  };
  return (
    <nav ref={box} tabIndex={-1} onKeyDown={pressInList}>
      <div class="bar">
        <input
          id="search"
          type="search"
          aria-label="Search the entities"
          placeholder="Search entities"
          title="By class, name, script name, number, track, short name, message or description"
          maxLength={64}
          spellcheck={false}
          value={store.search.value}
          onInput={(event) => (store.search.value = event.currentTarget.value)}
          onKeyDown={pressInSearch}
        />
        {list && store.search.value && <span class="faint total">{count(list.total)}</span>}
      </div>
      {list?.total === 0 && <p class="empty">No entity matches.</p>}
      <LongList
        label="Entities"
        total={list?.total ?? 0}
        rowHeight={32}
        window={window}
        first={list?.offset ?? 0}
        key={store.search.value}
        rowToKeepInView={() => (cursorRow() < 0 ? undefined : cursorRow())}
      >
        {list?.entities.map((entity, position) => (
          <button
            key={entity.entity}
            class="row listed"
            aria-pressed={entity.entity === selected?.entity && entity.generation === selected.generation}
            title={[entity.classname, entity.name, entity.scriptname && `script ${entity.scriptname}`, ...entity.labels]
              .filter(Boolean)
              .join(" · ")}
            onClick={() => {
              cursor.value = { search: store.search.value, row: list.offset + position };
              store.select(entity, true);
            }}
          >
            <span class="slot">{entity.entity}</span>
            <Swatch look={entity.look} />
            <span class="names">
              <span class="name">{entity.name || entity.classname}</span>
              <small class="words">
                {[entity.name && entity.classname, entity.labels[0]].filter(Boolean).join(" · ")}
              </small>
            </span>
          </button>
        ))}
      </LongList>
    </nav>
  );
}
