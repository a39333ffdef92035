import type { Notice } from '../games/ports.ts';
import type { Report } from '../report/report.ts';
import type { Scene } from '../report/scene.ts';

const DIAGRAM: Scene = {
  alt: 'A blank test picture',
  view: { x: 0, y: 0, width: 40, height: 10 },
  paper: '#e8e0c8',
  shapes: [],
};

const sample = (extra: Partial<Report> = {}): Notice => ({
  reports: [{ headline: 'Tallyho is testing this channel', footnote: 'This message will be deleted', ...extra }],
});

/** One of each kind of message that the bot sends to a channel. */
export const SAMPLES: Readonly<Record<string, Notice>> = {
  'An embed': sample({ sections: [{ title: 'A section', lines: ['A line'] }] }),
  'Buttons and a menu': sample({
    choices: [
      { label: 'A button', command: 'help', input: {} },
      { label: 'An entry', command: 'rules', input: {}, menu: 'A menu' },
    ],
  }),
  'A roll with a diagram': sample({ dice: 'No dice were thrown', scene: DIAGRAM }),
  'A map': sample({ scene: { ...DIAGRAM, background: { shapes: [] } } }),
  'A file': { ...sample(), files: [{ name: 'test.txt', bytes: Buffer.from('A test file\n') }] },
};
