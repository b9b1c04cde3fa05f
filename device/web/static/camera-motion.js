// @ts-check
// Whether the camera's picture has changed, judged on a coarse grid so that it costs a phone next to nothing.

const CELLS = 64; // Each way. The smallest die that can be read covers two.
const SAMPLES = 4; // Each way in a cell. Their mean tames the sensor's noise.
const CHANGE = 12; // Of a cell's red, green or blue, in levels out of 255.
const LEAST_CELLS = 2;
const NEW_LIGHT = 20; // Of the whole picture, in levels.
const SIDE = CELLS * SAMPLES;

const canvas = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));

/**
 * The mean of each cell, as a grid for each of red, green and blue.
 * @param {CanvasImageSource} picture
 */
export function glance(picture) {
  context.drawImage(picture, 0, 0, SIDE, SIDE);
  const { data } = context.getImageData(0, 0, SIDE, SIDE);
  return [0, 1, 2].map((colour) => {
    const grid = new Float32Array(CELLS ** 2);
    for (let y = 0; y < SIDE; y++) {
      const row = Math.floor(y / SAMPLES) * CELLS;
      for (let x = 0; x < SIDE; x++) grid[row + Math.floor(x / SAMPLES)] += data[4 * (y * SIDE + x) + colour] / SAMPLES ** 2;
    }
    return grid;
  });
}

/** @param {Float32Array[]} now @param {Float32Array[]} before */
export const hasChanged = (now, before) => now.some((grid, colour) => differs(grid, before[colour]));

/**
 * A lamp's flicker makes bands along the rows or the columns, so what a whole row or column shares is left out.
 * @param {Float32Array} now
 * @param {Float32Array} before
 */
function differs(now, before) {
  const changes = now.map((level, at) => level - before[at]);
  const [rows, columns] = [new Float32Array(CELLS), new Float32Array(CELLS)];
  changes.forEach((change, at) => {
    rows[Math.floor(at / CELLS)] += change / CELLS;
    columns[at % CELLS] += change / CELLS;
  });
  const overall = rows.reduce((sum, row) => sum + row) / CELLS;
  const moved = changes.filter((change, at) => Math.abs(change - rows[Math.floor(at / CELLS)] - columns[at % CELLS] + overall) > CHANGE);
  return moved.length >= LEAST_CELLS || Math.abs(overall) > NEW_LIGHT;
}
