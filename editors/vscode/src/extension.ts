// Starts `spritefx lsp`, which does all the work.

import { join } from "node:path";
import { commands, type ExtensionContext, l10n, type LogOutputChannel, type Uri, window, workspace } from "vscode";
import { ExecuteCommandRequest, LanguageClient } from "vscode-languageclient/node";

const LANGUAGES = ["cocos-effect", "cocos-program"];

let client: LanguageClient | undefined;
/** Restarts wait for each other, since the settings page saves while a path is being typed. */
let restarted: Promise<void> = Promise.resolve();

export function activate(context: ExtensionContext): Promise<void> {
    const log = window.createOutputChannel("spritefx", { log: true });
    const restart = (): Promise<void> => (restarted = restarted.then(stop).then(() => start(context, log)));
    context.subscriptions.push(
        log,
        commands.registerCommand("spritefx.openPreview", openPreview),
        commands.registerCommand("spritefx.restart", restart),
        workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("spritefx") && restart()),
    );
    return restart();
}

export function deactivate(): Promise<void> {
    return restarted.then(stop);
}

async function start(context: ExtensionContext, log: LogOutputChannel): Promise<void> {
    const path = pathSetting("path") || "spritefx";
    const chunks = pathSetting("chunks");
    const server = {
        command: /\.app\/?$/.test(path) ? join(path, "Contents", "MacOS", "spritefx") : path,
        args: chunks ? ["lsp", "--chunks", chunks] : ["lsp"],
        // Windows looks for a program in the working folder first, so that must not be the opened project.
        options: { cwd: context.extensionPath },
    };
    const documentSelector = LANGUAGES.flatMap((language) => ["file", "untitled"].map((scheme) => ({ language, scheme })));
    const starting = new LanguageClient("spritefx", server, { documentSelector, outputChannel: log });
    try {
        await starting.start();
        client = starting;
    } catch (error) {
        void offerSettings(String(error));
    }
}

async function stop(): Promise<void> {
    const running = client;
    client = undefined;
    // A server that has already gone cannot be stopped, and need not be.
    await running?.dispose().catch(() => undefined);
}

/** Explorer's "Copy as path" adds quotes. */
function pathSetting(name: string): string {
    return workspace.getConfiguration("spritefx").get(name, "").trim().replace(/^"(.*)"$/, "$1");
}

async function offerSettings(reason: string): Promise<void> {
    const message = l10n.t("spritefx could not be started. Check its path in the settings. {0}", reason);
    if (await window.showErrorMessage(message, l10n.t("Open settings"))) {
        await commands.executeCommand("workbench.action.openSettings", "spritefx.");
    }
}

async function openPreview(uri: Uri | undefined = window.activeTextEditor?.document.uri): Promise<void> {
    await restarted;
    if (!client) {
        await commands.executeCommand("spritefx.restart");
    }
    if (client && uri) {
        const target = client.code2ProtocolConverter.asUri(uri);
        await client.sendRequest(ExecuteCommandRequest.type, { command: "spritefx.preview", arguments: [target] });
    }
}
