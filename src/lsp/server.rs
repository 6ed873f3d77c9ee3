//! Takes the editor's messages in turn.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use gen_lsp_types::{self as types, LspNotificationMethod as Told, LspRequestMethod as Asked, Uri};
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::buffers::{Buffer, Buffers, file_path};
use super::checker::{Checker, Depth};
use super::names::Usage;
use super::preview::{self, Preview};
use super::publisher::{Publisher, notify};
use super::view::View;
use super::{
    Options, ServerProblem, actions, colors, completion, definition, hover, outline, positions, rename, signatures,
};
use crate::game::{Lack, ScriptSearch};
use crate::source::{Diagnostic, Workspace, lock, on_new_large_stack};
use crate::words::Language;

/// Returns when the editor says to exit, or goes away.
pub fn serve(connection: &Connection, options: Options) -> Result<(), Diagnostic> {
    let broken = |error: lsp_server::ProtocolError| ServerProblem::Protocol { reason: error.to_string() }.error();
    let (id, client) = connection.initialize_start().map_err(broken)?;
    let language = options.language.or(client["locale"].as_str().map(Language::of_locale)).unwrap_or_default();
    language.apply();
    connection.initialize_finish(id, capabilities()).map_err(broken)?;
    let folders = client["workspaceFolders"].as_array().into_iter().flatten().map(|folder| &folder["uri"]);
    let buffers = Arc::new(Mutex::new(Buffers {
        open: Vec::new(),
        revision: 0,
        workspace: Workspace::with_chunks(options.chunks.clone()),
        roots: folders.chain([&client["rootUri"]]).filter_map(|uri| file_path(uri.as_str()?)).collect(),
        chunk_copies: options.chunk_copies,
    }));
    let publisher = Mutex::new(Publisher::new(connection));
    std::thread::scope(|scope| {
        let checkers = [Depth::Rules, Depth::InGame].map(|depth| Checker::start(scope, depth, &buffers, &publisher));
        let preview = Preview::new(options.program, options.chunks);
        let publisher = &publisher;
        Server {
            connection,
            buffers: buffers.clone(),
            publisher,
            checkers,
            preview,
            last_view: None,
            is_shut_down: false,
        }
        .run()
    })
}

fn capabilities() -> Value {
    json!({
        "serverInfo": { "name": "spritefx", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            // Whole texts: an effect is small, and so the two sides cannot drift apart.
            "textDocumentSync": { "openClose": true, "change": 1 },
            "completionProvider": { "triggerCharacters": [".", "<", "/", "#"] },
            "signatureHelpProvider": { "triggerCharacters": ["(", ","] },
            "hoverProvider": true,
            "definitionProvider": true,
            "referencesProvider": true,
            "renameProvider": { "prepareProvider": true },
            "documentSymbolProvider": true,
            "colorProvider": true,
            "codeActionProvider": { "codeActionKinds": ["quickfix", "source", "source.fixAll"] },
            "executeCommandProvider": { "commands": [preview::COMMAND, actions::ADD_SCRIPT] },
        },
    })
}

struct Server<'a, 'c> {
    connection: &'c Connection,
    buffers: Arc<Mutex<Buffers>>,
    publisher: &'a Mutex<Publisher<'c>>,
    checkers: [Checker; 2],
    preview: Preview,
    /// With its buffer and revision. An editor asks several things after each key.
    last_view: Option<(Uri, u64, Arc<View>)>,
    is_shut_down: bool,
}

struct Refusal(ErrorCode, String);

impl From<Diagnostic> for Refusal {
    fn from(fault: Diagnostic) -> Self {
        Self(ErrorCode::RequestFailed, fault.message().to_string())
    }
}

impl Server<'_, '_> {
    fn run(&mut self) -> Result<(), Diagnostic> {
        let mut waiting = VecDeque::new();
        while let Some(message) = waiting.pop_front().or_else(|| self.connection.receiver.recv().ok()) {
            waiting.extend(self.connection.receiver.try_iter());
            match message {
                Message::Notification(notification) if notification.method == Told::Exit.as_str() => break,
                Message::Notification(notification) => drop(guarded(|| self.take(notification))),
                Message::Request(request) => {
                    let id = request.id.clone();
                    let outcome = if waiting.iter().any(|later| cancels(later, &request)) {
                        Err(Refusal(ErrorCode::RequestCanceled, String::new()))
                    } else {
                        guarded(|| self.answer(request))
                    };
                    let response = match outcome {
                        Ok(result) => Response { id, response_result: Ok(result) },
                        Err(Refusal(code, message)) => Response::new_err(id, code as i32, message),
                    };
                    self.connection.sender.send(response.into()).ok();
                }
                Message::Response(_) => {}
            }
        }
        if self.is_shut_down { Ok(()) } else { Err(ServerProblem::NoShutdown.error()) }
    }

