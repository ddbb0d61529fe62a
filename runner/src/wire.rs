//! What a runner and its workers say to each other: postcard messages, each after its length.
//!
//! A worker opens with a [`Greeting`], and from then on speaks only when it has been given work.

use std::borrow::Cow;

use human42_wit::{Digest, tools};
use serde::{Deserialize, Serialize};

use crate::{Confinement, Pool, Report, Task};

/// A message's length, which precedes it.
pub type Header = [u8; size_of::<u32>()];

/// A runner's message to a worker.
#[derive(Serialize, Deserialize)]
pub enum Request<'a> {
    /// Compile this component. The reply is a `Result<Blob, Fault>` of machine code.
    Compile(Blob<'a>),
    /// Keep this machine code for later tasks. The reply is `()`.
    Install(Digest, Blob<'a>),
    /// Free these components' code. There is no reply.
    Forget(Vec<Digest>),
    /// Use this pool from now on. There is no reply.
    Pool(Pool),
    /// Run these. The replies are each one's [`Progress`], in order.
    Run(Cow<'a, [Task]>),
}

/// A worker's first message.
#[derive(Serialize, Deserialize)]
pub struct Greeting {
    /// How it is confined.
    pub confinement: Confinement,
    /// Workers with the same number can use each other's machine code.
    pub build: u64,
}

/// What a worker says while it runs a task.
#[derive(Serialize, Deserialize)]
pub enum Progress {
    /// The guest waits for a [`tools::Reply`].
    ToolCall(tools::Request),
    /// The guest missed its deadline, and starts again.
    SecondTry,
    /// The task is over.
    Done(Report),
}

/// Bytes that cross in one piece.
#[derive(Serialize, Deserialize)]
pub struct Blob<'a>(#[serde(with = "bulk")] pub Cow<'a, [u8]>);

/// A message with its header.
pub fn frame(message: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    append_frame(&mut bytes, message);
    bytes
}

/// Adds a message and its header to `bytes`.
pub fn append_frame(bytes: &mut Vec<u8>, message: &impl Serialize) {
    let start = bytes.len();
    bytes.extend(Header::default());
    postcard::to_io(message, &mut *bytes).expect("messages are plain data, and a vector takes any write");
    let (header, body) = bytes[start..].split_at_mut(size_of::<Header>());
    header.copy_from_slice(&u32::try_from(body.len()).unwrap_or(u32::MAX).to_le_bytes());
}

/// The length of the message that follows `header`.
pub fn length(header: Header) -> usize {
    u32::from_le_bytes(header) as usize
}

/// Serialises a list of integers as one copy of its bytes, where serde would visit each element.
pub(crate) mod bulk {
    use bytemuck::Pod;
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<T: Pod, S: Serializer>(list: &[T], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(bytemuck::cast_slice(list))
    }

    pub fn deserialize<'de, T: Pod, L: From<Vec<T>>, D: Deserializer<'de>>(input: D) -> Result<L, D::Error> {
        let elements = <&[u8]>::deserialize(input)?.chunks_exact(size_of::<T>());
        if !elements.remainder().is_empty() {
            return Err(D::Error::custom("a list ends in the middle of a number"));
        }
        Ok(elements.map(bytemuck::pod_read_unaligned).collect::<Vec<T>>().into())
    }
}
