import js from "@eslint/js";

const globals = { console: "readonly", process: "readonly", performance: "readonly" };

export default [
  js.configs.recommended,
  { languageOptions: { globals } },
  // These are parts of one script, and the type checker sees them together.
  {
    files: ["bench/page/**", "examples/**", "crates/**"],
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
  },
];
