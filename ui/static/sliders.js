// Streamlit tells Python about a slider only on release, but the slider's <input> follows the drag.
// Only the slider under the visitor's hand is heard, since Python moves the others itself.

export function settingOf(widget, known) {
  const classes = widget.closest("[class*=st-key-]")?.classList ?? [];
  return [...classes].map((name) => known[name.replace("st-key-", "")]).find(Boolean);
}

export function followSliders(known, moved, signal) {
  const touched = { name: null, held: false };
  let observer;

  function follow({ target, type }) {
    const slider = target.closest?.("[data-testid=stSlider]");
    const setting = slider && settingOf(slider, known());
    observer?.disconnect();
    Object.assign(touched, { name: setting?.name, held: Boolean(setting) && type === "pointerdown" });
    if (!setting) return;
    const input = slider.querySelector("input");
    let last = input.value;
    observer = new MutationObserver(() => {
      if (input.value === last) return;
      last = input.value;
      moved(setting.name, String(setting.options ? setting.options[Number(last)] : last));
    });
    observer.observe(slider, { subtree: true, attributes: true });
  }

  const listen = (type, listener) => document.addEventListener(type, listener, { capture: true, signal });
  listen("pointerdown", follow);
  listen("keydown", follow);
  for (const type of ["pointerup", "pointercancel"]) listen(type, () => (touched.held = false));
  window.addEventListener("popstate", () => observer?.disconnect(), { signal });
  signal.addEventListener("abort", () => observer?.disconnect());
  return touched;
}
