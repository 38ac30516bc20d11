import { type APIContainerComponent, ButtonStyle, heading, subtext, userMention } from 'discord.js';
import type { PublicMatch } from '../../referee/game/public-game.js';
import { BUTTONS } from './buttons.js';
import { rematchRow } from './ending.js';
import { noticeLine, statusLine, type Viewer } from './game-views.js';
import type { Localizer } from './localizer.js';
import type { PlainMessage } from './message.js';
import { button, COLOURS, container, countdown, moveButtons, type Row, row, text } from './parts.js';
import { matchTerms, stakeLine } from './terms.js';

export function challengeContainer(
  localizer: Localizer,
  game: PublicMatch,
  viewer?: Viewer,
): APIContainerComponent {
  const { t } = localizer;
  const { phase, slow, stake } = game;
  const terms = matchTerms(localizer, game);
  if (phase === 'declined' || phase === 'withdrawn' || phase === 'lapsed') {
    const ending = text(
      terms,
      t(`challenge.${phase}`, namesOf(game)),
      stakeLine(localizer, stake),
      noticeLine(localizer, viewer),
    );
    return container(COLOURS.quiet, ending, phase === 'lapsed' && rematchRow(localizer, game));
  }
  const status = viewer && (slow ? statusLine : noticeLine)(localizer, viewer);
  const lines = text(terms, heading(headline(localizer, game), 3), ...detailLines(localizer, game), status);
  return container(COLOURS.waiting, lines, ...answerRows(localizer, game));
}

/** The headline comes first, since a phone's notification shows the start of the text. */
export function challengePing(
  localizer: Localizer,
  game: PublicMatch,
  pings: readonly string[],
): PlainMessage {
  const { content } = text(
    headline(localizer, game),
    matchTerms(localizer, game),
    ...detailLines(localizer, game),
  );
  return { content, pings, components: answerRows(localizer, game) };
}

function headline({ t }: Localizer, game: PublicMatch): string {
  return `⚔️ ${t(game.opponentId ? 'challenge.direct' : 'challenge.open', namesOf(game))}`;
}

function detailLines(localizer: Localizer, { duel, slow, stake }: PublicMatch): (string | null)[] {
  const { t } = localizer;
  return [
    stakeLine(localizer, stake),
    slow && (duel.moved[0] ? `🔒 ${t('slow.sealed')}` : t('slow.unsealed')),
    subtext(countdown(duel.deadline, t('challenge.deadline'))),
  ];
}

/** A slow challenge has no Accept, since the opponent's first move accepts it. */
function answerRows(localizer: Localizer, { id, opponentId, slow, duel }: PublicMatch): Row[] {
  const { t } = localizer;
  const answers = row(
    !slow && button(BUTTONS.answer.id(id, 'accept'), t('buttons.accept'), ButtonStyle.Success),
    opponentId !== null && button(BUTTONS.answer.id(id, 'decline'), t('buttons.decline'), ButtonStyle.Danger),
    button(BUTTONS.answer.id(id, 'withdraw'), t('buttons.withdraw')),
  );
  return slow ? [answers, moveButtons(localizer, id, duel.openedIn, duel.match.variant)] : [answers];
}

function namesOf({ challengerId, opponentId }: PublicMatch): { challenger: string; opponent: string } {
  return { challenger: userMention(challengerId), opponent: opponentId ? userMention(opponentId) : '' };
}
