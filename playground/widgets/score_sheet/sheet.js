export default function ({ parentElement, data, setTriggerValue }) {
  const sheet = parentElement.querySelector(".sheet");
  if (sheet.markup !== data.markup) {
    const focused = sheet.querySelector(":focus")?.dataset.pick;
    sheet.innerHTML = sheet.markup = data.markup;
    if (focused) sheet.querySelector(`[data-pick="${focused}"]`)?.focus();
  }
  sheet.onclick = (event) => {
    const button = event.target.closest("[data-pick]");
    if (button) setTriggerValue("picked", button.dataset.pick);
  };
}
