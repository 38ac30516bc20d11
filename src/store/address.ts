import { OperatorError } from '../base/operator-error.js';
import { commentMistake } from './mistyped-path.js';

/** Finishes "DATABASE_URL must be …". */
export const KNOWN_ADDRESSES =
  'sqlite://<path>, postgres://<host>/<database>, redis://<host> or rediss://<host>, with nothing around it and any password percent-encoded (for another database, mount the game with createRps and its keyv option)';

interface AddressForm {
  readonly server: string;
  readonly example: string;
  readonly path: RegExp;
}

/** Reads a server's address. Its `location` leaves out the password and options. */
export function parseAddress(
  text: string,
  { server, example, path }: AddressForm,
): { url: URL; location: string } {
  const comment = commentMistake(text);
  if (comment) throw new OperatorError(`DATABASE_URL ${comment}.`);
  const url = URL.canParse(text) ? new URL(text) : undefined;
  // An unescaped / ? or # in a password ends the host early, and part of the password would pass for the host.
  if (
    !url?.hostname ||
    !path.test(url.pathname) ||
    `${url.search}${url.hash}`.includes('@') ||
    !hasValidEscapes(url)
  ) {
    throw new OperatorError(
      `DATABASE_URL is not a ${server} address: write ${example}, with any / ? # or % in the password as %2F %3F %23 or %25.`,
    );
  }
  // Supabase's pooler has one address for all projects, and tells them apart by a user such as postgres.<project>.
  const user = url.hostname.endsWith('.pooler.supabase.com') ? `${url.username}@` : '';
  return { url, location: `${url.protocol}//${user}${url.host}${url.pathname}` };
}

function hasValidEscapes({ username, password }: URL): boolean {
  try {
    decodeURIComponent(`${username}:${password}`);
    return true;
  } catch {
    return false;
  }
}
