import { unescape as percentDecode } from 'node:querystring';

export interface Secrets {
  readonly token?: string | undefined;
  readonly databaseUrl?: string;
}

export const REDACTED = '[redacted]';

/** Each keeps its first group and loses the rest. */
const SECRET_SHAPES = [
  // The address of an interaction's answer holds its token.
  /(\/(?:interactions|webhooks)\/\d+\/)[^/?\s"']+/g,
  // Every interaction token opens with "interaction:" in Base64.
  /()aW50ZXJhY3Rpb246[\w-]+/g,
  /(rediss?:\/\/[^:/\s]*:)\S+(?=@)/g,
];

/** Makes a function that takes the bot's token, interaction tokens and the Redis password out of a text. */
export function redactor({ token, databaseUrl = '' }: Secrets): (text: string) => string {
  const password = URL.canParse(databaseUrl) ? new URL(databaseUrl).password : '';
  const known = [token ?? '', password, percentDecode(password)].filter((secret) => secret !== '');
  return (text) => {
    const shaped = SECRET_SHAPES.reduce((rest, shape) => rest.replace(shape, `$1${REDACTED}`), text);
    return known.reduce((rest, secret) => rest.replaceAll(secret, REDACTED), shaped);
  };
}
