import { type APIContainerComponent, ComponentType } from 'discord.js';
import type { PublicDuel, PublicTournament } from '../../referee/game/public-game.js';
import { type Bout, championOf, earnsTitle, type RunningBout, runningBouts } from '../../rules/bracket.js';
import { formatScore } from '../../rules/match.js';
import { BUTTONS } from './buttons.js';
import { nameOf, tournamentHeading } from './lobby.js';
import type { Localizer } from './localizer.js';
import {
  button,
  COLOURS,
  card,
  countdown,
  divider,
  dotted,
  EMOJI,
  moveButtons,
  small,
  text,
} from './parts.js';

type Name = (seed: number) => string;

/** A text block a stage. With 32 players it must stay within Discord's 4,000 characters in every language. */
export function bracketCard(localizer: Localizer, game: PublicTournament): APIContainerComponent {
  const { t } = localizer;
  const { id, phase, bracket } = game;
  const name: Name = (seed) => {
    const player = nameOf(localizer, game.entrants[seed]);
    return bracket.left.includes(seed) ? `~~${player}~~` : player;
  };
  const playing = phase === 'playing';
  const stages = bracket.stages.map((stage, index) =>
    text(...stageLines(localizer, stage, name, playing && index === bracket.stages.length - 1)),
  );
  const heading = tournamentHeading(localizer, game);
  if (!playing) {
    const colour = phase === 'over' ? COLOURS.won : COLOURS.quiet;
    return card(colour, heading, ...stages, divider(), text(...closingLines(localizer, game, name)));
  }
  const cancel = button(BUTTONS.lobby.id(id, 'cancel'), t('buttons.cancel'));
  const newestRound = Math.max(...runningBouts(bracket).map(({ duel }) => duel.openedIn));
  return card(
    COLOURS.playing,
    // Far from the moves, since a slip of an admin's thumb would end everyone's tournament.
    { type: ComponentType.Section, components: [heading], accessory: cancel },
    ...stages,
    divider(),
    moveButtons(localizer, id, newestRound, game.variant),
    text(small(t('tournament.legend'))),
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
        ? `🏅 **${first}** ${formatScore(bout.score)} ~~${second}~~`
        : `~~${first}~~ ${formatScore(bout.score)} **${second}** 🏅`;
    // Two lines, as while it ran, so that the buttons stay put for those still playing.
    return isLive ? [result, small(t('tournament.advances', { player: name(bout.winner) }))] : [result];
  });
  return [
    `### ${stageName(localizer, stage.length)}`,
    ...bouts,
    ...(byes.length > 0 ? [small(t('tournament.byes', { players: byes.join(' ') }))] : []),
  ];
}

function runningLines({ t }: Localizer, { seeds, duel }: RunningBout<PublicDuel>, name: Name): string[] {
  const { match, moved, deadline } = duel;
  const [first, second] = moved.map((hasMoved) => (hasMoved ? '✅' : '⏳'));
  const lastMoves = match.recent.at(-1)?.map((move) => EMOJI[move]);
  return [
    `${first} ${name(seeds[0])} **${formatScore(match.score)}** ${name(seeds[1])} ${second}`,
    small(
      dotted(t('board.round', { round: match.rounds + 1 }), lastMoves?.join(''), `⏱️ ${countdown(deadline)}`),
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
  const won = `### 🏆 ${t('tournament.won', { player: name(champion) })}`;
  return earnsTitle(bracket, champion) ? [won] : [won, small(t('tournament.noTitle'))];
}
