// Runs the grammars in the tokeniser that VS Code uses.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createOnigScanner, createOnigString, loadWASM } from "vscode-oniguruma";
import { INITIAL, parseRawGrammar, Registry } from "vscode-textmate";

const ROOT = join(__dirname, "..", "..");

const registry = new Registry({
    onigLib: loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"))).then(() => ({
        createOnigScanner,
        createOnigString,
    })),
    loadGrammar: (scope) => {
        const path = join(ROOT, "syntaxes", `${scope.replace("source.spritefx.", "")}.json`);
        return Promise.resolve(parseRawGrammar(readFileSync(path, "utf8"), path));
    },
});

/** The innermost scope of each piece of text, and whether every block was closed. */
async function tokenise(text: string): Promise<{ scopes: Map<string, string | undefined>; isClosed: boolean }> {
    const grammar = await registry.loadGrammar("source.spritefx.effect");
    assert(grammar);
    const scopes = new Map<string, string | undefined>();
    let state = INITIAL;
    for (const line of text.split("\n")) {
        const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
        for (const token of tokens) {
            scopes.set(line.slice(token.startIndex, token.endIndex), token.scopes.at(-1));
        }
        state = ruleStack;
    }
    return { scopes, isClosed: state.depth === 1 };
}

void test("the header is YAML and a program is GLSL", async () => {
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
    assert.deepEqual(Object.fromEntries(Object.keys(expected).map((text) => [text, scopes.get(text)])), expected);
    assert(isClosed);
});

void test("every block of the library's effects ends", async () => {
    const library = join(ROOT, "..", "..", "shaders");
    const effects = readdirSync(library).filter((name) => name.endsWith(".effect"));
    assert.notEqual(effects.length, 0);
    for (const name of effects) {
        const { scopes, isClosed } = await tokenise(readFileSync(join(library, name), "utf8"));
        assert(isClosed && scopes.get("CCProgram") === "storage.type.block", name);
    }
});
