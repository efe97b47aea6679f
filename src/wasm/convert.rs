//! Requests from JavaScript, and answers back.

use serde::{Serialize, de::DeserializeOwned};
use tsify::{Ts, Tsify};
use wasm_bindgen::{JsError, JsValue};

/// Reads the request, runs the job and writes its answer. Any failure becomes a JavaScript `Error`.
pub fn call<Request, Answer>(
    request: &Ts<Request>,
    job: impl FnOnce(&Request) -> crate::Result<Answer>,
) -> Result<Ts<Answer>, JsValue>
where
    Request: Tsify + DeserializeOwned,
    Answer: Tsify + Serialize,
{
    let request = serde_wasm_bindgen::from_value(request.js_value())?;
    let answer = job(&request).map_err(JsError::from)?;
    let answer = answer.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?;
    Ok(Ts::new_unchecked(answer))
}
