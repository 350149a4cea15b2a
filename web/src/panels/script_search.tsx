// The bar over the script, which finds text in it.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

import { count, title } from "../format";
import { useStore } from "../hooks";
import { IconButton } from "./icon";

function linesWith(lines: string[], search: string): number[] {
  const squeezed = (text: string): string => text.toLowerCase().replace(/\s+/g, " ");
  const wanted = squeezed(search.trim());
  return wanted ? lines.flatMap((text, position) => (squeezed(text).includes(wanted) ? [position + 1] : [])) : [];
}

export function ScriptSearch({ lines }: { lines: string[] }): JSX.Element {
  const store = useStore();
  const search = store.scriptSearch;
  const found = useMemo(() => linesWith(lines, search.value), [lines, search.value]);
  const present = store.lineToShow.value?.line ?? 0;
  const show = (line: number | undefined): void => {
    if (line !== undefined) store.showLine(line);
  };
  const step = (backward: boolean): void => {
    const matches = linesWith(lines, search.peek());
    const from = store.lineToShow.peek()?.line ?? 0;
    if (backward) show(matches.filter((line) => line < from).at(-1) ?? matches.at(-1));
    else show(matches.find((line) => line > from) ?? matches[0]);
  };
  const press = (event: KeyboardEvent): void => {
    if (event.key === "Escape") (event.target as HTMLElement).blur();
    if (!["Enter", "ArrowDown", "ArrowUp"].includes(event.key)) return;
    event.preventDefault();
    step(event.key === "ArrowUp" || event.shiftKey);
  };
  const entity = store.entity.value;
  const position = found.indexOf(present) + 1;
  return (
    <div class="bar">
      <input
        type="search"
        aria-label="Search the script"
        placeholder="Search script"
        spellcheck={false}
        value={search.value}
        onInput={(event) => {
          search.value = event.currentTarget.value;
          show(linesWith(lines, search.value)[0]);
        }}
        onKeyDown={press}
      />
      {search.value.trim() && (
        <>
          <span class="faint total">
            {position > 0 && `${count(position)} of `}
            {count(found.length)}
          </span>
          <IconButton icon="up" label="Previous match" onClick={() => step(true)} />
          <IconButton icon="down" label="Next match" onClick={() => step(false)} />
        </>
      )}
      {entity?.alive && !entity.script && <span class="words faint">{title(entity)} has no block</span>}
    </div>
  );
}
