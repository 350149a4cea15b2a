import { effect, signal } from "@preact/signals";

export interface FeedRequest<T> {
  /** Identifies the request. A new key is fetched at once; the same key again waits for the feed's pause. */
  key: string;
  fetch: () => Promise<T>;
}

/**
 * Keeps a value up to date with one request at a time, so that a slow page or level never builds up a queue. It fetches
 * again whenever a signal that `order` reads has changed.
 */
export class Feed<T> {
  readonly value = signal<T | undefined>(undefined);
  readonly stop: () => void;
  private wanted: FeedRequest<T> | undefined;
  private key: string | undefined;
  private waiting = false;
  private busy = false;
  private endRest: (() => void) | undefined;

  constructor(
    order: () => FeedRequest<T> | undefined,
    private readonly rest: (tookMs: number, done: () => void) => void,
    private readonly fail: (error: unknown) => void,
  ) {
    this.stop = effect(() => {
      this.wanted = order();
      this.waiting = this.wanted !== undefined;
      if (this.wanted === undefined) this.value.value = undefined;
      if (this.wanted?.key !== this.key) this.endRest?.();
      if (!this.busy) void this.run();
    });
  }

  private async run(): Promise<void> {
    this.busy = true;
    while (this.waiting && this.wanted) {
      const started = performance.now();
      this.waiting = false;
      await this.fill(this.wanted);
      if (this.isOutdated()) continue;
      await new Promise<void>((done) => {
        this.endRest = done;
        this.rest(performance.now() - started, done);
      });
    }
    this.busy = false;
  }

  private isOutdated(): boolean {
    return this.wanted?.key !== this.key;
  }

  private async fill(order: FeedRequest<T>): Promise<void> {
    this.key = order.key;
    try {
      const value = await order.fetch();
      if (this.wanted) this.value.value = value;
    } catch (error) {
      this.fail(error);
    }
  }
}
