import { ButtonStyle, heading, subtext, userMention } from 'discord.js';
import type { PublicMatch } from '../../referee/game/public-game.js';
import { BUTTONS } from './buttons.js';
import { rematchRow } from './ending.js';
import { type NewsToWord, noticeLine, statusLine, type Viewer } from './game-views.js';
import type { Localizer } from './localizer.js';
import type { PlainMessage } from './message.js';
import { button, type Container, container, countdown, moveButtons, type Row, row, text } from './parts.js';
import { resultView, withLink } from './pings.js';
import { matchTerms, stakeLine } from './terms.js';

export function challengeContainer(localizer: Localizer, game: PublicMatch, viewer?: Viewer): Container {
  const { t } = localizer;
  const { phase, slow, stake, challengerId } = game;
  if (phase !== 'challenge') {
    const ending = text(
      closedLine(localizer, game),
      stakeLine(localizer, stake),
      matchTerms(localizer, game),
      noticeLine(localizer, viewer),
    );
    return container(localizer.colours.quiet, ending, phase === 'lapsed' && rematchRow(localizer, game));
  }
  const isOwn = viewer?.userId === challengerId;
  const title = isOwn
    ? `⚔️ ${t(game.opponentId ? 'challenge.own' : 'choose.openChallenge', namesOf(game))}`
    : headline(localizer, game);
  const status = viewer && (slow ? statusLine : noticeLine)(localizer, viewer);
  const lines = text(heading(title, 3), ...detailLines(localizer, game), status);
  return container(localizer.colours.waiting, lines, ...answerRows(localizer, game, viewer));
}

export function challengeResultView(localizer: Localizer, game: PublicMatch, news: NewsToWord): PlainMessage {
  const again = game.phase === 'lapsed' && rematchRow(localizer, game);
  return resultView(localizer, news, [withLink(closedLine(localizer, game), news)], again);
}

function closedLine({ t }: Localizer, game: PublicMatch): string {
  const { phase, endedByBan } = game;
  if (endedByBan) return t('challenge.removed', namesOf(game));
  return t(`challenge.${phase === 'declined' || phase === 'lapsed' ? phase : 'withdrawn'}`, namesOf(game));
}

/** The headline comes first, since a phone's notification shows the start of the text. */
export function challengePing(
  localizer: Localizer,
  game: PublicMatch,
  pings: readonly string[],
): PlainMessage {
  const { content } = text(headline(localizer, game), ...detailLines(localizer, game));
  return { content, pings, components: answerRows(localizer, game) };
}

function headline({ t }: Localizer, game: PublicMatch): string {
  return `⚔️ ${t(game.opponentId ? 'challenge.direct' : 'challenge.open', namesOf(game))}`;
}

function detailLines(localizer: Localizer, game: PublicMatch): (string | null)[] {
  const { t } = localizer;
  const { duel, slow, stake, opponentId } = game;
  const names = namesOf(game);
  return [
    matchTerms(localizer, game),
    stakeLine(localizer, stake),
    slow && (duel.moved[0] ? `🔒 ${t('slow.sealed', names)}` : t('slow.unsealed', names)),
    slow && t(opponentId ? 'slow.accepts' : 'slow.anyoneAccepts', names),
    subtext(countdown(duel.deadline, t('challenge.deadline'))),
  ];
}

/** A slow challenge has no Accept, since the opponent's first move accepts it. A private board has only its owner's answers. */
function answerRows(localizer: Localizer, game: PublicMatch, viewer?: Viewer): Row[] {
  const { t } = localizer;
  const { id, challengerId, opponentId, slow, duel } = game;
  const isOwn = viewer?.userId === challengerId;
  const answers = row(
    !isOwn && !slow && button(BUTTONS.answer.id(id, 'accept'), t('buttons.accept'), ButtonStyle.Success),
    !isOwn &&
      opponentId !== null &&
      button(BUTTONS.answer.id(id, 'decline'), t('buttons.decline'), ButtonStyle.Danger),
    (isOwn || !viewer) && button(BUTTONS.answer.id(id, 'withdraw'), t('buttons.withdraw')),
  );
  const moves = slow ? [moveButtons(localizer, id, duel.openedIn, duel.match.variant)] : [];
  return answers.components.length > 0 ? [...moves, answers] : moves;
}

function namesOf({ challengerId, opponentId }: PublicMatch): { challenger: string; opponent: string } {
  return { challenger: userMention(challengerId), opponent: opponentId ? userMention(opponentId) : '' };
}
