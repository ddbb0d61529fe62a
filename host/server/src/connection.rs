//! Accepting connections. This is hyper's own server, since only that gives a socket back after an upgrade.

use std::{io::ErrorKind, time::Duration};

use axum::{Extension, Router, extract::ConnectInfo};
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::net::TcpListener;
use tower_layer::Layer;

/// How long a connection may sit without sending a whole request head.
const HEAD_PATIENCE: Duration = Duration::from_secs(30);

/// The wait after running out of files, which only some other connection's end can mend.
const SHORTAGE_PAUSE: Duration = Duration::from_millis(100);

pub async fn accept(listener: TcpListener, app: Router) -> ! {
    loop {
        match listener.accept().await {
            Ok((socket, peer)) => {
                // Diffs are small and each is wanted at once.
                socket.set_nodelay(true).ok();
                let service = TowerToHyperService::new(Extension(ConnectInfo(peer)).layer(app.clone()));
                let mut http = http1::Builder::new();
                http.timer(TokioTimer::new()).header_read_timeout(HEAD_PATIENCE);
                tokio::spawn(http.serve_connection(TokioIo::new(socket), service).with_upgrades());
            }
            Err(error) if error.kind() == ErrorKind::ConnectionAborted => {}
            Err(error) => {
                tracing::warn!("cannot accept a connection: {error}");
                tokio::time::sleep(SHORTAGE_PAUSE).await;
            }
        }
    }
}
