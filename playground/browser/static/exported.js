// The story as a file of its own.

import { Player } from "./player.js";

const story = JSON.parse(document.getElementById("story").textContent);
const player = new Player(document.querySelector(".story"), story.scenery);

function speak(code) {
  const told = story.told[code];
  document.documentElement.lang = code;
  document.title = document.querySelector("h1").textContent = told.words.title;
  for (const button of document.querySelector(".languages").children) button.ariaPressed = button.lang === code;
  player.tell(told);
}

for (const [lang, textContent] of Object.entries(story.languages)) {
  const onclick = () => {
    speak(lang);
    history.replaceState(null, "", `?lang=${lang}${location.hash}`);
  };
  document.querySelector(".languages").append(Object.assign(document.createElement("button"), { lang, textContent, onclick }));
}
const wanted = (new URLSearchParams(location.search).get("lang") ?? navigator.language).slice(0, 2);
speak(wanted in story.told ? wanted : "en");
