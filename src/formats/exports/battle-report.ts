import type { Report } from '../../report/report.ts';
import { renderText, type TextMark } from '../../report/text.ts';
import type { NamedFile } from '../upload.ts';
import { MOST_EXPORT_BYTES } from './limits.ts';

export interface Chapter {
  title: string;
  maps: { caption?: string; alt: string; bytes: Uint8Array }[];
}

type Told = Report & { secret?: boolean; routine?: boolean };

/** The start of a chapter, a report in it, or a report's JPEG. */
export type Passage = { chapter: Chapter } | { report: Told } | { picture: Uint8Array };

export interface Battle {
  title: string;
  result: string;
  /** When the first step was taken, and the last. */
  times: readonly number[];
  passages: AsyncIterable<Passage>;
  /** Which secrets it holds. */
  note: string;
}

const CLOSING_BYTES = 100;

const datesOf = (times: readonly number[]): string =>
  [
    ...new Set(times.map((time) => new Date(time).toLocaleDateString('en-GB', { dateStyle: 'long', timeZone: 'UTC' }))),
  ].join(' to ');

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

function paragraph({ headline, dice, reasons = [], sections = [], footnote, secret, routine }: Told): string[] {
  const lines = [
    `<b>${html(headline)}</b>`,
    ...[dice ?? [], reasons].flat().map(html),
    ...sections.flatMap(({ title, lines: under }) => [`<i>${html(title)}</i>`, ...under.map(html)]),
    ...(footnote ? [`<small>${html(footnote)}</small>`] : []),
  ];
  const kind = `${secret ? 'secret' : ''} ${routine ? 'routine' : ''}`;
  return [`\n<p class="${kind}">`, ...lines.map((line, index) => (index === 0 ? line : `<br>${line}`)), '</p>'];
}

const image = (alt: string, bytes: Uint8Array): string =>
  `<img alt="${escaped(alt)}" src="data:image/jpeg;base64,${Buffer.from(bytes).toString('base64')}">`;

/** A page can end after any of these. */
function fragmentsOf(passage: Passage): string[] {
  if ('report' in passage) return paragraph(passage.report);
  if ('picture' in passage) return [image('The report’s picture', passage.picture)];
  const figures = passage.chapter.maps.map(({ caption, alt, bytes }) => {
    const map = image(alt, bytes);
    return caption ? `<figure>${map}<figcaption>${escaped(caption)}</figcaption></figure>` : map;
  });
  return [`\n<h2>${html(passage.chapter.title)}</h2><div class="maps">${figures.join('')}</div>`];
}

/** Pages that Discord will take, usually one. Each has its pictures inside it, runs no script and loads nothing. */
export async function* battleReport({ title, result, times, passages, note }: Battle): AsyncGenerator<NamedFile> {
  const top = `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>${escaped(title)}</title><style>${STYLE}</style><h1>${escaped(title)}</h1>
<p class="result">${html(result)}</p><p><small>${datesOf(times)} · ${html(note)}</small></p>`;
  // Only what is written to it takes memory.
  let page = Buffer.allocUnsafeSlow(MOST_EXPORT_BYTES);
  let size = page.write(top);
  let number = 1;
  function close(last: boolean): NamedFile {
    size += page.write(`${last ? '' : `<p class="result">It goes on in page ${number + 1}.</p>`}</html>`, size);
    return {
      name: `battle-report${last && number === 1 ? '' : `-page-${number}`}.html`,
      bytes: page.subarray(0, size),
    };
  }
  for await (const passage of passages) {
    for (const fragment of fragmentsOf(passage)) {
      if (size + Buffer.byteLength(fragment) > page.length - CLOSING_BYTES) {
        yield close(false);
        page = Buffer.allocUnsafeSlow(MOST_EXPORT_BYTES);
        size = page.write(`${top}<h2>Page ${++number}</h2>`);
      }
      size += page.write(fragment, size);
    }
  }
  yield close(true);
}
