//! Repeats a capture's launches, as they were and with changes.

mod export;
mod outputs;
mod requests;
mod stand_ins;
mod subject;
mod variants;

pub use export::export;
pub use requests::{DigestVariant, Examine};
pub use stand_ins::{has_stand_in, prelude};
pub use subject::{Subject, Subjects};
pub use variants::Changes;
