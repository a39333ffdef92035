import type { Questions, Update } from '../web/protocol.ts';

const RETRY_MS = 1500;

export const LOST = 'The practice table has stopped. Start it again with npm start.';

export type Files = ReadonlyMap<string, File>;

/** Throws an error whose message is fit to show. */
export async function ask<Name extends keyof Questions>(
  user: string,
  question: Name,
  asked: Questions[Name][0],
  files: Files = new Map(),
): Promise<Questions[Name][1]> {
  const body = new FormData();
  body.append('payload_json', JSON.stringify(asked));
  for (const [field, file] of files) body.append(field, file);
  const response = await fetch(`/ask/${question}?user=${encodeURIComponent(user)}`, { method: 'POST', body }).catch(
    () => {
      throw new Error(LOST);
    },
  );
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

/** The first update of each connection holds all that the user can see. Returns a function that stops listening. */
export function listen(
  user: string,
  onUpdate: (update: Update, isFirst: boolean) => void,
  onLost: () => void,
): () => void {
  let socket: WebSocket;
  let retry: number | undefined;
  const connect = (): void => {
    let isFirst = true;
    socket = new WebSocket(`ws://${location.host}/?user=${encodeURIComponent(user)}`);
    socket.onmessage = ({ data }) => {
      onUpdate(JSON.parse(data), isFirst);
      isFirst = false;
    };
    socket.onclose = () => {
      onLost();
      retry = window.setTimeout(connect, RETRY_MS);
    };
  };
  connect();
  return () => {
    clearTimeout(retry);
    Object.assign(socket, { onmessage: null, onclose: null }).close();
  };
}
