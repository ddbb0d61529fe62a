//! The memory that Extism keeps outside a plug-in, through which all input and output passes.
//!
//! As in Extism, address 0 means nothing, a load out of bounds reads 0 and a store there is ignored.

use std::collections::{BTreeMap, HashMap};

use crate::{Fault, limits};

/// Left before each block, so that none starts at 0 and each pays for its entry in the table.
const GAP: usize = 64;

/// Extism's own default for all of a plug-in's variables together.
const VARIABLE_BYTES: usize = limits::HOSTCALL_BYTES;

#[derive(Default)]
pub struct Kernel {
    pub input: Span,
    pub output: Span,
    /// The block that holds an error's message.
    pub error: u64,
    memory: Vec<u8>,
    /// The length of each live block, by its address.
    blocks: BTreeMap<u64, usize>,
    variables: HashMap<Vec<u8>, Vec<u8>>,
    variable_bytes: usize,
}

#[derive(Clone, Copy, Default)]
pub struct Span {
    pub at: u64,
    pub length: u64,
}

impl From<(u64, u64)> for Span {
    fn from((at, length): (u64, u64)) -> Self {
        Self { at, length }
    }
}

impl Kernel {
    pub fn size(&self) -> usize {
        self.memory.len()
    }

    /// How much more memory [`Self::alloc`] would take.
    pub fn growth_for(&self, length: u64) -> usize {
        (self.next_address().saturating_add(length) as usize).saturating_sub(self.memory.len())
    }

    pub fn alloc(&mut self, length: u64) -> u64 {
        if length == 0 {
            return 0;
        }
        let at = self.next_address();
        self.memory.resize(self.memory.len() + self.growth_for(length), 0);
        self.blocks.insert(at, length as usize);
        at
    }

    pub fn free(&mut self, at: u64) {
        self.blocks.remove(&at);
    }

    /// Frees every block. Variables are kept.
    pub fn reset(&mut self) {
        self.blocks.clear();
        (self.input, self.output, self.error) = Default::default();
    }

    /// The block that starts at `at`, or nothing.
    pub fn block(&self, at: u64) -> &[u8] {
        self.blocks.get(&at).map_or(&[], |&length| &self.memory[at as usize..][..length])
    }

    pub fn output(&self) -> Option<&[u8]> {
        self.memory.get(self.output.at as usize..)?.get(..self.output.length as usize)
    }

    pub fn load<const N: usize>(&self, at: u64) -> [u8; N] {
        self.memory.get(at as usize..).and_then(<[u8]>::first_chunk).copied().unwrap_or([0; N])
    }

    pub fn load_input<const N: usize>(&self, offset: u64) -> [u8; N] {
        let within = offset.saturating_add(N as u64) <= self.input.length;
        if within { self.load(self.input.at.saturating_add(offset)) } else { [0; N] }
    }

    pub fn store<const N: usize>(&mut self, at: u64, bytes: [u8; N]) {
        self.fill(at, &bytes);
    }

    pub fn fill(&mut self, at: u64, bytes: &[u8]) {
        if let Some(place) = self.memory.get_mut(at as usize..).and_then(|rest| rest.get_mut(..bytes.len())) {
            place.copy_from_slice(bytes);
        }
    }

    /// The value of the variable whose name is in a block, which is then freed.
    pub fn variable(&mut self, name: u64) -> Vec<u8> {
        let known = Some(self.block(name)).filter(|name| name.len() <= VARIABLE_BYTES);
        let value = known.and_then(|name| self.variables.get(name)).cloned();
        self.free(name);
        value.unwrap_or_default()
    }

    /// Moves two blocks into a variable. No value removes it.
    pub fn set_variable(&mut self, name: u64, value: u64) -> Result<(), Fault> {
        let size = |name: &[u8], value: &[u8]| GAP + name.len() + value.len();
        let too_much = || Fault::Trap(format!("its variables hold over {} KiB", VARIABLE_BYTES >> 10));
        if size(self.block(name), self.block(value)) > VARIABLE_BYTES {
            return Err(too_much());
        }
        let [name, value] = [name, value].map(|at| {
            let bytes = self.block(at).to_vec();
            self.free(at);
            bytes
        });
        self.variable_bytes -= self.variables.remove(&name).map_or(0, |old| size(&name, &old));
        if !value.is_empty() {
            self.variable_bytes += size(&name, &value);
            self.variables.insert(name, value);
        }
        if self.variable_bytes > VARIABLE_BYTES { Err(too_much()) } else { Ok(()) }
    }

    /// Just past the last live block, so that memory freed from the top is used again.
    fn next_address(&self) -> u64 {
        self.blocks.last_key_value().map_or(0, |(&at, &length)| at + length as u64) + GAP as u64
    }
}
