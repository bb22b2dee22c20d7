import js from "@eslint/js";
import globals from "globals";
import { cycles } from "./scripts/lint/cycles.js";
import { layers } from "./scripts/lint/layers.js";

export default [
  { ignores: ["build/", "dist/"] },
  js.configs.recommended,
  {
    plugins: { furiko: { rules: { cycles, layers } } },
    rules: {
      "furiko/cycles": "error",
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    files: ["rigs/**", "web/**"],
    rules: { "furiko/layers": "error" },
  },
  {
    files: ["web/**", "tests/**", "scripts/bench/**"],
    languageOptions: { globals: globals.browser },
  },
  { files: ["scripts/**", "tests/**"], languageOptions: { globals: globals.node } },
];
