import { type Signal, useSignalEffect } from "@preact/signals";
import type { ComponentChildren } from "preact";

import { useSize } from "../hooks";

export interface Window {
  first: number;
  count: number;
}

interface Props {
  label: string;
  total: number;
  rowHeight: number;
  /** Kept at the rows that are in view, and some around them. */
  window: Signal<Window>;
  /** The row that `children` begin with. */
  first: number;
  /** May read signals. The row that it gives is scrolled to. */
  rowToShow?: () => number | undefined;
  children: ComponentChildren;
}

const rowsPerStep = 20;

/** Scrolls as if it held every row. */
export function LongList({ label, total, rowHeight, window, first, rowToShow, children }: Props) {
  const [box, size] = useSize<HTMLDivElement>();
  const measure = () => {
    const top = (box.current?.scrollTop ?? 0) / rowHeight;
    const wanted = {
      first: Math.max(0, (Math.floor(top / rowsPerStep) - 1) * rowsPerStep),
      count: Math.ceil(size.value.height / rowHeight) + 3 * rowsPerStep,
    };
    if (wanted.first !== window.peek().first || wanted.count !== window.peek().count) window.value = wanted;
  };
  useSignalEffect(measure);
  useSignalEffect(() => {
    const row = rowToShow?.();
    if (row !== undefined && box.current) box.current.scrollTop = row * rowHeight - box.current.clientHeight / 3;
  });
  return (
    <div class="long-list" role="group" aria-label={label} ref={box} onScroll={measure}>
      <div style={{ height: `${total * rowHeight}px`, paddingTop: `${Math.min(first, total) * rowHeight}px` }}>
        {children}
      </div>
    </div>
  );
}
