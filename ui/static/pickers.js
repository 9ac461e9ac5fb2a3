// A click on a picker is heard here too, so that its frame need not wait for the rerun.

import { settingOf } from "./sliders.js";

export function followPickers(known, picked, signal) {
  function follow(type, selector, choose) {
    const listener = ({ target, button }) => {
      const element = button === 0 && target.closest?.(selector);
      const list = element?.closest?.("[role=listbox]");
      const widget = list ? document.querySelector(`[aria-controls="${list.id}"]`) : element;
      const setting = widget && settingOf(widget, known());
      const text = setting && choose(element, setting);
      if (text) picked(setting.name, text);
    };
    document.addEventListener(type, listener, { capture: true, signal });
  }

  const siblings = (button) => [...button.parentElement.querySelectorAll("button")];
  follow("pointerup", "[role=option]", (option, { options }) => options?.[option.dataset.key]);
  follow("click", "button[role=radio]", (button, { options }) => options?.[siblings(button).indexOf(button)]);
  follow("click", "input[role=switch]", (input) => (input.checked ? "on" : "off"));
  follow("click", "button[aria-pressed]", (button, { options }) => {
    const on = siblings(button).map((each) => (each.ariaPressed === "true") !== (each === button));
    return options && (options.filter((_, index) => on[index]).join(".") || "none");
  });
}
