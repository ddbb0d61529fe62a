//! The one shape that every error takes.

use std::time::Duration;

use axum::{
    Json,
    http::{StatusCode, header},
    response::{AppendHeaders, IntoResponse, Response},
};
use human42_engine::SendError;
use human42_mind::Refusal;
use serde::Serialize;
use utoipa::ToSchema;

/// Why a request was not served.
#[derive(Debug, Serialize, ToSchema)]
pub struct Problem {
    /// For programs.
    code: Code,
    /// For people.
    pub message: String,
    #[serde(skip)]
    pub status: StatusCode,
    #[serde(skip)]
    retry_after_seconds: Option<u64>,
}

#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    InvalidThought,
    InvalidRequest,
    NotFound,
    Unauthorized,
    RateLimited,
    Crowded,
    InternalError,
}

impl Problem {
    pub fn new(status: StatusCode, code: Code, message: impl ToString) -> Self {
        Self { code, message: message.to_string(), status, retry_after_seconds: None }
    }

    pub fn not_found(what: &str) -> Self {
        Self::new(StatusCode::NOT_FOUND, Code::NotFound, format!("There is no such {what}."))
    }

    pub fn wrong_method() -> Self {
        Self::new(
            StatusCode::METHOD_NOT_ALLOWED,
            Code::InvalidRequest,
            "This address does not take that method.",
        )
    }

    pub fn forbidden(message: &str) -> Self {
        Self::new(StatusCode::FORBIDDEN, Code::Unauthorized, message)
    }

    pub fn rate_limited(what: &str, wait: Duration) -> Self {
        let seconds = wait.as_secs() + 1;
        let message = format!("{what} Please try again in {seconds} s.");
        Self {
            retry_after_seconds: Some(seconds),
            ..Self::new(StatusCode::TOO_MANY_REQUESTS, Code::RateLimited, message)
        }
    }

    pub fn internal() -> Self {
        Self::new(
            StatusCode::INTERNAL_SERVER_ERROR,
            Code::InternalError,
            "Something went wrong inside the mind.",
        )
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let retry_after =
            AppendHeaders(self.retry_after_seconds.map(|seconds| (header::RETRY_AFTER, seconds)));
        (self.status, retry_after, Json(self)).into_response()
    }
}

/// The cause goes to the owner's log, since it may name files and is no fact about the request.
impl From<human42_engine::Error> for Problem {
    fn from(error: human42_engine::Error) -> Self {
        tracing::error!("{error}");
        Self::internal()
    }
}

impl From<SendError> for Problem {
    fn from(error: SendError) -> Self {
        const UNAVAILABLE: StatusCode = StatusCode::SERVICE_UNAVAILABLE;
        match error {
            SendError::Refused(Refusal::Crowded) => {
                Self { retry_after_seconds: Some(60), ..Self::new(UNAVAILABLE, Code::Crowded, error) }
            }
            SendError::Refused(_) => Self::forbidden(&error.to_string()),
            SendError::Storage(_) | SendError::Stopped => Self::new(UNAVAILABLE, Code::InternalError, error),
        }
    }
}
