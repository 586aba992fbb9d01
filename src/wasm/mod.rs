//! The only Rust that touches JavaScript: thin facades for the npm API and for the page.

#[cfg(not(any(feature = "page", feature = "worker")))]
mod api;
#[cfg(feature = "page")]
mod page;
#[cfg(any(feature = "page", feature = "worker"))]
mod shell;
#[cfg(not(any(feature = "page", feature = "worker")))]
mod tune;
#[cfg(feature = "worker")]
mod tuning;
#[cfg(feature = "worker")]
mod upload;
#[cfg(feature = "worker")]
mod worker;

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::JsValue;

/// Plain JavaScript objects, also for flattened structs, which would otherwise become `Map`s.
fn plain(value: &impl Serialize) -> JsValue {
    let serializer = serde_wasm_bindgen::Serializer::new().serialize_maps_as_objects(true);
    value.serialize(&serializer).expect("only plain data crosses the boundary")
}

/// [`plain`], under its generated TypeScript type.
fn typed<T: Serialize + Tsify>(value: &T) -> Ts<T> {
    Ts::new_unchecked(plain(value))
}
