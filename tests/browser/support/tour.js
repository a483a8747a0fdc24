import { NEEDS, example, fleetWithASlowNode, twoDevices, variant, write } from "./files.js";

/**
 * Goes through every view of the page, and calls `visit` at each.
 * @param {import("./viewer.js").Viewer} viewer @param {(name: string) => Promise<void>} visit
 */
export async function tour(viewer, visit) {
  await visit("empty");
  await viewer.drop(variant("pocl-3.1", "PoCL 3.1"), write("notes.txt", ""));
  await visit("overview");
  await viewer.drop(variant("h100", "H100"));
  await visit("summary");
  await viewer.click('[data-finding="capabilities-differ"] a');
  await visit("rows behind");
  await viewer.back();
  await viewer.click('[data-finding="sampler-differs"] a');
  await visit("staircase");
  await viewer.drop(variant("rusticl", "rusticl"));
  for (const tab of ["Set-up", "Properties", "Extensions", "Image formats", "Checks", "Behaviour", "Speed", "Precision"]) {
    await viewer.tab(tab);
    await visit(tab);
  }
  for (const [name, opener] of [["function", '[data-key$="/sin"] button'], ["column", "button.column"], ["reports", "#reports"]]) {
    await viewer.click(opener);
    if (name === "function") await viewer.click("dialog summary");
    await visit(name);
    await viewer.closeDialog();
  }
  await viewer.tab("Summary");
  await viewer.drop(write("needs.toml", NEEDS));
  await visit("needs");
  await viewer.fill("#search", "fp64");
  await visit("search");
  await viewer.fill("#search", "");
  await viewer.drop(variant("springs-pocl", "run on PoCL"), variant("springs-rusticl", "run on rusticl"));
  await viewer.tab("Program");
  await visit("program");
  await viewer.forget();
  await viewer.drop(example("replay-pocl"), example("replay-h100"));
  await visit("replay summary");
  await viewer.tab("Program");
  await visit("replay");
  await viewer.forget();
  await viewer.drop(twoDevices(["pocl-3.1", "h100"]));
  await viewer.tab("Speed");
  await visit("two speeds");
  await viewer.forget();
  await viewer.drop(...fleetWithASlowNode());
  await visit("fleet");
  await viewer.tab("Speed");
  await visit("fleet speed");
}
