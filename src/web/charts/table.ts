// The table as it is set up, for a game that has one.
import * as Plot from "@observablehq/plot";
import type { TableLayout } from "../model/results";
import { chart, COLOURS, type Key } from "./chart";

type Counter = TableLayout["counters"][0];

type Terrain = TableLayout["terrains"][0];

function groundOf({ roughness, objective }: Terrain): string {
  return objective ? "var(--objective)" : `var(--ground-${Math.min(roughness, 3)})`;
}

// Terrains that are equally rough are told apart: all but the last are greyer.
function colourAmong(used: Terrain[], terrain: Terrain): string {
  const later = used.slice(used.indexOf(terrain) + 1);
  const alike = later.filter((other) => groundOf(other) === groundOf(terrain)).length;
  return `color-mix(in srgb, ${groundOf(terrain)} ${100 / (1 + 3 * alike)}%, var(--neither))`;
}

// `map` is the lines that the user writes, whose characters go into the key.
export function drawTable(layout: TableLayout, map: string[], room: number): HTMLElement {
  const { terrains, counters, sides } = layout;
  const squares = layout.squares.flatMap((line, row) =>
    line.map((terrain, column) => ({ x: column + 1, y: row + 1, terrain: terrains[terrain] })),
  );
  const used = terrains.filter((terrain) => squares.some((square) => square.terrain === terrain));
  const colourOf = (terrain: Terrain) => colourAmong(used, terrain);
  const [rows, columns] = [layout.squares.length, layout.squares[0]?.length ?? 1];
  const size = Math.min((room - 34) / columns, 30);
  const at = { x: "column", y: "row" };
  const side = (counter: Counter) => (counter.side ? COLOURS.win_b : COLOURS.win_a);
  const title = ({ tag, name, type, arrival }: Counter) => `${tag} ${name}: ${type} ${arrival}`;
  const edges = (axis: "x" | "y") => ({
    [`${axis}1`]: (square: (typeof squares)[0]) => square[axis] - 0.5,
    [`${axis}2`]: (square: (typeof squares)[0]) => square[axis] + 0.5,
  });
  const options = {
    height: rows * size + 30,
    marginLeft: 30,
    marginRight: 4,
    marginTop: 4,
    marginBottom: 26,
    x: { label: null, domain: [0.5, columns + 0.5], ticks: 5, tickFormat: "d" },
    y: { label: null, domain: [rows + 0.5, 0.5], ticks: 5, tickFormat: "d" },
    color: { type: "identity" as const },
    opacity: { type: "identity" as const },
    marks: [
      Plot.rect(squares, {
        ...edges("x"),
        ...edges("y"),
        fill: ({ terrain }: (typeof squares)[0]) => terrain && colourOf(terrain),
        inset: size > 8 ? 0.5 : 0,
      }),
      Plot.dot(counters, {
        ...at,
        r: Math.max(size * 0.47, 2),
        fill: side,
        fillOpacity: ({ arrival }: Counter) => (arrival ? 0.45 : 1),
        title,
      }),
      Plot.text(size > 14 ? counters : [], {
        ...at,
        text: "tag",
        fill: "var(--card)",
        fontSize: size * 0.42,
        pointerEvents: "none",
      }),
    ],
  };
  const nameOf = (terrain: Terrain) => {
    const { x = 0, y = 0 } = squares.find((square) => square.terrain === terrain) ?? {};
    const character = map[y - 1]?.[x - 1];
    return character ? `${terrain.name} “${character}”` : terrain.name;
  };
  const key: Key = [
    [sides[0], COLOURS.win_a],
    [sides[1], COLOURS.win_b],
    ...used.map((terrain): Key[0] => [nameOf(terrain), colourOf(terrain)]),
  ];
  const late = counters.some(({ arrival }) => arrival) ? "; pale units arrive later" : "";
  return chart(`The table${late}`, columns * size + 34, options, key);
}
