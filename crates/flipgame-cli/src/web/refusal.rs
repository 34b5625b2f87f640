//! A request that gets no answer: its status and its cause.

use std::fmt::Display;

use axum::Json;
use axum::extract::rejection::JsonRejection;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use flipgame::LimitError;

use super::limits;

#[derive(Debug)]
pub struct Refusal {
    status: StatusCode,
    cause: String,
}

impl Refusal {
    pub fn new(status: StatusCode, cause: impl Display) -> Self {
        Self { status, cause: cause.to_string() }
    }

    pub fn bad_input(cause: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, cause)
    }

    pub fn past_limit(cause: impl Display) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, cause)
    }
}

impl From<LimitError> for Refusal {
    fn from(limit: LimitError) -> Self {
        Self::past_limit(format_args!("{limit}; the command line can go further"))
    }
}

impl From<JsonRejection> for Refusal {
    fn from(rejection: JsonRejection) -> Self {
        match rejection.status() {
            status @ StatusCode::PAYLOAD_TOO_LARGE => Self::new(
                status,
                format_args!("a request has at most {} bytes", limits::BODY_BYTES),
            ),
            status @ StatusCode::UNSUPPORTED_MEDIA_TYPE => Self::new(status, rejection.body_text()),
            _ => Self::bad_input(rejection.body_text()),
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Json(serde_json::json!({ "error": self.cause }))).into_response()
    }
}
