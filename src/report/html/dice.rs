//! Dice and their symbols. Each has a shape of its own, so none is told by colour alone.

use maud::{Markup, html};

use crate::dice::{Pool, Symbols};
use crate::stats::{Difficulty, Verdict};

const SQUARE: &str = "M4 4h16v16H4z";
const DIAMOND: &str = "M12 1l9 11-9 11-9-11z";
const HEXAGON: &str = "M12 1l10 5.5v11L12 23 2 17.5v-11z";
const PENTAGON: &str = "M12 1l11 8-4.2 13H5.2L1 9z";
/// Marks the dice that hinder.
const MINUS: &str = "M8 12h8";
const SPARK: &str = "M12 1l3 8 8 3-8 3-3 8-3-8-8-3 8-3z";
const CROSS: &str = "M6 3l6 6 6-6 3 3-6 6 6 6-3 3-6-6-6 6-3-3 6-6-6-6z";
const DISC: &str = "M12 0a12 12 0 100 24 12 12 0 000-24z";
const RISING: &str = "M12 3l10 11v7l-10-9-10 9v-7z";
const FALLING: &str = "M12 21l10-11V3l-10 9L2 3v7z";

/// The drawings that the rest of this module refers to. A page needs them once.
pub fn symbols() -> Markup {
    let plain = |d: &str| html! { path d=(d) {} };
    let hindering = |d: &str| html! { path d=(d) {} path.minus d=(MINUS) {} };
    let ringed = |d: &str| {
        html! { path d=(DISC) {} path.inset d=(d) transform="translate(3 3) scale(.75)" {} }
    };
    let drawings = [
        ("ability", plain(DIAMOND)),
        ("proficiency", plain(HEXAGON)),
        ("boost", plain(SQUARE)),
        ("difficulty", hindering(DIAMOND)),
        ("challenge", hindering(HEXAGON)),
        ("setback", hindering(SQUARE)),
        ("force", plain(PENTAGON)),
        ("success", plain(SPARK)),
        ("failure", plain(CROSS)),
        ("advantage", plain(RISING)),
        ("threat", plain(FALLING)),
        ("triumph", ringed(SPARK)),
        ("despair", ringed(CROSS)),
        ("rung", plain("M12 1l11 11-11 11L1 12z")),
    ];
    html! {
        svg.symbols aria-hidden="true" {
            @for (name, drawing) in drawings {
                symbol #{ "s-" (name) } viewBox="-1 -1 26 26" { (drawing) }
            }
        }
    }
}

fn glyph(name: &str) -> Markup {
    html! { svg class={ "glyph " (name) } { use href={ "#s-" (name) } {} } }
}

/// A row of glyphs that reads as words to a screen reader and under the pointer.
fn glyphs(counts: &[(&str, u16)]) -> Markup {
    const MOST_DRAWN: u16 = 8;
    let shown = || counts.iter().filter(|&&(_, count)| count > 0);
    let words: Vec<String> = shown().map(|(name, count)| format!("{count} {name}")).collect();
    let words = words.join(", ");
    html! {
        @if words.is_empty() {
            span.faint { "nothing" }
        } @else {
            span.glyphs role="img" aria-label=(words) title=(words) {
                @for &(name, count) in shown() {
                    @if count > MOST_DRAWN {
                        (count) (glyph(name))
                    } @else {
                        @for _ in 0..count { (glyph(name)) }
                    }
                }
            }
        }
    }
}

fn kinds(pool: Pool) -> [(&'static str, u16); 7] {
    let dice = [
        ("proficiency", pool.proficiency),
        ("ability", pool.ability),
        ("boost", pool.boost),
        ("challenge", pool.challenge),
        ("difficulty", pool.difficulty),
        ("setback", pool.setback),
        ("force", pool.force),
    ];
    dice.map(|(name, count)| (name, count.into()))
}

pub fn pool(pool: Pool) -> Markup {
    glyphs(&kinds(pool))
}

/// What each die of an attack is called.
pub fn dice_key() -> Markup {
    let names = kinds(Pool::default()).map(|(name, _)| name);
    html! { p.legend { @for name in &names[..6] { span { (glyph(name)) " " (name) } } } }
}

/// The dice of a check, and what was left of their symbols after cancelling.
pub fn roll(pool: Pool, net: Symbols) -> Markup {
    let symbols = [
        ("success", net.success),
        ("failure", -net.success),
        ("advantage", net.advantage),
        ("threat", -net.advantage),
        ("triumph", net.triumph),
        ("despair", net.despair),
    ];
    html! {
        span.roll {
            (glyphs(&kinds(pool)))
            span.faint aria-hidden="true" { "→" }
            (glyphs(&symbols.map(|(name, count)| (name, count.try_into().unwrap_or(0)))))
        }
    }
}

/// What each symbol is called.
pub fn key() -> Markup {
    let names = ["success", "failure", "advantage", "threat", "triumph", "despair"];
    html! { p.legend { @for name in names { span { (glyph(name)) (name) } } } }
}

/// A verdict, with as many dice as a check of that difficulty has.
pub fn verdict(verdict: Verdict) -> Markup {
    html! {
        span.verdict {
            (rungs(verdict.difficulty))
            b { (verdict.difficulty) }
            @if let Some(other) = verdict.borderline { small { "borderline " (other) } }
        }
    }
}

fn rungs(difficulty: Difficulty) -> Markup {
    let filled = if difficulty == Difficulty::Stalemate { 0 } else { difficulty as usize };
    html! {
        span.rungs aria-hidden="true" {
            @for rung in 0..Difficulty::Formidable as usize {
                svg.glyph.rung.reached[rung < filled] { use href="#s-rung" {} }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_roll_draws_each_die_and_what_is_left_of_its_symbols() {
        let pool = Pool { ability: 2, challenge: 1, ..Pool::default() };
        let net = Symbols { success: -1, advantage: 2, triumph: 0, despair: 1 };
        let drawn = roll(pool, net).into_string();
        assert!(drawn.contains("\"2 ability, 1 challenge\""));
        assert!(drawn.contains("\"1 failure, 2 advantage, 1 despair\""));
        assert_eq!(drawn.matches("<use ").count(), 7);
    }

    #[test]
    fn a_difficulty_has_the_dice_of_its_check() {
        use Difficulty::*;
        let dice = |word| rungs(word).into_string().matches("reached").count();
        assert_eq!([Simple, Easy, Hard, Formidable, Stalemate].map(dice), [0, 1, 3, 5, 0]);
    }
}
