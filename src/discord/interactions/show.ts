import { setTimeout as sleep } from 'node:timers/promises';
import { RESTJSONErrorCodes } from 'discord.js';
import { SECOND } from '../../base/time.js';
import { kindOf } from '../../referee/actions/kinds.js';
import { lookAt, retractUnseen } from '../../referee/actions/play.js';
import type { Game } from '../../referee/documents/game.js';
import type { Outcome } from '../../referee/game/commit.js';
import type { Action } from '../../referee/game/referee.js';
import { isRefusal, type Refusal } from '../../referee/game/refusals.js';
import { drawPrivate, drawPublic, keyOfMessage, privateBoard, publicBoard } from '../delivery/boards.js';
import { hasCode } from '../delivery/responder.js';
import type { Posted } from '../delivery/webhook.js';
import { viewsOf } from '../views/board.js';
import { outcomeNotice } from '../views/notice.js';
import { refusalView } from '../views/refusal.js';
import type { Context, Handled } from './command.js';

// Every handler that acts on a game ends here. The commit has already marked the game's boards as dirty, so all
// that is left is to answer the interaction, which Discord wants within three seconds.

/** Long enough for another copy of the bot to have answered, and short enough to answer in its place. */
const WAIT_FOR_OTHER_COPY = SECOND;
/** A token this fresh outlasts the longest round. */
const TOKEN_IS_FRESH_FOR = 30 * SECOND;

/** Answers with the game as it was committed, and hands a refusal on for the router to word. */
export async function show(context: Context, ruling: Outcome | Refusal): Handled {
  if (isRefusal(ruling)) return ruling;
  const outcome = ruling.isRepeat ? await afterOtherCopy(context, ruling) : ruling;
  if (!outcome) return undefined;
  const { respond, localizer } = context;
  // Only groups and arenas have one: where hundreds press a board, each gets a private sentence instead of a redraw.
  const crowdReply = viewsOf(outcome.game).crowdReply?.(localizer, outcome);

  if (crowdReply && !boardNeedsThisPress(context, outcome)) {
    await respond.replyPrivately(crowdReply);
    return saveTokenForPings(context, outcome);
  }
  const posted = await answerWithBoard(context, outcome);
  if (posted.isPrivate && outcome.isNewGame) return undefined;
  saveTokenForPings(context, outcome);
  if (outcome.isRepeat && respond.wasRefusedAsDuplicate()) return undefined;
  const notice = crowdReply ?? outcomeNotice(localizer, outcome, { isOnBoard: posted.isPrivate });
  return notice && respond.replyPrivately(notice);
}

/** A new game gets a public board, a press redraws the board that was pressed, and a command gets a private one. */
function answerWithBoard(context: Context, outcome: Outcome): Promise<Posted> {
  const { pressed } = context.respond;
  // Where Discord would show a public board to this user alone, it is drawn as a private one.
  if (outcome.isNewGame && context.action.audience !== 'wouldBePrivate') return postNewGame(context, outcome);
  const isPressedBoard = pressed && (pressed.isPrivate || viewsOf(outcome.game).hasPublicBoard);
  if (!isPressedBoard) return postPrivateBoard(context, outcome);
  // A board in an archived thread cannot be edited, but a new message can still show the game.
  return redrawPressed(context, outcome, pressed).catch((error: unknown) => {
    if (!hasCode(error, RESTJSONErrorCodes.InvalidActionOnArchivedThread)) throw error;
    return postPrivateBoard(context, outcome);
  });
}

/** A game that nobody else can see is closed again, and its starter is told why. */
async function postNewGame(context: Context, outcome: Outcome): Promise<Posted> {
  const { referee, respond, localizer } = context;
  const posted = await postPublicBoard(context, outcome).catch(async (error: unknown) => {
    if (!outcome.isRepeat) await retractUnseen(referee, outcome);
    throw error;
  });
  if (!isUnseen(outcome, posted)) return posted;
  await retractUnseen(referee, outcome);
  await respond.editReply(posted.message, refusalView(localizer, { refused: 'madePrivate' }));
  return posted;
}

/** Answers with a new public board, which takes the place of the game's old one. */
export async function showAnew(context: Context, game: Game): Handled {
  const { isPrivate } = await postPublicBoard(context, { game });
  return isPrivate ? undefined : saveTokenForPings(context, { game });
}

