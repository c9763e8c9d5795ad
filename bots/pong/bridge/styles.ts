export const STYLES = `
:root { color-scheme: dark; --ink: #eef1ff; --faint: #a3aed6; --line: #33406b; --accent: #5eead4; --warn: #fcd34d; }
* { box-sizing: border-box; }
[hidden] { display: none !important; }
body {
  margin: 0; min-height: 100vh; display: flex; flex-direction: column; color: var(--ink); background: #04060d;
  font: 17px/1.45 system-ui, sans-serif;
}
main { flex: 1; display: grid; place-items: center; padding: 16px 16px 0; }
section { width: min(30rem, 100%); outline: 0; overflow-wrap: anywhere; }
section:not(#game), form { display: grid; gap: 12px; }
h1 {
  display: flex; align-items: center; justify-content: space-between; margin: 0 0 20px;
  font: 700 clamp(40px, 12vw, 76px)/1 ui-monospace, monospace; letter-spacing: .16em;
}
h1::before, h1::after { content: ''; width: .18em; height: .95em; background: var(--accent); }
h1::before { translate: 0 -.2em; }
h1::after { translate: 0 .2em; }
h2 { margin: 0 0 4px; font-size: 28px; line-height: 1.2; }
p { margin: 0; color: var(--faint); }
a { color: var(--accent); }
button, input { font: inherit; color: inherit; }
.choice, input[type=text] {
  width: 100%; padding: 12px 18px; text-align: left; background: #0b1020; border: 2px solid var(--line); border-radius: 8px;
}
button { cursor: pointer; }
.choice { font-weight: 600; }
.choice small { display: block; font-weight: 400; color: var(--faint); }
.choice:hover { background: #131a33; }
.choice:focus, input[type=text]:focus { outline: 0; border-color: var(--accent); background: #10222e; }
.back { background: none; color: var(--faint); }
#computer .choice { padding-block: 8px; }
label { display: grid; gap: 4px; }
label.tick { display: flex; align-items: center; gap: 10px; }
input[type=checkbox] { flex: none; width: 20px; height: 20px; accent-color: var(--accent); }
.problem { color: var(--warn); }
.problem:empty { display: none; }
#notice { text-align: center; }
#notice .choice { text-align: center; }
#notice-lines { display: grid; gap: 6px; margin-bottom: 12px; font-size: 19px; }
#notice:has(#again:not([hidden])) p:last-child { font: 700 56px/1.3 ui-monospace, monospace; color: var(--accent); }
#warnings { padding: 10px 16px; border-left: 3px solid var(--warn); background: #1c1809; font-size: 14px; }
#warnings strong { color: var(--warn); }
#warnings ul { margin: 4px 0 0; padding-left: 18px; max-height: 9em; overflow-y: auto; }
#game { position: relative; width: min(100vw - 32px, (100vh - 140px) * var(--shape, 1.2)); }
#game > div { display: flex; justify-content: space-between; gap: 16px; font-weight: 600; margin-bottom: 6px; }
#right-name { text-align: right; }
#score { position: absolute; clip-path: inset(50%); }
canvas { display: block; width: 100%; aspect-ratio: var(--shape, 1.2); }
#game > p { margin-top: 8px; text-align: center; font-size: 14px; }
#game:is([data-mode=host], [data-mode=join]) .local { display: none; }
#paused { position: absolute; top: 50%; left: 50%; translate: -50% -50%; width: auto; text-align: center; border-color: var(--accent); }
footer { display: flex; justify-content: center; gap: 28px; padding: 10px; font-size: 14px; }
footer button { padding: 0; border: 0; background: none; color: var(--accent); text-decoration: underline; }
body:has(#menu[hidden]) footer a { display: none; }
`;
