//! Not written yet.

/// Not written yet.
pub fn import(_: &str) -> Result<String, crate::error::Error> {
    Err(crate::error::Error::Usage("not written yet".into()))
}
