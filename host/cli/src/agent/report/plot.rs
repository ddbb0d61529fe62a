//! The report as one picture. Its only free text is agents' ids, which hold nothing that markup minds.

use super::figures::{Figures, SIZES};

const CELL: usize = 9;
const LABELS: usize = 130;
const BARS: usize = 150;
const GAP: usize = 40;
const TOP: usize = 90;

const ALIKE: &str = "#b3402a";
const OPPOSED: &str = "#1f6f9f";
const PLAIN: &str = "#555e68";

pub fn draw(figures: &Figures) -> String {
    let Figures { ideas, seated, passed, decided, distinct_pairs, pairs, redundancy, .. } = figures;
    let side = figures.correlations.len() * CELL;
    let (seats_at, rest_at) = (LABELS + side + GAP / 2, LABELS + side + BARS + GAP + LABELS);
    let modulators_at = TOP + (SIZES.len() + 5) * CELL;
    let width = rest_at + BARS + GAP;
    let height = (TOP + side + LABELS).max(modulators_at + figures.modulators().count() * CELL + GAP);

    let sizes = SIZES.map(|size| (size.to_string(), figures.committee_sizes[&size]));
    let firing = figures.modulators().map(|agent| (agent.id.clone(), agent.fired));
    let seats = figures.scorers().map(|agent| (String::new(), agent.seats.unwrap_or(0)));
    [
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="8">"#),
        r#"<rect width="100%" height="100%" fill="white"/>"#.to_owned(),
        format!(r#"<text x="{LABELS}" y="30" font-size="18">{} agents on {ideas} ideas</text>"#, figures.agents.len()),
        format!(
            r#"<text x="{LABELS}" y="50" font-size="11">{seated} seat a committee, {passed} of {decided} proposals pass on instinct, and {distinct_pairs} of {pairs} pairs correlate under {redundancy}.</text>"#
        ),
        heatmap(figures),
        bars("Seats", (seats_at, TOP), seats.collect()),
        bars("Committees of each size", (rest_at, TOP), sizes.into()),
        bars("Ideas that fire each modulator", (rest_at, modulators_at), firing.collect()),
        "</svg>\n".to_owned(),
    ]
    .join("\n")
}

fn heatmap(figures: &Figures) -> String {
    let foot = figures.correlations.len() * CELL + 3;
    let mut marks = Vec::new();
    for ((row, agent), correlations) in figures.scorers().enumerate().zip(&figures.correlations) {
        let (y, baseline, id) = (row * CELL, row * CELL + CELL - 2, &agent.id);
        marks.push(format!(r#"<text x="-3" y="{baseline}" text-anchor="end">{id}</text>"#));
        marks.push(format!(
            r#"<text transform="translate({baseline} {foot}) rotate(-90)" text-anchor="end">{id}</text>"#
        ));
        for (column, correlation) in correlations.iter().enumerate().filter_map(|(at, it)| Some((at, (*it)?)))
        {
            let (x, fill, opacity) =
                (column * CELL, if correlation > 0.0 { ALIKE } else { OPPOSED }, correlation.abs());
            marks.push(format!(r#"<rect x="{x}" y="{y}" width="{CELL}" height="{CELL}" fill="{fill}" opacity="{opacity:.2}"/>"#));
        }
    }
    panel("Correlation of natural scores: red is alike, blue is opposed", (LABELS, TOP), &marks)
}

fn bars(title: &str, at: (usize, usize), rows: Vec<(String, usize)>) -> String {
    let most = rows.iter().map(|(_, count)| *count).max().unwrap_or(0).max(1);
    let bar = |(row, (label, count)): (usize, &(String, usize))| {
        let (y, baseline, length, thickness) =
            (row * CELL + 1, row * CELL + CELL - 2, count * (BARS - GAP / 2) / most, CELL - 2);
        format!(
            r#"<text x="-3" y="{baseline}" text-anchor="end">{label}</text><rect y="{y}" width="{length}" height="{thickness}" fill="{PLAIN}"/><text x="{length}" dx="3" y="{baseline}">{count}</text>"#
        )
    };
    panel(title, at, &Vec::from_iter(rows.iter().enumerate().map(bar)))
}

fn panel(title: &str, (x, y): (usize, usize), marks: &[String]) -> String {
    format!(
        r#"<g transform="translate({x} {y})"><text y="-8" font-size="11">{title}</text>{}</g>"#,
        marks.concat()
    )
}
