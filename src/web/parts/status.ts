// The bar at the foot of the window: progress and Stop, or on a phone the answer in a line.
import type { Progress } from "../engine/messages";
import { button, element, fill } from "./dom";

export class Status {
  private readonly bar = element("progress", { ariaLabel: "Progress" });
  private readonly words = element("span");
  private readonly spoken = element("span", { role: "status" });
  private readonly watcher = new IntersectionObserver((entries) =>
    this.box.classList.toggle("needed", !entries.at(-1)?.isIntersecting),
  );

  constructor(
    private readonly box: HTMLElement,
    onStop: () => void,
  ) {
    const stop = Object.assign(button("Stop", onStop), { id: "stop", title: "Or press Esc" });
    fill(box, this.bar, this.words, this.spoken, stop);
  }

  playing({ done, progress }: Progress = { done: 0, progress: "Playing" }): void {
    this.watcher.disconnect();
    this.box.className = "playing";
    this.words.textContent = progress;
    this.spoken.textContent = "";
    if (done > 0) this.bar.value = done;
    else this.bar.removeAttribute("value");
  }

  // The words are always spoken, but shown only while their `source` is out of sight.
  resting(words = "", source?: Element): void {
    this.watcher.disconnect();
    if (source) this.watcher.observe(source);
    this.box.className = "";
    this.words.textContent = "";
    this.spoken.textContent = words;
  }
}
