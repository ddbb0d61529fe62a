//! The `tools` key.

use human42_wit::tools::{Grant, MAX_COST, Tools};

use super::{fields::Field, keys::Key};
use crate::fault::{Fault, Report};

pub fn read(field: Field, report: &mut Report) -> Tools {
    let mut tools = Tools::default();
    for tool in field.entries(report) {
        match tool.name {
            "files" => tools.files = grant(tool, report),
            name => report.add(tool.name_fault(format!("unknown tool `{name}`"), "the only tool is `files`")),
        }
    }
    tools
}

fn grant(tool: Field, report: &mut Report) -> Option<Grant> {
    let entries = tool.entries(report);
    for unknown in entries.iter().filter(|entry| !matches!(entry.name, "actions" | "cost")) {
        report.add(
            unknown.name_fault(format!("unknown key `{}`", unknown.name), "a tool has `actions` and `cost`"),
        );
    }
    let [actions, cost] = ["actions", "cost"].map(|name| {
        let missing = || tool.name_fault(format!("a tool needs `{name}`"), Key::Tools.example());
        report.take(entries.iter().find(|entry| entry.name == name).copied().ok_or_else(missing))
    });
    let actions = actions.map(|actions| {
        let named = actions.items().into_iter().map(|item| Field { name: "action", ..item });
        named.filter_map(|action| report.take(action.word())).collect()
    });
    let cost = cost.and_then(|cost| report.take(whole_cost(cost)));
    Some(Grant { actions: actions?, cost: cost? })
}

fn whole_cost(field: Field) -> Result<u32, Fault> {
    let help = format!("write the most that one tick's calls may cost, a whole number from 1 to {MAX_COST}");
    let text = field.text()?;
    let cost = text.parse().ok().filter(|cost| (1..=MAX_COST).contains(cost));
    cost.ok_or_else(|| field.fault(format!("`cost` cannot be `{text}`"), help))
}
