//! The page's files, compiled into the program.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;

macro_rules! embed {
    ($($name:literal,)*) => { &[$(($name, include_str!(concat!("page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = embed![
    "address.js",
    "api.js",
    "base.css",
    "dom.js",
    "icon.svg",
    "index.html",
    "main.js",
    "play/board.js",
    "play/hints.js",
    "play/history.js",
    "play/match.js",
    "play/play.css",
    "play/play.js",
    "play/sum.js",
    "rules.js",
    "search/cache.js",
    "search/gain.js",
    "search/search.css",
    "search/search.js",
    "search/stages.js",
    "search/steps.js",
    "search/story.js",
    "search/tree.css",
    "search/tree.js",
    "theme.js",
    "values/figures.js",
    "values/plot.js",
    "values/values.css",
    "values/values.js",
    "view.js",
    "wording.js",
];

pub fn routes() -> Router {
    FILES.iter().fold(Router::new(), |router, &(name, text)| {
        let path = format!("/{}", name.trim_end_matches("index.html"));
        router.route(&path, get(async move || ([(CONTENT_TYPE, media_type(name))], text)))
    })
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/html; charset=utf-8",
    }
}
