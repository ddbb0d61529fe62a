//! `fire` and `choose`: an expression's steps, one instruction each, in the narrowest lanes that cannot overflow.

use wasm_encoder::{
    Instruction::{self, *},
    ValType,
};

use super::function::{Cursor, Function, Lanes};
use crate::expression::{Binary, Rule, StateField, Step, Unary};

// After the pool come the address and length of `natural`, the four fields of `state`, and `memory`.
const NATURAL: u32 = 3;
const STATE: u32 = 5;
const PARAMETERS: u32 = 11;

/// A trigger or a tier policy.
pub fn function(rule: &Rule) -> Function {
    let lanes = match rule.peak {
        peak if i16::try_from(peak).is_ok() => Lanes::I16,
        peak if i32::try_from(peak).is_ok() => Lanes::I32,
        _ => Lanes::I64,
    };
    let mut function = Function::new(PARAMETERS);
    let readings = function.columns(rule.features.len());
    let scratch = [function.local(ValType::V128), function.local(ValType::V128)];
    let generator = Generator { lanes, readings, scratch };
    function.answer_each(lanes, |function, cursor| {
        rule.steps.iter().for_each(|&step| generator.step(function, step, cursor));
    });
    function
}

struct Generator {
    lanes: Lanes,
    readings: Vec<u32>,
    scratch: [u32; 2],
}

impl Generator {
    fn step(&self, function: &mut Function, step: Step, cursor: Cursor) {
        match step {
            Step::Constant(value) => function.emit(&V128Const(self.lanes.splat(value))),
            Step::Reading(column) => self.load(function, self.readings[column], size_of::<i16>(), cursor),
            Step::Natural => self.load(function, NATURAL, size_of::<i8>(), cursor),
            Step::State(field) => self.state(function, field),
            Step::Unary(Unary::Negate) => self.pick(function, [I16x8Neg, I32x4Neg, I64x2Neg]),
            Step::Unary(Unary::Abs) => self.pick(function, [I16x8Abs, I32x4Abs, I64x2Abs]),
            Step::Unary(Unary::Not) => function.emit(&V128Not),
            Step::Binary(operator) => self.binary(function, operator),
            Step::Select => function.emit(&V128Bitselect),
        }
    }

    fn binary(&self, function: &mut Function, operator: Binary) {
        let by_width = match operator {
            Binary::Add => [I16x8Add, I32x4Add, I64x2Add],
            Binary::Subtract => [I16x8Sub, I32x4Sub, I64x2Sub],
            Binary::Multiply => [I16x8Mul, I32x4Mul, I64x2Mul],
            Binary::Less => [I16x8LtS, I32x4LtS, I64x2LtS],
            Binary::AtMost => [I16x8LeS, I32x4LeS, I64x2LeS],
            Binary::Greater => [I16x8GtS, I32x4GtS, I64x2GtS],
            Binary::AtLeast => [I16x8GeS, I32x4GeS, I64x2GeS],
            Binary::Equal => [I16x8Eq, I32x4Eq, I64x2Eq],
            Binary::Unequal => [I16x8Ne, I32x4Ne, I64x2Ne],
            Binary::And => return function.emit(&V128And),
            Binary::Or => return function.emit(&V128Or),
            Binary::Min => return self.keep_first_if(function, Binary::Less),
            Binary::Max => return self.keep_first_if(function, Binary::Greater),
        };
        self.pick(function, by_width);
    }

    /// The widest lanes have no minimum or maximum of their own.
    fn keep_first_if(&self, function: &mut Function, comparison: Binary) {
        let [first, second] = self.scratch;
        function
            .code()
            .local_set(second)
            .local_tee(first)
            .local_get(second)
            .local_get(first)
            .local_get(second);
        self.binary(function, comparison);
        function.emit(&V128Bitselect);
    }

    fn load(&self, function: &mut Function, list: u32, item_bytes: usize, cursor: Cursor) {
        function.load(list, item_bytes, cursor);
        let widenings = [I16x8ExtendLowI8x16S, I32x4ExtendLowI16x8S, I64x2ExtendLowI32x4S];
        let due = &widenings[item_bytes.ilog2() as usize..self.lanes.bytes().ilog2() as usize];
        due.iter().for_each(|widening| function.emit(widening));
    }

    /// The same for every idea, so the compiler lifts it out of the loop.
    fn state(&self, function: &mut Function, field: StateField) {
        let (least, most) = field.range().into_inner();
        let mut code = function.code();
        code.local_get(STATE + field as u32).i32x4_splat();
        code.v128_const(Lanes::I32.splat(least.into())).i32x4_max_s();
        code.v128_const(Lanes::I32.splat(most.into())).i32x4_min_s();
        match self.lanes {
            Lanes::I16 => code.i32x4_extract_lane(0).i16x8_splat(),
            Lanes::I32 => &mut code,
            Lanes::I64 => code.i64x2_extend_low_i32x4_s(),
        };
    }

    fn pick(&self, function: &mut Function, by_width: [Instruction; 3]) {
        function.emit(&by_width[self.lanes as usize]);
    }
}
