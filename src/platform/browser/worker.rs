//! A web worker: bytes in, bytes out.

use wasm_bindgen::prelude::*;

use crate::platform::jobs::{Context, Service};

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    #[wasm_bindgen(js_name = onRequest)]
    fn on_request(serve: JsValue);

    #[wasm_bindgen(js_name = stepDone)]
    fn step_done();
}

/// Has the worker's script hand every request to `service`.
pub fn serve_with(service: impl Service) {
    let serve = move |request: Vec<u8>| {
        let request = postcard::from_bytes(&request).expect("the page is of the same build");
        let reply = service.serve(request, &Context::new(step_done));
        postcard::to_vec(&reply).expect("the tests send every reply as bytes")
    };
    on_request(Closure::<dyn Fn(Vec<u8>) -> Vec<u8>>::new(serve).into_js_value());
}
