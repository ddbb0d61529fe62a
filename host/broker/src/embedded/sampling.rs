//! Choosing tokens, so that what comes out is one short, plain, finished sentence.

use std::collections::HashSet;

use super::llama::log_total;

/// How many of the likeliest tokens are weighed at each step.
const SHORTLIST: usize = 16;
/// A token this far below the best, in logits, is never taken. A small model's long shots are mostly nonsense.
const REACH: f32 = 2.3;
const REPEAT_PENALTY: f32 = 2.5;
/// A comma mostly leads to a second clause that says nothing.
const COMMA_PENALTY: f32 = 2.0;
/// What a full stop gains with each token past the ideal length.
const STOP_BONUS: f32 = 0.4;
/// What a token gains for each unit of log-odds by which its speaker is likelier to say it than a rival is.
const CONTRAST: f32 = 0.55;
/// Past this, a token is only rare.
const MOST_CONTRAST: f32 = 2.0;

/// The model's logits for the next token.
pub(super) struct Forecast {
    pub own: Vec<f32>,
    /// Those for a speaker that this one should not sound like.
    pub rival: Option<Vec<f32>>,
}

/// How a sentence is sampled.
pub(super) struct Manner {
    pub temperature: f32,
    pub least_tokens: usize,
    pub ideal_tokens: usize,
    pub most_tokens: usize,
}

/// Every token's text, and what part it can play in a sentence.
pub(super) struct Vocabulary(Vec<(String, Part)>);

#[derive(Clone, Copy, PartialEq)]
enum Part {
    /// Begins a word long enough for its repetition to be noticed.
    Word,
    /// A short word, or the rest of one.
    Filler,
    Comma,
    Stop,
    /// Markup, quotation marks, line breaks, control tokens and banned words.
    Unfit,
}

impl Vocabulary {
    pub fn new(tokens: Vec<String>, banned: &HashSet<&str>) -> Self {
        let part = |text: &str| {
            let word = text.strip_prefix(' ').unwrap_or(text);
            let plain = !word.is_empty()
                && word.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '\'' | '-'));
            match text {
                "." | "!" => Part::Stop,
                "," => Part::Comma,
                _ if !plain || text.starts_with(" '") || text.starts_with(" -") => Part::Unfit,
                _ if word == text => Part::Filler,
                _ if banned.contains(word.to_lowercase().as_str()) => Part::Unfit,
                _ if word.len() > 3 => Part::Word,
                _ => Part::Filler,
            }
        };
        Self(tokens.into_iter().map(|text| (part(&text), text)).map(|(part, text)| (text, part)).collect())
    }

    pub fn token(&self, text: &str) -> Option<u32> {
        self.0.iter().position(|(known, _)| known == text).map(|token| token as u32)
    }
}

/// A sentence that is being written.
pub(super) struct Sentence {
    /// The words that it was begun with, and then its own.
    tokens: Vec<u32>,
    begun: usize,
    log_probability: f32,
    contrast: f32,
    dice: fastrand::Rng,
}

/// A token that could come next.
#[derive(Clone, Copy)]
struct Choice {
    token: u32,
    appeal: f32,
    log_probability: f32,
    contrast: f32,
}

impl Sentence {
    /// Up to `count` sentences that each begin with another token, since drafts that begin alike mostly end alike.
    pub fn beginnings(
        vocabulary: &Vocabulary,
        begun: &[u32],
        forecast: &Forecast,
        count: usize,
        manner: &Manner,
        dice: &mut fastrand::Rng,
    ) -> Vec<Self> {
        let mut choices = shortlist(vocabulary, forecast, begun, 0, manner);
        choices.retain(|choice| vocabulary.0[choice.token as usize].0.starts_with(' '));
        let begin = |_| {
            let Choice { token, log_probability, contrast, .. } = draw(&mut choices, manner, dice)?;
            Some(Self {
                tokens: [begun, &[token]].concat(),
                begun: begun.len(),
                log_probability,
                contrast,
                dice: dice.fork(),
            })
        };
        (0..count).map_while(begin).collect()
    }

