// The panel's pixels. The screen and the silkscreen are two canvases, so that they can lie abreast.

import { find } from "./dom.js";

const WIDTH = 320;
const HEIGHT = 480;
// The forms of the case on a desktop, the fullest first, and the room that each needs in panel
// pixels, with the page's buttons. style.css draws them.
const FORMS = [
  { name: "whole", width: 700, height: 628 },
  { name: "slim", width: 700, height: 510 },
  { name: "abreast", width: 760, height: 360 },
];
const LARGE_ENOUGH = 1.5; // CSS pixels to a panel pixel, at which a fuller form is the better
const UNLIT = 0.06; // a dark panel still reflects a little

/** Each part's canvas, and its top and height in the Palm's units. */
export const parts = [
  { canvas: find("#screen canvas", HTMLCanvasElement), top: 0, height: 160 },
  { canvas: find("#silkscreen canvas", HTMLCanvasElement), top: 160, height: 80 },
];
export const UNITS = 160;

const whole = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
const image = new ImageData(WIDTH, HEIGHT);
image.data.fill(255);

/** @param {Uint8Array} rgb */
export function showPixels(rgb) {
  const rgba = image.data;
  for (let from = 0, to = 0; from < rgb.length; from += 3, to += 4) {
    rgba[to] = rgb[from];
    rgba[to + 1] = rgb[from + 1];
    rgba[to + 2] = rgb[from + 2];
  }
  whole.getContext("2d")?.putImageData(image, 0, 0);
  draw();
}

/** @param {number} light */
export function showLight(light) {
  // Pixel values are not linear in light: half the backlight looks three quarters bright.
  const filter = light < 1 ? `brightness(${Math.max(UNLIT, light ** 0.45)})` : "";
  for (const { canvas } of parts) canvas.style.filter = filter;
}

/** @param {(png: Blob) => void} use */
export function screenshot(use) {
  whole.toBlob((png) => png && use(png));
}

function draw() {
  for (const { canvas, top } of parts) {
    const context = canvas.getContext("2d", { alpha: false });
    if (!context) continue;
    const times = canvas.width / WIDTH;
    context.imageSmoothingEnabled = false;
    context.drawImage(whole, 0, (-top * canvas.width) / UNITS, WIDTH * times, HEIGHT * times);
  }
}

/** The largest scale at which a form fits, with whole dots to each of the Palm's units. */
function sharpScale(/** @type {{width: number, height: number}} */ { width, height }) {
  const room = Math.min(innerWidth / width, innerHeight / height) * devicePixelRatio;
  return Math.floor(room * 2) / 2 / devicePixelRatio;
}

function chooseForm() {
  const enough = Math.ceil(LARGE_ENOUGH * devicePixelRatio * 2) / 2 / devicePixelRatio;
  let best = { name: "slim", scale: 0 };
  for (const form of FORMS) {
    // So that a shorter window never has the larger screen.
    const scale = Math.min(sharpScale(form), form.name === "whole" ? Infinity : enough);
    const fits = innerHeight >= form.height && (form.name !== "abreast" || scale > 1);
    if (fits && Math.max(scale, 1) > best.scale) best = { ...form, scale: Math.max(scale, 1) };
  }
  document.body.dataset.form = best.name;
  document.body.style.setProperty("--sharp-width", `${WIDTH * Math.max(best.scale, 1)}px`);
}

function fit() {
  chooseForm();
  for (const { canvas, height } of parts) {
    // Between one and two dots a pixel, strokes would vary in width: blend down from two instead.
    const dots = (canvas.getBoundingClientRect().width * devicePixelRatio) / WIDTH;
    const blended = dots < 1.99 && Math.abs(dots - 1) > 0.01;
    canvas.width = blended ? 2 * WIDTH : WIDTH;
    canvas.height = (canvas.width * height) / UNITS;
    canvas.style.imageRendering = blended ? "auto" : "pixelated";
  }
  draw();
}

addEventListener("resize", fit);
fit();
