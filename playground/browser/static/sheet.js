import { onPress, post } from "./door.js";

export default function ({ parentElement, data }) {
  const sheet = parentElement.querySelector(".sheet");
  if (!sheet.data) {
    onPress(sheet, ({ target }) => {
      const [{ token }, pick] = [sheet.data, target.closest("[data-pick]")?.dataset.pick];
      return pick && (() => post("sheet", token, pick));
    });
  }
  if (sheet.data?.markup !== data.markup) {
    const focused = sheet.querySelector(":focus")?.dataset.pick;
    sheet.innerHTML = data.markup;
    if (focused) sheet.querySelector(`[data-pick="${focused}"]`)?.focus();
  }
  sheet.data = data;
}