    pub fn go_on(&mut self, vocabulary: &Vocabulary, forecast: &Forecast, manner: &Manner) {
        let mut choices = shortlist(vocabulary, forecast, &self.tokens, self.tokens(), manner);
        let choice =
            draw(&mut choices, manner, &mut self.dice).expect("a token that began a sentence is still fit");
        self.tokens.push(choice.token);
        self.log_probability += choice.log_probability;
        self.contrast += choice.contrast;
    }

    pub fn newest(&self) -> &[u32] {
        &self.tokens[self.tokens.len() - 1..]
    }

    pub fn tokens(&self) -> usize {
        self.tokens.len() - self.begun
    }

    pub fn fluency(&self) -> f32 {
        self.log_probability / self.tokens() as f32
    }

    pub fn contrast(&self) -> f32 {
        self.contrast / self.tokens() as f32
    }

    /// Its text, once it has reached a full stop.
    pub fn finished(&self, vocabulary: &Vocabulary) -> Option<String> {
        let entry = |token: &u32| &vocabulary.0[*token as usize];
        (entry(self.tokens.last()?).1 == Part::Stop)
            .then(|| self.tokens[self.begun..].iter().map(|token| entry(token).0.as_str()).collect())
    }
}

/// The most appealing tokens to follow `written`, of which the model chose the last `length`. Best first.
fn shortlist(
    vocabulary: &Vocabulary,
    forecast: &Forecast,
    written: &[u32],
    length: usize,
    manner: &Manner,
) -> Vec<Choice> {
    let (logits, total) = (&forecast.own, log_total(&forecast.own));
    let weigh = |(token, (logit, (_, part))): (u32, (&f32, &(String, Part)))| {
        let adjustment = match part {
            Part::Unfit => return None,
            Part::Stop if length < manner.least_tokens => return None,
            Part::Stop => STOP_BONUS * length.saturating_sub(manner.ideal_tokens) as f32,
            Part::Comma => -COMMA_PENALTY,
            Part::Word if written.contains(&token) => -REPEAT_PENALTY,
            Part::Word | Part::Filler => 0.0,
        };
        Some(Choice { token, appeal: logit + adjustment, log_probability: logit - total, contrast: 0.0 })
    };
    let mut choices: Vec<_> = (0..).zip(logits.iter().zip(&vocabulary.0)).filter_map(weigh).collect();
    let best_first = |a: &Choice, b: &Choice| b.appeal.total_cmp(&a.appeal);
    if choices.len() > SHORTLIST {
        choices.select_nth_unstable_by(SHORTLIST, best_first);
        choices.truncate(SHORTLIST);
    }
    if let Some(rival) = &forecast.rival {
        let total = log_total(rival);
        for choice in &mut choices {
            let contrast = choice.log_probability - (rival[choice.token as usize] - total);
            choice.contrast = contrast.clamp(-MOST_CONTRAST, MOST_CONTRAST);
            choice.appeal += CONTRAST * choice.contrast;
        }
    }
    choices.sort_by(best_first);
    choices
}

/// Takes one of `choices` at random, by its appeal.
fn draw(choices: &mut Vec<Choice>, manner: &Manner, dice: &mut fastrand::Rng) -> Option<Choice> {
    let best = choices.first()?.appeal;
    let near = choices.iter().map(|choice| choice.appeal - best).take_while(|&gap| gap > -REACH);
    let weights: Vec<_> = near.map(|gap| (gap / manner.temperature).exp()).collect();
    let mut roll = dice.f32() * weights.iter().sum::<f32>();
    let drawn = weights.iter().position(|weight| {
        roll -= weight;
        roll < 0.0
    });
    Some(choices.remove(drawn.unwrap_or(0)))
}
