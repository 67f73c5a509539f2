// The story in the app, where a chapter can open its lesson.

import { post } from "./door.js";
import { Player } from "./player.js";

export default function ({ parentElement, data }) {
  const root = parentElement.querySelector(".story");
  root.token = data.token;
  root.player ??= new Player(root, data.scenery, (chapter) => post("story", root.token, chapter));
  root.player.tell(data.told);
  // Streamlit also calls this when the story is staying.
  return () => setTimeout(() => root.isConnected || root.player.close());
}
