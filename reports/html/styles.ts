/** What every page has. Colour never carries a meaning alone: a word, a sign or a pattern goes with it. */
export const BASE_STYLES = `
:root {
  color-scheme: light;
  --paper: #fff; --ground: #f5f6f8; --ink: #1b2230; --soft: #566073; --line: #d9dde5; --link: #1d55c4;
  --pass: #17753d; --pass-tint: #e3f4e9; --warn: #855a00; --warn-tint: #fdf2d3;
  --fail: #b92320; --fail-tint: #fde8e6; --open: #4f5b73; --open-tint: #e9ecf2;
  --mono: ui-monospace, "Cascadia Mono", Consolas, "DejaVu Sans Mono", monospace;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    color-scheme: dark;
    --paper: #1b2029; --ground: #12161d; --ink: #e6e9ef; --soft: #a3adbf; --line: #363e4d; --link: #8db4ff;
    --pass: #62cf8b; --pass-tint: #17331f; --warn: #e9bd58; --warn-tint: #382e14;
    --fail: #ff8d86; --fail-tint: #411f1e; --open: #aeb8cc; --open-tint: #29303d;
  }
}
* { box-sizing: border-box; print-color-adjust: exact; -webkit-print-color-adjust: exact; }
html { -webkit-text-size-adjust: 100%; }
body {
  margin: 0; background: var(--ground); color: var(--ink); overflow-wrap: break-word;
  font: 1rem/1.5 system-ui, "Segoe UI", Roboto, "Helvetica Neue", Arial, sans-serif;
}
main { max-width: 64rem; margin: 0 auto; padding: 2rem 1.25rem 4rem; }
h1, h2, h3 { line-height: 1.25; break-after: avoid; }
h1 { font-size: 1.7rem; margin: 0 0 .25rem; }
h2 { font-size: 1.25rem; margin: 2.25rem 0 .75rem; }
h3 { font-size: 1.02rem; margin: 1.25rem 0 .5rem; }
p, ul, ol, dl, pre, figure { margin: .5rem 0; }
a { color: var(--link); text-underline-offset: .15em; }
code, pre { font: .86em/1.45 var(--mono); font-variant-ligatures: none; overflow-wrap: anywhere; }
pre { white-space: pre-wrap; background: var(--ground); border-radius: .35rem; padding: .5rem .75rem; }
summary { cursor: pointer; }
table { border-collapse: collapse; width: 100%; }
th, td { padding: .4rem .6rem; text-align: left; border-bottom: 1px solid var(--line); }
thead th { color: var(--soft); font-size: .82rem; font-weight: 600; }
tbody th { font-weight: inherit; }
tbody tr:last-child > * { border-bottom: 0; }
tr { break-inside: avoid; }
.scroll { overflow-x: auto; }
.number { text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap; }
.soft { color: var(--soft); font-size: .9rem; font-weight: 400; }
.card {
  background: var(--paper); border: 1px solid var(--line); border-radius: .6rem;
  padding: 1rem 1.25rem; margin: .75rem 0; min-width: 0;
}
.card > :first-child { margin-top: 0; }
.card > :last-child { margin-bottom: 0; }
.pass { --tone: var(--pass); --tint: var(--pass-tint); }
.warn { --tone: var(--warn); --tint: var(--warn-tint); }
.fail, .blocked { --tone: var(--fail); --tint: var(--fail-tint); }
.inconclusive, .skipped, .error { --tone: var(--open); --tint: var(--open-tint); }
.badge {
  display: inline-block; padding: .05rem .55rem; border-radius: 1rem; white-space: nowrap;
  font-size: .8rem; font-weight: 600; color: var(--tone); background: var(--tint);
}
.notice { background: var(--warn-tint); border-left: 4px solid var(--warn); padding: .5rem .9rem; }
.bar {
  display: flex; height: .6rem; min-width: 4rem; border-radius: .3rem; overflow: hidden;
  background: var(--fail-tint); box-shadow: inset 0 0 0 1px var(--fail);
}
.bar .earned { background: var(--pass); }
.bar .unjudged { background: repeating-linear-gradient(135deg, var(--open) 0 25%, var(--open-tint) 0 50%) 0 0 / 6px 6px; }
@media screen and (max-width: 40rem) {
  main { padding: 1.25rem .6rem 3rem; }
  h1 { font-size: 1.35rem; }
  .card { padding: .75rem; }
  th, td { padding: .35rem .3rem; }
}
@page { margin: 15mm; @bottom-right { content: counter(page) " / " counter(pages); font: 8pt sans-serif; } }
@media print {
  html { font-size: 9.5pt; }
  body { background: none; }
  main { max-width: none; padding: 0; }
  h2 { margin-top: 1.4rem; }
  a { color: inherit; text-decoration: none; }
  .scroll { overflow: visible; }
  .screen-only { display: none !important; }
}
`;
