# The set-up of a study in a school, to copy and edit. Its roster is simulated.
name: How children search
id: school
language: en
simulated: true

consent:
  admitsMinors: true
  guardians: 2
  forms:
    main:
      en:
        title: How children search the web
        information: |
          Your child will look for four things on the web, and answer a few questions before and after.
          Names are kept apart from all else. You or your child may leave at any time, and all is then erased.
        assent: We would like to watch how you search. You can stop whenever you want.
        scopes:
          gaze: We may record where the eyes look on the screen.
          events: We may record clicks, pages and search words.
          quotes: We may keep what is written in the answers.
          training: We may use the recordings to train models.
      it:
        title: Come i bambini cercano sul web
        information: |
          Vostro figlio cercherà quattro cose sul web e risponderà ad alcune domande prima e dopo.
          I nomi sono conservati a parte. Potete ritirarvi in ogni momento, e tutto sarà cancellato.
        assent: Vorremmo vedere come cerchi. Puoi smettere quando vuoi.
        scopes:
          gaze: Possiamo registrare dove guardano gli occhi sullo schermo.
          events: Possiamo registrare clic, pagine e parole cercate.
          quotes: Possiamo conservare ciò che è scritto nelle risposte.
          training: Possiamo usare le registrazioni per addestrare modelli.

retention:
  until: 2036-12-31
  keep: [participant.grade, participant.condition, recording.success, score.*]

attributes:
  grade: { type: number, min: 3, max: 7 }
participants: roster.csv

questionnaires:
  quiz:
    title: { en: What do you know?, it: Che cosa sai? }
    items:
      - name: tides
        type: single
        required: true
        text: { en: What causes the tides?, it: Che cosa causa le maree? }
        options:
          - { value: moon, text: { en: The moon, it: La luna } }
          - { value: wind, text: { en: The wind, it: Il vento } }
        correct: moon
      - name: legs
        type: number
        required: true
        text: { en: How many legs has a bee?, it: Quante zampe ha un'ape? }
        correct: 6
    scales:
      knowledge: { items: [tides, legs] }
  feelings:
    items:
      - { name: fun, type: likert, points: 5, text: It was fun }
      - { name: hard, type: likert, points: 5, text: It was hard }
      - { name: why, type: text, text: What made it hard?, showIf: { item: hard, atLeast: 4 } }
    scales:
      ease: { items: [fun, hard], reversed: [hard], method: mean, bands: { cut: [3], names: [low, high] } }

protocol:
  conditions: [adverts, plain]
  tasks:
    tides: { type: closed, prompt: How many high tides has a day?, timeLimitS: 300, expectedAnswers: [2, two] }
    bees: { type: closed, prompt: How many wings has a bee?, timeLimitS: 300, expectedAnswers: [4, four] }
    volcanoes: { type: open, prompt: Why do volcanoes erupt?, timeLimitS: 300 }
    comets: { type: read, prompt: Read about comets., timeLimitS: 300, startUrl: 'https://example.org/comets' }
  steps:
    - consent: main
    - { questionnaire: quiz, wave: pre }
    - { tasks: [tides, bees, volcanoes, comets], order: latin-square }
    - { questionnaire: quiz, wave: post }
    - questionnaire: feelings
