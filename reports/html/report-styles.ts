const LAYOUT = `
main { white-space: pre-wrap; }
header p { margin: 0; }
nav { display: flex; flex-wrap: wrap; gap: .15rem 1.1rem; font-size: .9rem; padding: 0 .25rem; }
.grade { font-size: 2rem; font-weight: 700; line-height: 1.2; margin: 0; }
.grade.none { font-size: 1.3rem; }
.criterion { display: grid; grid-template-columns: 13rem 1fr; gap: .15rem 1rem; align-items: center; }
.criteria td { width: 5.5rem; }
.criteria tbody tr:last-child { font-weight: 700; }
.milestones { display: grid; grid-template-columns: repeat(auto-fit, minmax(8.5rem, 1fr)); gap: .4rem; margin: 1rem 0; padding: 0; list-style: none; }
.milestones li { padding: .4rem .6rem; border-top: 4px solid var(--tone); background: var(--tint); font-size: .85rem; line-height: 1.3; }
.milestones, nav { overflow-wrap: anywhere; }
.milestones b { display: block; }
.milestones .next { outline: 2px solid var(--ink); }
.milestones .next b::before { content: "▸ "; }
.fixes { display: grid; grid-template-columns: repeat(auto-fit, minmax(15rem, 1fr)); gap: .75rem; padding: 0; list-style: none; }
.fixes .card { margin: 0; }
.fixes p { margin: .3rem 0; }
.worth { color: var(--pass); font-size: 1.15rem; font-weight: 700; }
.cause { border-left: 4px solid var(--fail); }
.cause h3, .clauses h3 { overflow-wrap: anywhere; display: flex; flex-wrap: wrap; justify-content: space-between; align-items: baseline; gap: .25rem 1rem; }
.cause h3 > :first-child { flex: 1 1 18rem; min-width: 0; }
.id { color: var(--soft); font-size: .78rem; font-weight: 400; }
.cause h3 .id, .fixes .id { display: block; }
[id^="evidence-"] { scroll-margin-top: 5rem; }
.moved { display: grid; grid-template-columns: 7.25rem 1fr; gap: .5rem; align-items: baseline; padding: .4rem 0; border-top: 1px solid var(--line); }
.moved > * { min-width: 0; }
.moved .more { margin: 0; }
.entry + .entry, p + .entry { border-top: 1px solid var(--line); margin-top: .75rem; padding-top: .25rem; }
.checks { list-style: none; padding: 0; }
.checks li { padding: .2rem 0 .2rem 1.6rem; text-indent: -1.6rem; }
.checks li::before { content: ""; display: inline-block; width: .85rem; height: .85rem; margin-right: .65rem; vertical-align: -.1rem; border: 1px solid var(--soft); }
dl { display: grid; grid-template-columns: 7.5rem 1fr; gap: .2rem .75rem; align-items: baseline; }
dt { color: var(--soft); font-size: .9rem; }
dd { margin: 0; min-width: 0; }
.command { user-select: all; -webkit-user-select: all; white-space: pre-wrap; }
.more { margin: .5rem 0; }
.more > summary { color: var(--link); font-size: .9rem; }
.case { margin: 0; padding: .4rem 0; border-top: 1px solid var(--line); }
.case[open] > summary .gist { display: none; }
.case:target, .cause:target, .cause:has(> :target), .clause:has(> :target) { outline: 2px solid var(--link); outline-offset: 2px; }
.clause { border-top: 1px solid var(--line); }
.clause > summary { display: grid; grid-template-columns: .75rem 7.5rem 1fr 7rem; gap: 0 .5rem; align-items: baseline; padding: .4rem 0; }
.clause > summary::-webkit-details-marker { display: none; }
.clause > summary::before { content: "▸"; color: var(--soft); }
.clause[open] > summary::before { content: "▾"; }
.clause .name { min-width: 0; white-space: normal; }
.clause .name code { display: block; }
.cases { margin-left: 1.25rem; font-size: .95rem; }
p.case { padding-left: 1.05rem; }
`;

