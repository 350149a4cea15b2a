import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";

import { inspect, program, scratchFolder } from "./harness.js";

test("the built-in level is watched, questioned and poked", async (context) => {
  const folder = scratchFolder(context);
  const [recorded, downloaded] = [join(folder, "recorded.rec"), join(folder, "downloaded.rec")];
  /** @type {unknown} */
  let hash;

  await inspect(["--record", recorded], async (inspector) => {
    const { page, details, causes } = inspector;

    // From the list, and then by a click on where the camera has gone.
    await inspector.select("script_mover", "cart");
    await inspector.button("Select nothing").click();
    await inspector.view.click();
    await details.getByRole("heading", { name: "cart", exact: true }).waitFor();
    await details.getByRole("region", { name: "Wiring" }).getByText("trigger escorted").waitFor();
    await details.getByLabel("Show each field's help").check();
    await details.getByText("What accum reads and changes.").waitFor();

    await inspector.expectSameStateAfterScrubbing(0.75, 0.3);
    await page.getByRole("tab", { name: "Script" }).click();
    await details.getByRole("region", { name: "Script" }).getByRole("button", { name: /^line/ }).click();
    await page.locator(".line.current.sought").filter({ hasText: "gotomarker before_gate" }).waitFor();
    await page.getByRole("tab", { name: "Performance" }).click();
    await page
      .getByRole("figure", { name: "Frame cost" })
      .getByText(/\d [µm]s peak/)
      .waitFor();

    await page.getByRole("tab", { name: "Events" }).click();
    await inspector.command("seek", () => inspector.button("Go to the end").click());
    await inspector.question("round_end", "won by allies");
    assert.match(await causes.innerText(), /wm_endround[^]*cart_delivered[^]*trigger escorted[^]*touch[^]*An input/);

    await inspector.scrub(0.5, 0.1);
    await inspector.select("Anton", "Anton");
    await inspector.button("Top").click();
    await inspector.callAirStrike();
    await inspector.command("seek", () => inspector.button("Go to the end").click());
    await inspector.question("die Anton", "air_strike");

    ({ hash } = await inspector.api("hash"));
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("link", { name: "Recording" }).click(),
    ]);
    await download.saveAs(downloaded);
  });

  for (const file of [recorded, downloaded]) {
    assert.match(
      execFileSync(program, ["replay", file, "--json"], { encoding: "utf8" }),
      new RegExp(`"hash":"${String(hash)}"`),
    );
  }
});
