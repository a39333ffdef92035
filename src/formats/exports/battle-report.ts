import type { Report } from '../../report/report.ts';
import { renderText, type TextMark } from '../../report/text.ts';

export interface Chapter {
  title: string;
  maps?: { caption?: string; alt: string; type: string; bytes: Uint8Array }[];
  reports: (Report & { secret?: boolean; routine?: boolean })[];
}

export interface Battle {
  title: string;
  result: string;
  /** When each step was taken, in order. */
  times: readonly number[];
  chapters: readonly Chapter[];
  /** The JPEGs that its reports name, in base 64, by their keys. */
  pictures?: ReadonlyMap<string, string>;
  /** Which secrets it holds. */
  note: string;
}

const DATES = new Intl.DateTimeFormat('en-GB', { dateStyle: 'long', timeZone: 'UTC' });

function datesOf(times: readonly number[]): string {
  const ends = [...times.slice(0, 1), ...times.slice(-1)].map((time) => DATES.format(time));
  return [...new Set(ends)].join(' to ');
}

const STYLE = `body{font:16px/1.45 Georgia,serif;max-width:46rem;margin:auto;padding:1rem;color:#222;background:#faf7f0}
h1,h2{font-family:system-ui,sans-serif}h2{border-bottom:2px solid #4f7cac;margin-top:2rem}img{max-width:100%;border-radius:6px}
.maps{display:flex;flex-wrap:wrap;gap:.5rem}figure{margin:0;flex:1 1 18rem}figure:first-child{flex-basis:100%}
p{margin:.6rem 0;overflow-wrap:anywhere}.result{font-size:1.4em;font-weight:bold}small,.routine{color:#666;font-size:.85em}.secret{border-left:4px solid #8659b5;padding-left:.6rem}`;

const escaped = (text: string): string => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

const TAGS: Partial<Record<TextMark, string>> = { strong: 'b', struck: 's', code: 'code', command: 'code' };

function html(text: string): string {
  return renderText(text, escaped, (kind, run) =>
    TAGS[kind] ? `<${TAGS[kind]}>${escaped(run)}</${TAGS[kind]}>` : escaped(run),
  );
}

function paragraph({
  headline,
  dice,
  reasons = [],
  sections = [],
  footnote,
  secret,
  routine,
}: Chapter['reports'][number]): string {
  const lines = [
    `<b>${html(headline)}</b>`,
    ...[dice ?? [], reasons].flat().map(html),
    ...sections.flatMap(({ title, lines: under }) => [`<i>${html(title)}</i>`, ...under.map(html)]),
    ...(footnote ? [`<small>${html(footnote)}</small>`] : []),
  ];
  return `<p class="${secret ? 'secret' : ''} ${routine ? 'routine' : ''}">${lines.join('<br>')}</p>`;
}

/** Each picture follows the first report that names it. */
function illustrated(pictures: Battle['pictures']): (report: Chapter['reports'][number]) => string {
  const unshown = new Map(pictures);
  function image(key: string): string {
    const base64 = unshown.get(key);
    return unshown.delete(key) ? `<img alt="The report’s picture" src="data:image/jpeg;base64,${base64}">` : '';
  }
  return (report) => [paragraph(report), ...(report.pictures ?? []).map(image)].join('');
}

/** One page with its pictures inside it, which runs no script and loads nothing. */
export function battleReport({ title, result, times, chapters, pictures, note }: Battle): Uint8Array {
  const told = illustrated(pictures);
  const body = chapters.map(({ title: heading, maps = [], reports }) => {
    const figures = maps.map(({ caption, alt, type, bytes }) => {
      const image = `<img alt="${escaped(alt)}" src="data:${type};base64,${Buffer.from(bytes).toString('base64')}">`;
      return caption ? `<figure>${image}<figcaption>${escaped(caption)}</figcaption></figure>` : image;
    });
    return `<h2>${html(heading)}</h2><div class="maps">${figures.join('')}</div>\n${reports.map(told).join('\n')}`;
  });
  return Buffer.from(`<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>${escaped(title)}</title><style>${STYLE}</style><h1>${escaped(title)}</h1>
<p class="result">${html(result)}</p><p><small>${datesOf(times)} · ${html(note)}</small></p>\n${body.join('\n')}</html>`);
}
