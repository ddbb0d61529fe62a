use super::*;
use crate::reception::Signals;

#[test]
fn counts_add_up_by_day_and_only_thirty_days_are_kept() {
    let mut society = Society::new(&[]);
    for day in 1..=31 {
        for _ in 0..2 {
            society.tell(Input::Counted(Signals { visitors: day, ..Signals::default() }));
        }
        society.wait(86_400);
    }
    let visitors = society.mind.reception.days().map(|(_, signals)| signals.visitors);
    assert!(visitors.eq((2..=31).map(|day| 2 * day)));
}
