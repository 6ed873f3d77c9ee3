// @ts-check
import { fileURLToPath } from "node:url";
import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import tseslint from "typescript-eslint";

const tsconfigRootDir = fileURLToPath(new URL(".", import.meta.url));

export default defineConfig(
    {
        files: ["**/*.ts"],
        extends: [js.configs.recommended, tseslint.configs.recommendedTypeChecked],
        languageOptions: { parserOptions: { project: "tsconfig.*.json", tsconfigRootDir } },
        rules: { "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_" }] },
    },
    {
        // A component takes from this file the declarations that it uses.
        files: ["**/component/helpers.ts"],
        rules: { "@typescript-eslint/no-unused-vars": "off" },
    },
);
