const either = (words: readonly string[]): string =>
  new Intl.ListFormat('en', { type: 'disjunction' }).format(words);

/** Scripts compare the wording of `play` byte for byte. */
export const PLAY = {
  points: 'Points to win: ',
  badPoints: (most: number): string => `Please enter a whole number from 1 to ${most}!`,
  move: (moves: readonly string[]): string =>
    `${either(moves).replace(/^./, (first) => first.toUpperCase())}? `,
  badMove: (moves: readonly string[]): string => `Please choose ${either(moves.map((move) => `'${move}'`))}!`,
};

export const SPOCK = {
  greeting: 'Welcome to rock, paper, scissors, lizard, Spock, the game by Sam Kass and Karen Bryla!',
  playerFirst: [
    'The coin says that you choose first.',
    'Heads! You go first.',
    'You won the toss, so you lead.',
    'The coin rolls your way: you start.',
    'Humans first, says the coin.',
  ],
  computerFirst: [
    'The coin says that the computer chooses first.',
    'Tails! The computer goes first.',
    'The computer won the toss, so it leads.',
    'The coin rolls away from you: the computer starts.',
    'Machines first, says the coin.',
  ],
  thinking: 'The computer is thinking...',
  wait: 'Please wait while the computer chooses...',
  chosen: 'The computer has chosen.',
  move: 'Your move: ',
  confirmed: (label: string): string => `You chose ${label}.`,
  reveal: (mine: string, theirs: string): string => `You played ${mine}, and the computer played ${theirs}.`,
  quips: {
    win: [
      'Nicely read!',
      'The computer never saw that coming.',
      'One for humankind.',
      'Flawless logic.',
      'The computer wants a recount.',
    ],
    loss: [
      'The computer hums smugly.',
      'Outguessed this time.',
      'One for the machines.',
      'That one stung.',
      'A bold choice, but no.',
    ],
    tie: [
      'Great minds think alike.',
      'A perfect stand-off.',
      'Are you two related?',
      'Nobody blinked.',
      'Like looking in a mirror.',
    ],
  },
  outcomes: { win: 'You win!', loss: 'You lose.', tie: "It's a draw." },
  again: 'Play again?',
  yes: 'Yes',
  no: 'No',
  answer: 'Your answer: ',
  goodbye: 'Goodbye! Live long and prosper.',
};

export const MENU = {
  entry: (key: number, label: string): string => `${key}: ${label}`,
  empty: 'Input error: nothing was entered.',
  tooLong: 'Input error: enter only one character.',
  unlisted: 'Input error: that character is not on the menu.',
};

export const ENDINGS = {
  noInput: 'The input ended before the game did.',
  interrupted: 'The game was interrupted.',
};
