//! `score`: the sum of `weight * (reading - typical)`, rounded once and clamped.
//!
//! Hundredths times thousandths makes the sum a count of 100,000ths, which 32 bits hold with room to spare.
//! Columns are taken in pairs, because one instruction multiplies and adds two of them for four ideas.

use wasm_encoder::ValType;

use super::function::{ColumnField, Function, Lanes};

// SIMD has no integer division, so a sum is divided by 100,000 in stages: by 32 with a shift, and by 3,125 as a
// multiplication by 21,475 / 2^26. Between the two it is narrowed to 16 bits, which saturates at about 10.49
// points and so does the clamping too. `NUDGE` puts every step exactly on a half. A test tries every sum.
const NUDGE: i32 = -16;
const FIRST_SHIFT: i32 = 5;
const RECIPROCAL: i64 = 21_475;
/// What is left of 2^26 after the multiplication's own shift of 15.
const LAST_SHIFT: i32 = 11;

/// Value rules over as many columns as the file has weights.
pub fn function(columns: usize) -> Function {
    let mut function = Function::new(5);
    let readings = function.columns(columns);
    let base = base(&mut function, columns);
    let pairs: Vec<_> = (0..columns).step_by(2).map(|first| pair(&mut function, &readings, first)).collect();
    let sum = function.local(ValType::V128);

    function.answer_each(Lanes::I16, |function, cursor| {
        for half in [0, 8] {
            function.code().local_get(base);
            for &Pair { readings, weights } in &pairs {
                readings.into_iter().for_each(|column| function.load(column, size_of::<i16>(), cursor));
                let interleave =
                    std::array::from_fn(|byte| (half + byte / 4 * 2 + byte / 2 % 2 * 16 + byte % 2) as u8);
                function.code().i8x16_shuffle(interleave).local_get(weights).i32x4_dot_i16x8_s().i32x4_add();
            }
            // Halves round up below, so a negative sum first loses 1 to send its halves the other way.
            function.code().local_tee(sum).local_get(sum).i32_const(31).i32x4_shr_s().i32x4_add();
            function.code().i32_const(FIRST_SHIFT).i32x4_shr_s();
        }
        let mut code = function.code();
        code.i16x8_narrow_i32x4_s().v128_const(Lanes::I16.splat(RECIPROCAL)).i16x8_q15mulr_sat_s();
        code.v128_const(Lanes::I16.splat(1 << (LAST_SHIFT - 1)))
            .i16x8_add()
            .i32_const(LAST_SHIFT)
            .i16x8_shr_s();
    });
    function
}

/// A local with the part of the sum that is the same for every idea.
fn base(function: &mut Function, columns: usize) -> u32 {
    let base = function.local(ValType::V128);
    function.code().i32_const(NUDGE);
    for column in 0..columns {
        function.column_field(column, ColumnField::Weight);
        function.column_field(column, ColumnField::Typical).i32_mul().i32_sub();
    }
    function.code().i32x4_splat().local_set(base);
    base
}

/// The locals of two columns: where their readings are, and their weights in alternate lanes.
struct Pair {
    readings: [u32; 2],
    weights: u32,
}

/// A last, odd column is paired with itself, at no weight.
fn pair(function: &mut Function, readings: &[u32], first: usize) -> Pair {
    let weights = function.local(ValType::V128);
    let second = readings.get(first + 1);
    function.column_field(first, ColumnField::Weight).i32_const(0xffff).i32_and();
    if second.is_some() {
        function.column_field(first + 1, ColumnField::Weight).i32_const(16).i32_shl().i32_or();
    }
    function.code().i32x4_splat().local_set(weights);
    Pair { readings: [readings[first], *second.unwrap_or(&readings[first])], weights }
}
