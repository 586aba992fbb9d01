/** KaTeX with its fonts: a chunk of its own, loaded after the page first works. */

import "katex/dist/katex.min.css";

export { render, renderToString } from "katex";
