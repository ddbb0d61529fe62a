//! The `files` tool: one folder for each agent, which cap-std keeps it inside.
//!
//! A call changes nothing on the disk. It sees the folder as its task's earlier calls would leave it, and
//! the changes are [saved](Workspaces::save) once the log has them.

use std::{
    collections::BTreeMap,
    io::{self, Read, Write},
    path::PathBuf,
};

use cap_std::{ambient_authority, fs::Dir};
use human42_runner::Toolbox;
use human42_wit::{
    Bytes,
    tools::{
        Action, FILE_BYTES, Grant, NAME_BYTES, Refusal, Request, ToolCall, WORKSPACE_BYTES, WORKSPACE_FILES,
    },
};

/// No agent can name this, since it starts with a dot.
const HALF_WRITTEN: &str = ".saving";

/// The folder that holds every agent's workspace.
#[derive(Clone, Debug)]
pub struct Workspaces(pub PathBuf);

/// What one task may use.
pub struct Bench {
    pub grant: Option<Grant>,
    /// Where its workspace is, and its agent's id. An agent on trial starts with an empty one.
    pub home: Option<(Workspaces, String)>,
}

/// A bench for each task of a job.
pub struct Benches(pub Vec<Bench>);

impl Toolbox for Benches {
    fn answer(&self, task: usize, earlier: &[ToolCall], request: Request) -> ToolCall {
        match self.0[task].carry_out(earlier, &request) {
            Ok((reply, cost)) => ToolCall { request, reply: Ok(reply), cost },
            Err(refusal) => ToolCall::refused(request, refusal),
        }
    }
}

/// Answers each task's calls as they were answered when they were logged.
pub struct Logged(pub Vec<Vec<ToolCall>>);

impl Toolbox for Logged {
    fn answer(&self, task: usize, earlier: &[ToolCall], request: Request) -> ToolCall {
        match self.0[task].get(earlier.len()) {
            Some(ToolCall { reply: Ok(reply), cost, .. }) => {
                ToolCall { request, reply: Ok(reply.clone()), cost: *cost }
            }
            Some(ToolCall { reply: Err(refusal), .. }) => ToolCall::refused(request, *refusal),
            None => ToolCall::refused(request, Refusal::Unavailable),
        }
    }
}

impl Bench {
    fn carry_out(&self, earlier: &[ToolCall], request: &Request) -> Result<(Bytes, u32), Refusal> {
        let Request { action, name, data: Bytes(data) } = request;
        let grant =
            self.grant.as_ref().filter(|grant| grant.actions.contains(action)).ok_or(Refusal::NotDeclared)?;
        if *action != Action::List && !is_name(name) {
            return Err(Refusal::BadName);
        }
        let draft = Draft { folder: self.open().or_else(|error| absent(error).map(|()| None))?, earlier };
        let reply = match action {
            Action::Read => draft.read(name)?,
            Action::List => Vec::from_iter(draft.sizes()?.into_keys()).join("\n").into_bytes(),
            Action::Remove => draft.sizes()?.get(name).map(|_| Vec::new()).ok_or(Refusal::NotFound)?,
            Action::Write => {
                draft.has_room_for(name, data.len())?.then(Vec::new).ok_or(Refusal::OverQuota)?
            }
        };
        let cost = 1 + ((reply.len() + data.len()) >> 10) as u32;
        let spent: u32 = earlier.iter().map(|call| call.cost).sum();
        if spent + cost > grant.cost { Err(Refusal::OverCost) } else { Ok((Bytes(reply), cost)) }
    }

    fn open(&self) -> io::Result<Option<Dir>> {
        self.home.as_ref().map(|(workspaces, agent)| workspaces.open()?.open_dir(agent)).transpose()
    }
}

/// A workspace with a task's changes so far laid over it.
struct Draft<'a> {
    folder: Option<Dir>,
    earlier: &'a [ToolCall],
}

