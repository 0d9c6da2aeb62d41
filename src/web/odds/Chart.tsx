import type { JSX } from "preact";
import { percent } from "../../base/text.ts";
export interface ChartProps {
  title: string;
  /** What the two axes measure. */
  across: string;
  up: string;
  labels: string[];
  series: { name: string; values: (number | null)[] }[];
  /** The value at the top of the chart; the greatest unless given. */
  top?: number;
  lines?: boolean;
  /** The values are no chances. */
  plain?: boolean;
}

const [WIDTH, HEIGHT, LEFT, BOTTOM, TOP] = [400, 210, 54, 36, 8];

/** Bars or lines for each series, with the same figures as a table for whoever cannot see them. */
export function Chart({ title, across, up, labels, series, lines, plain, ...given }: ChartProps): JSX.Element {
  const top = given.top ?? (Math.max(...series.flatMap(({ values }) => values.map((value) => value ?? 0))) || 1);
  const shown = (value: number, decimals: number): string =>
    plain ? value.toFixed(Math.max(decimals, 1)) : percent(value, decimals);
  const slot = (WIDTH - LEFT) / labels.length;
  const width = (slot * 0.84) / series.length;
  const x = (place: number): number => LEFT + slot * (place + 0.5);
  const y = (value: number): number => HEIGHT - BOTTOM - (value / top) * (HEIGHT - BOTTOM - TOP);
  const every = Math.ceil(labels.length / (labels.some((label) => label.length > 4) ? 5 : 10));
  return (
    <figure>
      <figcaption class="row small">
        {series.map(({ name }, column) => (
          <span key={column} class={`key series-${column}`}>
            {name}
          </span>
        ))}
      </figcaption>
      <svg class="chart" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={title}>
        {[0, top / 2, top].map((value) => (
          <g key={value}>
            <line x1={LEFT} x2={WIDTH} y1={y(value)} y2={y(value)} />
            <text x={LEFT - 4} y={y(value) + 3} text-anchor="end">
              {shown(value, top < 0.1 ? 1 : 0)}
            </text>
          </g>
        ))}
        {series.map(({ name, values }, column) => (
          <g key={column} class={`series-${column}`}>
            {lines && (
              <polyline
                points={values.flatMap((value, place) => (value === null ? [] : `${x(place)},${y(value)}`)).join(" ")}
              />
            )}
            {values.map(
              (value, place) =>
                value !== null &&
                !lines && (
                  <rect
                    key={place}
                    x={x(place) - slot * 0.42 + width * column}
                    y={y(value)}
                    width={width}
                    height={y(0) - y(value)}
                  >
                    <title>{`${name}, ${labels[place]}: ${shown(value, 1)}`}</title>
                  </rect>
                ),
            )}
          </g>
        ))}
        {labels.map(
          (label, place) =>
            place % every === 0 && (
              <text key={label} x={x(place)} y={HEIGHT - BOTTOM + 14} text-anchor="middle">
                {label}
              </text>
            ),
        )}
        <text x={(LEFT + WIDTH) / 2} y={HEIGHT - 4} text-anchor="middle">
          {across}
        </text>
        <text transform={`translate(10 ${y(top / 2)}) rotate(-90)`} text-anchor="middle">
          {up}
        </text>
      </svg>
      <details>
        <summary class="small">{title}, in figures</summary>
        <table>
          <thead>
            <tr>
              <th scope="col">{across}</th>
              {series.map(({ name }, column) => (
                <th key={column} scope="col">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {labels.map((label, place) => (
              <tr key={label}>
                <th scope="row">{label}</th>
                {series.map(({ values: { [place]: value = null } }, column) => (
                  <td key={column}>{value === null ? "–" : shown(value, 2)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </details>
    </figure>
  );
}
