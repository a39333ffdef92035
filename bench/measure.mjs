import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

export const scratch = mkdtempSync(path.join(tmpdir(), 'tallyho-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

export const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)];
export const median = (values) => quantile(values, 0.5);

/** Runs `count` jobs, in `lanes` at once. Each lane waits for one answer before it asks for the next. */
export async function timed(count, lanes, job) {
  const times = [];
  const start = performance.now();
  await Promise.all(
    Array.from({ length: lanes }, async (_, lane) => {
      for (let done = 0; done < count / lanes; done++) {
        const asked = performance.now();
        await job(lane);
        times.push(performance.now() - asked);
      }
    }),
  );
  return { rate: (times.length * 1000) / (performance.now() - start), p99: quantile(times, 0.99) };
}

/** Contenders take turns, so that a slow spell of the machine falls on all. The first round is a warm-up. */
export async function contest(rounds, contenders) {
  const results = Object.keys(contenders).map(() => []);
  for (let round = 0; round <= rounds; round++)
    for (const [index, run] of Object.values(contenders).entries()) results[index].push(await run());
  const summary = (runs) =>
    Object.fromEntries(Object.keys(runs[0]).map((key) => [key, median(runs.slice(1).map((run) => run[key]))]));
  return Object.fromEntries(Object.keys(contenders).map((name, index) => [name, summary(results[index])]));
}

export const perSecond = (rate) => `${Number(rate.toPrecision(3)).toLocaleString('en')}/s`;
export const ms = (time) => `${time.toFixed(time < 10 ? 1 : 0)} ms`;

export function row(work, ours, theirs, ratio, goal, met) {
  console.log(
    `| ${work} | ${ours} | ${theirs} | ${ratio.toFixed(ratio < 10 ? 2 : 0)}× | ${goal}${met ? '' : ': **missed**'} |`,
  );
}
