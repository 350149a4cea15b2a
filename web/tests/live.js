// The page of a game server that is frozen, and then stopped.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { program, scratchFolder, visit } from "./harness.js";

test("the page says what a live server is doing, and offers only what applies", async (context) => {
  const map = fileURLToPath(new URL("../../assets/demo.map", import.meta.url));
  const options = ["--game", "arena", "--port", "0", "--inspect", "0", "--allow-pokes"];
  const server = spawn(program, ["serve", map, ...options, "--home", scratchFolder(context)], {
    stdio: ["ignore", "ignore", "pipe"],
  });
  const ended = once(server, "exit");
  const stop = async () => {
    server.kill("SIGCONT");
    server.kill("SIGINT");
    await ended;
  };
  let url;
  for await (const line of createInterface({ input: server.stderr })) {
    url = /inspector is at (\S+)/.exec(line)?.[1];
    if (url) break;
  }
  server.stderr.resume();

  await visit({ url: url ?? assert.fail("gentity serve ended at once"), stop }, async (inspector) => {
    const header = inspector.page.getByRole("banner");
    const live = header.getByText("Live", { exact: true });
    const use = inspector.button("Use");
    await inspector.select("func_door", "hut_door");
    await live.waitFor();
    await use.waitFor();
    for (const name of ["Play", "Grenade", "Air strike"]) assert.equal(await inspector.button(name).count(), 0);

    server.kill("SIGSTOP");
    await header.getByText("not responding").waitFor();
    assert.deepEqual([await live.count(), await use.count()], [0, 0]);
    server.kill("SIGCONT");
    await live.waitFor();

    await stop();
    await header.getByText("has stopped").waitFor();
    assert.deepEqual([await live.count(), await use.count()], [0, 0]);
  });
});
