//! The JSON API, a file a route. docs/api.md is its reference.

mod deal;
mod game;
mod search;
mod setup;
mod values;

use axum::extract::State;
use axum::extract::rejection::JsonRejection;
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::{Json, Router};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::refusal::Refusal;
use super::slots::Slots;

/// The body of a request, which knows how to work out its answer.
trait Question: DeserializeOwned + Send + 'static {
    type Answer: Serialize;

    /// Whether the answer may take long.
    fn is_search(&self) -> bool;

    fn answer(self) -> Result<Self::Answer, Refusal>;
}

pub fn routes(slots: Slots) -> Router {
    Router::new()
        .route("/game", post(respond::<game::Game>))
        .route("/move", post(respond::<game::EngineMove>))
        .route("/deal", post(respond::<deal::Deal>))
        .route("/search", post(respond::<search::Walkthrough>))
        .route("/values", post(respond::<values::Values>))
        .with_state(slots)
}

async fn respond<Q: Question>(
    State(slots): State<Slots>,
    body: Result<Json<Q>, JsonRejection>,
) -> Result<Response, Refusal> {
    let Json(question) = body?;
    slots.run(question.is_search(), || Ok(Json(question.answer()?).into_response())).await
}
