import { expect, test } from 'vitest';
import { SECOND } from '../../src/base/time.js';
import { translator } from '../../src/text/translate.js';
import { startWorld } from '../support/world.js';
import { UNWORDED } from '../text/sentences.js';

async function startMixedWorld() {
  const world = await startWorld();
  return {
    ...world,
    dora: world.addPerson('Dora', { locale: 'de' }),
    fleur: world.addPerson('Fleur', { locale: 'fr' }),
    sol: world.addPerson('Sol', { locale: 'es-419' }),
  };
}

test.each([
  ['en-GB', 'Paper', 'Congratulations! You won!', '1 win, 0 losses', 'How to play'],
  ['es-419', 'Papel', '¡Felicidades! ¡Ganaste!', '1 victoria, 0 derrotas', 'Cómo se juega'],
  ['pt-BR', 'Papel', 'Parabéns! Você venceu!', '1 vitória, 0 derrotas', 'Como jogar'],
  ['lt', 'Paper', 'Congratulations! You won!', '1 win, 0 losses', 'How to play'],
])('a player whose Discord is in %s gets the nearest language', async (locale, paper, won, record, howTo) => {
  const player = (await startWorld()).addPerson('Pat', { locale });

  const board = await player.run('start', { points: 1 });
  const opening = board.text;
  await player.press(board, paper);
  const score = await player.run('score');
  const rules = await player.run('rules');

  expect(board.text).toContain(won);
  expect(score.text).toContain(record);
  expect(rules.text).toContain(howTo);
  expect([opening, board.text, score.text, rules.text].join('\n')).not.toMatch(UNWORDED);
});

test("a board keeps its starter's language whoever presses, and private replies follow each user", async () => {
  const { dora, fleur, sol } = await startMixedWorld();
  const board = await dora.run('challenge', { opponent: fleur.user, points: 1 });

  await fleur.press(board, 'Annehmen');
  const refusal = await sol.press(board, 'Stein');
  const copy = await fleur.run('throw', { move: 'feuille' });

  expect(refusal).toMatchObject({ private: true, text: expect.stringContaining('Esta partida no es tuya.') });
  expect(copy).toMatchObject({ private: true, text: expect.stringContaining('Tu as choisi la feuille.') });
  expect(copy.buttons).toEqual(['Pierre', 'Feuille', 'Ciseaux']);
  expect(board.text).toContain(`Warten auf ${dora.mention}`);
  expect(board.buttons).toEqual(['Stein', 'Papier', 'Schere']);
});

test('a press on a private copy redraws each board in its own language', async () => {
  const { dora, fleur } = await startMixedWorld();
  const board = await dora.run('challenge', { opponent: fleur.user, points: 2 });
  await fleur.press(board, 'Annehmen');
  await dora.press(board, 'Stein');
  const copy = await fleur.run('throw', { move: 'feuille' });

  await dora.press(board, 'Stein');
  await fleur.press(copy, 'Feuille');

  expect(copy.text).toContain(`${fleur.mention} remporte la partie`);
  expect(board.text).toContain(`${fleur.mention} gewinnt das Spiel!`);
});

test("a reposted board and a reminder keep the game's language", async () => {
  const { dora, fleur, wait } = await startMixedWorld();
  const first = await dora.run('challenge', { opponent: fleur.user });
  await fleur.press(first, 'Annehmen');
  await dora.press(first, 'Stein');

  const second = await fleur.run('board');
  await wait(210 * SECOND);

  expect(first.text).toContain('Dieses Spielfeld ist umgezogen');
  expect(second.text).toContain('Runde 1');
  expect(fleur.pings().at(-1)).toContain(translator('de')('pings.yourMove', { players: fleur.mention }));
});

test("a tournament keeps its host's language", async () => {
  const { dora, fleur, sol, latest } = await startMixedWorld();
  const lobby = await sol.run('tournament');

  await dora.press(lobby, 'Unirse');
  await fleur.press(lobby, 'Unirse');
  expect(lobby.text).toContain('Participantes: 3 de 32');
  await sol.press(lobby, 'Empezar');
  const bracket = latest();
  await fleur.press(bracket, 'Piedra');

  expect(bracket.text).toContain('Semifinales');
  expect(bracket.buttons).toEqual([
    'Piedra',
    'Papel',
    'Tijera',
    translator('es-ES')('buttons.cancelTournament'),
  ]);
});

test("the server's language rules new public messages, and leaves private ones and running games alone", async () => {
  const { mod, dora, fleur, sol } = await startMixedWorld();
  const running = await dora.run('start', { points: 2 });

  const settings = await mod.admin('settings', { language: 'pt-BR' });
  await dora.press(running, 'Papier');

  expect(settings.text).toContain('Language: Português do Brasil');
  expect(running.text).toContain('Runde 2');
  expect((await fleur.run('start', { points: 1 })).buttons).toEqual([
    'Pedra',
    'Papel',
    'Tesoura',
    'Verificar',
  ]);
  expect((await fleur.run('score')).text).toContain('0 vitórias, 0 derrotas');
  expect((await fleur.run('leaderboard')).text).toContain('Ninguém tem pontuação ainda.');
  expect((await fleur.run('rules')).text).toContain('Comment jouer');

  await mod.admin('settings', { language: 'default' });
  expect((await sol.run('start', { points: 1 })).buttons).toEqual(['Piedra', 'Papel', 'Tijera', 'Verificar']);
});
