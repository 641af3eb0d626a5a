//! What the tactics ask about a combatant too often to work out each time.

use super::memo::Key;
use super::orders::Orders;
use super::worth::Question;
use crate::game::{Harm, Mode, Set, Setup, Sheet, Style};
use crate::model::{MedicalKit, Seat};
use crate::rules::talent::{Fact, Impact, Trait, When, Whose};
use crate::rules::vehicle::SMALL_CRAFT;
use crate::rules::{Quality, RangeBand, Scale, Skill};
use crate::text::Word;

#[derive(Clone, Debug)]
pub struct Habits {
    pub orders: Orders,
    /// The allies who would make much more of a Destiny Point.
    pub better_shots: Set,
    /// Whether it has more to think about on its turn than attacking.
    pub has_other_options: bool,
    /// A rough measure of its best weapon in its hands.
    pub strength: i32,
    /// Whether that is for melee.
    pub brawler: bool,
    /// The furthest that its weapons reach, grenades and the feeble aside.
    pub reach: RangeBand,
    /// How far its best weapon does.
    pub main_reach: RangeBand,
    /// The gap within which it looks for a target first, and whether it shoots from there.
    pub search_gap: u8,
    pub shoots: bool,
    /// Whether any weapon it carries has Blast.
    pub blasts: bool,
    /// Whether it carries stimpacks or patches, or is trained to treat wounds.
    pub healer: bool,
    /// Whether it heals at some other point than half the threshold.
    pub heals_early: bool,
    /// Whether it has a better use for a Destiny Point than an upgrade.
    pub saves_destiny: bool,
    /// The strain that it does not spend on anything but staying up.
    pub strain_reserve: i32,
    /// The most strain, and the most wounds, with which that leaves it 2 for a manoeuvre.
    pub strains_until: (i32, i32),
    /// Whether it weighs setting to stun, or whom a Blast would catch.
    pub looks_closer: bool,
    /// Whether it picks its targets by a rule, a list or a reckoning, and not by habit.
    pub particular: bool,
    pub merciful: bool,
    /// Whether it limits what it pays for a critical injury, from mercy or from thrift.
    pub limits_criticals: bool,
    /// Whether it pays strain to make an attack on it harder.
    pub dodges: bool,
    /// Whether it weighs every enemy to pick a target, having no rule for that.
    pub weighs_targets: bool,
    /// Aboard: whether it may have talents or orders to see to before it prepares to fire.
    pub thinks_before_firing: bool,
    /// Aboard: whether no repair, barrage or piloting is ever worth more to it than a shot.
    pub only_fires: bool,
    /// Whether it is alone in a small craft.
    pub flies_alone: bool,
    /// Who it is and all of its orders that a script depends on, as part of a question for the memo.
    pub script_key: Key,
}

