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
        files: ["editors/vscode/**/*.ts"],
        languageOptions: { parserOptions: { project: "../../editors/vscode/tsconfig.json" } },
    },
    {
        files: ["src/game/script/*.ts", "src/game/script/2.x/*.ts"],
        rules: {
            "no-restricted-syntax": [
                "error",
                {
                    selector: ":matches(ForStatement, ForOfStatement, ForInStatement) > .body :function",
                    message: "Creator 2.4's compiler mixes up its temporaries in a loop that holds a function.",
                },
            ],
        },
    },
);
