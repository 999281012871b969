import css from "@eslint/css";
import js from "@eslint/js";
import globals from "globals";

export default [
  { ...js.configs.recommended, files: ["**/*.js"], languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  // The site's scripts share one global scope, since modules do not load from file://.
  { files: ["**/assets/*.js"], languageOptions: { sourceType: "script" } },
  {
    files: ["**/*.css"],
    language: "css/css",
    plugins: { css },
    rules: {
      ...css.configs.recommended.rules,
      // The colours are defined in one file, and used in all.
      "css/no-invalid-properties": ["error", { allowUnknownVariables: true }],
      // `[hidden]` and the rules for print have to win.
      "css/no-important": "off",
      // Newer properties only refine the pages, which are tested in two browsers.
      "css/use-baseline": "off",
    },
  },
];
