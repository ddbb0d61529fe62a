//! The contract, as wit-bindgen spells it.

#![allow(clippy::all, clippy::undocumented_unsafe_blocks, reason = "the code is generated")]

wit_bindgen::generate!({
    path: "agent.wit",
    inline: "package human42:sdk;
        world imports {
            import human42:agent/types@1.0.0;
            import human42:agent/log@1.0.0;
            import human42:agent/files@1.0.0;
        }",
    generate_all,
    generate_unused_types: true,
    disable_custom_section_link_helpers: true,
});

pub use self::{
    hooks::Verdict,
    human42::agent::{files, log, types},
    outcomes::Outcome,
    presence::Feeling,
    tier_policy::Tier,
};

/// Gives each interface a world of its own, so that an agent can export any set of them.
macro_rules! worlds {
    ($($interface:ident $world:tt)*) => {$(
        pub mod $interface {
            wit_bindgen::generate!({
                path: "agent.wit",
                inline: $world,
                with: { "human42:agent/types@1.0.0": crate::bindings::types },
                generate_all,
                pub_export_macro: true,
                disable_custom_section_link_helpers: true,
            });
            pub use self::exports::human42::agent::$interface::*;
        }
    )*};
}

worlds! {
    value_rules "package human42:sdk; world value-rules { export human42:agent/value-rules@1.0.0; }"
    trigger "package human42:sdk; world trigger { export human42:agent/trigger@1.0.0; }"
    tier_policy "package human42:sdk; world tier-policy { export human42:agent/tier-policy@1.0.0; }"
    hooks "package human42:sdk; world hooks { export human42:agent/hooks@1.0.0; }"
    outcomes "package human42:sdk; world outcomes { export human42:agent/outcomes@1.0.0; }"
    presence "package human42:sdk; world presence { export human42:agent/presence@1.0.0; }"
}
