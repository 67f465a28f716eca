// The program, in a worker of its own.
import { fromBase64, unzip } from "../model/bytes";
import type { Job, Outcome, Progress, Reply } from "./messages";

export function unpackProgram(base64: string): Promise<ArrayBuffer> {
  return unzip(fromBase64(base64), Infinity).then((bytes) => bytes.buffer);
}

export class Engine {
  private readonly script = URL.createObjectURL(
    new Blob([WORKER_SCRIPT], { type: "text/javascript" }),
  );
  private worker: Worker;
  private settle: ((outcome: Outcome | null) => void) | null = null;

  constructor(private readonly program: ArrayBuffer) {
    this.worker = this.startWorker();
  }

  private startWorker(): Worker {
    const worker = new Worker(this.script);
    worker.postMessage({ program: this.program });
    return worker;
  }

  // Stops any command in hand. The outcome is null if this one is stopped in its turn.
  run(command: Job, onProgress?: (progress: Progress) => void): Promise<Outcome | null> {
    this.stop();
    const worker = this.worker;
    return new Promise((resolve) => {
      const settle = (outcome: Outcome | null) => {
        this.settle = worker.onmessage = worker.onerror = null;
        resolve(outcome);
      };
      this.settle = settle;
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ("progress" in data) onProgress?.(data);
        else settle(data);
      };
      worker.onerror = ({ message }) => {
        const errors = [`muster: this browser could not start the program: ${message}`];
        settle({ status: 1, output: [], errors, written: {} });
      };
      worker.postMessage(command);
    });
  }

  // A page that is opened from a file can share no memory with its worker, so it cannot ask nicely.
  stop(): void {
    if (!this.settle) return;
    this.worker.terminate();
    this.settle(null);
    this.worker = this.startWorker();
  }
}

// Runs quick commands one after another.
export class Clerk {
  private last: Promise<unknown> = Promise.resolve();

  constructor(private readonly engine: Engine) {}

  run(words: string[], files: Job["files"] = {}): Promise<Outcome> {
    return this.inTurn(() => this.engine.run({ words, files }) as Promise<Outcome>);
  }

  // The outcome is null if the command was accepted, and played long enough to show progress.
  tryOut(command: Job): Promise<Outcome | null> {
    return this.inTurn(() => this.engine.run(command, () => this.engine.stop()));
  }

  private inTurn<T>(task: () => Promise<T>): Promise<T> {
    const next = this.last.then(task);
    this.last = next;
    return next;
  }
}

export function textOf(outcome: Outcome): string {
  return outcome.output.map((line) => `${line}\n`).join("");
}

export function jsonOf(outcome: Outcome): unknown {
  return JSON.parse(textOf(outcome));
}
