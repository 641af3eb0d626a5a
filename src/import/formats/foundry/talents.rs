//! Talents, abilities and Force powers, as items and as the nodes of trees.

use super::item::{Item, learned, talent_ranks};
use super::{body, is_type, key};
use crate::import::clean::upgrades;
use crate::import::draft::TalentDraft;
use crate::import::formats::oggdude::MOST_NODES;
use crate::import::formats::oggdude::{BoughtPower, keys};
use crate::import::prose;
use crate::import::source::SourceNode;

pub fn listed(item: &Item) -> Vec<TalentDraft> {
    let item = item.node;
    let named =
        |name: SourceNode, key: &str, ranks, ranked: SourceNode, description: SourceNode| {
            // Published talents are known to have ranks or not.
            ranked.harmless();
            TalentDraft {
                description: prose::without_tags(&description.text()),
                ..keys::bought(&name.text(), key, ranks, ranked.is_true())
            }
        };
    if is_type(item, &["specialization"]) {
        item.get("name").harmless();
        let in_tree = |node: SourceNode| {
            named(node.get("name"), "", 1, node.get("isRanked"), node.get("description"))
        };
        return learned(item).map(in_tree).collect();
    }
    // A power's or an ability's upgrades are told by their number.
    learned(item)
        .for_each(|node| ["name", "isRanked"].iter().for_each(|it| node.get(it).harmless()));
    if !is_type(item, &["talent", "ability", "signatureability"]) {
        return Vec::new();
    }
    let fields = body(item);
    fields.get("upgrades").reported();
    vec![named(
        item.get("name"),
        &key(item),
        talent_ranks(item),
        fields.at("ranks.ranked"),
        fields.get("description"),
    )]
}

pub fn power(item: &Item) -> Option<BoughtPower> {
    let (name, nodes) = (item.node.name(), learned(item.node).take(MOST_NODES));
    let nodes: Vec<_> = nodes.collect();
    let upgrade = |node: &SourceNode| {
        upgrades::by_node(
            &name,
            &node.name(),
            &prose::without_tags(&node.get("description").text()),
        )
    };
    item.is(&["forcepower"]).then(|| BoughtPower {
        upgrades: nodes.iter().filter_map(upgrade).collect(),
        name: name.clone(),
    })
}
