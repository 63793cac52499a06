// A finger or a mouse as the stylus.

/** @import { Request } from "./messages.ts" */
import { parts, UNITS } from "./panel.js";

const WOBBLE = 12; // CSS pixels that a finger may roll in what is still a tap on the screen

/** @param {(request: Request) => void} send */
export function followPen(send) {
  /** @type {PointerEvent | undefined} */
  let landing;
  let moving = false;

  /** @param {"up" | "cancel"} how */
  function lift(how) {
    if (landing) send([how]);
    landing = undefined;
  }

  for (const { canvas, top } of parts) {
    /** @param {PointerEvent} event @returns {[number, number]} */
    const place = ({ clientX, clientY }) => {
      const box = canvas.getBoundingClientRect();
      const units = (/** @type {number} */ pixels) => Math.floor((pixels * UNITS) / box.width);
      const [x, y] = [units(clientX - box.left), top + units(clientY - box.top)];
      return [Math.max(0, Math.min(x, UNITS - 1)), Math.max(0, Math.min(y, UNITS * 1.5 - 1))];
    };

    /** @param {PointerEvent} event */
    const move = (event) => {
      if (event.pointerId !== landing?.pointerId) return;
      const far = Math.hypot(event.clientX - landing.clientX, event.clientY - landing.clientY);
      moving ||= far > WOBBLE;
      if (moving) send(["move", ...place(event)]);
    };

    canvas.onpointerdown = (event) => {
      if (event.button || (landing && !event.isPrimary)) return; // a second finger, or a palm
      canvas.setPointerCapture(event.pointerId);
      landing = event;
      moving = event.pointerType !== "touch" || top > 0;
      send(["down", ...place(event)]);
    };
    canvas.onpointermove = (event) => {
      // Handwriting needs the whole path, and not only where it is at each frame.
      const path = top ? event.getCoalescedEvents?.() : undefined;
      for (const point of path?.length ? path : [event]) move(point);
    };
    canvas.onpointerup = move;
    canvas.onpointercancel = (event) => event.pointerId === landing?.pointerId && lift("cancel");
    canvas.onlostpointercapture = (event) => event.pointerId === landing?.pointerId && lift("up");
    canvas.oncontextmenu = (event) => event.preventDefault();
    // Safari would still magnify under a long press, and zoom at a double tap.
    canvas.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
  }
  addEventListener("blur", () => lift("cancel"));
}
