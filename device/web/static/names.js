// @ts-check
// Names among other text.

const LETTER = "\\p{sc=Arabic}\\p{sc=Hebrew}\\p{sc=Syriac}\\p{sc=Thaana}\\p{sc=Nko}\\p{sc=Adlam}";
/** Words that are written from right to left, with whatever joins them. */
export const RIGHT_TO_LEFT = new RegExp(`[${LETTER}](?:[${LETTER}\\p{M}\\u0640\\u200c\\u200d]|[ '’.-]+(?=[${LETTER}]))*`, "gu");
const STEERING = /[\u061c\u200f\u202a-\u202e\u2066-\u2069]/g;

/** @param {string} text Such a name is fenced off, or it would turn round the numbers and signs beside it. */
export const isolated = (text) => text.replace(STEERING, "").replace(RIGHT_TO_LEFT, "\u2068$&\u2069");

/**
 * As in "Ada, Bo and Cy".
 * @param {string[]} names
 */
export const withCommas = (names, last = "and") => (names.length > 1 ? `${names.slice(0, -1).join(", ")} ${last} ${names[names.length - 1]}` : names.join(""));
