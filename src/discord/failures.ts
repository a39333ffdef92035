import { DieWanted } from '../dice/typed.ts';
import { Refusal } from '../report/refusal.ts';
import type { Choice, Order, Report } from '../report/report.ts';
import { code, slash } from '../report/text.ts';
import { UncertainCommit, UnreadableRecord } from '../store/errors.ts';
import type { Request } from './interactions.ts';

function askForDie({ message, faces, arrow }: DieWanted, { command, input }: Order, prompt?: string): Report {
  const given = String(input.rolled ?? '');
  const withFace = (label: string, face: string): Choice => ({
    label,
    command,
    prompt,
    input: { ...input, rolled: `${given} ${face}` },
  });
  const hours = arrow ? Array.from({ length: 12 }, (_, hour) => hour) : [];
  return {
    headline: `Now roll ${message}`,
    reasons: [`Kept so far: ${code(given)}. Nothing counts until every die is in.`],
    choices: [
      ...faces.map((face) => withFace(face, face)),
      { label: 'Type it', command, input, prompt, form: ['rolled'] },
      ...hours.map((hour) => ({
        ...withFace(`${hour || 12} o’clock`, String(hour * 30)),
        menu: 'The arrow points to…',
      })),
    ],
  };
}

/** Discord closes a form as it is sent, so a mistake would otherwise lose all that was entered. */
function reopening(request: Request | undefined): Choice[] {
  if (!request?.asked) return [];
  const { order, button, asked: form } = request;
  return [{ ...order, label: 'Correct it…', style: 'primary', prompt: button?.prompt, form }];
}

/** What to tell a user whose input, and not the bot, was at fault. Undefined for a fault of the bot's. */
export function refusalReport(error: unknown, request?: Request): Report | undefined {
  if (error instanceof DieWanted && request) return askForDie(error, request.order, request.button?.prompt);
  if (error instanceof Refusal)
    return {
      headline: 'Not done',
      reasons: [error.marked],
      choices: [...reopening(request), ...error.choices],
      tone: 'refusal',
    };
  return undefined;
}

/** For an answer that could not be made up, or that Discord would not take. */
export function unshownReport(saved: boolean): Report {
  return saved
    ? {
        headline: 'Done, but the answer could not be shown here',
        reasons: [`Do not repeat it: ${slash('/game log')} has it.`],
      }
    : {
        headline: 'The answer could not be shown',
        reasons: ['If it keeps happening, tell whoever hosts the bot.'],
        tone: 'refusal',
      };
}

export function faultReport(error: unknown): Report {
  if (error instanceof UncertainCommit)
    return {
      headline: 'The database did not answer',
      reasons: [
        `That may have been saved. If so it will appear here; check ${slash('/game log')} before you repeat it.`,
      ],
      tone: 'refusal',
    };
  const cause =
    error instanceof UnreadableRecord
      ? `A stored record ${error.reason === 'newer' ? 'was written by a newer Tallyho' : 'is damaged'}, and has been left as it is. Tell whoever hosts the bot; games in other channels are not affected.`
      : 'Try again in a moment. If it keeps happening, tell whoever hosts the bot.';
  return { headline: 'Something went wrong, and nothing was changed', reasons: [cause], tone: 'refusal' };
}
