import type { Tape } from '../tracker-format.js';

/** Exports repeat on every row what it belongs to. This tells the tape only of changes, and its owner just before. */
export class Scene {
  private participant?: string;
  private session?: string;
  private trial?: string;
  private stimulus?: string | null;

  constructor(
    private readonly tape: Tape,
    private readonly beforeChange: () => void = () => {},
  ) {}

  /** Whether another recording begins. An empty name says nothing. */
  enter(participant: string, session = ''): boolean {
    const isFirst = this.participant === undefined;
    const isOtherParticipant = participant !== '' && participant !== this.participant;
    if (!isFirst && !isOtherParticipant && (session === '' || session === this.session)) return false;
    this.beforeChange();
    if (isOtherParticipant) this.tape.participant(participant);
    if (session !== '') this.tape.session(session);
    this.participant = participant || (this.participant ?? '');
    this.session = session;
    this.trial = this.stimulus = undefined;
    return true;
  }

  /** Whether another trial begins. An empty name says nothing. */
  beginTrial(name: string, restartsClock = false): boolean {
    if (name === '' || name === this.trial) return false;
    this.beforeChange();
    this.tape.trial(name, { restartsClock });
    this.trial = name;
    this.stimulus = undefined;
    return true;
  }

  /** Whether the stimulus changes. */
  show(stimulus: string | null): boolean {
    if (stimulus === this.stimulus) return false;
    this.beforeChange();
    this.tape.stimulus(stimulus);
    this.stimulus = stimulus;
    return true;
  }
}