    fn take(&mut self, Notification { method, params }: Notification) -> Result<(), Refusal> {
        match Told::from(method.as_str()) {
            Told::TextDocumentDidOpen => {
                let types::TextDocumentItem { uri, version, text, .. } =
                    read::<types::DidOpenTextDocumentParams>(params)?.text_document;
                self.set(uri, version, text);
            }
            Told::TextDocumentDidChange => {
                let types::DidChangeTextDocumentParams { text_document, mut content_changes } = read(params)?;
                if let Some(types::TextDocumentContentChangeEvent::TextDocumentContentChangeWholeDocument(whole)) =
                    content_changes.pop()
                {
                    self.set(text_document.text_document_identifier.uri, text_document.version, whole.text);
                }
            }
            Told::TextDocumentDidClose => {
                let uri = read::<types::DidCloseTextDocumentParams>(params)?.text_document.uri;
                let Some(closed) = lock(&self.buffers).close(&uri) else { return Ok(()) };
                let buffers = lock(&self.buffers).clone();
                lock(self.publisher).publish(&buffers, None);
                self.changed(&closed, None);
            }
            _ => {}
        }
        Ok(())
    }

    fn set(&mut self, uri: Uri, version: i32, text: String) {
        let buffer = lock(&self.buffers).set(uri, version, text);
        self.changed(&buffer, Some(&buffer.file.text));
    }

    fn changed(&mut self, buffer: &Buffer, text: Option<&str>) {
        for checker in &self.checkers {
            checker.notice(&buffer.file.path);
        }
        self.preview.follow(&buffer.file.path, text);
    }

    fn answer(&mut self, Request { method, params, .. }: Request) -> Result<Value, Refusal> {
        if self.is_shut_down {
            return Err(Refusal(ErrorCode::InvalidRequest, method));
        }
        let buffers = &lock(&self.buffers).clone();
        match Asked::from(method.as_str()) {
            Asked::Shutdown => {
                self.is_shut_down = true;
                Ok(Value::Null)
            }
            Asked::WorkspaceExecuteCommand if params["command"] == preview::COMMAND => {
                let view = self.view(&read(params["arguments"][0].clone())?, buffers)?;
                let Some(view) = view.filter(|view| !view.is_alone) else {
                    return Err(ServerProblem::NothingToPreview.error().into());
                };
                self.preview.open(&view.partial.effect.file.path, buffers)?;
                Ok(Value::Null)
            }
            Asked::WorkspaceExecuteCommand if params["command"] == actions::ADD_SCRIPT => {
                if let Some(view) = self.view(&read(params["arguments"][0].clone())?, buffers)? {
                    self.add_script(&view, buffers)?;
                }
                Ok(Value::Null)
            }
            Asked::TextDocumentCodeAction => {
                let asked: types::CodeActionParams = read(params)?;
                let found = lock(self.publisher).all();
                Ok(json!(actions::offer(&asked, &found, buffers)))
            }
            Asked::TextDocumentDocumentSymbol => {
                Ok(json!(self.view_for(&params, buffers)?.map(|view| outline::outline(&view))))
            }
            Asked::TextDocumentDocumentColor => {
                Ok(json!(self.view_for(&params, buffers)?.map(|view| colors::swatches(&view)).unwrap_or_default()))
            }
            Asked::TextDocumentColorPresentation => {
                let view = self.view_for(&params, buffers)?;
                let types::ColorPresentationParams { range, color, .. } = read(params)?;
                Ok(json!(Vec::from_iter(view.and_then(|view| colors::presentation(&view.file, range, color)))))
            }
            asked => self.answer_at_cursor(asked, &params, buffers),
        }
    }

