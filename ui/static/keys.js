// Lets keys press Streamlit's buttons. A clicker must work straight after a drag, when a slider still has the focus,
// so a control keeps the arrow keys only if the visitor reached it with Tab.

export function pressButtons(keys, signal) {
  let tabbed = false;
  const options = { capture: true, signal };
  window.addEventListener("pointerdown", () => (tabbed = false), options);
  window.addEventListener(
    "keydown",
    (event) => {
      tabbed ||= event.key === "Tab";
      const button = keys()[event.key];
      const busy = event.target.closest?.("[aria-expanded=true], [role=dialog], [role=listbox], textarea, [type=text]:not([role])");
      const steering = tabbed && event.key.startsWith("Arrow") && event.target.matches?.("input, .handle, [role=radio]");
      if (!button || busy || steering || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      event.stopPropagation();
      document.querySelector(`.st-key-${button} button`)?.click();
    },
    options,
  );
}
