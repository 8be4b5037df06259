import { describe, expect, it } from '@jest/globals';
import { collect, EXPORTS, tabbed } from '../spec-support.js';

const LOST = [NaN, NaN, NaN];

describe('Tobii Studio 2', () => {
  const file = EXPORTS['tobii-studio-2'];

  it('reads each eye, and neither a placeholder for a position nor −1 for a pupil', async () => {
    expect((await collect(file)).samples).toMatchObject([
      { timeMs: 10, stimulus: null, left: [600.25, 300.5, 4.125], right: [610.75, 310.5, NaN] },
      { timeMs: 30, stimulus: 'cat.png', origin: [100, 50], left: [500.5, 400.5, 4.25], right: LOST },
      { timeMs: 50, origin: [100, 50] },
      { timeMs: 70, origin: [100, 50], left: LOST, right: LOST },
    ]);
  });

  it('writes a fixation once, at its mapped position, though an event comes between its rows', async () => {
    expect((await collect(file)).fixations).toMatchObject([
      { stimulus: null, x: 604, y: 305, startMs: 10, durationMs: 20 },
      { stimulus: 'cat.png', x: 402, y: 352, startMs: 30, durationMs: 40 },
    ]);
  });

  it('keeps events and the screen', async () => {
    const { events, messages, setups } = await collect(file);
    expect(events).toEqual([
      { timeMs: 35, type: 'key', key: 'character' },
      { timeMs: 55, type: 'click', x: 640, y: 480 },
    ]);
    expect(messages).toEqual([[25, 'ImageStart cat.png']]);
    expect(setups).toEqual([{ width: 1280, height: 1024 }]);
  });

  it('takes the positions of a Fixation-Data export as on the page already', async () => {
    const { samples, fixations } = await collect(
      tabbed(
        'FixationIndex|Timestamp|FixationDuration|MappedFixationPointX|MappedFixationPointY|StimuliName',
        '7|801|250|283|1545|http://a.test/ (CRC)',
      ),
    );
    expect(samples).toEqual([]);
    expect(fixations).toMatchObject([{ stimulus: 'http://a.test/', origin: [0, 0], x: 283, y: 1545, startMs: 801 }]);
  });

  it('does not take a time with its thousands set apart for a decimal', async () => {
    await expect(collect(file.replace('\n70\t', '\n1,070\t'))).rejects.toThrow(/Line 12.*whole milliseconds/);
  });

  it('refuses positions that are not pixels', async () => {
    await expect(collect(`Coordinate unit: Normalized\n${file}`)).rejects.toThrow('not in pixels');
  });
});

describe('Tobii Studio 3', () => {
  const file = EXPORTS['tobii-studio-3'];

  it('follows scrolling, and not the rounding of the two positions', async () => {
    expect((await collect(file)).samples.slice(2)).toMatchObject([
      { timeMs: 16, origin: [30, 70], cyclopean: [331, 471, 3] },
      { timeMs: 24, origin: [30, 70] },
      { timeMs: 32, origin: [30, -430] },
      { timeMs: 0, origin: [30, 70], cyclopean: LOST },
    ]);
  });

  it('puts a fixation where the file does, or else at the mean of its samples', async () => {
    expect((await collect(file)).fixations).toMatchObject([
      { participant: 'P1', stimulus: null, x: 102, y: 205, startMs: 0, durationMs: 16 },
      { participant: 'P1', stimulus: 'http://a.test/', x: 300, y: 400, startMs: 16 },
      { participant: 'P1', stimulus: 'http://a.test/', x: 500, y: 1100, startMs: 32 },
      { participant: 'P2', session: 'Rec 2', x: 10, y: 20, startMs: 0, durationMs: 90 },
    ]);
  });

  it('keeps an address out of the messages, and gives each recording its screen', async () => {
    const { events, messages, setups } = await collect(file);
    expect(messages).toEqual([[12, 'URLStart']]);
    expect(events).toEqual([
      { timeMs: 12, type: 'pageview', url: 'http://a.test/?token=1' },
      { timeMs: 20, type: 'key', key: 'character' },
    ]);
    expect(setups.map(({ width }) => width)).toEqual([1920, 1280]);
  });

  it('does not take a recording that never names its media for a recording of nothing', async () => {
    const { fixations } = await collect(file.split('\n').slice(0, 3).join('\n'));
    expect(fixations.map(({ stimulus }) => stimulus)).toEqual([undefined]);
  });

  it('tells fixations apart without their index', async () => {
    const { fixations } = await collect(
      tabbed(
        'RecordingTimestamp|GazeEventType|GazeEventDuration|FixationPointX (MCSpx)|FixationPointY (MCSpx)',
        ...['0|Fixation|16|1|2', '8|Fixation|16|1|2', '16|Saccade|8||', '24|Fixation|16|1|2', '40|Fixation|16|3|4'],
      ),
    );
    expect(fixations.map(({ startMs }) => startMs)).toEqual([0, 24, 40]);
  });
});

