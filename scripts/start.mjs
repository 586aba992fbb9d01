// `npm start`: builds the page and opens it. Arguments go to the `smolab` command.

import { buildSite } from "./site.mjs";

await buildSite();
await import("../bin/smolab.mjs");
