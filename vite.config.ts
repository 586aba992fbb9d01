import { readFileSync, writeFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";
import { split, stripped } from "./scripts/split.mjs";

/**
 * Parts of the names of the Rust functions that stay out of the first load: all that the opening example does not need
 * to be drawn and stepped. A wrong guess costs time, never correctness. tests/e2e/layout.spec.ts checks it.
 */
const RARE = [
  // The Margin, Kernel and Test panels, and the other tasks' figures.
  // Their layers are called for every plot, and return at once.
  /^(?!.*::(test_points|other_fits|under|over)::h).*(study|views::test)/,
  /TestEdit|tune|assessment|views::(regions|race|sum|progress)|session::race/,
  // The Theory panel, lessons and exports.
  /derivation|matrices|quantity|worksheet|explain::(script|export)|qr_?code|::qp/i,
  // Reading scenes and links.
  /data::link|miniz|from_json|serde_json::(de|read|lexical)|serde_path_to_error|gallery::shapes|Pick/,
  // What plain SMO cannot finish within a frame.
  /solver::fast|expansion::(grid|rough|tree)|task::nu/,
  // The shell's calls, but for those that every scene makes.
  /^lab_(?!(new|draw|send|snapshot|scene|sceneNumber|fingerprint|forgetUndo|account|row|hit|locate|project|play|playFor|published|suitableKernel|tubeKnob|testFacts)\b)/,
];

/** Writes the page's module as its first load and the rest, or whole where the page is one file. */
const splitModule = (isWhole: boolean): Plugin => ({
  name: "split-module",
  buildStart() {
    const module = readFileSync("build/page/smolab_bg.wasm");
    const { first, rest } = isWhole
      ? { first: stripped(module), rest: "" }
      : split(module, (name) => RARE.some((pattern) => pattern.test(name)));
    writeFileSync("build/page/first.wasm", first);
    writeFileSync("build/page/rest.bin", rest);
  },
});

/** KaTeX lists three formats of each font. Every browser with wasm SIMD reads the first. */
const woff2Only: Plugin = {
  name: "woff2-only",
  enforce: "pre",
  transform: (code, id) =>
    id.endsWith("katex.min.css") ? code.replace(/,url\([^)]*\) format\("(woff|truetype)"\)/g, "") : undefined,
};

// `--mode single` makes the whole product as one file.
export default defineConfig(({ mode }) => ({
  base: "./",
  plugins: mode === "single" ? [splitModule(true), woff2Only, viteSingleFile()] : [splitModule(false), woff2Only],
  logLevel: "warn",
  build: { outDir: mode === "single" ? "build/single" : "dist", target: "es2022", reportCompressedSize: false },
}));
