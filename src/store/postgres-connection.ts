import pg from 'pg';
import { StoreUnavailable, unavailable } from './errors.ts';

/** A server that has gone silent must not hold up a game's queue for ever. */
const PATIENCE_MS = 10_000;

export function connectionSettings(url: string): pg.ClientConfig {
  return {
    connectionString: url,
    fallback_application_name: 'tallyho',
    connectionTimeoutMillis: PATIENCE_MS,
    query_timeout: PATIENCE_MS,
    keepAlive: true,
    keepAliveInitialDelayMillis: PATIENCE_MS,
  };
}

/** Unheard, an 'error' event ends the process. The same failure also rejects any query that it affects. */
export function ignoreError(): void {}

export async function connect(url: string, settings?: pg.ClientConfig): Promise<pg.Client> {
  const client = newClient(url, settings).on('error', ignoreError);
  try {
    await client.connect();
    return client;
  } catch (error) {
    await client.end();
    throw unavailable('Cannot connect to PostgreSQL', error);
  }
}

function newClient(url: string, settings?: pg.ClientConfig): pg.Client {
  // An unescaped / ? or # in a password turns its pieces into a host or a database, which errors would then quote.
  if (/^[^/]*\/\/[^/?#]*(\/[^?]*@|#|\?[^=]*@)/.test(url) || !URL.canParse(url.replace('@/', '@localhost/'))) {
    throw new StoreUnavailable(
      'The PostgreSQL URL must look like postgres://user:password@host:5432/database, with any / ? or # in the password written as %2F, %3F or %23.',
    );
  }
  try {
    return new pg.Client({ ...connectionSettings(url), ...settings });
  } catch (error) {
    throw unavailable('Cannot use the PostgreSQL URL', error);
  }
}
