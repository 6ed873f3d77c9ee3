"use strict";
// Runs the grammars in the tokeniser that VS Code uses.
var __importDefault = (this && this.__importDefault) || function (mod) {
    return (mod && mod.__esModule) ? mod : { "default": mod };
};
Object.defineProperty(exports, "__esModule", { value: true });
const strict_1 = __importDefault(require("node:assert/strict"));
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const node_test_1 = require("node:test");
const vscode_oniguruma_1 = require("vscode-oniguruma");
const vscode_textmate_1 = require("vscode-textmate");
const ROOT = (0, node_path_1.join)(__dirname, "..", "..");
const registry = new vscode_textmate_1.Registry({
    onigLib: (0, vscode_oniguruma_1.loadWASM)((0, node_fs_1.readFileSync)(require.resolve("vscode-oniguruma/release/onig.wasm"))).then(() => ({
        createOnigScanner: vscode_oniguruma_1.createOnigScanner,
        createOnigString: vscode_oniguruma_1.createOnigString,
    })),
    loadGrammar: (scope) => {
        const path = (0, node_path_1.join)(ROOT, "syntaxes", `${scope.replace("source.spritefx.", "")}.json`);
        return Promise.resolve((0, vscode_textmate_1.parseRawGrammar)((0, node_fs_1.readFileSync)(path, "utf8"), path));
    },
});
/** The innermost scope of each piece of text, and whether every block was closed. */
async function tokenise(text) {
    const grammar = await registry.loadGrammar("source.spritefx.effect");
    (0, strict_1.default)(grammar);
    const scopes = new Map();
    let state = vscode_textmate_1.INITIAL;
    for (const line of text.split("\n")) {
        const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
        for (const token of tokens) {
            scopes.set(line.slice(token.startIndex, token.endIndex), token.scopes.at(-1));
        }
        state = ruleStack;
    }
    return { scopes, isClosed: state.depth === 1 };
}
void (0, node_test_1.test)("the header is YAML and a program is GLSL", async () => {
    const { scopes, isClosed } = await tokenise(`CCEffect %{
  - vert: sprite-vs:vert # 顶点
    properties: &shared { gain: { value: -0.5, editor: { tooltip: "a # b", slide: true } } }
}%
CCProgram sprite-vs %{
  #include <builtin/uniforms/cc-global>
  #if USE_WAVE
  vec2 wave2 (in float x) { return cc_time.xy * 1e-3; } // 波浪
}%`);
    const expected = {
        vert: "entity.name.tag",
        "sprite-vs:vert": "string.unquoted",
        "# 顶点": "comment.line.number-sign",
        "&shared": "variable.other.anchor",
        "-0.5": "constant.numeric",
        '"a # b"': "string.quoted",
        true: "constant.language",
        "sprite-vs": "entity.name.type.program",
        "<builtin/uniforms/cc-global>": "string.quoted.include",
        "#if": "keyword.control.directive",
        USE_WAVE: "variable.other.constant",
        vec2: "storage.type",
        wave2: "entity.name.function",
        in: "storage.modifier",
        cc_time: "variable.language",
        "1e-3": "constant.numeric",
        "// 波浪": "comment.line.double-slash",
    };
    strict_1.default.deepEqual(Object.fromEntries(Object.keys(expected).map((text) => [text, scopes.get(text)])), expected);
    (0, strict_1.default)(isClosed);
});
void (0, node_test_1.test)("every block of the library's effects ends", async () => {
    const library = (0, node_path_1.join)(ROOT, "..", "..", "shaders");
    const effects = (0, node_fs_1.readdirSync)(library).filter((name) => name.endsWith(".effect"));
    strict_1.default.notEqual(effects.length, 0);
    for (const name of effects) {
        const { scopes, isClosed } = await tokenise((0, node_fs_1.readFileSync)((0, node_path_1.join)(library, name), "utf8"));
        (0, strict_1.default)(isClosed && scopes.get("CCProgram") === "storage.type.block", name);
    }
});
