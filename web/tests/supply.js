// The second argument is a recording of a round of Supply Depot that the Allies win.
import assert from "node:assert/strict";
import { test } from "node:test";

import { inspect } from "./harness.js";

test("a round of Supply is scrubbed, questioned and played on from", () =>
  inspect([process.argv[3] ?? ""], async (inspector) => {
    await inspector.select("script_mover truck", "truck");
    await inspector.expectSameStateAfterScrubbing(0.5, 0.9);

    await inspector.command("seek", () => inspector.button("Go to the end").click());
    await inspector.page.getByText("Won by allies").first().waitFor();
    await inspector.question("round_end", "won by allies");
    assert.match(await inspector.causes.innerText(), /wm_endround[^]*truck[^]*followspline[^]*An input/);

    await inspector.scrub(0.5, 0.06);
    await inspector.select("script_mover truck", "truck");
    await inspector.button("Top").click();
    await inspector.callAirStrike();
    assert.equal((await inspector.api("status")).outcome, undefined);
  }));
