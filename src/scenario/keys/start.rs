//! The keys for the state that a combatant or a vehicle starts in.

use serde_json::{Value as Json, json};

use super::forms::{Band, Each, Flag, List, Maybe, Text, Whole, choice, table, tables};
use super::{Form, Key, Keyed, Read, Reader, Writing, keys};
use crate::dice::Dice;
use crate::model::{
    Arc, BySeverity, ExtraDice, ItemDamage, SoFar, SquadStart, Start, TalentCount, VehicleStart,
    WHOLE_ENCOUNTER, WeaponStart, limits,
};
use crate::rules::vehicle::CriticalHit;
use crate::rules::{Critical, Formation, Status};
use crate::scenario::node::Node;
use crate::text::same;

const COUNT: Whole<u8> = Whole(0, u8::MAX);
const TOTAL: Whole<u32> = Whole(0, 1_000_000_000);
/// A fight counts on from these, and stops only where it has to.
const TALLY: Whole<u32> = Whole(0, u32::MAX);
const DICE: Whole<u8> = Whole(0, Dice::MOST);
const SUPPLIES: Maybe<Whole<u8>> = Maybe(Whole(0, limits::SUPPLIES));
const SEVERITIES: Each<Whole<u8>, 4> = Each(COUNT, ["easy", "average", "hard", "daunting"]);
const CHARACTERISTICS: Each<Whole<u8>, 6> = Each(
    Whole(0, limits::CHARACTERISTIC),
    ["brawn", "agility", "intellect", "cunning", "willpower", "presence"],
);
const ZONES: Each<Whole<u8>, 4> =
    Each(Whole(0, 4 * limits::DEFENSE), ["fore", "aft", "port", "starboard"]);

impl Keyed for Start {
    const WHAT: &'static str = "`start`";
    const KEYS: &'static [Key<Self>] = keys! { it =>
        Optional "wounds": it.wounds, TOTAL,
            "Wounds already suffered. Past the threshold, it is down.";
        Optional "strain": it.strain, Whole(0, 2 * limits::THRESHOLD + 1),
            "Strain already suffered.";
        Optional "criticals": it.criticals, Criticals,
            "Unhealed critical injuries whose effects have passed.";
        Optional "injuries": it.injuries, List(choice::<Critical>(), &[',']),
            "More unhealed critical injuries, by name, with their lasting effects.";
        Optional "stimpacks_used": it.stimpacks_used, COUNT, "Stimpacks already received today.";
        Optional "range": it.range, Maybe(Band), "Its own distance from the other side.";
        Optional "in_cover": it.in_cover, Flag, "Whether it has already taken cover.";
        Optional "prone": it.prone, Flag, "Whether it is lying down.";
        Optional "staggered": it.staggered, Maybe(Turns), "Turns for which it cannot act.";
        Optional "immobilised": it.immobilised, Turns, "Turns for which it cannot manoeuvre.";
        Optional "disoriented": it.disoriented, Maybe(Turns),
            "Turns for which its checks have a Setback die.";
        Optional "burning": it.burning, Turns, "Turns for which it burns.";
        Optional "burn_damage": it.burn_damage, Whole(0, i16::MAX), "The damage of those flames.";
        Optional "conditions": it.conditions, List(choice::<Status>(), &[',']),
            "Other things that are so of it.";
        Optional "slowed": it.slowed, Flag, "Whether it must take its side's last slot.";
        Optional "fleeing": it.fleeing, Flag, "Whether it is running away.";
        Optional "fled": it.fled, Flag, "Whether it has got away or surrendered.";
        Optional "dead": it.dead, Flag, "Whether it has died.";
        Optional "arrived": it.arrived, Maybe(Flag), "Whether a latecomer has joined the fight.";
        Optional "members": it.members, Maybe(COUNT),
            "Members who stand, where wounds do not tell.";
        Optional "members_removed": it.members_removed, COUNT,
            "Members whom a house rule took out of the group.";
        Optional "place": it.place, Maybe(Whole(-9, 14)),
            "Where it is: 0 is where the party began, and its adversaries began higher.";
        Optional "moving": it.moving, Whole(-3, 3),
            "Manoeuvres put toward a longer move; below zero, away.";
        Optional "left_cover": it.left_cover, Flag,
            "Whether it has left the cover that `in_cover` starts each encounter in.";
        Optional "aims": it.aims, Whole(0, 2), "Aim manoeuvres toward its next check.";
        Optional "next_check": it.next_check, table::<ExtraDice>(),
            "Dice that wait for its next check.";
        Optional "target": it.target, Maybe(Text::Name), "Whom it last went for.";
        Optional "open_to": it.open_to, List(Text::Name, &[]),
            "Engaged enemies whom its shooting has given a Boost die.";
        Optional "criticals_tried": it.criticals_tried, Criticals,
            "Critical injuries that have had their medical check.";
        Optional "lowered": it.lowered, Maybe(CHARACTERISTICS), "What Horrific Injury has taken.";
        Optional "lost": it.lost, CHARACTERISTICS, "What Gruesome Injury has taken.";
        Optional "dies_in_round": it.dies_in_round, Maybe(COUNT),
            "The round at whose end The End is Nigh kills.";
        Optional "stimpacks": it.stimpacks, SUPPLIES, "Stimpacks left.";
        Optional "repair_patches": it.repair_patches, SUPPLIES, "Repair patches left.";
        Optional "reloads": it.reloads, SUPPLIES, "Reloads left.";
        Optional "weapons": it.weapons, tables::<WeaponStart>(),
            "The state of its weapons.";
        Optional "uses": it.uses, tables::<TalentCount>(),
            "Uses of talents already spent.";
        Optional "committed": it.committed, tables::<TalentCount>(),
            "The Force dice that it has committed.";
        Optional "squad": it.squad, table::<SquadStart>(), "How things stand with its squad.";
        Optional "so_far": it.so_far, table::<SoFar>(),
            "What has already happened to it in this fight.";
    };

    fn blank() -> Self {
        Self::default()
    }
}

