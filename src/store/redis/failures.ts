import { codeOf } from '../../base/code-of.js';
import { messageOf } from '../../base/message-of.js';

/** Each pattern is tried on an error's code and message, and its text finishes "Redis at … ". */
const FAULTS: readonly (readonly [pattern: RegExp, causeAndRemedy: string])[] = [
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
  [
    /WRONGPASS|\b(NO)?AUTH\b|password/i,
    'refused the login: check the user name and password in DATABASE_URL',
  ],
  [
    /\b(MOVED \d|ASK \d|CROSSSLOT|CLUSTERDOWN)|in cluster mode/,
    "is a cluster, which cannot commit a match's keys together: set DATABASE_URL to a single primary, with cluster mode off",
  ],
  [/\bREADONLY\b/, 'is a read-only replica: set DATABASE_URL to its primary'],
  [
    /DB index is out of range/,
    'has no database of that number: end DATABASE_URL in /0, or in a number that it has',
  ],
];

/** Words a fault that has a remedy of its own. It quotes nothing, as some servers repeat a password that they refuse. */
export function describeFault(location: string, error: unknown): string | undefined {
  const fault = FAULTS.find(([pattern]) => pattern.test(`${codeOf(error)} ${messageOf(error)}`));
  return fault && `Redis at ${location} ${fault[1]}.`;
}
