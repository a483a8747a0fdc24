import { test } from "node:test";
import { Viewer, assertAny, launchFirefox } from "./support/viewer.js";

test("the page starts in Firefox and compares an example", async (context) => {
  const browser = await launchFirefox();
  context.after(() => browser.close());
  const viewer = await new Viewer(await browser.newPage()).open();
  await viewer.click(".examples button", "Two drivers, one CPU");
  await viewer.click("#differences a", "Double precision");
  assertAny(await viewer.texts("tr.open .marked"), /CL_BUILD_PROGRAM_FAILURE/);
});
