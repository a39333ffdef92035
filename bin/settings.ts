import { z } from 'zod';

/** Something that whoever runs the bot has to put right. It is shown as one line, without a stack. */
export class SetUpError extends Error {}

const LEVELS = ['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent'] as const;
const WHOLE = 'must be a whole number, 1 or more';
const PORT = 'must be a port number, from 1 to 65535';

const schema = z
  .object({
    DISCORD_TOKEN: z
      .string()
      .trim()
      .regex(/^[\w.=+/-]+$/, 'must be the token alone, without spaces or quotes')
      .optional(),
    DATABASE_URL: z.string().default('sqlite://data/tallyho.sqlite'),
    DISCORD_API_URL: z
      .url({ protocol: /^https?$/, error: 'must be an http or https address' })
      .default('https://discord.com/api'),
    SHARD_COUNT: z.coerce.number(WHOLE).int(WHOLE).min(1, WHOLE).optional(),
    SHARD_IDS: z
      .string()
      .regex(/^\s*\d+(\s*,\s*\d+)*\s*$/, 'must be numbers with commas between, such as 0,1')
      .transform((ids) => [...new Set(ids.split(',').map(Number))])
      .optional(),
    HEALTH_PORT: z.coerce.number(PORT).int(PORT).min(1, PORT).max(65_535, PORT).optional(),
    HEALTH_HOST: z.string().trim().default('127.0.0.1'),
    SERVER_QUOTA_MB: z.coerce.number(WHOLE).int(WHOLE).min(1, WHOLE).default(1000),
    USER_QUOTA_MB: z.coerce.number(WHOLE).int(WHOLE).min(1, WHOLE).default(100),
    KEEP_DEPARTED_DAYS: z.coerce.number(WHOLE).int(WHOLE).min(1, WHOLE).default(90),
    LOG_LEVEL: z.enum(LEVELS, `must be one of ${LEVELS.join(', ')}`).default('info'),
  })
  .refine(
    ({ SHARD_IDS = [], SHARD_COUNT = 0 }) => !Array.isArray(SHARD_IDS) || SHARD_IDS.every((id) => id < SHARD_COUNT),
    {
      path: ['SHARD_IDS'],
      error: 'needs a SHARD_COUNT that is greater than each of them',
    },
  );

export type Settings = z.infer<typeof schema>;
export const SETTING_NAMES = Object.keys(schema.shape);

/** What it takes to reach Discord. */
export function connectionOf({ DISCORD_TOKEN: token, DISCORD_API_URL }: Settings): { token: string; api: string } {
  if (!token)
    throw new SetUpError(
      'DISCORD_TOKEN is not set. Put your bot’s token in .env, or try it without Discord: tallyho play',
    );
  return { token, api: DISCORD_API_URL.replace(/\/+$/, '') };
}

export function readSettings(environment: NodeJS.ProcessEnv): Settings {
  // A line left blank in .env means the default.
  const { data, error } = schema.safeParse(
    Object.fromEntries(Object.entries(environment).filter(([, value]) => value?.trim())),
  );
  if (data) return data;
  const [issue] = error.issues;
  throw new SetUpError(`${issue?.path.join('.')} ${issue?.message}.`);
}
