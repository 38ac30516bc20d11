import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { runCli, spawnCli } from '../support/process.js';

const TYPED = '2\nPAPEr\nscisor\n paper \npaper\npaper\n';
const SHOWN = `Points to win: Rock, paper, or scissors? The computer chose rock, so you win! (1-0)
Rock, paper, or scissors? Please choose 'rock', 'paper', or 'scissors'!
Rock, paper, or scissors? The computer chose paper, so it's a tie. (1-0)
Rock, paper, or scissors? The computer chose scissors, so you lose. (1-1)
Rock, paper, or scissors? The computer chose rock, so you win! (2-1)
Congratulations! You won!
`;
const FROM_WINDOWS = `\uFEFF${TYPED.replaceAll('\n', '\r\n')}`;

test.each([
  ['no last line break', TYPED.trimEnd()],
  ['a byte-order mark and CRLF', FROM_WINDOWS],
  ['UTF-16', Buffer.from(FROM_WINDOWS, 'utf16le')],
])('play prints its fixed wording for piped input with %s', async (_, input) => {
  expect(await runCli(['play', '--testing'], { input })).toEqual({ status: 0, stdout: SHOWN, stderr: '' });
});

test('play ends with the match, though its input stays open', async () => {
  const game = spawnCli(['play', '--computer-moves', 'rock,paper,scissors']);
  game.child.stdin.write(TYPED);

  expect(await game.ended).toEqual({ status: 0, stdout: SHOWN, stderr: '' });
});

test('easy names its habit on stderr, which leaves stdout as scripts know it', async () => {
  const input = `1\n${'rock\npaper\npaper\nscissors\n'.repeat(50)}`;
  const { stdout, stderr } = await runCli(['play', '--difficulty', 'easy'], { input });

  expect(stdout).toMatch(/(You won!|next time!)\n$/);
  expect(stderr).toMatch(/^The computer’s habit was to .*\n$/);
});

test('spock does not pause in a pipe', async () => {
  // With pauses, these twenty throws would outlast the test.
  const input = `${'1\n0\n'.repeat(19)}1\n1\n`;
  const { status, stdout } = await runCli(['spock', '--testing'], { input });

  expect(status).toBe(0);
  expect(stdout.match(/Paper disproves Spock\./g)).toHaveLength(4);
});

test.each(['play', 'spock'])('%s says so when its input ends early', async (game) => {
  expect(await runCli([game], { input: '3\n' })).toMatchObject({
    status: 1,
    stderr: 'The input ended before the game did.\n',
  });
});

test('Ctrl-C ends a game with one line', async ({ skip }) => {
  skip(process.platform === 'win32', 'Windows cannot send a signal to a child');
  const game = spawnCli(['play']);
  await game.printed(/Points to win: /);

  expect(await game.stop('SIGINT')).toMatchObject({ status: 130, stderr: 'The game was interrupted.\n' });
});

test.each([
  ['play --computer-moves rock,spock', /--computer-moves .* "spock"/],
  ['play --variant chess', /classic, rpsls/],
  ['spock --difficulty cruel', /random, easy, hard/],
  ['demo --port 65536', /up to 65535/],
])('%s is refused in one line', async (command, reason) => {
  const { status, stdout, stderr } = await runCli(command.split(' '));

  expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
  expect(stderr.trimEnd().split('\n')).toEqual([expect.stringMatching(reason)]);
});

test('--version and --help', async () => {
  const [version, help] = await Promise.all([runCli(['--version']), runCli(['--help'])]);

  expect(version.stdout).toBe(`${manifest.version}\n`);
  expect(help.stdout.match(/^ {2}[a-z]+/gm).join('')).toBe(
    '  start  demo  play  spock  doctor  backup  restore  erase  help',
  );
});
