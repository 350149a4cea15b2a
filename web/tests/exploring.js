// Where a team can go, a route, and the tab with the wins and what goes wrong.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { inspect, scratchFolder } from "./harness.js";

const markup = "<img src=x onerror=alert(1)>";
/** In units a second, with no sprint. */
const runningSpeed = 256;

/** @param {string} name */
const asset = (name) => readFileSync(new URL(`../../assets/${name}`, import.meta.url), "utf8");

test("routes and exploring", async (context) => {
  const folder = scratchFolder(context);
  const [map, script] = [join(folder, "depot.map"), join(folder, "depot.script")];
  writeFileSync(map, asset("demo.map").replace("the depot gate", markup));
  // Building the nest now takes the escort's trigger away, so the cart can no longer arrive.
  const mistake = "setstate nest_gun default\ntrigger escort_zone vanish";
  const vanish = "escort_zone\n{\ntrigger vanish\n{\nremove\n}";
  writeFileSync(
    script,
    asset("demo.script").replace("setstate nest_gun default", mistake).replace("escort_zone\n{", vanish),
  );

  await inspect([map, "--game", "et"], async (inspector) => {
    const { page, view } = inspector;
    await inspector.seek(1000);
    await inspector.button("Top").click();
    await inspector.button("Show the whole map").click();

    await context.test("the team's ground is drawn, and taken away again", async () => {
      const { x, y, width, height } = (await view.boundingBox()) ?? assert.fail("no view");
      const middle = () =>
        page.screenshot({ clip: { x: x + width / 2 - 40, y: y + height / 2 - 40, width: 80, height: 80 } });
      /** @param {(picture: Buffer) => boolean} fits */
      const until = async (fits) => {
        for (let tries = 0; !fits(await middle()); ++tries) assert.ok(tries < 100, "the picture stays as it is");
      };
      await inspector.drawn();
      await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
      const bare = await middle();
      await inspector.button("Reach").click();
      await page.getByRole("group", { name: "The team's ground" }).getByText("Pits: 0").waitFor();
      await until((picture) => !picture.equals(bare));
      await inspector.button("Reach").click();
      await until((picture) => picture.equals(bare));
    });

    await context.test("two clicks give a route and its time", async () => {
      const { width, height } = (await view.boundingBox()) ?? assert.fail("no view");
      await inspector.button("Route").click();
      await view.click({ position: { x: width / 2 - 70, y: height / 2 - 20 } });
      await page.getByText("Click where the route ends.").waitFor();
      const [request] = await Promise.all([
        page.waitForRequest("**/api/route?*"),
        view.click({ position: { x: width / 2 + 40, y: height / 2 - 20 } }),
      ]);
      const readout = page.getByRole("group", { name: "The route" });
      const shown = Number(/([\d.]+) s/.exec(await readout.getByText(/The route takes/).innerText())?.[1]);
      const [from, to] = ["from", "to"].map((end) => parseFloat(new URL(request.url()).searchParams.get(end) ?? ""));
      const straight = (Number(to) - Number(from)) / runningSpeed;
      assert.ok(shown > straight - 0.2 && shown < straight + 1.5, `${shown} s, and ${straight} s in a straight line`);
      await inspector.button("Hide the route").click();
      await readout.waitFor({ state: "detached" });
    });

    await context.test("a click on a win plays it", async () => {
      await page.getByRole("tab", { name: "Explore" }).click();
      await page.getByRole("button", { name: markup }).first().waitFor();
      assert.equal(await page.locator("img[onerror]").count(), 0);
      await page.getByRole("button", { name: /The Allies win in/ }).click();
      await inspector.button("Pause").waitFor();
      await page
        .locator(".walkthrough[aria-current=true]")
        .getByRole("button", { name: /^Go to the win/ })
        .click();
      await page.getByText(/^Won by allies/).waitFor();
    });

    await context.test("a dead end opens where it goes wrong, and the timeline comes back", async () => {
      await page
        .locator(".walkthrough", { hasText: "dead-end" })
        .getByRole("button", { name: /^Go to where it goes wrong/ })
        .first()
        .click();
      await page.getByText(/^Path dead-end/).waitFor();
      await page.getByRole("tab", { name: "Events" }).click();
      await inspector.question("gun nest", "have built the gun nest");
      await inspector.button("Leave the path").click();
      await inspector.at(1000);
    });
  });
});
