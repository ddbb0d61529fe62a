//! Decides which component serves each interface, and generates the one that the file itself describes.

use human42_policy::Kind;
use human42_wit::{Export, Function, Interface, Origin, Wiring};

use crate::{Component, Manifest, features::Features, manifest::Behaviour, wasm};

pub fn wire(manifest: &Manifest, behaviour: Behaviour) -> (Wiring, Vec<Component>) {
    let Behaviour { trigger, tier, contributed } = behaviour;
    let own = |interface| contributed.as_ref().filter(|contributed| contributed.exports(interface));

    let mut defaults = Vec::new();
    if manifest.category.kind() == Kind::Scorer {
        let function = wasm::value_rules(manifest.values.len());
        defaults.push(((Function::Score, function), manifest.values.keys().cloned().collect()));
    }
    for (name, rule) in [(Function::Fire, trigger), (Function::Choose, tier)] {
        defaults.extend(rule.map(|rule| ((name, wasm::rule(&rule)), rule.features)));
    }
    let (functions, columns): (Vec<_>, Vec<Vec<String>>) =
        defaults.into_iter().filter(|((name, _), _)| own(name.interface()).is_none()).unzip();
    let generated =
        (!functions.is_empty()).then(|| Component::new(wasm::component(&functions), Origin::Markdown));

    let export = |interface| {
        let (component, features) = match own(interface) {
            Some(own) => (
                &own.component,
                Features::with_topics(manifest.topics.keys()).names().map(Into::into).collect(),
            ),
            None => {
                let index = functions.iter().position(|(name, _)| name.interface() == interface)?;
                (generated.as_ref()?, columns[index].clone())
            }
        };
        Some(Export { component: component.digest, origin: component.origin, features })
    };
    let wiring = Wiring {
        value_rules: export(Interface::ValueRules),
        trigger: export(Interface::Trigger).expect("a file with no trigger of either kind is refused"),
        tier_policy: export(Interface::TierPolicy),
        hooks: export(Interface::Hooks),
        outcomes: export(Interface::Outcomes),
        presence: export(Interface::Presence),
    };
    (wiring, generated.into_iter().chain(contributed.map(|contributed| contributed.component)).collect())
}