impl Keyed for SquadStart {
    const WHAT: &'static str = "`squad`";
    const KEYS: &'static [Key<Self>] = keys! { it =>
        Optional "ended": it.ended, Flag, "Whether its minions are an ordinary group for now.";
        Optional "formation": it.formation, Maybe(choice::<Formation>()),
            "The formation that it has changed to.";
        Optional "formation_lost": it.formation_lost, Flag, "Whether it is in no formation.";
        Optional "out_of_position": it.out_of_position, COUNT, "Minions who have yet to rejoin.";
        Optional "leader_exposed": it.leader_exposed, Flag,
            "Whether the next attack that hits cannot be passed on.";
    };

    fn blank() -> Self {
        Self::default()
    }
}

impl Keyed for VehicleStart {
    const WHAT: &'static str = "a vehicle's `start`";
    const KEYS: &'static [Key<Self>] = keys! { it =>
        Optional "hull_trauma": it.hull_trauma, Maybe(TOTAL),
            "Hull trauma already suffered.";
        Optional "system_strain": it.system_strain, Maybe(TOTAL),
            "System strain already suffered.";
        Optional "speed": it.speed, Maybe(Whole(0, limits::SPEED + 1)), "Its present speed.";
        Optional "facing": it.facing, choice::<Arc>(), "The side that it turns to the enemy.";
        Optional "criticals": it.criticals, Criticals, "Critical hits whose effects have passed.";
        Optional "critical_hits": it.critical_hits, List(choice::<CriticalHit>(), &[',']),
            "More critical hits, by name.";
        Optional "criticals_tried": it.criticals_tried, Criticals,
            "Critical hits that cannot be repaired in this fight.";
        Optional "armor": it.armor, Maybe(Whole(0, limits::SOAK)),
            "Its armour, as critical hits have left it.";
        Optional "top_speed": it.top_speed, Maybe(Whole(0, limits::SPEED)),
            "Its top speed, as they have left it.";
        Optional "handling": it.handling, Maybe(Whole(-(limits::HANDLING as i8), limits::HANDLING as i8)),
            "Its handling, as repairs have left it.";
        Optional "defense": it.defense, Maybe(ZONES), "Its defence, as angled and as damaged.";
        Optional "off_course": it.off_course, Flag, "Whether its pilot has to regain control.";
        Optional "breaks_up_in_round": it.breaks_up_in_round, Maybe(COUNT),
            "The round at whose end it breaks up.";
        Optional "airless_from_round": it.airless_from_round, Maybe(COUNT),
            "The round from which its crew has no air.";
        Optional "adrift": it.adrift, Flag, "Whether it is disabled.";
        Optional "destroyed": it.destroyed, Flag, "Whether it is destroyed.";
        Optional "fled": it.fled, Flag, "Whether it has got away or surrendered.";
        Optional "jury_rigged": it.jury_rigged, Flag, "Whether it was restarted after drifting.";
        Optional "ships": it.ships, Maybe(COUNT),
            "Ships left of a squadron, where damage does not tell.";
        Optional "ships_removed": it.ships_removed, COUNT,
            "Ships that a house rule took out of it.";
        Optional "hull_repaired": it.hull_repaired, Flag,
            "Whether it has had this fight's one try at the hull.";
        Optional "evaded_brilliantly": it.evaded_brilliantly, Flag,
            "Whether Brilliant Evasion has been used.";
        Optional "pilot_manoeuvres": it.pilot_manoeuvres, Whole(0, 2),
            "Pilot-only manoeuvres made this round.";
        Optional "pilot_acted": it.pilot_acted, Flag,
            "Whether this round's pilot-only action is taken.";
        Optional "rival": it.rival, Maybe(Text::Name),
            "The vehicle that it last vied with for the advantage.";
        Optional "advantage_gained": it.advantage_gained, Whole(0, 21),
            "How often either of them has gained it.";
        Optional "held_by": it.held_by, Maybe(Text::Name),
            "The vehicle whose tractor beam holds it.";
        Optional "tractor_rating": it.tractor_rating, COUNT, "That beam's rating.";
        Optional "copiloted": it.copiloted, DICE,
            "Downgrades from a copilot for the next Piloting check.";
        Optional "course_plotted": it.course_plotted, DICE,
            "Setback dice of terrain plotted away from it.";
        Optional "gunners_directed": it.gunners_directed, DICE,
            "Gunners still owed a Boost die by Fire Discipline.";
        Optional "weapons": it.weapons, tables::<WeaponStart>(),
            "The state of its weapons.";
        Optional "so_far": it.so_far, table::<SoFar>(),
            "What has already happened to it in this fight.";
    };

    fn blank() -> Self {
        Self::default()
    }
}

