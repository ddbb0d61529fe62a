//! Which models to use.

use std::{fmt, path::PathBuf, time::Duration};

/// How a broker is set up.
#[derive(Clone, Debug)]
pub struct Config {
    /// Where votes and daydreams come from.
    pub models: Models,
    /// With the same seed, a model that is asked the same thing answers the same.
    pub seed: u64,
    /// Holds a folder for each embedded model, by its name. With it, nothing is downloaded.
    pub folder: Option<PathBuf>,
    /// How long one call to a server may take.
    pub timeout: Duration,
    /// The owner's word that a server on another machine charges nothing.
    pub free: bool,
}

/// A source of votes and daydreams.
#[derive(Clone)]
pub enum Models {
    /// Small open models, run in this process.
    Embedded,
    /// A stand-in for tests, which needs no model at all.
    Scripted {
        /// Whether some of its calls fail, and some answer with what no model should.
        unreliable: bool,
    },
    /// An OpenAI-compatible server. The senses stay embedded.
    Url {
        /// Its address, with or without `/v1`.
        url: String,
        /// Defaults to the first that the server lists.
        model: Option<String>,
        /// Sent as a bearer token.
        key: Option<String>,
    },
}

// Written by hand, because both the key and the address may be secret.
impl fmt::Debug for Models {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Embedded => f.write_str("Embedded"),
            Self::Scripted { unreliable } => {
                f.debug_struct("Scripted").field("unreliable", unreliable).finish()
            }
            Self::Url { model, .. } => f.debug_struct("Url").field("model", model).finish_non_exhaustive(),
        }
    }
}

/// Why a broker cannot start.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ConfigError {
    /// The address is not an HTTP one.
    #[error("`--models` takes `embedded`, `scripted` or an address such as http://127.0.0.1:8080/v1")]
    Malformed,
    /// The address holds a name or password, which would show in the list of processes.
    #[error("the model server's address holds credentials; give them as its key instead")]
    Credentials,
    /// The key cannot go in a header.
    #[error("the model server's key holds a character that cannot be sent, such as a line break")]
    Key,
    /// Nothing accounts for spending, so a call that might cost money is never made.
    #[error(
        "{host} is not this machine, so its calls may cost money; if they are free, add `--set models.free=true`"
    )]
    Priced {
        /// The server's host.
        host: String,
    },
    /// The system would not provide an HTTP client.
    #[error("could not set up calls to the model server: {0}")]
    Client(String),
}
