//! The server: one embedded page, and the JSON API through which it asks the library.

mod api;
mod assets;
mod guard;
mod limits;
mod refusal;
mod slots;

use std::io;
use std::net::TcpListener;

use axum::extract::DefaultBodyLimit;
use axum::http::StatusCode;
use axum::{Router, middleware};

use refusal::Refusal;
use slots::Slots;

/// Answers on `listener` until the process ends.
pub fn serve(listener: TcpListener) -> io::Result<()> {
    serve_with(listener, Slots::new())
}

fn serve_with(listener: TcpListener, slots: Slots) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    // One thread moves the bytes. Each answer is worked out on a thread of its own.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        axum::serve(tokio::net::TcpListener::from_std(listener)?, router(slots)).await
    })
}

fn router(slots: Slots) -> Router {
    assets::routes()
        .nest("/api", api::routes(slots))
        .fallback(async || Refusal::new(StatusCode::NOT_FOUND, "there is no such route"))
        .method_not_allowed_fallback(async || {
            Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "the API takes POST, and the page GET")
        })
        .layer(DefaultBodyLimit::max(limits::BODY_BYTES))
        .layer(middleware::from_fn(guard::guard))
}
