//! One module for each target.

pub mod admission;
pub mod agent_file;
pub mod expression;
pub mod extism;
pub mod oracle;
pub mod protocol;
