import type { ReactNode } from 'react';
import {
  CartesianGrid,
  ErrorBar,
  ReferenceArea,
  ReferenceLine,
  Scatter,
  ScatterChart,
  Tooltip,
  XAxis,
  YAxis,
} from 'recharts';
import { axisOf, ticksBetween } from '../../shared/report/axis.ts';
import { showGap, showInterval, showScore, showSetup } from '../../shared/report/words.ts';
import type { AttemptView, ClaimView } from '../../shared/study/view.ts';
import { agreementOf, agrees } from '../../shared/verdict/agreement.ts';
import { kindOf, Marker } from './marker.tsx';

const ROW_HEIGHT = 28;
const FRAME_HEIGHT = 70;
/** Past this many attempts the rows lose their labels and close up, so that all are still drawn. */
const LABELLED_ROWS = 20;
const CROWDED_HEIGHT = 380;
const LABEL_INDENT = 30;
const CHARACTER_WIDTH = 6.5;
const LABEL_CHARACTERS = 46;
const ROWS_LABEL = { value: 'attempt', angle: -90, position: 'insideLeft', fill: 'var(--muted)' } as const;

interface Point {
  /** The attempt's number, as in the table. */
  row: number;
  score: number;
  /** How far the interval reaches below and above the score. */
  reach: [number, number] | null;
  attempt: AttemptView;
}

interface Props {
  claim: ClaimView;
  /** The band being previewed, if it is not the claim's own. */
  preview: number | null;
  onSelect: (attempt: string) => void;
}

export function AttemptsChart({ claim, preview, onSelect }: Props): ReactNode {
  const { attempts, published, tolerance } = claim;
  const band = preview ?? tolerance;
  const { domain, ticks } = axisOf(claim, Math.max(band, tolerance * 1.5));
  const labelled = attempts.length <= LABELLED_ROWS;
  const labels = labelled ? attempts.map(labelOf) : [];
  const labelWidth = LABEL_INDENT + CHARACTER_WIDTH * (2 + Math.max(0, ...labels.map(({ length }) => length)));
  const span = (reach: number): { x1: number; x2: number } => ({
    x1: Math.max(domain[0], published - reach),
    x2: Math.min(domain[1], published + reach),
  });

  function drawPoint({ cx, cy, payload }: { cx?: number; cy?: number; payload?: Point }): ReactNode {
    if (!payload) return null;
    const { attempt } = payload;
    const agreement = preview === null ? attempt.agreement : agreementOf(attempt, claim, preview);
    return (
      <g className={attempt.superseded ? 'superseded' : undefined}>
        <Marker kind={kindOf(attempt)} filled={agrees(agreement)} x={cx} y={cy} />
      </g>
    );
  }

  function drawLabel({ y, payload }: { y: number | string; payload: { value: number } }): ReactNode {
    return (
      <text className="row-label" y={y} dominantBaseline="central">
        <tspan x={20} textAnchor="end" className="row-number">
          {payload.value}
        </tspan>
        <tspan x={LABEL_INDENT}>{labels[payload.value - 1]}</tspan>
      </text>
    );
  }

  return (
    <ScatterChart
      responsive
      width="100%"
      height={labelled ? FRAME_HEIGHT + ROW_HEIGHT * Math.max(2, attempts.length) : CROWDED_HEIGHT}
      margin={{ top: 24, right: 40, bottom: 0, left: 0 }}
      title="Attempts against the published value"
    >
      <CartesianGrid vertical={false} horizontal={labelled} syncWithTicks stroke="var(--line-soft)" />
      <XAxis
        type="number"
        dataKey="score"
        domain={domain}
        ticks={ticks}
        height={44}
        stroke="var(--line-strong)"
        tick={{ fill: 'var(--muted)' }}
        label={{
          value: claim.unit === 'raw' ? claim.metric : `${claim.metric}, in points`,
          position: 'insideBottom',
          fill: 'var(--muted)',
        }}
      />
      <YAxis
        type="number"
        dataKey="row"
        reversed
        domain={[0.4, Math.max(1, attempts.length) + 0.6]}
        allowDecimals={false}
        axisLine={false}
        tickLine={false}
        {...(labelled
          ? { width: labelWidth, interval: 0, ticks: attempts.map((_, place) => place + 1), tick: drawLabel }
          : { width: 56, ticks: ticksBetween(1, attempts.length), tick: { fill: 'var(--muted)' }, label: ROWS_LABEL })}
      />
      <ReferenceArea {...span(tolerance)} fill="var(--band)" fillOpacity={1} />
      {preview !== null && <ReferenceArea {...span(preview)} className="preview-band" />}
      <ReferenceLine
        x={published}
        stroke="var(--text)"
        label={{
          value: `published ${claim.unit === 'fraction' ? published : claim.printed}`,
          position: 'top',
          fill: 'var(--text)',
        }}
      />
      <Tooltip
        cursor={false}
        isAnimationActive={false}
        content={({ payload }) => <PointTip point={payload[0]?.payload} claim={claim} />}
      />
      <Scatter
        data={pointsOf(attempts)}
        shape={drawPoint}
        isAnimationActive={false}
        onClick={({ payload }: { payload?: Point }) => payload && onSelect(payload.attempt.id)}
      >
        {/* An error bar animates even when its parent does not, and is too short meanwhile. */}
        <ErrorBar dataKey="reach" direction="x" width={4} stroke="var(--muted)" isAnimationActive={false} />
      </Scatter>
    </ScatterChart>
  );
}

function pointsOf(attempts: AttemptView[]): Point[] {
  return attempts.flatMap((attempt, place): Point[] => {
    const { score, interval } = attempt;
    if (score === null) return [];
    return [{ row: place + 1, score, reach: interval && [score - interval[0], interval[1] - score], attempt }];
  });
}

/** The setup without its settings' categories, which the table gives in full. */
function labelOf({ literal, changes, finished }: AttemptView): string {
  const short = Object.entries(changes).map(([name, value]) => [name.replace(/^\w+\./, ''), value] as const);
  const distinct = new Set(short.map(([name]) => name)).size === short.length;
  const setup = showSetup({ literal, changes: distinct ? Object.fromEntries(short) : changes });
  const characters = [...(finished ? setup : `unfinished: ${setup}`)];
  return characters.slice(0, LABEL_CHARACTERS).join('') + (characters.length > LABEL_CHARACTERS ? '…' : '');
}

function PointTip({ point, claim }: { point: Point | undefined; claim: ClaimView }): ReactNode {
  if (!point) return null;
  const { attempt, row, score } = point;
  return (
    <div className="tip card">
      <strong>
        Attempt {row}: {showScore(score, claim)} ({showGap(score, claim)})
      </strong>
      {attempt.interval && <p>Interval {showInterval(attempt, claim)}</p>}
      <p className="muted" dir="auto">
        {showSetup(attempt)}
      </p>
    </div>
  );
}
