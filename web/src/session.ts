// Choices that last while the browser's tab is open, so that reloading the page keeps them.
import { effect, type Signal, signal } from "@preact/signals";

/** A signal whose value is JSON. */
export function remembered<T>(name: string, initial: T): Signal<T> {
  const kept = signal(initial);
  try {
    const text = sessionStorage.getItem(name);
    if (text !== null) kept.value = JSON.parse(text) as T;
    effect(() => sessionStorage.setItem(name, JSON.stringify(kept.value)));
  } catch {
    // A browser may forbid storage. The choice then lasts until the page is reloaded.
  }
  return kept;
}
