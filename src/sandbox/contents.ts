import { z } from 'zod';
import { flatten, picturesOf, topLevelComponent } from './components.js';
import { ComponentType, Flag } from './constants.js';
import { ApiError, requireValid } from './errors.js';
import { type Attachment, buttonsOf, type Contents, textOf, type Upload } from './message.js';

const UPLOAD_LIMIT_BYTES = 10 * 1024 * 1024;

export const BLANK: Contents = { flags: 0, content: '', components: [], attachments: [] };

const idList = z
  .array(z.string().regex(/^\d+$/))
  .max(100)
  .refine((ids) => new Set(ids).size === ids.length, 'An id is listed twice')
  .nullish();

const allowedMentions = z
  .object({ parse: z.array(z.enum(['users', 'roles', 'everyone'])).nullish(), users: idList, roles: idList })
  .refine(
    (allowed) => !allowed.parse?.some((kind) => kind !== 'everyone' && allowed[kind]?.length),
    'parse and a list both allow users, or roles',
  );

export const messageBody = z.object({
  content: z.string().max(2000).nullish(),
  embeds: z.array(z.never('Embeds are not simulated')).nullish(),
  components: z.array(topLevelComponent).nullish(),
  flags: z.int().min(0).nullish(),
  allowed_mentions: allowedMentions.nullish(),
  attachments: z
    .array(z.object({ id: z.coerce.string() }))
    .max(10)
    .nullish(),
});

type MessageBody = z.infer<typeof messageBody>;

/** A request's message with the files that came with it. */
export interface Draft {
  readonly body: MessageBody;
  readonly uploads: readonly Upload[];
}

/** Applies a draft to a message's contents, and checks the result. A field left out stays; `null` clears it. */
export function compose(before: Contents, draft: Draft, nextId: () => string): Contents {
  const { content, components, flags } = draft.body;
  const contents: Contents = {
    // Visibility never changes, and Components V2 cannot be switched off.
    flags: (before.flags & ~Flag.loading) | ((flags ?? 0) & Flag.componentsV2),
    content: content === undefined ? before.content : (content ?? ''),
    components: components === undefined ? before.components : (components ?? []),
    attachments: attach(before.attachments, draft, nextId),
  };
  if (contents.flags & Flag.componentsV2) checkV2(contents);
  else checkClassic(contents);
  const ids = buttonsOf(contents).map((button) => button.custom_id);
  requireValid(new Set(ids).size === ids.length, 'a custom_id is used twice');
  return contents;
}

function attach(before: readonly Attachment[], { body, uploads }: Draft, nextId: () => string): Attachment[] {
  if (uploads.some(({ data }) => data.length > UPLOAD_LIMIT_BYTES)) throw new ApiError('tooLarge');
  const isKept = ({ id }: Attachment): boolean =>
    body.attachments === undefined || Boolean(body.attachments?.some((listed) => listed.id === id));
  return [...before.filter(isKept), ...uploads.map((upload) => ({ ...upload, id: nextId() }))];
}

function checkV2({ content, components, attachments }: Contents): void {
  requireValid(content === '', 'Components V2 allows no content');
  if (components.length === 0) throw new ApiError('emptyMessage');
  const all = flatten(components);
  requireValid(all.length <= 40, `${all.length} components, of 40 allowed`);
  const length = all.reduce(
    (sum, one) => sum + (one.type === ComponentType.text ? one.content.length : 0),
    0,
  );
  requireValid(length <= 4000, `${length} characters of text, of 4000 allowed`);
  for (const { media } of all.flatMap(picturesOf)) {
    const attached = attachments.some(({ filename }) => media.url === `attachment://${filename}`);
    requireValid(attached || !media.url.startsWith('attachment://'), `${media.url} is not attached`);
  }
}

function checkClassic({ content, components, attachments }: Contents): void {
  requireValid(
    components.every(({ type }) => type === ComponentType.row),
    'only action rows are allowed without the Components V2 flag',
  );
  requireValid(components.length <= 5, `${components.length} rows, of 5 allowed`);
  if (!content.trim() && components.length + attachments.length === 0) throw new ApiError('emptyMessage');
}

/** Whom a new message notifies. By default, a reply to an interaction pings only users, and any other all. */
export function pingedBy(contents: Contents, body: MessageBody, isReply: boolean): string[] {
  if ((body.flags ?? 0) & Flag.silent) return [];
  const allowed = body.allowed_mentions ?? { parse: isReply ? ['users'] : ['users', 'roles', 'everyone'] };
  const text = textOf(contents);
  const pinged = new Set<string>();
  for (const [, mark, id = ''] of text.matchAll(/<@([!&]?)(\d+)>/g)) {
    const kind = mark === '&' ? 'roles' : 'users';
    if (allowed.parse?.includes(kind) || allowed[kind]?.includes(id)) pinged.add(id);
  }
  if (allowed.parse?.includes('everyone') && /@(everyone|here)/.test(text)) pinged.add('everyone');
  return [...pinged];
}
