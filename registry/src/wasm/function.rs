//! What generated functions share: a pool comes in as columns, and one byte for each idea goes out.

use wasm_encoder::{BlockType, Encode, Instruction, InstructionSink, MemArg, ValType};

use super::heap;

pub const VECTOR_BYTES: i32 = 16;

// The first three parameters of every export are its `pool`, flattened.
const IDEAS: u32 = 0;
const COLUMNS: u32 = 1;
const COLUMN_COUNT: u32 = 2;

/// A field of the `column` record, by its offset under the canonical ABI.
#[derive(Clone, Copy)]
pub enum ColumnField {
    Typical = 8,
    Weight = 10,
    Readings = 12,
}

const COLUMN_BYTES: usize = 20;

/// How a vector is divided.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Lanes {
    I16,
    I32,
    I64,
}

impl Lanes {
    pub fn bytes(self) -> usize {
        2 << self as usize
    }

    /// A vector with `value` in every lane.
    pub fn splat(self, value: i64) -> i128 {
        i128::from_le_bytes(std::array::from_fn(|byte| value.to_le_bytes()[byte % self.bytes()]))
    }
}

/// A function from some `i32`s to an `i32`, as it is being written.
pub struct Function {
    parameters: u32,
    locals: Vec<ValType>,
    code: Vec<u8>,
}

impl Function {
    pub fn new(parameters: u32) -> Self {
        Self { parameters, locals: Vec::new(), code: Vec::new() }
    }

    pub fn parameters(&self) -> u32 {
        self.parameters
    }

    pub fn body(&self) -> wasm_encoder::Function {
        let mut body = wasm_encoder::Function::new_with_locals_types(self.locals.iter().copied());
        body.raw(self.code.iter().copied()).instructions().end();
        body
    }

    pub fn local(&mut self, of: ValType) -> u32 {
        self.locals.push(of);
        self.parameters + self.locals.len() as u32 - 1
    }

    pub fn code(&mut self) -> InstructionSink<'_> {
        InstructionSink::new(&mut self.code)
    }

    pub fn emit(&mut self, instruction: &Instruction) {
        instruction.encode(&mut self.code);
    }

    /// Traps unless the pool has `count` columns. Returns a local for each, with the address of its readings.
    pub fn columns(&mut self, count: usize) -> Vec<u32> {
        let mut code = self.code();
        code.local_get(COLUMN_COUNT)
            .i32_const(count as i32)
            .i32_ne()
            .if_(BlockType::Empty)
            .unreachable()
            .end();
        let locals = (0..count).map(|column| {
            let readings = self.local(ValType::I32);
            self.column_field(column, ColumnField::Readings).local_set(readings);
            readings
        });
        locals.collect()
    }

    /// Leaves one field of a column, as an `i32`.
    pub fn column_field(&mut self, column: usize, field: ColumnField) -> InstructionSink<'_> {
        let place = at(column * COLUMN_BYTES + field as usize);
        let mut code = self.code();
        code.local_get(COLUMNS);
        match field {
            ColumnField::Typical | ColumnField::Weight => code.i32_load16_s(place),
            ColumnField::Readings => code.i32_load(place),
        };
        code
    }

    /// Loops over the pool, sixteen ideas a step, and returns their answers.
    ///
    /// `vector` must leave the answers of as many ideas as there are `lanes`, from the cursor on.
    pub fn answer_each(&mut self, lanes: Lanes, vector: impl Fn(&mut Self, Cursor)) {
        let (answers, step) = (self.local(ValType::I32), self.local(ValType::I32));
        heap::allocate(&mut self.code(), IDEAS);
        self.code().local_set(answers).loop_(BlockType::Empty).local_get(answers).local_get(step).i32_add();

        let per_vector = VECTOR_BYTES as usize / lanes.bytes();
        // Two vectors narrow into one with lanes half as wide, and so on down to bytes, like carries in a count.
        let low_halves =
            Instruction::I8x16Shuffle(std::array::from_fn(|byte| (byte / 4 * 8 + byte % 4) as u8));
        let narrowings = [Instruction::I8x16NarrowI16x8S, Instruction::I16x8NarrowI32x4S, low_halves];
        for made in 1..=lanes.bytes() {
            vector(self, Cursor { step, ahead: (made - 1) * per_vector });
            let due = narrowings[..=lanes as usize].iter().rev().take(made.trailing_zeros() as usize);
            due.for_each(|narrowing| self.emit(narrowing));
        }

        let mut code = self.code();
        code.v128_store(at(0)).local_get(step).i32_const(VECTOR_BYTES).i32_add().local_tee(step);
        code.local_get(IDEAS).i32_lt_u().br_if(0).end();
        heap::return_list(&mut code, answers, IDEAS);
    }

    /// Leaves a vector of the items from `cursor` on, out of the list whose address is in a local.
    pub fn load(&mut self, list: u32, item_bytes: usize, Cursor { step, ahead }: Cursor) {
        let mut code = self.code();
        code.local_get(list).local_get(step).i32_const(item_bytes as i32).i32_mul().i32_add();
        code.v128_load(at(ahead * item_bytes));
    }
}

/// An idea: so many `ahead` of the one whose index is in the local `step`.
#[derive(Clone, Copy)]
pub struct Cursor {
    step: u32,
    ahead: usize,
}

pub fn at(offset: usize) -> MemArg {
    MemArg { offset: offset as u64, align: 0, memory_index: 0 }
}
