//! `--serve`: gives a folder's files to browsers on this machine, as a static host would.

use footlight::platform::AssetFolder;
use footlight::{Error, Result, Source};
use percent_encoding::percent_decode_str;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::Path;
use std::time::Duration;

const USUAL_PORT: u16 = 8000;
const MOST_HEADER_BYTES: u64 = 64 << 10;

pub(super) fn listen(port: Option<u16>) -> Result<TcpListener> {
    let bind = |port| {
        let failed =
            |error| Error::from(error).context(format_args!("cannot serve on port {port}"));
        TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(failed)
    };
    port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind)
}

/// Goes on until the program is stopped.
pub(super) fn run(listener: &TcpListener, folder: &Path) -> Result {
    crate::say(format_args!("Serving at http://{}/ until Ctrl+C", listener.local_addr()?));
    for stream in listener.incoming().flatten() {
        let files = AssetFolder::new(folder);
        // A browser opens connections that it never uses, and drops those that it no longer wants.
        std::thread::spawn(move || _ = answer(&stream, &files));
    }
    Ok(())
}

fn answer(mut stream: &TcpStream, files: &AssetFolder) -> io::Result<()> {
    stream.set_read_timeout(Some(Duration::from_secs(30)))?;
    let mut lines = BufReader::new(stream.take(MOST_HEADER_BYTES)).lines();
    let request = lines.next().transpose()?.unwrap_or_default();
    lines.map_while(io::Result::ok).take_while(|line| !line.is_empty()).for_each(drop);
    let (status, kind, body) = respond(&request, files);
    write!(
        stream,
        "HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nContent-Length: {}\r\n\
         Cache-Control: no-store\r\nConnection: close\r\n\r\n",
        body.len()
    )?;
    stream.write_all(if request.starts_with("HEAD ") { &[] } else { &body })
}

/// The status, the type and the body.
fn respond(request: &str, files: &AssetFolder) -> (&'static str, &'static str, Vec<u8>) {
    const TEXT: &str = "text/plain; charset=utf-8";
    let Some(target) = request.strip_prefix("GET /").or(request.strip_prefix("HEAD /")) else {
        return ("405 Method Not Allowed", TEXT, b"Only GET and HEAD are served.".into());
    };
    let path = percent_decode_str(target.split([' ', '?']).next().unwrap_or_default());
    let path = path.decode_utf8_lossy();
    let path = if path.is_empty() { "index.html" } else { &path };
    let is_plain =
        path.split('/').all(|part| !part.starts_with('.') && !part.contains(['\\', ':']));
    let Some(Ok(body)) = is_plain.then(|| files.read(path)) else {
        return ("404 Not Found", TEXT, b"There is no such file.".into());
    };
    let kind = match path.rsplit('.').next().unwrap_or_default() {
        "html" => "text/html; charset=utf-8",
        "js" | "mjs" => "text/javascript",
        "css" => "text/css",
        "png" => "image/png",
        "svg" => "image/svg+xml",
        "txt" => TEXT,
        _ => "application/octet-stream",
    };
    ("200 OK", kind, body)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_in_the_folder_is_served() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["secret", "site/index.html", "site/é a.js"] {
            footlight::platform::write_atomically(&folder.path().join(name), name.as_bytes())
                .unwrap();
        }
        let files = AssetFolder::new(folder.path().join("site"));
        let get = |target: &str| respond(&format!("GET {target} HTTP/1.1"), &files);
        assert_eq!(get("/?seed=1").2, b"site/index.html");
        assert_eq!(get("/%C3%A9%20a.js?v=1"), ("200 OK", "text/javascript", "site/é a.js".into()));
        let absolute = format!("/{}", folder.path().join("secret").display());
        for target in ["/../secret", "/%2e%2e/secret", "/a/../../secret", "/..%5Csecret", &absolute]
        {
            assert_eq!(get(target).0, "404 Not Found", "{target}");
        }
        assert_eq!(respond("PUT / HTTP/1.1", &files).0, "405 Method Not Allowed");
    }
}
