// Where the sliders' thumbs are, for the pictures that follow them without asking the server.

const held = new Map();
const listeners = new Set();

// A thumb is held until the server has answered its last move.
export const heldValue = (name) => held.get(name);

export function announce(name, value, isHeld) {
  if (isHeld) held.set(name, value);
  else held.delete(name);
  if (value !== undefined) for (const listener of listeners) listener(name, value);
}

// Returns the function that stops listening.
export function onThumb(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}
