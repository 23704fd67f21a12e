//! Keeps other web sites out. Any page that the user has open can make their browser call a server on loopback.

use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::api::{Reason, Refusal};

/// For all but the studio's page, which brings its own.
const POLICY: &str = "default-src 'none'; frame-ancestors 'none'";

/// `run` is new at each start, so that a client can tell when another server has taken the port.
pub(super) async fn guard(State(run): State<HeaderValue>, request: Request, next: Next) -> Response {
    let mut response = match admit(&request) {
        Err(refusal) => refusal.into_response(),
        Ok(()) => next.run(request).await,
    };
    let headers = response.headers_mut();
    headers.entry(header::CONTENT_SECURITY_POLICY).or_insert(HeaderValue::from_static(POLICY));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    headers.insert("cross-origin-resource-policy", HeaderValue::from_static("same-origin"));
    headers.insert("snl-run", run);
    response
}

fn admit(request: &Request) -> Result<(), Refusal> {
    let (headers, foreign) = (request.headers(), |why| Refusal::new(Reason::Foreign, why));
    let [host] = headers.get_all(header::HOST).iter().collect::<Vec<_>>()[..] else {
        return Err(Refusal::bad_request("a request must have one `Host`"));
    };
    // A whole address in the request line overrules the header (RFC 9112, 3.2.2).
    let host = request.uri().authority().map_or(host.to_str().unwrap_or_default(), |named| named.as_str());
    if !is_loopback(host) {
        return Err(foreign("the `Host` must be 127.0.0.1 or localhost"));
    }
    let is_own = |origin: &HeaderValue| {
        origin.as_bytes().strip_prefix(b"http://").is_some_and(|origin| origin.eq_ignore_ascii_case(host.as_bytes()))
    };
    // Browsers send no `Origin` for images and scripts. A link to the studio may be followed from anywhere.
    let is_embedded = headers.get("sec-fetch-site").is_some_and(|site| site != "same-origin" && site != "none")
        && headers.get("sec-fetch-dest").is_none_or(|destination| destination != "document");
    if is_embedded || !headers.get_all(header::ORIGIN).iter().all(is_own) {
        return Err(foreign("pages from another origin may not use this server"));
    }
    Ok(())
}

/// Keeps out this computer's other users too. `deed` is what the request would do.
pub(super) fn expect_key(key: &str, headers: &HeaderMap, deed: &str) -> Result<(), Refusal> {
    let key = format!("Bearer {key}");
    let given = headers.get(header::AUTHORIZATION).map_or(&[][..], |value| value.as_bytes());
    // Every byte is compared, so that the time taken tells nothing.
    if given.len() == key.len() && given.iter().zip(key.bytes()).fold(0, |unlike, (a, b)| unlike | (a ^ b)) == 0 {
        return Ok(());
    }
    let message =
        format!("only a page that is opened from the address that the server printed, with its key, may {deed}");
    Err(Refusal::new(Reason::WrongKey, message))
}

/// Any port will do, so that a forwarded one works. It is the name that a rebinding site cannot fake.
fn is_loopback(host: &str) -> bool {
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    ["127.0.0.1", "localhost", "[::1]"].iter().any(|known| known.eq_ignore_ascii_case(name))
}
