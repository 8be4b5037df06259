import { describe, expect, it } from '@jest/globals';
import { parseProtocol } from './protocol.js';

describe('a protocol', () => {
  it('is spelled out in full, and reads the same again', () => {
    const protocol = parseProtocol({
      conditions: ['ads', 2],
      steps: [
        { consent: 'School Form' },
        { questionnaire: 'Web Skills' },
        { task: ' Cafe\u0301 A ', conditions: 'ads' },
        { tasks: ['Café A', 1], order: 'latin-square', conditions: [2] },
        { questionnaire: 'web_skills', wave: 'post' },
      ],
    });
    expect(protocol).toEqual({
      conditions: ['ads', '2'],
      steps: [
        { consent: 'school_form' },
        { questionnaire: 'web_skills', wave: '' },
        { tasks: ['Café A'], order: 'fixed', conditions: ['ads'] },
        { tasks: ['Café A', '1'], order: 'latin-square', conditions: ['2'] },
        { questionnaire: 'web_skills', wave: 'post' },
      ],
    });
    expect(parseProtocol(protocol)).toEqual(protocol);
  });

  it.each([
    [[], /protocol.steps: /],
    [[{ task: 'a' }, { consent: 'form' }], /steps.1: .*first step/],
    [[{ consent: 'form', conditions: ['ads'] }], /all conditions/],
    [[{ task: 'a' }, { task: 'a', conditions: ['plain'] }], /steps.1: .*"plain" would meet the task "a" twice/],
    [[{ questionnaire: 'Q' }, { questionnaire: 'q' }], /own `wave`/],
    [[{ questionnaire: 'q', wave: 'a.b' }], /steps.0.wave: /],
    [[{ task: 'a', conditions: ['plian'] }], /Did you mean "plain"/],
    [[{ questionaire: 'q' }], /Did you mean "questionnaire"/],
    [[{ tasks: ['a'], order: 'latin square' }], /Did you mean "latin-square"/],
    [[{ task: 'a', wave: 'pre' }], /steps.0.wave/],
    [[{ task: 'a', questionnaire: 'q' }], /exactly one/],
    [[{ tasks: Array.from({ length: 201 }, (_, index) => index) }], /1 to 200/],
  ])('is refused with the cause and the place (%#)', (steps, message) => {
    expect(() => parseProtocol({ conditions: ['ads', 'plain'], steps })).toThrow(message);
  });
});
