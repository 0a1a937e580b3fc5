/** A write that was refused because another got in first. */
export class MovedOn extends Error {
  /** @param {string} [news] The narration of the latest record. */
  constructor(news = "") {
    super(`Nothing was done, because the fight has moved on. ${news} Send it again if it still fits.`);
  }
}
