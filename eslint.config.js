import js from "@eslint/js";
import globals from "globals";
import { layers } from "./scripts/lint/layers.js";

export default [
  { ignores: ["build/", "dist/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    files: ["web/**"],
    plugins: { furiko: { rules: { layers } } },
    rules: { "furiko/layers": "error" },
  },
  {
    files: ["web/**", "tests/**", "scripts/bench/**"],
    languageOptions: { globals: globals.browser },
  },
  { files: ["scripts/**", "tests/**"], languageOptions: { globals: globals.node } },
];
