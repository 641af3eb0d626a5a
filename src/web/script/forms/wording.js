// The game's words for a scenario's keys and values.

import { capitalised } from "../plain.js";

/** By a key with the table that holds it, or else by the key alone. */
const LABELS = {
  melee_defense: "Melee defence",
  ranged_defense: "Ranged defence",
  defense: "Defence",
  armor: "Armour",
  hull: "Hull trauma",
  crit: "Critical",
  strain_track: "Keeps strain apart",
  second_turn: "Acts again each round",
  two_weapons: "Two weapons at once",
  split: "Uneven groups",
  leads: "Leads a squad of",
  arrives: "Reinforcement",
  planetary: "Stays on a planet",
  start_speed: "Speed",
  start_hull_trauma: "Hull trauma suffered",
  start_system_strain: "System strain suffered",
  max_rounds: "Call it a draw after round",
  concealment: "Darkness, mist or smoke",
  fire: "Fire or acid",
  ledge: "A drop nearby",
  objects: "Largest thing to hurl",
  hazard: "Obstacles to steer through",
  hold_out: "Hold out until round",
  drop: "Bring down",
  protect: "Keep standing",
  escape: "Get away to",
  breather: "Catch breath",
  nights: "Nights of rest",
  bacta_hours: "Hours in bacta",
  focus: "Go first for",
  spend: "Spend symbols first on",
  heal_at: "Heal at this share of wounds",
  flee_at_wounds: "Run at this share of wounds",
  flee_at_losses: "Run at this share of losses",
  flee_without: "Run on losing",
  surrender: "Surrender, and do not run",
  lethal: "Try to kill",
  criticals: "Old critical injuries",
  injuries: "Injuries still in effect",
  ruleset: "Game",
  destiny: "Destiny Points",
  "play.target": "Choice of target",
  "play.range": "Range to keep",
  "start.range": "Range from the enemy",
  "recovery.stimpacks": "Use stimpacks",
};

/** Where the schema's own description speaks of TOML, or says too little. */
const HINTS = {
  concealment: "Setback dice on every shot.",
  split: "Such as 5+3.",
  leads: "They have no turn of their own, and take hits for their leader.",
  arrives: "Whether it is there from the start, or comes later.",
  start_speed: "Top speed, unless given.",
  heal_at: "Such as 50%.",
  flee_at_wounds: "Such as 50%.",
  flee_at_losses: "Such as 50%, by headcount.",
  left_cover: "It has left the cover that it started in.",
  scale: "Ranges for people on foot, or for starships.",
  initiative: "",
};

const WORDS = {
  pc: "PC",
  "star-wars": "Star Wars",
  "initiative.vigilance": "Both taken by surprise",
  "initiative.cool": "Both ready for it",
  "initiative.party-ambush": "The party lies in wait",
  "initiative.adversaries-ambush": "The adversaries lie in wait",
  "initiative.party-first": "The party goes first",
  "initiative.adversaries-first": "The adversaries go first",
  "scale.personal": "On foot",
  "scale.planetary": "Between starships",
};

/** Numbers that are picked by a word, from 0 up. @type {Record<string, string[]>} */
export const NUMBER_WORDS = {
  concealment: [
    "Clear",
    "Mist (1)",
    "Dusk (2)",
    "Night or thick smoke (3)",
    "4 Setback",
    "5 Setback",
  ],
  cover: [
    "None to take",
    "Some (1)",
    "A trench or barricade (2)",
    "3 defence",
    "4 defence",
    "5 defence",
  ],
  "fear.difficulty": ["Simple", "Easy", "Average", "Hard", "Daunting", "Formidable"],
};

/**
 * @template T
 * @param {Record<string, T>} table
 * @param {string[]} keys those that lead to a value
 */
export function lookUp(table, keys) {
  const names = [keys.slice(-2).join("."), keys.at(-1) ?? ""];
  return table[names.find((name) => Object.hasOwn(table, name)) ?? ""];
}

/** @param {string | number} word such as `in_cover` or `auto-fire` */
export function titled(word, key = "") {
  return lookUp(WORDS, [key, String(word)]) ?? capitalised(String(word).replaceAll("_", " "));
}

/** @param {string[]} keys */
export function labelFor(keys) {
  return lookUp(LABELS, keys) ?? titled(keys.at(-1) ?? "");
}

/**
 * @param {string[]} keys
 * @param {string | undefined} description
 */
export function hintFor(keys, description) {
  return lookUp(HINTS, keys) ?? description?.replaceAll("`", "").replace(/: \S+ unless given/, "");
}
