// What bundle.mjs fills in.
declare const WORKER_SCRIPT: string;
declare const EXAMPLES: Record<string, string>;
