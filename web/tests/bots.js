import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { inspect, launch, program, scratchFolder } from "./harness.js";

test("a playtest's report stands alone, and its command shows the match with its bots", async (context) => {
  const report = join(scratchFolder(context), "report.html");
  const options = ["--bots", "4", "--matches", "2", "--seconds", "20", "--report", report, "--json"];
  const json = execFileSync(program, ["playtest", ...options], { encoding: "utf8" });
  const hash = /"seed":2,"winner":.*?"hash":"(\w+)"/.exec(json)?.[1];

  const browser = await launch();
  let command;
  try {
    const page = await browser.newPage();
    /** @type {string[]} */
    const heard = [];
    page.on("request", (request) => heard.push(request.url()));
    page.on("console", (message) => heard.push(message.text()));
    await page.goto(pathToFileURL(report).href);
    await page.getByText("Bots are not people.").waitFor();
    const traffic = page.getByRole("img", { name: "Traffic" }).locator(".heat1");
    const both = await traffic.getAttribute("d");
    await page.locator("#heat label", { hasText: "axis" }).click();
    assert.notEqual(await traffic.getAttribute("d"), both);
    command = await page.locator("#matches .command").last().innerText();
    assert.deepEqual(heard, [page.url()]);
  } finally {
    await browser.close();
  }

  await inspect([...command.split(" ").slice(2), "--at", "20"], async (inspector) => {
    const { page } = inspector;
    assert.equal((await inspector.api("hash")).hash, hash);
    await inspector.seek(3000);
    await page.getByRole("tab", { name: "Bots" }).click();
    const bots = page.getByRole("table", { name: "The bots" });
    await bots
      .getByRole("cell", { name: /^(travelling|fighting|working|guarding)$/ })
      .first()
      .waitFor();
    await bots.getByRole("button", { name: "bot1", exact: true }).first().click();
    await inspector.shows("bot1");
  });
});
