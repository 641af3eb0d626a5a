//! The keys of `[now]`: a fight that is already under way.

use serde_json::{Value as Json, json};

use super::forms::{Each, Flag, List, Maybe, Text, Whole, choice, table, tables};
use super::{Form, Key, Keyed, Read, Reader, Writing, keys};
use crate::dice::Dice;
use crate::model::{ListedEffect, ListedMissile, ListedSlot, Now, limits};
use crate::rules::talent::Gain;
use crate::rules::{Moment, Side, SlotWord, TimedEffect};
use crate::scenario::node::Node;
use crate::text::Word;

const SIDES: [&str; 2] = ["party", "adversaries"];
const NAMES: List<Text> = List(Text::Name, &[]);

impl Keyed for Now {
    const WHAT: &'static str = "`[now]`";
    const KEYS: &'static [Key<Self>] = keys! { it =>
        Required "round": it.round, Whole(1, limits::ROUNDS), "The round that is being played.";
        Optional "slots": it.slots, List(SlotForm, &[',']),
            "The initiative slots in order: rolled afresh unless given.";
        Optional "acted": it.acted, NAMES, "Who has had a turn this round.";
        Optional "acted_twice": it.acted_twice, NAMES, "Whose second turn is behind it this round.";
        Optional "engaged": it.engaged, List(NAMES, &[]),
            "Each engagement, as a list of who is in it.";
        Optional "passed_boost": it.passed_boost.0, Each(Whole(0, Dice::MOST), SIDES),
            "Boost dice that wait for each side's next check.";
        Optional "passed_by": it.passed_by, NAMES, "Who passed those dice, and so cannot use them.";
        Optional "destiny_spent": it.destiny_spent.0, Each(Flag, SIDES),
            "Whether each side has spent a Destiny Point this round.";
        Optional "hard_to_follow": it.hard_to_follow, Flag,
            "Whether the quarry of a chase has passed Lose Them.";
        Optional "effects": it.effects, tables::<ListedEffect>(),
            "Effects that have yet to run out.";
        Optional "missiles": it.missiles, tables::<ListedMissile>(),
            "Guided weapons that come round again as the round ends.";
    };

    fn blank() -> Self {
        Self::default()
    }
}

impl Keyed for ListedSlot {
    const WHAT: &'static str = "a slot";
    const KEYS: &'static [Key<Self>] = keys! { it =>
        Optional "side": it.side, Maybe(SlotSide), "Whose slot it is.";
        Optional "rolled_by": it.rolled_by, Maybe(Text::Name), "Who rolled it.";
        Optional "successes": it.successes, Maybe(Whole(-200, 10_000)),
            "The successes that were rolled for it.";
        Optional "advantage": it.advantage, Whole(-limits::SLOT_ADVANTAGE, limits::SLOT_ADVANTAGE),
            "The Advantage that was.";
        Optional "passed": it.passed, Maybe(Flag), "Whether it is behind us this round.";
    };

    fn blank() -> Self {
        Self::default()
    }
}

impl Keyed for ListedEffect {
    const WHAT: &'static str = "an effect";
    const KEYS: &'static [Key<Self>] = keys! { it =>
        Required "on": it.on, Text::Name, "The combatant or the vehicle that it is on.";
        Optional "effect": it.effect, Maybe(choice::<TimedEffect>()),
            "What it is, unless a talent `gives` it.";
        Optional "gives": it.gives, Maybe(choice::<Gain>()),
            "The dice, soak or defence that it gives.";
        Optional "amount": it.amount, Whole(1, u8::MAX), "How much: 1 unless given.";
        Optional "about": it.about, Maybe(Text::Name),
            "The other vehicle, a barrage's weapon, a mark's talent or what is raised.";
        Optional "by": it.by, Maybe(Text::Name),
            "In whose turns it is counted: its own unless given.";
        Required "until": it.until, choice::<Moment>(), "When it counts down.";
        Optional "times": it.times, Whole(1, u8::MAX),
            "How often that is still to come: 1 unless given.";
    };

    fn blank() -> Self {
        Self::default()
    }
}

impl Keyed for ListedMissile {
    const WHAT: &'static str = "a missile";
    const KEYS: &'static [Key<Self>] = keys! { it =>
        Required "by": it.by, Text::Name, "Who fired it.";
        Required "at": it.at, Text::Name, "Whom it follows; for a vehicle, the first of its crew.";
        Required "weapon": it.weapon, Text::Name, "The weapon that it came from.";
        Optional "style": it.style, Maybe(Text::Name), "How that was fired, if not plainly.";
    };

    fn blank() -> Self {
        Self::default()
    }
}

struct SlotSide;

impl Form for SlotSide {
    type Value = Side;

    fn read(&self, node: &Node, _: Option<&Side>, cx: &mut Reader) -> Read<Side> {
        choice::<SlotWord>().read(node, None, cx).map(SlotWord::side)
    }

    fn write(&self, side: &Side, _: Writing) -> Json {
        SlotWord::ALL[*side as usize].name().into()
    }

    fn schema(&self) -> Json {
        choice::<SlotWord>().schema()
    }
}

/// "pc" or "npc", the name of who rolled it, or a table.
struct SlotForm;

impl Form for SlotForm {
    type Value = ListedSlot;

    fn read(&self, node: &Node, _: Option<&ListedSlot>, cx: &mut Reader) -> Read<ListedSlot> {
        if node.is_table() {
            return table().read(node, None, cx);
        }
        let side = SlotSide.read(node, None, cx).ok();
        let rolled_by = side.is_none().then(|| Text::Name.read(node, None, cx)).transpose()?;
        Ok(ListedSlot { side, rolled_by, ..ListedSlot::default() })
    }

    fn write(&self, slot: &ListedSlot, style: Writing) -> Json {
        match slot.side {
            Some(side) if *slot == (ListedSlot { side: slot.side, ..ListedSlot::default() }) => {
                SlotSide.write(&side, style)
            }
            _ => table().write(slot, style),
        }
    }

    fn schema(&self) -> Json {
        json!({ "anyOf": [Text::Name.schema(), table::<ListedSlot>().schema()] })
    }
}
