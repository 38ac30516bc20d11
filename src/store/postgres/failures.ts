import { codeOf } from '../../base/code-of.js';
import { messageOf } from '../../base/message-of.js';

/** Each pattern is tried on an error's code and message, since a pooler gives all of its errors one code. */
const REMEDIES: readonly (readonly [pattern: RegExp, remedy: string])[] = [
  [/^28P01|password|SASL|no such user/i, 'check the user name and password in DATABASE_URL'],
  [
    /database .* does not exist|no such database/,
    'create that database, or end DATABASE_URL in the name of one that exists',
  ],
  [
    /^42501/,
    'let this user create a schema in the database, or make it the owner of the schema rps_bot and all in it',
  ],
  [/^53100/, 'its disk is full, so make room or choose a larger plan'],
  [/^25006/, 'set DATABASE_URL to the primary, or make room if its host has made a full database read-only'],
  [
    /^ENOENT|certificate/i,
    "add sslrootcert=<file> to DATABASE_URL, with its authority's certificate in that file, and write the host as the certificate names it",
  ],
  [/SSL|pg_hba/, 'check sslmode in DATABASE_URL, and that the server admits this machine'],
  [
    /^(ENOTFOUND|EAI_AGAIN|ENETUNREACH)/,
    "check the host in DATABASE_URL, which must be Render's external address, Railway's public one, or Supabase's pooler where there is no IPv6",
  ],
];

/** One sentence with the cause and the remedy. */
export function describeFailure(location: string, error: unknown): string {
  const reason = messageOf(error);
  const [, remedy = 'check that it is running and that DATABASE_URL is right'] =
    REMEDIES.find(([pattern]) => pattern.test(`${codeOf(error)} ${reason}`)) ?? [];
  return `Postgres at ${location} failed (${reason}): ${remedy}.`;
}
