//! `outwit serve`. The server keeps no game: each request carries its own, whole.

mod api;
mod guard;
mod pages;
mod workshop;

use std::net::SocketAddr;
use std::sync::Arc;

use axum::Router;
use axum::extract::{DefaultBodyLimit, Path};
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use axum::routing::{get, post};
use outwit_registry::Budget;
use outwit_runner::{Error, Result};

use self::workshop::Workshop;
use crate::assets::ASSETS;

const MAX_BODY_BYTES: usize = 256 << 10;

/// Serves until the process ends. `announce` is told the address once it is open. What `budget`
/// leaves unset gets a default that suits one request.
pub fn serve(
    address: SocketAddr,
    budget: Budget,
    announce: impl FnOnce(SocketAddr) -> Result<()>,
) -> Result<()> {
    let fail = |error: std::io::Error| Error::input(format!("cannot serve on {address}: {error}"));
    let routes = Router::new()
        .route("/", get(pages::gallery))
        .route("/play/{puzzle}", get(pages::play))
        .route("/assets/{name}", get(asset))
        .route("/api/{action}", post(api::handle))
        .fallback(pages::not_found)
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(axum::middleware::from_fn_with_state(address.ip().is_loopback(), guard::guard))
        .with_state(Arc::new(Workshop::new(budget)));
    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(fail)?;
    runtime.block_on(async {
        let listener = tokio::net::TcpListener::bind(address).await;
        let listener =
            listener.map_err(|error| fail(error).help("`--port 0` takes a free port"))?;
        announce(listener.local_addr().map_err(fail)?)?;
        axum::serve(listener, routes).await.map_err(fail)
    })
}

async fn asset(Path(name): Path<String>) -> impl IntoResponse {
    let found = ASSETS.iter().find(|(known, ..)| *known == name);
    found
        .map(|&(_, kind, text)| ([(header::CONTENT_TYPE, kind)], text))
        .ok_or(StatusCode::NOT_FOUND)
}
