//! The limit: the same rules as native vector code, with no sandbox, no fuel and no copying.

use super::workload::{IDEAS, Workload};

/// The instructions that [`triage`] uses on this machine.
pub fn name() -> &'static str {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        return "native, AVX2";
    }
    "native"
}

pub fn triage(workload: &Workload) -> Vec<Vec<u8>> {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn with_avx2(workload: &Workload) -> Vec<Vec<u8>> {
            vectorisable(workload)
        }
        #[expect(unsafe_code)]
        // SAFETY: this processor has AVX2.
        return unsafe { with_avx2(workload) };
    }
    vectorisable(workload)
}

/// Plain loops over whole columns, which the compiler turns into whatever vectors its caller may use.
#[inline(always)]
fn vectorisable(workload: &Workload) -> Vec<Vec<u8>> {
    let readings = |column: usize| &workload.pool.columns[column].readings[..IDEAS];
    let mut outputs = Vec::with_capacity(workload.agents.len());
    for agent in &workload.agents {
        let mut sums = [workload.bias(agent); IDEAS];
        for pair in agent.values.chunks(2) {
            let ((a, a_weight), (b, b_weight)) = (pair[0], pair.get(1).copied().unwrap_or((pair[0].0, 0)));
            for ((sum, &a), &b) in sums.iter_mut().zip(readings(a)).zip(readings(b)) {
                *sum += i32::from(a) * i32::from(a_weight) + i32::from(b) * i32::from(b_weight);
            }
        }

        let mut output = vec![0; 2 * IDEAS];
        let (scores, fired) = output.split_at_mut(IDEAS);
        for (score, sum) in scores.iter_mut().zip(sums) {
            // 100,000 is 32 times 3,125, and dividing in two steps lets the second use 16-bit lanes.
            let size = (((sum.unsigned_abs() + 50_000) / 32).min(32_000) as u16 / 3125) as u8;
            *score = if sum < 0 { size.wrapping_neg() } else { size };
        }
        let [(a, a_threshold), (b, b_threshold)] = agent.trigger;
        for ((fired, &a), &b) in fired.iter_mut().zip(readings(a)).zip(readings(b)) {
            *fired = u8::from((a > a_threshold) | (b > b_threshold));
        }
        outputs.push(output);
    }
    outputs
}
