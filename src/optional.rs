//! Optional fields of a request.

use serde::{Deserialize, Deserializer};

/// Takes `null` and `undefined` as a field left out, as JavaScript callers expect.
pub fn or_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(deserializer: D) -> Result<T, D::Error> {
    Option::deserialize(deserializer).map(Option::unwrap_or_default)
}
