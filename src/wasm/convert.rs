//! Requests from JavaScript, and answers back.

use serde::{Serialize, de::DeserializeOwned};
use tsify::{Ts, Tsify};
use wasm_bindgen::{JsCast, JsError, JsValue};

/// Reads the request, runs the job and writes its answer. Any failure becomes a JavaScript `Error`.
pub fn call<Request, Answer>(
    request: &Ts<Request>,
    job: impl FnOnce(&Request) -> crate::Result<Answer>,
) -> Result<Ts<Answer>, JsValue>
where
    Request: Tsify + DeserializeOwned,
    Answer: Tsify + Serialize,
{
    let request = read(request.js_value()).map_err(|message| JsError::new(&message))?;
    let answer = job(&request).map_err(JsError::from)?;
    let answer = answer.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?;
    Ok(Ts::new_unchecked(answer))
}

/// A JavaScript value as a Rust one, or a message that names the field at fault.
pub fn read<T: DeserializeOwned>(value: JsValue) -> Result<T, String> {
    serde_path_to_error::deserialize(serde_wasm_bindgen::Deserializer::from(value)).map_err(|error| {
        let part =
            if error.path().iter().len() == 0 { "request".to_owned() } else { format!("request's {}", error.path()) };
        let problem: String = JsValue::from(error.into_inner()).unchecked_into::<js_sys::Error>().message().into();
        // The engine's own refusals are whole sentences already.
        if problem.ends_with('.') { problem } else { format!("The {part} is not valid: {problem}.") }
    })
}
