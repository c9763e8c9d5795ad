import { GRID } from '../../../protocol/pong/rules.js';
import { BRICK_COLOURS } from '../page/messages.js';

const BRICKS = Object.entries(BRICK_COLOURS).map(
  ([brick, colour]) => `[data-brick='${brick}'] { --brick: ${colour}; --pips: ${Number(brick) || 0}; }`,
);

/** Every length follows the type, which shrinks with the window. */
export const STYLES = `
:root {
  color-scheme: dark; font-size: clamp(12px, min(7px + 1.5vh, 3.4vw), 17px);
  --ink: #eef1ff; --faint: #a3aed6; --line: #33406b; --accent: #5eead4; --warn: #fcd34d; --floor: #0b1020;
  --gap: clamp(4px, 2vh - 2px, 12px);
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
body {
  margin: 0; height: 100dvh; display: flex; flex-direction: column; color: var(--ink); background: #04060d;
  font: 1rem/1.35 system-ui, sans-serif;
}
main { flex: 1; min-height: 0; display: flex; overflow: auto; padding: var(--gap) 16px 0; position: relative; }
section { width: min(32rem, 100%); margin: auto; outline: 0; overflow-wrap: break-word; }
section, form, .columns > div, .list, #tables, #paused { display: grid; grid-template-columns: minmax(0, 1fr); gap: var(--gap); }
#menu, #options { width: min(48rem, 100%); }
#scores, #saves, #notice { width: min(38rem, 100%); }
.columns { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(17rem, 100%), 1fr)); gap: var(--gap) 1rem; }
.row { display: flex; flex-wrap: wrap; gap: var(--gap); align-items: end; }
.row > * { flex: 1 1 auto; }
.row > label:not(.pill) { flex: 3 1 12rem; }
.row > .choice { width: auto; text-align: center; }
label + .choice { flex-basis: 12rem; }
.line { display: flex; align-items: center; gap: .6rem; min-height: 2.2rem; }
.line > span:first-child { flex: none; min-width: 5.2rem; }
.line > input:is([type=range], [type=text]) { flex: 1; width: 0; }
h1 {
  display: flex; align-items: center; justify-content: space-between; margin: 0 0 var(--gap);
  font: 700 min(12vw, 10vh, 76px)/1.2 ui-monospace, monospace; letter-spacing: .16em;
}
h1::before, h1::after { content: ''; width: .18em; height: .8em; background: var(--accent); }
h1::before { translate: 0 -.2em; }
h1::after { translate: 0 .2em; }
h2 { margin: 0; font-size: 1.6rem; line-height: 1.2; }
p { margin: 0; color: var(--faint); }
a { color: var(--accent); }
button, input, select { font: inherit; color: inherit; accent-color: var(--accent); }
button, .pill { cursor: pointer; }
.choice, .pill, select, input:is([type=text], [type=number]) {
  padding: calc(var(--gap) * .8) 1rem; background: var(--floor); border: 2px solid var(--line); border-radius: 8px;
}
.choice, label > input:is([type=text], [type=number]) { width: 100%; text-align: left; }
.choice { font-weight: 600; }
.choice small { display: block; font-weight: 400; color: var(--faint); }
.choice:hover, .pill:hover { background: #131a33; }
.choice:focus, select:focus, input:is([type=text], [type=number]):focus { outline: 0; border-color: var(--accent); background: #10222e; }
.back { background: none; color: var(--faint); }
.pill {
  position: relative; display: flex; align-items: center; justify-content: center; gap: .4rem;
  padding: calc(var(--gap) * .5) .6rem; white-space: nowrap;
}
.pill input { position: absolute; inset: 0; width: 100%; height: 100%; margin: 0; opacity: 0; cursor: pointer; }
.pill:has(:checked), .pill[aria-pressed=true] { border-color: var(--accent); background: #10333a; }
.pill:focus-visible, .pill:has(:focus-visible) { outline: 2px solid var(--ink); }
.pill:disabled { opacity: .4; cursor: default; }
.pill img { width: 1.3rem; height: 1.3rem; object-fit: cover; }
.key { flex: 1; }
kbd { min-width: 1.5em; padding: 0 .3em; border-radius: 4px; background: var(--line); font: inherit; text-transform: uppercase; }
label { display: grid; gap: 4px; }
label.tick { display: flex; align-items: center; gap: 10px; }
fieldset { margin: 0; padding: 0; border: 0; }
legend { padding: 0 0 4px; }
input[type=checkbox] { flex: none; width: 1.2rem; height: 1.2rem; }
input[type=color] { flex: none; width: 2.4rem; height: 2rem; padding: 0; border: 0; background: none; }
.problem { color: var(--warn); }
.problem.good { color: var(--accent); }
.problem:empty { display: none; }
.list { max-height: max(100dvh - 14rem, 7rem); overflow-y: auto; }
.list:empty { display: none; }
#tables .list { max-height: max(100dvh - 25rem, 6rem); }
.save { display: grid; grid-template-columns: minmax(0, 1fr) auto; gap: var(--gap); }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th { position: sticky; top: 0; color: var(--faint); background: #04060d; font-weight: 400; }
th, td { padding: .25rem .6rem; text-align: right; border-bottom: 1px solid var(--line); }
:is(th, td):nth-child(2) { width: 100%; max-width: 0; overflow: hidden; white-space: nowrap; text-overflow: ellipsis; text-align: left; unicode-bidi: isolate; }
.own { color: var(--accent); background: #10222e; }
#notice, #notice .choice, #paused, #paused .choice { text-align: center; }
#notice-lines { display: grid; gap: 6px; margin-bottom: var(--gap); font-size: 1.1rem; }
#notice:has(#again:not([hidden])) p:last-child { font: 700 min(3.2rem, 10vw)/1.3 ui-monospace, monospace; color: var(--accent); }
#warnings { padding: var(--gap) 1rem; border-left: 3px solid var(--warn); background: #1c1809; font-size: .85rem; }
#warnings strong { color: var(--warn); }
#warnings ul { margin: 4px 0 0; padding-left: 18px; max-height: 9em; overflow-y: auto; }

#game { width: 100%; height: 100%; grid-template-rows: auto minmax(0, 1fr) auto; gap: 4px; container-type: size; }
#game > header {
  display: grid; grid-template-columns: 1fr auto 1fr; gap: 1rem; margin: 0 auto; font-weight: 600;
  width: min(100%, max(36rem, (100cqh - 3rem) * var(--shape)));
}
#game > header span { overflow: hidden; white-space: nowrap; text-overflow: ellipsis; }
#right-name { text-align: right; }
#score { color: var(--accent); font-family: ui-monospace, monospace; }
#game:not([data-mode=levels]) #score { width: 0; overflow: hidden; white-space: nowrap; }
#stage { display: grid; place-items: center; container-type: size; }
canvas { display: block; width: min(100cqw, 100cqh * var(--shape)); aspect-ratio: var(--shape); }
#game > p { text-align: center; font-size: max(.85rem, 11px); }
#game:is([data-mode=host], [data-mode=join]) .local { display: none; }
#paused {
  position: absolute; top: 50%; left: 50%; translate: -50% -50%; width: min(20rem, 100%); max-height: 100%; overflow: auto;
  padding: var(--gap) 1rem; background: #04060dd9; border: 2px solid var(--line); border-radius: 12px;
}
#paused .problem { font-size: .85rem; }

#editor { width: min(76rem, 100%); display: flex; flex-wrap: wrap; gap: var(--gap) 1.4rem; align-items: center; justify-content: center; }
#editor form { flex: 1 1 24rem; max-width: 28rem; }
#sheet {
  flex: 1 1 14rem; max-width: calc((100dvh - 4.5rem) * .9); position: relative;
  aspect-ratio: .9; background: var(--floor); border: 4px solid #8493c8; border-left: 0;
}
#sheet::before { content: ''; position: absolute; inset: 42% auto 42% 6%; width: 2.8%; background: var(--ink); }
#grid {
  position: absolute; inset: 0 6% 0 24%; gap: 2px;
  display: grid; grid-template: repeat(${GRID.rows}, minmax(0, 1fr)) / repeat(${GRID.columns}, minmax(0, 1fr));
}
[data-brick] { padding: 0; border: 0; background: var(--brick, #171f3a); }
#grid button { display: grid; place-items: center; cursor: crosshair; }
#grid button::after {
  content: ''; width: 20%; height: calc(var(--pips, 0) * 20%);
  background: linear-gradient(transparent 25%, #0006 25% 75%, transparent 75%) 0 0 / 100% calc(100% / var(--pips));
}
#grid button:is(:hover, :focus-visible) { outline: 2px solid var(--ink); }
i[data-brick] { width: .6rem; height: 1.1rem; box-shadow: 0 0 0 1px var(--line); }
${BRICKS.join('\n')}

footer { display: flex; justify-content: center; align-items: center; gap: 28px; padding: var(--gap); font-size: max(.85rem, 11px); }
#sound { display: flex; align-items: center; gap: .5em; padding: 0; border: 0; background: none; }
#sound i { width: 2.2em; padding: .15em; border-radius: 1em; background: var(--line); }
#sound i::after { content: ''; display: block; width: .9em; height: .9em; border-radius: 50%; background: var(--ink); }
#sound[aria-checked=true] i { background: #14a08c; }
#sound[aria-checked=true] i::after { margin-left: auto; }
body:has(#menu[hidden]) footer a, #sound:not([aria-checked]) { display: none; }
@media (max-height: 440px) {
  #menu small { display: none; }
  #computer small { display: inline; margin-left: 1em; }
}
`;
