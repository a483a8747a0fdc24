//! Everything that touches the browser other than by markup.

pub mod history;
pub mod input;
pub mod output;
pub mod page;
pub mod storage;
pub mod theme;
