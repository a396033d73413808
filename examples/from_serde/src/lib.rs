//! An axum service whose settings were written for serde. Only the root struct has changed.

use axum::Router;
use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use config_def::{ConfigDef, Live};
use serde::Deserialize;
use std::net::SocketAddr;
use std::time::Duration;

#[derive(Debug, Deserialize, ConfigDef)]
#[config(serde, env_prefix = "GREETER")]
#[serde(rename_all = "kebab-case")]
pub struct Settings {
    /// The address to serve on.
    #[config(restart)]
    pub listen: SocketAddr,
    pub greeting: Greeting,
    #[serde(default)]
    pub status: Status,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Greeting {
    pub word: String,
    pub max_name_length: usize,
}

#[derive(Debug, Default, Deserialize)]
#[serde(
    tag = "type",
    rename_all = "kebab-case",
    rename_all_fields = "kebab-case"
)]
pub enum Status {
    #[default]
    Open,
    Closed {
        retry_after: Duration,
    },
}

pub fn router(settings: Live<Settings>) -> Router {
    Router::new()
        .route("/greet/{name}", get(greet))
        .with_state(settings)
}

async fn greet(State(settings): State<Live<Settings>>, Path(name): Path<String>) -> Response {
    // One snapshot for the whole request, so that its keys belong together.
    let settings = settings.get();
    if let Status::Closed { retry_after } = settings.status {
        let retry_after = [(header::RETRY_AFTER, retry_after.as_secs())];
        return (StatusCode::SERVICE_UNAVAILABLE, retry_after).into_response();
    }
    if name.chars().count() > settings.greeting.max_name_length {
        return (StatusCode::BAD_REQUEST, "That name is too long.").into_response();
    }
    format!("{}, {name}!", settings.greeting.word).into_response()
}
