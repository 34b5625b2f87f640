//! Bounds the requests at work. Searches have slots of their own, so they crowd out nothing else.

use std::sync::Arc;

use axum::http::StatusCode;
use tokio::sync::Semaphore;

use super::limits;
use super::refusal::Refusal;

#[derive(Clone)]
pub struct Slots {
    searches: Arc<Semaphore>,
    lookups: Arc<Semaphore>,
}

impl Slots {
    pub fn new() -> Self {
        let slots = |count| Arc::new(Semaphore::new(count));
        Self { searches: slots(limits::SEARCHES), lookups: slots(limits::LOOKUPS) }
    }

    /// Does `work` on a thread of its own, or refuses at once if no slot is free.
    pub async fn run<T: Send + 'static>(
        &self,
        is_search: bool,
        work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let (slots, count, kind) = if is_search {
            (&self.searches, limits::SEARCHES, "searches")
        } else {
            (&self.lookups, limits::LOOKUPS, "requests")
        };
        let slot = Arc::clone(slots).try_acquire_owned().map_err(|_| {
            let cause = format!("the server is busy with {count} {kind}; try again in a moment");
            Refusal::new(StatusCode::SERVICE_UNAVAILABLE, cause)
        })?;
        // The thread holds the slot, since it works on even if the client has gone.
        let thread = tokio::task::spawn_blocking(move || {
            let _slot = slot;
            work()
        });
        thread.await.map_err(|fault| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, fault))?
    }
}

#[cfg(test)]
mod tests {
    use std::net::{Ipv4Addr, TcpListener};
    use std::time::Duration;

    use super::*;

    /// Starts a server that shares `slots` with the test, and returns its address.
    fn serve(slots: Slots) -> String {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let address = listener.local_addr().unwrap().to_string();
        std::thread::spawn(move || crate::web::serve_with(listener, slots));
        address
    }

    #[test]
    fn work_in_progress_stalls_no_other() {
        let (slots, (release, released)) = (Slots::new(), std::sync::mpsc::channel());
        tokio::runtime::Builder::new_current_thread().build().unwrap().block_on(async {
            let shared = slots.clone();
            // It can only end well after the other work has run. The timeout ends a hang.
            let wait = move || Ok(released.recv_timeout(Duration::from_secs(120)));
            let heavy = tokio::spawn(async move { shared.run(true, wait).await });
            tokio::task::yield_now().await;
            assert_eq!(slots.searches.available_permits(), limits::SEARCHES - 1);
            slots.run(true, move || Ok(release.send(()))).await.unwrap().unwrap();
            assert_eq!(heavy.await.unwrap().unwrap(), Ok(()));
        });
    }

    #[test]
    fn full_slots_refuse_their_own_kind_only() {
        let slots = Slots::new();
        let address = serve(slots.clone());
        let config = ureq::Agent::config_builder().http_status_as_error(false).proxy(None);
        let agent = config.build().new_agent();
        let post = |route: &str, body: &str| {
            let request = agent.post(format!("http://{address}/api/{route}"));
            let mut response = request.content_type("application/json").send(body).unwrap();
            (response.status().as_u16(), response.body_mut().read_to_string().unwrap())
        };
        let (plain, misere) = (r#"{"board":"++++"}"#, r#"{"board":"++++","misere":true}"#);

        let searches = slots.searches.try_acquire_many(limits::SEARCHES as u32).unwrap();
        for (route, body) in
            [("game", misere), ("move", misere), ("search", plain), ("values", "{}")]
        {
            let (status, text) = post(route, body);
            assert!(status == 503 && text.contains("busy with 4 searches"), "{route}: {text}");
        }
        assert_eq!(post("game", plain).0, 200);
        drop(searches);

        let _lookups = slots.lookups.try_acquire_many(limits::LOOKUPS as u32).unwrap();
        assert_eq!(post("game", plain).0, 503);
        // More than there are slots: each is given back, after a refusal too.
        for _ in 0..=limits::SEARCHES {
            assert_eq!(post("game", misere).0, 200);
            assert_eq!(post("values", r#"{"rule":"?"}"#).0, 400);
        }
    }
}
