// The tabs under the view.
import { useState } from "preact/hooks";

import type { Breakpoint } from "../api/types";
import { useStore } from "../hooks";
import type { Tab } from "../store";
import { Bots } from "./bots";
import { Events } from "./events";
import { Explore } from "./explore";
import { Findings } from "./findings";
import { IconButton } from "./icon";
import { Performance } from "./performance";
import { Script } from "./script";

const allTabs: { tab: Tab; label: string; Panel: typeof Script }[] = [
  { tab: "events", label: "Events", Panel: Events },
  { tab: "bots", label: "Bots", Panel: Bots },
  { tab: "script", label: "Script", Panel: Script },
  { tab: "findings", label: "Findings", Panel: Findings },
  { tab: "explore", label: "Explore", Panel: Explore },
  { tab: "performance", label: "Performance", Panel: Performance },
];

function describe({ kind, entity, line, search }: Breakpoint): string {
  const parts = [kind, entity !== undefined && `entity ${entity}`, line && `line ${line}`, search && `“${search}”`];
  return parts.filter(Boolean).join(", ") || "any event";
}

export function Drawer() {
  const store = useStore();
  const [height, setHeight] = useState<number>();
  const report = store.findings.value;
  const faults = report?.findings.filter((finding) => finding.severity !== "note").length ?? 0;
  const tabs = allTabs.filter(({ tab }) => tab !== "bots" || store.hasBots.value);
  const Panel = tabs.find(({ tab }) => tab === store.tab.value)?.Panel ?? Events;
  const resize = (event: PointerEvent) => {
    const grip = event.currentTarget as HTMLElement;
    const bottom = grip.parentElement?.getBoundingClientRect().bottom ?? 0;
    if (grip.hasPointerCapture(event.pointerId)) setHeight(bottom - event.clientY);
  };
  return (
    <div class="drawer" style={{ height: height === undefined ? undefined : `${height}px` }}>
      <div
        class="grip"
        onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
        onPointerMove={resize}
      />
      <div class="tabs" role="tablist">
        {tabs.map(({ tab, label }) => (
          <button key={tab} role="tab" aria-selected={store.tab.value === tab} onClick={() => (store.tab.value = tab)}>
            {label} {tab === "findings" && faults > 0 && <span class="tally">{faults}</span>}
          </button>
        ))}
        <span class="breakpoints">
          {store.breakpoints.value.map((each) => (
            <span class="badge breakpoint" key={each.id}>
              {describe(each)}
              <IconButton
                icon="close"
                label="Remove the breakpoint"
                onClick={() => void store.send("unbreak", { id: each.id })}
              />
            </span>
          ))}
        </span>
      </div>
      {store.level.value !== undefined && <Panel />}
    </div>
  );
}
