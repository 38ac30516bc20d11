import { defaultSerialize } from '@keyv/serialize';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { deserialize, serialize } from '../../src/store/text.js';

test('a document is stored as the very text that Keyv would write, and reads back', () => {
  const stringUnit = fc.constantFrom(':', ':base64:', '"', '\\', ',', '[', ' ', 'a', '✊');
  fc.assert(
    fc.property(fc.jsonValue({ stringUnit }), (value) => {
      expect(serialize(value)).toBe(defaultSerialize({ value }));
      expect(JSON.stringify(deserialize(serialize(value)))).toBe(JSON.stringify(value));
    }),
    { numRuns: 2000 },
  );
});
