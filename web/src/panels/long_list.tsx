import { type Signal, useSignalEffect } from "@preact/signals";
import type { ComponentChildren } from "preact";

import { useSize } from "../hooks";

export interface VisibleRows {
  first: number;
  count: number;
}

interface Props {
  label: string;
  total: number;
  rowHeight: number;
  /** The list sets this to the rows that are in view, and some around them. */
  window: Signal<VisibleRows>;
  /** The row that `children` begin with. */
  first: number;
  /** May read signals. The row that it gives is scrolled to. */
  rowToShow?: () => number | undefined;
  /** The same, but only as far as it takes to see the row. */
  rowToKeepInView?: () => number | undefined;
  children: ComponentChildren;
}

const rowsPerStep = 20;

/** A virtual list: it renders only some rows, and scrolls as if it held them all. */
export function LongList({ label, total, rowHeight, window, first, rowToShow, rowToKeepInView, children }: Props) {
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
  useSignalEffect(() => {
    const row = rowToKeepInView?.();
    if (row === undefined || !box.current) return;
    const { scrollTop, clientHeight } = box.current;
    box.current.scrollTop = Math.min(Math.max(scrollTop, (row + 1) * rowHeight - clientHeight), row * rowHeight);
  });
  return (
    <div class="long-list" role="group" aria-label={label} ref={box} onScroll={measure}>
      <div style={{ height: `${total * rowHeight}px`, paddingTop: `${Math.min(first, total) * rowHeight}px` }}>
        {children}
      </div>
    </div>
  );
}
