//! Every bound on an agent file.

/// The largest agent file.
pub const FILE_BYTES: usize = 64 << 10;

/// The most agent files in one folder.
pub const FILES_IN_FOLDER: usize = 1000;

/// The most faults that are listed for one file.
pub const FAULTS: usize = 100;

/// The longest id, name or topic name.
pub const NAME_CHARS: usize = 64;

/// The longest want, or phrase of a topic.
pub const SENTENCE_CHARS: usize = 300;

/// The longest persona.
pub const PERSONA_CHARS: usize = 8000;

/// The most topics in one file. Each is a column that the host keeps for every idea.
pub const TOPICS: usize = 16;

/// The most phrases in one topic.
pub const PHRASES: usize = 16;

/// The most agents that one agent may influence.
pub const LINKS: usize = 128;

/// The most numbers, names and symbols in one expression.
pub const EXPRESSION_TOKENS: usize = 500;

/// How deeply the parts of an expression may nest.
pub const EXPRESSION_DEPTH: usize = 64;
