//! The API's requests, answers and refusals as HTTP.

use std::future::poll_fn;
use std::pin::Pin;

use axum::Json;
use axum::body::HttpBody;
use axum::extract::{FromRequest, Request};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};

use super::Server;
use crate::api::{Content, Reason, Refusal, limits};

/// It is read as JSON whatever content type it claims, since plain clients claim the wrong one.
pub(super) struct Body(pub Vec<u8>);

impl FromRequest<&'static Server> for Body {
    type Rejection = Refusal;

    async fn from_request(request: Request, server: &&'static Server) -> Result<Self, Refusal> {
        let too_slow = |_| Refusal::new(Reason::TooSlow, "the body did not arrive in time");
        tokio::time::timeout(server.client_time, read(request.into_body())).await.map_err(too_slow)?.map(Body)
    }
}

/// A body that is too long is still read to its end: a client that is cut off while sending never sees the reason.
async fn read(mut body: axum::body::Body) -> Result<Vec<u8>, Refusal> {
    let (mut bytes, mut length) = (vec![], 0usize);
    while let Some(frame) = poll_fn(|context| Pin::new(&mut body).poll_frame(context)).await {
        let frame = frame.map_err(|error| Refusal::bad_request(format!("cannot read the body: {error}")))?;
        let data = frame.into_data().unwrap_or_default();
        length = length.saturating_add(data.len());
        if length <= limits::BODY_BYTES {
            bytes.extend_from_slice(&data);
        }
    }
    if length > limits::BODY_BYTES {
        return Err(Refusal::body_too_large());
    }
    Ok(bytes)
}

impl IntoResponse for Content {
    fn into_response(self) -> Response {
        let created = self.new_game.map(|id| (StatusCode::CREATED, [(header::LOCATION, format!("/api/games/{id}"))]));
        let (status, location) = created.unzip();
        (status.unwrap_or_default(), location, [(header::CONTENT_TYPE, self.media_type)], self.bytes).into_response()
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        use Reason::*;
        let status = match self.reason {
            BadRequest => StatusCode::BAD_REQUEST,
            Foreign | WrongKey => StatusCode::FORBIDDEN,
            NoSuchRoute | NoSuchGame | NoSuchPicture | NoFile => StatusCode::NOT_FOUND,
            WrongMethod => StatusCode::METHOD_NOT_ALLOWED,
            TooSlow => StatusCode::REQUEST_TIMEOUT,
            GameOver | OutOfStep | GameTooLong | ChangedOnDisk | OtherFile => StatusCode::CONFLICT,
            UnreadableGame => StatusCode::GONE,
            BodyTooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            FaultyRules | FaultyScript | TooMuchWork | CannotEdit => StatusCode::UNPROCESSABLE_ENTITY,
            Internal => StatusCode::INTERNAL_SERVER_ERROR,
            #[cfg(not(feature = "print"))]
            LeftOut => StatusCode::NOT_IMPLEMENTED,
            Full => StatusCode::SERVICE_UNAVAILABLE,
        };
        // The rest of a late body could pass for the next request.
        let closing = (self.reason == TooSlow).then_some([(header::CONNECTION, "close")]);
        (status, closing, Json(self.json())).into_response()
    }
}
