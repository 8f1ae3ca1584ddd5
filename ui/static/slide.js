// A digit that slides sideways. Every shift's answers are here already, so they follow the hand.
import { add, setText } from "./dom.js";

const IMAGE_PIXELS = 28;

const percent = (share) => `${Math.round(100 * share)}%`;

function distance(pixels) {
  if (!pixels) return "Not moved";
  const size = Math.abs(pixels);
  return `${size} pixel${size > 1 ? "s" : ""} to the ${pixels > 0 ? "right" : "left"}`;
}

export function create(root) {
  return new Slide(root);
}

class Slide {
  constructor(root) {
    root.className = "lab-slide";
    const digit = add(root, "div", { className: "lab-slide-digit" });
    this.image = add(digit, "img", { draggable: false });
    this.slider = add(digit, "input", { type: "range" }, { "aria-label": "Slide the digit" });
    this.distance = add(digit, "div");
    this.answers = add(root, "div", { className: "lab-slide-answers" });
    this.slider.oninput = () => this.draw();
    this.image.onpointerdown = (press) => this.drag(press);
    this.image.onlostpointercapture = () => {
      this.image.onpointermove = null;
    };
  }

  drag(press) {
    const from = this.slider.valueAsNumber;
    this.image.setPointerCapture(press.pointerId);
    this.image.onpointermove = ({ clientX }) => {
      const share = (clientX - press.clientX) / this.image.clientWidth;
      this.slider.value = from + Math.round(share * IMAGE_PIXELS);
      this.draw();
    };
  }

  update(content) {
    const value = this.content ? this.slider.value : 0;
    this.content = content;
    Object.assign(this.slider, { min: content.shifts[0], max: content.shifts.at(-1), value });
    this.answers.replaceChildren();
    this.cards = content.networks.map((network) => this.addCard(network));
    this.draw();
  }

  addCard({ name, settings }) {
    const card = add(this.answers, "div");
    const heading = add(card, "div", {
      className: "lab-slide-reading",
      textContent: `${name} reads `,
    });
    const reading = add(heading, "output", {}, { "aria-label": `${name} reads` });
    const chart = add(card, "div", { className: "lab-bars" }, { role: "img" });
    const bars = [...Array(10).keys()].map((digit) => {
      const column = add(chart, "div");
      const bar = add(column, "i");
      add(column, "span", { textContent: digit });
      return bar;
    });
    const accuracy = add(card, "div");
    add(card, "small", { textContent: settings });
    return { reading, chart, bars, accuracy };
  }

  draw() {
    const { shifts, images, networks } = this.content;
    const pixels = this.slider.valueAsNumber;
    const stop = shifts.indexOf(pixels);
    Object.assign(this.image, { src: images[stop], alt: `The digit. ${distance(pixels)}.` });
    this.slider.setAttribute("aria-valuetext", distance(pixels));
    setText(this.distance, distance(pixels));
    for (const [i, { probabilities, accuracies, imagesScored }] of networks.entries()) {
      const { reading, chart, bars, accuracy } = this.cards[i];
      const shares = probabilities[stop];
      const highest = Math.max(...shares);
      setText(reading, `${shares.indexOf(highest)} (${percent(highest)})`);
      for (const [digit, share] of shares.entries())
        bars[digit].style.setProperty("--share", share);
      const listed = shares.map((share, digit) => `${digit}: ${percent(share)}`);
      chart.setAttribute("aria-label", `Probabilities: ${listed.join(", ")}`);
      const digits = `${imagesScored.toLocaleString("en")} validation digits`;
      const moved = pixels ? `${digits} moved like this` : digits;
      setText(accuracy, `Of ${moved}, it reads ${percent(accuracies[stop])} right.`);
    }
  }
}
