//! A browser, driven through WebDriver. All but the replays use headless Chromium.

use crate::site::Running;
use base64::Engine;
use footlight::Pixels;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

pub const ENTER: &str = "\u{e006}";
pub const ESCAPE: &str = "\u{e00c}";
pub const CONTROL: &str = "\u{e009}";

const WEBGPU: &str = "--enable-unsafe-webgpu --enable-features=Vulkan --use-vulkan=swiftshader \
    --use-angle=swiftshader --use-webgpu-adapter=swiftshader";

/// For each renderer, the browser's flags, the page's query, and a part of what the game logs.
pub const RENDERERS: [(&str, &str, &str); 3] =
    [("", "", "cpu"), ("", "renderer=gpu", ", gl)"), (WEBGPU, "renderer=gpu", "webgpu")];

pub struct Browser {
    port: u16,
    /// The start of each request's path.
    session: String,
    _driver: Running,
}

impl Browser {
    /// Chromium with `flags`, and spies on each page.
    pub fn open(flags: &str) -> Self {
        let usual = "--headless --window-size=640,500 --no-first-run --disable-quic --disable-sync \
            --disable-background-networking --disable-component-update --enable-unsafe-swiftshader";
        let args = usual.split(' ').chain(flags.split_whitespace());
        let args = Vec::from_iter(args.chain(is_root().then_some("--no-sandbox")));
        let browser =
            Self::start("chromedriver", json!({ "goog:chromeOptions": { "args": args } }));
        browser.before_each_page(include_str!("spies.js"));
        browser
    }

    /// `chromium`, or with a display `firefox` or `webkit`.
    pub fn named(name: &str) -> Self {
        match name {
            "chromium" => Self::open(""),
            "firefox" => Self::start("geckodriver", json!({})),
            "webkit" => Self::start("WebKitWebDriver", json!({})),
            _ => panic!("there is no browser `{name}`"),
        }
    }

    fn start(driver: &str, mut wanted: Value) -> Self {
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let started =
            Command::new(driver).arg(format!("--port={port}")).stdout(Stdio::null()).spawn();
        let driver = Running(started.unwrap_or_else(|error| panic!("{driver}: {error}")));
        let mut browser = Self { port, session: String::new(), _driver: driver };
        browser.until("the driver", || TcpStream::connect(("127.0.0.1", port)).is_ok());
        wanted["timeouts"] = json!({ "script": 300_000 });
        let session =
            browser.post("/session", json!({ "capabilities": { "alwaysMatch": wanted } }));
        browser.session = format!("/session/{}", session["sessionId"].as_str().unwrap());
        browser
    }

    fn request(&self, method: &str, path: &str, body: &str) -> std::io::Result<Value> {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port))?;
        let (session, port) = (&self.session, self.port);
        let head = format!("{method} {session}{path} HTTP/1.1\r\nHost: localhost:{port}");
        stream.write_all(
            format!("{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len()).as_bytes(),
        )?;
        let mut reader = BufReader::new(stream);
        reader
            .by_ref()
            .lines()
            .map_while(Result::ok)
            .take_while(|it| !it.is_empty())
            .for_each(drop);
        let mut answers = serde_json::Deserializer::from_reader(reader).into_iter::<Value>();
        Ok(answers.next().transpose()?.unwrap_or_default()["value"].take())
    }

    pub fn get(&self, path: &str) -> Value {
        self.request("GET", path, "").unwrap()
    }

    pub fn post(&self, path: &str, body: Value) -> Value {
        let answer = self.request("POST", path, &body.to_string()).unwrap();
        assert!(answer.get("error").is_none(), "{path}: {}", answer["message"]);
        answer
    }

    pub fn devtools(&self, command: &str, params: Value) {
        self.post("/goog/cdp/execute", json!({ "cmd": command, "params": params }));
    }

    pub fn before_each_page(&self, source: &str) {
        self.devtools("Page.addScriptToEvaluateOnNewDocument", json!({ "source": source }));
    }

    pub fn go(&self, address: &str) -> &Self {
        self.post("/url", json!({ "url": address }));
        self
    }

    pub fn eval(&self, expression: &str) -> Value {
        self.post("/execute/sync", json!({ "script": format!("return {expression}"), "args": [] }))
    }

    /// Waits until `condition` holds.
    #[track_caller]
    pub fn until(&self, what: &str, mut condition: impl FnMut() -> bool) -> &Self {
        let start = Instant::now();
        while !condition() {
            let is_late = start.elapsed() > Duration::from_secs(300);
            assert!(!is_late, "gave up waiting for {what}\n{}\n{}", self.text(), self.log());
            std::thread::sleep(Duration::from_millis(100));
        }
        self
    }

    #[track_caller]
    pub fn until_state(&self, state: &str) -> &Self {
        self.until(state, || {
            self.eval("document.getElementById('footlight').dataset.state") == state
        })
    }

    /// Returns the last line of the log that has `part`.
    #[track_caller]
    pub fn until_logged(&self, part: &str) -> String {
        self.until(part, || self.log().contains(part));
        self.log().lines().rfind(|line| line.contains(part)).unwrap().to_owned()
    }

    /// Waits for the page to have had `count` more frames.
    pub fn frames(&self, count: u32) -> &Self {
        self.eval(&format!(
            "(async () => {{ for (let i = 0; i < {count}; i++) await new Promise(requestAnimationFrame); }})()"
        ));
        self
    }

    pub fn log(&self) -> String {
        self.eval("globalThis.spied?.log.join('\\n') ?? ''").as_str().unwrap().to_owned()
    }

    pub fn text(&self) -> String {
        self.eval("document.body.innerText").as_str().unwrap().to_owned()
    }

    /// Each file in the database of the game `id`, with its bytes.
    pub fn stored(&self, id: &str) -> Value {
        self.eval(&format!("({})('footlight.2:{id}')", include_str!("stored.js").trim_end()))
    }

    /// Presses `keys` together, and lets them go.
    pub fn press(&self, keys: &[&str]) -> &Self {
        let each = |kind| keys.iter().map(move |key| json!({ "type": kind, "value": key }));
        let actions = Vec::from_iter(each("keyDown").chain(each("keyUp")));
        self.post(
            "/actions",
            json!({ "actions": [{ "type": "key", "id": "keys", "actions": actions }] }),
        );
        self
    }

    /// What the page shows. It is also saved as `name`, in the build's folder for temporary files.
    pub fn picture(&self, name: &str) -> Pixels {
        let bytes =
            base64::prelude::BASE64_STANDARD.decode(self.get("/screenshot").as_str().unwrap());
        let (bytes, folder) = (bytes.unwrap(), std::path::Path::new(env!("CARGO_TARGET_TMPDIR")));
        std::fs::write(folder.join(format!("browser-{name}.png")), &bytes).unwrap();
        footlight::formats::png::decode(name, &bytes).unwrap()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let _ = self.request("DELETE", "", "");
    }
}

/// Chromium has no sandbox for root, and must be told to do without.
fn is_root() -> bool {
    Command::new("id").arg("-u").output().is_ok_and(|output| output.stdout == b"0\n")
}
