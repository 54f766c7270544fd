// Things in the air. They fly in a layer of their own, which no swap touches and no press hits.

import { copyOf, create } from "./places.js";

export const FLIGHT_MILLISECONDS = 380;

export const isStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export const air = create("div", "air");
air.setAttribute("aria-hidden", "true");
document.body.append(air);

/** The keyframe that puts a flyer's middle on a place. */
export const at = ({ x, y }, more = {}) => ({ translate: `${x}px ${y}px`, ...more });

/** The scale at which something of this size fits a place. */
export const fit = (size, place) =>
  Math.min(1, place.width / size.width, place.height / size.height);

/** Put an element in the air, with its middle at the page's corner. */
export function lift(element, { width, height }) {
  const flyer = create("span", "flyer");
  const margin = `${-height / 2}px ${-width / 2}px`;
  Object.assign(flyer.style, { width: `${width}px`, height: `${height}px`, margin });
  flyer.append(element);
  air.append(flyer);
  return flyer;
}

/** Fly an element through these keyframes. It is gone before and after. */
export function fly(element, size, keyframes, timing = {}) {
  const flyer = lift(element, size);
  const options = { duration: FLIGHT_MILLISECONDS, easing: "ease-out", ...timing };
  const shown = keyframes.map((keyframe) => ({ visibility: "visible", ...keyframe }));
  const animation = flyer.animate(shown, options);
  animation.onfinish = () => flyer.remove();
  animation.oncancel = animation.onfinish;
  return animation;
}

/** Fly an element from one place to another, at the size of each. */
export function carry(element, size, from, to, timing) {
  const keyframes = [from, to].map((place) => at(place, { scale: fit(size, place) }));
  return fly(element, size, keyframes, timing);
}

export const CARD_SIZE = { width: 66, height: 96 };

/** A copy of a card, laid out for this size. */
export function faceAt(card, { width, height }) {
  const face = copyOf(card);
  face.classList.toggle("tall", height > width * 1.2);
  return face;
}

export const faceDown = () => create("i", "back");
