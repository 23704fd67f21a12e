//! The studio's files, which are part of the binary.

use std::sync::Arc;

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
    "icon.svg", "studio.css", "vendor/codemirror.js", "vendor/LICENSES.txt",
    "src/api.js", "src/board.js", "src/chart.js", "src/dom.js", "src/editor.js", "src/figures.js", "src/files.js",
    "src/language.js", "src/main.js", "src/play.js", "src/problems.js", "src/storage.js", "src/table.js",
];

pub(super) fn routes() -> Router<Arc<Server>> {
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
        "default-src 'none'; script-src 'self'; style-src 'self' 'nonce-{nonce}'; img-src 'self' data:; \
         connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    );
    Ok(([(header::CONTENT_SECURITY_POLICY, policy)], Html(PAGE.replace("{nonce}", &nonce))))
}
