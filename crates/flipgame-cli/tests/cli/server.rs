//! A running `flipgame serve`, and requests to it.

use std::io::{BufRead, BufReader};
use std::process::Child;
use std::time::Duration;

use serde_json::Value;
use ureq::http::Response;
use ureq::{Agent, Body};

use crate::run::spawn;

pub struct Server {
    process: Child,
    /// Ends with a slash.
    pub url: String,
}

impl Server {
    pub fn start() -> Self {
        let mut process = spawn(&["serve", "--port", "0"]);
        let mut line = String::new();
        BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let server = Self { process, url: line.trim_end().to_owned() };
        assert!(line.starts_with("http://127.0.0.1:") && line.ends_with("/\n"), "{line}");
        server
    }

    pub fn stop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }

    pub fn port(&self) -> &str {
        self.url.trim_end_matches('/').rsplit(':').next().unwrap()
    }

    pub fn post(&self, route: &str, body: &Value) -> (u16, Value) {
        post(&format!("{}api/{route}", self.url), body)
    }

    #[track_caller]
    pub fn answer(&self, route: &str, body: Value) -> Value {
        let (status, answer) = self.post(route, &body);
        assert_eq!(status, 200, "{body}: {answer}");
        answer
    }

    #[track_caller]
    pub fn assert_refuses(&self, route: &str, body: Value, status: u16, cause: &str) {
        let (got, answer) = self.post(route, &body);
        let names_cause = answer["error"].as_str().is_some_and(|error| error.contains(cause));
        assert!(got == status && names_cause, "{got} {answer}");
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop();
    }
}

pub fn client() -> Agent {
    // The timeout is only so that a hang fails the test rather than the whole run.
    let config = Agent::config_builder().timeout_global(Some(Duration::from_secs(300)));
    config.http_status_as_error(false).proxy(None).build().new_agent()
}

pub fn post(url: &str, body: &Value) -> (u16, Value) {
    status_and_json(client().post(url).content_type("application/json").send(body.to_string()))
}

pub fn status_and_json(response: Result<Response<Body>, ureq::Error>) -> (u16, Value) {
    let mut response = response.unwrap();
    (response.status().as_u16(), serde_json::from_reader(response.body_mut().as_reader()).unwrap())
}
