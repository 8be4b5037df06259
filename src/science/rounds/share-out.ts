import { InputError } from '../input-error.js';
import type { Random } from '../stats/random.js';

/** How many annotators are weighed for each seat. More would even out the pairs little further. */
const CANDIDATES = 24;

/**
 * For each annotator, the indices of their items, in a random order of their own. Loads differ by at most one, and
 * every two annotators share about equally many items, so that each pair's agreement can be measured.
 */
export function shareOut(itemCount: number, annotatorCount: number, labelsPerItem: number, random: Random): number[][] {
  if (!Number.isInteger(labelsPerItem) || labelsPerItem < 1 || labelsPerItem > annotatorCount) {
    const rule = `An item needs from 1 label to as many as there are annotators (${annotatorCount})`;
    throw new InputError('invalid-input', `${rule}, not ${labelsPerItem}.`);
  }
  // Where most annotators label each item, it is as fair and less work to draw those who do not.
  const drawsAbsent = labelsPerItem > annotatorCount / 2;
  const teams = new Teams(annotatorCount, random);
  const items = Array.from({ length: itemCount }, (_, item) => item);
  const drawn = Array.from({ length: annotatorCount }, (): number[] => []);
  // Shuffled, or the even turns would follow the order of the items.
  for (const item of random.shuffled(items)) {
    const team = teams.draw(drawsAbsent ? annotatorCount - labelsPerItem : labelsPerItem);
    for (const annotator of team) drawn[annotator].push(item);
  }
  return drawn.map((own) => random.shuffled(drawsAbsent ? without(items, own) : own));
}

function without(items: number[], unwanted: number[]): number[] {
  const isUnwanted = new Uint8Array(items.length);
  for (const item of unwanted) isUnwanted[item] = 1;
  return items.filter((item) => !isUnwanted[item]);
}

/** Nobody gets another turn until all have had theirs. Among those who wait, strangers to the team go first. */
class Teams {
  private waiting: number[] = [];
  private readonly everyone: number[];
  private readonly meetings: Int32Array[];

  constructor(
    annotatorCount: number,
    private readonly random: Random,
  ) {
    this.everyone = Array.from({ length: annotatorCount }, (_, annotator) => annotator);
    this.meetings = this.everyone.map(() => new Int32Array(annotatorCount));
  }

  draw(size: number): number[] {
    const team: number[] = [];
    let waitingInTeam: number[] = [];
    while (team.length < size) {
      if (this.waiting.length === 0) {
        waitingInTeam = [...team];
        this.waiting = this.random.shuffled(without(this.everyone, team));
      }
      const newcomer = this.takeStrangerTo(team);
      for (const member of team) this.meetings[member][newcomer] = ++this.meetings[newcomer][member];
      team.push(newcomer);
    }
    this.waiting.unshift(...waitingInTeam);
    return team;
  }

  private takeStrangerTo(team: number[]): number {
    const { waiting } = this;
    let best = 0;
    let fewest = Infinity;
    for (let at = waiting.length - 1; at >= Math.max(0, waiting.length - CANDIDATES) && fewest > 0; at--) {
      const meetingsWith = this.meetings[waiting[at]];
      let meetings = 0;
      for (const member of team) meetings += meetingsWith[member];
      if (meetings >= fewest) continue;
      best = at;
      fewest = meetings;
    }
    const stranger = waiting[best];
    waiting[best] = waiting[waiting.length - 1];
    waiting.pop();
    return stranger;
  }
}
