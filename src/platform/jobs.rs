//! Serving requests in the background: on threads on the desktop, and in web workers in a browser.

use serde::Serialize;
use serde::de::DeserializeOwned;

#[cfg(feature = "gui")]
pub use super::host::pool::{Pool, Task, parallel_jobs};
use crate::Result;
use crate::search::Limits;

/// Something that can be sent to another thread, or to a web worker.
pub trait Data: Serialize + DeserializeOwned + Send + 'static {}

impl<T: Serialize + DeserializeOwned + Send + 'static> Data for T {}

/// Turns requests into replies.
pub trait Service: Send + Sync + 'static {
    type Request: Data;
    type Reply: Data;

    fn serve(&self, request: Self::Request, context: &Context) -> Result<Self::Reply>;

    /// The name of the cache that a request uses. Web workers share no memory, so all requests
    /// with one name go to one worker.
    #[cfg(target_family = "wasm")]
    fn cache_of(request: &Self::Request) -> Option<&'static str>;
}

/// What a running job is told, and how it reports its progress.
#[derive(Default)]
pub struct Context {
    pub limits: Limits,
    on_step: Option<Box<dyn Fn() + Send + Sync>>,
}

impl Context {
    pub fn new(on_step: impl Fn() + Send + Sync + 'static) -> Self {
        Self { limits: Limits::default(), on_step: Some(Box::new(on_step)) }
    }

    pub fn step_done(&self) {
        self.on_step.iter().for_each(|on_step| on_step());
    }
}

/// The message of a panic.
pub struct Panic(pub String);

/// How a job ends.
pub type Outcome<Reply> = Result<Result<Reply>, Panic>;
