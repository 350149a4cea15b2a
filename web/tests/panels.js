// Searching, selecting, keys and reloading, on a copy of the built-in level with some more entities.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { inspect, scratchFolder } from "./harness.js";

const longName = "allied_forward_bunker_command_post_radio_speaker_relay";

/** @param {string} name */
const asset = (name) => readFileSync(new URL(`../../assets/${name}`, import.meta.url), "utf8");

/** @param {Record<string, string>} keys */
const entity = (keys) => ["{", ...Object.entries(keys).map(([key, value]) => `"${key}" "${value}"`), "}\n"].join("\n");

const additions = [
  entity({ classname: "target_relay", targetname: longName, target: "nothing", origin: "0 0 40" }),
  entity({ classname: "info_null", origin: "0 0 60", target: "nowhere" }),
  entity({ classname: "info_notnull", origin: "10 300 40" }),
  entity({ classname: "info_notnull", origin: "20 300 40" }),
  entity({ classname: "func_timer", origin: "0 0 80", spawnflags: "1", wait: "0.05", random: "0" }),
];

/** @param {import("playwright-core").Locator} element */
const isCutOff = (element) =>
  element.evaluate(
    (text) => text.getBoundingClientRect().right > (text.closest(".words, aside")?.getBoundingClientRect().right ?? 0),
  );

test("panels and keys", (context) => {
  const folder = scratchFolder(context);
  const [map, script] = [join(folder, "depot.map"), join(folder, "depot.script")];
  writeFileSync(map, asset("demo.map") + additions.join(""));
  writeFileSync(script, asset("demo.script").replace("wait 200", `wait 200\nalertentity ${longName}`));

  return inspect([map, "--game", "et", "--script", script], async (inspector) => {
    const { page, details, events } = inspector;
    const { keyboard } = page;
    const search = page.getByRole("searchbox", { name: "Search the entities" });
    /** @param {string} name */
    const tab = (name) => page.getByRole("tab", { name });
    /** @param {string | RegExp} text */
    const sought = (text) => page.locator(".line.sought").filter({ hasText: text }).waitFor();
    await inspector.seek(1000);

    await context.test("the keys of the search work as elsewhere", async () => {
      await keyboard.press("/");
      await keyboard.insertText("cart");
      await keyboard.press("Enter");
      await inspector.shows("cart");
      await keyboard.press("/");
      await keyboard.press("/");
      await keyboard.insertText("path_corner");
      assert.equal(await search.inputValue(), "path_corner");
      await keyboard.press("ArrowDown");
      await inspector.shows("before_gate");
      await keyboard.press("ArrowDown");
      await inspector.shows("in_depot");
    });

    await context.test("space presses a focused button, and shortcuts outlast a click on a control", async () => {
      await tab("Findings").focus();
      await keyboard.press(" ");
      await page.getByRole("tab", { name: "Findings", selected: true }).waitFor();
      assert.equal((await inspector.api("status")).playing, false);
      await page.getByRole("slider", { name: "Height of the cut-away" }).click();
      await keyboard.press("ArrowRight");
      await inspector.at(1050);
      const speed = page.getByRole("combobox", { name: "Speed" });
      await speed.dispatchEvent("pointerdown");
      await speed.focus();
      await keyboard.press("ArrowRight");
      await inspector.at(1100);
      assert.equal(await speed.inputValue(), "1");
    });

    await context.test("a finding shows its own entity, or says that it is gone", async () => {
      await page
        .getByRole("button", { name: /nowhere/ })
        .first()
        .click();
      await details.getByText(/is gone|Nothing is selected/).waitFor();
      await page.getByText(/is gone/).waitFor();
      await page
        .getByRole("button", { name: /target_relay \d+ .*nothing/ })
        .first()
        .click();
      await inspector.shows(longName);
    });

    await context.test("the script follows the selection, and can be searched", async () => {
      await tab("Script").click();
      await inspector.select("escort_zone", "escort_zone");
      await sought(/^\d+escort_zone$/);
      await inspector.select("gate", "gate");
      await sought(/^\d+gate$/);
      await page.getByRole("searchbox", { name: "Search the script" }).fill("is ROLLING");
      await sought("The cart is rolling!");
      await keyboard.press("Enter");
      await sought("The cart is rolling again!");
    });

    await context.test("a narrow window shows script lines, long names and actions", async () => {
      await page.setViewportSize({ width: 960, height: 1000 });
      await inspector.select("relay", longName);
      const box = await page.getByRole("group", { name: "Script" }).boundingBox();
      assert.ok(box && box.width > 650, "a line of 80 characters does not fit");
      assert.equal(await isCutOff(details.getByText("target_relay", { exact: true })), false);
      assert.equal(await isCutOff(details.getByText(`alertentity ${longName}`)), false);
    });

    await context.test("the list of events goes on to the first", async () => {
      await inspector.seek(60_000);
      await tab("Events").click();
      await page.getByRole("searchbox", { name: "Search the events" }).fill("func_timer");
      while (!(await events.getByText("spawn", { exact: true }).isVisible())) {
        await events.evaluate((list) => list.scrollTo(0, list.scrollHeight));
      }
      assert.ok((await events.evaluate((list) => list.scrollHeight / 22)) > 1000);
      await inspector.seek(1000);
    });

    await context.test("an unnamed selection and the fields' help outlast reloads", async () => {
      await details.getByLabel("Show each field's help").check();
      await search.fill("info_notnull");
      await keyboard.press("ArrowDown");
      await keyboard.press("ArrowDown");
      const position = details.getByText("20 300 40").first();
      await position.waitFor();
      const number = await details.locator(".heading-names .faint").innerText();

      writeFileSync(
        map,
        asset("demo.map") + entity({ classname: "info_notnull", origin: "0 300 40" }) + additions.join(""),
      );
      await details
        .locator(".heading-names")
        .getByText(String(Number(number) + 1))
        .waitFor();
      await position.waitFor();
      await page.reload();
      await position.waitFor();
      assert.ok(await details.getByLabel("Show each field's help").isChecked());
    });
  });
});
