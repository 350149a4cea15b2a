// Starts `gentity view` and opens it in Chromium. A test file takes the program's path as its first argument.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

export const program = process.argv[2] ?? "build/release/gentity";

/** Small, because a machine without a graphics card draws each pixel on its processor. */
const viewport = { width: 1100, height: 620 };
/** Only a test that is failing waits this long. */
const patienceMs = 180_000;

/** @param {import("node:test").TestContext} context */
export function scratchFolder(context) {
  const folder = mkdtempSync(join(tmpdir(), "gentity-test-"));
  context.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** @typedef {{ url: string, stop: () => Promise<void> }} Served */

/** @param {string[]} options @returns {Promise<Served>} */
export async function serve(options) {
  const child = spawn(program, ["view", ...options, "--paused", "--port", "0", "--json"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const ended = once(child, "exit");
  const stop = async () => {
    child.kill("SIGINT");
    await ended;
  };
  for await (const line of createInterface({ input: child.stdout })) {
    return { url: /"url":"([^"]*)"/.exec(line)?.[1] ?? "", stop };
  }
  throw new Error("gentity view ended at once");
}

export function launch() {
  const executablePath = execFileSync("sh", ["-c", 'command -v "${CHROMIUM:-chromium}"'], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader", "--disable-quic"] });
}

/**
 * Runs the steps on the inspector's page. Any error on its console fails the test.
 * @param {string[]} options
 * @param {(inspector: Inspector) => Promise<void>} steps
 */
export async function inspect(options, steps) {
  await visit(await serve(options), steps);
}

/**
 * The same for an inspector that is served already, which is stopped afterwards.
 * @param {Served} served
 * @param {(inspector: Inspector) => Promise<void>} steps
 */
export async function visit({ url, stop }, steps) {
  const browser = await launch().catch(async (/** @type {unknown} */ error) => {
    await stop();
    throw error;
  });
  try {
    const page = await browser.newPage({ viewport });
    /** @type {string[]} */
    const errors = [];
    page.setDefaultTimeout(patienceMs);
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(error.message));
    await page.goto(url);
    const inspector = new Inspector(page, url);
    await page.locator("canvas[data-frame]").waitFor();
    await steps(inspector);
    // A test may stop the server under the page.
    assert.deepEqual(
      errors.filter((error) => !error.includes("net::ERR_")),
      [],
    );
  } finally {
    await browser.close();
    await stop();
  }
}

/** What a user does with the page. Each deed waits until the page shows its outcome. */
export class Inspector {
  /** @param {Page} page @param {string} url */
  constructor(page, url) {
    this.page = page;
    this.url = url;
    this.view = page.getByRole("img", { name: "The level" });
    this.details = page.getByRole("complementary", { name: "Selected entity" });
    this.causes = page.getByRole("list", { name: "Causes" });
    this.events = page.getByRole("group", { name: "Events" });
    this.timeline = page.getByRole("slider", { name: "Time" });
  }

  /** @param {string} route @returns {Promise<Record<string, unknown>>} */
  async api(route) {
    /** @type {unknown} */
    const reply = await (await this.page.request.get(`${this.url}api/${route}`)).json();
    return /** @type {Record<string, unknown>} */ (reply);
  }

  /** Goes to a time, as another page might. @param {number} t */
  async seek(t) {
    await this.page.request.post(`${this.url}api/seek`, { data: { t } });
    await this.at(t);
  }

  /** Until the page shows this time. @param {number} t */
  async at(t) {
    await this.page.locator(`[role=slider][aria-valuenow="${t}"]`).waitFor();
  }

  /** Until the panel shows an entity. @param {string} name */
  async shows(name) {
    await this.details.getByRole("heading", { name, exact: true }).waitFor();
  }

  /** Until the view shows the server's present frame. */
  async drawn() {
    const { frame } = await this.api("status");
    await this.page.locator(`canvas[data-frame="${Number(frame)}"]`).waitFor();
  }

  /** @param {string} name */
  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** @param {string} route @param {() => Promise<void>} deed */
  async command(route, deed) {
    await Promise.all([this.page.waitForResponse(`**/api/${route}`), deed()]);
    await this.drawn();
  }

  /** @param {string} search @param {string} heading */
  async select(search, heading) {
    await this.page.getByRole("searchbox", { name: "Search the entities" }).fill(search);
    await this.page.getByRole("group", { name: "Entities" }).getByText(heading, { exact: true }).first().click();
    await this.shows(heading);
    await this.details.getByRole("region", { name: "Shared" }).waitFor();
  }

  /** Drags along the timeline. @param {number} from @param {number} to Shares of its length. */
  async scrub(from, to) {
    const { x, y, width, height } = (await this.timeline.boundingBox()) ?? assert.fail("no timeline");
    const [least, most] = await Promise.all(
      ["min", "max"].map((end) => this.timeline.getAttribute(`aria-value${end}`)),
    );
    await this.page.mouse.move(x + width * from, y + height - 4);
    await this.page.mouse.down();
    await this.page.mouse.move(x + width * to, y + height - 4, { steps: 2 });
    await this.page.mouse.up();
    const [wanted, slack] = [to, 1.5 / width].map((share) => share * (Number(most) - Number(least)));
    await this.page.waitForFunction(
      ([time = 0, off = 0]) =>
        Math.abs(Number(document.querySelector("[role=slider]")?.ariaValueNow) - time) <= off + 50,
      [Number(least) + Number(wanted), slack],
    );
    await this.drawn();
  }

  /** Scrubs away and back again. @param {number} place @param {number} detour */
  async expectSameStateAfterScrubbing(place, detour) {
    const look = async () => ({ state: await this.api("hash"), picture: await this.view.screenshot() });
    await this.scrub(detour, place);
    const before = await look();
    await this.scrub(place, detour);
    assert.notDeepEqual(await this.api("hash"), before.state);
    await this.scrub(detour, place);
    const after = await look();
    assert.deepEqual(after.state, before.state);
    assert.ok(after.picture.equals(before.picture), "the picture differs");
  }

  /** Clicks the first event that is found, and waits for its causes. @param {string} search @param {string} text */
  async question(search, text) {
    await this.page.getByRole("searchbox", { name: "Search the events" }).fill(search);
    await this.events.getByRole("button").filter({ hasText: text }).first().click();
    await this.causes.getByRole("listitem").first().filter({ hasText: text }).waitFor();
  }

  /** In the middle of the view, and plays until the pilot answers. */
  async callAirStrike() {
    await this.button("Air strike").click();
    await this.command("poke", () => this.view.click());
    await this.page.getByRole("searchbox", { name: "Search the events" }).fill("Pilot");
    await this.command("break", () => this.button("Break").click());
    await this.page.getByRole("combobox", { name: "Speed" }).selectOption("100");
    await this.button("Play").click();
    assert.match(await this.page.getByText(/^Stopped at/).innerText(), /Pilot: Target in sight/);
    await this.causes.getByText("smoke_canister").last().waitFor();
    await this.button("Remove the breakpoint").click();
  }
}
