import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { NEEDS, example, newFolder, probe, project, variant, write } from "./support/files.js";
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
  assert.deepEqual(await viewer.texts("#reports span"), ["NVIDIA H100 80GB HBM3 and packed.gz"]);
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

test("a zip gives its reports and its needs, and a folder is told what to do", async (viewer) => {
  const zip = join(newFolder(), "attached.zip");
  const files = [variant("pocl-3.1", "a.json"), variant("rusticl", "b.json"), write("notes.txt", "hello"), write("n.toml", NEEDS)];
  execFileSync("python3", ["-m", "zipfile", "--create", zip, ...files]);
  await viewer.drop(zip, newFolder());
  assert.deepEqual(await viewer.texts("#reports span"), ["a.json and b.json"]);
  assert.deepEqual(await viewer.texts("#needs summary .outcome"), ["met", "unmet"]);
  assert.match((await viewer.texts(".problems li")).join(), /^folder-\w+ was not loaded: it is a folder; drop the files in it, or a zip of it\.$/);
});

test("a new report opens on the first screen, whatever was searched", async (viewer) => {
  await viewer.drop(example("h100"));
  await viewer.tab("Extensions");
  await viewer.fill("#search", "fp64");
  await viewer.paste(readFileSync(project("shared/tests/import/fixtures/tickets/amd-empty-polaris.txt"), "utf8"));
  assert.deepEqual(await viewer.textsInView("#health .state"), ["broken", "works"]);
});

test("where the clipboard is closed, Paste offers a field", async (viewer) => {
  await viewer.drop(example("h100"));
  await viewer.page.evaluate(() => void (navigator.clipboard.readText = () => Promise.reject(new Error("closed"))));
  await viewer.click(".bar .paste");
  await viewer.page.type("#pasted", "Platform #0: Acme\n `-- Device #0: Acme GPU\n");
  await viewer.click("dialog button", "Add");
  assert.deepEqual(await viewer.texts("#reports span, dialog"), ["H100 and Acme GPU"]);
});
