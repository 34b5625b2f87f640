//! The page's files, compiled into the program.

use axum::Router;

pub fn routes() -> Router {
    Router::new()
}
