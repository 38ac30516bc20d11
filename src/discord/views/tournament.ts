import { type APIContainerComponent, bold, ComponentType, heading, strikethrough, subtext } from 'discord.js';
import type { PublicDuel, PublicTournament } from '../../referee/game/public-game.js';
import { type Bout, championOf, earnsTitle, type RunningBout, runningBouts } from '../../rules/bracket.js';
import { formatScore } from '../../rules/match.js';
import { emojiOf } from '../../rules/variants.js';
import { BUTTONS } from './buttons.js';
import { nameOf, tournamentHeading } from './lobby.js';
import type { Localizer } from './localizer.js';
import { button, COLOURS, container, countdown, divider, joinWithDots, moveButtons, text } from './parts.js';

/** How to show the player who has this seed. */
type Name = (seed: number) => string;

/** Each stage is one text display. With 32 players it must stay within Discord's 4,000 characters in every language. */
export function bracketContainer(localizer: Localizer, game: PublicTournament): APIContainerComponent {
  const { t } = localizer;
  const { id, phase, bracket } = game;
  const name: Name = (seed) => {
    const player = nameOf(localizer, game.entrants[seed]);
    return bracket.left.includes(seed) ? strikethrough(player) : player;
  };
  const playing = phase === 'playing';
  const stages = bracket.stages.map((stage, index) =>
    text(...stageLines(localizer, stage, name, playing && index === bracket.stages.length - 1)),
  );
  const header = tournamentHeading(localizer, game);
  if (!playing) {
    const colour = phase === 'over' ? COLOURS.won : COLOURS.quiet;
    return container(colour, header, ...stages, divider(), text(...closingLines(localizer, game, name)));
  }
  const cancel = button(BUTTONS.lobby.id(id, 'cancel'), t('buttons.cancel'));
  const newestRound = Math.max(...runningBouts(bracket).map(({ duel }) => duel.openedIn));
  return container(
    COLOURS.playing,
    // Far from the moves, since a slip of an admin's thumb would end everyone's tournament.
    { type: ComponentType.Section, components: [header], accessory: cancel },
    ...stages,
    divider(),
    moveButtons(localizer, id, newestRound, game.variant),
    text(subtext(t('tournament.legend'))),
  );
}

function stageLines(
  localizer: Localizer,
  stage: readonly Bout<PublicDuel>[],
  name: Name,
  isLive: boolean,
): string[] {
  const { t } = localizer;
  const byes = stage.flatMap((bout) => (bout.state === 'walkover' ? [name(bout.winner)] : []));
  const bouts = stage.flatMap((bout) => {
    if (bout.state === 'walkover') return [];
    const [first, second] = [name(bout.seeds[0]), name(bout.seeds[1])];
    if (bout.state === 'running') {
      return isLive
        ? runningLines(localizer, bout, name)
        : [`${first} ${formatScore(bout.duel.match.score)} ${second}`];
    }
    const result =
      bout.winner === bout.seeds[0]
        ? `🏅 ${bold(first)} ${formatScore(bout.score)} ${strikethrough(second)}`
        : `${strikethrough(first)} ${formatScore(bout.score)} ${bold(second)} 🏅`;
    // Two lines, as while it ran, so that the buttons stay put for those still playing.
    return isLive ? [result, subtext(t('tournament.advances', { player: name(bout.winner) }))] : [result];
  });
  return [
    heading(stageName(localizer, stage.length), 3),
    ...bouts,
    ...(byes.length > 0 ? [subtext(t('tournament.byes', { players: byes.join(' ') }))] : []),
  ];
}

function runningLines({ t }: Localizer, { seeds, duel }: RunningBout<PublicDuel>, name: Name): string[] {
  const { match, moved, deadline } = duel;
  const [first, second] = moved.map((hasMoved) => (hasMoved ? '✅' : '⏳'));
  const lastMoves = match.recent.at(-1)?.map(emojiOf);
  return [
    `${first} ${name(seeds[0])} ${bold(formatScore(match.score))} ${name(seeds[1])} ${second}`,
    subtext(
      joinWithDots(
        t('board.round', { round: match.rounds + 1 }),
        lastMoves?.join(''),
        `⏱️ ${countdown(deadline)}`,
      ),
    ),
  ];
}

function stageName({ t }: Localizer, bouts: number): string {
  if (bouts === 1) return t('tournament.final');
  if (bouts === 2) return t('tournament.semifinals');
  return bouts === 4 ? t('tournament.quarterfinals') : t('tournament.roundOf', { players: bouts * 2 });
}

function closingLines({ t }: Localizer, { phase, bracket }: PublicTournament, name: Name): string[] {
  if (phase !== 'over') return [t('tournament.cancelled')];
  const champion = championOf(bracket);
  if (champion === undefined) return [t('tournament.noWinner')];
  const won = heading(`🏆 ${t('tournament.won', { player: name(champion) })}`, 3);
  return earnsTitle(bracket, champion) ? [won] : [won, subtext(t('tournament.noTitle'))];
}
