import { ButtonStyle, channelMention, inlineCode } from 'discord.js';
import type { Refusal } from '../../referee/game/refusals.js';
import { movesOf } from '../../rules/variants.js';
import { moveInSentence } from '../../text/game-words.js';
import { BUTTONS } from './buttons.js';
import { giveUpButton } from './choose-game.js';
import type { Localizer } from './localizer.js';
import type { Message } from './message.js';
import { cutToFit } from './names.js';
import { button, countdown, moveName, row, section, text } from './parts.js';
import { plainText } from './plain-text.js';

const LONGEST_REASON = 1000;

export function refusalView(localizer: Localizer, refusal: Refusal): Message {
  const { t } = localizer;
  const sentence = text(refusalSentence(localizer, refusal));
  if (refusal.refused === 'tooMany') {
    // A channel may be deleted or forgotten, so its game can be given up from here.
    const games = refusal.live.map(({ gameId, channelId, solo, phase }) =>
      section(`${solo ? '🤖' : '⚔️'} ${channelMention(channelId)}`, giveUpButton(localizer, gameId, phase)),
    );
    return { components: [sentence, ...games] };
  }
  if (!('inTheWay' in refusal)) return { components: [sentence] };
  const { gameId, phase } = refusal.inTheWay;
  const choices = row(
    button(BUTTONS.resume.id(gameId), t('buttons.resume'), ButtonStyle.Primary),
    refusal.refused !== 'busyGroup' && giveUpButton(localizer, gameId, phase),
  );
  return { components: [sentence, choices] };
}

function refusalSentence(localizer: Localizer, refusal: Refusal): string {
  const { t, commands } = localizer;
  switch (refusal.refused) {
    case 'alreadyMoved':
      return t('refusals.alreadyMoved', { move: moveInSentence(t, refusal.move) });
    case 'unknownMove':
      return t('refusals.unknownMove', {
        moves: localizer.list(movesOf(refusal.variant).map((move) => moveName(localizer, move))),
      });
    case 'manyUnplayed':
    case 'claimTooSoon':
      return `${t(`refusals.${refusal.refused}`)}\n${countdown(refusal.retryAt, t('refusals.tryAgain'))}`;
    case 'beforeStart':
      return plainText(cutToFit(refusal.reason ?? '', LONGEST_REASON)) || t('notices.failed');
    case 'badOption':
      return t('refusals.badOption', { option: inlineCode(refusal.option) });
    case 'tooMany':
      return t('refusals.tooMany', { limit: refusal.live.length });
    case 'lobbyFull':
    case 'groupFull':
    case 'arenaFull':
    case 'tooFew':
      return t(`refusals.${refusal.refused}`, { ...commands, limit: refusal.limit });
    default:
      return t(`refusals.${refusal.refused}`, commands);
  }
}
