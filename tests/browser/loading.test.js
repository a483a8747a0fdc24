import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { example, newFolder, probe, variant, write } from "./support/files.js";
import { assertAny, viewerTests } from "./support/viewer.js";

const test = viewerTests();

/** @param {string} driver */
function freshReport(driver) {
  const path = join(newFolder(), `${driver}.json`);
  const variables = { OCL_ICD_VENDORS: `/etc/OpenCL/vendors/${driver}.icd`, RUSTICL_ENABLE: "llvmpipe" };
  probe(["collect", "--functions", "sin,exp", "-o", path], variables);
  return path;
}

test("two fresh reports, dropped on the page, show their differing rows", async (viewer) => {
  await viewer.drop(freshReport("pocl"), freshReport("rusticl"));
  assertAny(await viewer.textsInView("#differences .title"), /Double precision \(fp64\) will not build on rusticl/);

  await viewer.tab("Properties");
  assert.deepEqual(await viewer.columns(), ["pocl.json", "rusticl.json"]);
  const properties = await viewer.rows();
  assert.deepEqual(properties.CL_PLATFORM_NAME, ["Portable Computing Language", "rusticl"]);
  assert.equal(properties.CL_DEVICE_ENDIAN_LITTLE, undefined);
  assert.deepEqual(await viewer.texts('[data-key="CL_PLATFORM_NAME"] .marked'), ["rusticl"]);
  assert.deepEqual(await viewer.texts(".tabs [aria-current] .count"), [String(Object.keys(properties).length)]);

  await viewer.tab("Checks");
  const [onPocl, onRusticl] = (await viewer.rows())["check/fp64"];
  assert.equal(onPocl, "works");
  assert.match(onRusticl, /^no: .*CL_BUILD_PROGRAM_FAILURE/);

  await viewer.tab("Precision");
  assert.match((await viewer.rows())["precision/f32/default/sin"][1], /^≠/);
});

test("a bad file gets a message beside its name, and the loaded reports stay", async (viewer) => {
  await viewer.drop(example("pocl-3.1"), example("rusticl"));
  const differences = await viewer.texts("#differences .title");
  await viewer.drop(
    write("empty.json", ""),
    write("cut.json", readFileSync(example("h100")).subarray(0, 5000)),
    write("future.json", '{"format": "clscope", "version": 99}'),
    write("photo.png", new Uint8Array([0x89, 0x50, 0x4e, 0x47, 0, 0xff])),
    write("huge.json", new Uint8Array(65 << 20)),
  );
  const messages = await viewer.texts(".problems li");
  for (const cause of [/^empty.json .*is empty/, /^cut.json .*cut off/, /^future.json .*version 99/, /^photo.png was not/, /^huge.json .*64 MB/]) {
    assertAny(messages, cause);
  }
  assert.deepEqual(await viewer.texts("#differences .title"), differences);
  await viewer.click(".problems button");
  assert.deepEqual(await viewer.texts(".problems"), []);
});

test("two files of one name both load from the picker", async (viewer) => {
  const chooser = viewer.page.waitForFileChooser();
  await viewer.click("button", "Choose files");
  await (await chooser).accept([variant("pocl-3.1", "report.json"), variant("rusticl", "report.json")]);
  await viewer.page.waitForSelector("#reports");
  await viewer.tab("Properties");
  assert.deepEqual(await viewer.columns(), ["report.json", "report.json (2)"]);
});

test("the Paste button and a gzipped file add to each other", async (viewer) => {
  await viewer.page.evaluate((text) => navigator.clipboard.writeText(text), readFileSync(variant("h100", "a.json"), "utf8"));
  await viewer.click("button", "Paste");
  await viewer.page.waitForSelector("#reports");
  await viewer.drop(write("packed.gz", gzipSync(readFileSync(variant("rusticl", "b.json")))));
  assert.deepEqual(await viewer.texts("#reports span"), ["pasted and packed.gz"]);
});

test("the page from probe view opens with its reports", async (viewer) => {
  const path = join(newFolder(), "page.html");
  probe(["view", variant("pocl-3.1", "old.json"), variant("pocl-7", "new.json"), "-o", path]);
  await viewer.open(path);
  assertAny(await viewer.texts("#differences .title"), /driver's version differs: .* on old.json; .* on new.json/);
});

test("a file that PowerShell saved as UTF-16 loads like any other", async (viewer) => {
  const text = readFileSync(variant("rusticl", "b.json"), "utf8");
  await viewer.drop(variant("pocl-3.1", "a.json"), write("wide.json", Buffer.from(`\ufeff${text}`, "utf16le")));
  assertAny(await viewer.texts("#differences .title"), /Double precision \(fp64\) will not build/);
});
