//! WebSocket messages as the bytes that go on the wire.

use std::{io::Write, sync::OnceLock};

use flate2::{Compression, write::DeflateEncoder};
use tungstenite::protocol::frame::{
    FrameHeader,
    coding::{Control, Data, OpCode},
};

/// What a flush ends with, which the extension leaves out.
const FLUSH_BYTES: usize = 4;

/// How a client takes its messages.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Encoding {
    Plain,
    Deflated,
}

/// One message, framed at most once for each encoding.
pub struct Message {
    opcode: OpCode,
    payload: Vec<u8>,
    framed: [OnceLock<Vec<u8>>; 2],
}

impl Message {
    pub fn text(json: &serde_json::Value) -> Self {
        Self {
            opcode: OpCode::Data(Data::Text),
            payload: json.to_string().into(),
            framed: Default::default(),
        }
    }

    pub fn control(control: Control, payload: Vec<u8>) -> Self {
        Self { opcode: OpCode::Control(control), payload, framed: Default::default() }
    }

    pub fn bytes(&self, encoding: Encoding) -> &[u8] {
        self.framed[encoding as usize].get_or_init(|| self.frame(encoding).expect("a vector takes any write"))
    }

    fn frame(&self, encoding: Encoding) -> tungstenite::Result<Vec<u8>> {
        let is_deflated = encoding == Encoding::Deflated && matches!(self.opcode, OpCode::Data(_));
        let mut deflater = is_deflated.then(|| DeflateEncoder::new(Vec::new(), Compression::default()));
        let payload = match &mut deflater {
            Some(deflater) => {
                deflater.write_all(&self.payload).and_then(|()| deflater.flush())?;
                &deflater.get_ref()[..deflater.get_ref().len() - FLUSH_BYTES]
            }
            None => &self.payload,
        };
        let mut bytes = Vec::new();
        let header = FrameHeader { opcode: self.opcode, rsv1: is_deflated, ..FrameHeader::default() };
        header.format(payload.len() as u64, &mut bytes)?;
        bytes.extend_from_slice(payload);
        Ok(bytes)
    }
}
