//! The least that any server could do: frame each line of input once, and `send` it to every socket.

use std::{
    fs,
    io::{self, Write},
    net::TcpListener,
    path::Path,
};

use anyhow::{Result, anyhow};
use tungstenite::protocol::frame::{
    Frame,
    coding::{Data, OpCode},
};

pub fn serve(snapshot: &Path) -> Result<()> {
    let (snapshot, listener) = (framed(fs::read_to_string(snapshot)?)?, TcpListener::bind("127.0.0.1:0")?);
    println!("{}", listener.local_addr()?);
    let mut sockets = Vec::new();
    for socket in listener.incoming().take(super::CROWD) {
        let mut socket = socket?;
        socket.set_nodelay(true)?;
        tungstenite::accept(&socket).map_err(|error| anyhow!("{error}"))?;
        socket.write_all(&snapshot)?;
        sockets.push(socket);
    }
    for line in io::stdin().lines() {
        let bytes = framed(line?)?;
        sockets.iter_mut().try_for_each(|socket| socket.write_all(&bytes))?;
    }
    Ok(())
}

fn framed(text: String) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    Frame::message(text, OpCode::Data(Data::Text), true).format(&mut bytes)?;
    Ok(bytes)
}
