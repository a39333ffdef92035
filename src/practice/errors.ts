import { RESTJSONErrorCodes as Code } from 'discord-api-types/v10';

/** Something that Discord's own app would not let a user do. The message is for that user. */
export class CannotDo extends Error {}

/** A request that Discord would refuse, with the status and code that it would give. */
export class Refused extends Error {
  readonly status: number;
  readonly code: number;
  /** Whether the bot is to blame, rather than the state of the server. */
  readonly isFault: boolean;

  constructor(status: number, code: number, message: string, isFault = false) {
    super(message);
    this.status = status;
    this.code = code;
    this.isFault = isFault;
  }
}

export function malformed(why: string): Refused {
  return new Refused(400, Code.InvalidFormBodyOrContentType, `Invalid Form Body: ${why}`, true);
}
