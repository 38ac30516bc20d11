import type { z } from 'zod';

export type ViolationKind = 'malformed' | 'late' | 'answered-twice' | 'too-many-follow-ups';

/** The status, the code, the message, and the kind of violation if a correct bot never causes it. */
const ERRORS = {
  unauthorized: [401, 0, '401: Unauthorized'],
  notFound: [404, 0, '404: Not Found', 'malformed'],
  unknownChannel: [404, 10003, 'Unknown Channel'],
  unknownMember: [404, 10007, 'Unknown Member'],
  unknownMessage: [404, 10008, 'Unknown Message'],
  unknownRole: [404, 10011, 'Unknown Role'],
  unknownWebhook: [404, 10015, 'Unknown Webhook'],
  unknownInteraction: [404, 10062, 'Unknown interaction', 'late'],
  tooLarge: [413, 40005, 'Request entity too large', 'malformed'],
  answeredTwice: [400, 40060, 'Interaction has already been acknowledged.', 'answered-twice'],
  tooManyFollowUps: [
    400,
    40094,
    'This interaction has hit the maximum number of follow up messages',
    'too-many-follow-ups',
  ],
  missingAccess: [403, 50001, 'Missing Access'],
  emptyMessage: [400, 50006, 'Cannot send an empty message', 'malformed'],
  missingPermissions: [403, 50013, 'Missing Permissions'],
  expiredToken: [401, 50027, 'Invalid Webhook Token'],
  invalidBody: [400, 50035, 'Invalid Form Body', 'malformed'],
  archivedThread: [400, 50083, 'Thread is archived'],
  autoMod: [400, 200000, 'Message was blocked by automatic moderation'],
} as const;

/** An error answer of Discord's REST API. */
export class ApiError extends Error {
  override readonly name = 'ApiError';
  readonly status: number;
  readonly code: number;
  readonly violation: ViolationKind | undefined;

  constructor(reason: keyof typeof ERRORS, detail?: string) {
    const [status, code, message, violation] = ERRORS[reason];
    super(detail === undefined ? message : `${message}: ${detail}`);
    this.status = status;
    this.code = code;
    this.violation = violation;
  }
}

/** A 429 with the scope `shared`: the limit is the channel's, whoever calls. */
export class SharedLimit extends Error {
  constructor(readonly retryAfterSeconds: number) {
    super('The resource is being rate limited.');
  }
}

/** Something Discord's own client would not let a person do, such as running a command that is not there. */
export class ClientError extends Error {
  override readonly name = 'ClientError';
}

/** Answers 50035, Invalid Form Body, unless the condition holds. */
export function requireValid(condition: boolean, rule: string): asserts condition {
  if (!condition) throw new ApiError('invalidBody', rule);
}

export function parseBody<T>(schema: z.ZodType<T>, body: unknown): T {
  const parsed = schema.safeParse(body);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(({ path, message }) => `${path.join('.') || 'body'}: ${message}`);
  throw new ApiError('invalidBody', faults.join('; '));
}
