import { defineConfig, type Plugin } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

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
  plugins: mode === "single" ? [woff2Only, viteSingleFile()] : [woff2Only],
  logLevel: "warn",
  build: { outDir: mode === "single" ? "build/single" : "dist", target: "es2022", reportCompressedSize: false },
}));
