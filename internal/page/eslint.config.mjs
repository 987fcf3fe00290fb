// .ci/run installs ESLint outside the tree, and names its folder in $NODE_PATH.
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);

export default [
  require("@eslint/js").configs.recommended,
  {
    languageOptions: { globals: require("globals").browser },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "no-shadow": "error" },
  },
];
