//! A small editor that talks to the language server.

use std::collections::HashMap;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::time::Duration;

use lsp_server::{Connection, Message, Notification, Request, ResponseError};
use serde_json::{Value, json};

use crate::support::{Folder, program};

/// Only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Editor {
    connection: Connection,
    pub process: Option<Child>,
    /// By URI, with their versions.
    buffers: HashMap<String, (i32, String)>,
    /// The last list for each file.
    problems: HashMap<PathBuf, Value>,
    pub messages: Vec<String>,
}

/// As VS Code spells it: the drive in lower case, and its colon escaped like all else.
pub fn uri(path: &Path) -> String {
    let mut path = path.to_str().unwrap().to_owned();
    if cfg!(windows) {
        path = format!("/{}{}", path[..1].to_lowercase(), path[1..].replace('\\', "/"));
    }
    let escape = |byte: u8| match byte {
        b'/' | b'.' | b'-' | b'_' | b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    format!("file://{}", path.bytes().map(escape).collect::<String>())
}

pub fn path_of(uri: &str) -> PathBuf {
    let path = url::Url::parse(uri).unwrap().to_file_path().unwrap_or_else(|()| uri.into());
    spritefx::source::paths::identity(&path)
}

pub fn position_of(text: &str, offset: usize) -> Value {
    let line = text[..offset].rsplit('\n').next().unwrap();
    json!({ "line": text[..offset].matches('\n').count(), "character": line.encode_utf16().count() })
}

fn offset_of(text: &str, position: &Value) -> usize {
    let [line, character] = ["line", "character"].map(|key| position[key].as_u64().unwrap() as usize);
    let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
    start + String::from_utf16(&text[start..].encode_utf16().take(character).collect::<Vec<_>>()).unwrap().len()
}

pub fn within<'a>(text: &'a str, range: &Value) -> &'a str {
    &text[offset_of(text, &range["start"])..offset_of(text, &range["end"])]
}

pub fn edited(text: &str, edits: &Value) -> String {
    let mut edits: Vec<_> = edits.as_array().unwrap().iter().collect();
    edits.sort_by_key(|edit| offset_of(text, &edit["range"]["start"]));
    let mut after = text.to_owned();
    for edit in edits.into_iter().rev() {
        let [start, end] = ["start", "end"].map(|side| offset_of(text, &edit["range"][side]));
        after.replace_range(start..end, edit["newText"].as_str().unwrap());
    }
    after
}

impl Editor {
    /// Starts the program, in English.
    pub fn start(folder: &Folder) -> Self {
        let mut command = program();
        command.arg("lsp").env("XDG_CACHE_HOME", folder.path(".cache"));
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut input, mut output) = (process.stdin.take().unwrap(), BufReader::new(process.stdout.take().unwrap()));
        let (ours, Connection { sender, receiver }) = Connection::memory();
        std::thread::spawn(move || receiver.iter().try_for_each(|message| message.write(&mut input)));
        std::thread::spawn(move || {
            while let Ok(Some(message)) = Message::read(&mut output) {
                sender.send(message).ok();
            }
        });
        let mut editor = Self::connect(ours, folder, "en");
        editor.process = Some(process);
        editor
    }

    pub fn connect(connection: Connection, folder: &Folder, locale: &str) -> Self {
        let mut editor =
            Self { connection, process: None, buffers: HashMap::new(), problems: HashMap::new(), messages: Vec::new() };
        let client = json!({ "capabilities": {}, "locale": locale, "rootUri": uri(&folder.path("")) });
        editor.ask("initialize", client).unwrap();
        editor.tell("initialized", json!({}));
        editor
    }

    pub fn tell(&self, method: &str, params: Value) {
        self.connection.sender.send(Notification { method: method.into(), params }.into()).unwrap();
    }

    pub fn ask(&mut self, method: &str, params: Value) -> Result<Value, ResponseError> {
        self.connection.sender.send(Request { id: 1.into(), method: method.into(), params }.into()).unwrap();
        loop {
            if let Message::Response(response) = self.hear() {
                return response.response_result;
            }
        }
    }

    fn hear(&mut self) -> Message {
        let message =
            self.connection.receiver.recv_timeout(PATIENCE).unwrap_or_else(|why| panic!("{why}: {:#?}", self.problems));
        if let Message::Notification(Notification { params, .. }) = &message {
            match params["uri"].as_str() {
                Some(uri) => drop(self.problems.insert(path_of(uri), params.clone())),
                None => self.messages.push(params["message"].as_str().unwrap().into()),
            }
        }
        message
    }

    /// Opens or changes a buffer. Returns the parameters of a request at the `‸` in the text, or else at its start.
    pub fn write(&mut self, uri: &str, marked: &str) -> Value {
        let (text, version) = (marked.replace('‸', ""), self.buffers.get(uri).map_or(1, |(version, _)| version + 1));
        if version == 1 {
            let document = json!({ "uri": uri, "languageId": "cocos-effect", "version": version, "text": text });
            self.tell("textDocument/didOpen", json!({ "textDocument": document }));
        } else {
            let document = json!({ "uri": uri, "version": version });
            self.tell(
                "textDocument/didChange",
                json!({ "textDocument": document, "contentChanges": [{ "text": text }] }),
            );
        }
        self.buffers.insert(uri.into(), (version, text));
        json!({ "textDocument": { "uri": uri }, "position": position_of(marked, marked.find('‸').unwrap_or(0)) })
    }

    pub fn close(&mut self, uri: &str) {
        self.buffers.remove(uri);
        self.tell("textDocument/didClose", json!({ "textDocument": { "uri": uri } }));
    }

    /// Writes, and asks a `textDocument/` question at the `‸`.
    pub fn ask_at(&mut self, question: &str, uri: &str, marked: &str) -> Value {
        let params = self.write(uri, marked);
        self.ask(&format!("textDocument/{question}"), params).unwrap()
    }

    /// Those of the present text.
    pub fn problems(&mut self, uri: &str) -> Vec<Value> {
        self.problems_when(uri, |_| true)
    }

    pub fn problems_when(&mut self, uri: &str, are_there: impl Fn(&[Value]) -> bool) -> Vec<Value> {
        let (path, version) = (path_of(uri), self.buffers.get(uri).map(|(version, _)| *version));
        loop {
            if let Some(last) = self.problems.get(&path)
                && version.is_none_or(|version| last["version"] == version)
                && let Some(list) = last["diagnostics"].as_array().filter(|list| are_there(list))
            {
                return list.clone();
            }
            self.hear();
        }
    }

    /// The buffer's, or else the file's.
    pub fn text(&self, uri: &str) -> String {
        let saved = || std::fs::read_to_string(path_of(uri)).unwrap();
        self.buffers.get(uri).map_or_else(saved, |(_, text)| text.clone())
    }

    /// What a workspace edit makes of each file, by the file's name.
    pub fn outcome(&self, edit: &Value) -> HashMap<String, String> {
        let name = |uri: &str| spritefx::source::paths::file_name(&path_of(uri));
        edit["changes"]
            .as_object()
            .unwrap()
            .iter()
            .map(|(uri, edits)| (name(uri), edited(&self.text(uri), edits)))
            .collect()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        if let Some(mut process) = self.process.take() {
            process.kill().ok();
            process.wait().ok();
        }
    }
}
