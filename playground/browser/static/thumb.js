// Where the sliders' thumbs are, for the pictures that follow them without asking the server.

const held = new Set();
const latest = new Map();
const listeners = new Set();
const followers = new Set();

// A thumb is held until the server has answered its last move.
export const heldValue = (name) => (held.has(name) ? latest.get(name) : undefined);
export const isFollowed = (name) => [...followers].some((follower) => follower.follows(name));

export function announce(name, value, isHeld) {
  if (isHeld) held.add(name);
  else held.delete(name);
  if (value === undefined) return;
  latest.set(name, value);
  for (const listener of listeners) listener(name, value);
}

// Returns the function that stops listening.
export function onThumb(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

// Picks from what Python worked out for every stop of some sliders; see figures/following.py.
export class Follower {
  stops = {};
  places = {};

  constructor(moved) {
    followers.add(this);
    this.stopListening = onThumb((name) => this.follows(name) && moved());
  }

  close() {
    followers.delete(this);
    this.stopListening();
  }

  load(text) {
    if (text !== this.text) Object.assign(this, { text, stops: {}, places: {}, content: undefined }, text && JSON.parse(text));
  }

  follows = (name) => name in this.stops;
  isHeld = () => Object.keys(this.stops).some((name) => held.has(name));

  // Nothing, until every thumb has been on a stop. A typed value becomes one when the server answers.
  now() {
    for (const [name, stops] of Object.entries(this.stops)) {
      const place = stops.indexOf(latest.get(name));
      if (place >= 0) this.places[name] = place;
      if (!(name in this.places)) return;
    }
    return this.pick(this.content);
  }

  pick(value) {
    if (Array.isArray(value)) return value.map((item) => this.pick(item));
    if (!value || typeof value !== "object") return value;
    if (!value.along) return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, this.pick(item)]));
    const place = this.places[value.along];
    return this.pick(value.values[value.places?.[place] ?? place]);
  }
}
