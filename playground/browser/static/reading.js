import { post } from "./door.js";

export default function ({ parentElement, data }) {
  const view = parentElement.querySelector(".reading");
  if (!view.data) {
    view.addEventListener("change", ({ target }) => {
      view.sent = post("reading", view.data.token, [target.dataset.subject, target.value]);
    });
    // A menu that was open kept the table from being redrawn.
    view.addEventListener("focusout", () => setTimeout(() => draw(view)));
  }
  view.latest = data;
  draw(view);
}

// Once every choice is answered, the menus show what is in force: a refused choice goes back.
function draw(view) {
  const data = view.latest;
  const isSame = ["markup", "token", "seen"].every((name) => view.data?.[name] === data[name]);
  const isOpen = CSS.supports("selector(:open)") && view.querySelector("select:open");
  if (isSame || isOpen || data.seen < view.sent) return;
  const focused = view.querySelector(":focus")?.dataset.subject;
  view.innerHTML = data.markup;
  view.data = data;
  if (focused) view.querySelector(`[data-subject="${focused}"]`)?.focus();
}
