import { useSignal } from "@preact/signals";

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
  const takeFirst = (event: KeyboardEvent) => {
    if (event.key === "Enter") store.select(list?.entities[0], true);
    if (event.key === "Enter" || event.key === "Escape") (event.target as HTMLElement).blur();
  };
  return (
    <nav>
      <div class="bar">
        <input
          id="search"
          type="search"
          aria-label="Search the entities"
          placeholder="Search entities"
          title="By class, name, script name or number"
          maxLength={64}
          spellcheck={false}
          value={store.search.value}
          onInput={(event) => (store.search.value = event.currentTarget.value)}
          onKeyDown={takeFirst}
        />
        {list && store.search.value && <span class="faint total">{count(list.total)}</span>}
      </div>
      {list?.total === 0 && <p class="empty">No entity matches.</p>}
      <LongList
        label="Entities"
        total={list?.total ?? 0}
        rowHeight={22}
        window={window}
        first={list?.offset ?? 0}
        key={store.search.value}
      >
        {list?.entities.map((entity) => (
          <button
            key={entity.entity}
            class="row"
            aria-pressed={entity.entity === selected?.entity && entity.generation === selected.generation}
            title={[entity.classname, entity.name, entity.scriptname && `script ${entity.scriptname}`]
              .filter(Boolean)
              .join(" · ")}
            onClick={() => store.select(entity, true)}
          >
            <span class="slot">{entity.entity}</span>
            <Swatch look={entity.look} />
            {entity.name && <span class="name">{entity.name}</span>}
            <span class={entity.name ? "words faint" : "words"}>{entity.classname}</span>
          </button>
        ))}
      </LongList>
    </nav>
  );
}
