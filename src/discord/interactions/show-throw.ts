import { SECOND } from '../../base/time.js';
import type { GameUpdate } from '../../referee/actions/game-update.js';
import type { ThrowOutcome } from '../../referee/actions/group-throws.js';
import { isRefusal, type Refusal } from '../../referee/game/refusals.js';
import { isUsable } from '../../referee/game/tokens.js';
import { adoptPost, sendFollowUps } from '../delivery/follow-ups.js';
import { boardView } from '../views/board.js';
import { throwIsInView } from '../views/group.js';
import { refusalView } from '../views/refusal.js';
import type { Context, Handled } from './command.js';
import { letOtherCopyAnswer } from './other-copy.js';
import { show } from './show.js';

const REDRAW_INTERVAL = SECOND;

/** Tells a thrower privately what became of their throw. In a large group, that is nearly the only call it costs. */
export async function showThrow(context: Context, outcome: ThrowOutcome | Refusal): Handled {
  if (isRefusal(outcome)) return outcome;
  const { action, respond, localizer, boards, background, redrawSoon } = context;
  const { result, update, showsCommit, endedRound } = outcome;
  const reply = isRefusal(result) ? refusalView(localizer, result) : throwIsInView(localizer, result.move);

  if (update.answerOn) return show(context, update).then(() => respond.replyPrivately(reply));
  // The edit starts at once, to keep its place in the order of writes.
  if (showsCommit && endedRound) background.add(boards.edit(update));
  else if (showsCommit) redrawSoon(update.game.id, REDRAW_INTERVAL);
  try {
    if (isRefusal(result)) await letOtherCopyAnswer(result);
    // A group keeps no private boards, so a pressed one is brought up to date by its own press.
    if (action.pressed?.isPrivate) await respond.update(boardView(localizer, update.game));
    return await respond.replyPrivately(reply);
  } finally {
    // The pings follow this throw's answer, since its token works only once it has been answered.
    if (showsCommit) await sendFollowUps(context, endedRound ? await withLiveBoard(context, update) : update);
  }
}

/** Typed throws bring the board no new token, so a round that they end may need a new post. */
async function withLiveBoard(context: Context, update: GameUpdate): Promise<GameUpdate> {
  const { referee, action, webhook, localizerFor, log } = context;
  const { game } = update;
  if (isUsable(update.board, referee.now())) return update;
  try {
    const post = await webhook.followUp(action.token, boardView(localizerFor(game.language), game));
    await adoptPost(context, game.id, post, update);
    return post ? { ...update, board: post, lastPass: action.token } : update;
  } catch (err) {
    log.warn({ err }, 'A board could not be posted again. The game is not affected.');
    return update;
  }
}
