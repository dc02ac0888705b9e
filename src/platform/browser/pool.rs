//! Serving requests in web workers. `web/src/workers.js` decides which worker takes which.

use std::marker::PhantomData;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use wasm_bindgen::prelude::*;

use crate::Error;
use crate::platform::jobs::{Data, Outcome, Panic, Service};
use crate::search::Stopped;

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    #[wasm_bindgen(js_name = startJob)]
    fn start_job(request: Vec<u8>, cache: Option<&str>) -> u32;

    #[wasm_bindgen(js_name = takeEnding)]
    fn take_ending(job: u32) -> Option<Ending>;

    #[wasm_bindgen(js_name = dropJob)]
    fn drop_job(job: u32);

    #[wasm_bindgen(js_name = stepsDone)]
    fn steps_done(job: u32) -> u32;

    #[wasm_bindgen(js_name = runningJobs)]
    fn running_jobs() -> u32;

    #[wasm_bindgen(js_name = anyJobEnded)]
    fn any_job_ended() -> bool;

    /// Into how many jobs to split work that should use every core.
    #[wasm_bindgen(js_name = parallelJobs)]
    pub fn parallel_jobs() -> usize;
}

#[wasm_bindgen]
extern "C" {
    /// It has one of the three.
    type Ending;

    #[wasm_bindgen(method, getter)]
    fn reply(this: &Ending) -> Option<Vec<u8>>;

    /// A limit of the browser's that the job ran into.
    #[wasm_bindgen(method, getter)]
    fn error(this: &Ending) -> Option<String>;

    #[wasm_bindgen(method, getter)]
    fn panic(this: &Ending) -> Option<String>;
}

/// A request that is being served. Dropping it cancels the work.
pub struct Task<Reply> {
    job: u32,
    is_cancelled: AtomicBool,
    reply: PhantomData<fn() -> Reply>,
}

impl<Reply: Data> Task<Reply> {
    pub fn poll(&mut self) -> Option<Outcome<Reply>> {
        if self.is_cancelled.load(Relaxed) {
            return Some(Ok(Err(Stopped::Cancelled.into())));
        }
        let ending = take_ending(self.job)?;
        Some(match (ending.reply(), ending.error()) {
            (Some(reply), _) => {
                postcard::from_bytes(&reply).map_err(|cause| Panic(cause.to_string()))
            }
            (_, Some(error)) => Ok(Err(Error::new(error))),
            _ => Err(Panic(ending.panic().unwrap_or_default())),
        })
    }

    /// Stops the job. It downloads nothing after this.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
        drop_job(self.job);
    }

    pub fn steps_done(&self) -> u64 {
        steps_done(self.job).into()
    }
}

impl<Reply> Drop for Task<Reply> {
    fn drop(&mut self) {
        drop_job(self.job);
    }
}

pub struct Pool<S>(PhantomData<S>);

impl<S: Service> Pool<S> {
    /// Each worker makes a service of its own.
    pub fn new(_: S) -> Self {
        Self(PhantomData)
    }

    pub fn start(&self, request: S::Request) -> Task<S::Reply> {
        let bytes = postcard::to_vec(&request).expect("the tests send every request as bytes");
        let job = start_job(bytes, S::cache_of(&request));
        Task { job, is_cancelled: false.into(), reply: PhantomData }
    }

    /// How many jobs are at work, cancelled ones that have yet to stop included.
    pub fn running(&self) -> u64 {
        running_jobs().into()
    }

    /// Whether a job has ended since this was last asked.
    pub fn any_ended(&self) -> bool {
        any_job_ended()
    }
}
