//! The keys that say how a profile is fielded and played.

use serde_json::{Value as Json, json};

use super::forms::{Band, Flag, List, Maybe, Share, Text, Whole, choice, table, tables};
use super::{Form, Key, Keyed, Read, Reader, Writing, keys, object};
use crate::model::{Arrival, Entry, Play, Profile, Seat, Spend, Start, Tactics, Targeting, limits};
use crate::rules::Formation;
use crate::scenario::node::Node;
use crate::text::same;

const SIZE: Whole<u16> = Whole(1, limits::GROUP_SIZE);
const ROUND: Whole<u8> = Whole(1, limits::ROUNDS);

impl Keyed for Entry {
    const WHAT: &'static str = "an entry";
    const KEYS: &'static [Key<Self>] = keys! { it =>
        Optional "size": it.size, SIZE, "Members in a minion group.";
        Optional "count": it.count, Whole(0, limits::COMBATANTS as u16), "Copies of this entry.";
        Optional "split": it.split, List(SIZE, &['+', ',']),
            "Minion groups of these sizes, in place of `size` and `count`.";
        Optional "aboard": it.aboard, Maybe(Text::Name), "The vehicle that it crews.";
        Optional "seat": it.seat, Maybe(choice::<Seat>()), "Its place in the crew.";
        Optional "leads": it.leads, Maybe(Text::Name), "The minions who form its squad.";
        Optional "formation": it.formation, Maybe(choice::<Formation>()),
            "The formation that its squad begins in.";
        Optional "arrives": it.arrives, Arrives, "The round it joins in, or whose fall brings it.";
        Optional "second_turn": it.second_turn, Flag, "Whether it acts again at each round's end.";
        Optional "start": it.start, table::<Start>(), "The state it starts in.";
        Optional "starts": it.starts, tables::<Start>(), "One `start` for each copy, in order.";
        Optional "play": it.play, table::<Play>(), "Orders that refine its tactics.";
    };

    fn blank() -> Self {
        Self::new(Profile::default())
    }
}

/// Changes `entry` by the table `node`, which may also hold the keys `also`.
pub fn read_entry(entry: &mut Entry, node: &Node, also: &[&'static str], cx: &mut Reader) {
    let even = node.get("size").or(node.get("count"));
    match (even, entry.split.iter().max()) {
        (Some(even), _) if node.get("split").is_some_and(|it| !it.parts(&[]).is_empty()) => {
            cx.report(even.problem("`split` takes the place of `size` and `count`: give one way"));
        }
        (Some(_), Some(&largest)) => {
            (entry.size, entry.count) = (largest, std::mem::take(&mut entry.split).len() as u16);
        }
        _ => {}
    }
    entry.profile.take(node, cx);
    entry.take_all(node, &[&Profile::names(), also].concat(), cx);
    if !entry.split.is_empty() {
        (entry.size, entry.count) = (1, 1);
    }
}

impl Keyed for Play {
    const WHAT: &'static str = "`play`";
    const KEYS: &'static [Key<Self>] = keys! { it =>
        Optional "tactics": it.tactics, Maybe(choice::<Tactics>()),
            "An entry's own tactics, in place of its side's.";
        Optional "target": it.target, Maybe(choice::<Targeting>()), "How it picks a target.";
        Optional "focus": it.focus, List(Text::Name, &[]), "Whom it attacks first, in order.";
        Optional "spend": it.spend, List(choice::<Spend>(), &[',']),
            "What it buys first with Advantage and Triumph, in order.";
        Optional "range": it.range, Maybe(Band), "The distance that it tries to keep.";
        Optional "heal_at": it.heal_at, Maybe(Share), "Heals at this share of the wound threshold.";
        Optional "flee_at_wounds": it.flee_at_wounds, Maybe(Share),
            "Gives up at this share of its own wound threshold.";
        Optional "flee_at_losses": it.flee_at_losses, Maybe(Share),
            "Gives up once this share of its side is out.";
        Optional "flee_without": it.flee_without, Maybe(Text::Name),
            "Gives up once everyone of this name is out.";
        Optional "surrender": it.surrender, Maybe(Flag), "Gives up on the spot, and does not run.";
        Optional "lethal": it.lethal, Maybe(Flag),
            "Pays for critical injuries that could kill a PC, as a typical game master does not.";
    };

    fn blank() -> Self {
        Self::default()
    }
}

struct Arrives;

impl Form for Arrives {
    type Value = Arrival;

    fn read(&self, node: &Node, _: Option<&Arrival>, cx: &mut Reader) -> Read<Arrival> {
        cx.only(node, "`arrives`", &["round", "when_falls"]);
        let round = match (node.get("round"), node.get("when_falls")) {
            (Some(_), Some(_)) => {
                return Err(node.problem("give `round` or `when_falls`, not both"));
            }
            (_, Some(name)) => return Text::Name.read(name, None, cx).map(Arrival::WhenFalls),
            _ if node.text().is_some_and(|text| same(text, "start")) => 1,
            (round, _) => ROUND.read(round.unwrap_or(node), None, cx).map_err(|problem| {
                problem.help("write arrives = 3, or arrives = { when_falls = \"Sergeant\" }")
            })?,
        };
        Ok(if round == 1 { Arrival::AtStart } else { Arrival::Round(round) })
    }

    fn write(&self, value: &Arrival, _: Writing) -> Json {
        match value {
            Arrival::AtStart => json!(1),
            Arrival::Round(round) => json!(round),
            Arrival::WhenFalls(name) => json!({ "when_falls": name }),
        }
    }

    fn schema(&self) -> Json {
        let keys = [("round".into(), ROUND.schema()), ("when_falls".into(), Text::Name.schema())];
        json!({ "anyOf": [ROUND.schema(), object(keys.into_iter().collect())] })
    }
}
