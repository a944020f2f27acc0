import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

const asMarkup = { message: "A program's output must stay text." };

export default defineConfig({ ignores: ["out"] }, {
  files: ["**/*.ts"],
  extends: [typescript.configs.strictTypeChecked],
  languageOptions: { parserOptions: { projectService: true } },
  rules: {
    "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
    "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
    "no-restricted-properties": [
      "error",
      ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property, ...asMarkup })),
    ],
  },
});
