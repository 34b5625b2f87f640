//! How long work tells its caller where it stands.

use std::fmt;
use std::sync::Arc;

/// How far a long computation has come, in the unit that its `with_progress` method names.
///
/// See [`Table::with_progress`](crate::Table::with_progress) for an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The work done so far.
    pub done: u64,
    /// The work after which the computation stops at the latest, where that is known.
    pub total: Option<u64>,
    /// Whether this is the computation's last report, however it ended.
    pub finished: bool,
}

/// The caller's callback, if there is one.
#[derive(Clone, Default)]
pub(crate) struct Reporter(Option<Arc<dyn Fn(Progress) + Send + Sync>>);

impl Reporter {
    pub(crate) fn new(callback: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(callback)))
    }

    pub(crate) fn advance(&self, done: u64, total: Option<u64>) {
        self.send(Progress { done, total, finished: false });
    }

    pub(crate) fn finish(&self, done: u64) {
        self.send(Progress { done, total: Some(done), finished: true });
    }

    fn send(&self, progress: Progress) {
        if let Some(callback) = &self.0 {
            callback(progress);
        }
    }
}

impl fmt::Debug for Reporter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reporter").finish_non_exhaustive()
    }
}
