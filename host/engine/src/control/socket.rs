//! The owner-only Unix socket in a world's folder, from both ends.

use std::{fs, io, os::unix::fs::PermissionsExt, path::PathBuf, time::Duration};

use serde::{Serialize, de::DeserializeOwned};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{UnixListener, UnixStream},
};

use super::{Command, Status, obey, take};
use crate::{Engine, Error, Folder, codec};

const SOCKET: &str = "control.sock";
const MAX_MESSAGE_BYTES: u64 = 1 << 20;
const PATIENCE: Duration = Duration::from_secs(10);

/// The running engine's answer, or none if no engine is listening.
pub(super) async fn request<T: DeserializeOwned>(
    folder: &Folder,
    command: &Command,
) -> Result<Option<T>, Error> {
    let exchange = async {
        let (_folder, path) = address(folder)?;
        let mut stream = UnixStream::connect(path).await?;
        send(&mut stream, command).await?;
        receive::<Result<T, String>>(&mut stream).await
    };
    match exchange.await {
        Ok(answer) => answer.map(Some).map_err(Error::Remote),
        Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::ConnectionRefused) => {
            Ok(None)
        }
        Err(error) => Err(folder.blame()(error)),
    }
}

pub(crate) struct Listener(UnixListener);

impl Listener {
    /// The caller holds the world's lock, so a socket that is already there is a dead engine's.
    pub fn bind(folder: &Folder) -> Result<Self, Error> {
        let bind = || {
            let (_folder, path) = address(folder)?;
            fs::remove_file(&path).ok();
            let listener = UnixListener::bind(&path)?;
            fs::set_permissions(&path, fs::Permissions::from_mode(0o600))?;
            Ok(Self(listener))
        };
        bind().map_err(folder.blame())
    }

    pub async fn serve(self, engine: Engine) {
        loop {
            let accepted = tokio::select! {
                accepted = self.0.accept() => accepted,
                () = engine.door.0.closed() => return,
            };
            match accepted {
                Ok((stream, _)) => drop(tokio::spawn(answer(stream, engine.clone()))),
                Err(_) => tokio::time::sleep(crate::door::RETRY).await,
            }
        }
    }
}

async fn answer(mut stream: UnixStream, engine: Engine) -> io::Result<()> {
    // The socket's mode is set just after it is made, so the mode alone would leave a gap.
    if ![0, rustix::process::geteuid().as_raw()].contains(&stream.peer_cred()?.uid()) {
        return Ok(());
    }
    match receive(&mut stream).await? {
        Command::Status => send(&mut stream, &Ok::<_, String>(Status::of(&engine))).await,
        Command::Ask(text) => send(&mut stream, &take(&engine, &text).await).await,
        Command::Order(order) => {
            send(&mut stream, &obey(&engine, order).await.map_err(|it| it.to_string())).await
        }
    }
}

async fn send(stream: &mut UnixStream, message: &impl Serialize) -> io::Result<()> {
    stream.write_all(codec::json(message).as_bytes()).await?;
    stream.shutdown().await
}

async fn receive<T: DeserializeOwned>(stream: &mut UnixStream) -> io::Result<T> {
    let mut message = Vec::new();
    tokio::time::timeout(PATIENCE, stream.take(MAX_MESSAGE_BYTES).read_to_end(&mut message)).await??;
    Ok(serde_json::from_slice(&message)?)
}

/// The socket's path, good while the returned file stays open. A socket's path must be short and a
/// folder's need not be, so on Linux the folder is named by its descriptor.
fn address(folder: &Folder) -> io::Result<(fs::File, PathBuf)> {
    let open = fs::File::open(folder.path())?;
    let path = if cfg!(target_os = "linux") {
        format!("/proc/self/fd/{}/{SOCKET}", std::os::fd::AsRawFd::as_raw_fd(&open)).into()
    } else {
        folder.path().join(SOCKET)
    };
    Ok((open, path))
}
