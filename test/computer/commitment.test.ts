import { expect, test } from 'vitest';
import { commitmentOf, createNonce, opening } from '../../src/computer/commitment.js';

test('the commitment is what sha256sum prints for the opening', () => {
  const nonce = '00112233445566778899aabbccddeeff';

  expect(opening('rock', nonce)).toBe('rock:00112233445566778899aabbccddeeff');
  expect(commitmentOf('rock', nonce)).toBe(
    'fcce896abadae1226ed0f1cd664a897ebd7258efdc94557ca1195ad9a1da22cb',
  );
});

test('every nonce is 32 fresh hex digits', () => {
  const nonces = Array.from({ length: 100 }, createNonce);

  expect(new Set(nonces).size).toBe(100);
  for (const nonce of nonces) expect(nonce).toMatch(/^[0-9a-f]{32}$/);
});
