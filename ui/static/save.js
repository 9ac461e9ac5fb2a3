// Saves a plot as a file, with its title and key, which on the page are not part of the drawing.

import { add } from "./dom.js";

const SHARPNESS = 3;
const escaped = (text) => Object.assign(document.createElement("p"), { textContent: text }).innerHTML;

export async function save(graph, { title, key }, format) {
  const { data, layout } = graph;
  const legend = key.map(([text, colour]) => `<span style="color:${colour}">${escaped(text)}</span>`).join("   ");
  const heading = { text: `<b>${escaped(title)}</b><br>${legend}`, x: 0.02, y: 1, yanchor: "top", pad: { t: 20 } };
  const [width, height] = [Math.round(layout.width), Math.round(layout.height) + 44];
  const figure = {
    data,
    layout: {
      ...layout,
      font: { ...layout.font, family: "Helvetica, Arial, sans-serif", size: 12 },
      title: { ...heading, font: { size: 13 } },
      margin: { ...layout.margin, t: layout.margin.t + 44 },
    },
  };
  const drawn = await Plotly.toImage(figure, { format: "svg", width, height, imageDataOnly: true });
  const svg = drawn.replace("</svg>", "<style>.shapelayer path{stroke-linecap:round;stroke-linejoin:round}</style>$&");
  let file = new Blob([svg], { type: "image/svg+xml" });
  if (format === "png") {
    const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
    await image.decode();
    const canvas = new OffscreenCanvas(width * SHARPNESS, height * SHARPNESS);
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    file = await canvas.convertToBlob();
  }
  const name = title.toLowerCase().match(/[\p{L}\d]+/gu)?.join("-") ?? "figure";
  const link = add(document.body, "a", "", { href: URL.createObjectURL(file), download: `${name}.${format}` });
  link.click();
  link.remove();
}
