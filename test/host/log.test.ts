import { DiscordAPIError } from 'discord.js';
import { expect, test } from 'vitest';
import { createLog } from '../../src/host/log.js';

const SETTINGS = { logLevel: 'info', token: 'bot.SECRET.x', databaseUrl: 'redis://:p%22SECRET@db:6379' };

function logged(write, settings = SETTINGS) {
  let text = '';
  write(createLog(settings, { write: (line) => (text += line) }));
  return text;
}

function refused(url) {
  const body = { json: { content: 'You chose SECRET.' } };
  return new DiscordAPIError({ message: 'Unknown interaction', code: 10062 }, 10062, 404, 'POST', url, body);
}

const CALLBACK = 'http://127.0.0.1/v10/interactions/123/SECRET/callback';

test.each([
  ['an answer that Discord refused', refused(CALLBACK)],
  ['an edit that Discord refused', refused('http://127.0.0.1/v10/webhooks/123/SECRET/messages/@original')],
  ['a cause', new Error('Unknown interaction', { cause: new Error(CALLBACK) })],
  ['several errors', new AggregateError([refused(CALLBACK)], 'Unknown interaction')],
  ['the token', new Error('Unknown interaction for Bot bot.SECRET.x')],
  ['a bare interaction token', new Error('Unknown interaction aW50ZXJhY3Rpb246SECRET')],
  ['a stored board', { message: 'Unknown interaction', board: { token: 'SECRET' } }],
  ['the Redis address', new Error(`Unknown interaction at ${SETTINGS.databaseUrl}`)],
  ['a Redis command', { message: 'Unknown interaction', args: ['AUTH', 'p"SECRET'] }],
])('no secret is logged with %s', (_, error) => {
  const lines = [
    logged((log) => log.error(error)),
    logged((log) => log.error({ err: error }, 'Failed.')),
    logged((log) => log.error({ error }, 'Failed.')),
    logged((log) => log.child({ error }).error('Failed.')),
  ];

  for (const line of lines) {
    expect(line).toContain('Unknown interaction');
    expect(line).not.toContain('SECRET');
  }
});

test('a line is still JSON when the password looks like a part of it', () => {
  const line = logged((log) => log.info('Ready.'), { logLevel: 'info', databaseUrl: 'redis://:30@db' });

  expect(JSON.parse(line)).toMatchObject({ level: 30, msg: 'Ready.' });
});

test('a password that is also the name of the database is not given away by gaps in its address', () => {
  const databaseUrl = 'postgres://postgres:postgres@db/postgres';
  const message = (text) => JSON.parse(logged((log) => log.info(text), { ...SETTINGS, databaseUrl })).msg;

  expect(message('Using postgres://postgres@db/postgres.')).toBe('Using postgres://postgres@db/postgres.');
  expect(message(databaseUrl)).toBe('postgres://postgres:[redacted]@db/postgres');
});
