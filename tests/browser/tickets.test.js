// The small tickets of the importer's tests, pasted as people paste them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { example, project } from "./support/files.js";
import { assertAny, viewerTests } from "./support/viewer.js";

const test = viewerTests();

/** @param {string} name */
function ticket(name) {
  return readFileSync(project(`shared/tests/import/fixtures/tickets/${name}`), "utf8");
}

test("each ticket gives its right result on the first screen", async (viewer) => {
  for (const line of ticket("expected.tsv").trimEnd().split("\n").slice(1)) {
    const [file, state, , id, , words] = line.split("\t");
    await viewer.paste(ticket(file));
    assert.deepEqual(await viewer.textsInView("#health .state"), [state], file);
    const shown = (await viewer.textsInView(`#health, [data-finding="${id}"]`)).join("\n");
    words.split("|").forEach((part) => assert.ok(shown.includes(part), `${file} lacks "${part}" in:\n${shown}`));
    await viewer.forget();
  }
});

test("a finding leads to its property, and Back and a saved page keep it", async (viewer) => {
  await viewer.paste(ticket("buffer-above-limit.txt"));
  await viewer.click("#findings .title a");
  assert.deepEqual(Object.keys(await viewer.rows("tr.open")), ["CL_DEVICE_MAX_MEM_ALLOC_SIZE"]);
  await viewer.back();
  await viewer.open(await viewer.download("#save"));
  assertAny(await viewer.textsInView("#health"), /asked for 256\.7 MiB/);
});

test("beside another report, each has its own first sentence and the broken one leads", async (viewer) => {
  await viewer.drop(example("h100"));
  await viewer.paste(ticket("amd-empty-polaris.txt"));
  assert.deepEqual(await viewer.textsInView("#health .state"), ["broken", "works"]);
});