    fn add_script(&self, view: &View, buffers: &Buffers) -> Result<(), Diagnostic> {
        let (path, dialect) = (&view.partial.effect.file.path, view.partial.effect.dialect);
        match ScriptSearch::default().lack(path, dialect, &buffers.workspace) {
            Some(Lack::Missing(script)) => script.write()?,
            Some(lack) => return Err(lack.diagnostic(path)),
            None => {}
        }
        // The script serves every effect of the project, and no check watches for it.
        lock(&self.buffers).revision += 1;
        for buffer in &buffers.open {
            for checker in &self.checkers {
                checker.notice(&buffer.file.path);
            }
        }
        Ok(())
    }

    fn answer_at_cursor(&mut self, asked: Asked<'_>, params: &Value, buffers: &Buffers) -> Result<Value, Refusal> {
        let unknown = || Refusal(ErrorCode::MethodNotFound, asked.as_str().into());
        let position = params.get("position").ok_or_else(unknown)?;
        let Some(view) = self.view_for(params, buffers)? else { return Ok(Value::Null) };
        let offset = positions::offset(&view.file, read(position.clone())?);
        Ok(match asked {
            Asked::TextDocumentCompletion => {
                let trigger = params["context"]["triggerCharacter"].as_str();
                json!(completion::complete(&view, offset, trigger, &buffers.workspace.files()))
            }
            Asked::TextDocumentHover => json!(hover::hover(&view, offset)),
            Asked::TextDocumentSignatureHelp => json!(signatures::help(&view, offset)),
            Asked::TextDocumentDefinition => json!(buffers.locations(definition::definitions(&view, offset))),
            Asked::TextDocumentReferences => {
                let mut found =
                    Usage::everywhere(&view, offset, buffers).map(|usage| usage.occurrences).unwrap_or_default();
                found
                    .retain(|occurrence| !occurrence.is_declaration || params["context"]["includeDeclaration"] == true);
                json!(buffers.locations(found.into_iter().map(|occurrence| occurrence.span).collect()))
            }
            Asked::TextDocumentPrepareRename => {
                json!(positions::range(&rename::own_name(&view, Usage::nearby(&view, offset), buffers)?.here))
            }
            Asked::TextDocumentRename => {
                let renamed = rename::rename(&view, offset, &read::<String>(params["newName"].clone())?, buffers)?;
                if let Some(warning) = renamed.warning {
                    let message =
                        types::ShowMessageParams { kind: types::MessageType::Warning, message: warning.to_string() };
                    notify::<types::ShowMessageNotification>(self.connection, message);
                }
                json!(renamed.edit)
            }
            _ => return Err(unknown()),
        })
    }

    fn view_for(&mut self, params: &Value, buffers: &Buffers) -> Result<Option<Arc<View>>, Refusal> {
        self.view(&read(params["textDocument"]["uri"].clone())?, buffers)
    }

    /// Nothing for a file that cannot be read as an effect at all, which its problems say.
    fn view(&mut self, uri: &Uri, buffers: &Buffers) -> Result<Option<Arc<View>>, Refusal> {
        if !self.last_view.as_ref().is_some_and(|(last, revision, _)| last == uri && *revision == buffers.revision) {
            let buffer = buffers.get(uri).ok_or_else(|| ServerProblem::NotOpen.error())?;
            self.last_view = None;
            let view = View::of(buffer, buffers, &buffers.workspace.files());
            self.last_view = view.map(|view| (uri.clone(), buffers.revision, Arc::new(view)));
        }
        Ok(self.last_view.as_ref().map(|(.., view)| view.clone()))
    }
}

/// A panic costs only this message.
fn guarded<T: Send>(work: impl FnOnce() -> Result<T, Refusal> + Send) -> Result<T, Refusal> {
    let language = Language::present();
    let outcome = on_new_large_stack(|| {
        language.apply();
        work()
    });
    outcome.unwrap_or_else(|bug| Err(Refusal(ErrorCode::InternalError, bug.message().to_string())))
}

fn read<T: DeserializeOwned>(value: Value) -> Result<T, Refusal> {
    serde_json::from_value(value).map_err(|error| Refusal(ErrorCode::InvalidParams, error.to_string()))
}

fn cancels(later: &Message, request: &Request) -> bool {
    matches!(later, Message::Notification(Notification { method, params })
        if method == Told::CancelRequest.as_str() && params["id"] == json!(request.id))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_error_for_the_editor() {
        let outcome = guarded::<()>(|| panic!("on purpose"));
        assert!(matches!(outcome, Err(Refusal(ErrorCode::InternalError, _))));
    }
}
