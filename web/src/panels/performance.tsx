// What frames cost, and how many entities there are.
import { useLayoutEffect } from "preact/hooks";

import type { Documents, Sample } from "../api/types";
import { prepare } from "../canvas";
import { cost, count } from "../format";
import { useDocument, useSize, useStore } from "../hooks";
import { colours } from "../palette";
import { TimeAxis, wholeSpan } from "./time_axis";

interface PlotProps {
  name: string;
  timeline: Documents["timeline"] | undefined;
  colour: string;
  figure: (sample: Sample) => number;
  /** The present frame's figure, if it has one. */
  present: number | undefined;
  format: (figure: number) => string;
}

function Plot({ name, timeline, colour, figure, present, format }: PlotProps) {
  const status = useStore().status.value;
  const [canvas, size] = useSize<HTMLCanvasElement>();
  const samples = timeline?.samples ?? [];
  const peak = Math.max(...samples.map(figure), 0);
  const { width, height } = size.value;
  useLayoutEffect(() => {
    if (!canvas.current || !timeline || !status || width === 0) return;
    const pen = prepare(canvas.current, width, height);
    const axis = new TimeAxis(timeline, width);
    const bottom = height - 15;
    axis.drawTicks(pen, height);
    pen.fillStyle = colour;
    axis.drawSamples(pen, samples, status.frame_ms, bottom, (sample) => (figure(sample) / (peak || 1)) * (bottom - 2));
    pen.fillStyle = colours.text;
    pen.fillRect(axis.x(status.t), 0, 1, height);
  });
  return (
    <figure aria-label={name}>
      <figcaption>
        <b>{name}</b> {present === undefined ? "not measured" : format(present)}{" "}
        <span class="faint">peak {format(peak)}</span>
      </figcaption>
      <canvas ref={canvas} />
    </figure>
  );
}

export function Performance() {
  const store = useStore();
  const [column, size] = useSize<HTMLDivElement>();
  const timeline = useDocument("timeline", () => {
    const status = store.status.peek();
    return status && { ...wholeSpan(status), columns: Math.max(1, Math.round(size.value.width / 2)) };
  });
  const status = store.status.value;
  // During play the plots lag behind the status, and the figures are those of the frame last fetched.
  const present = status?.playing || timeline?.present?.t === status?.t ? timeline?.present : undefined;
  const classes = useDocument("census", () => ({}))?.classes ?? [];
  return (
    <div class="split plots">
      <div class="column" ref={column}>
        <Plot
          name="Frame cost"
          timeline={timeline}
          colour="#c9782f"
          figure={(sample) => sample.cost_us}
          present={present?.cost_us}
          format={cost}
        />
        <Plot
          name="Entities"
          timeline={timeline}
          colour="#35709e"
          figure={(sample) => sample.entities}
          present={status?.entities}
          format={count}
        />
      </div>
      <div class="column scroll" role="group" aria-label="Classes">
        {classes.map((each) => (
          <button
            key={each.classname}
            class="row share"
            style={{ "--share": `${(100 * each.count) / (classes[0]?.count ?? 1)}%` }}
            onClick={() => (store.search.value = each.classname)}
          >
            <span class="words">{each.classname}</span>
            {count(each.count)}
          </button>
        ))}
      </div>
    </div>
  );
}
