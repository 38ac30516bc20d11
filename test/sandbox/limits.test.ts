import { expect, test } from 'vitest';
import { Flag } from '../../src/sandbox/constants.js';
import { button, COMMANDS, connect, open, row, text } from './setup.js';

const v2 = (...components: object[]) => ({ type: 4, data: { flags: Flag.componentsV2, components } });
const classic = (data: object) => ({ type: 4, data });
const many = <T>(count: number, make: (id: string) => T) =>
  Array.from({ length: count }, (_, i) => make(`n${i}`));
const withButton = (fields: object) => v2({ type: 1, components: [{ ...button('a'), ...fields }] });

// Each row: a callback just inside a limit, one just outside it, and what the refusal says.
const CALLBACKS = [
  [v2(...many(40, text)), v2({ type: 17, components: many(40, text) }), '41 components'],
  [v2(text('a'.repeat(3999)), text('b')), v2(text('a'.repeat(3999)), text('bb')), '4001 characters'],
  [v2(row('a'), row('b')), v2(row('a'), row('a')), 'used twice'],
  [v2(row(...many(5, String))), v2(row(...many(6, String))), 'components.0.components'],
  [withButton({ custom_id: 'a'.repeat(100) }), withButton({ custom_id: 'a'.repeat(101) }), 'custom_id'],
  [withButton({ label: 'a'.repeat(80) }), withButton({ label: 'a'.repeat(81) }), 'label'],
  [withButton({ emoji: { name: '✂️' } }), withButton({ emoji: { name: 'scissors' } }), 'Invalid emoji'],
  [v2(text('a')), v2(text(' ')), 'blank'],
  [v2(text('a')), classic({ ...v2(text('a')).data, content: 'a' }), 'no content'],
  [classic({ components: [row('a')] }), classic({ components: [text('a')] }), 'only action rows'],
  [classic({ components: many(5, row) }), classic({ components: many(6, row) }), '6 rows'],
  [classic({ content: 'a'.repeat(2000) }), classic({ content: 'a'.repeat(2001) }), 'content'],
  [
    classic({ content: 'a', allowed_mentions: { parse: [], users: ['1'] } }),
    classic({ content: 'a', allowed_mentions: { parse: ['users'], users: ['1'] } }),
    'both allow users',
  ],
  [{ type: 5, data: { flags: Flag.private } }, { type: 5, data: { flags: Flag.componentsV2 } }, 'flags'],
  [{ type: 5 }, { type: 6 }, 'does not fit'],
] as const;

test('a callback is refused just past each limit, and taken just inside it', async () => {
  const { sandbox, client, hello } = await connect({ malformed: true });
  for (const [inside, outside, reason] of CALLBACKS) {
    const { sent } = await hello();
    const answer = (body: object) =>
      client.rest.post(`/interactions/${sent.id}/${sent.token}/callback`, { body, auth: false });

    await expect(answer(outside)).rejects.toMatchObject({
      code: 50035,
      message: expect.stringContaining(reason),
    });
    await answer(inside);
  }
  expect(sandbox.violations.map(({ kind }) => kind)).toEqual(CALLBACKS.map(() => 'malformed'));
});

test('an edit turns Components V2 on only by clearing the content, and never off', async () => {
  const { hello } = await connect({ malformed: true });
  const { got } = await hello();
  await got.reply('Classic');
  const modern = { flags: Flag.componentsV2, components: [text('Modern')] };

  await expect(got.editReply(modern)).rejects.toMatchObject({ code: 50035 });
  await got.editReply({ ...modern, content: null });
  await expect(got.editReply({ content: 'Classic', components: [], flags: 0 })).rejects.toMatchObject({
    code: 50035,
  });
});

const part = (name: string, more = {}) => ({ name, description: 'About', ...more });
const word = (name: string, more = {}) => part(name, { type: 3, ...more });
const command = (...options: object[]) => [part('a', { options })];
const longChoices = many(25, (id) => ({ name: id, name_localizations: { de: 'a'.repeat(100) }, value: id }));

test.each([
  ['lower case', [part('Hello')]],
  ['name_localizations.fr', [part('a', { name_localizations: { fr: 'dis bonjour' } })]],
  ['description_localizations', [part('a', { description_localizations: { es: 'Hola' } })]],
  ['description', [part('a', { description: 'a'.repeat(101) })]],
  ['used twice', [part('a'), part('a')]],
  ['options', command(...many(26, word))],
  ['required but not first', command(word('b'), word('c', { required: true }))],
  ['of 8000 allowed', command(...many(4, (name) => word(name, { choices: longChoices })))],
  ['not enabled', [part('a', { integration_types: [0, 1] })]],
])('commands are refused: %s', async (reason, body) => {
  const sandbox = await open({ malformed: true, integrationTypes: [0] });
  const response = await fetch(`${sandbox.apiUrl}/v10/applications/${sandbox.bot.id}/commands`, {
    method: 'PUT',
    headers: { authorization: `Bot ${sandbox.token}`, 'content-type': 'application/json' },
    body: JSON.stringify(body),
  });

  expect(await response.json()).toEqual({ code: 50035, message: expect.stringContaining(reason) });
  expect(sandbox.offeredCommands(sandbox.bot, sandbox.addPlace())).toHaveLength(COMMANDS.length - 1);
});
