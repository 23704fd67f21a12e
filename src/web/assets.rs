//! The studio's files, which are part of the binary.

use axum::Router;
use axum::http::header;
use axum::response::{Html, IntoResponse};
use axum::routing::get;

use super::{Refusal, Server, secret};

macro_rules! files {
    ($($path:literal),* $(,)?) => {
        &[$((concat!("/", $path), include_str!(concat!("../../studio/", $path)))),*]
    };
}

const PAGE: &str = include_str!("../../studio/index.html");

#[rustfmt::skip]
const FILES: &[(&str, &str)] = files![
    "icon.svg", "css/base.css", "css/make.css", "css/play.css",
    "vendor/codemirror.js", "vendor/LICENSES.txt",
    "src/api.js", "src/board.js", "src/connection.js", "src/dom.js", "src/main.js", "src/shapes.js", "src/squares.js",
    "src/storage.js",
    "src/keep/begin.js", "src/keep/disk.js", "src/keep/files.js", "src/keep/print.js", "src/keep/work.js",
    "src/make/assist.js", "src/make/cell.js", "src/make/chart.js", "src/make/editor.js", "src/make/estimates.js",
    "src/make/figures.js", "src/make/handles.js", "src/make/impact.js", "src/make/language.js", "src/make/make.js",
    "src/make/numbers.js", "src/make/problems.js", "src/make/questions.js", "src/make/replay.js",
    "src/make/changes.js", "src/make/switches.js",
    "src/play/cards.js", "src/play/controls.js", "src/play/games.js", "src/play/play.js", "src/play/seating.js",
    "src/play/situation.js", "src/play/table.js",
];

pub(super) fn routes() -> Router<&'static Server> {
    FILES.iter().fold(Router::new().route("/", get(page)), |router, &(path, text)| {
        router.route(path, get(async move || ([(header::CONTENT_TYPE, media_type(path))], text)))
    })
}

fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/plain; charset=utf-8",
    }
}

/// The editor writes a style sheet of its own, which the nonce lets in.
async fn page() -> Result<impl IntoResponse, Refusal> {
    let nonce = secret()?;
    let policy = format!(
        "default-src 'none'; script-src 'self'; style-src 'self' 'nonce-{nonce}'; img-src 'self' data: blob:; \
         connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    );
    Ok(([(header::CONTENT_SECURITY_POLICY, policy)], Html(PAGE.replace("{nonce}", &nonce))))
}
