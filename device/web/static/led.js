// The LED matrix, dot for dot.

const PITCH = 16;

export function drawFrame(canvas, { width, height, bits }) {
  if (canvas.dataset.bits === bits) return canvas;
  canvas.dataset.bits = bits;
  [canvas.width, canvas.height] = [width * PITCH, height * PITCH];
  const bytes = atob(bits);
  const [dark, lit] = [new Path2D(), new Path2D()];
  for (let dot = 0; dot < width * height; dot++) {
    const path = bytes.charCodeAt(dot >> 3) & (128 >> (dot & 7)) ? lit : dark;
    const [x, y] = [((dot % width) + 0.5) * PITCH, (Math.floor(dot / width) + 0.5) * PITCH];
    const radius = PITCH * (path === lit ? 0.46 : 0.34);
    path.moveTo(x + radius, y);
    path.arc(x, y, radius, 0, 2 * Math.PI);
  }
  const pen = canvas.getContext("2d");
  pen.fillStyle = "#2c1c28";
  pen.fill(dark);
  pen.fillStyle = "#ff5a3c";
  pen.fill(lit);
  return canvas;
}
