export const WORK_STYLES = `
body { background: var(--paper); }
main { max-width: none; margin: 0 0 0 13.5rem; padding: 0; }
nav { position: fixed; inset: 0 auto 0 0; width: 13.5rem; overflow: auto; padding: .6rem .5rem; font-size: .8rem;
  background: var(--ground); border-right: 1px solid var(--line); overflow-wrap: anywhere; }
nav ul { list-style: none; margin: 0; padding: 0; }
nav ul ul { margin-left: .3rem; padding-left: .4rem; border-left: 1px solid var(--line); }
nav a { display: block; padding: .12rem .3rem; border-radius: .25rem; text-decoration: none; }
nav summary { overflow: hidden; white-space: nowrap; text-overflow: ellipsis; }
nav a:hover { text-decoration: underline; }
nav summary, nav .other, nav .given, nav .foreign, nav p.soft { color: var(--soft); font-size: inherit; }
nav .document, nav .image { color: var(--pass); }
section { display: none; padding-bottom: 2rem; }
section:target, section:has(:target), main:not(:has(:target)) .first { display: block; }
section > h1 { position: sticky; top: 0; z-index: 1; margin: 0 0 .5rem; padding: .55rem 1rem; font-size: .9rem;
  background: var(--paper); border-bottom: 1px solid var(--line); }
section > p, section > img, .drawing { margin: 1rem; }
section [id] { scroll-margin-top: 9rem; }
img { max-width: calc(100% - 2rem); background: #fff; }
.drawing { height: 80vh; background: #fff center / contain no-repeat; }
.open { display: inline-block; margin-right: 1rem; padding: .35rem .9rem; border-radius: .4rem; font-weight: 600;
  color: var(--paper); background: var(--link); text-decoration: none; }
.lines { counter-reset: line; font: .8rem/1.5 var(--mono); font-variant-ligatures: none; white-space: pre-wrap;
  overflow-wrap: anywhere; tab-size: 4; }
.lines div { position: relative; min-height: 1.5em; padding: 0 .75rem 0 3.6rem; counter-increment: line; }
.lines div::before { content: counter(line); position: absolute; left: 0; width: 2.8rem; text-align: right; color: var(--soft); }
.lines :target, .block:has(:target) { background: var(--warn-tint); box-shadow: inset 3px 0 var(--warn); }
.prose { max-width: 50rem; }
.block { padding: 0 1rem; }
.block > i { display: block; }
.prose h2 { margin-top: 1rem; }
.prose blockquote { margin: .5rem 0; padding-left: 1rem; border-left: 3px solid var(--line); }
@media (max-width: 36rem) {
  main { margin: 8rem 0 0; }
  nav { inset: 0 0 auto; z-index: 2; width: auto; height: 8rem; border-bottom: 1px solid var(--line); }
  section > h1 { top: 8rem; }
  section, section [id] { scroll-margin-top: 12rem; }
}
`;

export const MARKING_STYLES = `
[hidden] { display: none !important; }
main { display: grid; grid-template: auto minmax(0, 1fr) / clamp(20rem, 31vw, 30rem) minmax(0, 1fr);
  height: 100vh; max-width: none; padding: 0; }
header { grid-column: 1 / -1; display: flex; flex-wrap: wrap; gap: .4rem .6rem; align-items: center; padding: .45rem .75rem;
  background: var(--paper); border-bottom: 1px solid var(--line); font-size: .9rem; }
#progress { margin-right: auto; }
#notices { position: fixed; bottom: 1rem; right: 1rem; z-index: 1; max-width: min(32rem, 100vw - 2rem); }
#notices p { margin: 0; font-size: .9rem; box-shadow: 0 2px 10px #0005; }
#told.done { background: var(--pass-tint); border-color: var(--pass); }
button, select, input, textarea { font: inherit; color: inherit; padding: .25rem .6rem; background: var(--paper);
  border: 1px solid var(--soft); border-radius: .4rem; }
button { cursor: pointer; }
button:disabled { opacity: .4; cursor: default; }
select { width: 17rem; max-width: 55vw; }
#save { color: var(--paper); background: var(--link); border-color: var(--link); font-weight: 600; }
#copy { border: 0; color: var(--link); padding-inline: .2rem; }
article { display: flex; flex-direction: column; min-height: 0; font-size: .86rem; line-height: 1.35; border-right: 1px solid var(--line); }
.rubric { flex: 1; overflow: auto; padding: 0 .75rem .75rem; }
article h1 { font-size: 1.15rem; margin: .7rem 0 .2rem; }
article h2 { margin: 1rem 0 0; font-size: .95rem; }
article h3 { margin: .55rem 0 .15rem; font-size: .86rem; }
article .soft { font-size: .8rem; }
.field label { display: flex; gap: .4rem; align-items: center; padding: .2rem 0; }
.field label > :first-child { flex: 1; min-width: 0; }
.field input { width: 3.8rem; text-align: right; }
.field label > :last-child:not(textarea) { min-width: 2rem; }
.field [aria-invalid="true"] { outline: 2px solid var(--fail); }
.field .notice { margin: .2rem 0; }
.part > .field { position: sticky; top: 0; margin-top: .5rem; padding: .2rem 0; background: var(--ground);
  border-bottom: 2px solid var(--line); }
.part > .field label { font-size: 1rem; font-weight: 700; }
.findings { list-style: none; margin: 0; padding: 0; }
.findings li { margin: .12rem 0; padding-left: .9rem; }
.findings li::before { content: "•"; float: left; margin-left: -.9rem; color: var(--soft); }
.findings .absent { color: var(--warn); }
.findings .absent::before { content: "○"; color: inherit; }
.findings a { display: inline-block; margin-left: .35rem; font-size: .8rem; overflow-wrap: anywhere; }
article details { margin-top: 1rem; }
footer { padding: .4rem .75rem; background: var(--paper); border-top: 1px solid var(--line); }
footer p { margin: 0; }
textarea { width: 100%; resize: vertical; }
#viewer { display: flex; flex-direction: column; grid-area: 2 / 2; }
.tabs { display: flex; flex-wrap: wrap; gap: 0 .25rem; padding: 0 .5rem; font-size: .88rem; border-bottom: 1px solid var(--line); }
.tabs a { padding: .35rem .7rem; text-decoration: none; border-bottom: 3px solid transparent; }
.tabs [aria-current="true"] { color: inherit; font-weight: 700; border-color: var(--link); }
iframe { flex: 1; width: 100%; border: 0; }
@media (max-width: 52rem) {
  main { display: block; height: auto; padding: 0; }
  #viewer { height: 95vh; }
}
`;
