// No work is lost, in either browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe } from "node:test";
import { NEEDS, variant } from "./support/files.js";
import { assertAny, viewerTests } from "./support/viewer.js";

const [pocl, h100, rusticl, intel] = ["pocl-3.1", "h100", "rusticl", "intel-cpu"].map((name) => variant(name, name));
const dump = (/** @type {string} */ platform) => `Platform #0: ${platform}\n \`-- Device #0: GPU\n`;

for (const browser of /** @type {const} */ (["Chromium", "Firefox"])) {
  describe(browser, () => {
    const test = viewerTests(browser);

    test("a reload keeps the reports, the needs and the view, until all is forgotten", async (viewer) => {
      await viewer.pick(pocl, rusticl);
      await viewer.paste(`\`\`\`toml\n${NEEDS}\n\`\`\``);
      await viewer.click("#differences a", "Double precision");
      const rows = await viewer.rows();
      await viewer.reload();
      assert.deepEqual(await viewer.rows(), rows);
      assertAny(await viewer.texts("tr.open .marked"), /CL_BUILD_PROGRAM_FAILURE/);
      await viewer.tab("Summary");
      await viewer.fill("#search", "fp64");
      assert.deepEqual(await viewer.textsInView("#needs summary .outcome"), ["met", "unmet"]);
      await viewer.forget();
      await viewer.reload();
      assert.deepEqual([await viewer.texts("#reports, #needs"), await viewer.page.evaluate(() => sessionStorage.length)], [[], 0]);
    });

    test("Back just after loading, and Forward, lose nothing", async (viewer) => {
      await viewer.page.goto("about:blank");
      await viewer.open();
      await viewer.pick(pocl, h100);
      // Firefox tells the driver of no navigation for a page that it has kept whole.
      const address = () => viewer.page.evaluate(() => location.protocol).catch(() => "");
      await viewer.page.evaluate(() => history.back());
      await viewer.until(async () => (await address()) === "about:");
      await viewer.page.evaluate(() => history.forward());
      await viewer.until(async () => (await address()) === "file:");
      await viewer.page.waitForSelector("#reports");
      assert.deepEqual(await viewer.texts("#reports span"), ["pocl-3.1 and h100"]);
    });

    test("a name never lands on another machine", async (viewer) => {
      await viewer.pick(pocl, h100);
      await viewer.click("button.column strong", "pocl");
      await viewer.fill("dialog input", "mine\n");
      await viewer.closeDialog();
      await viewer.reload();
      assert.deepEqual(await viewer.texts("#reports span"), ["mine and h100"]);
      await viewer.forget();
      await viewer.pick(rusticl, intel);
      await viewer.back();
      assert.match(viewer.page.url(), /mine/);
      assert.deepEqual(await viewer.texts("#reports span"), ["rusticl and intel-cpu"]);
    });

    test("pastes keep their names when a column moves or goes, and work from a checkbox", async (viewer) => {
      await viewer.paste(dump("One"));
      await viewer.paste(dump("Two"));
      await viewer.page.focus("#differences-only");
      await viewer.paste(dump("Three"));
      await viewer.tab("Properties");
      await viewer.onColumn("GPU (2)", "Move left");
      assert.deepEqual([await viewer.columns(), (await viewer.rows()).CL_PLATFORM_NAME], [["GPU (2)", "GPU", "GPU (3)"], ["Two", "One", "Three"]]);
      await viewer.onColumn("GPU (2)", "Remove");
      assert.deepEqual(await viewer.columns(), ["GPU", "GPU (3)"]);
    });

    test("a saved page has the needs and the view, and keeps what is added to it", async (viewer) => {
      await viewer.pick(pocl, rusticl);
      await viewer.paste(NEEDS);
      await viewer.tab("Checks");
      const rows = await viewer.rows();
      await viewer.open(await viewer.download("#save"));
      assert.deepEqual(await viewer.rows(), rows);
      await viewer.paste(readFileSync(h100, "utf8"));
      await viewer.reload();
      assert.deepEqual(await viewer.texts("#needs summary .outcome"), ["met", "unmet", "met"]);
    });

    test("where storage is refused, the page says so and asks before it is left", async (viewer) => {
      const asks = () => viewer.page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
      await viewer.pick(pocl);
      assert.equal(await asks(), false);
      await viewer.page.evaluate(() => {
        Storage.prototype.setItem = () => {
          throw new DOMException("full", "QuotaExceededError");
        };
      });
      await viewer.pick(h100);
      await viewer.page.waitForSelector("#at-risk");
      assert.equal(await asks(), true);
      await viewer.forget();
      assert.deepEqual([await asks(), await viewer.texts("#at-risk")], [false, []]);
    });
  });
}
