// Level time along a canvas, for the timeline and the plots.
import type { Sample, Status } from "../api/types";
import { clock } from "../format";
import { colours } from "../palette";

export interface Span {
  from: number;
  to: number;
}

/** A level that can play on gets room to spare, which grows in steps so that the marks stay put. */
export function wholeSpan({ first, last, mode }: Status): Span {
  if (mode === "recording") return { from: first, to: Math.max(last, first + 1000) };
  const step = last - first < 120_000 ? 5000 : 30_000;
  return { from: first, to: Math.max((Math.floor(last / step) + 1) * step, first + 30_000) };
}

export class TimeAxis {
  constructor(
    readonly span: Span,
    readonly width: number,
  ) {}

  x(t: number): number {
    return ((t - this.span.from) / (this.span.to - this.span.from)) * this.width;
  }

  t(x: number): number {
    return Math.round(this.span.from + Math.min(Math.max(x / this.width, 0), 1) * (this.span.to - this.span.from));
  }

  drawTicks(pen: CanvasRenderingContext2D, height: number): void {
    const least = ((this.span.to - this.span.from) * 70) / this.width;
    const steps = [0.05, 0.1, 0.25, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600].map((s) => s * 1000);
    const step = steps.find((each) => each >= least) ?? Math.ceil(least / 3_600_000) * 3_600_000;
    for (let t = Math.ceil(this.span.from / step) * step; t < this.span.to; t += step) {
      pen.fillStyle = colours.grid;
      pen.fillRect(Math.round(this.x(t)), 0, 1, height);
      pen.fillStyle = colours.faint;
      pen.fillText(clock(t, step < 1000), this.x(t) + 4, height - 3);
    }
  }

  /** Fills from `bottom` up to each sample's height, and leaves a gap where no frame has been played. */
  drawSamples(
    pen: CanvasRenderingContext2D,
    samples: Sample[],
    frameMs: number,
    bottom: number,
    heightOf: (sample: Sample) => number,
  ): void {
    const widest = Math.max(4, 2 * this.x(this.span.from + frameMs));
    pen.beginPath();
    samples.forEach((sample, position) => {
      const left = this.x(sample.t);
      const gap = this.x(samples[position + 1]?.t ?? sample.t) - left;
      pen.rect(left, bottom, gap > 0 && gap <= widest ? gap : 1, -Math.max(heightOf(sample), 1));
    });
    pen.fill();
  }
}
