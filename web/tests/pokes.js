// Who pokes, undoing, and the timeline.
import assert from "node:assert/strict";
import { test } from "node:test";

import { inspect } from "./harness.js";

test("pokes and time", (context) =>
  inspect([], async (inspector) => {
    const { page, timeline } = inspector;
    const who = page.getByRole("combobox", { name: "Who pokes" });
    /** @param {string} name */
    const poke = (name) => inspector.command("poke", () => inspector.button(name).click());
    /** @param {string} name */
    const bound = async (name) => Number(await timeline.getAttribute(`aria-value${name}`));

    await context.test("the header names the edition", () => page.getByRole("banner").getByText("W:ET 2.60").waitFor());

    await context.test("damage by the chosen team says why it does nothing", async () => {
      await inspector.seek(6000);
      await inspector.select("gate", "gate");
      await who.selectOption("axis");
      await poke("Damage");
      await page.getByText(/^Damage to gate \d+ had no effect: .*other team/).waitFor();
      await who.locator("option:checked", { hasText: "as Tester 1" }).waitFor({ state: "attached" });
    });

    await context.test("before the chosen player has joined, a new one of that team pokes", async () => {
      await inspector.seek(3000);
      assert.equal(await who.inputValue(), "axis");
      await poke("Use");
      await inspector.details.getByText("by player 63").first().waitFor();
    });

    await context.test("replaced pokes are told of, and undo brings them back", async () => {
      await page.getByText("This poke replaced 1 later poke.").waitFor();
      await inspector.command("undo", () => inspector.button("Undo this poke").click());
      const { events } = await inspector.api("events?kind=poke&direction=future");
      assert.match(JSON.stringify(events), /"text":"damage"/);
    });

    await context.test("a click on a diamond lands on its event, though the pointer moves", async () => {
      const { x, y, width } = (await timeline.boundingBox()) ?? assert.fail("no timeline");
      const left = x + (6000 / (await bound("max"))) * width;
      for (let tip = ""; !tip.includes("poke"); tip = await page.locator(".tip").innerText()) {
        await page.mouse.move(left, y + 8);
        await page.mouse.move(left, y + 9);
      }
      await page.mouse.down();
      await page.mouse.move(left - 1, y + 9);
      await page.mouse.up();
      await inspector.at(6050);
      await inspector.causes.getByText("damage", { exact: false }).first().waitFor();
      assert.equal((await inspector.api("status")).t, 6050);
    });

    await context.test("a zoomed timeline follows the playhead", async () => {
      const whole = await bound("max");
      for (let turns = 0; turns < 5; ++turns) await page.mouse.wheel(0, -100);
      await page.locator(`[role=slider]:not([aria-valuemax="${whole}"])`).waitFor();
      await inspector.seek(40_000);
      await page.waitForFunction(() => Number(document.querySelector("[role=slider]")?.ariaValueMax) >= 40_000);
      assert.ok((await bound("min")) > 0 && (await bound("min")) <= 40_000);
    });

    await context.test("performance has the present frame's figures", async () => {
      await page.getByRole("tab", { name: "Performance" }).click();
      await inspector.seek(950);
      const { entities } = await inspector.api("status");
      await page.getByText(`Entities ${Number(entities)} peak`).waitFor();
      await inspector.seek(0);
      await page.getByText("Frame cost not measured").waitFor();
    });
  }));
