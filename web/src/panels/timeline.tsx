// The strip of time that is scrubbed, with its events.
import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { Documents, LevelEvent, Status } from "../api/types";
import { prepare } from "../canvas";
import { clock } from "../format";
import { useDocument, useSize, useStore } from "../hooks";
import { colours, eventColour } from "../palette";
import { describe } from "./mentions";
import { type Span, TimeAxis, wholeSpan } from "./time_axis";

/** Headlines are diamonds at this height, which can be clicked. Other events are bars below them. */
const headlineY = 9;
const reach = 7;
const shortestSpanMs = 1000;

function draw(
  pen: CanvasRenderingContext2D,
  axis: TimeAxis,
  height: number,
  status: Status,
  timeline?: Documents["timeline"],
) {
  pen.fillStyle = "#1b2330";
  pen.fillRect(0, 0, axis.x(status.last), height);
  pen.fillStyle = "#222d3f";
  pen.fillRect(0, 0, axis.x(status.t), height);
  axis.drawTicks(pen, height);
  for (const mark of timeline?.marks ?? []) {
    const x = Math.round(axis.x(mark.t));
    pen.fillStyle = eventColour(mark);
    pen.globalAlpha = mark.frame <= status.frame ? 1 : 0.5;
    pen.fillRect(x - 1, 17, 2, 11);
    if (mark.importance === "headline") pen.fill(new Path2D(`M${x} ${headlineY - 5}l5 5-5 5-5-5z`));
  }
  pen.globalAlpha = 1;
  pen.fillStyle = colours.text;
  pen.fillRect(Math.round(axis.x(status.t)) - 1, 0, 2, height);
}

/** Zooms the span around the time `at`. Undefined once it covers the whole timeline. */
function zoomed(span: Span, whole: Span, at: number, factor: number): Span | undefined {
  const length = Math.max((span.to - span.from) * factor, shortestSpanMs);
  if (length >= whole.to - whole.from) return undefined;
  const start = at - ((at - span.from) * length) / (span.to - span.from);
  const from = Math.round(Math.min(Math.max(start, whole.from), whole.to - length));
  return { from, to: from + Math.round(length) };
}

/** The span, moved if need be so that it has the time `t` in it, with most of its room on the side that `t` left by. */
function following(span: Span, whole: Span, t: number): Span {
  if (t >= span.from && t <= span.to) return span;
  const length = span.to - span.from;
  const start = t - length * (t > span.to ? 0.1 : 0.9);
  const from = Math.round(Math.max(Math.min(start, whole.to - length), whole.from));
  return { from, to: from + length };
}

export function Timeline({ status }: { status: Status }) {
  const store = useStore();
  const [canvas, size] = useSize<HTMLCanvasElement>();
  const zoom = useSignal<Span | undefined>(undefined);
  const pointer = useSignal<{ x: number; mark: LevelEvent | undefined } | undefined>(undefined);
  const timeline = useDocument("timeline", () => ({
    ...(zoom.value ?? wholeSpan(store.status.peek() ?? status)),
    columns: Math.max(1, Math.round(size.value.width / 3)),
  }));
  const { width, height } = size.value;
  const axis = new TimeAxis(zoom.value ?? wholeSpan(status), width);
  const canSeek = store.canSeek.value;
  const pressedMarkAt = useRef<number | undefined>(undefined);
  useLayoutEffect(() => {
    const span = zoom.peek();
    if (span) zoom.value = following(span, wholeSpan(status), status.t);
  }, [status.t]);
  useLayoutEffect(() => {
    if (canvas.current && width > 0) draw(prepare(canvas.current, width, height), axis, height, status, timeline);
  });

  const markAt = ({ offsetX, offsetY }: PointerEvent) => {
    const distance = (mark: LevelEvent) => Math.abs(axis.x(mark.t) - offsetX);
    const onTop = offsetY < headlineY + reach;
    const near = timeline?.marks.filter((mark) => distance(mark) < reach && (!onTop || mark.importance === "headline"));
    return offsetY < 30 ? near?.sort((a, b) => distance(a) - distance(b))[0] : undefined;
  };
  const press = (event: PointerEvent) => {
    const mark = markAt(event);
    canvas.current?.setPointerCapture(event.pointerId);
    pressedMarkAt.current = mark && event.offsetX;
    if (mark) store.question(mark.id);
    if (canSeek) void store.seek(mark ? { frame: mark.frame } : { t: axis.t(event.offsetX) });
  };
  const move = (event: PointerEvent) => {
    // A hand moves a little during a click, which must not take the level off the mark's frame.
    if (Math.abs(event.offsetX - (pressedMarkAt.current ?? Infinity)) > reach) pressedMarkAt.current = undefined;
    const isPressed = canvas.current?.hasPointerCapture(event.pointerId) ?? false;
    const dragging = isPressed && pressedMarkAt.current === undefined;
    pointer.value = { x: event.offsetX, mark: dragging ? undefined : markAt(event) };
    // Dragging stays within what has been played: past it, the strip would grow under the pointer.
    if (dragging && canSeek) void store.seek({ t: Math.min(axis.t(event.offsetX), status.last) });
  };
  const wheel = (event: WheelEvent) => {
    event.preventDefault();
    zoom.value = zoomed(axis.span, wholeSpan(status), axis.t(event.offsetX), event.deltaY > 0 ? 1.4 : 1 / 1.4);
  };

  const tip = pointer.value;
  return (
    <div class="timeline">
      <canvas
        ref={canvas}
        role="slider"
        tabIndex={0}
        aria-label="Time"
        aria-valuemin={axis.span.from}
        aria-valuemax={axis.span.to}
        aria-valuenow={status.t}
        aria-valuetext={clock(status.t)}
        onPointerDown={press}
        onPointerMove={move}
        onPointerLeave={() => (pointer.value = undefined)}
        onWheel={wheel}
      />
      {tip && (
        <span class="tip" style={{ left: `${tip.x}px`, translate: `${(-100 * tip.x) / width}%` }}>
          {tip.mark ? describe(tip.mark) : clock(axis.t(tip.x))}
        </span>
      )}
    </div>
  );
}
