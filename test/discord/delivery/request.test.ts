import { DefaultRestOptions, REST, Routes } from 'discord.js';
import { describe, expect, onTestFinished, test } from 'vitest';
import { makeRequest } from '../../../src/discord/delivery/request.js';
import { startSandbox } from '../../../src/sandbox/sandbox.js';

// The sandbox knows no such interaction, so an attempt that gets through is refused in Discord's own words.
const REFUSED = { name: 'DiscordAPIError[10062]', status: 404 };

describe.each([
  ["discord.js's sender", DefaultRestOptions.makeRequest],
  ['ours', makeRequest],
])('a first answer through %s', (_, sender) => {
  async function answerDespite(fault, options = {}) {
    const sandbox = await startSandbox();
    onTestFinished(() => sandbox.stop());
    sandbox.fault({ on: 'callback', ...fault });
    const rest = new REST({ api: sandbox.apiUrl, makeRequest: sender, offset: 0, ...options });
    const request = { body: { type: 4, data: { content: '🪨' } }, auth: false };
    const error = await rest.post(Routes.interactionCallback('1', 'token'), request).catch((error) => error);
    return { error, bodies: sandbox.requests.map(({ body }) => body), sent: request.body };
  }

  test.each([
    ['a reset', { reset: true }],
    ['a 502', { status: 502 }],
    ['a 429', { status: 429, retryAfterSeconds: 0.01 }],
  ])('is sent again after %s', async (_, fault) => {
    const { error, bodies, sent } = await answerDespite(fault);

    expect(error).toMatchObject(REFUSED);
    expect(bodies).toEqual([sent, sent]);
  });

  test('is given up when no reply ever comes', async () => {
    const { error } = await answerDespite({ until: new Promise(() => {}), times: Infinity }, { timeout: 20 });

    expect(error.name).toBe('AbortError');
  });

  test('learns from a 429 how long to wait', async () => {
    const { error } = await answerDespite(
      { status: 429, retryAfterSeconds: 7 },
      { rejectOnRateLimit: () => true },
    );

    expect(error.retryAfter).toBe(7000);
  });
});
