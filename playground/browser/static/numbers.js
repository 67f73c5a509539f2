// Keeps the numbers on Streamlit's buttons in step with a held thumb. Python wrote every one.

import { Follower } from "./thumb.js";

export default function ({ parentElement, data }) {
  const root = parentElement.querySelector(".numbers");
  root.numbers ??= new Numbers();
  root.numbers.follower.load(data.labels);
  root.numbers.write();
  // Streamlit also calls this when the buttons are staying.
  return () => setTimeout(() => root.isConnected || root.numbers.close());
}

class Numbers {
  constructor() {
    this.follower = new Follower(() => this.write());
    // The server's reply to an earlier position must not bring its numbers back.
    this.watcher = new MutationObserver(() => this.follower.isHeld() && this.write());
  }

  close() {
    this.follower.close();
    this.watcher.disconnect();
  }

  // Only the texts of React's nodes are changed, so it can go on using them.
  write() {
    this.watcher.disconnect();
    for (const [key, [title, value]] of Object.entries(this.follower.now() ?? {})) {
      const button = document.querySelector(`.st-key-${key} [data-testid=stPopoverButton]`);
      const bold = button?.querySelector("strong");
      if (!bold) continue;
      bold.previousSibling.nodeValue = `${title} `;
      bold.firstChild.nodeValue = value;
      this.watcher.observe(button, { subtree: true, childList: true, characterData: true });
    }
  }
}
