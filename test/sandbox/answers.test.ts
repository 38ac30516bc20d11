import { describe, expect, test } from 'vitest';
import { Callback, Flag } from '../../src/sandbox/constants.js';
import { textOf } from '../../src/sandbox/message.js';
import { connect, text } from './setup.js';

describe('the first answer', () => {
  test('makes a message that all can see, and hands it back on request', async () => {
    const { sandbox, ben, place, hello } = await connect();
    const { sent, got } = await hello();
    const { resource } = await got.reply({ content: 'Hello', withResponse: true });

    expect(await sent.answer).toMatchObject({ type: Callback.message, message: { id: resource.message.id } });
    expect(sandbox.messages(ben, place).map(textOf)).toEqual(['Hello']);
    expect(sandbox.violations).toEqual([]);
  });

  test('can be private, and stays so', async () => {
    const { sandbox, ann, ben, place, hello } = await connect();
    const { got } = await hello();
    await got.reply({ content: 'Psst', flags: Flag.private });
    await got.editReply({ content: 'Still secret', flags: 0 });

    expect(sandbox.messages(ann, place).map(textOf)).toEqual(['Still secret']);
    expect(sandbox.messages(ben, place)).toEqual([]);
  });

  test('is the only one', async () => {
    const { sandbox, hello } = await connect();
    const { got } = await hello();
    const results = await Promise.allSettled([got.reply('One'), got.reply('Two')]);

    expect(results.flatMap((result) => result.reason?.code ?? [])).toEqual([40060]);
    expect(sandbox.violations).toMatchObject([{ kind: 'answered-twice' }]);
  });

  test('is refused when late, and the token dies', async () => {
    const { sandbox, hello } = await connect({ answerWithinMs: 20 });
    const { sent, got } = await hello();

    expect(await sent.answer).toMatchObject({ failure: 'timeout' });
    await expect(got.reply('Sorry')).rejects.toMatchObject({ code: 10062 });
    await expect(got.webhook.send('Sorry')).rejects.toMatchObject({ code: 10015 });
    expect(sandbox.violations).toMatchObject([{ kind: 'late' }]);
  });

  test('to a press can update the message, and a stale copy can still be pressed', async () => {
    const { sandbox, ann, ben, act, post } = await connect();
    const before = await post();
    const first = await act(() => sandbox.press(ben, before, 'go'));
    await first.got.update({ content: 'Gone', components: [] });

    expect(sandbox.message(before.id)).toMatchObject({ content: 'Gone', edits: 1 });
    expect(() => sandbox.press(ann, sandbox.message(before.id), 'go')).toThrow('no button "go"');
    expect((await act(() => sandbox.press(ann, before, 'go'))).got.customId).toBe('go');
  });
});

describe('a deferred answer', () => {
  test('is filled by the first follow-up, which can neither ping nor hide it', async () => {
    const { sandbox, ben, place, hello } = await connect();
    const { got } = await hello();
    await got.deferReply();
    await got.followUp({ content: `<@${ben.id}>`, flags: Flag.private });

    expect(sandbox.messages(ben, place)).toMatchObject([{ content: `<@${ben.id}>`, flags: 0 }]);
    expect(sandbox.pings(ben)).toEqual([]);
  });

  test('to a press edits the pressed message, and follows up apart from it', async () => {
    const { sandbox, ben, place, act, post } = await connect();
    const message = await post();
    const { sent, got } = await act(() => sandbox.press(ben, message, 'go'));
    await got.deferUpdate();
    await got.followUp({ content: 'Noted', flags: Flag.private });
    await got.editReply('Go!');

    expect(sandbox.messages(ben, place).map(textOf)).toEqual(['Go!', 'Noted']);
    expect(sent.followUps).toMatchObject([{ private: true }]);
  });
});

