import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { VIEWER, example, project, variant, write } from "./support/files.js";
import { assertAny, viewerTests } from "./support/viewer.js";

const test = viewerTests();
const [pocl, rusticl] = ["pocl-3.1", "rusticl"].map((name) => variant(name, name));

test("a pasted clinfo dump, saved and reopened offline, shows the same rows in the same view", async (viewer) => {
  const dump = execFileSync("clinfo", { env: { ...process.env, OCL_ICD_VENDORS: "/etc/OpenCL/vendors/pocl.icd" } });
  await viewer.paste(`It only fails on my laptop:\n\`\`\`\n$ clinfo\n${dump}\`\`\`\nAny idea?`);
  await viewer.drop(rusticl);
  await viewer.tab("Extensions");
  await viewer.fill("#search", "cl_khr");
  const [rows, columns] = [await viewer.rows(), await viewer.columns()];
  assert.match(rows.cl_khr_fp64.join("|"), /^yes.*\|no$/);
  const saved = await viewer.download("#save");

  await viewer.page.setOfflineMode(true);
  await viewer.open(saved);
  assert.deepEqual(await viewer.rows(), rows);
  assert.deepEqual(await viewer.columns(), columns);
  assert.equal(statSync(await viewer.download("#save")).size, statSync(saved).size);

  await viewer.open();
  await viewer.forget();
  await viewer.drop(saved);
  assert.deepEqual([await viewer.rows(), await viewer.columns()], [rows, columns]);
});

test("a page of release 0.1 gives its reports, and its view still means the same", async (viewer) => {
  const fixture = project("tests/fixtures/page-version-1.html");
  await viewer.drop(fixture);
  assert.deepEqual(await viewer.texts("#reports span"), ["Before installing Mesa and After installing Mesa"]);
  const data = /id="clscope-saved">[^<]*/;
  const [saved] = readFileSync(fixture, "utf8").match(data) ?? [""];
  await viewer.open(write("old.html", readFileSync(VIEWER, "utf8").replace(data, saved)));
  assert.deepEqual(Object.keys(await viewer.rows("tr.open")), ["platform-order"]);
});

test("what a later release added is shown, and survives saving", async (viewer) => {
  const report = JSON.parse(readFileSync(example("before-mesa"), "utf8"));
  await viewer.drop(...[1, 2].map((novel) => write(`${novel}.json`, JSON.stringify({ ...report, novel }))));
  await viewer.open(await viewer.download("#save"));
  await viewer.tab("From a later release");
  assert.deepEqual(await viewer.rows(), { "addition/novel": ["1", "2"] });
});

test("a loaded report downloads as the same JSON", async (viewer) => {
  await viewer.drop(example("h100"));
  await viewer.click("#reports");
  const [downloaded, original] = [await viewer.download("dialog button", "Download JSON"), example("h100")];
  assert.deepEqual(JSON.parse(readFileSync(downloaded, "utf8")), JSON.parse(readFileSync(original, "utf8")));
});

test("markup in a report or a file name stays text, also after saving", async (viewer) => {
  const markup = '</script><img src="x.png" onerror="document.title=1"> id="clscope-saved">';
  await viewer.drop(variant("pocl-3.1", "<img src=y>.json", { CL_DEVICE_NAME: `${markup}\u202e` }), rusticl);
  const check = async () => {
    await viewer.tab("Properties");
    assert.equal((await viewer.rows()).CL_DEVICE_NAME[0], `${markup}\\u{202e}`);
    assertAny(await viewer.columns(), /^<img src=y>\.json$/);
    await viewer.tab("Summary");
    assert.deepEqual(await viewer.texts("img"), []);
    assert.equal(await viewer.page.title(), "clscope");
  };
  await check();
  await viewer.open(await viewer.download("#save"));
  await check();
});

test("the security policy stops a request that a script does make", async (viewer) => {
  let requests = 0;
  const server = createServer((_, response) => response.end(String(++requests)));
  await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(null)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await viewer.page.evaluate((url) => fetch(url, { mode: "no-cors" }).catch(() => {}), `http://127.0.0.1:${port}/`);
  server.close();
  assert.equal(requests, 0);
  await viewer.until(async () => viewer.faults.length > 0);
  assertAny(viewer.faults.splice(0), /Content Security Policy/);
});

test("the page is at most 1.5 MB without its examples", async (viewer) => {
  const examples = (await viewer.texts('script[id^="example-"]')).join("");
  assert.ok(statSync(VIEWER).size - examples.length <= 1_500_000);
});
