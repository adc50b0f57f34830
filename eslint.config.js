import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target"] },
  js.configs.recommended,
  { files: ["app/web/**", "site/web/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["app/tests/**", "site/tests/**", "scripts/**"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
