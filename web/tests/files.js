// A map and script on disk, with a fault, and with names that look like markup.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";

import { inspect, scratchFolder } from "./harness.js";

const markup = "<img src=x onerror=alert(1)>";

/** @param {string} name */
const asset = (name) => readFileSync(new URL(`../../assets/${name}`, import.meta.url), "utf8");

/**
 * A page of another site, in the same browser, tries to read the level and to step it.
 * @param {import("./harness.js").Inspector} inspector
 */
async function expectOtherSiteToFail(inspector) {
  const site = createServer((_, response) => response.end("<!doctype html>")).listen(0, "127.0.0.1");
  await once(site, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (site.address());
  const before = await inspector.api("status");
  const page = await (inspector.page.context().browser() ?? assert.fail()).newPage();
  try {
    await page.goto(`http://127.0.0.1:${port}/`);
    const read = await page.evaluate(async (url) => {
      const json = { "Content-Type": "application/json" };
      await fetch(`${url}api/step`, { method: "POST", mode: "no-cors", body: "{}" }).catch(() => undefined);
      await fetch(`${url}api/step`, { method: "POST", headers: json, body: "{}" }).catch(() => undefined);
      return fetch(`${url}api/status`).then(
        (reply) => reply.text(),
        () => "refused",
      );
    }, inspector.url);
    assert.equal(read, "refused");
    assert.equal((await inspector.api("status")).frame, before.frame);
  } finally {
    await page.close();
    site.close();
  }
}

test("a finding leads to its line, and saving reloads", async (context) => {
  const folder = scratchFolder(context);
  const [map, script] = [join(folder, "depot.map"), join(folder, "depot.script")];
  const source = `${asset("demo.map")}{\n"classname" "info_notnull"\n"targetname" "${markup}"\n"origin" "0 0 40"\n}\n`;
  const mended = asset("demo.script").replace("wm_setwinner 0", `wm_announce "${markup}"`);
  writeFileSync(map, source);
  writeFileSync(script, mended.replace("trigger cart escorted", "trigger kart escorted"));

  await inspect([map, "--game", "et", "--script", script], async (inspector) => {
    const { page, details } = inspector;
    await inspector.scrub(0.1, 0.1);
    await inspector.question("announce", markup);
    await inspector.select("onerror", markup);
    assert.equal(await page.locator("img[onerror]").count(), 0);

    await page.getByRole("tab", { name: "Findings" }).click();
    await page.getByRole("button", { name: /kart/ }).first().click();
    await page.locator(".line.sought").filter({ hasText: "trigger kart escorted" }).waitFor();

    await inspector.select("script_mover", "cart");
    await page.getByRole("searchbox", { name: "Search the script" }).fill("kart");
    writeFileSync(script, mended);
    await page.locator(".line.sought").filter({ hasText: "trigger cart escorted" }).waitFor();
    await details.getByRole("region", { name: "Wiring" }).getByText("trigger escorted").waitFor();

    writeFileSync(map, source.slice(0, source.indexOf("( ") + 4));
    await page
      .getByRole("alert")
      .filter({ hasText: /depot\.map:\d+/ })
      .waitFor();
    writeFileSync(map, source);
    await page.getByRole("alert").waitFor({ state: "detached" });

    writeFileSync(script, mended.replace("}", ""));
    await page
      .getByRole("alert")
      .filter({ hasText: /depot\.script:\d+/ })
      .waitFor();
    writeFileSync(script, mended);
    await page.getByRole("alert").waitFor({ state: "detached" });

    await expectOtherSiteToFail(inspector);
  });
});
