import { codeOf } from '../../base/code-of.js';
import { messageOf } from '../../base/message-of.js';
import { OperatorError } from '../../base/operator-error.js';
import type { Connection } from './connection.js';
import { PREFIX } from './scripts.js';

/** Finishes "Redis at … ", for each code of Node's that means a certificate was refused. */
const CERTIFICATE_FAULTS: readonly (readonly [code: RegExp, causeAndRemedy: string])[] = [
  [
    /SELF_SIGNED|UNABLE_TO_(VERIFY_LEAF|GET_ISSUER)/,
    "has a certificate that is self-signed, or signed by an authority that Node does not know: save that certificate or the authority's as a PEM file, and name the file in NODE_EXTRA_CA_CERTS in the environment (Node reads it before .env)",
  ],
  [
    /CERT_ALTNAME_INVALID/,
    'has a certificate for another name: write the host in DATABASE_URL as the certificate names it',
  ],
  [
    /CERT_(HAS_EXPIRED|NOT_YET_VALID)/,
    "has a certificate that has expired or is not valid yet: renew it, or correct this machine's clock",
  ],
];

/**
 * Words a failure to connect. An answer to AUTH is never quoted, as some servers repeat the arguments of a
 * command that they refuse.
 */
export function describeConnectFailure(location: string, error: unknown): string {
  const reason = messageOf(error);
  if (/WRONGPASS|\b(NO)?AUTH\b|password/i.test(reason)) {
    return `Redis at ${location} refused the login: check the user name and password in DATABASE_URL.`;
  }
  const code = codeOf(error) ?? '';
  const certificateFault = CERTIFICATE_FAULTS.find(([pattern]) => pattern.test(code));
  if (certificateFault) return `Redis at ${location} ${certificateFault[1]}.`;
  return (
    describeWrongServer(location, reason) ??
    `Cannot connect to Redis at ${location} (${reason.split('\n')[0]}): check that it is running and that DATABASE_URL is right, with rediss:// only for TLS.`
  );
}

/**
 * A cluster's node would let a backup scan its own share of the keys, as if that were all. Some hosts call themselves
 * clusters and yet work, so this asks for two keys at once. Any other failure is left to the calls that follow.
 */
export async function refuseCluster(connection: Connection, location: string): Promise<void> {
  const problem = await connection
    .call((client) => client.mGet([`${PREFIX}a`, `${PREFIX}b`]))
    .then(
      () => undefined,
      (error) => describeWrongServer(location, messageOf(error)),
    );
  if (!problem) return;
  await connection.close();
  throw new OperatorError(problem);
}

/** Names a server that works, but is of a kind that the bot cannot use. */
export function describeWrongServer(location: string, reason: string): string | undefined {
  if (/\b(MOVED \d|ASK \d|CROSSSLOT|CLUSTERDOWN)|in cluster mode/.test(reason)) {
    return `Redis at ${location} is a cluster, which cannot commit a match's keys together: set DATABASE_URL to a single primary, with cluster mode off.`;
  }
  if (/\bREADONLY\b/.test(reason)) {
    return `Redis at ${location} is a read-only replica: set DATABASE_URL to its primary.`;
  }
  if (/DB index is out of range/.test(reason)) {
    return `Redis at ${location} has no database of that number: end DATABASE_URL in /0, or in a number that it has.`;
  }
  return undefined;
}
