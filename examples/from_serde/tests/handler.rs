//! Calls the handler in process, so no test opens a socket.

use axum::Router;
use axum::body::{Body, to_bytes};
use axum::http::{Request, StatusCode};
use config_def::{ConfigDef, Live};
use from_serde::{Settings, router};
use tower::ServiceExt;

const FILE: &str = include_str!("../service.toml");

async fn greet(router: &Router, name: &str) -> (StatusCode, String) {
    let request = Request::get(format!("/greet/{name}")).body(Body::empty());
    let response = router.clone().oneshot(request.unwrap()).await.unwrap();
    let status = response.status();
    let body = to_bytes(response.into_body(), usize::MAX).await.unwrap();
    (status, String::from_utf8(body.into()).unwrap())
}

/// A service with the shipped file, and these variables on top.
fn service(variables: &[(&str, &str)]) -> Router {
    let loader = Settings::loader().text("service.toml", FILE);
    let settings = loader.env_from(variables.iter().copied()).load().unwrap();
    router(Live::new(settings))
}

#[tokio::test]
async fn a_variable_reaches_a_struct_that_has_only_deserialize() {
    let service = service(&[("GREETER_GREETING_MAX_NAME_LENGTH", "3")]);
    assert_eq!(greet(&service, "you").await.1, "Hello, you!");
    assert_eq!(greet(&service, "world").await.0, StatusCode::BAD_REQUEST);
}

#[tokio::test]
async fn variables_choose_another_variant() {
    let service = service(&[
        ("GREETER_STATUS_TYPE", "closed"),
        ("GREETER_STATUS_RETRY_AFTER", "2m"),
    ]);
    assert_eq!(
        greet(&service, "you").await.0,
        StatusCode::SERVICE_UNAVAILABLE
    );
}

#[tokio::test]
async fn an_edit_reaches_the_next_request_unless_it_is_wrong() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("service.toml");
    std::fs::write(&path, FILE).unwrap();
    let settings = Settings::loader().file(&path).watch().unwrap();
    settings.on_error(|_| {});
    let service = router(settings.clone());

    std::fs::write(&path, FILE.replace("Hello", "Welcome")).unwrap();
    settings.reload().unwrap();
    assert_eq!(greet(&service, "you").await.1, "Welcome, you!");

    std::fs::write(&path, FILE.replace("= 20", "= -1")).unwrap();
    let error = settings.reload().unwrap_err();
    assert_eq!(error.problems()[0].key(), Some("greeting.max-name-length"));
    assert_eq!(greet(&service, "you").await.1, "Welcome, you!");
}
