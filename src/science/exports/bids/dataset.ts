import type { Eye, EyeFixation, Message, Samples, Setup } from '../../streams.js';
import type { Values } from '../../values.js';

export interface BidsRecording {
  participant: string;
  task: string;
  attempt: number;
  setup: Setup;
  /** The samples were given on the page, and so none is off the screen. */
  onPage?: boolean;
  /** The eyes that have samples. */
  eyes: Eye[];
  rateHz: number | null;
  /**
   * With any scrolling in their origins. Called once for each eye and once more, by which time the next recording has
   * been asked for.
   */
  samples(): AsyncIterable<Samples>;
  /** The files' own, and not detected ones, each on its scrolled page. */
  fixations: EyeFixation[];
  messages: Message[];
}

export interface BidsDataset {
  name: string;
  simulated: boolean;
  /** Sightline's. */
  version: string;
  participants: { code: string; attributes: Values }[];
  tasks: { name: string; prompt: string | null }[];
  /** One participant's attempts at one task come together, and in order. */
  recordings: AsyncIterable<BidsRecording>;
}
