//! The built-in thoughts, and what an ordinary one reads.

use crate::Readings;

/// What each feature reads on an ordinary thought.
pub fn typical() -> Readings {
    Readings::default()
}
