//! The studio's files, which are part of the binary.

use axum::Router;
use axum::http::header;
use axum::response::{Html, IntoResponse};
use axum::routing::get;

use super::{Server, random};
use crate::api::{Refusal, secret};

const PAGE: &str = include_str!("../../studio/index.html");
/// Each takes the place of its name in the page.
const PARTS: [(&str, &str); 2] =
    [("{make}", include_str!("../../studio/make.html")), ("{play}", include_str!("../../studio/play.html"))];
/// Each path and its text.
const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/studio.rs"));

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
    let nonce = secret(random)?;
    let policy = format!(
        "default-src 'none'; script-src 'self'; style-src 'self' 'nonce-{nonce}'; img-src 'self' data: blob:; \
         connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    );
    let page = PARTS.iter().fold(PAGE.replace("{nonce}", &nonce), |page, (name, part)| page.replace(name, part));
    Ok(([(header::CONTENT_SECURITY_POLICY, policy)], Html(page)))
}
