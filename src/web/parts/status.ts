// The bar at the foot of the window: progress and Stop, or on a phone the answer in a line.
import type { Progress } from "../engine/messages";
import { button, element, fill } from "./dom";

export class Status {
  private readonly bar = element("progress", { ariaLabel: "Progress" });
  private readonly words = element("span");
  private readonly spoken = element("span", { role: "status" });
  private readonly stop: HTMLElement;

  constructor(
    private readonly box: HTMLElement,
    onStop: () => void,
  ) {
    this.stop = button("Stop", onStop);
    this.stop.id = "stop";
    fill(box, this.bar, this.words, this.spoken, this.stop);
  }

  playing({ done, progress }: Progress = { done: 0, progress: "Playing" }): void {
    this.box.className = "playing";
    this.words.textContent = progress;
    this.spoken.textContent = "";
    if (done > 0) this.bar.value = done;
    else this.bar.removeAttribute("value");
  }

  resting(words = ""): void {
    this.box.className = words ? "answered" : "";
    this.words.textContent = "";
    this.spoken.textContent = words;
  }
}
