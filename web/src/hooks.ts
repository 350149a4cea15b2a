import { type ReadonlySignal, useSignal } from "@preact/signals";
import { createContext, type RefObject } from "preact";
import { useContext, useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";

import type { Arguments } from "./api/client";
import type { Documents } from "./api/types";
import type { Store } from "./store";

export const StoreContext = createContext<Store | undefined>(undefined);

export function useStore(): Store {
  const store = useContext(StoreContext);
  if (!store) throw new Error("no store has been provided");
  return store;
}

/** `Store.follow` for as long as the component is shown. `query` may read only signals. */
export function useDocument<Route extends keyof Documents>(
  route: Route,
  query: () => Arguments | undefined,
): Documents[Route] | undefined {
  const store = useStore();
  const feed = useMemo(() => store.follow(route, query), []);
  useEffect(() => feed.stop, []);
  return feed.value.value;
}

export interface Size {
  width: number;
  height: number;
}

/** In CSS pixels. */
export function useSize<T extends HTMLElement>(): [RefObject<T | null>, ReadonlySignal<Size>] {
  const element = useRef<T>(null);
  const size = useSignal<Size>({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const watched = element.current;
    if (!watched) return;
    const observer = new ResizeObserver(
      () => (size.value = { width: watched.clientWidth, height: watched.clientHeight }),
    );
    observer.observe(watched);
    return () => observer.disconnect();
  }, []);
  return [element, size];
}
