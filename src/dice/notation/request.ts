import { Refusal, refuse } from '../../report/refusal.ts';
import type { Choice } from '../../report/report.ts';
import { clip, code } from '../../report/text.ts';
import { describeQuestion } from './describe.ts';
import { parseRolls } from './parse.ts';
import { recentRolls } from './recent.ts';
import type { Rolls } from './syntax.ts';
import { Unclear } from './unclear.ts';

/** What was typed as `dice:`, with any options that strayed into it taken out. */
export interface Request {
  dice: string;
  secret: boolean;
  odds: boolean;
}

const OPTION = /(?<![a-z])(secret|odds) ?[:=] ?(?:(true|yes|on|1)|false|no|off|0)\b/gi;
/** Enough for any roll that a person types, and it bounds the work. */
const MOST_DOUBTS = 8;

export function requestOf(typed: string, given: Partial<Request> = {}): Request {
  const request = { dice: typed, secret: given.secret ?? false, odds: given.odds ?? false };
  if (!typed.includes(':') && !typed.includes('=')) return request;
  const rest = typed.replace(OPTION, (_, name: string, on?: string) => {
    if (on) request[name.toLowerCase() === 'odds' ? 'odds' : 'secret'] = true;
    return '';
  });
  return { ...request, dice: rest.replace(/^\s*(?:\/(?:roll|r) )?dice:/i, '').trim() };
}

/** Follows one kind of answer through any further doubts, to a request that can be rolled. */
function answered(
  typed: string | undefined,
  given: Request,
  answer: (doubt: Unclear) => string | undefined,
): { request: Request; rolls: Rolls } | undefined {
  for (let doubts = 0, text = typed; text !== undefined && doubts < MOST_DOUBTS; doubts++) {
    const request = requestOf(text, given);
    try {
      return { request, rolls: parseRolls(request.dice) };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      text = error instanceof Unclear ? answer(error) : undefined;
      given = request;
    }
  }
  return undefined;
}

function ask({ message, readings, labelled }: Unclear, asked: Request): never {
  const meant = readings.map((text) => answered(text, asked, (doubt) => doubt.readings[0] ?? doubt.labelled));
  const asLabel = answered(labelled, asked, (doubt) => doubt.labelled ?? doubt.readings[0]);
  const order = ({ dice, secret, odds }: Request): Pick<Choice, 'command' | 'input'> => ({
    command: odds ? 'odds' : 'roll',
    input: { dice: odds && secret ? `${dice} secret:true` : dice, secret: (secret && !odds) || undefined },
  });
  const lines = [`${message} Nothing was rolled.`];
  const choices: Choice[] = [];
  for (const answer of [...meant, asLabel]) {
    if (!answer) continue;
    const { request, rolls } = answer;
    // A guess that did not fit has been turned into a label of words that nobody typed.
    if (
      rolls.some(({ label }) =>
        label.split(' ').some((word) => !asked.dice.normalize('NFKC').includes(word.normalize('NFKC'))),
      )
    )
      continue;
    const reading = rolls.map(
      ({ question, times }) => `${describeQuestion(question)}${times > 1 ? `, ${times} times` : ''}`,
    );
    const how = request.odds !== asked.odds ? 'The odds of ' : request.secret !== asked.secret ? 'In secret: ' : '';
    const name = `${choices.length + 1}. ${answer === asLabel ? 'As a label: ' : how}${reading.join('; ')}`;
    lines.push(`${clip(name, 400)} · ${code(clip(request.dice, 200))}`);
    choices.push({ label: name, ...order(request), style: choices.length === 0 ? 'primary' : undefined });
  }
  return refuse(lines.join('\n'), [...choices, { label: 'Type it again', ...order(asked), form: ['dice'] }]);
}

/** Reads a request. If it is unclear, the refusal asks, with a button for each thing that it could mean. */
export function rollsOf(request: Request): Rolls {
  try {
    return recentRolls(request.dice);
  } catch (error) {
    if (error instanceof Unclear) ask(error, request);
    throw error;
  }
}
