import type { Store } from "./store";

interface Shortcut {
  keys: string;
  deed: string;
  /** It does nothing on a live server. */
  movesTime?: true;
}

export const shortcuts: Shortcut[] = [
  { keys: "Space", deed: "Play or pause", movesTime: true },
  { keys: "← →", deed: "Step a frame; with Shift, a second", movesTime: true },
  { keys: "Ctrl Z", deed: "Undo the latest poke", movesTime: true },
  { keys: "/", deed: "Search the entities" },
  { keys: "↑ ↓", deed: "Go through the list of entities" },
  { keys: "F", deed: "Bring the selected entity into view" },
  { keys: "1 2 3", deed: "Orbit, fly or top-down camera" },
  { keys: "W A S D Q E", deed: "Move the camera" },
  { keys: "Esc", deed: "Put the tool away, or select nothing" },
];

function isTextBox(target: EventTarget | null): boolean {
  return target instanceof HTMLInputElement && target.type !== "range" && target.type !== "checkbox";
}

/**
 * Whether the key is meant for the focused control, or for the browser. A slider, a drop-down list or a row keeps its
 * keys only if the keyboard has reached it: after a click on one, the user is done with it.
 */
export function isTaken(event: KeyboardEvent): boolean {
  const { target, key } = event;
  if (isTextBox(target) || event.ctrlKey || event.metaKey || event.altKey) return true;
  if (!(target instanceof HTMLElement)) return false;
  const wasClicked = target.dataset.clicked !== undefined;
  if (target.matches("select")) return !wasClicked && key !== "/" && key !== "Escape";
  if (target.matches("[type=range]")) return !wasClicked && key.startsWith("Arrow");
  if (target.matches(".row")) return !wasClicked && key === " ";
  return key === " " && target.matches("button, [type=checkbox]");
}

function focusSearch(): void {
  const box = document.querySelector<HTMLInputElement>("#search");
  box?.focus();
  // What is typed next replaces the last search.
  box?.select();
}

function actionOf(store: Store, event: KeyboardEvent): (() => unknown) | undefined {
  const status = store.status.peek();
  const canSeek = store.canSeek.peek();
  const isUndo = (event.ctrlKey || event.metaKey) && event.key === "z" && !isTextBox(event.target);
  if (isUndo && canSeek && status?.undo) return () => store.undo();
  if (isTaken(event)) return undefined;
  const camera = (["orbit", "fly", "top"] as const)[Number(event.key) - 1];
  if (camera) return () => (store.camera.value = camera);
  if (event.key === "/") return focusSearch;
  if (event.key === "Escape") {
    return () => (store.tool.peek() === "select" ? store.select(undefined) : (store.tool.value = "select"));
  }
  const entity = store.entity.peek();
  if (event.key.toLowerCase() === "f" && entity?.alive) return () => store.select(entity, true);
  if (!status || !canSeek) return undefined;
  if (event.key === " ") return () => store.togglePlay();
  const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const frames = event.shiftKey ? Math.round(1000 / status.frame_ms) : 1;
  return direction ? () => store.send("step", { frames: direction * frames }) : undefined;
}

export function watchShortcuts(store: Store): void {
  addEventListener("pointerdown", ({ target }) => {
    const control = target instanceof Element ? target.closest<HTMLElement>("select, input, .row") : null;
    if (control) control.dataset.clicked = "";
  });
  addEventListener("focusout", ({ target }) => {
    // A control that loses the focus with the whole window gets it back with it.
    if (target instanceof HTMLElement && target !== document.activeElement) delete target.dataset.clicked;
  });
  addEventListener("keydown", (event) => {
    const action = actionOf(store, event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
