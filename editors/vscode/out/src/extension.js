"use strict";
// Starts `spritefx lsp`, which does all the work.
Object.defineProperty(exports, "__esModule", { value: true });
exports.activate = activate;
exports.deactivate = deactivate;
const node_path_1 = require("node:path");
const vscode_1 = require("vscode");
const node_1 = require("vscode-languageclient/node");
const LANGUAGES = ["cocos-effect", "cocos-program"];
let client;
/** Restarts wait for each other, since the settings page saves while a path is being typed. */
let restarted = Promise.resolve();
function activate(context) {
    const log = vscode_1.window.createOutputChannel("spritefx", { log: true });
    const restart = () => (restarted = restarted.then(stop).then(() => start(context, log)));
    context.subscriptions.push(log, vscode_1.commands.registerCommand("spritefx.openPreview", openPreview), vscode_1.commands.registerCommand("spritefx.restart", restart), vscode_1.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("spritefx") && restart()));
    return restart();
}
function deactivate() {
    return restarted.then(stop);
}
async function start(context, log) {
    const path = pathSetting("path") || "spritefx";
    const chunks = pathSetting("chunks");
    const server = {
        command: /\.app\/?$/.test(path) ? (0, node_path_1.join)(path, "Contents", "MacOS", "spritefx") : path,
        args: chunks ? ["lsp", "--chunks", chunks] : ["lsp"],
        // Windows looks for a program in the working folder first, so that must not be the opened project.
        options: { cwd: context.extensionPath },
    };
    const documentSelector = LANGUAGES.flatMap((language) => ["file", "untitled"].map((scheme) => ({ language, scheme })));
    const starting = new node_1.LanguageClient("spritefx", server, { documentSelector, outputChannel: log });
    try {
        await starting.start();
        client = starting;
    }
    catch (error) {
        void offerSettings(String(error));
    }
}
async function stop() {
    const running = client;
    client = undefined;
    // A server that has already gone cannot be stopped, and need not be.
    await running?.dispose().catch(() => undefined);
}
/** Explorer's "Copy as path" adds quotes. */
function pathSetting(name) {
    return vscode_1.workspace.getConfiguration("spritefx").get(name, "").trim().replace(/^"(.*)"$/, "$1");
}
async function offerSettings(reason) {
    const message = vscode_1.l10n.t("spritefx could not be started. Check its path in the settings. {0}", reason);
    if (await vscode_1.window.showErrorMessage(message, vscode_1.l10n.t("Open settings"))) {
        await vscode_1.commands.executeCommand("workbench.action.openSettings", "spritefx.");
    }
}
async function openPreview(uri = vscode_1.window.activeTextEditor?.document.uri) {
    await restarted;
    if (!client) {
        await vscode_1.commands.executeCommand("spritefx.restart");
    }
    if (client && uri) {
        const target = client.code2ProtocolConverter.asUri(uri);
        await client.sendRequest(node_1.ExecuteCommandRequest.type, { command: "spritefx.preview", arguments: [target] });
    }
}