impl Keyed for WeaponStart {
    const WHAT: &'static str = "a weapon's state";
    const KEYS: &'static [Key<Self>] = keys! { it =>
        Required "name": it.name, Text::Name, "Which weapon.";
        Optional "in_hand": it.in_hand, Maybe(Flag), "Whether it is drawn.";
        Optional "dropped": it.dropped, Flag, "Whether it lies on the ground.";
        Optional "spent": it.spent, Maybe(Flag), "Whether it is out of ammunition for good.";
        Optional "damaged": it.damaged, Maybe(choice::<ItemDamage>()), "How badly it is damaged.";
        Optional "destroyed": it.destroyed, Flag, "Whether it is past repair.";
        Optional "shots": it.shots, Maybe(Whole(0, u16::MAX)), "Shots left of Limited Ammo.";
        Optional "spares": it.spares, Maybe(COUNT), "Grenades or loads besides the one in use.";
        Optional "prepared": it.prepared, COUNT, "Prepare manoeuvres made.";
        Optional "ready_in_round": it.ready_in_round, COUNT,
            "The round in which it can fire again.";
        Optional "fired": it.fired, Maybe(COUNT), "How many of its mounts must wait for that.";
        Optional "mounts_wrecked": it.mounts_wrecked, COUNT, "Mounts that are out until repaired.";
        Optional "offline_through_round": it.offline_through_round, COUNT,
            "The last round for which one mount is out.";
    };

    fn blank() -> Self {
        Self::default()
    }
}

impl Keyed for TalentCount {
    const WHAT: &'static str = "a count for a talent";
    const KEYS: &'static [Key<Self>] = keys! { it =>
        Required "talent": it.talent, Text::Name, "Which talent or power.";
        Required "count": it.count, COUNT, "How many.";
    };

    fn blank() -> Self {
        Self::default()
    }
}

