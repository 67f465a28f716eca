// What passes between the page and its workers.

export type Files = Record<string, string>;

// One command line, and the folder that it is run in.
export interface Command<Contents = string> {
  words: string[];
  files: Record<string, Contents>;
}

// A file is given as its bytes where muster is to find its encoding.
export type Job = Command<string | Uint8Array>;

export interface Outcome {
  status: number;
  output: string[]; // the lines of standard output
  errors: string[]; // and of standard error, without the progress
  written: Record<string, Uint8Array<ArrayBuffer>>;
}

export interface Progress {
  done: number; // a share, or 0 if it is not known
  progress: string;
}

export type Request = { program: ArrayBuffer } | Job;
export type Reply = Outcome | Progress;

// See src/report/text/marked.h.
export const MARK = "\x1e";
