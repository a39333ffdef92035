import { z } from 'zod';
import { CannotDo } from '../errors.ts';
import { fieldsOf } from '../server/component-shapes.ts';
import type { Upload } from '../server/message-shapes.ts';
import { checked } from '../server/shapes.ts';
import { DM } from '../server/world.ts';
import type { Answer, StandIn } from '../stand-in.ts';
import { complete } from '../typed/completion.ts';
import { usableControls } from '../user/controls.ts';
import { checkName } from '../user/resolved.ts';
import type { Outcome, PageForm, Questions } from './protocol.ts';
import { readStarts, runStart } from './starts.ts';

interface Asking {
  user: string;
  json: unknown;
  files: Record<string, Upload>;
}

type Answerers = { [Name in keyof Questions]: (asking: Asking) => Promise<Questions[Name][1]> };

const name = z.string().transform(checkName);
const typed = z.object({ channel: name, line: z.string() });
const pressed = z.object({ message: z.string(), customId: z.string(), values: z.array(z.string()).optional() });
const filledIn = z.object({ values: z.array(z.tuple([z.string(), z.array(z.string())])) });
const named = z.object({ kind: z.enum(['user', 'channel']), name });

function outcome(answer: Answer): Outcome {
  if (answer.failed) throw new CannotDo(`${answer.text}.`);
  if (!answer.modal) return {};
  const { title, components } = answer.modal;
  const parts = components.flatMap((part): PageForm['parts'] =>
    'content' in part ? [part.content] : fieldsOf([part]),
  );
  return { form: { title, parts } };
}

export function answerers(discord: StandIn, startsFolder: string): Answerers {
  return {
    async starts() {
      return readStarts(startsFolder).map(({ lines, ...start }) => start);
    },
    start({ json }) {
      return runStart(discord, startsFolder, checked(z.object({ name }), json).name);
    },
    complete({ user, json }) {
      const { channel, line } = checked(typed, json);
      return complete(discord, user, channel, line);
    },
    async run({ user, json, files }) {
      const { channel, line } = checked(typed, json);
      return outcome(await discord.run(user, line, { channel, files }));
    },
    async press({ user, json }) {
      const { message, customId, values } = checked(pressed, json);
      const controls = usableControls(discord.messageFor(user, message)?.body ?? {});
      const positions = controls.flatMap(({ component, value }, position) =>
        component.custom_id === customId && (value === undefined || values?.includes(value)) ? [position] : [],
      );
      if (positions.length === 0) throw new CannotDo('That message no longer offers that choice.');
      return outcome(await discord.press(user, positions, { message }));
    },
    async submit({ user, json, files }) {
      return outcome(await discord.submit(user, Object.fromEntries(checked(filledIn, json).values), { files }));
    },
    async name({ json }) {
      const asked = checked(named, json);
      if (asked.kind === 'user') discord.userId(asked.name);
      else if (asked.name === DM) throw new CannotDo(`"${DM}" is kept for direct messages. Choose another name.`);
      else discord.setChannel(asked.name);
      return discord.names;
    },
  };
}