describe('Tobii Pro Lab', () => {
  const file = EXPORTS['tobii-pro-lab'];

  it("takes only the eye tracker's rows for samples, and begins a fixation at one", async () => {
    const { samples, fixations } = await collect(file);
    expect(samples).toMatchObject([
      { participant: 'A', timeMs: 2.5, left: [698, 499, 2.881], right: [702, 501, NaN] },
      { participant: 'A', timeMs: 5.833, stimulus: 'map', left: LOST },
      { participant: 'B', timeMs: 2, stimulus: 'map', origin: [160, 0] },
    ]);
    expect(fixations).toMatchObject([
      { session: 'R1', x: 540, y: 500, startMs: 2.5, durationMs: 120 },
      { session: 'R2', x: 41, y: 301, startMs: 2, durationMs: 80 },
    ]);
  });

  it('clicks where the mouse last was, and prefers the validation error', async () => {
    const { events, setups } = await collect(file);
    expect(events).toEqual([
      { timeMs: 1, type: 'mousemove', x: 40, y: 60 },
      { timeMs: 3, type: 'click', x: 40, y: 60 },
      { timeMs: 4, type: 'key', key: 'character' },
    ]);
    expect(setups).toEqual([0.45, 0.3].map((error) => ({ width: 1920, height: 1080, calibrationErrorDeg: error })));
  });

  it.each([
    ['Recording timestamp', 8333, 8.333],
    ['Recording timestamp', 8, 8],
    ['Recording timestamp [ms]', 8333, 8333],
    ['Recording timestamp [\uFFFDs]', 8, 0.008],
  ])('reads "%s" with a step of %d', async (title, step, stepMs) => {
    const { samples } = await collect(tabbed(`${title}|Gaze point X|Gaze point Y`, '0|1|2', `${step}|1|2`));
    expect(samples.map(({ timeMs }) => timeMs)).toEqual([0, stepMs]);
  });

  it('places a web page by its window and its scrolling', async () => {
    const { samples } = await collect(
      tabbed(
        'Recording timestamp|Gaze point X|Gaze point Y|Presented Stimulus name|Client area position X (DACSpx)|Client area position Y (DACSpx)|Viewport position X|Viewport position Y',
        '0|1|2|shop|8|90|0|600',
      ),
    );
    expect(samples).toMatchObject([{ origin: [8, -510] }]);
  });

  it('reads fractions of the media, and warns where it was scaled', async () => {
    const { samples, warnings } = await collect(
      tabbed(
        'Recording timestamp|Gaze point X (MCSnorm)|Gaze point Y (MCSnorm)|Presented Stimulus name|Presented Media width|Presented Media height|Original Media width|Original Media height',
        '0|0.25|0.5|map|800|600|1600|1200',
      ),
    );
    expect(samples).toMatchObject([{ cyclopean: [200, 300, NaN] }]);
    expect(warnings).toEqual([expect.stringMatching(/shown at 800 × 600 px, but its file is 1600 × 1200 px.*declare/)]);
  });

  it.each([
    ['stretched in height alone', 'map.png|800|600|800|300', 1],
    ['at its own size', 'map.png|800|600|800|600', 0],
    ['that is a web page', 'https://a.test/|800|600|800|4000', 0],
  ])('checks the size of media %s, at the first row that gives it', async (_, cells, count) => {
    const { warnings } = await collect(
      tabbed(
        'Recording timestamp|Gaze point X|Gaze point Y|Presented Media name|Presented Media width|Presented Media height|Original Media width|Original Media height',
        ...[`0|1|2|${cells.split('|')[0]}||||`, `8|1|2|${cells}`, `16|1|2|${cells}`],
      ),
    );
    expect(warnings).toEqual(Array(count).fill(expect.stringMatching(/800 × 600.*800 × 300.*\(line 3\)/)));
  });

  it('shows the header of an export that has another clock, and names the one it needs', async () => {
    await expect(collect(file.replace('Recording timestamp', 'Computer timestamp'))).rejects.toThrow(
      /^Line 1: The export has "Computer timestamp.*with the column "Recording timestamp"/,
    );
  });

  it('says which columns an export with no positions needs', async () => {
    await expect(collect(tabbed('Recording timestamp|Eye movement type', '0|Fixation'))).rejects.toThrow(
      'Export it again with the gaze points',
    );
  });
});