impl Draft<'_> {
    fn changes(&self) -> impl DoubleEndedIterator<Item = &Request> {
        self.earlier.iter().filter(|call| call.is_change()).map(|call| &call.request)
    }

    fn read(&self, name: &str) -> Result<Vec<u8>, Refusal> {
        let folder = match self.changes().rfind(|change| change.name == name) {
            Some(Request { action: Action::Write, data, .. }) => return Ok(data.0.clone()),
            Some(_) => return Err(Refusal::NotFound),
            None => self.folder.as_ref().ok_or(Refusal::NotFound)?,
        };
        // Only the owner can have put a link or a pipe here, and opening a pipe could wait for ever.
        if !folder.symlink_metadata(name).map_err(refusal)?.is_file() {
            return Err(Refusal::Unavailable);
        }
        let mut data = Vec::new();
        folder
            .open(name)
            .and_then(|file| file.take(FILE_BYTES as u64 + 1).read_to_end(&mut data))
            .map_err(refusal)?;
        if data.len() > FILE_BYTES { Err(Refusal::OverQuota) } else { Ok(data) }
    }

    fn sizes(&self) -> Result<BTreeMap<String, usize>, Refusal> {
        let mut sizes = BTreeMap::new();
        for entry in
            self.folder.iter().map(Dir::entries).next().transpose().map_err(refusal)?.into_iter().flatten()
        {
            let (name, file) =
                entry.and_then(|entry| Ok((entry.file_name(), entry.metadata()?))).map_err(refusal)?;
            let name = name.into_string().ok().filter(|name| is_name(name) && file.is_file());
            sizes.extend(name.map(|name| (name, file.len() as usize)));
        }
        for Request { action, name, data } in self.changes() {
            match action {
                Action::Write => sizes.insert(name.clone(), data.0.len()),
                _ => sizes.remove(name),
            };
        }
        Ok(sizes)
    }

    fn has_room_for(&self, name: &str, bytes: usize) -> Result<bool, Refusal> {
        let mut sizes = self.sizes()?;
        sizes.insert(name.to_owned(), bytes);
        Ok(bytes <= FILE_BYTES
            && sizes.len() <= WORKSPACE_FILES
            && sizes.values().sum::<usize>() <= WORKSPACE_BYTES)
    }
}

impl Workspaces {
    /// Makes an agent's logged changes, durably. Making them twice does no harm.
    pub fn save(&self, agent: &str, changes: &[ToolCall]) -> io::Result<()> {
        Dir::create_ambient_dir_all(&self.0, ambient_authority())?;
        let all = self.open()?;
        all.create_dir_all(agent)?;
        let folder = all.open_dir(agent)?;
        let last: BTreeMap<_, _> = changes.iter().map(|call| (&call.request.name, &call.request)).collect();
        for (name, Request { action, data, .. }) in last {
            if *action == Action::Write {
                let mut file = folder.create(HALF_WRITTEN)?;
                file.write_all(&data.0).and_then(|()| file.sync_all())?;
                folder.rename(HALF_WRITTEN, &folder, name)?;
            } else if folder.try_exists(name)? {
                folder.remove_file(name)?;
            }
        }
        [folder, all].iter().try_for_each(|folder| folder.open(".")?.sync_all())
    }

    fn open(&self) -> io::Result<Dir> {
        Dir::open_ambient_dir(&self.0, ambient_authority())
    }
}

fn is_name(name: &str) -> bool {
    let is_plain = |byte: u8| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_' | b'.');
    (1..=NAME_BYTES).contains(&name.len()) && !name.starts_with('.') && name.bytes().all(is_plain)
}

fn refusal(error: io::Error) -> Refusal {
    if error.kind() == io::ErrorKind::NotFound { Refusal::NotFound } else { Refusal::Unavailable }
}

/// A workspace is made by its first write, so a missing one is only empty.
fn absent(error: io::Error) -> Result<(), Refusal> {
    match refusal(error) {
        Refusal::NotFound => Ok(()),
        other => Err(other),
    }
}

#[cfg(test)]
mod tests;
