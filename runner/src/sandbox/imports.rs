//! The contract's own imports: the log, and the `files` tool.

use std::io;

use human42_wit::{
    Bytes, CONTRACT, PACKAGE,
    tools::{Action, FILE_BYTES, MAX_COST, NAME_BYTES, Reply, Request},
};
use wasmtime::{StoreContextMut, component::Linker, ensure};

use super::{arguments::Refusal, guest::Guest};

/// A worker's line to its runner, which alone can grant a tool call and carry it out.
pub trait Line: Send + Sync {
    fn call(&self, request: Request) -> io::Result<Reply>;

    /// The task starts again, so its calls so far count for nothing.
    fn start_over(&self) -> io::Result<()>;
}

type Context<'a> = StoreContextMut<'a, Guest>;

pub fn link(linker: &mut Linker<Guest>) -> wasmtime::Result<()> {
    let path = |interface| format!("{PACKAGE}/{interface}@{CONTRACT}.0.0");
    linker.instance(&path("log"))?.func_wrap("line", |mut guest: Context, (text,): (String,)| {
        guest.data_mut().log().line(text.as_bytes());
        Ok(())
    })?;

    let mut files = linker.instance(&path("files"))?;
    files.func_wrap("read", |guest: Context, (name,): (String,)| {
        Ok((ask(guest, Action::Read, name, Vec::new())?,))
    })?;
    files.func_wrap("write", |guest: Context, (name, data): (String, Vec<u8>)| {
        Ok((ask(guest, Action::Write, name, data)?.map(drop),))
    })?;
    files.func_wrap("remove", |guest: Context, (name,): (String,)| {
        Ok((ask(guest, Action::Remove, name, Vec::new())?.map(drop),))
    })?;
    files.func_wrap("names", |guest: Context, (): ()| {
        let names =
            |lines: Vec<u8>| Vec::from_iter(String::from_utf8_lossy(&lines).lines().map(str::to_owned));
        Ok((ask(guest, Action::List, String::new(), Vec::new())?.map(names),))
    })
}

fn ask(
    mut guest: Context,
    action: Action,
    mut name: String,
    mut data: Vec<u8>,
) -> wasmtime::Result<Result<Vec<u8>, Refusal>> {
    let guest = guest.data_mut();
    guest.tool_calls += 1;
    ensure!(guest.tool_calls <= MAX_COST, "it made more than {MAX_COST} tool calls in one job");
    ensure!(guest.in_hook, "it used the `files` tool outside `on-tick`, `on-verdict` and `on-outcome`");
    let Some(line) = &guest.line else { return Ok(Err(Refusal::NotDeclared)) };
    // A little past each limit is enough for the runner to refuse it.
    name.truncate(name.ceil_char_boundary(NAME_BYTES + 1));
    data.truncate(FILE_BYTES + 1);
    let reply = line.call(Request { action, name, data: Bytes(data) })?;
    Ok(reply.map(|Bytes(bytes)| bytes).map_err(Into::into))
}