impl Habits {
    pub fn new(setup: &Setup, sheet: &Sheet, orders: Orders) -> Self {
        // `basic` tactics choose no talent, and so keep nothing back for one.
        let used = |when| sheet.effects(when).iter().filter(|it| !(it.chosen && orders.is_basic()));
        let strength = |mode: &&Mode| {
            let dice = sheet.characteristics[mode.characteristic as usize]
                + mode.ranks(sheet.size.min(6) - 1);
            i32::from(mode.strike.damage + mode.strike.pierce.min(5)) * i32::from(dice + 2)
        };
        let lasting =
            || sheet.modes.iter().filter(|mode| !mode.thrown && mode.style != Style::Form);
        let best = lasting().max_by_key(strength);
        let brawler = best.is_some_and(|mode| mode.melee);
        let counts = |mode: &&Mode| {
            sheet.seat.is_some() || 3 * strength(mode) > best.as_ref().map_or(0, strength)
        };
        let reach =
            lasting().filter(counts).map(|mode| mode.reach).max().unwrap_or(RangeBand::Engaged);
        // A second weapon with a longer reach is no reason to pick a target further off.
        let main = lasting().filter(|mode| Some(strength(mode)) == best.as_ref().map(strength));
        let main_reach =
            main.map(|mode| mode.reach).max().filter(|_| sheet.seat.is_none()).unwrap_or(reach);
        let search_gap = match (sheet.seat.map(|_| setup.scale), main_reach) {
            _ if brawler => None,
            (None, RangeBand::Engaged) => None,
            (None, RangeBand::Extreme) | (Some(Scale::Personal), _) => Some(u8::MAX),
            (scale, reach) => Some(scale.unwrap_or(Scale::Personal).gap(reach)),
        };
        let parries = || {
            sheet.all_effects().filter(|it| {
                (it.when, it.scope.whose) == (When::Struck, Whose::Owner)
                    && !(it.chosen && orders.is_basic())
            })
        };
        let parry = parries().map(|effect| effect.strain).max().unwrap_or(0);
        let margin = match sheet.tracks_strain() {
            false => 6,
            true if orders.is_ruthless() => 3,
            true => 4,
        };
        // Against those who mean to drop it by strain, each point spent is a wound taken.
        let enemies = || sheet.enemies.into_iter().map(|id| &setup.sheets[id]);
        let thirds =
            3 * enemies().filter(|it| goes_for_strain(it)).count() / sheet.enemies.len().max(1);
        let margin = match thirds {
            _ if !sheet.tracks_strain() => margin,
            2.. => margin.max(sheet.strain_threshold),
            _ if thirds > 0 || orders.keeps_strain => margin.max(sheet.strain_threshold * 3 / 4),
            _ => margin,
        };
        // Strain does more for a Parry, and is what a stun weapon would take.
        let will_parry = parries().filter(|it| it.strain > 0).any(|it| {
            let mut attacks = enemies().filter_map(|foe| foe.modes.first());
            attacks.any(|mode| !it.needs.has(if mode.melee { Fact::Ranged } else { Fact::Melee }))
        });
        let only_stuns =
            |it: &Mode| it.style != Style::Stun && it.hands != 0 && it.strike.harm == Harm::Strain;
        let fears_stun = sheet.strain_threshold < sheet.threshold
            && enemies().any(|foe| foe.modes.iter().any(only_stuns));
        let dodges = !(will_parry || fears_stun);
        let strain_reserve = i32::from(parry) + margin;
        let blasts = sheet.modes.iter().any(|mode| mode.strike.qualities.has(Quality::Blast));
        let has_other_options = orders.may_give_up()
            || setup.is_chase()
            || !sheet.force.commitments.is_empty()
            || setup.squad_of(sheet.id).is_some()
            || When::ALL.iter().any(|&when| when.is_step() && used(when).next().is_some());
        let body = setup.stats(sheet.body);
        let in_small_craft = body.is_vehicle && body.silhouette <= SMALL_CRAFT;
        Self {
            better_shots: Set::EMPTY,
            has_other_options,
            weighs_targets: orders.target.is_none() && orders.is_ruthless(),
            thinks_before_firing: has_other_options
                || sheet.traits.has(Trait::MasterPilot)
                || sheet.traits.has(Trait::MasterDriver),
            only_fires: in_small_craft
                && sheet.seat != Some(Seat::Engineer)
                && !sheet.traits.has(Trait::BrilliantEvasion),
            flies_alone: in_small_craft && body.company == Set::of(sheet.id),
            strength: best.as_ref().map_or(0, strength),
            brawler,
            reach,
            main_reach,
            search_gap: search_gap.unwrap_or(0),
            shoots: search_gap.is_some(),
            blasts,
            healer: sheet.stimpacks.max(sheet.repair_patches).max(sheet.ranks(Skill::Medicine, 0))
                > 0
                || sheet.all_effects().any(|it| it.gives(Impact::Stimpacks).is_some())
                || (sheet.medical_kit != MedicalKit::None && !sheet.pooled),
            heals_early: orders.is_ruthless() || orders.heal_at.is_some(),
            saves_destiny: !orders.is_basic()
                && sheet.all_effects().any(|it| it.when == When::Hitting && it.destiny),
            strain_reserve,
            strains_until: match () {
                _ if sheet.pooled => (-1, -1),
                _ if sheet.tracks_strain() => {
                    (sheet.strain_threshold - strain_reserve - 2, i32::MAX)
                }
                _ => (i32::MAX, sheet.bearable(sheet.size) - strain_reserve - 2),
            },
            particular: !orders.is_casual() || sheet.force.may_be_barred,
            merciful: orders.is_merciful(),
            limits_criticals: orders.is_merciful() || orders.buys_one_critical(),
            dodges,
            script_key: Key::of([
                Question::Script.about(sheet, sheet),
                u64::from_le_bytes([
                    orders.tactics as u8,
                    orders.range.map_or(9, |band| band as u8),
                    orders.holds_ground.into(),
                    orders.stuns.map_or(2, u8::from),
                    orders.bold.map_or(2, u8::from),
                    orders.escapes.into(),
                    0,
                    0,
                ]),
                orders.unused_modes,
            ]),
            looks_closer: blasts || orders.is_ruthless(),
            orders,
        }
    }
}

/// Whether its first weapon, or a talent that it spends its action on, does strain.
pub fn goes_for_strain(sheet: &Sheet) -> bool {
    let mut actions = sheet.effects(When::Action).iter();
    sheet.modes.first().is_some_and(|it| it.strike.harm == Harm::Strain)
        || actions
            .any(|it| it.who.is_hostile() && it.per.is_none() && it.gives(Impact::Strain).is_some())
}