impl Keyed for ExtraDice {
    const WHAT: &'static str = "`next_check`";
    const KEYS: &'static [Key<Self>] = keys! { it =>
        Optional "boost": it.boost, DICE, "Boost dice.";
        Optional "setback": it.setback, DICE, "Setback dice.";
        Optional "difficulty": it.difficulty, DICE, "Difficulty dice.";
        Optional "upgrades": it.upgrades, DICE, "Upgrades of its own dice.";
        Optional "difficulty_upgrades": it.difficulty_upgrades, DICE, "Upgrades of the difficulty.";
    };

    fn blank() -> Self {
        Self::default()
    }
}

impl Keyed for SoFar {
    const WHAT: &'static str = "`so_far`";
    const KEYS: &'static [Key<Self>] = keys! { it =>
        Optional "attacks": it.attacks, TALLY, "Combat checks rolled.";
        Optional "damage_dealt": it.damage_dealt, TALLY, "Damage dealt past soak.";
        Optional "hits_taken": it.hits_taken, TALLY, "Hits that landed on it.";
        Optional "hits_soaked": it.hits_soaked, TALLY, "Those of them that did nothing.";
        Optional "went_down": it.went_down, Flag, "Whether it has been down.";
        Optional "down_in_round_one": it.down_in_round_one, Flag,
            "Whether that was in the first round.";
        Optional "down_before_acting": it.down_before_acting, Flag,
            "Whether that was before its first turn.";
        Optional "had_a_turn": it.had_a_turn, Maybe(Flag),
            "Whether it has had a turn: so after round 1, unless given.";
        Optional "up_as_round_began": it.up_as_round_began, Maybe(Flag),
            "Whether it stood as this round began.";
        Optional "attacked": it.attacked, Flag,
            "Whether it has had its share of the fire; for a vehicle, been damaged.";
    };

    fn blank() -> Self {
        Self::default()
    }
}

/// A number of Easy ones, or a table by severity.
struct Criticals;

impl Criticals {
    const EASY: Whole<u8> = Whole(0, limits::OLD_CRITICALS);
}

impl Form for Criticals {
    type Value = BySeverity;

    fn read(&self, node: &Node, old: Option<&BySeverity>, cx: &mut Reader) -> Read<BySeverity> {
        if node.is_table() {
            SEVERITIES.read(node, old, cx)
        } else {
            Ok([Self::EASY.read(node, None, cx)?, 0, 0, 0])
        }
    }

    fn write(&self, value: &BySeverity, style: Writing) -> Json {
        match *value {
            [easy @ ..=limits::OLD_CRITICALS, 0, 0, 0] => json!(easy),
            _ => SEVERITIES.write(value, style),
        }
    }

    fn schema(&self) -> Json {
        json!({ "anyOf": [Self::EASY.schema(), SEVERITIES.schema()["anyOf"][1]] })
    }
}

/// A number of turns, `true` for one, or "encounter".
struct Turns;

impl Turns {
    const NUMBER: Whole<u8> = Whole(0, WHOLE_ENCOUNTER - 1);
}

impl Form for Turns {
    type Value = u8;

    fn read(&self, node: &Node, _: Option<&u8>, cx: &mut Reader) -> Read<u8> {
        if node.text().is_some_and(|text| same(text, "encounter")) {
            return Ok(WHOLE_ENCOUNTER);
        }
        let turns =
            Flag.read(node, None, cx).map(u8::from).or_else(|_| Self::NUMBER.read(node, None, cx));
        turns.map_err(|problem| problem.help("write a number of turns, or \"encounter\""))
    }

    fn write(&self, value: &u8, _: Writing) -> Json {
        if *value == WHOLE_ENCOUNTER { json!("encounter") } else { json!(value) }
    }

    fn schema(&self) -> Json {
        let encounter = json!({ "type": "string", "pattern": "^encounter$" });
        json!({ "anyOf": [Self::NUMBER.schema(), encounter, { "type": "boolean" }] })
    }
}
