import { afterAll, expect, test } from 'vitest';
import { helpFor } from '../../src/demo/help.js';
import { readLine, valuesOf } from '../../src/demo/typing.js';
import { COMMANDS } from '../sandbox/setup.js';
import { startSandbox } from '../support/sandbox.js';

const BET = {
  name: 'bet',
  description: 'Bets',
  options: [
    { type: 3, name: 'stake', description: 'What for' },
    { type: 3, name: 'find', description: 'Whom', choices: [{ name: 'loser', value: 'loser' }] },
    { type: 8, name: 'role', description: 'Who may join' },
  ],
};
const sandbox = await startSandbox({ commands: [...COMMANDS, BET] });
afterAll(sandbox.stop);
const people = ['Ann', 'Mary', 'Mary Jane (2)'].map((name) => sandbox.addUser({ name }));
const [ann, mary, maryJane] = people;
const regulars = sandbox.addRole({ name: 'The Regulars' });
const mentionables = [...people, regulars];
const offered = sandbox.offeredCommands(ann, sandbox.addPlace());
const read = (text: string) => valuesOf(readLine(text, offered, mentionables), mentionables);
const autocomplete = async (_command, _option, typed) => [{ name: 'Lunch', value: `${typed}nch time` }];
const help = (text: string) => helpFor(text, { user: ann, offered, mentionables, autocomplete });

test.each([
  ['/poll open 3', { hours: 3 }],
  ['  /POLL   Open  3  ', { hours: 3 }],
  ['/poll open 3 SECRET @mary', { hours: 3, style: 'secret', owner: mary }],
  ['/poll open owner:@Mary Jane (2) 3', { hours: 3, owner: maryJane }],
  ['/poll open hours: 3 style:"Secret ballot"', { hours: 3, style: 'secret' }],
  ['/poll open 3 topic:“a: b”', { hours: 3, topic: 'a: b' }],
  [
    '/poll open 3 secret Ann fish and chips',
    { hours: 3, style: 'secret', owner: ann, topic: 'fish and chips' },
  ],
  ['/poll open three style:', { hours: 'three' }],
  ['/bet stake:buys lunch', { stake: 'buys lunch' }],
  [
    '/bet stake:the loser buys "a  pie" for @Ann find:loser',
    { stake: 'the loser buys "a  pie" for @Ann', find: 'loser' },
  ],
  ['/bet buys lunch: soup', { stake: 'buys lunch: soup' }],
  ['/bet "buys lunch" loser', { stake: 'buys lunch', find: 'loser' }],
  ['/bet role:@the regulars', { role: regulars }],
  ['/bet role:@Ann', { role: '@Ann' }],
])('%s', (text, values) => {
  expect(read(text)).toEqual(values);
});

test('a word too many, or an option given twice, is named', () => {
  expect(() => read('/hello there')).toThrow('/hello has no option left for “there”.');
  expect(() => read('/poll open hours:1 hours:2')).toThrow('hours is given twice.');
  expect(readLine('/hellothere', offered, people)).toBeUndefined();
});

test.each([
  ['/', ['/hello ', '/poll open ', '/bet '], true],
  ['/ope', ['/poll open '], true],
  ['/poll open ', [], true],
  ['/poll open 3', [], false],
  ['/poll open 3 ', ['style:', 'owner:', 'topic:'].map((name) => `/poll open 3 ${name}`), false],
  ['/poll open 3 own', ['/poll open 3 owner:'], false],
  ['/poll open 3 style:bal', ['/poll open 3 style:secret '], true],
  ['/poll open 3 owner:@mary', ['/poll open 3 owner:@Mary ', '/poll open 3 owner:@Mary Jane (2) '], false],
  ['/poll open 3 topic:lu', ['/poll open 3 topic:"lunch time" '], false],
  ['/bet stake:buys l', [], false],
  ['/bet role:', ['/bet role:@The Regulars '], true],
])('"%s" suggests %j', async (text, lines, unfinished) => {
  const offer = await help(text);
  expect(offer.suggestions.map((suggestion) => suggestion.text)).toEqual(lines);
  expect(offer.unfinished).toBe(unfinished);
});
