// @ts-check
// Whether this device's players said that they have real dice.

import { recall, remember } from "./dom.js";

let real = Boolean(recall("real dice", "localStorage"));

export const saidRealDice = () => real;

/** @param {boolean} said */
export const sayRealDice = (said) => remember("real dice", (real = said), "localStorage");
