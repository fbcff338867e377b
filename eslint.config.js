import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build*/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["benchmarks/**", "scripts/**", "tests/**"], languageOptions: { globals: globals.node } },
  { files: ["benchmarks/**", "include/**", "tests/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["include/**"],
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Users' names must stay text. Build nodes with dom.js.",
        })),
      ],
    },
  },
];
