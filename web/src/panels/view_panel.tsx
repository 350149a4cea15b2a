// The 3D view, and the controls that lie over it.
import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";

import { actorChoices, actorValue } from "../actor";
import type { Look } from "../api/types";
import { useStore } from "../hooks";
import type { CameraMode, Layer, Tool } from "../store";
import { contextOf, Viewport } from "../view/viewport";
import { Icon, IconButton } from "./icon";
import { Swatch } from "./mentions";
import { Messages } from "./messages";
import { NavigationReadout, NavigationTools } from "./navigation";

const tools: [Tool, string][] = [
  ["select", "Select"],
  ["place", "Player"],
  ["grenade", "Grenade"],
  ["airstrike", "Air strike"],
];
const cameras: [CameraMode, string][] = [
  ["orbit", "Orbit"],
  ["fly", "Fly"],
  ["top", "Top"],
];
const layers: [Layer, string, Look?][] = [
  ["brush", "Movers", "brush"],
  ["trigger", "Triggers", "trigger"],
  ["item", "Items", "item"],
  ["spawn", "Spawns", "spawn"],
  ["marker", "Markers", "marker"],
  ["path", "Paths", "path"],
  ["hidden", "Hidden"],
  ["clip", "Clip"],
];

function Tools() {
  const store = useStore();
  const status = store.status.value;
  if (!status || !store.canPoke.value) return null;
  const choices = actorChoices(status);
  // On a live server no player joins for a poke, and only a mod's air strike needs none.
  const hasActor = choices.length > 1;
  const applies = (tool: Tool): boolean =>
    tool === "airstrike" ? status.air_strike && (hasActor || status.game === "arena") : tool === "select" || hasActor;
  return (
    <div class="palette">
      {tools
        .filter(([tool]) => applies(tool))
        .map(([tool, label]) => (
          <button key={tool} aria-pressed={store.tool.value === tool} onClick={() => (store.tool.value = tool)}>
            <Icon name={tool} /> {label}
          </button>
        ))}
      {hasActor && (
        <select
          aria-label="Who pokes"
          title="Who is placed, throws, uses and damages"
          value={actorValue(store.actor.value)}
          onChange={(event) => (store.chosenActor.value = choices[event.currentTarget.selectedIndex]?.actor ?? {})}
        >
          {choices.map(({ value, label }) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      )}
    </div>
  );
}

function Layers() {
  const { switchedOff } = useStore();
  const toggle = (layer: Layer) => {
    const off = new Set(switchedOff.value);
    if (!off.delete(layer)) off.add(layer);
    switchedOff.value = off;
  };
  return (
    <div class="palette layers">
      {layers.map(([layer, label, look]) => (
        <button key={layer} aria-pressed={!switchedOff.value.has(layer)} onClick={() => toggle(layer)}>
          <Swatch look={look} /> {label}
        </button>
      ))}
    </div>
  );
}

function CutAway({ viewport }: { viewport: Viewport }) {
  const [lowest, highest] = viewport.heights.value;
  return (
    <label class="palette cut" title={`All above ${Math.round(viewport.cut.value)} is cut away`}>
      <Icon name="cut" />
      <input
        type="range"
        aria-label="Height of the cut-away"
        min={lowest}
        max={highest}
        value={viewport.cut.value}
        onInput={(event) => (viewport.cut.value = event.currentTarget.valueAsNumber)}
      />
    </label>
  );
}

export function ViewPanel() {
  const store = useStore();
  const canvas = useRef<HTMLCanvasElement>(null);
  const overlay = useRef<HTMLCanvasElement>(null);
  const viewport = useSignal<Viewport | null | undefined>(undefined);
  useLayoutEffect(() => {
    const context = canvas.current && contextOf(canvas.current);
    viewport.value = context && overlay.current ? new Viewport(store, context, overlay.current) : null;
  }, []);
  return (
    <div class={`stage tool-${store.tool.value}`}>
      <canvas ref={canvas} />
      <canvas ref={overlay} role="img" aria-label="The level" />
      {viewport.value === null && <p class="empty">The level cannot be drawn, because this browser has no WebGL 2.</p>}
      {viewport.value && (
        <>
          <div class="corners">
            <Tools />
            <NavigationTools />
            <div class="palette">
              {cameras.map(([mode, label]) => (
                <button
                  key={mode}
                  aria-pressed={store.camera.value === mode}
                  onClick={() => (store.camera.value = mode)}
                >
                  {label}
                </button>
              ))}
              <IconButton icon="frame" label="Show the whole map" onClick={() => viewport.value?.showAll()} />
            </div>
          </div>
          <CutAway viewport={viewport.value} />
          <div class="legends">
            <NavigationReadout />
            <Layers />
          </div>
        </>
      )}
      <Messages />
    </div>
  );
}
