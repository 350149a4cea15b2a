import type { Store } from "./store";

export const shortcuts = [
  ["Space", "Play or pause"],
  ["← →", "Step a frame; with Shift, a second"],
  ["/", "Search the entities"],
  ["F", "Bring the selected entity into view"],
  ["1 2 3", "Orbit, fly or top-down camera"],
  ["W A S D Q E", "Move the camera"],
  ["Esc", "Put the tool away, or select nothing"],
] as const;

/** Whether the key is meant for a box, or for the browser. */
export function isTaken(event: KeyboardEvent): boolean {
  const { target } = event;
  const inBox = target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
  return inBox || event.ctrlKey || event.metaKey || event.altKey;
}

function actionOf(store: Store, event: KeyboardEvent): (() => unknown) | undefined {
  const status = store.status.peek();
  const camera = (["orbit", "fly", "top"] as const)[Number(event.key) - 1];
  if (camera) return () => (store.camera.value = camera);
  if (event.key === "/") return () => document.querySelector<HTMLElement>("#search")?.focus();
  if (event.key === "Escape") {
    return () => (store.tool.peek() === "select" ? store.select(undefined) : (store.tool.value = "select"));
  }
  const entity = store.entity.peek();
  if (event.key === "f" && entity?.alive) return () => store.select(entity, true);
  if (!status || status.mode === "live") return undefined;
  if (event.key === " ") return () => store.togglePlay();
  const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const frames = event.shiftKey ? Math.round(1000 / status.frame_ms) : 1;
  return direction ? () => store.send("step", { frames: direction * frames }) : undefined;
}

export function handleShortcut(store: Store, event: KeyboardEvent): void {
  const action = isTaken(event) ? undefined : actionOf(store, event);
  if (!action) return;
  event.preventDefault();
  action();
}
