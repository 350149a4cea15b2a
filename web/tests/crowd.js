import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { inspect, scratchFolder } from "./harness.js";

const grenades = 100_000;

test("100,000 grenades in flight can be searched, selected and stepped", async (context) => {
  const inputs = join(scratchFolder(context), "grenades.jsonl");
  const shots = Array.from({ length: grenades }, (_, i) => {
    const from = [-800 + (i % 400) * 2, -400 + Math.floor(i / 400) * 3, 120];
    return { t: 0, client: 0, fire: { missile: "hand_grenade", from, velocity: [0, 0, 100], fuse: 60_000 } };
  });
  const lines = [{ settings: { seconds: 0.2 } }, { t: 0, client: 0, team: "allies", place: [-900, 0, 24] }, ...shots];
  writeFileSync(inputs, lines.map((line) => JSON.stringify(line)).join("\n"));

  await inspect(["--inputs", inputs], async (inspector) => {
    const { page, details } = inspector;
    await inspector.command("seek", () => inspector.button("Go to the end").click());
    await inspector.command("step", () => inspector.button("Step forward").click());
    await inspector.command("step", () => inspector.button("Step forward").click());

    await page.getByRole("searchbox", { name: "Search the entities" }).fill("grenade");
    await page.getByRole("navigation").getByText("100,000").waitFor();
    const list = page.getByRole("group", { name: "Entities" });
    await list.evaluate((box) => box.scrollTo(0, box.scrollHeight));
    await list
      .getByText(/^100\d{3}$/)
      .first()
      .waitFor();
    assert.ok((await page.locator("*").count()) < 3000, "the page has an element for each entity");

    await inspector.view.click();
    await details.getByRole("heading", { name: /grenade/ }).waitFor();
    await details.getByText("splash_radius").waitFor();
  });
});
