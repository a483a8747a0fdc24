// Follows wasm-bindgen's glue in one inline module, since a page on file:// can fetch nothing.
const packed = Uint8Array.from(atob(document.getElementById("clscope-wasm").textContent), (byte) => byte.charCodeAt(0));
const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
await __wbg_init({ module_or_path: new Response(unpacked).arrayBuffer() });
