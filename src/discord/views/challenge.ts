import { type APIContainerComponent, ButtonStyle, heading, subtext, userMention } from 'discord.js';
import type { PublicMatch } from '../../referee/game/public-game.js';
import { BUTTONS } from './buttons.js';
import { rematchRow } from './ending.js';
import type { Localizer } from './localizer.js';
import type { PlainMessage } from './message.js';
import { button, COLOURS, container, countdown, type Row, row, termsLine, text } from './parts.js';
import { noticeLine, type Viewer } from './viewer.js';

export function challengeContainer(
  localizer: Localizer,
  game: PublicMatch,
  viewer?: Viewer,
): APIContainerComponent {
  const { t } = localizer;
  const { phase, duel } = game;
  const terms = termsLine(localizer, duel.match);
  const notice = noticeLine(localizer, viewer);
  if (phase === 'declined' || phase === 'withdrawn' || phase === 'lapsed') {
    const ending = text(terms, t(`challenge.${phase}`, namesOf(game)), notice);
    return container(COLOURS.quiet, ending, phase === 'lapsed' && rematchRow(localizer, game));
  }
  return container(
    COLOURS.waiting,
    text(terms, heading(headline(localizer, game), 3), deadlineLine(localizer, game), notice),
    answerRow(localizer, game),
  );
}

/** The headline comes first, since a phone's notification shows the start of the text. */
export function challengePing(
  localizer: Localizer,
  game: PublicMatch,
  pings: readonly string[],
): PlainMessage {
  const lines = [
    headline(localizer, game),
    termsLine(localizer, game.duel.match),
    deadlineLine(localizer, game),
  ];
  return { content: text(...lines).content, pings, components: [answerRow(localizer, game)] };
}

function headline({ t }: Localizer, game: PublicMatch): string {
  return `⚔️ ${t(game.opponentId ? 'challenge.direct' : 'challenge.open', namesOf(game))}`;
}

function deadlineLine({ t }: Localizer, { duel }: PublicMatch): string {
  return subtext(countdown(duel.deadline, t('challenge.deadline')));
}

function answerRow({ t }: Localizer, { id, opponentId }: PublicMatch): Row {
  return row(
    button(BUTTONS.answer.id(id, 'accept'), t('buttons.accept'), ButtonStyle.Success),
    opponentId !== null && button(BUTTONS.answer.id(id, 'decline'), t('buttons.decline'), ButtonStyle.Danger),
    button(BUTTONS.answer.id(id, 'withdraw'), t('buttons.withdraw')),
  );
}

function namesOf({ challengerId, opponentId }: PublicMatch): { challenger: string; opponent: string } {
  return { challenger: userMention(challengerId), opponent: opponentId ? userMention(opponentId) : '' };
}