describe('a token', () => {
  test('lasts 15 minutes', async () => {
    let time = Date.UTC(2030, 0);
    const { hello } = await connect({ now: () => time });
    const { got } = await hello();
    expect(got.createdTimestamp).toBe(time);
    await got.reply('Hello');
    time += 15 * 60_000 - 1;
    await got.editReply('Just in time');
    time += 1;

    await expect(got.editReply('Too late')).rejects.toMatchObject({ status: 401, code: 50027 });
  });

  test("reads and deletes its own messages, and nobody else's", async () => {
    const { hello, post } = await connect();
    const other = await post();
    const { got } = await hello();
    await got.reply('Hello');
    const { id } = await got.followUp('More');

    expect((await got.fetchReply(id)).content).toBe('More');
    await got.deleteReply(id);
    await expect(got.fetchReply(id)).rejects.toMatchObject({ code: 10008 });
    await expect(got.deleteReply(other.id)).rejects.toMatchObject({ code: 10008 });
  });

  test('of a user install has five follow-ups', async () => {
    const { sandbox, hello } = await connect();
    const { got } = await hello(sandbox.addPlace({ kind: 'dm' }));
    await got.reply('Hello');
    for (let count = 0; count < 5; count++) await got.followUp('More');

    await expect(got.followUp('More')).rejects.toMatchObject({ code: 40094 });
  });

  test('cannot edit in an archived thread', async () => {
    const { sandbox, hello } = await connect();
    const thread = sandbox.addPlace({ kind: 'thread' });
    const { got } = await hello(thread);
    await got.reply('Hello');
    thread.archived = true;

    await expect(got.editReply('Anyone?')).rejects.toMatchObject({ code: 50083 });
  });
});

test('only a new message that allows a mention pings, and only someone who can see it', async () => {
  const { sandbox, ann, ben, hello } = await connect();
  const content = `<@${ann.id}> <@${ben.id}> @everyone`;
  const { sent, got } = await hello();
  await got.reply({ content, allowedMentions: { parse: [] } });
  await got.editReply({ content, allowedMentions: { parse: ['users'] } });
  await got.followUp(content);
  await got.followUp({
    components: [text(content)],
    flags: Flag.componentsV2,
    allowedMentions: { users: [ben.id] },
  });
  await got.followUp({ content, flags: Flag.private });
  await got.followUp({ content, flags: Flag.silent });
  await got.followUp({ content, allowedMentions: { parse: ['everyone'] } });

  expect(sent.original().pinged).toEqual([]);
  expect(sent.followUps.map(({ pinged }) => pinged)).toEqual([
    [ann.id, ben.id],
    [ben.id],
    [ann.id],
    [],
    ['everyone'],
  ]);
  expect(sandbox.pings(ben)).toHaveLength(2);
});

test('a user install that may not post is answered privately', async () => {
  const { sandbox, hello } = await connect();
  const { sent, got } = await hello(sandbox.addPlace({ userInstalled: true, mayPost: false }));
  await got.reply('Hello');

  expect(got.memberPermissions.has('UseExternalApps')).toBe(false);
  expect(sent.original().private).toBe(true);
});

test('files are uploaded, kept and dropped, and need Attach Files in an edit', async () => {
  const { place, hello } = await connect();
  const files = [{ attachment: Buffer.from([0, 255, 13, 10]), name: 'a.png' }];
  const gallery = { type: 12, items: [{ media: { url: 'attachment://a.png' } }] };
  const { sent, got } = await hello();
  await got.reply({ flags: Flag.componentsV2, components: [gallery], files });

  expect(sent.original().attachments).toMatchObject([
    { filename: 'a.png', data: new Uint8Array([0, 255, 13, 10]) },
  ]);
  await expect(got.editReply({ attachments: [] })).rejects.toThrow('a.png is not attached');
  await got.editReply({ components: [text('No picture')], attachments: [] });
  expect(sent.original().attachments).toEqual([]);
  place.attachFiles = false;
  await expect(got.editReply({ files })).rejects.toMatchObject({ code: 50013 });
});

test('with `keep` it forgets all but the newest', async () => {
  const { sandbox, ann, place, post } = await connect({ keep: 4 });
  const ids = [];
  for (let count = 0; count < 12; count++) ids.push((await post()).id);

  const kept = sandbox.messages(ann, place).map(({ id }) => id);
  expect(kept.slice(-4)).toEqual(ids.slice(-4));
  expect(kept.length).toBeLessThanOrEqual(8);
  expect(sandbox.requests.length).toBeLessThanOrEqual(5);
});
