/** @import { Odds, Work } from "./protocol.js" */
/** @import { Engine } from "./engine.js" */

/** Enough for a first estimate, and few enough to play at once. */
const FIRST_FIGHTS = 300;
/** A worker is given this much work at a time, and so is soon free for the next edit. */
const CHUNK_MS = 30;
const REDRAW_MS = 300;

/** Waits for the next frame to be drawn, but not for long: a hidden tab draws none. */
function painted() {
  return new Promise((wake) => {
    requestAnimationFrame(() => setTimeout(wake));
    setTimeout(wake, 100);
  });
}

/** One encounter's fights, shared out among workers by number and merged as they come in. */
export class Run {
  cancelled = false;
  #next = 0;
  /** @type {string[]} */
  #tallies = [];

  /**
   * @param {Work} work
   * @param {Engine} clerk merges and draws
   * @param {Engine[]} players
   * @param {(odds: Odds) => void} show
   */
  constructor(work, clerk, players, show) {
    this.work = work;
    this.clerk = clerk;
    this.show = show;
    /** The odds from every fight, or from any that were played before it was cancelled. */
    this.finished = this.#play(players);
  }

  /** @param {Engine[]} players */
  async #play(players) {
    // Of several edits in a row, only the last is played.
    await this.clerk.idle();
    if (this.cancelled) return null;
    const chunk = await this.#playChunk(this.clerk, FIRST_FIGHTS);
    let odds = await this.#merge();
    // With every core busy, the first estimate would be slow to reach the screen.
    await painted();
    const played = Promise.all(players.map((player) => this.#keepPlaying(player, chunk)));
    while (!this.cancelled && odds.fights < this.work.fights) {
      await Promise.race([played, new Promise((wake) => setTimeout(wake, REDRAW_MS))]);
      if (!this.cancelled) odds = await this.#merge();
    }
    return odds;
  }

  /**
   * @param {Engine} player
   * @param {number} chunk
   */
  async #keepPlaying(player, chunk) {
    while (!this.cancelled && this.#next < this.work.fights) {
      chunk = await this.#playChunk(player, chunk);
    }
  }

  /**
   * @param {Engine} player
   * @param {number} fights
   * @returns how many to play next
   */
  async #playChunk(player, fights) {
    const [from, began] = [this.#next, performance.now()];
    this.#next = Math.min(from + fights, this.work.fights);
    const { tally } = await player.ask("play", { work: this.work, from, to: this.#next });
    this.#tallies.push(tally);
    const growth = Math.min(4, CHUNK_MS / (performance.now() - began));
    return Math.max(FIRST_FIGHTS, Math.round(fights * growth));
  }

  async #merge() {
    const tallies = this.#tallies.splice(0);
    const odds = await this.clerk.ask("odds", { work: this.work, tallies });
    this.#tallies.push(odds.tally);
    if (!this.cancelled) this.show(odds);
    return odds;
  }
}
