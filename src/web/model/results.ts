// The parts of muster's JSON that the charts read. docs/results.md has the whole.

export interface Interval {
  low: number;
  high: number;
}

export type Rate = Interval & { rate: number };
export type Outcomes = Record<"win_a" | "win_b" | "draw" | "unfinished", Rate>;
export type Point = Record<string, string | number | boolean>;

export interface Stage {
  stage: number;
  games: number;
  going: number;
  ended: Record<keyof Outcomes, number>;
  gauges: Record<string, { p5: number; median: number; p95: number }>;
}

export interface Result {
  games: number;
  point: Point;
  params: Record<string, unknown>;
  counts?: Record<string, string>;
  outcomes: Outcomes;
  metrics: Record<
    string,
    Interval & {
      mean: number;
      mean_given: Partial<Record<string, number | null>>;
      min: number;
      max: number;
      histogram: [number, number][];
    }
  >;
}

export type Change = Interval & {
  path: string;
  value: unknown;
  difference: number;
  verdict: string;
};

export type Candidate = Interval &
  Record<keyof Outcomes, number> & { point: Point; value: number | null };

export interface Answer {
  results?: Result[];
  tune?: {
    for: Point;
    best: Point | null;
    target: string;
    candidates: Candidate[];
  }[];
  audit?: { changes: Change[] };
  best?: { outcomes: Outcomes; before: Outcomes };
  timeline?: Stage[];
  odds_by?: string;
  position?: { odds: { from: number; to: number; games: number; win_a: number }[] };
  odds?: ({ stage: number } & Record<keyof Outcomes, number | null>)[];
  turning_point?: number | null;
  dice?: { notation: string; distribution: [number, number][] }[];
}

export interface TableLayout {
  sides: [string, string];
  terrains: { name: string; effects: string; roughness: number; objective: boolean }[];
  squares: number[][];
  counters: {
    side: number;
    column: number;
    row: number;
    tag: string;
    name: string;
    type: string;
    arrival: string;
  }[];
}
