import { describe, expect, it } from '@jest/globals';
import { toStoredMessage, toStoredName } from './private-text.js';

describe('a stored message', () => {
  it.each([
    'TRIALID 3',
    'SYNCTIME',
    '!V TRIAL_VAR condition easy',
    '!V TRIAL_VAR image_name cat.png',
    '!V IMGLOAD FILL faces/1.png',
    'RESPONSE_SCREEN_ON',
    'score 3 / 4',
    'opened https://example.org/home/news',
  ])('keeps %j', (text) => {
    expect(toStoredMessage(text)).toBe(text);
  });

  it.each([
    ['!V TRIAL_VAR subject Kim Lee', '!V TRIAL_VAR subject …'],
    ['!V TRIAL_VAR Session_Name_ kim', '!V TRIAL_VAR Session_Name …'],
    ['var participantName=Kim', 'var participant …'],
    ['UE-keypress k', 'UE-keypress …'],
    ['KEY_K', 'KEY …'],
    ["'k' pressed", '… pressed'],
    ['!V TRIAL_VAR answer my dog Rex', '!V TRIAL_VAR answer …'],
    ['!V IMGLOAD FILL C:\\Users\\Kim Lee\\study\\cat.png', '!V IMGLOAD FILL cat.png'],
    ['load /home/kim/cat.png', 'load cat.png'],
    ['cwd /Users/kim', 'cwd …'],
    ['!V DRAW_LIST ../../runtime/dataviewer/kim/graphics/VC_1.vcl', '!V DRAW_LIST VC_1.vcl'],
    ['saved kim.edf for kim@example.org', 'saved … for …'],
    ['at https://kim:secret@example.org/find?q=typed', 'at https://example.org/find'],
  ])('turns %j into %j', (text, stored) => {
    expect(toStoredMessage(text)).toBe(stored);
  });
});

describe('a stored name', () => {
  it.each([
    ['C:\\Users\\kim\\cat.png', 'cat.png'],
    ['file:///home/kim/cat.html', 'cat.html'],
    ['..\\..\\Users\\kim\\cat.png', 'cat.png'],
    ['/products/3', '/products/3'],
    ['example.org/home/news.html', 'example.org/home/news.html'],
    ['/home/kim/cat.png', 'cat.png'],
    ['..\\faces\\1.png', 'faces/1.png'],
    ['https://kim:secret@example.org/home/a?b (CRC)', 'https://example.org/home/a?b'],
  ])('of %j is %j', (text, stored) => {
    expect(toStoredName(text, 200)).toBe(stored);
  });

  it('stays distinct when it is shortened', () => {
    const [a, b] = ['a', 'b'].map((end) => toStoredName('x'.repeat(300) + end, 200));
    expect([a.length, a === b]).toEqual([200, false]);
  });
});
