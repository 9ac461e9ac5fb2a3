"""Measures, from inside the browser, how often a page's figures redraw while something is held."""

# A handle that snaps to steps, or is held past its limit, gets the same figures again. Such a move needs no redraw.
COUNT_REPLIES = """
window.replies = { all: 0, new: 0 };
window.WebSocket = class extends WebSocket {
  constructor(...options) {
    super(...options);
    let last;
    if (this.url.endsWith("/frames")) this.addEventListener("message", ({ data }) => {
      replies.all += 1;
      replies.new += last !== (last = data.slice(0, data.lastIndexOf('"readouts"')));
    });
  }
};
"""
SWEEP = """async ([target, path, seconds]) => {
  const plots = [...document.querySelectorAll(".js-plotly-plot, .sheet")];
  const changed = new Set(), panels = plots.map(() => 0);
  const watcher = new MutationObserver((records) =>
    records.forEach((record) => changed.add(plots.findIndex((plot) => plot.contains(record.target)))));
  const everything = { subtree: true, attributes: true, childList: true, characterData: true };
  plots.forEach((plot) => watcher.observe(plot, everything));
  const state = () => target.matches("input") ? target.value : document.querySelector(".playbar input")?.value;

  let frames = 0, moves = 0, redraws = 0, value = state();
  window.replies = { all: 0, new: 0 };
  const start = performance.now();
  for (let t = 0; t < 1; t = (performance.now() - start) / 1000 / seconds) {
    changed.clear();
    if (path) {
      const share = 1 - Math.abs(2 * t - 1);
      target.dispatchEvent(new PointerEvent("pointermove", {
        bubbles: true, pointerId: 1, pointerType: "mouse", buttons: 1,
        clientX: path[0] + share * (path[2] - path[0]), clientY: path[1] + share * (path[3] - path[1]) }));
    }
    await new Promise(requestAnimationFrame);
    frames += 1;
    redraws += changed.size > 0;
    changed.forEach((index) => index >= 0 && (panels[index] += 1 / seconds));
    moves += target.matches(".handle") || value !== (value = state());
  }
  if (replies.all) moves *= replies.new / replies.all;
  const stepwise = moves < 0.8 * frames;
  // Of a few moves the last counts for much, and its redraw may be on its way.
  if (moves < 0.2 * frames) {
    changed.clear();
    await new Promise((done) => setTimeout(done, 100));
    redraws += changed.size > 0;
  }
  watcher.disconnect();
  return { stepwise, moves: moves / seconds, redraws: redraws / seconds, panels };
}"""
SECONDS = 1.2


def sweep(page, target, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.wait_for_timeout(100)
    result = page.evaluate(SWEEP, [target.element_handle(), [*start, *end], SECONDS])
    page.mouse.up()
    return result


def slider(page, slider):
    """From a tenth of the way along to nine tenths, and back."""
    slider.scroll_into_view_if_needed()
    field = slider.locator("input").first
    box, thumb = slider.bounding_box(), field.bounding_box()
    y = thumb["y"] + thumb["height"] / 2
    return sweep(page, field, (box["x"] + 0.1 * box["width"], y), (box["x"] + 0.9 * box["width"], y))


def handle(page, handle):
    """Across the plot, slantwise through the side with more room, and back."""
    box = handle.bounding_box()
    plot = handle.locator("xpath=ancestor::figure").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    right = 150 if x < plot["x"] + plot["width"] / 2 else -150
    down = 90 if y < plot["y"] + plot["height"] / 2 else -90
    return sweep(page, handle, (x, y), (x + right, y + down))


def play(page):
    button = page.get_by_role("button", name="Play", exact=True).element_handle()
    button.click()
    return page.evaluate(SWEEP, [button, None, 2 * SECONDS])