const TRANSCRIPT = `
.wire { table-layout: fixed; margin: .6rem 0; background: var(--ground); border: 1px solid var(--line); font-size: .9rem; }
.wire td { padding: .15rem .4rem; vertical-align: baseline; border: 0; border-left: 1px solid var(--line); }
.wire th { padding: .2rem .4rem; }
.wire tr > :first-child { width: 3.4rem; text-align: right; color: var(--soft); font-size: .75rem; }
.wire div { display: flex; gap: .4rem; align-items: baseline; }
.wire b { flex: none; max-width: 40%; min-width: 2.4rem; color: var(--soft); font-size: .75rem; font-weight: 400; }
.wire b span { display: none; font-weight: 700; color: var(--ink); }
.crowd b { min-width: 4.2rem; }
.crowd b span { display: inline; }
.wire p { margin: 0; min-width: 0; }
samp { display: block; font: .9em/1.45 var(--mono); font-variant-ligatures: none; white-space: pre-wrap; overflow-wrap: anywhere; }
samp i { font-style: normal; font-weight: 400; color: var(--soft); background: var(--open-tint); border-radius: .2em; outline: 1px solid var(--line); margin: 0 .1em; }
.sent samp { color: var(--link); font-weight: 700; }
.wire em { color: var(--soft); }
.silence em, .reset em, .evidence em { color: var(--warn); font-weight: 600; }
.evidence { background: var(--warn-tint); }
.evidence > :first-child { box-shadow: inset 3px 0 var(--warn); }
.proof tr > :first-child { width: 5rem; }
.proof tr + tr { border-top: 1px solid var(--line); }
.wire .gap td { text-align: center; padding: .3rem; border-block: 1px dashed var(--line); }
`;

const CHARTS = `
.chart { break-inside: avoid; }
.plot { height: 11rem; padding: 1.3rem 1rem 1.9rem 3.2rem; }
.plot svg { display: block; width: 100%; height: 100%; overflow: visible; }
.plot rect { fill: var(--open-tint); }
.plot line { stroke: var(--line); }
.plot text { fill: var(--soft); font-size: 11px; }
.plot path { fill: none; stroke: var(--tone); stroke-width: 2.5; stroke-linecap: round; stroke-linejoin: round; vector-effect: non-scaling-stroke; }
.line-0 { --tone: var(--link); }
.line-1 { --tone: var(--warn); stroke-dasharray: 1 5; }
.plot .limit { stroke: var(--fail); stroke-width: 1.5; stroke-dasharray: 6 4; }
.plot text.limit { stroke: none; fill: var(--fail); font-size: 12px; font-weight: 700; }
.places { display: flex; flex-wrap: wrap; gap: 3px; align-items: center; margin: .5rem 0; }
.places i { width: .72rem; height: 1.3rem; border-radius: 2px; background: var(--tone); }
.places i.skipped { background: none; box-shadow: inset 0 0 0 1px var(--tone); }
.places hr { height: 2.1rem; margin: 0 .25rem; border: 0; border-left: 2px dashed var(--fail); }
.key { margin-left: .75rem; font-size: .85rem; white-space: nowrap; }
.key::before { content: ""; display: inline-block; width: 1.3rem; margin-right: .35rem; vertical-align: middle; border-top: 3px solid var(--tone); }
.key.line-1::before { border-top-style: dotted; }
`;

/** On a phone a transcript has one column, and each step names its client. */
const PHONE = `
@media screen and (max-width: 40rem) {
  .grade { font-size: 1.5rem; }
  .criterion { grid-template-columns: 1fr; }
  .criteria tr { display: flex; flex-wrap: wrap; border-bottom: 1px solid var(--line); }
  .criteria tr > * { flex: 1 1 0; width: auto; border: 0; padding: .15rem 0 .3rem; }
  .criteria tr > :first-child { flex-basis: 100%; padding: .4rem 0 0; }
  .criteria thead tr > :first-child { display: none; }
  .criteria thead th { font-size: .75rem; }
  .scroll table { font-size: .88rem; }
  .scroll thead .number { white-space: normal; }
  dl { display: block; }
  dt { margin-top: .35rem; }
  .clause > summary { grid-template-columns: .75rem 1fr auto; }
  .clause .name { grid-area: 2 / 2 / 3 / 4; }
  .cases { margin-left: 0; }
  .wire, .wire tbody, .wire tr, .wire td { display: block; border-left: 0; }
  .wire thead, .wire td:empty, .wire tr:not(.gap) > :first-child { display: none; }
  .wire { border: 1px solid var(--line); }
  .wire .gap td { width: auto; }
  .wire.proof tr > :first-child { display: block; width: auto; text-align: left; font-weight: 700; }
  .wire b { min-width: 3.2rem; }
  .wire b span { display: inline; }
}
`;

/** What is folded does not print, so a fold whose line says nothing by itself is left out. */
const PRINT = `
@media print {
  .fixes, .cause, .unbroken, .entry, dl, summary { break-inside: avoid; }
  .lead, .case[open] > summary, .case[open] > dl:first-of-type { break-after: avoid; }
  .more:not([open]):not(:has(> summary .printed)) { display: none; }
  .more > summary { color: inherit; }
  summary { list-style: none; }
  .clause > summary { grid-template-columns: 7.5rem 1fr auto; padding: .15rem 0; }
  .clause > summary::before { display: none; }
  .clause .name code { display: inline; }
}
`;

export const REPORT_STYLES = LAYOUT + TRANSCRIPT + CHARTS + PHONE + PRINT;
