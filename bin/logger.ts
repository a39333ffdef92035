import { type Logger, pino } from 'pino';

/** Discord's errors carry the request, with its token and any hidden card, so only these parts are logged. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) };
  const { name, message, stack, cause } = error;
  return { type: name, message, stack, ...(cause !== undefined && { cause: describeError(cause) }) };
}

export async function makeLogger(level: string, output: NodeJS.WriteStream = process.stdout): Promise<Logger> {
  const options = { level, base: undefined, serializers: { err: describeError } };
  return pino(
    options,
    output.isTTY ? (await import('pino-pretty')).build({ destination: output, sync: true }) : output,
  );
}