async function postPublicBoard(context: Context, outcome: Outcome): Promise<Posted> {
  const { action, respond, receipts } = context;
  const { game, pings } = outcome;
  const posted = await respond.reply(drawPublic(context, game, pings));
  if (isUnseen(outcome, posted)) return posted;
  const board = posted.isPrivate
    ? privateBoard(context, posted.message, action)
    : publicBoard(context, posted.message);
  receipts.answered(game, board, { isShown: !respond.wasRefusedAsDuplicate() });
  return posted;
}

/** Discord can make a public answer private. A new game that needs other people is then of no use. */
function isUnseen({ game, isNewGame }: Outcome, { isPrivate }: Posted): boolean {
  return isPrivate && Boolean(isNewGame) && kindOf(game).pace(game) !== 'solo';
}

async function postPrivateBoard(context: Context, outcome: Outcome): Promise<Posted> {
  const { action, respond, loops, receipts } = context;
  const { game } = outcome;
  const older = game.privateBoards[action.userId];
  if (older && !outcome.isRepeat) loops.skipEdit(game, keyOfMessage(older));
  const posted = await respond
    .reply(drawPrivate(context, game, action, outcome), 'private')
    .catch((error: unknown) => {
      if (older) loops.forceEdit(game, privateBoard(context, older, action));
      throw error;
    });
  const board = privateBoard(context, posted.message, action);
  if (isInGamesChannel(action, game))
    receipts.answered(game, board, { isShown: !respond.wasRefusedAsDuplicate() });
  return posted;
}

async function redrawPressed(context: Context, outcome: Outcome, pressed: Posted): Promise<Posted> {
  const { action, respond, loops } = context;
  const { game } = outcome;
  const { message, isPrivate } = pressed;
  const board = isPrivate ? privateBoard(context, message, action, outcome) : publicBoard(context, message);
  await loops.answerPress(
    game,
    isInGamesChannel(action, game) ? board : { ...board, shownTo: 'nobody' },
    respond,
  );
  return pressed;
}

/** The interaction has been answered, so its token can now send the game's pings, if it gives nothing away. */
function saveTokenForPings(
  { action, options, respond, receipts }: Context,
  { game, stale, isRepeat }: Outcome,
): undefined {
  const kind = kindOf(game);
  if (kind.pace(game) === 'slow') receipts.told(game, [action.userId]);
  // Discord shows a command above its follow-ups, and `/rps throw` holds a move.
  const givesMoveAway =
    options.getString('move') !== undefined && (stale || isRepeat || kind.hiddenMove(game, action.userId));
  // Where Discord hides this user's answers, it would hide a follow-up of their token too.
  if (givesMoveAway || action.audience === 'wouldBePrivate' || !isInGamesChannel(action, game)) return;
  const gameId = kind.partOf?.(game) ?? game.id;
  receipts.canFollowUp(gameId, respond.token);
  receipts.canUseChannel(gameId, action.botMayPost);
}

/** A game can be given up from anywhere, and that must not draw its boards or its pings to another channel. */
function isInGamesChannel({ place }: Action, game: Game): boolean {
  return place.channelId === game.place.channelId;
}

/** In a crowd, a press costs one call. It draws the board only to keep that editable, or to show a missed round. */
function boardNeedsThisPress(
  { referee, respond: { pressed }, loops }: Context,
  { game, stale }: Outcome,
): boolean {
  if (!pressed) return false;
  const { board, version } = game;
  const [key, at] = [keyOfMessage(pressed.message), referee.now()];
  const isFresh = board !== null && keyOfMessage(board) === key && at < board.issuedAt + TOKEN_IS_FRESH_FOR;
  // `markShown` hands back the same object if the round has been shown already.
  const hasMissedRound =
    stale === 'old board' && kindOf(game).markShown(game, { userId: null, version, at }) !== game;
  return (!isFresh || hasMissedRound) && !loops.hasPress(key);
}

/**
 * During a deploy, two copies of the bot get every interaction. The one that committed it answers, and the
 * other answers a little later, in case the first has died. Discord refuses a second answer, which does no harm.
 */
async function afterOtherCopy({ referee, respond }: Context, repeat: Outcome): Promise<Outcome | undefined> {
  await sleep(WAIT_FOR_OTHER_COPY);
  const newest = await lookAt(referee, repeat.game.id);
  // After an answer that held the interaction open, this would post the other copy's board a second time.
  if (respond.hasAnswered()) return undefined;
  return isRefusal(newest) ? repeat : { ...repeat, game: newest.game };
}
