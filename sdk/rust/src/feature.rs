//! The features that every idea is read for.

use crate::Idea;

macro_rules! features {
    ($($variant:ident $method:ident $name:literal $meaning:literal)*) => {
        /// Something that every idea is read for.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Feature {
            $(#[doc = $meaning] $variant,)*
        }

        impl Feature {
            /// Every feature, in the contract's order, which `feature as usize` follows.
            pub const ALL: [Self; [$($name),*].len()] = [$(Self::$variant),*];

            /// What agent files call it.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }

        impl Idea<'_> {
            $(
                #[doc = $meaning]
                #[inline]
                pub fn $method(self) -> f64 {
                    self.reading(Feature::$variant)
                }
            )*
        }
    };
}

features! {
    // each feature: {pascal} {snake} "{name}" "{meaning}"
    Length length "length" "It is long."
    Specificity specificity "specificity" "It names particular things and numbers."
    Actionability actionability "actionability" "It proposes a change instead of remarking on one."
    IsQuestion is_question "is_question" "It asks instead of asserting."
    SelfReference self_reference "self_reference" "It is about Human42 itself."
    SourceDefaultMode source_default_mode "source.default_mode" "It is a daydream of the mind's own."
    SourceVisitor source_visitor "source.visitor" "A visitor sent it."
    SourceOwner source_owner "source.owner" "The owner sent it."
    SourceAgent source_agent "source.agent" "An agent proposed it."
    SourceFeedback source_feedback "source.feedback" "It is feedback on something the mind did."
    Attributed attributed "attributed" "Its sender put a name to it."
    NoveltyRecent novelty_recent "novelty_recent" "It is unlike the latest thoughts."
    NoveltyCorpus novelty_corpus "novelty_corpus" "It is unlike the world's last 10,000 thoughts."
    Repetition repetition "repetition" "Near copies of it have been voted down."
    CostImplication cost_implication "cost_implication" "Acting on it would cost money."
    RevenueImplication revenue_implication "revenue_implication" "Acting on it could bring money in."
    CapitalRequired capital_required "capital_required" "Money must go out before any comes back."
    PaybackHorizon payback_horizon "payback_horizon" "Any return is a long way off."
    Reversibility reversibility "reversibility" "It would be easy to undo."
    BlastRadius blast_radius "blast_radius" "It would affect a great deal at once."
    ExternalAction external_action "external_action" "The mind would have to act in the outside world."
    CageTouching cage_touching "cage_touching" "It would change the rules that contain the mind."
    SafetyRisk safety_risk "safety_risk" "It could cause harm, abuse or legal trouble."
    Valence valence "valence" "It is pleasant; below zero, unpleasant."
    Arousal arousal "arousal" "It is agitating."
    Surprise surprise "surprise" "It is unexpected."
    Urgency urgency "urgency" "It presses for action soon."
    TimeHorizon time_horizon "time_horizon" "It looks far ahead."
    Effort effort "effort" "It would take a lot of work."
    Confidence confidence "confidence" "It is well formed, good idea or not."
    // end of features
}
