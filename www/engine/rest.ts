/** The rare half of the page's wasm module, which scripts/split.mjs keeps out of the first load. */

import restUrl from "../../build/page/rest.bin?url";

/** When it is fetched if nobody has stirred by then, so that the page then works offline. */
const PREFETCH_MS = 3000;
/** A module that exports the one function that it imports, since a table takes only wasm functions. */
const WRAPPER = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 2, 5, 1, 0, 0, 0, 0, 7, 4, 1, 0, 0, 0];

let first: WebAssembly.Exports | undefined;
let isJoined = false;
let compiling: Promise<WebAssembly.Module> | undefined;

const imports = (): WebAssembly.Imports => ({ first: first ?? {} });

/** Fetches the rest in the background. It never fails: what needs the rest without it tries again. */
export async function loadRest(): Promise<void> {
  if (isJoined) return;
  compiling ??= fetch(restUrl)
    .then((response) => response.arrayBuffer())
    .then((bytes) => WebAssembly.compile(bytes));
  try {
    await WebAssembly.instantiate(await compiling, imports());
    isJoined = true;
  } catch {
    compiling = undefined;
  }
}

/** For a rare function that is called before the rest has come. Wasm cannot wait for a promise, so this blocks. */
function loadRestNow(): void {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", restUrl, false);
    // A blocking request gives only text, and this character set keeps each byte in a character's low half.
    request.overrideMimeType("text/plain; charset=x-user-defined");
    request.send();
    const bytes = Uint8Array.from(request.responseText, (character) => character.charCodeAt(0));
    new WebAssembly.Instance(new WebAssembly.Module(bytes), imports());
    isJoined = true;
  } catch (error) {
    // Rust has been left in mid-call, which only the recovery from a trap mends.
    throw new WebAssembly.RuntimeError(`the rest of the module did not load: ${error}`);
  }
}

/** Readies the first part for the rest, and fetches that at the first sign of use. */
export function expectRest(exports: WebAssembly.Exports): void {
  first = exports;
  // The one-file page's module is whole.
  isJoined = !(exports.link instanceof WebAssembly.Table);
  if (!(exports.link instanceof WebAssembly.Table)) return;
  const wrapper = new WebAssembly.Instance(new WebAssembly.Module(Uint8Array.from(WRAPPER)), {
    "": { "": loadRestNow },
  });
  exports.link.set(0, wrapper.exports[""]);
  for (const type of ["pointermove", "pointerdown", "keydown", "dragenter"])
    addEventListener(type, loadRest, { once: true, capture: true });
  setTimeout(loadRest, PREFETCH_MS);
}
