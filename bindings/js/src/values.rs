//! Values to and from JavaScript, with errors that name the argument.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use js_sys::{Array, ArrayBuffer, JSON, Object, Uint8Array};
use serde::de::DeserializeOwned;
use serde_json::Value;
use wasm_bindgen::prelude::*;

pub type Result<T> = std::result::Result<T, JsValue>;

pub fn invalid(cause: impl Display) -> JsValue {
    JsError::new(&cause.to_string()).into()
}

/// `undefined` reads as `null`.
pub fn read<T: DeserializeOwned>(name: &str, value: &JsValue) -> Result<T> {
    let json = JSON::stringify(value)?.as_string().unwrap_or_else(|| "null".to_owned());
    // By way of a `Value`, so that no error points to a column of this JSON.
    let read = serde_json::from_str::<Value>(&json).and_then(serde_json::from_value);
    read.map_err(|error| invalid(format!("{name}: {error}")))
}

pub fn options<T: DeserializeOwned + Default>(value: &JsValue) -> Result<T> {
    if let Some(object) = value.dyn_ref::<Object>() {
        // One at a time, so that an error names its option.
        for entry in Object::entries(object).iter().map(JsCast::unchecked_into::<Array>) {
            let name = entry.get(0).as_string().unwrap_or_default();
            // JSON would turn it into `null`, and so into the default.
            if entry.get(1).as_f64().is_some_and(|number| !number.is_finite()) {
                return Err(invalid(format!("{name} must be a finite number")));
            }
            read::<T>(&name, &Object::from_entries(&Array::of1(&entry))?.into())?;
        }
    }
    read::<Option<T>>("options", value).map(Option::unwrap_or_default)
}

pub fn text(name: &str, value: &JsValue) -> Result<String> {
    let wrong_type = || js_sys::TypeError::new(&format!("{name} must be a string")).into();
    value.as_string().ok_or_else(wrong_type)
}

pub fn parse<T: FromStr<Err: Display>>(name: &str, text: &str) -> Result<T> {
    text.parse().map_err(|error| invalid(format!("{name} {text:?}: {error}")))
}

/// The default stands for `undefined` and `null`.
pub fn parse_or<T: FromStr<Err: Display>>(name: &str, value: &JsValue, default: T) -> Result<T> {
    if value.is_null_or_undefined() { Ok(default) } else { parse(name, &text(name, value)?) }
}

pub fn within(name: &str, value: f64, range: RangeInclusive<u32>) -> Result<u32> {
    let (whole, least, most) = (value as u32, range.start(), range.end());
    if f64::from(whole) == value && range.contains(&whole) {
        return Ok(whole);
    }
    let message = format!("{name} must be a whole number from {least} to {most}");
    Err(js_sys::RangeError::new(&message).into())
}

pub fn write(value: &Value) -> Result<JsValue> {
    JSON::parse(&value.to_string())
}

pub fn iccs(moves: &[chuhe_core::Move]) -> Vec<String> {
    moves.iter().map(ToString::to_string).collect()
}

pub fn bytes(value: &JsValue) -> Option<Vec<u8>> {
    let is_bytes = value.has_type::<Uint8Array>() || value.has_type::<ArrayBuffer>();
    is_bytes.then(|| Uint8Array::new(value).to_vec())
}
