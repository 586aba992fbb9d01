// `npm run build`: the site in dist/ and the JavaScript API in lib/.

import { buildSite } from "./site.mjs";
import { buildApi } from "./wasm.mjs";

await Promise.all([buildSite(), buildApi()]);
