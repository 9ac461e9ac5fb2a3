// Turns drags and arrow keys into edits. What an edit means is the scene's business.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// `start(event)` names the gesture and the pixel that it starts from, or returns nothing to let the event pass.
export function draggable(element, plot, stage, start) {
  let drag = null;
  let ended = null;
  const begin = (event) => {
    const found = start(event);
    // A key can come before the frame that shows the last one, and must carry on from where that one ended.
    if (found && event.key && ended && stage.waiting) found.pixel = ended;
    drag = found && { ...found, from: plot.toData(found.pixel), dx: 0, dy: 0 };
    if (drag) plot.root.classList.add("dragging");
    return drag;
  };
  const edit = () => ({
    gesture: drag.gesture,
    drag: [...plot.toData([drag.pixel[0] + drag.dx, drag.pixel[1] + drag.dy]), ...drag.from],
  });
  const finish = () => {
    if (!drag) return;
    stage.commit(edit());
    ended = [drag.pixel[0] + drag.dx, drag.pixel[1] + drag.dy];
    drag = null;
    plot.root.classList.remove("dragging");
  };

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !begin(event)) return;
    event.stopPropagation();
    drag.grabbed = [event.clientX, event.clientY];
    element.setPointerCapture(event.pointerId);
    stage.preview(edit());
  });
  element.addEventListener("pointermove", (event) => {
    if (!drag?.grabbed) return;
    [drag.dx, drag.dy] = [event.clientX - drag.grabbed[0], event.clientY - drag.grabbed[1]];
    stage.preview(edit());
  });
  element.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (!arrow || event.target !== element || !(drag ?? begin(event))) return;
    event.preventDefault();
    event.stopPropagation();
    const pixels = event.shiftKey ? 40 : 10;
    drag.dx += arrow[0] * pixels;
    drag.dy += arrow[1] * pixels;
    stage.preview(edit());
  });
  element.addEventListener("keyup", (event) => ARROWS[event.key] && finish());
  for (const type of ["pointerup", "pointercancel", "blur"]) element.addEventListener(type, finish);
}
