import { Html } from './html.js';

export const STYLE = new Html(`<style>
  body { margin: 0 auto; padding: 2.5rem 1.25rem; max-width: 54rem; color: #1c2127; background: #fff;
    font: 16px/1.55 system-ui, sans-serif; overflow-wrap: break-word; }
  h1 { margin: 0; font-size: 1.9rem; line-height: 1.2; }
  h2 { margin: 2.75rem 0 0; padding-bottom: 0.3rem; border-bottom: 2px solid #1c2127; font-size: 1.3rem; }
  h3 { margin: 2rem 0 0.6rem; font-size: 1.1rem; }
  h4 { margin: 1.75rem 0 0; font-size: 1rem; }
  h5 { margin: 1rem 0 0; font-size: 0.925rem; }
  h5 + * { margin-top: 0.25rem; }
  .note, .key, figcaption { font-size: 0.875rem; }
  .folded { margin: 0.5rem 0; }
  .folded > summary { color: #175a90; }
  .folded[open] { padding-left: 0.9rem; border-left: 2px solid #e3e6ea; }
  .charts { display: flex; flex-wrap: wrap; align-items: center; gap: 0.5rem 1rem; }
  .charts figure { margin: 0; }
  .charts figcaption { padding-left: 48px; font-weight: 600; }
  .paths { flex: 1 1 18rem; font-size: 0.925rem; }
  .charts > svg { max-width: 100%; height: auto; }
  .key { margin: 0; padding: 0; max-width: 13rem; list-style: none; }
  .quiet, .note, footer, thead, dt { color: #59626d; }
  footer { margin-top: 3rem; font-size: 0.875rem; }
  dl { display: flex; flex-wrap: wrap; gap: 0.75rem 2.5rem; margin: 1.25rem 0; }
  dd { margin: 0; font-size: 1.5rem; font-weight: 600; }
  .verdict, .caution { padding: 0.7rem 1rem; border-left: 4px solid #8a939e; background: #f2f4f6; }
  .better-than-chance { border-color: #23774a; background: #eaf6ee; }
  .no-evidence { border-color: #b3391f; background: #fcefeb; }
  .caution { border-color: #b57d00; background: #fff7e0; }
  .scroll { max-width: 100%; margin: 1rem 0; overflow-x: auto; }
  .beside { display: flex; flex-wrap: wrap; align-items: flex-end; gap: 0 3rem; }
  table { border-collapse: collapse; font-size: 0.925rem; font-variant-numeric: tabular-nums; }
  th, td { padding: 0.35rem 0.7rem; border-bottom: 1px solid #e3e6ea; text-align: right; font-weight: normal; }
  td { white-space: nowrap; }
  th:first-child { padding-left: 0; text-align: left; }
  thead { font-size: 0.825rem; white-space: nowrap; }
  svg { vertical-align: middle; }
  .confusion :is(td, th:not(:first-child)) { padding-inline: 0.5rem; text-align: center; }
  .confusion thead tr:first-child > * { padding-bottom: 0; border: 0; }
  .confusion tbody td { border: 1px solid #fff; }
  .words, .exclusions th { text-align: left; white-space: normal; }
  .pictures { margin-top: 0.75rem; }
  .pictures summary { font-weight: 600; }
  .pictures > div { display: flex; flex-wrap: wrap; align-items: flex-start; gap: 1rem 0; margin: 0.5rem 0 1.5rem; }
  .pictures > div > svg { max-width: 100%; height: auto; }
  .defs { position: absolute; }
  summary { cursor: pointer; }
  @media (max-width: 44rem) { .scores :is(th, td):nth-child(4) { display: none; } .scores td:last-child { white-space: normal; } }
  @media print { section { break-inside: avoid; } * { print-color-adjust: exact; } }
</style>`);
