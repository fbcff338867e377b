#pragma once

// Generated from report/ by `npm run embed`. Do not edit.

#include <string_view>

namespace explore::detail {

// The standard promises literals of only 64 KiB, but GCC and Clang have no limit.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Woverlength-strings"

// clang-format off
inline constexpr std::string_view full_page_before_data = R"page(<!doctype html> <html lang="en">
<head> <meta charset="utf-8" /> <meta name="viewport" content="width=device-width, initial-scale=1" /> <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:" /> <title>EXPLORE</title> <link rel="icon" href="data:," /> 
<style>
:root{--page: #f3f5f8;--paper: #fff;--hover: #f3f5f8;--ink: #1b2430;--soft: #55606e;--line: #dde2e8;--edge: #bfc7d1;--shadow: #1b243038;--accent: #1d5fb0;--on-accent:
#fff;--chosen: #e6effa;--bar: #6592c9;--warning: #8f3300;--warning-tint: #ffe7cf;color-scheme:light}@media screen and (prefers-color-scheme:dark){:root{--page: #0f1319;
--paper: #191f28;--hover: #222a35;--ink: #e3e8ef;--soft: #a3aebc;--line: #2e3744;--edge: #4a5666;--shadow: #000a;--accent: #7db4f5;--on-accent: #0f1319;--chosen:
#1f3553;--bar: #5580b3;--warning: #ffb784;--warning-tint: #472a12;color-scheme:dark}.painted{fill:var(--dark-fill);stroke:var(--dark-stroke)}}*{box-sizing:border-box}[hidden]{display:none!important}:focus-visible{outline:2px solid var(--accent);outline-offset:1px}body{margin:0 auto;max-width:1560px;padding:0
16px 24px;background:var(--page);color:var(--ink);font:14px/1.4 Helvetica,Arial,Liberation Sans,sans-serif;overflow-wrap:anywhere}header{display:flex;flex-wrap:wrap;
align-items:baseline;gap:2px 14px;padding:16px 2px 12px}.brand{color:var(--accent);font-size:13px;font-weight:700;letter-spacing:.14em}h1{margin:0;font-size:20px}
h2{margin:0;font-size:16px}p{margin:4px 0 0;color:var(--soft);font-size:12.5px}p:empty,small:empty{display:none}#limits{flex-basis:100%;margin:0;color:var(--ink)}
#closeness,#verdict{color:var(--ink);font-size:14px}dl{margin:4px 0 0;font-size:13px}dl>div{display:grid;grid-template-columns:10.5em minmax(0,110ch);gap:0 12px;
padding-top:6px}dt{font-weight:700}dd{margin:0}#statuses>div{grid-template-columns:5.5em minmax(0,1fr)}#omissions{font-size:13px}ul{margin:6px 0 0;padding-left:18px}
button,select{color:inherit;font:inherit;cursor:pointer}main{display:grid;grid-template-columns:minmax(0,1fr);gap:12px}section{padding:14px 16px;border:1px solid
var(--line);border-radius:8px;background:var(--paper)}@media screen and (min-width:900px){main{grid-template-columns:minmax(0,1fr) 340px}#choice,#numbers,#left-out{
grid-column:1 / -1}#in-words{grid-column:1 / -2}}@media screen and (min-width:1340px){main{grid-template-columns:440px minmax(0,1fr) 330px}#choice{grid-column:1}}
@media screen and not (min-width:500px){dl>div{grid-template-columns:minmax(0,1fr)}body{padding:0 6px 12px}section{padding:12px 10px}}table{width:100%;border-collapse:collapse;font-size:13px;font-variant-numeric:tabular-nums}th,td{text-align:right;font-weight:400}th:first-child{text-align:left}
section :is(th,td){padding:5px 10px;border-bottom:1px solid var(--line);white-space:nowrap}thead th{font-weight:700}table small{display:block;color:var(--soft);
font-size:11px;font-weight:400;line-height:1.25}#observations thead th{position:sticky;top:0;background:var(--paper)}#choice{display:flex;flex-direction:column}
#list{position:relative;max-height:270px;margin:8px -8px 0;overflow:auto}#observations{font-size:12.5px}#observations :is(th,td){padding:5px 4px}#observations :is(th,
td):is(:nth-child(2),:last-child){text-align:left}#observations tr>:nth-child(n+4){padding-left:10px}#observations .lead span{display:block;overflow:hidden;text-overflow:ellipsis}
#observations button{padding:0;border:0;background:none;text-align:inherit}#observations tbody th{padding-left:8px}#observations tbody th button{min-width:4.5em;
white-space:normal}#observations tbody tr{cursor:pointer}#observations tbody tr:hover{background:var(--hover)}#observations tbody tr[aria-current]{background:var(--chosen);
box-shadow:inset 3px 0 var(--accent)}#observations .class span{max-width:104px;font-size:12px}[aria-sort]{color:var(--accent)}[aria-sort=ascending] button:after{
content:"\2191"}[aria-sort=descending] button:after{content:"\2193"}.wrong{margin-left:3px;font-weight:700}.class{display:inline-flex;align-items:center;gap:5px;
max-width:100%;vertical-align:middle}.class span{overflow:hidden;text-overflow:ellipsis;white-space:nowrap}.wide{margin:8px 0;overflow-x:auto;background:linear-gradient(to
left,var(--paper) 50%,transparent) right / 48px 100% no-repeat local,linear-gradient(to left,var(--shadow),transparent) right / 14px 100% no-repeat scroll}#methods
thead th{vertical-align:top}#methods small{min-width:72px;max-width:150px;margin-left:auto;white-space:normal;overflow-wrap:normal}#methods tr>:first-child{position:sticky;
left:0;background:var(--paper)}#methods tbody th{min-width:215px;white-space:normal}#methods tbody td{white-space:pre}.endless{max-height:7em;overflow-y:auto}#methods
tbody td.long{min-width:200px;white-space:pre-line}#methods tfoot td{min-width:96px;border:0;color:var(--soft);font-size:12px;vertical-align:top;white-space:pre}
mark{padding:2px 5px;border-radius:4px;background:var(--chosen);color:inherit;font-weight:700}td mark{margin-right:-5px}mark.differs{outline:1px dashed;outline-offset:-1px;
background:var(--warning-tint);color:var(--warning)}@media screen and not (min-width:700px),screen and (min-width:1340px){#observations .lead{width:100%;max-width:0}}
@media screen and not (min-width:600px){#observations :is(th,td){padding-inline:3px}#observations thead th{white-space:normal;overflow-wrap:normal}#observations
.class span{max-width:64px}#methods small:not(:empty){min-width:110px}#methods tbody th{min-width:124px;font-size:12px}#methods tr>:first-child{padding-inline:0
6px;box-shadow:inset -1px 0 var(--line)}}@media screen and (min-width:1340px){#list{flex:1 1 0;min-height:230px;max-height:none}}#controls,.controls{display:flex;flex-wrap:wrap;gap:6px 8px;margin:10px 0 8px;font-size:13px}:is(#controls,.controls) :is(button,select){height:30px;padding:0 8px;
border:1px solid var(--edge);border-radius:6px;background:var(--paper);white-space:nowrap}:is(#controls,.controls) button:hover{background:var(--hover)}:is(#controls,
.controls) button[aria-pressed=true]{border-color:var(--accent);background:var(--accent);color:var(--on-accent)}#compare{margin-left:auto}#pair{flex:1 1 100%;min-width:0;
text-overflow:ellipsis}.group{display:flex;gap:3px}#panels,.stage{max-width:max(560px,100vh - 280px);margin:0 auto}#panels.compared{display:grid;grid-template-columns:repeat(auto-fill,minmax(230px,1fr));
gap:8px 4px;max-width:none}figure{min-width:0;margin:0}figcaption{padding-left:30px;font-size:13px;font-weight:700;text-align:center}svg{stroke-linecap:round;stroke-linejoin:round}
.plot{overflow:hidden;cursor:crosshair;touch-action:pan-y pinch-zoom;-webkit-user-select:none;user-select:none}.plot.on-row{cursor:pointer}.plot>svg{display:block;
pointer-events:none}.frame{position:relative}.inset{position:absolute;padding:2px 4px 4px;border:0;border-radius:4px;background:var(--paper);color:var(--soft);font-size:11px;
line-height:17px;text-align:left;white-space:nowrap;cursor:zoom-in}.inset>svg{display:block;outline:1px solid var(--soft)}.label path{stroke-width:.7}.axes :is(rect,
path){fill:none;stroke:var(--soft)}.axes text{fill:var(--ink);font-size:12px;text-anchor:middle}.axes .tick.y{text-anchor:end}.axes .name{font-size:13px}.label{
font-size:11.5px;text-anchor:middle}.label rect{fill:var(--paper);opacity:.88}.label.area text{paint-order:stroke;stroke:var(--paper);stroke-opacity:.6;stroke-width:3;
font-weight:700}.other circle{fill:var(--paper);fill-opacity:.7;stroke:var(--soft)}.pinned rect{fill:var(--paper);stroke:var(--accent);stroke-width:2}.pinned text{
paint-order:stroke;fill:var(--accent);stroke:var(--paper);stroke-width:3;font-size:11.5px;font-weight:700;text-anchor:middle}.plot:focus-visible .crosshair{stroke:var(--accent);
stroke-width:2}#readout{padding:8px 10px;border:1px solid var(--line);border-radius:6px;background:var(--paper);font-size:12.5px}#readout.floating{position:fixed;
z-index:3;width:max-content;max-width:min(380px,100vw - 8px);box-shadow:0 4px 16px var(--shadow);pointer-events:none}#readout.docked{margin:6px 0;background:var(--hover)}
#readout :is(th,td){padding-block:0;border:0;white-space:normal}#readout th{padding-inline:0}#readout table{font-size:12px}#readout td{padding-inline:12px 0}#readout
.winner>*{font-weight:700}#readout var{color:var(--soft)}#classes{display:flex;flex-wrap:wrap;gap:4px 12px;padding-bottom:10px;border-bottom:1px solid var(--line);
font-size:12.5px}#classes:has(+#keys:empty){border:0}#classes .class span{white-space:normal}#keys{padding:0;columns:270px;list-style:none}#keys li{break-inside:avoid}
#keys li>*{display:grid;grid-template-columns:14px 30px minmax(0,1fr);align-items:start;gap:7px;padding:4px 0;color:var(--soft);font-size:12px;line-height:1.3}#keys
label{cursor:pointer}#keys input{margin:3px 0 0;accent-color:var(--accent)}#keys strong{display:block;color:var(--ink);font-size:12.5px}.swatch{flex:none}.view-tabs{display:flex;margin-top:8px;border-bottom:1px solid var(--edge)}.view-tabs button{margin-bottom:-1px;padding:7px 11px 6px;border:0;border-bottom:3px solid
transparent;background:none;color:var(--soft);font-size:13px;font-weight:700;overflow-wrap:normal}.view-tabs button:hover{color:var(--ink)}.view-tabs button[aria-selected=true]{
border-color:var(--accent);color:var(--ink)}.view .controls{align-items:center}.view .controls:empty{margin-bottom:0}.view .controls select{flex:1 1 110px;min-width:0;
text-overflow:ellipsis}.surface{cursor:crosshair;touch-action:pan-y pinch-zoom;-webkit-user-select:none;user-select:none}.surface>svg{display:block;pointer-events:none}
.surface .plumb{fill:none;stroke:var(--soft);stroke-width:.8}.surface .grid{fill:none;stroke:var(--line)}.reading-line{min-height:52px;margin:6px 0;padding:6px 10px;
border-radius:6px;background:var(--hover);font-size:12.5px;line-height:20px;font-variant-numeric:tabular-nums}.reading-line .class{vertical-align:top}.values-read{
display:flex;flex-wrap:wrap;gap:0 16px}.spoken{position:absolute;width:1px;height:1px;overflow:hidden;clip-path:inset(50%)}.absent,.view.empty .waiting{margin:12px
0;padding:110px 24px;border:1px dashed var(--edge);border-radius:6px;font-size:14px;text-align:center}.view.empty .view-content,.view:not(.empty) .waiting,.view.empty.unanswered
.waiting,.view:not(.unanswered) .failed{display:none}.view .failed{color:var(--warning);animation:appear 0s 1s backwards}@keyframes appear{0%{visibility:hidden}}
.view.stale .view-content{opacity:.5;transition:opacity .2s .4s}@media screen and not (min-width:600px){.view-tabs button{flex:auto;padding-inline:3px;font-size:12px}
.reading-line{min-height:72px}}@media print{.view-tabs{border:0}.view-tabs button[aria-selected=true]{padding:0;border:0}.view-tabs button[aria-selected=false],
.view :is(.controls,.hint){display:none}.view :is(.stage,.curve){width:fit-content;max-width:none;margin:0 auto}.reading-line{min-height:0;padding:0;background:none;
font-size:11px}}main:has(.view.stale) :is(#keys,#held){opacity:.5;transition:opacity .2s .4s}#plane-reset{margin-left:auto}#tour-play{width:62px}#tour-position{flex:1 1 90px;min-width:0;height:30px;margin:0;accent-color:var(--accent)}#tour-caption{margin:0
0 2px;overflow:hidden;color:var(--ink);text-align:center;text-overflow:ellipsis;white-space:nowrap}#mix{max-width:620px;margin-bottom:10px;padding-bottom:10px;border-bottom:1px
solid var(--line);font-size:12px}.view #mix{margin:6px auto}.mix-head,.mix-line{display:grid;grid-template-columns:minmax(0,1fr) repeat(2,max(72px,24%));align-items:center;
gap:7px;padding:3px 4px}.mix-head,.mix-list{margin-inline:-4px;overflow:hidden auto;scrollbar-gutter:stable;scrollbar-width:thin}.mix-head{font-size:12.5px;font-weight:700}
.mix-head span+span{text-align:center}.mix-list{position:relative;max-height:252px}.mix-line{border-radius:4px;line-height:1.15}.mix-line[aria-current]{background:var(--chosen)}
.mix-line>button{padding:0;border:0;background:none;color:var(--accent);text-align:left}.mix-line>button:hover{text-decoration:underline}.weight{position:relative;
height:18px;border-radius:3px;background:linear-gradient(var(--edge),var(--edge)) center / 1px 100% no-repeat,var(--hover);font-size:11px;font-variant-numeric:tabular-nums;
line-height:18px;-webkit-user-select:none;user-select:none}.weight:before{content:"";position:absolute;inset:3px calc(50% - (50%*max(var(--weight),0))) 3px calc(50%
+ 50%*min(var(--weight),0));background:var(--bar)}.weight span{position:absolute;right:calc(50% + 5px);white-space:nowrap}.weight.negative span{right:auto;left:calc(50%
+ 5px)}.weight.zero span{color:var(--soft)}.weight[role=slider]{cursor:ew-resize;touch-action:pan-y}.weight[role=slider]:after{content:"";position:absolute;inset:0
auto 0 calc(50% + 50% * var(--weight) - 2px);width:4px;border-radius:2px;background:var(--accent)}#mix p{font-size:11.5px}@media(hover:none){.weight[role=slider]{
height:26px;line-height:26px}}@media print{#mix{max-width:none;font-size:10.5px}.mix-head{width:calc(50% - 4px);font-size:10.5px}.mix-head,.mix-list{max-height:none;
overflow:visible;scrollbar-gutter:auto}.mix-list{columns:2;column-gap:24px}.mix-line{padding-block:1px;break-inside:avoid}.weight{height:13px;font-size:10px;line-height:13px}
#mix p:not(:empty){display:inline;margin-right:4px;font-size:10.5px}.mix-line.light,.weight[role=slider]:after{display:none}}.cube{display:grid;justify-content:center;overflow:hidden;cursor:grab}.cube:active{cursor:grabbing}.cube>*{position:relative;grid-area:1 / 1;pointer-events:none}
.cube .wall{fill:var(--hover);stroke:var(--edge)}.cube .axes .tick{font-size:11px}.cube .link{fill:none;stroke:var(--ink);stroke-width:.9}.cube .link.projected{
stroke-dasharray:3 3}.cube-cursor{stroke:var(--accent);stroke-width:2}@media screen and (prefers-color-scheme:dark){.cube canvas{filter:brightness(.62) saturate(1.1)}}.curve{overflow:hidden}.curve .stretch{fill:var(--ink);font-size:11.5px;font-weight:700;text-anchor:middle}.curve .cutoff{paint-order:stroke;fill:var(--soft);stroke:var(--paper);
stroke-width:3;font-size:11.5px;text-anchor:end}.curve .axes .rule{stroke:var(--paper);stroke-opacity:.7}.curve .own{font-weight:700}.curve :is(.hair,.line-cursor){
fill:none;stroke:var(--accent);stroke-width:1.5}#crossings{max-height:9em;overflow-y:auto;font-size:12.5px}@media screen{#curve-readout{position:sticky;top:0}}@media print{
#crossings{max-height:none;font-size:11px}}.images{display:grid;grid-template-columns:repeat(auto-fill,minmax(max(148px,28%),1fr));gap:14px 16px;margin:6px 0 10px;cursor:auto}.images figcaption{padding:0
0 4px;text-align:left}.images p{font-size:12px;line-height:1.3}.pixels{position:relative;outline:1px solid var(--edge);cursor:crosshair}.pixels canvas{display:block;
width:100%;image-rendering:pixelated}.reading .pixel-cursor{position:absolute;top:calc(100% * var(--row) / var(--rows));left:calc(100% * var(--column) / var(--columns));
width:calc(100% / var(--columns));height:calc(100% / var(--rows));box-shadow:0 0 0 1px #fff,0 0 0 3px #1b2430;pointer-events:none}#pixel-readout,.images .pixel-value{
display:block;min-height:1.3em;color:var(--ink);font-variant-numeric:tabular-nums}.images .pixel-value{font-weight:700}.colour-key{display:flex;flex-wrap:wrap;gap:1px
10px;margin:2px 0 0;padding:0;font-size:11.5px;list-style:none}.colour-key i{display:inline-block;width:10px;height:10px;margin-right:4px;outline:1px solid var(--edge);
vertical-align:-1px}@media print{.images{grid-template-columns:repeat(5,1fr);gap:10px}.images p,.colour-key{font-size:10px}.images:not(.reading) .pixel-value{display:none}}@page{margin:12mm}@media screen{.on-paper{display:none}}@media print{body{padding:0;background:none;print-color-adjust:exact;-webkit-print-color-adjust:exact}header{
padding:0 0 10px}main{display:block}section{padding:0 0 14px;border:0}h2,#picture:not(:has(.compared)),#verdict{break-after:avoid}p,tr,figure,dl>div,#picture,#legend,
#numbers,#key,#left-out{break-inside:avoid}#controls,#hint,#formulas,#readout,#keys input,#keys .off{display:none}p{font-size:11px}#closeness,#verdict{font-size:12.5px}
#choice{display:block}#list,.wide,.endless{max-height:none;margin-inline:0;overflow:visible;background:none}#observations thead th,#methods tr>:first-child{position:static;
box-shadow:none}#observations,#observations .class span{max-width:none;font-size:11px}#observations :is(th,td){padding-block:1px}#observations small:not(:empty){
display:inline;margin-left:6px}#observations .lead span{display:inline}#observations :is(th,td,.class span,.lead span){white-space:normal}#panels{width:fit-content;
margin-top:8px;max-width:none}#panels.compared{grid-template-columns:repeat(3,1fr)}#keys{columns:3;column-gap:12px}#keys li>*{grid-template-columns:30px minmax(0,1fr);
padding:2px 0}#keys li>div>span:first-child{display:none}#keys li>*,#keys strong,#omissions,dl{font-size:10.5px}#methods :is(th,td),#methods tbody td,#methods tfoot
td{padding:3px 4px;font-size:9.5px;white-space:pre-line;overflow-wrap:normal}#methods tbody :is(th,td.long){min-width:100px;white-space:pre-line;overflow-wrap:anywhere}
#methods small,#methods tfoot td{min-width:0;max-width:76px;font-size:8.5px;overflow-wrap:break-word}#methods tfoot{display:table-row-group;break-before:avoid}}#tabs{display:flex;gap:4px;margin-bottom:12px;border-bottom:1px solid var(--edge)}#tabs button{margin-bottom:-1px;padding:9px 14px 8px;border:0;border-bottom:3px
solid transparent;background:none;color:var(--soft);font-size:15px;font-weight:700;white-space:nowrap}#tabs button:hover{color:var(--ink)}#tabs button[aria-selected=true]{
border-color:var(--accent);color:var(--ink)}:is([role=tabpanel],.sheet h2):focus-visible{outline:none}.sheet{border:1px solid var(--line);border-radius:8px;background:var(--paper)}
.sheet a{color:var(--accent);text-underline-offset:2px}.sheet h3{margin:0;font-size:13.5px;line-height:1.3}.sheet dl{margin:0;font-size:1em}:is(.record,.facts) dt{
font-weight:400}.sheet .footnote{max-width:100ch;margin:8px 0 0;color:var(--soft);font-size:12px}.scrolling{overflow-x:auto;background:linear-gradient(to left,var(--paper)
50%,transparent) right / 48px 100% no-repeat local,linear-gradient(to left,var(--shadow),transparent) right / 14px 100% no-repeat scroll}.scrolling.fits{overflow:visible;
background:none}.sheet :is(th,td){padding:6px 10px;border-bottom:1px solid var(--line);overflow-wrap:break-word;text-align:left;vertical-align:baseline;white-space:normal}
.sheet :is(th,td):first-child{padding-left:0}.sheet thead th{border-bottom-color:var(--ink);font-size:12px;vertical-align:bottom}.sheet :is(th,td).number{text-align:right}
.sheet .number+.words{padding-left:24px}:is(.key,.record)>div{grid-template-columns:minmax(0,170px) minmax(0,1fr);gap:0 16px;padding:4px 0;font-size:13px}.key dd,
.record dt{color:var(--soft)}@media screen and not (min-width:640px){#tabs button{flex:1;padding-inline:6px}:is(.key,.record)>div{grid-template-columns:minmax(0,96px)
minmax(0,1fr);gap:0 10px}}#summary{display:grid;grid-template-columns:minmax(0,1040px);justify-content:center;gap:0 56px;padding:36px 40px 48px}#summary nav{display:none}#summary section{
padding:0;border:0;border-radius:0;background:none;scroll-margin-top:16px}#summary section+section{margin-top:48px;padding-top:14px;border-top:2px solid var(--ink)}
#summary h2{margin-bottom:10px;font-size:20px;line-height:1.25}#summary h2 span{margin-right:12px;color:var(--accent)}#summary section>p:not(.footnote){max-width:46em;
margin:0 0 8px;color:var(--ink);font-size:1.07em;line-height:1.5}#summary #findings>h2{color:var(--accent);font-size:12px;letter-spacing:.1em;text-transform:uppercase}
#lead{max-width:50em;margin:26px 0 0;padding-left:1.1em;font-size:1.18em;line-height:1.45;list-style:square}#lead li+li{margin-top:.5em}#lead ::marker{color:var(--accent)}
#summary .tiles{display:grid;grid-template-columns:repeat(var(--across, var(--tiles)),minmax(0,1fr));gap:22px;margin-top:16px}.tiles>div{display:flex;flex-direction:column;
padding-top:10px;border-top:1px solid var(--edge)}.tiles dt{font-size:13px}.tiles dd{color:var(--soft);font-size:12.5px}.tiles .headline{order:-1;color:var(--ink);
font-size:2.3em;letter-spacing:-.02em;line-height:1.2}.callout{margin:14px 0;padding:10px 14px;border-left:4px solid var(--tone, var(--soft));background:var(--tint,
var(--hover))}.callout:is(.warning,.violated){--tone: var(--warning);--tint: var(--warning-tint)}.callout.proven{--tone: var(--accent);--tint: var(--chosen)}.callout
strong{color:var(--tone)}.callout strong span{margin-right:7px}.callout p{margin:0;color:var(--ink);font-size:1em}#summary .scrolling{margin-top:22px}#summary :is(p,
li){text-wrap:pretty}#summary tbody .brief{white-space:nowrap}#summary tbody tr:hover{background:var(--hover)}.record>div{border-bottom:1px solid var(--line)}#signature{
display:none}@media screen and (min-width:1240px){#summary{grid-template-columns:200px minmax(0,1040px)}#summary nav{position:sticky;top:24px;display:flex;flex-direction:column;
align-self:start;max-height:calc(100vh - 48px);overflow-y:auto}#summary nav button{position:relative;padding:5px 0 5px 28px;border:0;outline-offset:-2px;background:none;
color:var(--soft);font-size:13px;line-height:1.3;text-align:left}#summary nav button:hover{color:var(--accent)}#summary nav span{position:absolute;left:0;width:18px;
text-align:right;color:var(--accent)}}@media screen and not (min-width:900px){#summary{padding:24px 20px 32px}#summary .tiles{--across: 3}}@media screen and not (min-width:640px){
#summary{padding:20px 14px 28px}#lead{font-size:1.07em}#summary .tiles{--across: 2;gap:18px}.tiles .headline{font-size:1.9em}#summary section+section{margin-top:36px}
#summary :is(th,td):not(:first-child){padding-inline:7px}#summary .lengthy{min-width:130px}#summary tr>:first-child{position:sticky;left:0;max-width:140px;background:var(--paper)}}.charts{--names: min(var(--name-length) * .54em + 1.5em, 50%);--least-width: max(290px, var(--columns-length) * .58em + 40px);display:grid;grid-template-columns:repeat(auto-fit,minmax(min(var(--least-width),100%),1fr));
gap:0 40px;font-size:12px}.charts>:only-child{max-width:max(700px,var(--least-width))}.chart{--figures: calc(var(--figure-length) * .6em + 1.2em);display:grid;grid-row:span
2;grid-template:subgrid / minmax(0,1fr);min-width:0;margin:0;font-variant-numeric:tabular-nums}.chart figcaption{padding:1.8em 0 0;font:inherit;text-align:left;
margin-bottom:10px}.chart figcaption p{margin-top:2px;font-size:1em}.chart .field{position:relative;align-self:start;padding-top:20px}.chart ul{position:relative;
margin:0;padding:0;list-style:none}.chart .item{display:flex;align-items:center;min-height:22px;outline-offset:-1px;color:inherit;text-decoration:none}.chart .item:hover{
background:color-mix(in srgb,var(--accent) 9%,transparent)}.chart a.item:hover .name{color:var(--accent);text-decoration:underline}.chart .name{flex:none;width:var(--names);
padding:2px 10px 2px 0;line-height:1.2;text-align:right}.chart .track{position:relative;flex:1;height:22px;margin-right:var(--figures)}.chart :is(.bar,.whisker,
.dot,.figure,.rule){position:absolute;left:var(--from);forced-color-adjust:none}.chart :is(.bar,.whisker){width:calc(var(--to) - var(--from))}.chart .bar{top:4px;
height:14px;background:var(--bar)}.chart .whisker{top:7px;height:8px;border:solid var(--ink);border-width:0 1px;background:linear-gradient(var(--ink) 0 0) center
/ 100% 1.5px no-repeat}.chart .dot{top:6.5px;width:9px;height:9px;margin-left:-4.5px;border-radius:50%;background:var(--accent)}.chart .figure{top:4px;left:var(--to,
0);margin-left:3px;padding:0 2px;background:var(--paper);line-height:14px;white-space:nowrap}.figures-apart .figure:not(.absent){left:100%;width:var(--figures);
margin:0;padding:0;background:none;text-align:right}.chart .absent{color:var(--soft);font-style:italic}.chart .axis{position:absolute;inset:17px var(--figures) 0
var(--names)}.chart .rule{height:100%;border-left:1px solid var(--line)}.chart .rule.zero{border-color:var(--soft)}.chart .rule span{position:absolute;bottom:100%;
color:var(--soft);font-size:.92em;white-space:nowrap;transform:translate(-50%)}.chart:is(.bars:not(:only-child),.intervals) .minor{display:none}.multiples{--names:
min(var(--name-length) * .54em + 1.5em, 15em);--across: 1;display:grid;grid-template-columns:repeat(var(--across),minmax(0,1fr));gap:0 3em;padding-left:var(--names);
font-size:12px}.multiples figcaption{margin-bottom:6px}.multiples .axis{left:0}.multiples li{border-bottom:1px dotted var(--edge)}.multiples .name{margin-left:calc(-1
* var(--names));visibility:var(--name-visibility, hidden)}.multiples .whisker{height:2px;margin-top:3px;border:0;background:var(--accent)}.multiples .whisker.endless:after{
content:"";position:absolute;top:-3px;left:100%;border:4px solid transparent;border-left:6px solid var(--accent)}.chart .ends{display:none}@media print,(hover:none){
.chart.intervals .item{position:relative;padding-bottom:11px}.chart .ends{position:absolute;right:0;bottom:1px;display:block;color:var(--soft);font-size:.85em;line-height:1.2}}
#tip{position:absolute;z-index:2;display:grid;width:max-content;max-width:min(320px,100vw - 32px);padding:7px 10px;border:1px solid var(--edge);border-radius:6px;
background:var(--paper);box-shadow:0 2px 10px var(--shadow);font-size:12.5px;pointer-events:none}#tip small{color:var(--accent);font-size:11.5px}@media screen and not (min-width:640px){
.multiples{--names: min(var(--name-length) * .54em + 1.5em, 10.5em);--name-visibility: visible}.multiples figcaption{margin-left:calc(-1 * var(--names))}.chart .minor{
display:none}}@media screen and (min-width:640px)and (not (min-width:1000px)){.multiples{--across: 2}.multiples>:nth-child(odd){--name-visibility: visible}}@media print,(min-width:1000px){
.multiples.threes{--across: 3}.multiples.fours{--across: 4}.threes>:nth-child(3n+1),.fours>:nth-child(4n+1){--name-visibility: visible}}@media print,(min-width:640px){
.chart.columns{--height: 170px;--ticks: 40px;font-size:11.5px}.chart.columns .field{padding:16px 0 0 var(--ticks)}.chart.columns ul{display:flex}.chart.columns li{
flex:1;min-width:0}.chart.columns .item{flex-direction:column-reverse;justify-content:flex-end;align-items:stretch;height:100%}.chart.columns .name{width:auto;padding:6px
2px 2px;text-align:center}.chart.columns .track{flex:none;height:var(--height);margin:0}.chart.columns :is(.bar,.whisker){inset:auto auto var(--from) 50%;height:calc(var(--to)
- var(--from));transform:translate(-50%)}.chart.columns .bar{width:min(70%,64px)}.chart.columns .whisker{width:8px;border-width:1px 0;background-size:1.5px 100%}
.chart.columns .figure{inset:auto auto var(--to, 0) 50%;margin:0 0 2px;transform:translate(-50%)}.chart.columns .absent{text-align:center;white-space:normal;overflow-wrap:normal}
.chart.columns.figures-apart .figure:not(.absent){inset:calc(100% + 5px) auto auto 50%;width:auto;font-weight:700}.chart.columns.figures-apart .name{padding-top:21px}
.chart.columns .axis{inset:16px 0 auto var(--ticks);height:var(--height)}.chart.columns .rule{inset:auto 0 var(--from);height:0;margin-bottom:-1px;border-bottom:1px
solid var(--line);border-left:0}.chart.columns .rule span{inset:0 calc(100% + 6px) auto auto;transform:translateY(-50%)}}#filters{display:flex;flex-wrap:wrap;gap:8px 10px}#filters label{display:flex;flex:1 1 130px;flex-direction:column;justify-content:flex-end;gap:2px;min-width:0;
max-width:200px}#filters label:first-child{flex:2 1 220px;max-width:420px}#filters label span{color:var(--soft);font-size:12px}:is(#filters,#pager) :is(input,select,
button){height:32px;padding:0 8px;border:1px solid var(--edge);border-radius:6px;background:var(--paper);color:inherit;font:inherit;text-overflow:ellipsis}#filters
select.chosen{border-color:var(--accent);background:var(--chosen)}#selection,#chips{display:flex;flex-wrap:wrap;align-items:center;gap:6px}#selection{min-height:28px;
margin-top:16px;column-gap:14px}.chip{padding:3px 10px;border:1px solid transparent;border-radius:14px;background:var(--chosen);font-size:13px;text-align:left}.chip:hover{
border-color:var(--accent)}.chip:after{content:"\d7";margin-left:8px;color:var(--accent);font-weight:700}#pager,#pager label{display:flex;align-items:center;gap:6px}
#pager{flex-wrap:wrap;gap:10px 12px;margin-top:14px;font-size:13px}#pager label:last-child{margin-left:auto}#pager button:disabled{opacity:.45;cursor:default}#page-number{
width:64px}@media screen and not (min-width:640px){#filters{display:grid;grid-template-columns:repeat(3,minmax(0,1fr))}#filters label:first-child{grid-column:1 /
-1;max-width:none}#pager{justify-content:space-between;column-gap:4px}}#all-rows{padding:18px 24px 24px}#all-rows .scrolling{margin-top:8px}#all-rows>.key{margin-top:24px;padding-top:10px;border-top:1px solid var(--line)}#all-rows>
.key>div{padding:2px 0;font-size:12px}#print-note{display:none}#no-match{margin:24px 0;font-size:14px}#audit-rows button{padding:0;border:0;outline-offset:-1px;
background:none;text-align:inherit}#audit-rows tr>:first-child{padding-left:6px}#audit-rows .line{cursor:pointer}#audit-rows .line:hover{background:var(--hover)}
#audit-rows .line .number{white-space:nowrap}#audit-rows .class span{max-width:160px}#audit-rows .opener{color:var(--accent);white-space:nowrap}.opener:before{content:"";
display:inline-block;margin:0 6px 0 2px;border:4px solid transparent;border-right:0;border-left:6px solid}.opener[aria-expanded=true]:before{transform:rotate(90deg)}
#audit-rows .flag{color:var(--warning)}#audit-rows .open{background:var(--hover)}#audit-rows .open .line{background:var(--chosen)}.detail{display:grid;grid-template-columns:minmax(0,2fr)
minmax(0,3fr);gap:14px 40px;max-width:1200px;padding:8px 4px 12px 14px;overflow-wrap:anywhere}.detail .findings{display:grid;align-content:start;gap:14px}.detail
.decision{display:none}.detail h3{margin-bottom:3px;font-size:12.5px}.detail p{margin:2px 0 0;color:var(--ink);font-size:1em}.detail a{justify-self:start;font-weight:700}
.values .facts{columns:200px;column-gap:28px}.facts>div{display:flex;justify-content:space-between;gap:12px;padding:2px 0;border-bottom:1px solid var(--line);break-inside:avoid}
.facts dt{color:var(--soft)}.facts dd{text-align:right}@media screen{.fits #audit-rows thead{position:sticky;top:0;z-index:1;background:var(--paper)}#audit-rows
thead th{border:0;box-shadow:inset 0 -1px var(--ink)}.opener{scroll-margin-top:48px}}@media screen and not (min-width:640px){#all-rows{padding:14px 10px 18px}#audit-rows
.optional{display:none}#audit-rows :is(th,td){padding:9px 4px}#audit-rows .class span{max-width:96px}.detail{grid-template-columns:minmax(0,1fr);padding:0 2px 6px}
.detail .decision{display:block}}@page summary{margin:14mm 14mm 16mm;@bottom-right{content:"Page " counter(page) " of " counter(pages);font:9px Helvetica,Arial,sans-serif}}@page rows{size:landscape}
@media print{body:has(#summary:not([hidden])){page:summary}body:has(#all-rows:not([hidden])){page:rows}#tabs,#tip,#filters,#pager,.detail a,.chip:after,.opener:before{
display:none}.sheet{border:0;font-size:11.5px}#summary,#all-rows{display:block;padding:12px 0 0}.sheet a,#audit-rows .opener{color:inherit;text-decoration:none}
.sheet table,.sheet thead th,#audit-rows small{font-size:10px}.sheet :is(th,td){padding:3px 5px}.sheet .number+.words{padding-left:10px}.sheet :is(tbody th,td.words){
overflow-wrap:anywhere}.scrolling{overflow:visible;background:none}.sheet :is(thead,tr,.chart,.callout,.tiles,.key>div),#audit-rows tbody,#all-rows>.key,#summary
:is([data-section=key],[data-section=record]){break-inside:avoid}#summary :is(h2,section>p:not(:last-child,.footnote)){break-after:avoid}#summary tbody tr:is(:nth-child(-n+3),
:nth-last-child(-n+2)),#summary .footnote,#signature{break-before:avoid}#summary section+section{margin-top:26px;padding-top:10px}#summary h2{font-size:15px}.sheet
h3,.tiles dt{font-size:11px}.sheet .footnote,.tiles dd,.multiples,.charts,.chart.columns,:is(.key,.record)>div,#all-rows>.key>div{font-size:10px}:is(.key,.record)>
div{padding:1.5px 0}#summary .tiles{gap:14px}.charts{--least-width: max(210px, var(--columns-length) * .58em + 32px);column-gap:20px}.multiples{column-gap:2em}.chart.columns{
--height: 120px;--ticks: 32px}.chart:not(.columns) .item{min-height:16px}.chart:not(.columns) .track{margin-block:-3px}.chart:not(.columns) .bar{top:6px;height:10px}
#signature{display:grid;grid-template-columns:3fr 2fr 4fr;gap:24px;margin-top:56px}#signature span{padding-top:4px;border-top:1px solid var(--ink)}#selection{margin:0}
.chip{font-size:1em}#print-note{display:block;color:var(--ink);font-size:1em}#audit-rows thead button{display:contents}#audit-rows .swatch{display:none}#audit-rows
.class span{white-space:normal}.values .facts{columns:150px}}.live header{align-items:center;padding-block:12px 10px}#saver{display:flex;align-items:center;gap:10px;margin-left:auto}#saving{margin:0}#outlook{display:grid;
align-content:start;gap:12px;grid-template-columns:minmax(0,1fr)}.live :is(#editor,#outlook) h2{font-size:14px}.bar-of-controls{display:flex;align-items:center;
gap:6px}.bar-of-controls>h2{margin-right:auto!important}:is(#editor,#outlook,#saver) :is(button,select,input:not([type=range])){min-width:0;height:28px;padding:0
7px;border:1px solid var(--edge);border-radius:6px;background:var(--paper);color:inherit;font:inherit;font-size:13px;text-overflow:ellipsis;white-space:nowrap}:is(#editor,
#outlook,#saver) button{flex:none;padding:0 10px}:is(#editor,#outlook,#saver) button:hover{background:var(--hover)}#outlook #apply[aria-disabled=false]{border-color:var(--accent);
background:var(--accent);color:var(--on-accent);font-weight:700}.live [aria-disabled=true]{opacity:.45;cursor:default}#axes{display:flex;flex:1 1 100%;gap:6px 8px;
min-width:0}#axes label{display:flex;flex:1 1 0;align-items:center;gap:5px;min-width:0;color:var(--soft)}#axes select{flex:1 1 0;width:0;color:var(--ink);text-overflow:ellipsis}
.only-spoken{position:absolute;width:1px;height:1px;overflow:hidden;clip-path:inset(50%)}@media screen{.live :is(#fields,#changes,#compared-frame,#legend){background:linear-gradient(to
top,var(--paper) 50%,transparent) bottom / 100% 36px no-repeat local,linear-gradient(to top,var(--shadow),transparent) bottom / 100% 10px no-repeat scroll var(--paper);
scrollbar-width:thin}}@media screen and not (min-width:900px){.live main:has(#mix) :is(#picture,#legend){order:-1}}@media screen and (min-width:900px){.live main{
grid-template-columns:340px minmax(0,1fr)}#editor{grid-area:1 / 1}.live #picture{grid-area:1 / 2}#outlook{grid-area:2 / 1}.live #legend{grid-area:2 / 2}.live :is(#in-words,
#key){grid-column:1 / -1}}@media screen and (min-width:1240px){.live main{grid-template-columns:340px minmax(0,1fr) 330px;grid-template-rows:auto 1fr}#editor,.live
#picture{grid-row:1 / 3}#outlook{grid-area:1 / 3}.live #legend{grid-area:2 / 3;min-height:300px;overflow-y:auto;contain:size}.live main:has(#mix) #legend{grid-row:1;
height:max(420px,100vh - 380px)}.live main:has(#mix) #outlook{grid-row:2}.live #in-words{grid-column:1 / 3}.live #key{grid-column:3}}@media(pointer:coarse){:is(#editor,
#outlook,#saver) :is(button,select,input:not([type=range])){height:36px}#editor input:not([type=range]){font-size:16px}}@media print{#editor,#saver,#outlook button,
#progress[data-stage=done],.grip{display:none}#changes,#compared-frame{max-height:none!important}}.plot .findings,.grip{will-change:transform}#row-picker{margin-top:10px;font-size:13px}#row-number{width:76px}#row-count{color:var(--soft);font-size:12px}#field-filter{width:100%;margin-top:10px}#editor input[type=number]{
appearance:textfield;font-variant-numeric:tabular-nums;text-align:right}#editor input::-webkit-inner-spin-button{display:none}#fields{max-height:max(280px,100vh
- 440px);margin:10px -16px 0;padding:0;overflow-y:auto;border-block:1px solid var(--line);list-style:none}#fields li{display:grid;grid-template-columns:minmax(0,1fr)
88px 94px;align-items:center;gap:2px 6px;padding:5px 16px 6px;font-size:13px}#fields li>div{display:flex;grid-column:1 / -1;align-items:baseline;justify-content:space-between;
gap:8px}#fields small{flex:none;max-width:50%;overflow:hidden;color:var(--soft);font-size:11px;text-overflow:ellipsis;white-space:nowrap}#fields select:not(.limit){
grid-column:1 / 3}#fields input[type=range]{min-width:0;margin:0;accent-color:var(--accent)}#fields input.unset{opacity:.3}#fields .edited{background:var(--chosen);
box-shadow:inset 3px 0 var(--accent)}#editor #fields .limit{padding-inline:3px 0;color:var(--soft);font-size:12px}#editor #fields .limit.chosen{border-color:var(--accent);
color:var(--accent);font-weight:700}.flaw{grid-column:1 / -1;color:var(--warning)}#editor#editor [aria-invalid=true]{border-color:var(--warning);background:var(--warning-tint)}
#settings{margin-top:14px}.setting{display:grid;grid-template-columns:56px minmax(0,1fr);align-items:baseline;gap:6px;margin-top:6px;font-size:13px}.setting>span,
#cutoffs{display:flex;flex-wrap:wrap;align-items:center;gap:4px 6px}.setting input{width:76px}.setting small{color:var(--soft);font-size:12px}#editor #limits{margin-top:10px;
color:var(--soft)}#refusals:not(:empty){scroll-margin:8px;margin-top:12px;padding:4px 10px 8px;border:1px solid var(--warning);border-radius:6px;background:var(--warning-tint)}
#refusals p{color:var(--warning);font-size:13px}#warnings p{margin-top:10px;font-size:12px}@media screen and not (min-width:500px){#fields{margin-inline:-10px}#fields
li{padding-inline:10px}}.grip{position:absolute;top:-13px;left:-13px;width:26px;height:26px;border:1.5px solid var(--accent);border-radius:50%;cursor:grab;touch-action:none;will-change:transform;
-webkit-user-select:none;user-select:none}.grip:hover,.dragged .grip{box-shadow:0 0 0 4px var(--shadow)}.dragged .grip{cursor:grabbing}@media(pointer:coarse){.grip:before{
position:absolute;inset:-10px;content:""}}.dragged.oblique .plot [data-layer]:not([data-layer=""],[data-layer=classes],[data-layer=data],[data-layer=outside],[data-layer=band],
[data-layer=pinned]),.dragged.oblique .inset,.other-cutoff [data-layer=data]{visibility:hidden}.dragged.oblique .grip{background:radial-gradient(var(--ink) 4px,transparent
5px)}#heading{min-height:67px;margin-bottom:-8px}@media not (min-width:500px){#heading{min-height:89px}}#progress{overflow:hidden;text-overflow:ellipsis;white-space:nowrap}
#progress:before{display:inline-block;box-sizing:border-box;width:11px;height:11px;margin:0 7px -1px 1px;border:2px solid var(--warning);border-radius:50%;background:var(--warning);
content:""}#progress[data-stage=done]:before{border-color:var(--bar);background:var(--bar)}#progress:is([data-stage=asking],[data-stage=pending]):before{border-color:var(--accent)
var(--line) var(--line);background:none}@media(prefers-reduced-motion:no-preference){#progress:is([data-stage=asking],[data-stage=pending]):before{animation:turn
.9s linear infinite}}@keyframes turn{to{transform:rotate(1turn)}}#absence:not(:empty){position:sticky;z-index:4;top:6px;margin:0 0 12px;padding:10px 16px;border:1px
solid var(--warning);border-radius:8px;background:var(--warning-tint);color:var(--warning);font-size:14px}#absence:empty{display:block;margin:0}body.outdated :is(#outlook
p,#changes,#compared,#keys,#held,#methods,#verdict,#notes,#limits),.late :is(#headline,#panels,#view){opacity:.4;transition:opacity .1s .12s}#recourse-bar{margin-top:14px}
#outlook #closeness{font-size:13px}#changes{max-height:134px;padding:0;overflow-y:auto;font-size:12.5px;font-variant-numeric:tabular-nums;list-style:none}#changes
li{display:flex;flex-wrap:wrap;column-gap:10px;padding:3px 0;border-bottom:1px solid var(--line)}#changes li>:last-child{margin-left:auto}#compared-frame{max-height:340px;
margin-top:4px;overflow-y:auto}#compared{font-size:12.5px;table-layout:fixed}#compared :is(th,td){padding:4px 0 4px 6px;white-space:normal}#compared tr>:first-child{
width:38%;padding-left:0}#compared tbody th,.awaited{color:var(--soft)}#compared .differences tr:first-child>*{border-top:2px solid var(--edge)}
</style> </head>
<body> <header> <span class="brand">EXPLORE</span> <h1 id="title"></h1> <p id="note"></p> <p id="limits"></p> </header> <noscript>This report needs JavaScript to draw its pictures.</noscript> <main id="pictures">
<section id="choice" aria-labelledby="choice-title"> <h2 id="choice-title">Observations</h2> <p> <em>Distance</em> is to the nearest boundary, and <em>stays</em> is the share of the neighbourhood that keeps the class. Both are small for a fragile decision. A&nbsp;× marks a wrong prediction. </p> <p class="on-paper">The picture and the numbers that follow are those of the highlighted one.</p> <div id="list"><table id="observations"></table></div> </section>
<section id="picture" aria-labelledby="headline"> <h2 id="headline" aria-live="polite"></h2> <p id="closeness"></p> <p id="proof"></p> <div id="view-tabs"></div> <div id="controls"> <select id="pair" aria-label="The pair of features"></select> <span class="group"> <button id="zoom-in" aria-label="Zoom in">+</button> <button id="zoom-out" aria-label="Zoom out">−</button> <button id="close-up">Close-up</button> <button id="fit">Fit</button> <button id="whole">Full range</button> </span> <button id="compare">Side by side</button> </div> <div id="panels"></div> <div id="view" hidden></div> <p id="held"></p> <p id="formulas"></p> <p id="hint"> Point or tap to read the class and its formula. Drag or use the arrow keys to pan; scroll or press + and − to zoom. </p> </section>
<section id="legend" aria-label="Legend"> <div id="classes"></div> <ul id="keys"></ul> </section>
<section id="numbers" aria-labelledby="numbers-title"> <h2 id="numbers-title">The methods, feature by feature</h2> <p id="verdict"></p> <div class="wide" tabindex="0" role="group" aria-labelledby="numbers-title"> <table id="methods"></table> </div> <p> Each method's leading feature is <mark>marked</mark>, and <mark class="differs">outlined</mark> where it is not the one <span id="common-lead">in the list of observations</span>. Changes are in the features' own units. </p> </section>
<section id="in-words" aria-labelledby="in-words-title"> <h2 id="in-words-title">The findings in words</h2> <dl id="notes"></dl> </section>
<section id="key" aria-labelledby="key-title"> <h2 id="key-title">What each status promises</h2> <dl id="statuses"></dl> </section>
<section id="left-out"> <h2>What this report leaves out</h2> <ul id="omissions"></ul> </section> </main> <div id="readout" role="status" hidden></div> <template id="live-parts"> <div id="saver"> <p id="saving" role="status"></p> <button id="save">Save as report</button> </div> <p id="absence" role="alert"></p> <div id="heading"><p id="progress"></p></div> <p id="numbers-pending"></p> <span id="spoken-progress" class="only-spoken" role="status"></span> <div id="axes"> <label >x <select id="horizontal" aria-label="The feature on the x axis"></select ></label> <label >y <select id="vertical" aria-label="The feature on the y axis"></select ></label> <button id="default-axes" title="Go back to the features that matter most">Default</button> </div> <p id="live-hint" hidden> Drag the ringed instance, or Tab to it and use the arrow keys. Click a point to explain its row, or any other spot to move the instance there. Drag elsewhere to pan, and scroll to zoom. </p> <div id="outlook">
<section aria-labelledby="closeness-title"> <h2 id="closeness-title">How close it is</h2> <div id="recourse-bar" class="bar-of-controls"> <h2>Counterfactual</h2> <button id="apply" aria-label="Apply the counterfactual" aria-disabled="true">Apply</button> </div> <ul id="changes" tabindex="0" aria-label="Its changes" hidden></ul> <p id="recourse-text"></p> </section>
<section id="comparison" aria-labelledby="comparison-title" hidden> <div class="bar-of-controls"> <h2 id="comparison-title">Comparison</h2> <button id="swap" aria-label="Swap the instance and the pinned one">Swap</button> <button id="unpin">Unpin</button> </div> <div id="compared-frame" tabindex="0" role="group" aria-labelledby="comparison-title"> <table id="compared"></table> </div> <p id="difference-count"></p> </section> </div>
<section id="editor" aria-labelledby="editor-title"> <div class="bar-of-controls"> <h2 id="editor-title">Instance</h2> <button id="undo-edits">Undo edits</button> <button id="pin" title="Keep this instance, to compare others with it">Pin to compare</button> </div> <div id="row-picker" class="bar-of-controls"> <label for="row-number">Row</label> <input id="row-number" type="number" min="0" aria-describedby="row-count row-flaw" /> <button id="previous-row" aria-label="Previous row">‹</button> <button id="next-row" aria-label="Next row">›</button> <span id="row-count"></span> </div> <p id="row-flaw" class="flaw" role="alert"></p> <input id="field-filter" type="search" aria-label="Find a feature" /> <ul id="fields" aria-label="The values, and how a search may change them"></ul> <p id="no-field" role="status"></p> <p> The menus on the right limit the nearest boundary and the counterfactual. <span id="may-be-missing">An empty number is missing.</span> </p> <div id="settings" role="group" aria-labelledby="settings-title"> <div class="bar-of-controls"> <h2 id="settings-title">Settings</h2> <button id="undo-settings" title="Also of the features' limits">Reset all</button> </div> <div class="setting"> <label for="target">Target</label> <select id="target"></select> </div> <div class="setting"> <label for="radius">Radius</label> <span> <input id="radius" type="number" min="0" step="any" aria-describedby="radius-unit radius-note" /> <small id="radius-unit">% of each range</small> <small id="radius-note"></small> </span> </div> <div id="cutoff-setting" class="setting"> <label for="cutoff-0">Cut-off</label> <span><span id="cutoffs"></span><small id="cutoff-note"></small></span> </div> </div> <div id="refusals" role="alert"></div> <div id="warnings"></div> </section> </template>
<script id="report" type="application/json">)page";

inline constexpr std::string_view full_page_after_data = R"page(</script>
<script type="module">
var Tr=Object.defineProperty;var Ar=(n,t)=>{for(var e in t)Tr(n,e,{get:t[e],enumerable:!0})};var p=JSON.parse(document.getElementById("report")?.textContent??"");function J(n){return typeof n=="number"?p.glyphs[n]:n}function ft(n){return typeof n=="numb\
er"?p.keys[n]:n}var an=new WeakMap;function mt(n){let t=an.get(n);if(t)return t;let e=n.regions,s=0,i=c=>{let h=0;for(let u=0;u<c;++u)h=h*64+e.charCodeAt(s++)-63+
(e[s-1]===">"?30:0);return h},r=new DataView(new ArrayBuffer(4)),o=()=>(r.setUint32(0,i(4)*256),r.getFloat32(0)),a=[];for(;s<e.length;){let c=p.classes.map(()=>[
o(),o(),o()]),h=[];for(;e[s]!==" ";)h.push(i(3)/(64**3-1));++s,a.push({outline:h,scores:c})}return an.set(n,a),a}function St(n,[t,e]){let s=!1;for(let i of n)for(let r=0,
o=i.length-2;r<i.length;o=r,r+=2){let a=(e-i[r+1])/(i[o+1]-i[r+1]);i[r+1]>e!=i[o+1]>e&&t<i[r]+a*(i[o]-i[r])&&(s=!s)}return s}function tt({window:[n,t]},e,s){return n[e]+
s*(t[e]-n[e])}function hs({window:[n,t]},e,s){return(s-n[e])/(t[e]-n[e])}function Lr({origin:n,directions:t,ranges:e},s,i){return t[s].reduce((r,o,a)=>o===0?r:r+
o*((i[a]??NaN)-(n[a]??NaN))/e[a],0)}function L(n,t){let{pair:e,plane:s}=n,[i,r]=[0,1].map(o=>hs(n,o,s?Lr(s,o,t.x):t.x[e[o]]??NaN));return Number.isNaN(i+r)?null:
[i,r]}function fe(n,t,e){let{pair:s,plane:i}=n,r=e.map((o,a)=>tt(n,a,o));return i?i.origin.map((o,a)=>{let c=r[0]*i.directions[0][a]+r[1]*i.directions[1][a];return o===
null||c===0?o:o+c*i.ranges[a]}):t.map((o,a)=>s.includes(a)?r[s.indexOf(a)]:o)}function N(n,t){return String(Number(n.toPrecision(Math.min(Math.max(t,1),17)))).replace(
/^-/,"\u2212")}var Nr=[25,31,40];function us(n){return[1,3,5].map(t=>parseInt(n.slice(t,t+2),16))}function cn(n){if(n==="none")return n;let t=us(n),[e,s,i]=t,r=255-Math.max(...t)-
Math.min(...t),o=Math.max(r,255-2*(.3*e+.59*s+.11*i));return`rgb(${Nr.map((c,h)=>Math.round(c+Math.min(t[h]+o,255)*(1-c/255))).join()})`}function gt(n,t="none"){
let e=`--dark-fill:${cn(n)};--dark-stroke:${cn(t)}`;return{class:"painted",fill:n,stroke:t,style:e}}function ln(n,t,e){for(let[s,i]of Object.entries(t))i!==!1&&n.setAttribute(s,String(i));for(let s of e)n.append(s);return n}function l(n,t={},e=[]){return ln(document.
createElement(n),t,e)}function g(n,t={},e=[]){return ln(document.createElementNS("http://www.w3.org/2000/svg",n),t,e)}function f(n){return document.getElementById(
n)}function S(n,t={}){let{path:e,attributes:s}=J(n),i=gt(String(s.fill),String(s.stroke));return g("path",{...s,...i,d:e,...t})}function me(n,t){let e={class:"s\
watch",width:t,height:20,viewBox:`${-t/2} -10 ${t} 20`};return g("svg",{...e,"aria-hidden":!0},n.map(s=>S(s)))}function Et(n){return n.map(({title:t,text:e})=>l(
"div",{},[l("dt",{},[t]),l("dd",{},[e])]))}function O(n){let{name:t,area:e,dot:s}=p.classes[n];return l("span",{class:"class",title:t},[me([e,s],20),l("span",{},
[t])])}function $t(n){return n.split("_").flatMap((t,e)=>e===0?[t]:["_",l("wbr"),t])}var ge=-1/0,Wt="",hn=0;function un(){Wt&&history.replaceState(null,"",Wt),Wt=""}function we(n){un(),ge=-1/0,n!==location.hash&&history.pushState(null,"",n)}function Cr(n){
if(performance.now()-ge>500){if(n===location.hash)return;we(n)}else Wt=n,clearTimeout(hn),hn=window.setTimeout(un,150);ge=performance.now()}function be(n,t){t?Cr(
n):we(n)}addEventListener("popstate",()=>{Wt="",ge=-1/0});var Ir=["number","id","predicted","truth","confidence","confidenceText","distance","distanceText","stays","staysText","groups","flips","reasons","recourse","cos\
t","costText","advice","values"],$=p.audit;function Pr(n){let t={};return Ir.forEach((e,s)=>t[e]=n[s]),t}var F=(p.auditRows??[]).map(Pr);function xe({predicted:n,
truth:t}){return t!==null&&t!==n}function wt(n){return n!==""&&n!=="?"}function ye(n){let t=$.pictured.find(([e])=>e===n)?.[1];return p.rows.find(e=>e.name===t)?.
name}var ps=(p.audit?.sections??[]).flatMap(({charts:n})=>n).flatMap(({items:n})=>n).flatMap(({filter:n})=>n??[]);var Ot=[50,250,1e3],ve="stays",ds="only-";function pn(){return new URLSearchParams(location.hash.slice(1))}function fs(){let n=pn();return(n.get("tab")==="fragi\
le"||n.has("select"))&&p.rows.length>0?"fragile":n.get("tab")==="rows"?"rows":"summary"}function ms(){let n=pn(),t=s=>n.get(s)?.match(/\d+/g)?.map(Number)??[],e=[
...n].filter(([s])=>s.startsWith(ds)).map(([s,i])=>[s.slice(ds.length),i]);return{search:n.get("search")??"",chart:ps[t("chart")[0]]??null,menus:Object.fromEntries(
e),sort:n.get("sort")??ve,size:Ot.find(s=>s===t("size")[0])??Ot[0],page:t("page")[0]??null,open:t("open")}}function Tt({search:n,chart:t,menus:e={},sort:s,size:i,
page:r,open:o=[]}){let a=new URLSearchParams({tab:"rows"});n&&a.set("search",n),t&&a.set("chart",String(ps.indexOf(t)));for(let[c,h]of Object.entries(e))h!==""&&
a.set(ds+c,h);return s&&s!==ve&&a.set("sort",s),i&&i!==Ot[0]&&a.set("size",String(i)),r&&a.set("page",String(r)),o.length>0&&a.set("open",o.join()),`#${a.toString().
replaceAll("%2C",",")}`}function gs(n){return`#${new URLSearchParams({select:n})}`}function dn(n){let t=ye(n);return t===void 0?Tt({open:[n]}):gs(t)}var bs={found:"Found",none:"Proven not to exist",unknown:"Not settled"};function xs(){return $.regressor?"Value":"Confidence"}function Rr(n){if(!xe(n))return[O(
n.predicted)];let t=p.classes[n.truth].name;return[O(n.predicted)," ",l("small",{class:"flag"},[`\xD7 really ${t}`])]}function Dr({recourse:n,costText:t}){return n===
""?[]:[n==="found"?`Costs ${t}`:bs[n]]}function Fr(n){return wt(n)?l("small",{class:"flag"},[`flips if changed ${n}`]):n==="?"?l("small",{},["may flip"]):""}function _r(){
return $.groups.map(({name:n,values:t},e)=>({id:`group${e}`,title:n,kind:"words",cell:s=>[s.groups[e]," ",Fr(s.flips[e]??"")],key:s=>t.indexOf(s.groups[e])}))}function ws(n,t){
return{id:n,title:t,kind:"number",cell:e=>[e[`${n}Text`]],key:e=>e[n]}}function fn({reasons:n}){return n.length>0?p.features[n[0][0]]:null}function jr({recourse:n,
cost:t}){return{"":null,found:t,unknown:Number.MAX_VALUE,none:1/0}[n]}function mn(){return[{id:"row",title:"Row",kind:"words",essential:!0,cell:t=>[String(t.number)],
key:t=>t.number},{id:"id",title:"ID",kind:"words",cell:t=>[t.id??""],key:t=>t.id},{id:"class",title:"Predicted",kind:"words",essential:!0,cell:Rr,key:t=>t.predicted},
ws("confidence",xs()),{...ws("stays","Stays"),essential:!0},{...ws("distance","Distance"),essential:!0},..._r(),{id:"reason",title:"Main reason",kind:"words",cell:t=>[
fn(t)??""],key:fn},{id:"recourse",title:"Recourse",kind:"words",cell:Dr,key:jr}].filter(({id:t,key:e})=>t==="row"||F.some(s=>e(s)!==null))}function G(n){return n.toLocaleString("en")}function Y(n,t){return l("dl",{class:n},Et(t.map(([e,s])=>({title:e,text:s}))))}function ke(n,t){let e=l("div",{class:"\
scrolling",role:"group","aria-label":t},[n]),s=()=>{let r=n.offsetWidth<=e.offsetWidth;e.classList.toggle("fits",r),e.tabIndex=r?-1:0},i=new ResizeObserver(()=>requestAnimationFrame(
s));return i.observe(n),i.observe(e),e}function ys(n,t){return l("label",{},[l("span",{},[n]),t])}function gn(n,t){let e=t.map(s=>l("option",{value:s.id},[s.title]));return l("select",{id:n},e)}var Me=class{constructor(t,e){
let s="Row, ID, value or advice";this.search=l("input",{id:"search",type:"search",placeholder:s,autocomplete:"off"}),this.search.addEventListener("input",()=>e(
{search:this.search.value})),this.menus=t.map(({id:i,title:r,options:o})=>{let a=gn(`only-${i}`,[{id:"",title:"All"},...o]);return a.addEventListener("change",()=>e(
{menus:this.chosen()})),{id:i,title:r,select:a}}),this.element=l("div",{id:"filters",role:"search"},[ys("Search",this.search),...this.menus.map(({title:i,select:r})=>ys(
i,r))])}chosen(){return Object.fromEntries(this.menus.map(({id:t,select:e})=>[t,e.value]))}show(t){this.search.value!==t.search&&(this.search.value=t.search);for(let{
id:e,select:s}of this.menus)s.value=t.menus[e]??"",s.selectedIndex<0&&(s.value=""),s.classList.toggle("chosen",s.value!=="")}},Se=class{constructor(t){this.page=
1,this.pages=1;let e=s=>t({page:Math.min(Math.max(s,1),this.pages)});this.previous=l("button",{id:"previous-page"},["\u2190 Previous"]),this.previous.addEventListener(
"click",()=>e(this.page-1)),this.next=l("button",{id:"next-page"},["Next \u2192"]),this.next.addEventListener("click",()=>e(this.page+1)),this.number=l("input",
{id:"page-number",type:"number",min:1}),this.number.addEventListener("change",()=>e(Math.trunc(this.number.valueAsNumber)||1)),this.total=l("span"),this.size=gn(
"page-size",Ot.map(s=>({id:String(s),title:G(s)}))),this.size.addEventListener("change",()=>t({size:Number(this.size.value)})),this.element=l("nav",{id:"pager",
"aria-label":"Pages"},[this.previous,l("label",{},["Page",this.number,this.total]),this.next,ys("Rows on a page",this.size)])}show(t,e,s){this.page=t,this.pages=
Math.max(1,Math.ceil(s/e)),this.element.hidden=s<=Ot[0],this.previous.disabled=t===1,this.next.disabled=t===this.pages,this.number.value=String(t),this.number.max=
String(this.pages),this.total.textContent=`of ${G(this.pages)}`,this.size.value=String(e)}};function qr(){return p.classes.map(({name:n},t)=>({id:String(t),title:n,keeps:e=>e.predicted===t}))}function Ur(){return $.labelled?[{id:"wrong",title:"Wrong",keeps:xe},
{id:"right",title:"Right",keeps:n=>n.truth===n.predicted}]:[]}function Wr(){return $.groups.map(({name:n,values:t},e)=>({id:`group${e}`,title:n,options:t.map((s,i)=>({
id:String(i),title:s,keeps:r=>r.groups[e]===s}))}))}function Hr(){let n=$.groups.flatMap(({name:t,isInput:e},s)=>e?{id:String(s),title:t,keeps:i=>wt(i.flips[s]??
"")}:[]);return n.length>1&&n.push({id:"any",title:"Any of these",keeps:t=>t.flips.some(wt)}),F.some(t=>t.flips.includes("?"))&&n.push({id:"unknown",title:"Not \
settled",keeps:t=>t.flips.includes("?")}),n}function Br(){return F.every(n=>n.recourse==="")?[]:Object.entries(bs).map(([n,t])=>({id:n,title:t,keeps:e=>e.recourse===
n}))}function wn(){return[{id:"class",title:"Predicted",options:qr()},{id:"outcome",title:"Right or wrong",options:Ur()},...Wr(),{id:"flip",title:"Flipped by",options:Hr()},
{id:"recourse",title:"Recourse",options:Br()}].filter(({options:t})=>t.length>0)}var bn=new Map;function vs(n){return n.toLowerCase().replaceAll("\u2212","-")}function Vr(n){let t=bn.get(n);return t===void 0&&(t=vs([n.number,...n.groups,...Object.
values(n.values),n.advice].join(`
`)),bn.set(n,t)),t}function Kr(n,t){for(let e=n.indexOf(t);e>=0;e=n.indexOf(t,e+1))if(e===0||!/[a-z\d]/.test(n[e-1]))return!0;return!1}function xn(n,t){let e=vs(
t.trim());if(e==="")return n;let s=e.split(/\s+/),i=[],r=[];for(let o of n){let a=vs(o.id??"");[a,String(o.number),`row ${o.number}`].includes(e)?i.push(o):s.every(
c=>a.includes(c)||Kr(Vr(o),c))&&r.push(o)}return i.concat(r)}var zr=new Intl.Collator("en",{numeric:!0}),yn=new Map;function ks(n,t,e=!1){if(n===t)return 0;if(n===null)return 1;if(t===null)return-1;let s=typeof n=="string"?
zr.compare(n,String(t)):n-Number(t);return e?-s:s}function Gr({column:n,falling:t}){let e=`${n.id} ${t}`,s=yn.get(e);return s||(s=F.map(i=>({row:i,key:n.key(i)})).
sort((i,r)=>ks(i.key,r.key,t)||ks(i.row.stays,r.row.stays)||ks(i.row.distance,r.row.distance)).map(({row:i})=>i),yn.set(e,s)),s}function vn({label:n,group:t,within:e,
stays:s,reason:i,recourse:r}){return{label:n,keeps:a=>(t===void 0||a.groups[t[0]]===t[1])&&(e===void 0||a.distance!==null&&a.distance<=e)&&(s===void 0||a.stays!==
null&&s[0]<=a.stays&&a.stays<s[1])&&(i===void 0||a.reasons[0]?.[0]===i)&&(r===void 0||a.recourse===r)}}function kn(n,t,e){let s=Gr(e).filter(i=>n.every(({keeps:r})=>r(
i)));return xn(s,t)}function Ht(n,t,e){return l("div",{class:n},[l("h3",{},[t]),...e])}function Ms(n){return l("p",{class:"footnote"},[n])}function Yr(n){let t=Object.entries(n.values),
e=Y("facts",t.map(([r,o])=>[p.features[Number(r)],o])),s=t.length<p.features.length,i=`These ${t.length} of the ${p.features.length} features matter most to thi\
s row.`;return Ht("values","Values",[e,s?Ms(i):""])}function Zr({id:n,confidenceText:t}){let e=[[xs(),t]];return n!==null&&e.unshift(["ID",n]),Ht("decision","De\
cision",[Y("facts",e)])}function Xr(n){if(n.reasons.length===0)return"";let t=Y("facts",n.reasons.map(([e,s])=>[p.features[e],s]));return Ht("reasons","Reasons,\
 the main one first",[t,Ms($.effects)])}function Qr(n){return wt(n)?`Flips if changed ${n}`:n==="?"?"Not settled":"No change flips it"}function Jr(n){let t=$.groups.
map(({name:s,isInput:i},r)=>[`${s}: ${n.groups[r]}`,i?Qr(n.flips[r]):"No input has this name"]);if(t.length===0)return"";let e=Y("facts",t);return Ht("flips","C\
hanging a group feature alone",[e])}function to({recourse:n,advice:t,costText:e}){if(n==="")return"";let s={found:`Its cost is ${e}.`,none:"It is proven not to \
exist.",unknown:"None was found, nor a proof that there is none."}[n],r=(n==="found"?[t,s]:[t||s]).map(o=>l("p",{},[o]));return Ht("recourse","Recourse",[...r,Ms(
$.limits)])}function Mn(n){let t=ye(n.number),e=t===void 0?"":l("a",{href:gs(t)},["See this row's picture"]),s=l("div",{class:"findings"},[Zr(n),Xr(n),to(n),Jr(
n),e]);return l("div",{class:"detail"},[s,Yr(n)])}function Sn({kind:n,essential:t}){return t?n:`${n} optional`}function En(n,t,e){let s=n.map(i=>{let r=i===t.column,o=l("button",{id:`order-${i.id}`},[i.title]);
o.addEventListener("click",()=>e(r&&!t.falling?`-${i.id}`:i.id));let a=t.falling?"descending":"ascending";return l("th",{scope:"col",class:Sn(i),"aria-sort":r&&
a},[o])});return l("thead",{},[l("tr",{},s)])}function $n([n,...t],e,s,i){let r=l("button",{id:`open-${e.number}`,class:"opener"},n.cell(e)),o=l("tr",{class:"li\
ne"},[l("th",{scope:"row"},[r]),...t.map(h=>l("td",{class:Sn(h)},h.cell(e)))]),a=l("tbody",{},[o]),c=h=>{r.setAttribute("aria-expanded",String(h)),a.classList.toggle(
"open",h),o.nextElementSibling?.remove(),h&&o.after(l("tr",{},[l("td",{colspan:t.length+1},[Mn(e)])]))};return c(s),o.addEventListener("click",({target:h})=>{if(h!==
r&&getSelection()?.isCollapsed===!1)return;let u=!a.classList.contains("open");c(u),i(u)}),a}function eo(n){let t=`${G(F.length)} ${F.length===1?"row":"rows"}`;return n===F.length?t:`${G(n)} of ${t}`}function so(n,t,e,{column:s,falling:i}){let r=[`Sorte\
d by ${s.title}, ${i?"falling":"rising"}.`];return t<e&&r.push(`This printout lists places ${G(n+1)} to ${G(n+t)} in that order,`,`and leaves out the other ${G(
e-t)}.`),e<F.length&&r.push(`The filters leave out ${G(F.length-e)}.`),r.join(" ")}function no({page:n,size:t,open:e},s){let i=n??Math.floor(s.findIndex(({number:r})=>r===
e[0])/t)+1;return Math.max(1,Math.min(i,Math.ceil(s.length/t)))}var Ee=class{constructor(){this.query=ms(),this.columns=mn(),this.menus=wn(),this.filters=new Me(
this.menus,e=>this.change(e)),this.pager=new Se(e=>this.turn(e)),this.count=l("h2",{id:"matches",tabindex:-1,"aria-live":"polite"}),this.chips=l("div",{id:"chip\
s"}),this.printNote=l("p",{id:"print-note"}),this.table=l("table",{id:"audit-rows"}),this.nothing=l("p",{id:"no-match"},["No row matches. Remove a filter, or sh\
orten the search."]);let t=this.columns.some(({id:e})=>e==="recourse");this.element=l("div",{id:"all-rows",class:"sheet"},[this.filters.element,l("div",{id:"sel\
ection"},[this.count,this.chips]),this.printNote,t?l("p",{id:"recourse-limits",class:"footnote"},[$.limits]):"",ke(this.table,"Rows"),this.nothing,this.pager.element,
Y("key",$.key)])}refresh(){this.query=ms(),this.show()}change(t){let e=!!(t.search&&this.query.search);this.query={...this.query,page:null,open:[],...t},history[e?
"replaceState":"pushState"](null,"",Tt(this.query)),this.show()}turn(t){this.change(t),this.count.focus({preventScroll:!0}),this.element.scrollIntoView()}recordOpen(t,e){
let s=this.query.open.filter(i=>i!==t);this.query={...this.query,page:this.pager.page,open:e?[...s,t]:s},history.replaceState(null,"",Tt(this.query))}order(){let{
sort:t}=this.query,e=i=>this.columns.find(({id:r})=>r===i);return{column:e(t.replace(/^-/,""))??e(ve)??this.columns[0],falling:t.startsWith("-")}}conditions(){let{
chart:t,menus:e}=this.query,s=this.menus.flatMap(({id:i,title:r,options:o})=>{let a=o.find(c=>c.id===e[i]);return a?{label:`${r}: ${a.title}`,keeps:a.keeps,removal:{
menus:{...e,[i]:""}}}:[]});return t?[{...vn(t),removal:{chart:null}},...s]:s}drawChip({label:t,removal:e}){let s=l("button",{class:"chip","aria-label":`Remove t\
he filter ${t}`},[t]);return s.addEventListener("click",()=>{this.change(e),this.count.focus({preventScroll:!0})}),s}showTable(t,e){let s=this.table.contains(document.
activeElement)?document.activeElement?.id:"",i=t.map(o=>$n(this.columns,o,this.query.open.includes(o.number),a=>this.recordOpen(o.number,a))),r=En(this.columns,
e,o=>this.change({sort:o}));this.table.replaceChildren(r,...i),s&&document.getElementById(s)?.focus({preventScroll:!0})}show(){let{search:t,size:e}=this.query,s=this.
conditions(),i=this.order(),r=kn(s,t,i),o=no(this.query,r),a=(o-1)*e,c=r.slice(a,a+e),h=t.trim()?[{label:`Search: ${t}`,removal:{search:""}}]:[];this.filters.show(
this.query),this.count.textContent=eo(r.length),this.chips.replaceChildren(...[...s,...h].map(u=>this.drawChip(u))),this.printNote.textContent=so(a,c.length,r.length,
i),this.showTable(c,i),this.nothing.hidden=r.length>0,this.pager.show(o,e,r.length)}};var $e=8,et=l("div",{id:"tip","aria-hidden":!0});function Bt(){et.remove()}function On(n,{label:t,text:e,detail:s,filter:i}){et.replaceChildren(l("strong",{},[t]),
l("span",{},[s||e])),i&&et.append(l("small",{},[`Select to list the rows: ${i.label}`])),document.body.append(et);let r=n.getBoundingClientRect(),o=r.left+(r.width-
et.offsetWidth)/2,a=document.documentElement.clientWidth-et.offsetWidth-$e,c=r.top-et.offsetHeight-$e;et.style.left=`${scrollX+Math.max($e,Math.min(o,a))}px`,et.
style.top=`${scrollY+(c>=0?c:r.bottom+$e)}px`}var io=5;function ro({ticks:n},t){let e=n[0]?.at??0,s=(n.at(-1)?.at??0)-e;return s>0?Math.min(Math.max((t-e)/s,0),1):0}function Vt(n,t,e,s=""){let i=e.map(o=>ro(
n,o)),r=`--from: ${100*Math.min(...i)}%; --to: ${100*Math.max(...i)}%`;return l("span",{class:t,style:r},[s])}function oo(n,{value:t,lower:e,upper:s,text:i}){if(t===
null)return[l("span",{class:"figure absent"},[i])];let r=n.kind==="intervals",o=e!==null&&s===null,a=[e??t,s??(o?1/0:t)];return[r?Vt(n,"dot",[t]):Vt(n,"bar",[0,
t]),a[0]<a[1]?Vt(n,o?"whisker endless":"whisker",a):"",Vt(n,"figure",[0,t],i)]}function ao(n){return n.split(/(?=_)/).flatMap(t=>[t,l("wbr")])}function co(n,t,e){
let s={class:"item",tabindex:e===0?0:-1,"aria-label":[`${t.label}: ${t.text}`,t.detail].filter(Boolean).join(". ")},i=l("span",{class:"track"},oo(n,t)),r=[l("sp\
an",{class:"name"},ao(t.label)),i];n.kind==="intervals"&&r.push(l("span",{class:"ends"},[t.ends]));let o=t.filter?l("a",{...s,href:Tt({chart:t.filter})},r):l("s\
pan",{...s,role:"img"},r),a=i.querySelector(".dot")??i.querySelector(".figure")??i;for(let c of["pointerenter","focus"])o.addEventListener(c,()=>On(a,t));for(let c of[
"pointerleave","blur"])o.addEventListener(c,Bt);return o}function lo(n,t){t.key==="Escape"&&Bt();let e=n.indexOf(t.target),[s,i,r]=[e-1,e+1,n.length-1],a={...{ArrowUp:s,
ArrowLeft:s,ArrowDown:i,ArrowRight:i,Home:0,End:r}}[t.key];a===void 0||t.altKey||(t.preventDefault(),n[a]&&(n[e].tabIndex=-1,n[a].tabIndex=0,n[a].focus()))}function ho(n){
let t=n.ticks.length-1,e=n.ticks.map(({at:s,text:i},r)=>{let o=r===0||r===t||2*r===t,a=Vt(n,"rule",[s]);return a.classList.toggle("zero",s===0),a.append(l("span",
{class:!o&&"minor"},[i])),a});return l("div",{class:"axis","aria-hidden":!0},e)}function Tn(n){return Math.max(0,...n.map(t=>t.length))}function An({items:n}){return Tn(
n.filter(({value:t})=>t!==null).map(({text:t})=>t))}function uo(n){return n.items.length*Math.max(An(n),io)}function Ln(n,t){let e=n.items.map((a,c)=>co(n,a,c)),
s=l("ul",{},e.map(a=>l("li",{},[a])));s.addEventListener("keydown",a=>lo(e,a));let i=`--figure-length: ${An(n)}`,r=[l("h3",{},[n.title]),t&&l("p",{},[t])],o=n.kind===
"intervals"||n.items.some(({lower:a,upper:c})=>a!==c);return l("figure",{class:`chart ${n.kind} ${o?"figures-apart":""}`,style:i},[l("figcaption",{},r),l("div",
{class:"field"},[ho(n),s])])}function Nn(n,t,e){let s=t.flatMap(({items:a})=>a.map(({label:c})=>c)),i=t.filter(a=>a.kind==="columns"),r=Math.max(0,...i.map(uo)),
o=`--name-length: ${Tn(s)}; --columns-length: ${r}`;return l("div",{class:n,style:o},e)}function po(n){let t=n.every(({note:r})=>r===n[0].note),e=n.map(r=>Ln(r,
t?"":r.note)),s=[4,7,8].includes(n.length)?"fours":"threes",i=Nn(`multiples ${s}`,n,e);return t?[i,l("p",{class:"footnote"},[n[0].note])]:[i]}function Cn(n){let t=n.
filter(({kind:i})=>i==="intervals"),e=n.filter(({kind:i})=>i!=="intervals"),s=e.map(i=>Ln(i,i.note));return[...e.length>0?[Nn("charts",e,s)]:[],...t.length>0?po(
t):[]]}var fo=16;function mo({alignment:n,rows:t},e){return`${n[e]==="r"?"number":"words"} ${t.some(({cells:i})=>i[e].length>fo)?"lengthy":"brief"}`}function In(n,t){let e=n.
head.map((o,a)=>mo(n,a)),s=n.head.map((o,a)=>l("th",{scope:"col",class:e[a]},[o])),i=n.rows.map(({number:o,cells:[a,...c]})=>{let h=o===null?a:l("a",{href:dn(o)},
[a]);return l("tr",{},[l("th",{scope:"row",class:e[0]},[h]),...c.map((u,d)=>l("td",{class:e[d+1]},[u]))])}),r=[l("thead",{},[l("tr",{},s)]),l("tbody",{},i)];return ke(
l("table",{},r),t)}var go={proven:["\u2713","Proven:"],violated:["\u2715","Violated:"],unknown:["?","Unknown:"]};function wo(n){return n.map(t=>l("p",{},[t]))}function Ss(n,[t,e],s){
let i=e?l("strong",{},[l("span",{"aria-hidden":!0},[t]),e]):"";return l("div",{class:`callout ${n}`},[l("p",{},[i," ",s])])}function bo({status:n,text:t}){if(n===
"")return Ss("",[],t);let[e,s]=go[n],i=t.startsWith(s)?t.slice(s.length).trimStart():t;return Ss(n,[e,s],i)}function xo({id:n,title:t,text:e,charts:s,table:i,verdict:r}){
let o=[...wo(e),r?bo(r):"",...Cn(s),i?In(i,t):""];return{id:n,title:t,content:o}}function yo(){let n=["Name","Date","Signature"].map(e=>l("span",{},[e])),t=[Y("\
record",$.record),l("div",{id:"signature"},n)];return[{id:"key",title:"How to read the figures",content:[Y("key",$.key)]},{id:"record",title:"Record",content:t}]}
function vo(){let n=$.tiles.map(({label:e,text:s,note:i})=>l("div",{},[l("dt",{},[e]),l("dd",{class:"headline"},[s]),l("dd",{},[i])])),t=$.lead.map(e=>l("li",{},
[e]));return l("section",{id:"findings"},[l("h2",{tabindex:-1},["Findings"]),...$.warnings.map(e=>Ss("warning",["!","Warning:"],e)),l("dl",{class:"tiles",style:`\
--tiles: ${n.length}`},n),l("ul",{id:"lead"},t)])}function ko({id:n,title:t,content:e},s){let i=l("h2",{tabindex:-1},[l("span",{},[String(s+1)]),t]);return l("s\
ection",{"data-section":n},[i,...e])}function Mo(n){let t=n.map(e=>{let s=e.firstElementChild,i=[...s.childNodes].map(o=>o.cloneNode(!0)),r=l("button",{},i);return r.
addEventListener("click",()=>{e.scrollIntoView(),s.focus({preventScroll:!0})}),r});return l("nav",{"aria-label":"Contents"},t)}function Pn(){let n=[...$.sections.
map(xo),...yo()],t=[vo(),...n.map(ko)];return l("div",{id:"summary",class:"sheet"},[Mo(t),l("article",{},t)])}var B=[],Dn=new Map;function $s(){return B.find(({id:n})=>n===fs())??B[0]}function Es(){let n=$s();for(let t of B)t.panel.hidden=t!==n,f(`tab-${t.id}`).setAttribute(
"aria-selected",String(t===n)),f(`tab-${t.id}`).tabIndex=t===n?0:-1;Bt(),n.refresh()}function Fn(n){Dn.set(fs(),location.hash||"#tab=summary"),we(n),scrollTo(0,
0),Es()}function Rn(n){n!==$s()&&Fn(Dn.get(n.id)??`#tab=${n.id}`),f(`tab-${n.id}`).focus()}function So(n){let t=n.target.closest("a[href^='#']")?.getAttribute("\
href"),e=n.ctrlKey||n.metaKey||n.shiftKey;if(!t||e)return;n.preventDefault(),Fn(t);let{panel:s}=$s(),i=s.querySelector(".opener[aria-expanded='true']");(i??s).focus(
{preventScroll:!0}),i?.scrollIntoView({block:"center"})}function Eo(n,t){let e={id:`tab-${n.id}`,role:"tab","aria-controls":n.panel.id},s=l("button",e,[n.title]);
return s.addEventListener("click",()=>Rn(n)),s.addEventListener("keydown",i=>{let r={ArrowLeft:t-1,ArrowRight:t+1,Home:0,End:-1}[i.key];r===void 0||i.altKey||(i.
preventDefault(),Rn(B[(r+B.length)%B.length]))}),s}function _n(n){let t=f("pictures"),e=new Ee;B.push({id:"summary",title:"Summary",panel:Pn(),refresh:()=>{}},{
id:"rows",title:"All rows",panel:e.element,refresh:()=>e.refresh()});let s=B.map(({panel:r})=>r);for(let r of s)r.addEventListener("click",So);t.hidden=!0,p.rows.
length>0&&B.push({id:"fragile",title:"Most fragile",panel:t,refresh:n});for(let{id:r,panel:o}of B)o.setAttribute("role","tabpanel"),o.setAttribute("aria-labelle\
dby",`tab-${r}`),o.tabIndex=-1;let i=l("div",{id:"tabs",role:"tablist","aria-label":"Views"},B.map(Eo));t.before(i,...s),addEventListener("popstate",Es),Es()}function jn(){document.title=p.title,f("title").textContent=p.title,f("note").textContent=p.note,f("limits").textContent=p.limits??"",f("statuses").replaceChildren(
...Et(p.statuses??[])),f("classes").replaceChildren(...p.classes.map((n,t)=>O(t))),f("omissions").replaceChildren(...p.omissions.map(n=>l("li",{},[n]))),f("left\
-out").hidden=p.omissions.length===0}function qn(){let{content:n}=f("live-parts");document.body.append(n),document.body.classList.add("live"),document.querySelector("header")?.append(f("saver")),f(
"pictures").before(f("absence")),f("choice").remove(),f("picture").after(f("outlook"),f("editor")),f("headline").before(f("heading")),f("heading").prepend(f("he\
adline")),f("closeness-title").after(f("closeness"),f("proof")),f("refusals").after(f("limits")),f("pair").replaceWith(f("axes")),f("hint").replaceChildren(...f(
"live-hint").childNodes),f("verdict").before(f("numbers-pending")),f("common-lead").textContent="that most methods name"}var Un=24,$o=160;function Oo({cells:n,leading:t},e,s){let i=n[e],r=Math.max(...i.split(`
`).map(a=>a.length)),o=i;if(t===e&&i!==""){let a=e!==s;o=l("mark",{class:a&&"differs",title:a?"This method leads with another feature":"The leading feature"},[i])}
return r>$o&&(o=l("div",{class:"endless",tabindex:0},[o])),l("td",{class:r>Un&&"long"},[o])}function Oe({columns:n,values:t,leading:e,agreement:s,notes:i}){let r=[
{title:"Feature",unit:""},{title:"Value",unit:""},...n].map(({title:c,unit:h})=>l("th",{scope:"col"},[c,l("small",{},[h])])),o=p.features.map((c,h)=>l("tr",{},[
l("th",{scope:"row"},$t(c)),l("td",{class:t[h].length>Un&&"long"},[t[h]]),...n.map(u=>Oo(u,h,e))])),a=n.map(({summary:c})=>l("td",{},[c]));f("verdict").textContent=
s,f("methods").replaceChildren(l("thead",{},[l("tr",{},r)]),l("tbody",{},o),l("tfoot",{},[l("tr",{},[l("td"),l("td"),...a])])),f("notes").replaceChildren(...Et(
i)),f("in-words").hidden=i.length===0}var Wn=new WeakMap,Hn;function To({layer:n,title:t,text:e,swatch:s},i){let r=l("span",{},[l("strong",{},[t]),e]);if(n==="")return l("li",{},[l("div",{},[l("span"),
me(s,30),r])]);let o=l("input",{type:"checkbox",id:`show-${n}`,checked:!i});return o.addEventListener("change",()=>Hn(n)),l("li",{class:i&&"off"},[l("label",{},
[o,me(s,30),r])])}function bt(n,t,e){Hn=e;let s=f("keys"),i=s.querySelector(":focus")?.id,r=n.map(ft).filter(({layer:o})=>o!=="others"||p.rows.length>1);for(let[
o,a]of r.entries()){let c=JSON.stringify([a,t.has(a.layer)]),h=s.children[o];if(Wn.get(h)===c)continue;let u=To(a,t.has(a.layer));Wn.set(u,c),h?h.replaceWith(u):
s.append(u)}for(;s.children.length>r.length;)s.lastElementChild?.remove();i&&document.getElementById(i)?.focus({preventScroll:!0})}function Te(n,t,e){let s=mt(n).
length,i=!p.live&&s<n.regionCount,r=n.keys.map(ft).map(o=>o.layer!=="regions"||!i?o:{...o,text:`${o.text} Only the ${s} nearest are in this file.`});bt(r,t,e)}function Z(n,t,e,s=!1){let i=Math.max((t-n)/e,s?1:0),r=10**Math.floor(Math.log10(i)),o=r*([1,2,5].find(c=>c*r>=i)??10),a=Math.floor(Math.log10(Math.max(Math.abs(
n),Math.abs(t),r)/r))+2;return Array.from({length:e+1},(c,h)=>(Math.ceil(n/o)+h)*o).filter(c=>c<=t).map(c=>({share:(c-n)/(t-n),text:N(c,a)}))}function xt(n,t){return N(
n,Math.ceil(Math.log10(Math.abs(n)/t+1))+1)}function _(n,t){let e=[...n],s=Math.max(2,Math.floor(t/7.2));return e.length>s?`${e.slice(0,s-1).join("")}\u2026`:n}var Ao=6,Bn=500;function Lo(n){return n.map((s,i)=>({value:s,unit:[" x"," y",""][i]})).filter(({value:s})=>s!==0).map(({value:s,unit:i})=>`${s<0?"\u2212":"+"} ${N(
Math.abs(s),4)}${i}`).join(" ").replace(/^\+ /,"").replace(/^− /,"\u2212")||"0"}function No(n,t,e){let s=t.map((a,c)=>{let h=tt(n,c,a);return n.whole[c]?N(Math.
round(h),16):xt(h,(tt(n,c,e)-tt(n,c,0))/Bn)}),i=n.pair.map((a,c)=>l("div",{},[l("var",{},["xy"[c]]),` ${p.features[a]} = ${s[c]}`])),[r,o]=s.map((a,c)=>hs(n,c,Number(
a.replace("\u2212","-"))));return{where:i,point:[r,o]}}function Co(n,{origin:t,directions:[e,s],ranges:i},r,o){let a=fe(n,t,r),c=(tt(n,0,o)-tt(n,0,0))/Bn,h=e.map(
(m,w)=>({i:w,weight:Math.hypot(m,s[w])})).filter(({weight:m})=>m>0).sort((m,w)=>w.weight-m.weight),u=h.slice(0,Ao).map(({i:m})=>l("div",{},[`${p.features[m]} = ${xt(
a[m]??NaN,c*i[m])}`])),d=h.length-u.length;return d>0&&u.push(l("p",{},[`and ${d} more that the plane moves less`])),{where:u,point:r}}function Vn(n,t,e){let{where:s,
point:i}=n.plane?Co(n,n.plane,t,e):No(n,t,e),r=d=>n.ground.some(([m,,...w])=>m===d&&St(w,i)),o=n.areas.findIndex(d=>St(d,i));if(o<0)return[l("strong",{},["Outsi\
de the computed slice"]),...s];if(r("band")){let d=l("p",{},["The model is curved, and its boundary may lie anywhere in the grey band."]);return[l("strong",{},[
"Not proven here"]),...s,d]}let a=l("strong",{},["Predicted ",O(o)]);if(r("outside"))return[a,...s,l("p",{},["This is outside the features' ranges."])];if(n.plane)
return[a,...s];if(p.live&&n.regions==="")return[a,...s,l("p",{},["The formula is on its way."])];let c=mt(n).find(({outline:d})=>St([d],i));if(!c)return[a,...s,
l("p",{},["The formula here is left out, to save space."])];let h=c.scores.map((d,m)=>l("tr",{class:m===o&&"winner"},[l("th",{},[p.classes[m].name]),l("td",{},[
Lo(d)])])),u=n.curved?"Scores near here, approximately:":"Scores in this linear region:";return[a,...s,l("p",{},[u]),l("table",{},h)]}function Io(n){let t=0;for(let e=0,
s=n.length-2;e<n.length;s=e,e+=2)t+=n[s]*n[e+1]-n[e]*n[s+1];return Math.abs(t)/2}function Kn(n){let t=mt(n);if(t.length===n.regionCount)return"";if(t.length===0)
return p.live?"":"To save space, this slice has no formulas.";let e=Math.floor(100*t.reduce((i,{outline:r})=>i+Io(r),0));return`To save space, only ${e===0?"les\
s than 1%":`${Math.min(e,99)}%`} of this slice has its formulas, around the instance.`}var Po=["show","along","turn","axes","camera","feature"],Os=p.audit?"stays":"distance",Ro=.004,Kt=[-.025,-.025,1.05];function V([n,t,e]){let s=Math.min(Math.max(
e,Ro),Kt[2]),i=r=>Math.min(Math.max(r,-s/2),1-s/2);return[i(n),i(t),s]}function st([n,t,e],s,i=[n+e/2,t+e/2]){let r=V([n,t,e/s])[2]/e;return V([i[0]+(n-i[0])*r,
i[1]+(t-i[1])*r,e*r])}function Ts(){return new URLSearchParams((location.hash||document.documentElement.dataset.address||"#").slice(1))}function zt(){let n=Ts(),
t=a=>n.get(a)?.split(",").map(Number)??[],e=p.rows.map(a=>a[Os]??Number.MAX_VALUE),s=p.rows.findIndex(({name:a})=>a===n.get("select")),[i,r,o]=t("view");return{
row:s>=0?s:e.indexOf(Math.min(...e)),pair:t("pair"),hidden:new Set((n.get("hide")??"regions").split(",").filter(Boolean)),compare:n.has("compare"),sort:n.get("s\
ort")??Os,view:Number.isFinite(i+r+o)?V([i,r,o]):null,choices:Object.fromEntries([...n].filter(([a])=>Po.includes(a)))}}var x=zt();function At(n){let{pair:t,hidden:e,
compare:s,sort:i,view:r,choices:o}=x,a=new URLSearchParams({...n,...o});return t.length>0&&a.set("pair",t.join()),[...e].join()!=="regions"&&a.set("hide",[...e].
join()),s&&a.set("compare","1"),i!==Os&&a.set("sort",i),r&&a.set("view",r.map(c=>c.toFixed(6)).join()),`#${a.toString().replaceAll("%2C",",")}`}var j=f("readout"),Gn=matchMedia("(max-width: 600px), (hover: none)");function nt(){j.hidden=!0,j.parentElement!==document.body&&document.body.append(j)}function zn(n,t,e){
return`${Math.max(4,n+t+20>e?n-t-16:n+16)}px`}function Yn(n,t,[e,s]){j.parentElement!==t&&t.append(j),j.replaceChildren(...n),j.className=Gn.matches?"docked":"f\
loating",j.hidden=!1,j.style.left=zn(e,j.offsetWidth,document.documentElement.clientWidth),j.style.top=zn(s,j.offsetHeight,innerHeight)}function Ae(){Gn.matches||
nt()}addEventListener("scroll",Ae);var Lt={slice:{title:"Slice",noun:"slice",axes:0,needs:""},plane:{title:"Telling plane",noun:"telling plane",axes:2,needs:"two numbers with a value"},tour:{title:"\
Tour",noun:"tour",axes:3,needs:"three numbers with a value"},cube:{title:"Cube",noun:"cube",axes:3,needs:"three numbers with a value"},curve:{title:"One feature",
noun:"curve",axes:0,needs:"a feature that can change"},image:{title:"Images",noun:"image",axes:0,needs:"a model that reads images, or --image"}},Gt=Object.keys(
Lt);function it(n){return(p.kinds??[]).flatMap(({hasAxis:t},e)=>t&&n.x[e]!==null?[e]:[])}function As(){let n=p.kinds??[],t=e=>n.findIndex(({oneHot:s})=>s===n[e].
oneHot)===e;return n.flatMap(({oneHot:e},s)=>e===null||t(s)?[s]:[])}function Yt(n,t,e){return t==="slice"?!0:e?t==="image"?!!p.isImage:t==="curve"?As().length>0:
it(n).length>=Lt[t].axes:t==="curve"?!!n.views?.curves?.length:t in(n.views??{})}var Zn=["nearest","featurewise","neighbourhood","counterfactual","anchor","rule","shap","lime"],Xn={alone:500,compared:228},Do=p.live?"A slice needs two numeric\
 features that have a value.":"This report has no picture of it. The notes below say why.",Ls=n=>!x.hidden.has(n);function rt(){let{show:n}=x.choices;return n===
"slice"||!Gt.some(t=>t===n)}var Nt=class{row;panels=[];arrangement="";methods=[];isPrinting=!1;constructor(t){this.front=t,this.listen()}get picture(){let t=this.
row?.pictures??[];return t.find(({pair:e})=>e.join()===x.pair.join())??t[0]}show(t,e=!1){this.row=t;let s=(this.picture?.keys??[]).map(ft).filter(({layer:i})=>Zn.
includes(i));(!e||s.length>this.methods.length)&&(this.methods=s),this.refresh()}follow(t){this.row=t,rt()&&this.draw()}refresh(){let{row:t,picture:e}=this;if(!t)
return;let s=document.activeElement?.id,{switcher:i}=this.front;i||delete x.choices.show;let r=rt();nt(),f("view-tabs").hidden=!i,i?.showViewTabs(f("view-tabs"),
this.context(t)),f("view").hidden=r,f("legend").hidden=r&&!e;for(let o of["controls","panels","hint"])f(o).hidden=!r||!e;f("formulas").textContent=r&&e&&!p.live?
Kn(e):"",r&&(i?.leaveView(),f("held").textContent=e?.held??Do),r&&e&&(f("compare").setAttribute("aria-pressed",String(x.compare)),f("close-up").hidden=!e.closeUp,
Te(e,x.hidden,o=>this.toggle(o)),this.arrangePanels()),this.draw(),s&&document.getElementById(s)?.focus({preventScroll:!0})}draw(){let{row:t,picture:e,panels:s}=this;
if(!t||f("pictures").hidden)return;if(!rt())return this.front.switcher?.showView(f("view"),this.context(t));if(!e)return;let i=s.length>1?Xn.compared:Xn.alone,r=this.
isPrinting?i:void 0;for(let o of s)o.draw(t,e,x.view??e.view,r)}arrangePanels(){let t=this.methods.filter(({layer:o})=>x.compare&&Ls(o)),e=JSON.stringify(t.map(
({layer:o,title:a})=>[o,a]));if(e===this.arrangement)return;this.arrangement=e;let s=o=>this.look(o,!0);this.panels=t.map(({layer:o,title:a})=>{let c=h=>Zn.includes(
h)?h===o:h!=="others"&&Ls(h);return this.front.makePanel(a,c,s)}),t.length===0&&(this.panels=[this.front.makePanel("",Ls,s)]),f("panels").className=t.length>1?"\
compared":"";let i=()=>[...f("panels").querySelectorAll("[tabindex]")],r=i().findIndex(o=>o===document.activeElement);f("panels").replaceChildren(...this.panels.
map(({element:o})=>o)),i()[r]?.focus({preventScroll:!0})}context(t){return{row:t,choices:x.choices,choose:(e,s=!1)=>{let i=Object.entries({...x.choices,...e}),r=Object.
fromEntries(i.filter(([,o])=>o!==void 0));this.choose({choices:r},s)},hidden:x.hidden,toggle:e=>this.toggle(e),makePanel:(e,s)=>this.front.makePanel("",e,s),ask:this.
front.ask,pinned:p.pinned??null}}choose(t,e=!1){Object.assign(x,t),this.front.record(e),this.refresh()}toggle(t){let e=new Set(x.hidden);e.delete(t)||e.add(t),this.
choose({hidden:e})}look(t,e){x.view=t,this.draw(),this.front.record(e)}zoomedOnInstance(t,e){let s=this.row&&L(t,this.row),i=s&&this.panels[0].plot?.holds(s);return st(
x.view??t.view,e,i?s:void 0)}listen(){let t={"zoom-in":e=>this.zoomedOnInstance(e,1.6),"zoom-out":e=>this.zoomedOnInstance(e,.625),"close-up":({closeUp:e})=>e&&
V(e),fit:()=>null,whole:()=>Kt};for(let[e,s]of Object.entries(t))f(e).addEventListener("click",()=>this.picture&&this.look(s(this.picture),!1));f("compare").addEventListener(
"click",()=>this.choose({compare:!x.compare})),addEventListener("resize",()=>this.draw());for(let e of["beforeprint","afterprint"])addEventListener(e,()=>{this.
isPrinting=e==="beforeprint",this.draw()})}};var ce={};Ar(ce,{leaveView:()=>_i,reportParameters:()=>Hs,showView:()=>ka,showViewTabs:()=>Di});var Ns=n=>Number.isInteger(n)&&n>=0&&n<p.features.length;function Ct(n,t){let e=n?n.split(",").map(Number):[];return e.length===t&&e.every(Number.isFinite)?e:void 0}
function Le({feature:n}){return Ct(n,1)?.find(Ns)}function Zt({axes:n}){let t=Ct(n,3);return t?.every(Ns)&&new Set(t).size===3?t:void 0}function Ne(n){return n.
map(t=>t.flatMap((e,s)=>e===0?[]:[`${s}_${e}`]).join()).join("*")}function It({along:n}){let t=(n??"").split("*").map(e=>{let s=p.features.map(()=>0);for(let[i,
r]of e.split(",").map(o=>o.split("_").map(Number)))Ns(i)&&Number.isFinite(r)&&(s[i]=r);return s});return t.length===2&&t.every(e=>e.some(Boolean))?t:void 0}var Fo=500,Cs=!1;addEventListener("beforeprint",()=>Cs=!0,{capture:!0});addEventListener("afterprint",()=>Cs=!1,{capture:!0});function yt(n){return Cs?Fo:Math.max(
n.clientWidth,200)}function X(n,t,e,s){return l("div",{class:"view",id:`${n}-view`,role:"tabpanel","aria-labelledby":`view-tab-${n}`},[l("div",{class:"controls"},
t),l("div",{class:"view-content"},e),l("p",{class:"waiting"},["Working it out\u2026"]),l("p",{class:"failed"},["The server has not drawn this view for the prese\
nt choices."]),l("p",{class:"hint"},[s])])}function Pt(n,t){let e=l("div",{class:"surface",tabindex:0,role:"application","aria-label":n});return e.addEventListener(
"keydown",s=>{!s.ctrlKey&&!s.metaKey&&!s.altKey&&t(s)&&s.preventDefault()}),e}function at(n,t){let{left:e,top:s}=t.getBoundingClientRect();return[n.clientX-e,n.
clientY-s]}function C(n,t,e,s){let i=l("button",{id:n,"aria-label":s??!1},[t]);return i.addEventListener("click",e),i}function Ce(n,t,e){let s=l("select",{id:n,
"aria-label":t});return s.addEventListener("change",()=>e(Number(s.value))),s}function Ie(n,t,e){[...n.options].map(({value:s})=>s).join()!==t.join()&&n.replaceChildren(
...t.map(s=>l("option",{value:s},[p.features[s]]))),n.value!==String(e)&&(n.value=String(e))}function ct(n){f("held").textContent=n}function y(n,t,e){return Math.
min(Math.max(n,t),e)}var q=class{constructor(t,e,s){this.name=t,this.element=e,this.refresh=s,this.reply=void 0,this.asked=void 0,this.answered=void 0,this.isWaiting=!1,this.misses=
0}latest({ask:t,row:e},s,i=!1){let r={row:e,parameters:JSON.stringify(s)},o=c=>c?.row===e&&c.parameters===r.parameters,a=!i&&this.asked?.parameters!==r.parameters;
return t&&!o(this.asked)&&(!this.isWaiting||a)&&(this.asked=r,this.isWaiting=!0,t(this.name,s).then(c=>this.receive(r,c))),this.element.setAttribute("aria-busy",
String(!o(this.answered))),this.element.classList.toggle("stale",!o(this.answered)&&!(i&&this.isWaiting)),this.element.classList.toggle("empty",!this.reply),this.
element.classList.toggle("unanswered",!this.isWaiting&&!o(this.answered)),this.reply}receive(t,e){t===this.asked&&(this.isWaiting=!1,this.misses=e?0:this.misses+
1,e&&([this.reply,this.answered]=[e,t]),this.element.isConnected&&this.refresh())}};function P(n,t){return n.reduce((e,s,i)=>e+s*t[i],0)}function U(n,t,e){return n.map((s,i)=>s+t*e[i])}function vt(n,t,e){return n.map((s,i)=>s+e*(t[i]-s))}function lt(n){
let t=Math.hypot(...n);return t<1e-9?null:n.map(e=>e/t)}function Pe(n){let t=[0,0,0];for(let[e,s]of n.entries()){let i=n[(e+1)%n.length];t[0]+=(s[1]-i[1])*(s[2]+
i[2]),t[1]+=(s[2]-i[2])*(s[0]+i[0]),t[2]+=(s[0]-i[0])*(s[1]+i[1])}return t}var Rt={left:58,right:22,top:4,bottom:44},_o=64;function De([n,t,e]){return[(n%360+360)%360,y(t,-90,90),y(e,1,_o)]}function Qn(n){let t=Ct(n,3);return t&&De(t)}
function Is(n){return n.map(t=>Number(t.toFixed(2))).join()}function Ps(n){let[t,e]=n.map(s=>s*Math.PI/180);return[[Math.cos(t),Math.sin(t),0],[-Math.sin(t)*Math.
sin(e),Math.cos(t)*Math.sin(e),Math.cos(e)],[Math.sin(t)*Math.cos(e),-Math.cos(t)*Math.cos(e),Math.sin(e)]]}var Re=class{constructor(t,e,s){this.size=s,this.basis=
Ps(t);let[i,r]=[s-Rt.left-Rt.right,s-Rt.top-Rt.bottom];this.middle=[Rt.left+i/2,Rt.top+r/2];let o=Math.hypot(e[0],e[1]),a=e[2]*this.basis[1][2]+o*Math.abs(this.
basis[2][2]),c=Math.min(i/o,r/a);this.lengths=e.map(h=>h*c)}project(t){let[e,s,i]=this.basis,r=this.lengths.map((o,a)=>(t[a]-.5)*o);return[this.middle[0]+P(e,r),
this.middle[1]-P(s,r),P(i,r)]}place([t,e,s]){let[i,r,o]=this.basis,[a,c]=[t-this.middle[0],this.middle[1]-e];return this.lengths.map((h,u)=>.5+(a*i[u]+c*r[u]+s*
o[u])/h)}};function Xt(n){let t=[];for(let e=2;e<n.length;e+=3)t.push(n.slice(e,e+3));return t}function ht(n){return n.every(t=>t>=-1e-6&&t<=1+1e-6)}function Jn(n,t){return n.
flatMap((e,s)=>{let i=n[(s+1)%n.length],r=t(e)>=0?[e]:[];return t(e)*t(i)<0&&r.push(vt(e,i,t(e)/(t(e)-t(i)))),r})}function ti(n,t){if(t===1)return n;let e=n.instance.
map(u=>y(u-.5/t,0,1-1/t)),s=u=>u.map((d,m)=>(d-e[m])*t),i=u=>u.map(s),r=u=>u&&{...u,to:s(u.to)},[o,a]=n.window,c=u=>e.map((d,m)=>o[m]+(d+u/t)*(a[m]-o[m])),h=n.facets.
flatMap(u=>{let d=Xt(u).map(s);for(let m of[0,1,2])d=Jn(d,w=>w[m]),d=Jn(d,w=>1-w[m]);return d.length<3?[]:[[u[0],u[1],...d.flat()]]});return{...n,window:[c(0),c(
1)],facets:h,instance:s(n.instance),neighbourhood:n.neighbourhood&&{...n.neighbourhood,box:i(n.neighbourhood.box)},anchor:n.anchor&&i(n.anchor),nearest:r(n.nearest),
counterfactual:r(n.counterfactual)}}var Fe=[0,1,2],jo=44;function Qt(n,t){return Fe.map(e=>t[(e-n+3)%3])}function Dt(n){return`M${n.map(([t,e])=>`${t.toFixed(2)} ${e.toFixed(2)}`).join(" ")}`}function ei(n,t){
let e=[0,1].flatMap(h=>[0,1].map(u=>[0,1].map(d=>n.project(Qt(t,[d,h,u])).slice(0,2)))),s=U(e[0][1],-1,e[0][0]),[i,r]=lt(s)??[1,0],o=Math.abs(i)<1e-6?Math.sign(
r):Math.sign(i),a=[-r*o,i*o];return{ends:e.reduce((h,u)=>P(u[0],a)>P(h[0],a)+1e-6?u:h),out:a,length:Math.hypot(...s)}}function si({window:[n,t],whole:e},s,i){return Z(
n[s],t[s],y(i/34,4,8),e[s])}function ni(n,t){let e=(i,r)=>Dt(r.map(o=>t.project(Qt(i,o)))),s=Fe.map(i=>si(n,i,ei(t,i).length).map(({share:r})=>r));return Fe.flatMap(
i=>{let r=t.basis[2][i]>0?0:1,o=[0,1,3,2].map(c=>[r,c&1,c>>1]),a=[...s[(i+1)%3].map(c=>[0,1].map(h=>[r,c,h])),...s[(i+2)%3].map(c=>[0,1].map(h=>[r,h,c]))];return[
g("path",{class:"wall",d:`${e(i,o)}Z`}),g("path",{class:"grid",d:a.map(c=>e(i,c)).join("")})]})}function ii(n,t){let e=[];return Fe.flatMap(s=>{let{ends:i,out:r,
length:o}=ei(t,s);if(o<jo)return[];let a=si(n,s,o),c=M=>Math.abs(r[0])*3.3*M.length+Math.abs(r[1])*6,h=a.flatMap(({share:M,text:Q})=>{let I=vt(i[0],i[1],M),[A,H]=U(
I,8+c(Q),r),z=3.3*Q.length+2;return e.some(([on,ls,pe])=>Math.abs(on-A)<z+pe&&Math.abs(ls-H)<12)?[]:(e.push([A,H,z]),[g("path",{d:Dt([I,U(I,5,r)])}),g("text",{class:"\
tick",x:A,y:H+4},[Q])])}),u=19+2*Math.max(6,...a.map(({text:M})=>c(M))),[d,m]=U(vt(i[0],i[1],.5),u,r).map(M=>y(M,8,t.size-8)),w=Math.atan2(-r[0],r[1])*180/Math.
PI,b=`translate(${d} ${m}) rotate(${w>89.99?-90:w})`,k=_(p.features[n.features[s]],Math.max(1.15*o,130));return h.push(g("path",{d:Dt(i)}),g("text",{class:"name",
y:4,transform:b},[k])),[g("g",{class:"axes","data-axis":s},h)]})}function Rs(n){let t=g("rect",{x:-8,y:-8,width:16,height:16,rx:3});return n?[t,g("text",{y:-14},["Pinned"])]:[t]}function qo({pair:n,plane:t},e){return t?t.directions[e].
filter(Boolean).length===1?`${t.titles[e]}: change, as a share of its range`:t.titles[e]:p.features[n[e]]}var Jt=class{constructor(t,e,s,i=!1){this.bare=i,this.
picture=t,this.view=e,this.width=s,this.rows=this.ticks(1,Math.min(9,s/55)),this.left=i?0:30+7*Math.max(2,...this.rows.map(({text:r})=>r.length)),this.top=i?0:6,
this.side=i?s:Math.max(s-this.left-12,60),this.height=i?s:this.top+this.side+44,this.shrink=Math.min(1,this.side/520),this.taken=[],this.shownDots=[]}pixel([t,e]){
let[s,i,r]=this.view;return[(t-s)/r*this.side,(1-(e-i)/r)*this.side]}place([t,e]){let[s,i,r]=this.view;return[s+(t-this.left)/this.side*r,i+(1-(e-this.top)/this.
side)*r]}holds(t){return this.pixel(t).every(e=>e>=0&&e<=this.side)}ticks(t,e){let[s,i]=[0,this.view[2]].map(r=>tt(this.picture,t,this.view[t]+r));return Z(s,i,
e,this.picture.whole[t])}path(t,e){let s="";for(let i of t){for(let r=0;r<i.length;r+=2){let[o,a]=this.pixel([i[r],i[r+1]]);s+=`${r===0?"M":" "}${o.toFixed(2)} ${a.
toFixed(2)}`}e&&(s+="Z")}return s}moveTo(t){return`translate(${this.pixel(t).map(e=>e.toFixed(2))})`}mark([t,e,...s]){let{path:i,attributes:r}=J(e),o=t==="shap"?
` scale(${this.shrink})`:"";return i?S(e,{transform:this.moveTo(s[0])+o,"data-layer":t}):S(e,{d:this.path(s,r.fill!=="none"),"data-layer":t})}dot(t,e,s=[]){let i=L(
this.picture,t);if(!i||!this.holds(i))return[];let r=this.side<350?" scale(0.72)":"",o=[...s,S(p.classes[t.shown].dot)];return t.shown!==t.predicted&&o.push(S(p.
styles.wrong)),[g("g",{...e,transform:this.moveTo(i)+r},o)]}data(){let{picture:t}=this,e=this.side/this.view[2]/p.spacing,s=new Set,i=p.data.map((r,o)=>({dot:r,
level:Number(t.nearness[o]),place:L(t,r)})).sort((r,o)=>o.level-r.level).filter(({place:r})=>{if(!r||!this.holds(r))return!1;if(p.spacing===0)return!0;let o=r.map(
a=>Math.round(a*e)).join();return!s.has(o)&&s.add(o)}).reverse();return this.shownDots=i.map(({dot:r})=>r),i.flatMap(({dot:r,level:o})=>this.dot(r,{"data-layer":"\
data",opacity:p.opacities[o]}))}pinned(){return p.pinned?this.dot(p.pinned,{class:"pinned","data-layer":"pinned"},Rs(!this.bare)):[]}isInOneClass([t,e,s,i]){let r=[
0,.5,1].flatMap(o=>[0,1].map(a=>this.place([this.left+t+o*s,this.top+e+a*i])));return this.picture.areas.some(o=>r.every(a=>St(o,a)))}label({layer:t,lines:e,colour:s,
size:[i,r],places:o,area:a,clearance:c}){for(let[h,u,d,m,w,b,k]of o){let[M,Q]=this.pixel([h,u]),[I,A]=[i/2-d*(i/2+w),r/2+m*(r/2+w)],[H,z]=[M+this.shrink*b-I,Q-this.
shrink*k-A];if(!(Math.min(H,z,this.side-H-i,this.side-z-r)>=0&&this.taken.every(([dt,de,$r,Or])=>H>=dt+$r||dt>=H+i||z>=de+Or||de>=z+r))||a&&!this.isInOneClass([
H,z,i,r]))continue;this.taken.push([H,z,i,r]);let ls=a?[]:[g("rect",{width:i,height:r,rx:3})],pe=Math.hypot(d,m),Mr=[w,c/pe].map(dt=>`${I+dt*d} ${A-dt*m}`),Sr=w*
pe>15?[g("path",{d:`M${Mr.join(" ")}`,...gt("none",s)})]:[],Er=e.map((dt,de)=>g("text",{x:i/2,y:13+14*de,...gt(s)},[dt]));return[g("g",{...{class:a?"label area":
"label","data-layer":t},transform:`translate(${H} ${z})`},[...ls,...Sr,...Er])]}return[]}labels(t){let e=this.picture.labels.filter(({layer:r})=>!this.bare&&t(r)),
s=this.side/this.view[2]<400/this.picture.view[2],i=new Set(e.map(({layer:r})=>r).filter(Boolean)).size>1;return e.filter(({layer:r,area:o})=>!s||o||r!==""&&!i).
flatMap(r=>this.label(r))}axes(){let{side:t}=this,e=Math.max(...this.ticks(0,9).map(({text:i})=>i.length)),s=i=>_(qo(this.picture,i),t);return g("g",{class:"axe\
s"},[g("rect",{width:t,height:t}),...this.ticks(0,Math.max(2,Math.min(9,t/(7*e+24)))).flatMap(({share:i,text:r})=>[g("path",{d:`M${i*t} ${t}v5`}),g("text",{class:"\
tick x",x:i*t,y:t+18},[r])]),...this.rows.flatMap(({share:i,text:r})=>[g("path",{d:`M0 ${(1-i)*t}h-5`}),g("text",{class:"tick y",x:-8,y:(1-i)*t+4},[r])]),g("tex\
t",{class:"name x",x:t/2,y:t+38},[s(0)]),g("text",{class:"name y",x:-t/2,y:13-this.left,transform:"rotate(-90)"},[s(1)])])}findings(t){let e=this.picture.marks.
filter(([s])=>t(s)).map(s=>this.mark(s));return g("g",{class:"findings"},[...e,...this.labels(t)])}draw(t,e){let{picture:s,side:i}=this;this.shownDots=[];let r=s.
ground.filter(([d])=>e(d)).map(d=>this.mark(d)),o=s.areas.map((d,m)=>S(p.classes[m].area,{d:this.path(d,!0),"data-layer":"classes"})),a=e("regions")?mt(s).map(({
outline:d})=>d):null,c=a&&S(p.styles.region,{d:this.path(a,!0),"data-layer":"regions"}),h=(e("others")?p.rows:[]).flatMap((d,m)=>d===t?[]:this.dot(d,{class:"oth\
er","data-row":m},[g("circle",{r:7.5})])),u=g("svg",{width:i,height:i},[...o,...c?[c]:[],...r,...e("data")?this.data():[],...h,...e("pinned")?this.pinned():[],this.
findings(e),g("path",{class:"crosshair",d:`M${i/2-9} ${i/2}h18m-9-9v18`})]);return this.bare?u:g("svg",{width:this.width,height:this.height,"aria-hidden":!0},[g(
"g",{transform:`translate(${this.left} ${this.top})`},[u,this.axes()])])}};var Uo=3,ri=48;function Ds(n){let t=s=>s.map((i,r)=>y(n[i][r],0,1)),e=(s,i)=>ht([n[s][i%3]]);return[0,1,2].flatMap(s=>[[0,0],[0,1],[1,0],[1,1]].filter(([i,r])=>e(
i,s+1)||e(r,s+2)).map(i=>[0,1].map(r=>t(Qt(s,[r,...i])))))}function oi([n,t]){return[0,1,2].map(e=>Array.from({length:ri+1},(s,i)=>{let r=2*Math.PI*i/ri;return Qt(
e,[0,Math.cos(r),Math.sin(r)]).map((a,c)=>n[c]+(a+1)/2*(t[c]-n[c]))}))}function ai(n,t,e){let s={seen:[],hidden:[],outside:[]};for(let i of n){let r="";for(let o=1;o<
i.length;++o){let[a,c]=[i[o-1],i[o]].map(u=>t.project(u)),h=Math.max(Math.ceil(Math.hypot(c[0]-a[0],c[1]-a[1])/Uo),1);for(let u=0;u<h;++u){let[d,m,w]=[0,.5,1].map(
M=>vt(a,c,(u+M)/h)),b=e.hides(m)?"hidden":"seen",k=ht(t.place(m))?b:"outside";k!==r&&s[k].push([d]),s[k].at(-1)?.push(w),r=k}}}return{seen:s.seen.map(Dt).join(""),
hidden:s.hidden.map(Dt).join("")}}var Wo=14,ci=.35,_e=class{constructor(t,e,s){this.cube=t,this.camera=e,this.relief=s}swatch(t){return this.cube.keys.map(ft).filter(s=>s.layer===t).at(-1)?.swatch??
[]}moveTo(t){let[e,s]=this.camera.project(t);return`translate(${e.toFixed(2)} ${s.toFixed(2)})`}lines(t,e){let{seen:s,hidden:i}=ai(t,this.camera,this.relief);return[
g("g",{class:"behind",opacity:ci},[e(i)]),e(s)]}outline(t,e){let[s]=this.swatch(t);return s===void 0?[]:this.lines(e,i=>S(s,{d:i}))}arrow({to:t}){let[,e]=this.swatch(
"nearest"),s=this.outline("nearest",[[this.cube.instance,t]]),[i,r]=U(this.camera.project(t),-1,this.camera.project(this.cube.instance));if(e===void 0||!ht(t)||
Math.hypot(i,r)<1e-6)return s;let o=`${this.moveTo(t)} rotate(${Math.atan2(r,i)*180/Math.PI})`;return[...s,S(e,{d:"M0 0-9 3.6V-3.6Z",transform:o})]}diamond({to:t,
projected:e}){let s=this.lines([[this.cube.instance,t]],i=>g("path",{class:e?"link projected":"link",d:i}));return ht(t)?[...s,this.marker(t,this.swatch("counte\
rfactual"))]:s}marker(t,e){let s=e.map(i=>S(i));return g("g",{transform:this.moveTo(t)},s)}placeOf({x:t}){let[e,s]=this.cube.window;return this.cube.features.map(
(i,r)=>((t[i]??NaN)-e[r])/(s[r]-e[r]))}dot({shown:t,predicted:e},s){return this.marker(s,[p.classes[t].dot,...t===e?[]:[p.styles.wrong]])}data(){let t=new Set;return p.
data.map((e,s)=>({dot:e,level:Number(this.cube.nearness[s]),place:this.placeOf(e)})).filter(({place:e})=>ht(e)).sort((e,s)=>s.level-e.level).filter(({place:e})=>{
let s=e.map(i=>Math.round(i*Wo)).join();return p.spacing===0||!t.has(s)&&t.add(s)}).map(e=>({...e,pixel:this.camera.project(e.place)})).sort((e,s)=>e.pixel[2]-s.
pixel[2]).map(({dot:e,level:s,place:i,pixel:r})=>{let o=this.dot(e,i);return o.setAttribute("opacity",String(p.opacities[s]*(this.relief.hides(r)?ci:1))),o})}pinned(t){
let e=this.placeOf(t);return ht(e)?[g("g",{class:"pinned",transform:this.moveTo(e)},Rs(!0)),this.dot(t,e)]:[]}instance(){let{instance:t}=this.cube,[e,s]=t,i=[[0,
1].map(o=>[o,s,0]),[0,1].map(o=>[e,o,0])];return[...this.lines([[t,[e,s,0]],...i],o=>g("path",{class:"plumb",d:o})),this.marker(t,this.swatch(""))]}draw(t,e){let{
neighbourhood:s,anchor:i,nearest:r,counterfactual:o}=this.cube;return Object.entries({data:()=>this.data(),anchor:()=>i&&this.outline("anchor",Ds(i)),neighbourhood:()=>s&&
this.outline("neighbourhood",(s.round?oi:Ds)(s.box)),pinned:()=>e&&this.pinned(e),counterfactual:()=>o&&this.diamond(o),nearest:()=>r&&this.arrow(r),instance:()=>this.
instance()}).flatMap(([c,h])=>{let u=t.has(c)?null:h();return u?[g("g",{"data-layer":c},u)]:[]})}};var Ho=1e-4;function Bo(n,t){let e=Xt(n).map(o=>t.project(o)),s=lt(Pe(e));if(!s||Math.abs(s[2])<Ho)return[];let[i,r]=s[2]<0?[n[0],n[1]]:[n[1],n[0]];return[{corners:e,
normal:s.map(o=>o*Math.sign(s[2])),before:r,behind:i}]}function kt({corners:n,normal:t},e,s){let i=n[0];return i[2]-(t[0]*(e-i[0])+t[1]*(s-i[1]))/t[2]}function Vo(n,t){
let[e,s]=[1/0,-1/0];for(let i=0,r=n.length-1;i<n.length;r=i++){let o=n[r],a=n[i];if(o[1]>t==a[1]>t)continue;let c=o[0]+(t-o[1])/(a[1]-o[1])*(a[0]-o[0]);e=Math.min(
e,c),s=Math.max(s,c)}return{left:e,right:s}}var je=class{constructor(t,e,s){this.side=Math.round(e.size*s),this.density=this.side/e.size,this.faces=t.facets.flatMap(
i=>Bo(i,e)),this.front=new Int32Array(this.side**2).fill(-1),this.second=new Int32Array(this.side**2).fill(-1),this.frontDepth=new Float32Array(this.side**2).fill(
-1/0),this.secondDepth=new Float32Array(this.side**2).fill(-1/0);for(let[i,r]of this.faces.entries())this.cover(r,i)}sampleFrom(t){return y(Math.ceil(t*this.density-
.5),0,this.side)}cover(t,e){let{side:s,density:i,front:r,second:o,frontDepth:a,secondDepth:c}=this,h=t.corners.map(m=>m[1]),u=-t.normal[0]/t.normal[2]/i,d=this.
sampleFrom(Math.max(...h));for(let m=this.sampleFrom(Math.min(...h));m<d;++m){let w=(m+.5)/i,{left:b,right:k}=Vo(t.corners,w),M=this.sampleFrom(b),Q=m*s+this.sampleFrom(
k),I=kt(t,(M+.5)/i,w);for(let A=m*s+M;A<Q;++A,I+=u)I>a[A]?(o[A]=r[A],c[A]=a[A],r[A]=e,a[A]=I):I>c[A]&&(o[A]=e,c[A]=I)}}faceAt([t,e]){let[s,i]=[t,e].map(r=>Math.
floor(r*this.density));if(!(Math.min(s,i)<0||Math.max(s,i)>=this.side))return this.faces[this.front[i*this.side+s]]}hides(t){let e=this.faceAt(t);return e!==void 0&&
(kt(e,t[0],t[1])-t[2])*e.normal[2]>.5}};var Ko=[-.42,-.66,.62],li=.1,zo=.94,Go=.55;function Yo({normal:n,behind:t},e){let s=Math.max(.2+.8*P(n,Ko),0),i=.08+.55*s;return e[t].map(r=>(r+(255-r)*i)*(.84+
.16*s))}function Zo(n,t,e,s){return!n||!t||n.behind!==t.behind||P(n.normal,t.normal)<zo?!0:Math.abs(kt(n,e,s)-kt(t,e,s))*Math.min(n.normal[2],t.normal[2])>1}function hi(n,{
side:t,density:e,faces:s,front:i,second:r}){let o=p.classes.map(({dot:u})=>us(String(J(u).attributes.fill))),a=s.map(u=>Yo(u,o)),c=new ImageData(t,t),{data:h}=c;
for(let u=0;u<t*t-t;++u){let d=i[u],m=i[u+1]===d?i[u+t]:i[u+1];if(d<0&&m<0)continue;let w=m!==d&&Zo(s[d],s[m],(u%t+.5)/e,(Math.floor(u/t)+.5)/e),b=a[d<0?m:d],k=r[u]<
0?b:a[r[u]];for(let M=0;M<3;++M)h[4*u+M]=w?b[M]*Go:b[M]+(k[M]-b[M])*li;h[4*u+3]=w||r[u]>=0?255:255*(1-li)}n.width=n.height=t,n.getContext("2d")?.putImageData(c,
0,0)}var ui={turning:1,resting:2},qe=class{drawn;back=g("svg",{"aria-hidden":!0});canvas=l("canvas",{"aria-hidden":!0});front=g("svg",{"aria-hidden":!0});cursor=g("p\
ath",{class:"cube-cursor"});sheets=[this.back,this.canvas,this.front];draw(t,e,s,{hidden:i,pinned:r},o){let a=e[2],c=String([e,s,o]);if(this.drawn?.whole!==t||this.
drawn.sight!==c){let m=this.drawn?.whole===t&&this.drawn.zoom===a?this.drawn.cube:ti(t,a),w=new Re(e,m.sides,s),b=new je(m,w,o?ui.turning:ui.resting);this.drawn=
{whole:t,zoom:a,cube:m,camera:w,relief:b,sight:c},hi(this.canvas,b)}let{cube:h,camera:u,relief:d}=this.drawn;for(let m of this.sheets)m.setAttribute("style",`wi\
dth:${s}px;height:${s}px`);this.back.replaceChildren(...ni(h,u)),this.front.replaceChildren(...ii(h,u),...new _e(h,u,d).draw(i,r),this.cursor)}showCursor(t){this.
cursor.setAttribute("d",t?`M${t[0]-9} ${t[1]}h18m-9-9v18`:"")}readout([t,e]){let s=this.drawn?.relief.faceAt([t,e]);if(!this.drawn||!s)return null;let{cube:i,camera:r}=this.
drawn,[o,a]=i.window,c=r.place([t,e,kt(s,t,e)]).map((u,d)=>{let m=a[d]-o[d],w=o[d]+u*m,b=i.whole[d]?N(Math.round(10*w)/10,15):xt(w,m/r.lengths[d]);return l("spa\
n",{},[`${p.features[i.features[d]]} = ${b}`])});return[l("strong",{},[O(s.before)," in front, ",O(s.behind)," behind"]),l("div",{class:"values-read"},c)]}};var pi=[30,60,330,300,120,150,210,240],di=22,Xo=.55;function fi({instance:n,nearest:t,sides:e,facets:s}){let i=d=>d.map((m,w)=>m*e[w]),r=t&&lt(i(U(t.to,-1,n))),
o=s.map(d=>Pe(Xt(d).map(i))),a=pi.map(d=>Ps([d,di,1])[2]),c=a.map(d=>o.reduce((m,w)=>m+Math.abs(P(w,d)),0)),h=Math.max(...c)||1,u=a.map((d,m)=>c[m]/h-(r?Math.abs(
P(d,r)+Xo)/2:0));return[pi[u.findIndex(d=>d>Math.max(...u)-.01)],di,1]}var mi="Drag or use the arrow keys to turn the cube; + and \u2212 zoom, and 0 resets. Point at a facet to read it, or move a cross there with Shift and the arrow key\
s.",Qo="A facet has the colour of the class behind it. The marks that it hides are faint.",gi=.45,wi=7.5,Jo=10,te=2,Ue=class{cube;firstPose=[0,0,1];drag=null;cursor=null;request=0;drawing=new qe;constructor(t){
this.context=t,this.surface=Pt(`The cube. ${mi}`,s=>this.press(s)),this.surface.classList.add("cube"),this.surface.append(...this.drawing.sheets),this.listen(),
this.status=l("div",{class:"reading-line",id:"cube-readout",role:"status"}),this.menus=["First","Second","Upright"].map((s,i)=>Ce(`cube-axis-${i}`,`${s} feature\
 of the cube`,r=>this.pick(i,r)));let e=l("span",{class:"group"},[C("cube-zoom-in","+",()=>this.turn(0,0,te),"Zoom in"),C("cube-zoom-out","\u2212",()=>this.turn(
0,0,1/te),"Zoom out"),C("cube-reset","Reset",()=>this.context.choose({camera:void 0}))]);this.stage=l("div",{class:"stage"},[this.surface]),this.element=X("cube",
[...t.ask?this.menus:[],e],[this.status,this.stage],mi),this.source=new q("cube",this.element,()=>this.show(this.context))}show(t){this.context=t;let{ask:e,row:s,
choices:i}=t,r=Zt(i),o=r?.every(h=>it(s).includes(h))?r:void 0,a=e?this.source.latest(t,{features:o})?.cube:s.views?.cube;for(let[h,u]of this.menus.entries())Ie(
u,it(s),(o??a?.features)?.[h]);if(!a)return;let c=String(a.features)===String(this.cube?.features)&&this.cube?.nearest;a!==this.cube&&(!e||!c)&&(this.firstPose=
fi(a)),this.cube=a,this.draw(),this.read(this.cursor),bt(a.keys,t.hidden,t.toggle),ct(a.held)}pose(){return this.drag?.to??Qn(this.context.choices.camera)??this.
firstPose}draw(){this.cube&&this.drawing.draw(this.cube,this.pose(),yt(this.stage),this.context,!!this.drag?.to)}read(t){let e=t===this.cursor?t:null;this.drawing.
showCursor(e);let s=e?"No facet is under the cross.":Qo;this.drawing.drawn?.cube.facets.length===0&&(s="No facet lies in this cube."),this.status.replaceChildren(
...(t&&this.drawing.readout(t))??[s])}pick(t,e){let s=Zt(this.context.choices)??this.cube?.features??it(this.context.row).slice(0,3),i=s.map(r=>r===e?s[t]:r);i[t]=
e,this.context.choose({axes:i.join()})}turn(t,e,s=1){let[i,r,o]=this.pose();this.context.choose({camera:Is(De([i-t,r+e,o*s]))},!0)}listen(){let{surface:t}=this;
t.addEventListener("pointerdown",e=>{e.button===0&&(this.drag={start:at(e,t),from:this.pose(),to:null},t.setPointerCapture(e.pointerId))}),t.addEventListener("p\
ointermove",e=>this.move(at(e,t))),t.addEventListener("pointerup",e=>this.release(at(e,t))),t.addEventListener("pointercancel",()=>this.release(null)),t.addEventListener(
"pointerleave",e=>e.pointerType!=="touch"&&this.read(this.cursor))}move(t){let{drag:e}=this;if(!e)return this.read(t);let[s,i]=t.map((c,h)=>c-e.start[h]);if(!e.
to&&Math.hypot(s,i)<4)return;let[r,o,a]=e.from;e.to=De([r-s*gi,o+i*gi,a]),this.read(null),cancelAnimationFrame(this.request),this.request=requestAnimationFrame(
()=>this.draw())}release(t){let e=this.drag?.to;this.drag=null,e?this.context.choose({camera:Is(e)}):this.read(t)}moveCursor(t){let e=yt(this.stage),s=this.cursor??
[e/2,e/2];this.cursor=t&&s.map((i,r)=>y(i+t[r]*Jo,0,e)),this.read(this.cursor)}press({key:t,shiftKey:e}){let s={ArrowLeft:[-1,0],ArrowRight:[1,0],ArrowUp:[0,-1],
ArrowDown:[0,1]}[t],i={"+":te,"=":te,"-":1/te}[t];if(s&&e)this.moveCursor(s);else if(s)this.turn(s[0]*wi,s[1]*wi);else if(i)this.turn(0,0,i);else if(t==="0")this.
context.choose({camera:void 0});else if(t==="Escape")this.moveCursor(null);else return!1;return!0}};var Ft="#1b2430",bi=["","7 5","0.1 4.5","9 4.5 0.1 4.5"],xi=n=>`M${-n} 0a${n} ${n} 0 1 0 ${2*n} 0a${n} ${n} 0 1 0 ${-2*n} 0Z`;function We(n,t,e,s){return{path:s,
attributes:{fill:"none",stroke:n,"stroke-width":t,"stroke-dasharray":e||"none"}}}var ee=We(Ft,1,"6 4","M-12 0H12"),Fs=We(Ft,1.2,"1 3.5","M0-9V9"),se=We(Ft,2,"",
xi(6.5)),_s={path:"M0 0-4.5 7H4.5Z",attributes:{fill:Ft,stroke:"none"}};function ta(n,t){let e=n.map(s=>s.reduce((i,r)=>Math.max(i,r)));return e.filter(s=>s>e[t]).
length}function ne({series:n,values:t,form:e},s){let i=e==="categories"&&n.length===1?null:n[s].class,r=i===null?{path:xi(3.2),attributes:{fill:Ft,stroke:Ft}}:J(
p.classes[i].dot);return{line:We(String(r.attributes.fill),2.4,bi[ta(t,s)%bi.length],"M-13 0H13"),dot:r,text:String(r.attributes.stroke)}}function ea({stretches:n}){
let t=[...new Set(n.map(s=>s[2]))].slice(0,3),e=24/t.length;return t.map((s,i)=>({path:`M${e*i-12} -6h${e}v12h${-e}Z`,attributes:J(p.classes[s].area).attributes}))}
function yi(n,t){let e=n.form==="categories",s=n.series.map(({name:o},a)=>{let{line:c,dot:h}=ne(n,a);return{title:o,text:"",swatch:[n.form==="line"?c:h]}}),i=n.
own===null?"Its value is missing, so it is not on the curve.":"Its own value.";s.push({title:t,text:i,swatch:[se]}),n.cutoffs.length>0&&s.push({title:"Cut-off",
text:"Where the decision changes.",swatch:[ee]}),!e&&n.crossings.length>0&&s.push({title:"Crossing",text:"Where the predicted class changes.",swatch:[Fs,_s]});let r=e?
"The colour behind each category.":"The strip under the curve.";return s.push({title:"Predicted class",text:r,swatch:ea(n)}),s.map(o=>({layer:"",...o}))}var vi=[100,1e3],sa=4;function ie({feature:n}){return p.kinds?.[n].kind==="integer"}function _t(n,t,e){let{at:s,form:i}=n;if(i!=="line")return s.reduce((a,c)=>Math.
abs(c-t)<Math.abs(a-t)?c:a);let[r,o]=[s[0],s[s.length-1]];return ie(n)?y(Math.round(t),Math.ceil(r),Math.floor(o)):y(Number(xt(t,e/vi[1]).replace("\u2212","-")),
r,o)}function na(n,t,e,s,i){let{at:r,form:o}=n;if(o==="categories")return r[y(r.indexOf(t)+e,0,r.length-1)];if(o==="points")return(e>0?r:[...r].reverse()).find(
c=>e*(c-t)>0)??t;let a=i/vi[Number(s)];return ie(n)?_t(n,t+e*(s?1:Math.max(a,1)),i):_t(n,t+e*a,i)}function ki(n,t,{key:e,shiftKey:s},i){let r=n.crossings.map(({
at:c})=>c),[o,a]=[-1,1].map(c=>na(n,t,c,s,i));return{ArrowLeft:o,ArrowRight:a,...n.form==="categories"&&{ArrowUp:o,ArrowDown:a},Home:_t(n,n.at[0],i),End:_t(n,n.
at[n.at.length-1],i),PageDown:r.filter(c=>c<t).at(-1)??t,PageUp:r.find(c=>c>t)??t}[e]}function js({at:n,values:t,form:e,own:s,ownValues:i},r){if(r===s)return i;
let o=e==="line"?n.findIndex(c=>c>=r):n.indexOf(r);if(o<0)return[];if(n[o]===r||o===0)return t.map(c=>c[o]);let a=(r-n[o-1])/(n[o]-n[o-1]);return t.map(c=>c[o-1]+
a*(c[o]-c[o-1]))}function qs({stretches:n},t){let e=new Set(n.filter(([s,i])=>s<=t&&t<=i).map(s=>s[2]));return e.size===1?[...e][0]:void 0}function Mi(n,t){let{
form:e,names:s,at:i,series:r,limits:o}=n,a=n.crossings.find(w=>w.at===t),c=qs(n,t);if(a&&c===void 0)return[l("strong",{},[a.text])];let h=e==="categories"?s[i.indexOf(
t)]??"an unseen category":N(t,10),u=l("strong",{},[`${p.features[n.feature]} = ${h}`,t===n.own?" (as it is)":"",...c===void 0?[]:[": predicted ",O(c)]]),d=y(3-Math.
round(Math.log10(o[1]-o[0])),0,12),m=js(n,t).map((w,b)=>({height:w,name:r[b].name})).sort((w,b)=>b.height-w.height).filter(({height:w},b)=>b<2||b<sa&&Number(w.toFixed(
d))!==0).map(({height:w,name:b})=>l("span",{},[`${b}: ${w.toFixed(d).replace("-","\u2212")}`]));return[u,l("div",{class:"values-read"},m)]}var K=42,Si=10,He=class{constructor(t,e){this.curve=t,this.width=e,this.pens=t.series.map((s,i)=>ne(t,i)),this.pitch=Math.round(y(400/t.at.length,16,34)),this.left=
Math.min(.42*e,16+7.2*Math.max(...t.names.map(s=>[...s].length))),this.wide=e-this.left-8,this.tall=this.pitch*t.at.length,this.cursor=g("rect",{class:"line-cur\
sor",x:1,width:e-8,height:this.pitch,rx:3})}x(t){let[e,s]=this.curve.limits;return this.left+Si+(t-e)/(s-e)*(this.wide-2*Si)}valueAt([,t]){let{at:e}=this.curve;
return e[y(Math.floor((t-K)/this.pitch),0,e.length-1)]}showCursor(t){let e=t===null?-1:this.curve.at.indexOf(t);this.cursor.setAttribute("display",e<0?"none":"i\
nline"),this.cursor.setAttribute("y",String(K+e*this.pitch))}ground(t){let e=qs(this.curve,this.curve.at[t]);if(e===void 0)return[];let s=`M${this.left} ${K+t*this.
pitch+.5}h${this.wide}v${this.pitch-1}H${this.left}Z`;return[S(p.classes[e].area,{d:s,"data-class":e})]}marks(t){let{curve:e}=this,s=e.values.map(o=>o[t]),i=o=>`\
translate(${this.x(o)} ${K+(t+.5)*this.pitch})`,r=s.map((o,a)=>S(this.pens[a].dot,{transform:`${i(o)} scale(1.2)`}));return e.at[t]!==e.own?r:[...r,S(se,{transform:i(
Math.max(...s)),"data-layer":"instance"})]}axes(){let{curve:t,left:e,wide:s,tall:i,pitch:r}=this,o=_(t.title,e+s),a=Math.max(s,7*o.length),[c,h]=t.limits;return g(
"g",{class:"axes"},[...Z(c,h,y(s/55,2,6)).flatMap(({share:u,text:d})=>{let m=this.x(c+u*(h-c));return[g("path",{class:"rule",d:`M${m} ${K}v${i}`}),g("path",{d:`\
M${m} ${K}v-5`}),g("text",{class:"tick x",x:m,y:K-9},[d])]}),g("rect",{x:e,y:K,width:s,height:i}),...t.names.map((u,d)=>{let m=t.at[d]===t.own?"tick y own":"tic\
k y";return g("text",{class:m,x:e-8,y:K+(d+.5)*r+4},[_(u,e-8)])}),g("text",{class:"name x",x:e+s-a/2,y:14},[o])])}draw(){let{at:t,cutoffs:e}=this.curve;return g(
"svg",{width:this.width,height:K+this.tall+6,"aria-hidden":!0},[...t.flatMap((s,i)=>this.ground(i)),this.axes(),...e.map(s=>S(ee,{d:`M${this.x(s)} ${K}v${this.tall}`,
"data-layer":"cutoff"})),...t.flatMap((s,i)=>this.marks(i)),this.cursor])}};var Be=4,Ei=22,Us=9,ia=4,re=class{constructor(t,e,[s,i]){this.curve=t,this.pens=t.series.map((r,o)=>ne(t,o)),this.width=e,this.tall=Math.round(y(.6*e,220,400)),
this.foot=this.tall+Ei,this.ceiling=Be+(t.series.length>1?24:Us),this.rows=Z(...t.limits,6),this.left=30+7*Math.max(2,...this.rows.map(({text:r})=>r.length)),this.
wide=e-this.left-18,this.lower=s,this.upper=i,this.cursor=g("g",{class:"curve-cursor"})}x(t){return this.left+(t-this.lower)/(this.upper-this.lower)*this.wide}holds(t){
return Math.abs(this.x(t)-this.left-this.wide/2)<=this.wide/2+.01}y(t){let[e,s]=this.curve.limits;return this.tall-Us-(t-e)/(s-e)*(this.tall-Us-this.ceiling)}upright(t){
return`M${this.x(t)} ${Be}V${this.foot}`}valueAt([t]){let{own:e}=this.curve;if(e!==null&&Math.abs(this.x(e)-t)<=ia&&this.curve.form==="line")return e;let s=this.
upper-this.lower;return _t(this.curve,this.lower+y((t-this.left)/this.wide,0,1)*s,s)}showCursor(t){if(t===null||!this.holds(t))return this.cursor.replaceChildren();
this.cursor.replaceChildren(g("path",{class:"hair",d:this.upright(t)}),...this.dots(t))}dots(t){return js(this.curve,t).map((e,s)=>S(this.pens[s].dot,{transform:`\
translate(${this.x(t)} ${this.y(e)})`}))}axes(){let{curve:t,left:e,wide:s,foot:i,lower:r,upper:o}=this,a=Math.max(...Z(r,o,9).map(({text:h})=>h.length)),c=Z(r,o,
y(s/(7*a+24),2,10),ie(t));return g("g",{class:"axes"},[...c.flatMap(({share:h,text:u})=>[g("path",{d:`M${e+h*s} ${i}v5`}),g("text",{class:"tick x",x:e+h*s,y:i+20},
[u])]),...this.rows.flatMap(({share:h,text:u})=>{let d=this.y(t.limits[0]+h*(t.limits[1]-t.limits[0]));return[g("path",{class:"grid",d:`M${e} ${d}h${s}`}),g("pa\
th",{d:`M${e} ${d}h-5`}),g("text",{class:"tick y",x:e-8,y:d+4},[u])]}),g("rect",{x:e,y:Be,width:s,height:i-Be}),g("text",{class:"name x",x:e+s/2,y:i+40},[_(p.features[t.
feature],s)]),g("text",{class:"name y",x:-i/2,y:13,transform:"rotate(-90)"},[_(t.title,i*1.15)])])}strip(){return this.curve.stretches.flatMap(([t,e,s])=>{let i=ie(
this.curve)&&Number.isInteger(t)&&Number.isInteger(e)?.5:0;if(e+i<this.lower||t-i>this.upper)return[];let[r,o]=[t-i,e+i].map(w=>this.x(y(w,this.lower,this.upper))),
{area:a,name:c}=p.classes[s],h=`M${r} ${this.tall}H${Math.max(o,r+.5)}v${Ei}H${r}Z`,u=_(c,o-r-4),d=o-r>7*[...u].length+4&&(u===c||u.length>4),m=g("text",{class:"\
stretch",x:(r+o)/2,y:this.tall+15},[u]);return[S(a,{d:h,"data-class":s}),...d?[m]:[]]})}series(t){let{at:e,values:s,form:i}=this.curve,{line:r,dot:o}=this.pens[t],
a=e.map((u,d)=>`${this.x(u).toFixed(2)} ${this.y(s[t][d]).toFixed(2)}`),c={d:`M${a.join(" ")}`,"data-series":t};if(i==="line")return[S(r,c)];let h=y(this.wide/(this.
upper-this.lower)/7,.45,1.1);return[S(r,{...c,"stroke-width":1,"stroke-dasharray":"none",opacity:.4}),...a.map(u=>S(o,{transform:`translate(${u}) scale(${h})`}))]}names(){
let{at:t,values:e,series:s,limits:i}=this.curve,r=[],o=[...t.keys()].filter(a=>this.holds(t[a]));return s.length<2||o.length===0?[]:s.flatMap(({name:a},c)=>{let h=o.
reduce((b,k)=>e[c][k]>e[c][b]?k:b);if(e[c][h]<i[0]+.12*(i[1]-i[0]))return[];let u=_(a,130),d=3.6*[...u].length+4,m=y(this.x(t[h]),this.left+d+6,this.left+this.wide-
d-6),w=this.y(e[c][h])-10;return r.some(([b,k,M])=>Math.abs(b-m)<d+M&&Math.abs(k-w)<14)?[]:(r.push([m,w,d]),[g("g",{class:"label area"},[g("text",{x:m,y:w,...gt(
this.pens[c].text)},[u])])])})}cutoffs(){return this.curve.cutoffs.flatMap(t=>[S(ee,{d:`M${this.left} ${this.y(t)}h${this.wide}`,"data-layer":"cutoff"}),g("text",
{class:"cutoff",x:this.left+this.wide-5,y:this.y(t)-5},[`cut-off ${N(t,6)}`])])}crossings(){return this.curve.crossings.filter(({at:t})=>this.holds(t)).flatMap(
({at:t})=>[S(Fs,{d:this.upright(t),"data-layer":"crossing"}),S(_s,{transform:`translate(${this.x(t)} ${this.foot})`})])}own(){let{own:t,ownValues:e}=this.curve;
if(t===null||!this.holds(t))return[];let s=`translate(${this.x(t)} ${this.y(Math.max(...e))})`;return[g("path",{class:"plumb",d:this.upright(t)}),...this.dots(t),
S(se,{transform:s,"data-layer":"instance"})]}draw(){let{left:t,wide:e,tall:s}=this,i={x:t,width:e,height:s,viewBox:`${t} 0 ${e} ${s}`};return g("svg",{width:this.
width,height:this.foot+46,"aria-hidden":!0},[...this.strip(),this.axes(),...this.crossings(),g("svg",i,this.curve.series.flatMap((r,o)=>this.series(o))),...this.
cutoffs(),...this.own(),...this.names(),this.cursor])}};var ra=1e4;function Ve({at:n,own:t,form:e}){let s=[n[0],n[n.length-1],t??n[0]],i=e==="points"?.5:0;return[Math.min(...s)-i,Math.max(...s)+i]}function Ke(n,t,e,s){
let[i,r]=Ve(n),o=n.form==="points"?3:(r-i)/ra,a=y(t,o,r-i),c=y(e-s*a,i,r-a);return[c,c+a]}function $i(n){let t=[...n.crossings.map(({at:i})=>i),...n.own===null?
[]:[n.own]],[e,s]=[Math.min(...t),Math.max(...t)];return Ke(n,1.4*(s-e),(e+s)/2,.5)}var Oi="Point, tap or use the arrow keys to read the curve (finer with Shift). Page Up and Page Down go from crossing to crossing, + and \u2212 zoom, and 0 resets.",
oe=2.5,ze=class{chart;cursor=null;span=null;constructor(t){this.context=t,this.menu=Ce("curve-feature","The feature",e=>this.context.choose({feature:String(e)})),
this.surface=Pt(`The curve. ${Oi}`,e=>this.press(e)),this.surface.classList.add("curve");for(let e of["pointermove","pointerdown"])this.surface.addEventListener(
e,s=>this.read(this.chart?.valueAt(at(s,this.surface))??null));this.surface.addEventListener("pointerleave",e=>e.pointerType!=="touch"&&this.read(null)),this.closeUp=
C("curve-close-up","Crossings",()=>this.chart&&this.look($i(this.chart.curve))),this.buttons=l("span",{class:"group"},[C("curve-zoom-in","+",()=>this.zoom(oe),"\
Zoom in"),C("curve-zoom-out","\u2212",()=>this.zoom(1/oe),"Zoom out"),this.closeUp,C("curve-whole","Full range",()=>this.look(null))]),this.substitute=l("p",{id:"\
curve-substitute"}),this.status=l("div",{class:"reading-line",id:"curve-readout",role:"status"}),this.crossings=l("ul",{id:"crossings","aria-label":"Crossings"}),
this.element=X("curve",[this.menu,this.buttons],[this.substitute,this.status,this.surface,this.crossings],Oi),this.source=new q("curve",this.element,()=>this.show(
this.context))}show(t){this.context=t;let{ask:e,row:s,choices:i}=t,r=Le(i),o=s.views?.curves??[],a=e?this.source.latest(t,{feature:r})?.curve:o.find(({feature:d})=>d===
r)??o[0],c=e?As():o.map(({feature:d})=>d),h=r!==void 0&&c.includes(r);if(Ie(this.menu,c,h?r:a?.feature),!a)return;let u=!e&&r!==void 0&&!h;this.substitute.textContent=
u?`This report holds no curve of ${s.name} along ${p.features[r]}.`:"",this.draw(a),bt(yi(a,s.name),t.hidden,t.toggle),ct(a.held)}draw(t){let e=this.chart?.curve;
(t.feature!==e?.feature||t.own!==e.own)&&([this.cursor,this.span]=[null,null]);let s=yt(this.element),i=t.form==="categories";this.chart=i?new He(t,s):new re(t,
s,this.span??Ve(t)),this.buttons.hidden=i,this.closeUp.hidden=t.crossings.length===0,this.surface.replaceChildren(this.chart.draw());let r=t.crossings.map(({text:o})=>o);
new Set(t.stretches.map(o=>o[2])).size===1&&r.push("This curve shows no change of class."),this.crossings.replaceChildren(...r.map(o=>l("li",{},[o]))),this.read(
this.cursor)}look(t){this.span=t,this.chart&&this.draw(this.chart.curve)}zoom(t){if(!(this.chart instanceof re))return;let{curve:e,lower:s,upper:i}=this.chart;this.
look(Ke(e,(i-s)/t,this.cursor??e.own??(s+i)/2,.5))}read(t){if(!this.chart)return;let{curve:e}=this.chart;this.cursor=t,this.chart.showCursor(t);let s=t??e.own;this.
status.replaceChildren(...s===null?["The instance has no value of this feature."]:Mi(e,s))}press(t){if(!this.chart)return!1;let{curve:e}=this.chart,[s,i]=this.span??
Ve(e),r=ki(e,this.cursor??e.own??e.at[0],t,i-s),o={"+":oe,"=":oe,"-":1/oe}[t.key];if(r!==void 0)this.read(r),this.span&&(r<s||r>i)&&this.look(Ke(e,i-s,r,.5));else if(o)
this.zoom(o);else if(t.key==="0"||t.key==="Escape")this.cursor=null,this.look(t.key==="0"?null:this.span);else return!1;return!0}};var oa="Point, tap or use the arrow keys to read one pixel in all the pictures.",aa=256;function ca({width:n,height:t},{colours:e,title:s}){let i=Math.ceil(aa/n),
r=l("canvas",{width:n*i,height:t*i,role:"img","aria-label":s}),o=r.getContext("2d");for(let a=0;a<n*t;++a)o.fillStyle=`#${e.slice(6*a,6*a+6)}`,o.fillRect(a%n*i,
Math.floor(a/n)*i,i,i);return r}function la({key:n}){let t=n.map(({colour:e,text:s})=>l("li",{},[l("i",{style:`background:${e}`}),s]));return l("ul",{class:"col\
our-key"},t)}var Ge=class{constructor(t){this.context=t,this.image=void 0,this.cursor=null,this.grid=Pt("The images. Arrow keys read their pixels.",e=>this.press(
e)),this.grid.classList.add("images"),this.status=l("p",{id:"pixel-readout",role:"status"}),this.element=X("image",[],[this.status,this.grid],oa),this.source=new q(
"image",this.element,()=>this.show(this.context))}show(t){this.context=t;let e=t.ask?this.source.latest(t,{})?.image:t.row.views?.image;e&&(ct(e.held),e!==this.
image&&(this.image=e,this.grid.replaceChildren(...e.panels.map(s=>this.figure(e,s))),this.read(this.cursor)))}figure(t,e){let s=ca(t,e),i=r=>{let[o,a]=at(r,s);this.
read([o/s.clientWidth*t.width,a/s.clientHeight*t.height].map(Math.floor))};return s.addEventListener("pointermove",i),s.addEventListener("pointerdown",i),l("fig\
ure",{},[l("figcaption",{},[e.title]),l("div",{class:"pixels"},[s,l("i",{class:"pixel-cursor"})]),l("p",{class:"pixel-value"}),la(e),l("p",{},[e.text])])}read(t){
if(!this.image)return;let{width:e,height:s,panels:i}=this.image;this.cursor=t&&[y(t[0],0,e-1),y(t[1],0,s-1)],this.grid.classList.toggle("reading",this.cursor!==
null);let[r,o]=this.cursor??[0,0];this.grid.setAttribute("style",`--columns:${e};--rows:${s};--column:${r};--row:${o}`);let a=i.map(h=>this.cursor?h.values[o*e+
r]:"");for(let[h,u]of this.grid.querySelectorAll(".pixel-value").entries())u.textContent=a[h];if(!this.cursor)return this.status.replaceChildren(`${s} rows of ${e}\
 pixels`);let c=i.map(({title:h},u)=>`. ${h}: ${a[u]}`).join("");this.status.replaceChildren(`Row ${o+1} of ${s}, column ${r+1} of ${e}`,l("span",{class:"spoken"},
[c]))}press({key:t}){t==="Escape"&&this.read(null);let e={ArrowLeft:[-1,0],ArrowRight:[1,0],ArrowUp:[0,-1],ArrowDown:[0,1]}[t];return e&&this.read(this.cursor?.
map((s,i)=>s+e[i])??[0,0]),e!==void 0}};function Ws(n,t){for(let e of n){let s=t.reduce((i,r)=>U(i,-P(i,r),r),e);if(Math.hypot(...s)>1e-4)return lt(s)}return null}function Ti(n,t,e,s,i){let r=d=>n[0].
map((m,w)=>+(w===d)),o=n.slice(0,t),a=Ws([r(e)],o);if(!a)return n;let c=Ws([n[t],n[1],...i.map(r)],[...o,a]),h=c?y(s/a[e],-1,1):Math.sign(s)||1,u=U(a.map(d=>h*d),
Math.sqrt(1-h*h),c??a);return t===1?[n[0],u]:[u,Ws([n[1],n[0]],[u])??n[1]]}var Ai=["horizontal","vertical"],ha=[.05,.01],ua=12;function pa(n){return n===0?"0":Math.abs(n).toFixed(2).replace(/^/,n<0?"\u2212":"+")}function ae([n,t],e){return[
...e].sort((s,i)=>Math.hypot(n[i],t[i])-Math.hypot(n[s],t[s]))}var jt=class{constructor(t,e){this.steer=t,this.turnTo=e,this.features=[],this.directions=[],this.
start=null,this.layout="",this.marked=void 0,this.list=l("div",{class:"mix-list"}),this.count=l("p",{class:"mix-count"}),this.unprinted=l("p",{class:"on-paper"});
let s=["Mix of features","\u2192 Across","\u2191 Up"].map(i=>l("span",{},[i]));this.element=l("div",{id:"mix",role:"group","aria-label":"The axes' mix of featur\
es"},[l("div",{class:"mix-head"},s),this.list,this.count,this.unprinted]),this.list.addEventListener("keydown",i=>this.changeLine(i)),this.list.addEventListener(
"focusin",({target:i})=>this.enter(i.parentElement))}standBy(t){let e=f("legend"),s=e.getBoundingClientRect().left>=f("picture").getBoundingClientRect().right;s&&
this.element.parentElement!==e&&e.prepend(this.element),!s&&this.element.previousElementSibling!==t&&t.after(this.element)}show(t,e,s=[]){this.directions=t;let i=JSON.
stringify([e,s]);i!==this.layout&&(this.layout=i,this.features=e,this.list.replaceChildren(...e.map(a=>this.line(a,s.includes(a)))),this.enter(this.list.firstElementChild));
let r=e.filter(a=>t.some(c=>c[a]!==0)),o=ae(t,r).slice(0,ua);for(let[a,c]of e.entries()){let h=this.list.children[a];h.classList.toggle("light",!o.includes(c));
for(let u of[0,1])this.showWeight(h.children[u+1],t[u][c])}this.count.textContent=`The plane moves ${r.length} of ${p.features.length} features. Weights and tic\
ks are in units of each feature's range.`,this.unprinted.textContent=r.length>o.length?`These ${o.length} weigh most.`:""}showWeight(t,e){t.setAttribute("style",
`--weight:${e.toFixed(3)}`),t.setAttribute("aria-valuenow",e.toFixed(3)),t.classList.toggle("negative",e<0),t.classList.toggle("zero",e===0),t.children[0].textContent=
pa(e)}mark(t){if(!(t===this.marked&&this.list.querySelector("[aria-current]"))){this.marked=t;for(let[e,s]of this.features.entries()){let i=this.list.children[e];
if(s!==t){i.removeAttribute("aria-current");continue}i.setAttribute("aria-current","true"),this.list.matches(":hover, :focus-within")||(this.list.scrollTop=i.offsetTop-
this.list.clientHeight/2)}}}line(t,e){let s=p.features[t],i=l(e?"button":"span",{title:e?`Turn to ${s}`:s},$t(s));e&&i.addEventListener("click",()=>this.turnTo?.(
t));let r=Ai.map((o,a)=>this.bar(t,a));return l("div",{class:"mix-line","data-feature":t},[i,...r])}bar(t,e){let s={class:"weight",role:this.steer?"slider":"met\
er","aria-label":`${p.features[t]} on the ${Ai[e]} axis`,"aria-valuemin":-1,"aria-valuemax":1},i=l("div",s,[l("span")]);if(!this.steer)return i;let r=a=>{this.start?.
handle!==i&&(this.start={handle:i,directions:this.directions}),this.steer?.(Ti(this.start.directions,e,t,y(a,-1,1),this.features))},o=a=>{let{left:c,width:h}=i.
getBoundingClientRect();r(Math.round(40*((a.clientX-c)/h-.5))/20)};i.addEventListener("blur",()=>this.start=null),i.addEventListener("pointerdown",a=>{a.button===
0&&(i.setPointerCapture(a.pointerId),a.pointerType!=="touch"&&o(a))});for(let a of["pointermove","pointerup"])i.addEventListener(a,c=>i.hasPointerCapture(c.pointerId)&&
o(c));return i.addEventListener("keydown",a=>{let[c,h]=[this.directions[e][t],ha[Number(a.shiftKey)]],u={ArrowLeft:c-h,ArrowRight:c+h,Home:-1,End:1,0:0}[a.key];
u===void 0||a.ctrlKey||a.metaKey||a.altKey||(a.preventDefault(),r(u))}),i}enter(t){for(let e of this.list.querySelectorAll("button, [role=slider]"))e.setAttribute(
"tabindex",e.parentElement===t?"0":"-1");this.list.tabIndex=this.list.querySelector("[tabindex='0']")?-1:0}changeLine(t){let e=t.target,s=e.closest(".mix-line"),
r={ArrowUp:s?.previousElementSibling,ArrowDown:s?.nextElementSibling}[t.key]?.children[[...s?.children??[]].indexOf(e)];!(r instanceof HTMLElement)||!r.hasAttribute(
"tabindex")||(t.preventDefault(),r.focus())}};var Li=1.6,qt=class{constructor(t){this.context=t,this.picture=void 0,this.view=null,this.panel=t.makePanel(e=>!this.context.hidden.has(e),e=>this.look(e)),this.
element=l("div",{class:"stage"},[this.panel.element]),this.buttons=l("span",{class:"group"},[C("plane-zoom-in","+",()=>this.zoom(Li),"Zoom in"),C("plane-zoom-ou\
t","\u2212",()=>this.zoom(1/Li),"Zoom out"),C("plane-fit","Fit",()=>this.look(null)),C("plane-whole","Whole",()=>this.look(Kt))])}show(t,e){String(e.plane?.origin)!==
String(this.picture?.plane?.origin)&&(this.view=null),e!==this.picture&&nt(),this.context=t,this.picture=e,this.draw(),Te(e,t.hidden,t.toggle),ct(e.held)}draw(){
let{picture:t}=this;t&&this.panel.draw(this.context.row,t,this.view??t.view,yt(this.element))}look(t){this.view=t,this.draw()}zoom(t){let{plot:e}=this.panel;if(!e)
return;let s=L(e.picture,this.context.row);this.look(st(e.view,t,s&&e.holds(s)?s:void 0))}};var Ni="Point or tap to read the class and the values. Drag or use the arrow keys to pan; + and \u2212 zoom.",da=" Drag the ringed instance, or click a point or\
 a spot. Drag a bar of the mix, or press \u2190 and \u2192 on it, to choose any other plane.",Ye=class{constructor(t){this.context=t,this.oblique=new qt(t);let e=i=>this.
context.choose({along:Ne(i)},!0);this.mix=new jt(t.ask&&e,null),this.reset=C("plane-reset","Towards the nearest boundary",()=>this.context.choose({along:void 0})),
this.reset.hidden=!t.ask;let s=t.ask?Ni+da:Ni;this.element=X("plane",[this.oblique.buttons,this.reset],[this.oblique.element],s),this.source=new q("plane",this.
element,()=>this.show(this.context))}show(t){this.context=t;let{ask:e,row:s,choices:i}=t,r=e?It(i):void 0;this.reset.setAttribute("aria-pressed",String(!r));let o=e?
this.source.latest(t,{directions:r},!!r)?.picture:s.views?.plane;if(!o?.plane)return;this.oblique.show(t,o),this.mix.standBy(this.oblique.element);let a=r??o.plane.
directions,c=it(s).filter(u=>e||a.some(d=>d[u]!==0)),h=r&&this.mix.features.length===c.length;this.mix.show(a,h?this.mix.features:ae(a,c))}leave(){this.mix.element.
remove()}};var Ze=class{constructor(t,e){this.moved=t,this.arrived=e,this.position=0,this.length=0,this.state="still",this.request=0}stop(){cancelAnimationFrame(this.request),
this.state="still"}run(t,e){this.stop(),this.state=t;let s=performance.now(),i=()=>{let r=performance.now();this.request=requestAnimationFrame(i),e(Math.min(r-s,
100)),s=r};this.request=requestAnimationFrame(i)}play(t){let e=0;this.run("playing",s=>{if(e-=s,e>0||this.length===0)return;let i=Math.floor(this.position)+1,r=Math.
min(this.position+s/t,i);r===i&&(e=700),this.position=r%this.length,this.moved()})}glideTo(t){let e=(t-this.position+1.5*this.length)%this.length-this.length/2,
s=Math.max(Math.abs(e),1)/900;this.run("gliding",i=>{if(e=Math.sign(e)*Math.max(Math.abs(e)-s*i,0),this.position=(t-e+this.length)%this.length,e!==0)return this.
moved();this.stop(),this.arrived()})}};var Ci="Play, or drag the slider; on it, Page Up and Page Down go by features. Click a feature in the mix to turn to it.",fa=" Drag its bars to leave the tour f\
or any plane. A click on a point or a spot explains that.",ma=60,ga=1800,wa=85,ba=8,Ii=matchMedia("(prefers-reduced-motion: reduce)"),Xe=class{constructor(t){this.
context=t,this.features=[],this.oblique=new qt(t),this.player=new Ze(()=>this.frame()!==this.drawnFrame&&this.element.offsetParent&&this.draw(),()=>this.settle()),
this.mix=new jt(t.ask&&(s=>this.steer(s)),s=>this.turnTo(this.features.indexOf(s))),this.playButton=C("tour-play","Play",()=>this.player.state==="playing"?this.
settle():this.play()),this.scrubber=l("input",{id:"tour-position",type:"range",min:0,"aria-label":"Position in the tour"}),this.scrubber.addEventListener("point\
erdown",()=>this.player.state!=="still"&&this.settle(!0)),this.scrubber.addEventListener("input",()=>{this.player.position=this.scrubber.valueAsNumber/this.framesPerLeg(),
this.settle(!0)}),this.scrubber.addEventListener("keydown",s=>this.skip(s)),this.caption=l("p",{id:"tour-caption"});let e=[this.playButton,this.scrubber,this.oblique.
buttons];this.element=X("tour",e,[this.caption,this.oblique.element],t.ask?Ci+fa:Ci),this.source=new q("plane",this.element,()=>this.draw()),this.recorded=this.
address(),this.player.position=this.chosenPosition(),!t.choices.turn&&!this.ownPlane()&&!Ii.matches&&this.player.play(this.legTime())}address(){return`${this.context.
choices.turn} ${this.context.choices.along}`}chosenPosition(){return Math.max(Ct(this.context.choices.turn,1)?.[0]??0,0)}ownPlane(){let{ask:t,choices:e}=this.context;
return t&&!e.turn&&this.player.state==="still"?It(e):void 0}framesPerLeg(){return this.context.ask?ma:this.context.row.views?.tour?.framesPerLeg??1}legTime(){return Math.
min(ga,wa*this.framesPerLeg())}frame(){let t=Math.max(this.features.length,1)*this.framesPerLeg(),e=Math.round(this.player.position*this.framesPerLeg());return this.
features.length>0?e%t:e}show(t){this.context=t,this.address()!==this.recorded&&(this.recorded=this.address(),this.player.stop(),this.player.position=this.chosenPosition()),
this.draw()}picture(t){let{context:e}=this;if(!e.ask)return this.features=e.row.views?.tour?.features??[],e.row.views?.tour?.frames[this.frame()];let s=t?{directions:t}:
{turn:this.frame()/this.framesPerLeg()},i=this.source.latest(e,s,!0);return this.source.misses>=ba&&this.player.stop(),(!t||this.features.length===0)&&(this.features=
i?.features??[]),i?.picture}draw(){let t=this.ownPlane(),e=this.picture(t),{features:s,context:i}=this;if(this.drawnFrame=this.frame(),this.player.length=s.length,
this.playButton.textContent=this.player.state==="playing"?"Pause":"Play",!e?.plane)return;this.scrubber.max=String(s.length*this.framesPerLeg()-1),this.scrubber.
value=String(this.drawnFrame),this.caption.textContent=t?"A plane of your own. Play or the slider leads back to the tour.":this.words(),this.scrubber.setAttribute(
"aria-valuetext",this.caption.textContent),(e!==this.oblique.picture||i!==this.oblique.context||this.player.state==="still")&&this.oblique.show(i,e),this.mix.standBy(
this.oblique.element);let r=t??e.plane.directions,[o]=r,a=it(i.row).filter(c=>!s.includes(c)&&(i.ask||o[c]!==0));this.mix.show(r,[...s,...ae([o,o],a)],s),this.mix.
mark(t?void 0:s[Math.round(this.player.position)%s.length])}words(){let{features:t}=this,e=Math.floor(this.frame()/this.framesPerLeg()),[s,i]=[e,e+1].map(o=>p.features[t[o%
t.length]]),r=this.frame()%this.framesPerLeg()===0;return`${e+1} of ${t.length}: ${r?`${s} lies in the plane`:`turning from ${s} to ${i}`}`}play(){this.source.misses=
0,this.player.play(this.legTime()),this.draw()}settle(t=!1){this.player.stop(),this.context.choose({turn:String(Number((this.frame()/this.framesPerLeg()).toFixed(
4)))},t),this.draw()}turnTo(t){if(!Ii.matches&&!this.ownPlane())return this.player.glideTo(t);this.player.position=t,this.settle()}steer(t){this.player.stop(),this.
context.choose({along:Ne(t),turn:void 0},!0)}skip(t){let e=this.frame()/this.framesPerLeg(),s={PageUp:Math.floor(e)+1,PageDown:Math.ceil(e)-1}[t.key];s===void 0||
this.features.length===0||(t.preventDefault(),this.player.position=(s+this.features.length)%this.features.length,this.settle())}leave(){this.player.stop(),this.
mix.element.remove()}};var Ri;function Pi(n){Ri({show:n==="slice"?void 0:n}),f(`view-tab-${n}`).focus({preventScroll:!0})}function xa(n,t,e){let s=l("button",{id:`view-tab-${n}`,role:"\
tab"},[Lt[n].title]);return s.addEventListener("click",()=>Pi(n)),s.addEventListener("keydown",i=>{let r={ArrowLeft:t-1,ArrowRight:t+1,Home:0,End:-1}[i.key];r===
void 0||i.altKey||(i.preventDefault(),Pi(e[(r+e.length)%e.length]))}),s}function Di(n,t){Ri=t.choose;let e=Gt.find(r=>r===t.choices.show)??"slice",s=t.ask?[t.row]:
p.rows,i=Gt.filter(r=>r===e||s.some(o=>Yt(o,r,t.ask!==null)));if(n.hidden=i.length<2,n.dataset.views!==i.join()){n.dataset.views=i.join();let r={class:"view-tab\
s",role:"tablist","aria-label":"Kinds of picture"};n.replaceChildren(l("div",r,i.map(xa)))}for(let r of i)f(`view-tab-${r}`).setAttribute("aria-selected",String(
r===e)),f(`view-tab-${r}`).tabIndex=r===e?0:-1}var ya={plane:Ye,tour:Xe,cube:Ue,curve:ze,image:Ge},Fi=12,ut=null;function va(n,{row:t,ask:e}){let{noun:s,needs:i}=Lt[n];if(e)return`${t.name} has no ${s}: that\
 needs ${i}.`;let r=p.rows.filter(a=>Yt(a,n,!1)).map(a=>a.name);if(r.length===0)return`This report holds no ${s}.`;r.length>Fi+1&&r.push(`${r.splice(Fi).length}\
 more`);let o=new Intl.ListFormat("en-GB").format(r);return`This report holds no ${s} of ${t.name}, only of ${o}.${p.audit?"":" --views N gives it to more rows."}`}
function _i(){ut?.viewer.leave?.(),ut?.viewer.element.remove(),ut=null}function ka(n,t){let e=t.choices.show,s=Yt(t.row,e,t.ask!==null);if((ut?.name!==e||!s)&&(_i(),
f("held").textContent="",bt([],t.hidden,t.toggle)),!s)return n.replaceChildren(l("p",{class:"absent"},[va(e,t)]));ut??={name:e,viewer:new ya[e](t)},ut.viewer.element.
parentElement!==n&&n.replaceChildren(ut.viewer.element),ut.viewer.show(t)}function Hs(n){return{directions:It(n),features:Zt(n),feature:Le(n)}}function D(n,t){f(n).setAttribute("aria-disabled",String(!t))}function R(n,t){let e=f(n);e.addEventListener("click",()=>e.getAttribute("aria-disabled")!=="true"&&
t())}function E(n,t){f(n).textContent!==t&&(f(n).textContent=t)}var v=p.live,qi={there:3e3,silent:1e3,replaced:3e3},Ma=1e4,Bs={forbidden:403,notFound:404,cancelled:409},Sa=crypto.getRandomValues(new Uint32Array(2)).join("x"),
Ea=0,Vs="there",Ui=()=>{};function ji(n){n!==Vs&&(Vs=n,Ui(n))}async function W(n,t,e,s){let i=JSON.stringify({...e,ask:t,channel:Sa+n,serial:++Ea}),r={"Content-\
Type":"application/json"};try{let o=await fetch("ask",{method:"POST",headers:r,body:i,signal:s}),{ok:a,status:c}=o,h=await o.text(),u=c===Bs.forbidden||c===Bs.notFound;
if(ji(u?"replaced":"there"),u||c===Bs.cancelled)return{};let d=$a(h);return a&&d?{reply:d}:{refusal:d?.error??`The server's answer could not be read (status ${c}\
).`}}catch{return ji("silent"),{}}}function $a(n){try{return JSON.parse(n)}catch{return null}}async function Wi(){if(!document.hidden){let n=new AbortController,
t=setTimeout(()=>n.abort(),Ma);await W("-check","instance",{row:v.first.row},n.signal),clearTimeout(t)}setTimeout(Wi,qi[Vs])}function Hi(n){Ui=n,setTimeout(Wi,qi.
silent)}var Qe=new Map(v?.rowNumbers.map((n,t)=>[n,p.data[t].x]));v&&Qe.set(v.first.row,v.first.x);var ot=n=>Qe.get(n);async function Je(n){if(Qe.has(n))return"";let{reply:t,
refusal:e}=await W(`-row${n}`,"instance",{row:n});return t&&Qe.set(n,t.x),t?"":e??`Row ${n} cannot be fetched without the server.`}function Ks(n,t){let{rowNumbers:e,
rowCount:s}=v;return e.length===s?e[e.indexOf(n)+t]:n+t<0?void 0:n+t}var pt=(n,t)=>n.every((e,s)=>e===t?.[s]);var T=p.kinds;function ts(n,t){let e=+`1e${Math.floor(Math.log10(t))}`||1;return T[n].kind==="integer"?Math.max(e,1):e}function es(n,t,e,s){let{min:i,max:r}=T[n],
o=Number((Math.round(t/e)*e).toPrecision(15)),[a,c]=[Math.min(i??-1/0,s),Math.max(r??1/0,s)];return Math.min(Math.max(o,a),c)}function Oa({picture:n,view:t,side:e},s){
let{pair:i,plane:r,window:o}=n,a=r?0:i.indexOf(s);return(o[1][a]-o[0][a])*(r?.ranges[s]??1)*t[2]/e}function le(n,t,e){let s=L(n.picture,{x:t});if(!s)return t;let[
i,r]=[s,e].map(o=>fe(n.picture,t,o));return t.map((o,a)=>{let c=(r[a]??0)-(i[a]??0);if(o===null||c===0)return o;let h=ts(a,T[a].kind==="integer"?1:Oa(n,a));return Math.
abs(c)<h/2?o:es(a,o+c,h,o)})}function Bi(n,t,[e,s]){let i=L(n.picture,{x:t});if(!i)return t;for(let r=n.view[2]/n.side;r*Math.hypot(e,s)<2;r*=2){let o=le(n,t,[i[0]+
r*e,i[1]+r*s]);if(!pt(o,t))return o}return t}function Vi(n){let t=e=>e.length===2&&e[0]!==e[1]&&e.every(s=>T[s]?.hasAxis&&n[s]!==null);return[x.pair,v.pair??[]].find(t)}function Ki(n){let t=["horizontal","\
vertical"].map(i=>f(i)),e=[];t.forEach((i,r)=>{let o=p.features.map((a,c)=>l("option",{value:c},[a]));i.replaceChildren(...o.filter((a,c)=>T[c].hasAxis)),i.addEventListener(
"change",()=>{let a=t.map(({value:c})=>Number(c));a[0]===a[1]&&(a[1-r]=e[r]),s(a),n.chooseAxes(a)})}),R("default-axes",()=>n.chooseAxes([]));function s(i){let{x:r}=n.
subject.current;e=i,t.forEach((o,a)=>{for(let c of o.options)c.disabled=r[Number(c.value)]===null;o.value!==String(i[a])&&(o.value=String(i[a]))}),D("default-ax\
es",x.pair.length>0)}return s}var Ta=100,Aa=20;function Mt(n,t){let{kind:e,codes:s,categories:i}=T[n];return t===null?"missing":e!=="category"?N(t,15):i[s.indexOf(t)]??"a new category"}function La(n,{
value:t,valueAsNumber:e,validity:s}){return s.badInput?"That is not a number.":t===""?T[n].acceptsMissing?"":"The model needs a value here.":T[n].kind==="intege\
r"&&!Number.isInteger(e)?"It takes only whole numbers.":""}function zi(n,{set:t,complain:e}){let{min:s,max:i,acceptsMissing:r}=T[n],o=s===null||i===null?0:i-s,a=r&&
"missing",c=l("input",{id:`value-${n}`,type:"number",step:"any",placeholder:a}),u=l("input",{type:"range",min:s??0,max:i??0,step:"any",...{tabindex:-1,"aria-hid\
den":!0,disabled:o===0}}),d=null;return c.addEventListener("change",()=>{let m=La(n,c);e(m),m||t([c.value===""?null:c.valueAsNumber],"edit")}),c.addEventListener(
"keydown",m=>{m.key==="Escape"&&(c.value=String(d??""),e(""));let w={ArrowUp:1,ArrowDown:-1}[m.key];if(!w)return;m.preventDefault();let b=Number.isNaN(c.valueAsNumber)?
d??s??0:c.valueAsNumber,k=ts(n,o/Aa/(m.shiftKey?10:1));t([es(n,b+w*k,k,b)],"gesture")}),u.addEventListener("input",()=>{let m=ts(n,o/Ta);t([es(n,u.valueAsNumber,
m,s??0)],"gesture")}),{features:[n],name:p.features[n],hint:o===0?"":`${N(s??0,6)} to ${N(i??0,6)}`,controls:[u,c],show(m){d=m[n],c.value=String(d??""),u.value=
String(d??s),u.classList.toggle("unset",d===null)}}}function Gi(n,t,e,{set:s}){let i=l("option",{disabled:!0}),r=t.map(({text:a})=>l("option",{},[a])),o=l("sele\
ct",{id:`value-${n[0]}`},r);return o.addEventListener("change",()=>s(t[o.selectedIndex].values,"edit")),{features:n,controls:[o],show(a){let c=n.map(u=>a[u]),h=t.
findIndex(({values:u})=>u.every((d,m)=>d===c[m]));i.textContent=h<0?`(${e(c)})`:"",h<0?o.append(i):i.remove(),o.selectedIndex=h<0?t.length:h}}}function Yi(n,t){
let{categories:e,codes:s,acceptsMissing:i}=T[n],r=[...e.map((a,c)=>({text:a,values:[s[c]]})),...i?[{text:"(missing)",values:[null]}]:[]],o=([a])=>Mt(n,a);return{
name:p.features[n],hint:"",...Gi([n],r,o,t)}}function Na(n){return[...n[0].matchAll(/[_=:. -]/g)].map(({index:s})=>n[0].slice(0,s+1)).filter(s=>n.every(i=>i.startsWith(
s))).at(-1)?.slice(0,-1)??""}function Zi(n,t){let e=n.map(o=>p.features[o]),s=e.map((o,a)=>({text:o,values:n.map((c,h)=>+(h===a))}));p.data.some(({x:o})=>n.every(
a=>o[a]===0))&&s.push({text:"(none of these)",values:n.map(()=>0)});let r=o=>o.includes(null)?"missing":"none of these";return{name:Na(e)||`${e[0]} and ${e.length-
1} more`,hint:"one-hot",...Gi(n,s,r,t)}}var Xi=["nearest","probabilities"];function Ca(n){return n>0&&n<.001?"<0.1%":n>.999&&n<1?">99.9%":`${(100*n).toFixed(1)}%`}function he(n,t,e=""){let s=t.map(i=>l(
"td",{},i));return l("tr",{},[l("th",{scope:"row"},[...$t(n),l("small",{},[e])]),...s])}function Ia(n){let t=(a,c="")=>n.map(({reply:h,refusal:u,pending:d})=>h&&
!d.includes(c)?a(h.row):[u?"\u2013":l("span",{class:"awaited"},["pending"])]),e=new Set(n.flatMap(({reply:a})=>a?[a.row.predicted]:[])),s=a=>he("Confidence ",t(
({confidence:c})=>[c?.[a]===void 0?"\u2013":Ca(c[a])]),`in ${p.classes[a].name}`),i=t(a=>[O(a.predicted)]),r=t(a=>[a.distanceText],"nearest"),o=t(a=>[a.staysText,
l("small",{},[a.staysDoubt])],"probabilities");return[he("Predicted",i),...v.cutoffKind==="cuts"?[]:[...e].map(s),he("Distance",r),he("Stays",o)]}function zs(n,t){
if(f("comparison").hidden=!t.question,!n.question||!t.question)return;let e=[n,t],s=[n.question.x,t.question.x],i=e.map(({reply:c},h)=>l("th",{scope:"col"},[["I\
nstance","Pinned"][h],l("small",{},[c?.row.name??"\u2026"])])),r=p.features.flatMap((c,h)=>{let u=s.map(d=>[Mt(h,d[h])]);return s[0][h]===s[1][h]?[]:[he(c,u)]});
f("compared").replaceChildren(l("thead",{},[l("tr",{},[l("td"),...i])]),l("tbody",{},Ia(e)),l("tbody",{class:"differences"},r));let o=r.length,a=`They differ in\
 ${o} of ${p.features.length} values.`;E("difference-count",o>0?a:"They are the same. Move the instance, or choose a row.")}function Qi(n){R("pin",()=>n.change(
{pinned:n.subject.current})),R("swap",()=>n.swap()),R("unpin",()=>{n.change({pinned:null}),f("pin").focus({preventScroll:!0})})}var ss={current:["row","x"],pinned:["pin","pin-x"]},Gs={fix:"fix",onlyUp:"up",onlyDown:"down",radius:"radius",target:"target",cutoffs:"cutoffs"};function Ys(){return v.
settings.cutoffs??(v.cutoffKind==="threshold"?[.5]:[])}function sr(n){return n.split(",").map(t=>t.trim()===""?null:Number.isFinite(Number(t))?Number(t):NaN)}var Ji=(n,t)=>n!==
null&&n in t;async function tr(n,[t,e]){if(!/^\d{1,15}$/.test(n.get(t)??""))return null;let s=Number(n.get(t));await Je(s);let i=ot(s);if(!i)return null;let r=sr(
n.get(e)??"NaN"),o=(a,c)=>a===null?p.kinds?.[c].acceptsMissing:!Number.isNaN(a);return{row:s,x:r.length===i.length&&r.every(o)?r:i}}function Pa(n){let t=c=>{let h=n.
get(Gs[c]);return h===null?void 0:sr(h)},e=c=>t(c)?.filter(h=>Ji(h,p.features))??v.settings[c],s=t("radius")?.[0]??NaN,i=t("target")?.[0],r=t("cutoffs")?.map(c=>c??
NaN),o=i===null||i!==void 0&&Ji(i,p.classes),a=r?.length===Ys().length&&!r?.some(Number.isNaN);return{fix:e("fix"),onlyUp:e("onlyUp"),onlyDown:e("onlyDown"),radius:Number.
isNaN(s)?v.settings.radius:s,target:o?i:v.settings.target,cutoffs:r&&a?r:v.settings.cutoffs}}async function nr(n){return{current:await tr(n,ss.current)??v.first,
pinned:await tr(n,ss.pinned),settings:Pa(n)}}function Zs(n){return Object.keys(Gs).filter(e=>String(n[e])!==String(v.settings[e])).map(e=>[Gs[e],String(n[e]??"")])}
function er(n,[t,e]){if(!n)return[];let s=!pt(n.x,ot(n.row));return[[t,String(n.row)],...s?[[e,n.x.join()]]:[]]}function ir({current:n,pinned:t,settings:e}){return Object.
fromEntries([...er(n,ss.current),...er(t,ss.pinned),...Zs(e)])}var rr=n=>Number(n.toPrecision(12));function Ra(n){let t=v.cutoffKind==="threshold",e=t?{min:0,max:1,step:.01}:{min:!1,max:!1,step:"any"},s=t?"Cut-off":`Cut ${n+
1}`,i={id:`cutoff-${n}`,type:"number","aria-describedby":"cutoff-note"};return l("input",{...i,...e,"aria-label":s})}function Xs(){let n=f("target"),t=["Any oth\
er class",...p.classes.map(({name:s})=>s)],e=Math.max(n.selectedIndex,0);n.replaceChildren(...t.map((s,i)=>l("option",{value:i===0?"":i-1},[s]))),n.selectedIndex=
e}function or(n){let t=f("radius");t.addEventListener("change",()=>n.set({radius:t.value?rr(t.valueAsNumber/100):v.settings.radius}));let e=f("target");Xs(),e.addEventListener(
"change",()=>n.set({target:e.value?Number(e.value):null}));let s=Ys(),i=s.map((o,a)=>Ra(a));f("cutoffs").replaceChildren(...i),f("cutoff-setting").hidden=i.length===
0,E("cutoff-note",v.cutoffKind==="threshold"?`confidence in ${p.classes[1].name}`:"between the bands"),f("cutoffs").addEventListener("change",()=>{let o=i.map(({
value:a},c)=>a?Number(a):s[c]);n.set({cutoffs:String(o)===String(s)?v.settings.cutoffs:o})}),R("undo-settings",()=>n.set(v.settings));let r;return({settings:o})=>{
o!==r&&(r=o,t.value=o.radius===null?"":String(rr(100*o.radius)),E("radius-note",o.radius===null&&v.radiusNote?`Until one is set: ${v.radiusNote}`:""),e.value=String(
o.target??""),i.forEach((a,c)=>a.value=String(o.cutoffs?.[c]??s[c])),D("undo-settings",Zs(o).length>0))}}var Js=String(v?.settings.cutoffs),Qs=Js,tn=()=>Js!==Qs;async function ar(n){let t=String(n.cutoffs);if(Qs=t,!tn())return!1;let{reply:e}=await W("-data","data",
{settings:n});return!e||t!==Qs?!1:(Js=t,p.data.forEach((s,i)=>Object.assign(s,{predicted:e.predicted[i],shown:e.shown[i]})),p.classes.forEach((s,i)=>s.name=e.classes[i]),
f("classes").replaceChildren(...p.classes.map((s,i)=>O(i))),Xs(),!0)}var cr=["fix","onlyUp","onlyDown"],Da={any:"Free",onlyUp:"Only up",onlyDown:"Only down",fix:"Locked"},Fa={any:["any","onlyUp","onlyDown","fix"],only_up:["onlyUp",
"fix"],only_down:["onlyDown","fix"],fixed:["fix"]};function lr({features:n,name:t},e){let{kind:s,oneHot:i,change:r}=T[n[0]],o=s!=="category"&&i===null,a=Fa[r].filter(
(d,m)=>o||m===0||d==="fix"),c={id:`limit-${n[0]}`,class:"limit","aria-label":`How a search may change ${t}`,title:r==="any"?"How a search may change it":"The sc\
hema limits it",disabled:a.length===1},h=a.map(d=>l("option",{value:d},[Da[d]])),u=l("select",c,h);return u.addEventListener("change",()=>{let d=cr.map(m=>{let w=e.
subject.settings[m].filter(k=>!n.includes(k)),b=m===u.value&&m!==a[0];return[m,[...w,...b?n:[]].sort((k,M)=>k-M)]});e.set(Object.fromEntries(d))}),{element:u,show(d){
let m=cr.filter(b=>n.some(k=>d[b].includes(k))),w=[...new Set([a[0],...m])].filter(b=>b!=="any");u.value=w.length>1?"fix":a.find(b=>b===w[0])??"any",u.classList.
toggle("chosen",u.value!=="any")}}}var _a=8;function ja(n,t){let{kind:e,oneHot:s}=T[n[0]];return s!==null?Zi(n,t):e==="category"?Yi(n[0],t):zi(n[0],t)}function qa(){let n=T.map((t,e)=>e);return T.
map(({oneHot:t},e)=>t===null?[e]:n.filter(s=>T[s].oneHot===t)).filter((t,e)=>t[0]===e)}var en=class{shown="";constructor(t,e){let[s]=t;this.field=ja(t,{set(o,a){
let{x:c}=e.subject.current,h=c.map((u,d)=>t.includes(d)?o[t.indexOf(d)]:u);e.move(h,a)},complain:o=>this.complain(o)}),this.limit=lr(this.field,e),this.hint=l("\
small",{id:`hint-${s}`}),this.flaw=l("p",{id:`flaw-${s}`,class:"flaw",role:"alert"}),this.control=this.field.controls[this.field.controls.length-1],this.control.
setAttribute("aria-describedby",`${this.hint.id} ${this.flaw.id}`);let i=l("label",{for:this.control.id},[this.field.name]),r=l("div",{},[i,this.hint]);this.element=
l("li",{},[r,...this.field.controls,this.limit.element,this.flaw])}complain(t){this.flaw.textContent=t,this.control.setAttribute("aria-invalid",String(t!==""))}showValue({
current:{row:t,x:e}}){let{features:s,hint:i}=this.field,r=`${t}:${s.map(u=>e[u])}`,o=this.flaw.textContent!==""&&document.activeElement!==this.control;if(r===this.
shown&&!o)return;this.shown=r;let a=ot(t)??e,c=s.some(u=>e[u]!==a[u]),h=s.length===1?`was ${Mt(s[0],a[s[0]])}`:"edited";this.field.show(e),this.hint.textContent=
c?h:i,this.element.classList.toggle("edited",c),this.complain("")}};function hr(n){let t=qa().map(i=>new en(i,n));f("fields").replaceChildren(...t.map(({element:i})=>i)),
f("may-be-missing").hidden=!T.some(i=>i.acceptsMissing&&i.kind!=="category");let e=f("field-filter");e.hidden=t.length<=_a,e.placeholder=`Find one of ${T.length}\
 features`,e.addEventListener("input",()=>{let i=e.value.trim().toLowerCase();for(let{element:r,field:o}of t)r.hidden=!o.features.some(a=>p.features[a].toLowerCase().
includes(i));f("no-field").textContent=t.every(({element:r})=>r.hidden)?"None has that name.":""});let s;return i=>{for(let r of t)r.showValue(i),i.settings!==s&&
r.limit.show(i.settings);s=i.settings}}var Ua=120,ue=class{question=null;answer=null;refusal="";failures=new Map;isMoving=!1;isAskingQuick=!1;isFinished=!1;runs=0;constructor(t,e,s){this.channel=t,this.
onNews=e,this.only=s}get reply(){return this.answer&&this.answer.question===this.question?this.answer.reply:null}get pending(){return(this.reply?.pending??[]).filter(
t=>!this.failures.has(t)&&(this.only?.includes(t)??!0))}pose(t,e=!1){this.question=t,this.refusal="",this.failures.clear(),this.isMoving=e,this.isFinished=!1,(!e||
!this.isAskingQuick)&&this.run(++this.runs)}async run(t){this.isAskingQuick=!0;let e=null;for(;this.question&&e!==this.question;){e=this.question;let{reply:s,refusal:i=""}=await W(
this.channel,"row",e);if(t!==this.runs||(s&&(this.answer={question:e,reply:s}),e===this.question&&(this.refusal=i),await this.onNews(),t!==this.runs))return}if(this.
isAskingQuick=!1,this.isMoving){if(await new Promise(s=>setTimeout(s,Ua)),t!==this.runs)return;this.isMoving=!1,this.onNews()}e&&this.reply&&await this.measure(
t,e)}async measure(t,e){let s=!this.only&&!e.regions;for(;this.pending.length>0||s;){let[i,...r]=this.pending,o=e.regions||s&&r.length===0,{reply:a,refusal:c}=await W(
`${this.channel}/slow`,"row",{...e,measure:i,regions:o});if(t!==this.runs||!a&&!c)return;a&&(this.answer={question:e,reply:a}),c&&i&&this.failures.set(i,c),o&&(a||
!i)&&(s=!1),(this.pending.length>0||s)&&this.onNews()}this.isFinished=!0,this.onNews()}};function ur({columns:n},t){return n.find(e=>e.title===t)?.summary.replaceAll(`
`," \xB7 ")??""}function pr({pending:n,failures:t},e){return n.includes(e)?"Searching\u2026":t.get(e)}function Wa({x:n,values:t,counterfactual:e}){return(e??[]).
flatMap((s,i)=>{if(s===n[i])return[];let r=l("span",{},[`${t[i]} \u2192 `,l("strong",{},[Mt(i,s)])]);return[l("li",{},[l("span",{},[p.features[i]]),r])]})}function dr(n,t){
E("closeness",pr(t,"nearest")??n.verdict),E("proof",n.distance===null?n.proof:ur(n,"Nearest boundary"));let e=Wa(n),s=e.length===1?"1 change":`${e.length} chang\
es`,i=n.notes.find(({title:o})=>o==="Counterfactual")?.text??"None was asked for.",r=e.length>0?`${s} ${ur(n,"Counterfactual")}`:i;f("changes").replaceChildren(
...e),f("changes").hidden=e.length===0,E("recourse-text",pr(t,"counterfactual")??r),D("apply",e.length>0)}function fr(n,t){R("apply",()=>{let e=t.reply?.row.counterfactual;
e&&n.move(e,"jump")})}var Ha=8,Ba=10;function sn({left:n,top:t,side:e}){return[n+e/2,t+e/2]}var Ut=class{constructor(t,e,s){this.shows=e,this.actions=s,this.plot=void 0,this.drag=null;
let i=`${t||"The slice"}. Arrow keys pan, plus and minus zoom, and 0 resets.`;this.surface=l("div",{class:"plot",tabindex:0,role:"application","aria-label":i}),
this.inset=l("button",{class:"inset",title:"Zoom to this close-up",tabindex:-1});let r=l("div",{class:"frame"},[this.surface,this.inset]);this.element=l("figure",
{},[...t?[l("figcaption",{},[t])]:[],r]),this.surface.addEventListener("pointerdown",o=>this.press(o)),this.surface.addEventListener("pointermove",o=>this.move(
o)),this.surface.addEventListener("pointerup",o=>this.release(o)),this.surface.addEventListener("pointercancel",()=>this.drag=null),this.surface.addEventListener(
"wheel",o=>this.roll(o),{passive:!1}),this.surface.addEventListener("keydown",o=>this.type(o)),this.surface.addEventListener("blur",Ae),this.surface.addEventListener(
"pointerleave",o=>{o.pointerType!=="touch"&&Ae()})}draw(t,e,s,i=this.surface.clientWidth){this.row=t,this.plot=new Jt(e,s,i),this.drawInset(t,this.plot),this.fill(
t,this.plot)}fill(t,e){this.surface.replaceChildren(e.draw(t,this.shows))}drawInset(t,{picture:e,view:s,left:i,top:r,side:o,taken:a}){let{closeUp:c,inset:h}=e,u=[
"nearest","counterfactual","featurewise"].some(this.shows);if(this.inset.hidden=!c||s!==e.view||!u,!c||this.inset.hidden)return;let d=Math.round(Math.min(Math.max(
.28*o,88),160)),[m,w]=[d+8,d+23],[b,k]=[h[0]?o-m-6:6,h[1]?6:o-w-6];a.push([b,k,m,w]),Object.assign(this.inset.style,{left:`${i+b}px`,top:`${r+k}px`});let M=I=>![
"shap","data","others"].includes(I)&&this.shows(I),Q=N(s[2]/c[2]*d/o,2);this.inset.replaceChildren(`Close-up, \xD7${Q}`,new Jt(e,c,d,!0).draw(t,M)),this.inset.onclick=
()=>this.actions.look(V(c))}pixelOf(t){let{left:e,top:s}=this.surface.getBoundingClientRect();return[t.clientX-e,t.clientY-s]}rowAt(t){let{plot:e,row:s}=this;if(!e||
!s)return-1;let i=a=>{let c=L(e.picture,a);if(!c||!e.holds(c))return 1/0;let[h,u]=e.pixel(c);return Math.hypot(h+e.left-t[0],u+e.top-t[1])};if(i(s)<=Ha)return p.
rows.indexOf(s);if(!this.shows("others"))return-1;let r=p.rows.map(a=>a===s?1/0:i(a)),o=Math.min(...r);return o<Ba?r.lastIndexOf(o):-1}read(t){let{plot:e}=this;
if(!e||!t||!e.holds(e.place(t)))return nt();let{left:s,top:i}=this.surface.getBoundingClientRect();Yn(this.wordsAt(t),this.element,[s+t[0],i+t[1]])}wordsAt(t){let e=this.
plot,s=p.rows[this.rowAt(t)],i=!!s&&s!==this.row;if(this.surface.classList.toggle("on-row",i),!s)return Vn(e.picture,e.place(t),e.view[2]);let r=i?"Click to sel\
ect it.":"It is selected.";return[l("strong",{},[s.headline]),l("p",{},[r])]}press(t){!this.plot||t.button!==0||(this.drag={start:this.pixelOf(t),view:this.plot.
view,moved:!1},this.surface.setPointerCapture(t.pointerId))}move(t){let{drag:e,plot:s}=this,i=this.pixelOf(t);if(!e||!s)return this.read(i);let[r,o]=i.map((u,d)=>u-
e.start[d]);if(e.moved||=Math.hypot(r,o)>4,!e.moved)return;let[a,c,h]=e.view;this.read(null),this.actions.look(V([a-r*h/s.side,c+o*h/s.side,h]))}release(t){let e=this.
drag?.moved===!1;this.drag=null,e&&this.click(t)}click(t){let e=this.rowAt(this.pixelOf(t));e>=0&&p.rows[e]!==this.row?this.actions.select(e):this.read(this.pixelOf(
t))}roll(t){let e=this.plot?.place(this.pixelOf(t));if(!e||!this.plot?.holds(e))return;t.preventDefault();let s=t.deltaMode===WheelEvent.DOM_DELTA_PIXEL?t.deltaY:
40*t.deltaY;this.actions.look(st(this.plot.view,Math.exp(-s/400),e)),this.read(this.pixelOf(t))}type(t){if(!this.plot||t.ctrlKey||t.metaKey||t.altKey)return;let{
view:e}=this.plot,[s,i,r]=e,o=r/(t.shiftKey?100:10),a={ArrowLeft:[s-o,i,r],ArrowRight:[s+o,i,r],ArrowDown:[s,i-o,r],ArrowUp:[s,i+o,r],"+":st(e,1.5),"=":st(e,1.5),
"-":st(e,1/1.5),0:null};t.key==="Escape"&&this.read(null);let c=a[t.key];c!==void 0&&(t.preventDefault(),this.actions.look(c&&V(c)),this.read(sn(this.plot)))}};var Va=10,Ka=1,za=2,Ga={ArrowLeft:[-1,0],ArrowRight:[1,0],ArrowDown:[0,-1],ArrowUp:[0,1]},ns=class{drag=null;element=l("div",{class:"grip",tabindex:0,role:"appl\
ication",title:"Drag the instance","aria-label":"The instance. Arrow keys move it, more finely with Shift."});constructor(t){this.panel=t,this.session=t.session;
let{element:e}=this;e.addEventListener("pointerdown",s=>this.press(s)),e.addEventListener("pointermove",s=>this.move(s)),e.addEventListener("pointercancel",()=>this.
abandon()),e.addEventListener("lostpointercapture",()=>this.release()),e.addEventListener("keydown",s=>this.type(s)),e.addEventListener("wheel",s=>t.roll(s),{passive:!1})}place(){
let{plot:t}=this.panel,e=t&&L(t.picture,this.session.subject.current);if(!t||!e)return void(this.element.hidden=!0);let[s,i]=t.pixel(e).map(o=>Math.min(Math.max(
o,0),t.side)),r=this.drag!==null||document.activeElement===this.element;this.element.hidden=!t.holds(e)&&!r,this.element.style.transform=`translate(${t.left+s}p\
x, ${t.top+i}px)`}press(t){let{plot:e}=this.panel;if(!e||t.button!==0||this.drag)return;let{x:s}=this.session.subject.current;this.drag={plot:e,x:s,pointer:this.
panel.pixelOf(t),hasMoved:!1},this.element.setPointerCapture(t.pointerId),nt()}move(t){let{drag:e}=this,s=e&&L(e.plot.picture,e);if(!e||!s)return;let{plot:i,x:r,
pointer:o}=e,a=this.panel.pixelOf(t).map((u,d)=>u-o[d]);if(e.hasMoved||=Math.hypot(...a)>za,!e.hasMoved)return;let[c,h]=i.pixel(s).map((u,d)=>Math.min(Math.max(
u+a[d],0),i.side));this.session.move(le(i,r,i.place([i.left+c,i.top+h])),"drag"),this.panel.element.classList.add("dragged"),this.place()}release(){let t=this.drag?.
hasMoved;this.drag=null,this.panel.element.classList.remove("dragged"),t&&this.session.drop()}abandon(){this.drag?.hasMoved&&this.session.move(this.drag.x,"drag"),
this.release(),this.place()}type(t){if(t.key==="Escape")return this.abandon();let{plot:e}=this.panel,s=Ga[t.key];if(!e||!s||this.drag||t.ctrlKey||t.metaKey||t.altKey)
return;t.preventDefault();let i=s.map(r=>r*(t.shiftKey?Ka:Va));this.session.move(Bi(e,this.session.subject.current.x,i),"gesture"),this.place()}};var Ya=6;function Za({picture:n,view:t,width:e},s){let{pair:i,plane:r,window:o,areas:a,ground:c,nearness:h,regions:u}=n,{pinned:d,data:m}=p;return JSON.stringify(
[[i,r,o,t,e,a],c.filter(([w])=>s(w)),s("regions")&&u,s("data")&&[h,m.map(w=>[w.shown,w.predicted])],s("pinned")&&d&&[d.x,d.shown,d.predicted]])}var is=class extends Ut{drawn;constructor(t,e,s,i){
super(t,e,{look:s,select:()=>{}}),this.session=i,this.grip=new ns(this),this.surface.after(this.grip.element);let r=`${this.surface.getAttribute("aria-label")} \
Enter explains the point or spot under the cross.`;this.surface.setAttribute("aria-label",r)}draw(t,e,s,i){this.grip.drag&&e.plane||(super.draw(t,e,s,i),this.element.
classList.toggle("oblique",!!e.plane),this.grip.place())}fill(t,e){let s=Za(e,this.shows);s===this.drawn?.backdrop?(e.shownDots=this.drawn.dots,this.surface.querySelector(
".findings")?.replaceWith(e.findings(this.shows))):(super.fill(t,e),this.drawn={backdrop:s,dots:e.shownDots})}dotAt(t){let{plot:e}=this;if(!e||!this.shows("data"))
return-1;let s=e.shownDots.map(r=>{let o=L(e.picture,r),[a,c]=o?e.pixel(o):[1/0,1/0];return Math.hypot(a+e.left-t[0],c+e.top-t[1])}),i=Math.min(...s);return i<=
Ya?p.data.indexOf(e.shownDots[s.lastIndexOf(i)]):-1}wordsAt(t){let e=this.dotAt(t);if(e<0)return[...super.wordsAt(t),l("p",{},["A click moves the instance here."])];
let{predicted:s,shown:i}=p.data[e];return this.surface.classList.add("on-row"),[l("strong",{},[`Row ${v.rowNumbers[e]} is predicted `,O(s)]),...i===s?[]:[l("div",
{},["It is really ",O(i)])],l("p",{},["A click explains it. With Shift, the instance moves to this spot."])]}click(t){this.explain(this.pixelOf(t),t.shiftKey)}explain(t,e){
let{plot:s,session:i}=this;if(!s?.holds(s.place(t)))return;let r=e?-1:this.dotAt(t);r>=0?i.pick({row:v.rowNumbers[r],x:p.data[r].x}):i.move(le(s,i.subject.current.
x,s.place(t)),"jump"),this.grip.place()}type(t){t.key==="Enter"&&this.plot?this.explain(sn(this.plot),t.shiftKey):super.type(t)}};var Xa={nearest:"nearest boundary",probabilities:"neighbourhood",counterfactual:"counterfactual",anchor:"anchor",shap:"SHAP",lime:"LIME"},Qa={there:"",silent:"T\
he server does not answer. Your edits are kept, and the page will catch up when it answers again. If you start it anew, add the part of this address from # onwa\
rds to the new one.",replaced:"The server is gone, and the one in its place has another address. Your edits are kept: add the part of this address from # onward\
s to the new one."},mr=n=>n.map(t=>Xa[t]??t).join(", ");function Ja({refusal:n,reply:t,pending:e,failures:s,isFinished:i},r){return r!=="there"?["gone","The ser\
ver does not answer."]:n?["refused",`Refused. ${n}`]:t?e.length>0?["pending",`Still to come: ${mr(e)}`]:i?s.size>0?["incomplete",`No answer for: ${mr([...s.keys()])}`]:
["done","All answers are in."]:["pending","Still to come: the formulas"]:["asking","Asking\u2026"]}function gr(n,t){let[e,s]=Ja(n,t);f("progress").dataset.stage=
e,E("progress",s),E("absence",Qa[t]),E("spoken-progress",e==="done"||e==="incomplete"?s:""),E("numbers-pending",n.pending.length>0&&e==="pending"?`${s}.`:"")}function wr(n){
let t=[...new Set(n)].filter(Boolean);if(f("refusals").textContent===t.join(""))return;f("refusals").replaceChildren(...t.map(s=>l("p",{},[s])));let e=f("settin\
gs").contains(document.activeElement);t.length>0&&e&&f("refusals").scrollIntoView({block:"nearest"})}var br={"previous-row":-1,"next-row":1};function xr(n){let t=f("row-number"),e=i=>{E("row-flaw",i),t.setAttribute("aria-invalid",String(i!==""))},s=async i=>{let r=Number.
isSafeInteger(i)&&i>=0;e(r?await n.goTo(i):"Rows are counted in whole numbers from 0.")};t.addEventListener("change",()=>s(t.valueAsNumber));for(let[i,r]of Object.
entries(br))R(i,()=>s(Ks(n.subject.current.row,r)??NaN));return R("undo-edits",()=>s(n.subject.current.row)),E("row-count",`${v.rowCount.toLocaleString("en")} ${v.
rowCount===1?"row":"rows"}`),({current:{row:i,x:r}})=>{t.value=String(i),e("");for(let[o,a]of Object.entries(br))D(o,Ks(i,a)!==void 0);D("undo-edits",!pt(r,ot(i)))}}var tc=6e4;function ec(n,t){let e=URL.createObjectURL(new Blob([t],{type:"text/html"}));l("a",{href:e,download:n}).click(),setTimeout(()=>URL.revokeObjectURL(e),
tc)}function sc(n,t){return n.replace("<html",()=>`<html data-address="${t.replaceAll("&","&amp;")}"`)}function yr(n,t){R("save",async()=>{let{current:e,pinned:s,
settings:i}=n.subject,r=t.reply?.row,o=At(r?{select:r.name}:{}),a=r?.pictures[0]?.pair??t.question?.pair,c=Hs(x.choices),h={...e,settings:i,pair:a,pinned:s??void 0,
...c};D("save",!1),E("saving","Writing the report\u2026");let{reply:u,refusal:d}=await W("-report","report",h);D("save",!0);let m=`explore-row-${e.row}.html`;u&&
ec(m,sc(u.html,o)),E("saving",u?`Saved as ${m}`:`Not saved. ${d??"The server does not answer."}`)})}function nc(n,t,e){let s=L(t,{x:e}),i=n[2],r=s?.some((o,a)=>Math.abs(o-n[a]-i/2)>.505*i);return s&&r?V([s[0]-i/2,s[1]-i/2,i]):n}var rs=class{subject={current:v.
first,pinned:null,settings:v.settings};isDragging=!1;changes=0;constructor(t,e){this.onChange=t,this.shownSlice=e}async followAddress(){let t=++this.changes,e=await nr(
Ts());t===this.changes&&(Object.assign(x,zt()),this.subject=e,this.onChange(!1))}record(t){this.isDragging||be(At(ir(this.subject)),t)}change(t,e=!1){++this.changes,
this.subject={...this.subject,...t},this.record(e),this.onChange(e)}steadySlice(t,e){let s=this.shownSlice();if(!s)return;rt()&&x.pair.length===0&&(x.pair=s.pair);
let i=x.view??(e||!rt()?null:s.view);x.view=i&&(this.isDragging?i:nc(i,s,t))}move(t,e){let{current:s}=this.subject;pt(t,s.x)||(this.isDragging=e==="drag",this.steadySlice(
t,e==="edit"),this.change({current:{row:s.row,x:t}},e==="gesture"||e==="drag"))}drop(){this.isDragging&&(this.isDragging=!1,this.change({}))}pick(t){this.steadySlice(
t.x,!1),this.change({current:t})}async goTo(t){let e=++this.changes,s=await Je(t),i=ot(t);return!i||e!==this.changes?s:(x.view=null,this.change({current:{row:t,
x:i}}),"")}chooseAxes(t){Object.assign(x,{pair:t,view:null}),this.change({})}set(t){this.change({settings:{...this.subject.settings,...t}})}swap(){let{current:t,
pinned:e}=this.subject;e&&(this.steadySlice(e.x,!1),this.change({current:e,pinned:t}))}};var ic=400,os=class{refusal="";open=null;constructor(t){this.onRefusal=t}async ask(t,e,{x:s,row:i,settings:r}){let o=W("/view",t,{...e,x:s,row:i,settings:r});this.
open=o;let{reply:a=null,refusal:c=""}=await o;return this.open!==o?null:(this.open=null,c!==this.refusal&&(this.refusal=c,this.onRefusal()),a)}settled(){if(this.
open)return Promise.race([this.open,new Promise(t=>setTimeout(t,ic))])}};var rc=250;function vr(n,t){let[e,s]=[n,t].map(i=>JSON.stringify([i?.x,i?.row,i?.settings,i?.pair]));return e===s}var as=class{presence="there";lateTimer=0;staged=null;shown=null;inquiry=new ue(
"",()=>this.showNews());pinnedInquiry=new ue("-pinned",()=>this.showPinned(),Xi);viewQuestions=new os(()=>this.showStatus());session=new rs(t=>this.follow(t),()=>this.
stage.picture);stage=new Nt({record:t=>{this.session.record(t),this.showStatus()},makePanel:(t,e,s)=>new is(t,e,s,this.session),ask:async(t,e)=>this.staged&&this.
viewQuestions.ask(t,e,this.staged),switcher:ce});editors=[xr,hr,or].map(t=>t(this.session));showAxes=Ki(this.session);start(){fr(this.session,this.inquiry),Qi(this.
session),yr(this.session,this.inquiry),Hi(t=>{this.presence=t,t==="there"&&this.follow(!1,!0),this.showStatus()}),addEventListener("hashchange",()=>this.session.
followAddress()),this.session.followAddress()}follow(t,e=!1){let{subject:s}=this.session,{current:i,pinned:r,settings:o}=s;for(let h of this.editors)h(s);let a={
...i,settings:o,pair:Vi(i.x),regions:!x.hidden.has("regions")};if(e||!vr(a,this.inquiry.question)?(this.inquiry.pose(a,t),this.markOutdated()):this.showNews(),t)
return;let c=r&&{...r,settings:o};(e||!vr(c,this.pinnedInquiry.question))&&(this.pinnedInquiry.pose(c),this.showPinned()),ar(o).then(h=>h&&this.showNews()),this.
showStatus()}markOutdated(){document.body.classList.add("outdated"),f("headline").setAttribute("aria-busy","true"),D("apply",!1),this.lateTimer||=window.setTimeout(
()=>f("picture").classList.add("late"),rc),(!this.inquiry.isMoving||f("progress").dataset.stage!=="pending")&&this.showStatus()}showStatus(){let{inquiry:t,pinnedInquiry:e,
viewQuestions:s}=this;gr(t,this.presence);let i=[t,e].flatMap(({refusal:r,failures:o})=>[r,...o.values()]);wr([...i,rt()?"":s.refusal]),document.body.classList.
toggle("other-cutoff",tn())}showNews(){let{inquiry:t,session:e,stage:s}=this,{answer:i,reply:r}=t,o=e.isDragging||t.isMoving;if(i&&(r||o&&i!==this.shown)){clearTimeout(
this.lateTimer),this.lateTimer=0,f("picture").classList.remove("late"),this.shown=i;let a=e.isDragging&&!rt();a||(this.staged=i.question),E("headline",i.reply.row.
headline),r&&!o?this.showAll(r):a||s.follow(i.reply.row),r||this.markOutdated()}return(r||!o)&&this.showStatus(),o||zs(t,this.pinnedInquiry),this.viewQuestions.
settled()}showAll({row:t,limits:e,note:s,warnings:i}){let{inquiry:r,stage:o}=this,a=t.proof?[{title:"Nearest boundary",text:t.proof}]:[];E("limits",e),E("note",
s),f("warnings").replaceChildren(...i.map(c=>l("p",{},[c]))),dr(t,r),Oe({...t,notes:[...a,...t.notes]}),o.show(t,r.pending.length>0),o.picture&&this.showAxes(o.
picture.pair),document.body.classList.remove("outdated"),f("headline").setAttribute("aria-busy","false")}showPinned(){let t=p.pinned;p.pinned=this.pinnedInquiry.
reply?.row,zs(this.inquiry,this.pinnedInquiry),this.showStatus(),!!t!=!!p.pinned&&this.stage.refresh()}};var nn=[{id:"name",title:"Name",hint:"In the order given",key:(n,t)=>t},{id:"class",title:"Predicted",hint:"The model's class; \xD7 if wrong",key:n=>n.predicted},
{id:"distance",title:"Distance",hint:"To the nearest boundary",key:n=>n.distance},{id:"stays",title:"Stays",hint:"The class's share of the neighbourhood",key:n=>n.
stays},{id:"lead",title:"Leading feature",hint:"The one that most methods put first",key:n=>n.leading}];function oc({leading:n,support:t}){let e=n===null?"\u2013":
p.features[n];return l("td",{class:"lead",title:e},[l("span",{},[e]),l("small",{},[t])])}function kr(n,t){let e=t.startsWith("-"),s=nn.find(({id:o})=>o===t.replace(
"-",""))??nn[0],i=nn.map(({id:o,title:a,hint:c})=>l("th",{scope:"col","aria-sort":o===s.id&&(e?"descending":"ascending")},[l("button",{id:`sort-${o}`,"data-sort":o===
t?`-${o}`:o,title:c},[a])])),r=p.rows.map((o,a)=>({row:o,index:a,key:s.key(o,a)??Number.MAX_VALUE})).sort((o,a)=>e?a.key-o.key:o.key-a.key).map(({row:o,index:a})=>{
let c=o.shown!==o.predicted,h=`Wrong: it is really ${p.classes[o.shown].name}`,u=c?[l("span",{class:"wrong",role:"img",title:h},["\xD7"])]:[],d=a===n;return l("\
tr",{"data-row":a,"aria-current":d},[l("th",{scope:"row"},[l("button",{id:`row-${a}`,tabindex:d?0:-1},[o.name])]),l("td",{},[O(o.predicted),...u]),l("td",{},[o.
distanceText]),l("td",{},[o.staysText,l("small",{},[o.staysDoubt])]),oc(o)])});f("observations").replaceChildren(l("thead",{},[l("tr",{},i)]),l("tbody",{},r))}function rn(n){
let t=f("list"),e=f(`row-${n}`).closest("tr"),s=e.offsetTop-2*e.offsetHeight,i=e.offsetTop+2*e.offsetHeight-t.clientHeight;t.scrollTop=Math.min(s,Math.max(t.scrollTop,
i))}var cs=class{constructor(t){this.stage=new Nt({record:s=>be(At({select:p.rows[x.row].name}),s),makePanel:(s,i,r)=>new Ut(s,i,{look:r,select:o=>this.select(o)}),
ask:null,switcher:t});let e=f("pair");e.addEventListener("change",()=>this.choose({pair:e.value.split(",").map(Number),view:null})),f("observations").addEventListener(
"click",s=>this.click(s)),f("observations").addEventListener("keydown",s=>this.type(s))}start(){addEventListener("hashchange",()=>this.showAddress()),this.showAddress()}showAddress(){
Object.assign(x,zt()),this.show(),rn(x.row),this.stage.draw()}show(){let t=document.activeElement?.id,e=p.rows[x.row];f("headline").textContent=e.headline,f("cl\
oseness").textContent=e.verdict,f("proof").textContent=e.proof,kr(x.row,x.sort),Oe(e),this.stage.show(e);let s=e.pictures.map(({pair:i})=>l("option",{value:i.join(),
selected:i===this.stage.picture?.pair},[i.map(r=>p.features[r]).join(" \xD7 ")]));f("pair").replaceChildren(...s),t&&document.getElementById(t)?.focus({preventScroll:!0})}choose(t){
Object.assign(x,t),this.stage.front.record(!1),this.show()}select(t){t!==x.row&&(this.choose({row:t,view:null}),rn(t))}click({target:t}){let e=t.closest("[data-\
sort], [data-row]"),{sort:s,row:i}=e instanceof HTMLElement?e.dataset:{};i&&this.select(Number(i)),s&&(this.choose({sort:s}),f("list").scrollTop=0)}type(t){let e=t.
target.closest("tbody tr"),s={ArrowDown:e?.nextElementSibling,ArrowUp:e?.previousElementSibling}[t.key];s instanceof HTMLElement&&(t.preventDefault(),this.select(
Number(s.dataset.row)),f(`row-${x.row}`).focus({preventScroll:!0}))}};function ac(){let n=new cs(ce);if(p.audit)return _n(()=>n.showAddress());n.start()}jn();p.live?(qn(),new as().start()):ac();
</script> </body> </html>
)page";

inline constexpr std::string_view plain_page_before_data = R"page(<!doctype html> <html lang="en">
<head> <meta charset="utf-8" /> <meta name="viewport" content="width=device-width, initial-scale=1" /> <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:" /> <title>EXPLORE</title> <link rel="icon" href="data:," /> 
<style>
:root{--page: #f3f5f8;--paper: #fff;--hover: #f3f5f8;--ink: #1b2430;--soft: #55606e;--line: #dde2e8;--edge: #bfc7d1;--shadow: #1b243038;--accent: #1d5fb0;--on-accent:
#fff;--chosen: #e6effa;--bar: #6592c9;--warning: #8f3300;--warning-tint: #ffe7cf;color-scheme:light}@media screen and (prefers-color-scheme:dark){:root{--page: #0f1319;
--paper: #191f28;--hover: #222a35;--ink: #e3e8ef;--soft: #a3aebc;--line: #2e3744;--edge: #4a5666;--shadow: #000a;--accent: #7db4f5;--on-accent: #0f1319;--chosen:
#1f3553;--bar: #5580b3;--warning: #ffb784;--warning-tint: #472a12;color-scheme:dark}.painted{fill:var(--dark-fill);stroke:var(--dark-stroke)}}*{box-sizing:border-box}[hidden]{display:none!important}:focus-visible{outline:2px solid var(--accent);outline-offset:1px}body{margin:0 auto;max-width:1560px;padding:0
16px 24px;background:var(--page);color:var(--ink);font:14px/1.4 Helvetica,Arial,Liberation Sans,sans-serif;overflow-wrap:anywhere}header{display:flex;flex-wrap:wrap;
align-items:baseline;gap:2px 14px;padding:16px 2px 12px}.brand{color:var(--accent);font-size:13px;font-weight:700;letter-spacing:.14em}h1{margin:0;font-size:20px}
h2{margin:0;font-size:16px}p{margin:4px 0 0;color:var(--soft);font-size:12.5px}p:empty,small:empty{display:none}#limits{flex-basis:100%;margin:0;color:var(--ink)}
#closeness,#verdict{color:var(--ink);font-size:14px}dl{margin:4px 0 0;font-size:13px}dl>div{display:grid;grid-template-columns:10.5em minmax(0,110ch);gap:0 12px;
padding-top:6px}dt{font-weight:700}dd{margin:0}#statuses>div{grid-template-columns:5.5em minmax(0,1fr)}#omissions{font-size:13px}ul{margin:6px 0 0;padding-left:18px}
button,select{color:inherit;font:inherit;cursor:pointer}main{display:grid;grid-template-columns:minmax(0,1fr);gap:12px}section{padding:14px 16px;border:1px solid
var(--line);border-radius:8px;background:var(--paper)}@media screen and (min-width:900px){main{grid-template-columns:minmax(0,1fr) 340px}#choice,#numbers,#left-out{
grid-column:1 / -1}#in-words{grid-column:1 / -2}}@media screen and (min-width:1340px){main{grid-template-columns:440px minmax(0,1fr) 330px}#choice{grid-column:1}}
@media screen and not (min-width:500px){dl>div{grid-template-columns:minmax(0,1fr)}body{padding:0 6px 12px}section{padding:12px 10px}}table{width:100%;border-collapse:collapse;font-size:13px;font-variant-numeric:tabular-nums}th,td{text-align:right;font-weight:400}th:first-child{text-align:left}
section :is(th,td){padding:5px 10px;border-bottom:1px solid var(--line);white-space:nowrap}thead th{font-weight:700}table small{display:block;color:var(--soft);
font-size:11px;font-weight:400;line-height:1.25}#observations thead th{position:sticky;top:0;background:var(--paper)}#choice{display:flex;flex-direction:column}
#list{position:relative;max-height:270px;margin:8px -8px 0;overflow:auto}#observations{font-size:12.5px}#observations :is(th,td){padding:5px 4px}#observations :is(th,
td):is(:nth-child(2),:last-child){text-align:left}#observations tr>:nth-child(n+4){padding-left:10px}#observations .lead span{display:block;overflow:hidden;text-overflow:ellipsis}
#observations button{padding:0;border:0;background:none;text-align:inherit}#observations tbody th{padding-left:8px}#observations tbody th button{min-width:4.5em;
white-space:normal}#observations tbody tr{cursor:pointer}#observations tbody tr:hover{background:var(--hover)}#observations tbody tr[aria-current]{background:var(--chosen);
box-shadow:inset 3px 0 var(--accent)}#observations .class span{max-width:104px;font-size:12px}[aria-sort]{color:var(--accent)}[aria-sort=ascending] button:after{
content:"\2191"}[aria-sort=descending] button:after{content:"\2193"}.wrong{margin-left:3px;font-weight:700}.class{display:inline-flex;align-items:center;gap:5px;
max-width:100%;vertical-align:middle}.class span{overflow:hidden;text-overflow:ellipsis;white-space:nowrap}.wide{margin:8px 0;overflow-x:auto;background:linear-gradient(to
left,var(--paper) 50%,transparent) right / 48px 100% no-repeat local,linear-gradient(to left,var(--shadow),transparent) right / 14px 100% no-repeat scroll}#methods
thead th{vertical-align:top}#methods small{min-width:72px;max-width:150px;margin-left:auto;white-space:normal;overflow-wrap:normal}#methods tr>:first-child{position:sticky;
left:0;background:var(--paper)}#methods tbody th{min-width:215px;white-space:normal}#methods tbody td{white-space:pre}.endless{max-height:7em;overflow-y:auto}#methods
tbody td.long{min-width:200px;white-space:pre-line}#methods tfoot td{min-width:96px;border:0;color:var(--soft);font-size:12px;vertical-align:top;white-space:pre}
mark{padding:2px 5px;border-radius:4px;background:var(--chosen);color:inherit;font-weight:700}td mark{margin-right:-5px}mark.differs{outline:1px dashed;outline-offset:-1px;
background:var(--warning-tint);color:var(--warning)}@media screen and not (min-width:700px),screen and (min-width:1340px){#observations .lead{width:100%;max-width:0}}
@media screen and not (min-width:600px){#observations :is(th,td){padding-inline:3px}#observations thead th{white-space:normal;overflow-wrap:normal}#observations
.class span{max-width:64px}#methods small:not(:empty){min-width:110px}#methods tbody th{min-width:124px;font-size:12px}#methods tr>:first-child{padding-inline:0
6px;box-shadow:inset -1px 0 var(--line)}}@media screen and (min-width:1340px){#list{flex:1 1 0;min-height:230px;max-height:none}}#controls,.controls{display:flex;flex-wrap:wrap;gap:6px 8px;margin:10px 0 8px;font-size:13px}:is(#controls,.controls) :is(button,select){height:30px;padding:0 8px;
border:1px solid var(--edge);border-radius:6px;background:var(--paper);white-space:nowrap}:is(#controls,.controls) button:hover{background:var(--hover)}:is(#controls,
.controls) button[aria-pressed=true]{border-color:var(--accent);background:var(--accent);color:var(--on-accent)}#compare{margin-left:auto}#pair{flex:1 1 100%;min-width:0;
text-overflow:ellipsis}.group{display:flex;gap:3px}#panels,.stage{max-width:max(560px,100vh - 280px);margin:0 auto}#panels.compared{display:grid;grid-template-columns:repeat(auto-fill,minmax(230px,1fr));
gap:8px 4px;max-width:none}figure{min-width:0;margin:0}figcaption{padding-left:30px;font-size:13px;font-weight:700;text-align:center}svg{stroke-linecap:round;stroke-linejoin:round}
.plot{overflow:hidden;cursor:crosshair;touch-action:pan-y pinch-zoom;-webkit-user-select:none;user-select:none}.plot.on-row{cursor:pointer}.plot>svg{display:block;
pointer-events:none}.frame{position:relative}.inset{position:absolute;padding:2px 4px 4px;border:0;border-radius:4px;background:var(--paper);color:var(--soft);font-size:11px;
line-height:17px;text-align:left;white-space:nowrap;cursor:zoom-in}.inset>svg{display:block;outline:1px solid var(--soft)}.label path{stroke-width:.7}.axes :is(rect,
path){fill:none;stroke:var(--soft)}.axes text{fill:var(--ink);font-size:12px;text-anchor:middle}.axes .tick.y{text-anchor:end}.axes .name{font-size:13px}.label{
font-size:11.5px;text-anchor:middle}.label rect{fill:var(--paper);opacity:.88}.label.area text{paint-order:stroke;stroke:var(--paper);stroke-opacity:.6;stroke-width:3;
font-weight:700}.other circle{fill:var(--paper);fill-opacity:.7;stroke:var(--soft)}.pinned rect{fill:var(--paper);stroke:var(--accent);stroke-width:2}.pinned text{
paint-order:stroke;fill:var(--accent);stroke:var(--paper);stroke-width:3;font-size:11.5px;font-weight:700;text-anchor:middle}.plot:focus-visible .crosshair{stroke:var(--accent);
stroke-width:2}#readout{padding:8px 10px;border:1px solid var(--line);border-radius:6px;background:var(--paper);font-size:12.5px}#readout.floating{position:fixed;
z-index:3;width:max-content;max-width:min(380px,100vw - 8px);box-shadow:0 4px 16px var(--shadow);pointer-events:none}#readout.docked{margin:6px 0;background:var(--hover)}
#readout :is(th,td){padding-block:0;border:0;white-space:normal}#readout th{padding-inline:0}#readout table{font-size:12px}#readout td{padding-inline:12px 0}#readout
.winner>*{font-weight:700}#readout var{color:var(--soft)}#classes{display:flex;flex-wrap:wrap;gap:4px 12px;padding-bottom:10px;border-bottom:1px solid var(--line);
font-size:12.5px}#classes:has(+#keys:empty){border:0}#classes .class span{white-space:normal}#keys{padding:0;columns:270px;list-style:none}#keys li{break-inside:avoid}
#keys li>*{display:grid;grid-template-columns:14px 30px minmax(0,1fr);align-items:start;gap:7px;padding:4px 0;color:var(--soft);font-size:12px;line-height:1.3}#keys
label{cursor:pointer}#keys input{margin:3px 0 0;accent-color:var(--accent)}#keys strong{display:block;color:var(--ink);font-size:12.5px}.swatch{flex:none}@page{margin:12mm}@media screen{.on-paper{display:none}}@media print{body{padding:0;background:none;print-color-adjust:exact;-webkit-print-color-adjust:exact}header{
padding:0 0 10px}main{display:block}section{padding:0 0 14px;border:0}h2,#picture:not(:has(.compared)),#verdict{break-after:avoid}p,tr,figure,dl>div,#picture,#legend,
#numbers,#key,#left-out{break-inside:avoid}#controls,#hint,#formulas,#readout,#keys input,#keys .off{display:none}p{font-size:11px}#closeness,#verdict{font-size:12.5px}
#choice{display:block}#list,.wide,.endless{max-height:none;margin-inline:0;overflow:visible;background:none}#observations thead th,#methods tr>:first-child{position:static;
box-shadow:none}#observations,#observations .class span{max-width:none;font-size:11px}#observations :is(th,td){padding-block:1px}#observations small:not(:empty){
display:inline;margin-left:6px}#observations .lead span{display:inline}#observations :is(th,td,.class span,.lead span){white-space:normal}#panels{width:fit-content;
margin-top:8px;max-width:none}#panels.compared{grid-template-columns:repeat(3,1fr)}#keys{columns:3;column-gap:12px}#keys li>*{grid-template-columns:30px minmax(0,1fr);
padding:2px 0}#keys li>div>span:first-child{display:none}#keys li>*,#keys strong,#omissions,dl{font-size:10.5px}#methods :is(th,td),#methods tbody td,#methods tfoot
td{padding:3px 4px;font-size:9.5px;white-space:pre-line;overflow-wrap:normal}#methods tbody :is(th,td.long){min-width:100px;white-space:pre-line;overflow-wrap:anywhere}
#methods small,#methods tfoot td{min-width:0;max-width:76px;font-size:8.5px;overflow-wrap:break-word}#methods tfoot{display:table-row-group;break-before:avoid}}
</style> </head>
<body> <header> <span class="brand">EXPLORE</span> <h1 id="title"></h1> <p id="note"></p> <p id="limits"></p> </header> <noscript>This report needs JavaScript to draw its pictures.</noscript> <main id="pictures">
<section id="choice" aria-labelledby="choice-title"> <h2 id="choice-title">Observations</h2> <p> <em>Distance</em> is to the nearest boundary, and <em>stays</em> is the share of the neighbourhood that keeps the class. Both are small for a fragile decision. A&nbsp;× marks a wrong prediction. </p> <p class="on-paper">The picture and the numbers that follow are those of the highlighted one.</p> <div id="list"><table id="observations"></table></div> </section>
<section id="picture" aria-labelledby="headline"> <h2 id="headline" aria-live="polite"></h2> <p id="closeness"></p> <p id="proof"></p> <div id="view-tabs"></div> <div id="controls"> <select id="pair" aria-label="The pair of features"></select> <span class="group"> <button id="zoom-in" aria-label="Zoom in">+</button> <button id="zoom-out" aria-label="Zoom out">−</button> <button id="close-up">Close-up</button> <button id="fit">Fit</button> <button id="whole">Full range</button> </span> <button id="compare">Side by side</button> </div> <div id="panels"></div> <div id="view" hidden></div> <p id="held"></p> <p id="formulas"></p> <p id="hint"> Point or tap to read the class and its formula. Drag or use the arrow keys to pan; scroll or press + and − to zoom. </p> </section>
<section id="legend" aria-label="Legend"> <div id="classes"></div> <ul id="keys"></ul> </section>
<section id="numbers" aria-labelledby="numbers-title"> <h2 id="numbers-title">The methods, feature by feature</h2> <p id="verdict"></p> <div class="wide" tabindex="0" role="group" aria-labelledby="numbers-title"> <table id="methods"></table> </div> <p> Each method's leading feature is <mark>marked</mark>, and <mark class="differs">outlined</mark> where it is not the one <span id="common-lead">in the list of observations</span>. Changes are in the features' own units. </p> </section>
<section id="in-words" aria-labelledby="in-words-title"> <h2 id="in-words-title">The findings in words</h2> <dl id="notes"></dl> </section>
<section id="key" aria-labelledby="key-title"> <h2 id="key-title">What each status promises</h2> <dl id="statuses"></dl> </section>
<section id="left-out"> <h2>What this report leaves out</h2> <ul id="omissions"></ul> </section> </main> <div id="readout" role="status" hidden></div> <template id="live-parts"> <div id="saver"> <p id="saving" role="status"></p> <button id="save">Save as report</button> </div> <p id="absence" role="alert"></p> <div id="heading"><p id="progress"></p></div> <p id="numbers-pending"></p> <span id="spoken-progress" class="only-spoken" role="status"></span> <div id="axes"> <label >x <select id="horizontal" aria-label="The feature on the x axis"></select ></label> <label >y <select id="vertical" aria-label="The feature on the y axis"></select ></label> <button id="default-axes" title="Go back to the features that matter most">Default</button> </div> <p id="live-hint" hidden> Drag the ringed instance, or Tab to it and use the arrow keys. Click a point to explain its row, or any other spot to move the instance there. Drag elsewhere to pan, and scroll to zoom. </p> <div id="outlook">
<section aria-labelledby="closeness-title"> <h2 id="closeness-title">How close it is</h2> <div id="recourse-bar" class="bar-of-controls"> <h2>Counterfactual</h2> <button id="apply" aria-label="Apply the counterfactual" aria-disabled="true">Apply</button> </div> <ul id="changes" tabindex="0" aria-label="Its changes" hidden></ul> <p id="recourse-text"></p> </section>
<section id="comparison" aria-labelledby="comparison-title" hidden> <div class="bar-of-controls"> <h2 id="comparison-title">Comparison</h2> <button id="swap" aria-label="Swap the instance and the pinned one">Swap</button> <button id="unpin">Unpin</button> </div> <div id="compared-frame" tabindex="0" role="group" aria-labelledby="comparison-title"> <table id="compared"></table> </div> <p id="difference-count"></p> </section> </div>
<section id="editor" aria-labelledby="editor-title"> <div class="bar-of-controls"> <h2 id="editor-title">Instance</h2> <button id="undo-edits">Undo edits</button> <button id="pin" title="Keep this instance, to compare others with it">Pin to compare</button> </div> <div id="row-picker" class="bar-of-controls"> <label for="row-number">Row</label> <input id="row-number" type="number" min="0" aria-describedby="row-count row-flaw" /> <button id="previous-row" aria-label="Previous row">‹</button> <button id="next-row" aria-label="Next row">›</button> <span id="row-count"></span> </div> <p id="row-flaw" class="flaw" role="alert"></p> <input id="field-filter" type="search" aria-label="Find a feature" /> <ul id="fields" aria-label="The values, and how a search may change them"></ul> <p id="no-field" role="status"></p> <p> The menus on the right limit the nearest boundary and the counterfactual. <span id="may-be-missing">An empty number is missing.</span> </p> <div id="settings" role="group" aria-labelledby="settings-title"> <div class="bar-of-controls"> <h2 id="settings-title">Settings</h2> <button id="undo-settings" title="Also of the features' limits">Reset all</button> </div> <div class="setting"> <label for="target">Target</label> <select id="target"></select> </div> <div class="setting"> <label for="radius">Radius</label> <span> <input id="radius" type="number" min="0" step="any" aria-describedby="radius-unit radius-note" /> <small id="radius-unit">% of each range</small> <small id="radius-note"></small> </span> </div> <div id="cutoff-setting" class="setting"> <label for="cutoff-0">Cut-off</label> <span><span id="cutoffs"></span><small id="cutoff-note"></small></span> </div> </div> <div id="refusals" role="alert"></div> <div id="warnings"></div> </section> </template>
<script id="report" type="application/json">)page";

inline constexpr std::string_view plain_page_after_data = R"page(</script>
<script type="module">
var h=JSON.parse(document.getElementById("report")?.textContent??"");function W(n){return typeof n=="number"?h.glyphs[n]:n}function N(n){return typeof n=="numbe\
r"?h.keys[n]:n}var ct=new WeakMap;function T(n){let t=ct.get(n);if(t)return t;let e=n.regions,s=0,o=l=>{let d=0;for(let m=0;m<l;++m)d=d*64+e.charCodeAt(s++)-63+
(e[s-1]===">"?30:0);return d},r=new DataView(new ArrayBuffer(4)),i=()=>(r.setUint32(0,o(4)*256),r.getFloat32(0)),a=[];for(;s<e.length;){let l=h.classes.map(()=>[
i(),i(),i()]),d=[];for(;e[s]!==" ";)d.push(o(3)/(64**3-1));++s,a.push({outline:d,scores:l})}return ct.set(n,a),a}function $(n,[t,e]){let s=!1;for(let o of n)for(let r=0,
i=o.length-2;r<o.length;i=r,r+=2){let a=(e-o[r+1])/(o[i+1]-o[r+1]);o[r+1]>e!=o[i+1]>e&&t<o[r]+a*(o[i]-o[r])&&(s=!s)}return s}function y({window:[n,t]},e,s){return n[e]+
s*(t[e]-n[e])}function J({window:[n,t]},e,s){return(s-n[e])/(t[e]-n[e])}function Bt({origin:n,directions:t,ranges:e},s,o){return t[s].reduce((r,i,a)=>i===0?r:r+
i*((o[a]??NaN)-(n[a]??NaN))/e[a],0)}function I(n,t){let{pair:e,plane:s}=n,[o,r]=[0,1].map(i=>J(n,i,s?Bt(s,i,t.x):t.x[e[i]]??NaN));return Number.isNaN(o+r)?null:
[o,r]}function lt(n,t,e){let{pair:s,plane:o}=n,r=e.map((i,a)=>y(n,a,i));return o?o.origin.map((i,a)=>{let l=r[0]*o.directions[0][a]+r[1]*o.directions[1][a];return i===
null||l===0?i:i+l*o.ranges[a]}):t.map((i,a)=>s.includes(a)?r[s.indexOf(a)]:i)}function k(n,t){return String(Number(n.toPrecision(Math.min(Math.max(t,1),17)))).replace(
/^-/,"\u2212")}var Ht=[25,31,40];function Vt(n){return[1,3,5].map(t=>parseInt(n.slice(t,t+2),16))}function ht(n){if(n==="none")return n;let t=Vt(n),[e,s,o]=t,r=255-Math.max(...t)-
Math.min(...t),i=Math.max(r,255-2*(.3*e+.59*s+.11*o));return`rgb(${Ht.map((l,d)=>Math.round(l+Math.min(t[d]+i,255)*(1-l/255))).join()})`}function P(n,t="none"){
let e=`--dark-fill:${ht(n)};--dark-stroke:${ht(t)}`;return{class:"painted",fill:n,stroke:t,style:e}}function dt(n,t,e){for(let[s,o]of Object.entries(t))o!==!1&&n.setAttribute(s,String(o));for(let s of e)n.append(s);return n}function c(n,t={},e=[]){return dt(document.
createElement(n),t,e)}function w(n,t={},e=[]){return dt(document.createElementNS("http://www.w3.org/2000/svg",n),t,e)}function p(n){return document.getElementById(
n)}function M(n,t={}){let{path:e,attributes:s}=W(n),o=P(String(s.fill),String(s.stroke));return w("path",{...s,...o,d:e,...t})}function B(n,t){let e={class:"swa\
tch",width:t,height:20,viewBox:`${-t/2} -10 ${t} 20`};return w("svg",{...e,"aria-hidden":!0},n.map(s=>M(s)))}function H(n){return n.map(({title:t,text:e})=>c("d\
iv",{},[c("dt",{},[t]),c("dd",{},[e])]))}function L(n){let{name:t,area:e,dot:s}=h.classes[n];return c("span",{class:"class",title:t},[B([e,s],20),c("span",{},[t])])}
function pt(n){return n.split("_").flatMap((t,e)=>e===0?[t]:["_",c("wbr"),t])}function ft(){document.title=h.title,p("title").textContent=h.title,p("note").textContent=h.note,p("limits").textContent=h.limits??"",p("statuses").replaceChildren(
...H(h.statuses??[])),p("classes").replaceChildren(...h.classes.map((n,t)=>L(t))),p("omissions").replaceChildren(...h.omissions.map(n=>c("li",{},[n]))),p("left-\
out").hidden=h.omissions.length===0}var V=-1/0,D="",ut=0;function mt(){D&&history.replaceState(null,"",D),D=""}function gt(n){mt(),V=-1/0,n!==location.hash&&history.pushState(null,"",n)}function zt(n){
if(performance.now()-V>500){if(n===location.hash)return;gt(n)}else D=n,clearTimeout(ut),ut=window.setTimeout(mt,150);V=performance.now()}function wt(n,t){t?zt(n):
gt(n)}addEventListener("popstate",()=>{D="",V=-1/0});var xt=24,Yt=160;function Xt({cells:n,leading:t},e,s){let o=n[e],r=Math.max(...o.split(`
`).map(a=>a.length)),i=o;if(t===e&&o!==""){let a=e!==s;i=c("mark",{class:a&&"differs",title:a?"This method leads with another feature":"The leading feature"},[o])}
return r>Yt&&(i=c("div",{class:"endless",tabindex:0},[i])),c("td",{class:r>xt&&"long"},[i])}function vt({columns:n,values:t,leading:e,agreement:s,notes:o}){let r=[
{title:"Feature",unit:""},{title:"Value",unit:""},...n].map(({title:l,unit:d})=>c("th",{scope:"col"},[l,c("small",{},[d])])),i=h.features.map((l,d)=>c("tr",{},[
c("th",{scope:"row"},pt(l)),c("td",{class:t[d].length>xt&&"long"},[t[d]]),...n.map(m=>Xt(m,d,e))])),a=n.map(({summary:l})=>c("td",{},[l]));p("verdict").textContent=
s,p("methods").replaceChildren(c("thead",{},[c("tr",{},r)]),c("tbody",{},i),c("tfoot",{},[c("tr",{},[c("td"),c("td"),...a])])),p("notes").replaceChildren(...H(o)),
p("in-words").hidden=o.length===0}var Z=[{id:"name",title:"Name",hint:"In the order given",key:(n,t)=>t},{id:"class",title:"Predicted",hint:"The model's class; \xD7 if wrong",key:n=>n.predicted},
{id:"distance",title:"Distance",hint:"To the nearest boundary",key:n=>n.distance},{id:"stays",title:"Stays",hint:"The class's share of the neighbourhood",key:n=>n.
stays},{id:"lead",title:"Leading feature",hint:"The one that most methods put first",key:n=>n.leading}];function Kt({leading:n,support:t}){let e=n===null?"\u2013":
h.features[n];return c("td",{class:"lead",title:e},[c("span",{},[e]),c("small",{},[t])])}function yt(n,t){let e=t.startsWith("-"),s=Z.find(({id:i})=>i===t.replace(
"-",""))??Z[0],o=Z.map(({id:i,title:a,hint:l})=>c("th",{scope:"col","aria-sort":i===s.id&&(e?"descending":"ascending")},[c("button",{id:`sort-${i}`,"data-sort":i===
t?`-${i}`:i,title:l},[a])])),r=h.rows.map((i,a)=>({row:i,index:a,key:s.key(i,a)??Number.MAX_VALUE})).sort((i,a)=>e?a.key-i.key:i.key-a.key).map(({row:i,index:a})=>{
let l=i.shown!==i.predicted,d=`Wrong: it is really ${h.classes[i.shown].name}`,m=l?[c("span",{class:"wrong",role:"img",title:d},["\xD7"])]:[],f=a===n;return c("\
tr",{"data-row":a,"aria-current":f},[c("th",{scope:"row"},[c("button",{id:`row-${a}`,tabindex:f?0:-1},[i.name])]),c("td",{},[L(i.predicted),...m]),c("td",{},[i.
distanceText]),c("td",{},[i.staysText,c("small",{},[i.staysDoubt])]),Kt(i)])});p("observations").replaceChildren(c("thead",{},[c("tr",{},o)]),c("tbody",{},r))}function Q(n){
let t=p("list"),e=p(`row-${n}`).closest("tr"),s=e.offsetTop-2*e.offsetHeight,o=e.offsetTop+2*e.offsetHeight-t.clientHeight;t.scrollTop=Math.min(s,Math.max(t.scrollTop,
o))}function bt(n,t,e,s=!1){let o=Math.max((t-n)/e,s?1:0),r=10**Math.floor(Math.log10(o)),i=r*([1,2,5].find(l=>l*r>=o)??10),a=Math.floor(Math.log10(Math.max(Math.abs(
n),Math.abs(t),r)/r))+2;return Array.from({length:e+1},(l,d)=>(Math.ceil(n/i)+d)*i).filter(l=>l<=t).map(l=>({share:(l-n)/(t-n),text:k(l,a)}))}function tt(n,t){return k(
n,Math.ceil(Math.log10(Math.abs(n)/t+1))+1)}function kt(n,t){let e=[...n],s=Math.max(2,Math.floor(t/7.2));return e.length>s?`${e.slice(0,s-1).join("")}\u2026`:n}function Gt(n){let t=w("rect",{x:-8,y:-8,width:16,height:16,rx:3});return n?[t,w("text",{y:-14},["Pinned"])]:[t]}function qt({pair:n,plane:t},e){return t?t.directions[e].
filter(Boolean).length===1?`${t.titles[e]}: change, as a share of its range`:t.titles[e]:h.features[n[e]]}var j=class{constructor(t,e,s,o=!1){this.bare=o,this.picture=
t,this.view=e,this.width=s,this.rows=this.ticks(1,Math.min(9,s/55)),this.left=o?0:30+7*Math.max(2,...this.rows.map(({text:r})=>r.length)),this.top=o?0:6,this.side=
o?s:Math.max(s-this.left-12,60),this.height=o?s:this.top+this.side+44,this.shrink=Math.min(1,this.side/520),this.taken=[],this.shownDots=[]}pixel([t,e]){let[s,o,
r]=this.view;return[(t-s)/r*this.side,(1-(e-o)/r)*this.side]}place([t,e]){let[s,o,r]=this.view;return[s+(t-this.left)/this.side*r,o+(1-(e-this.top)/this.side)*r]}holds(t){
return this.pixel(t).every(e=>e>=0&&e<=this.side)}ticks(t,e){let[s,o]=[0,this.view[2]].map(r=>y(this.picture,t,this.view[t]+r));return bt(s,o,e,this.picture.whole[t])}path(t,e){
let s="";for(let o of t){for(let r=0;r<o.length;r+=2){let[i,a]=this.pixel([o[r],o[r+1]]);s+=`${r===0?"M":" "}${i.toFixed(2)} ${a.toFixed(2)}`}e&&(s+="Z")}return s}moveTo(t){
return`translate(${this.pixel(t).map(e=>e.toFixed(2))})`}mark([t,e,...s]){let{path:o,attributes:r}=W(e),i=t==="shap"?` scale(${this.shrink})`:"";return o?M(e,{transform:this.
moveTo(s[0])+i,"data-layer":t}):M(e,{d:this.path(s,r.fill!=="none"),"data-layer":t})}dot(t,e,s=[]){let o=I(this.picture,t);if(!o||!this.holds(o))return[];let r=this.
side<350?" scale(0.72)":"",i=[...s,M(h.classes[t.shown].dot)];return t.shown!==t.predicted&&i.push(M(h.styles.wrong)),[w("g",{...e,transform:this.moveTo(o)+r},i)]}data(){
let{picture:t}=this,e=this.side/this.view[2]/h.spacing,s=new Set,o=h.data.map((r,i)=>({dot:r,level:Number(t.nearness[i]),place:I(t,r)})).sort((r,i)=>i.level-r.level).
filter(({place:r})=>{if(!r||!this.holds(r))return!1;if(h.spacing===0)return!0;let i=r.map(a=>Math.round(a*e)).join();return!s.has(i)&&s.add(i)}).reverse();return this.
shownDots=o.map(({dot:r})=>r),o.flatMap(({dot:r,level:i})=>this.dot(r,{"data-layer":"data",opacity:h.opacities[i]}))}pinned(){return h.pinned?this.dot(h.pinned,
{class:"pinned","data-layer":"pinned"},Gt(!this.bare)):[]}isInOneClass([t,e,s,o]){let r=[0,.5,1].flatMap(i=>[0,1].map(a=>this.place([this.left+t+i*s,this.top+e+
a*o])));return this.picture.areas.some(i=>r.every(a=>$(i,a)))}label({layer:t,lines:e,colour:s,size:[o,r],places:i,area:a,clearance:l}){for(let[d,m,f,g,x,R,F]of i){
let[G,q]=this.pixel([d,m]),[C,rt]=[o/2-f*(o/2+x),r/2+g*(r/2+x)],[E,O]=[G+this.shrink*R-C,q-this.shrink*F-rt];if(!(Math.min(E,O,this.side-E-o,this.side-O-r)>=0&&
this.taken.every(([S,U,Ut,Wt])=>E>=S+Ut||S>=E+o||O>=U+Wt||U>=O+r))||a&&!this.isInOneClass([E,O,o,r]))continue;this.taken.push([E,O,o,r]);let jt=a?[]:[w("rect",{
width:o,height:r,rx:3})],at=Math.hypot(f,g),_t=[x,l/at].map(S=>`${C+S*f} ${rt-S*g}`),Rt=x*at>15?[w("path",{d:`M${_t.join(" ")}`,...P("none",s)})]:[],Ft=e.map((S,U)=>w(
"text",{x:o/2,y:13+14*U,...P(s)},[S]));return[w("g",{...{class:a?"label area":"label","data-layer":t},transform:`translate(${E} ${O})`},[...jt,...Rt,...Ft])]}return[]}labels(t){
let e=this.picture.labels.filter(({layer:r})=>!this.bare&&t(r)),s=this.side/this.view[2]<400/this.picture.view[2],o=new Set(e.map(({layer:r})=>r).filter(Boolean)).
size>1;return e.filter(({layer:r,area:i})=>!s||i||r!==""&&!o).flatMap(r=>this.label(r))}axes(){let{side:t}=this,e=Math.max(...this.ticks(0,9).map(({text:o})=>o.
length)),s=o=>kt(qt(this.picture,o),t);return w("g",{class:"axes"},[w("rect",{width:t,height:t}),...this.ticks(0,Math.max(2,Math.min(9,t/(7*e+24)))).flatMap(({share:o,
text:r})=>[w("path",{d:`M${o*t} ${t}v5`}),w("text",{class:"tick x",x:o*t,y:t+18},[r])]),...this.rows.flatMap(({share:o,text:r})=>[w("path",{d:`M0 ${(1-o)*t}h-5`}),
w("text",{class:"tick y",x:-8,y:(1-o)*t+4},[r])]),w("text",{class:"name x",x:t/2,y:t+38},[s(0)]),w("text",{class:"name y",x:-t/2,y:13-this.left,transform:"rotat\
e(-90)"},[s(1)])])}findings(t){let e=this.picture.marks.filter(([s])=>t(s)).map(s=>this.mark(s));return w("g",{class:"findings"},[...e,...this.labels(t)])}draw(t,e){
let{picture:s,side:o}=this;this.shownDots=[];let r=s.ground.filter(([f])=>e(f)).map(f=>this.mark(f)),i=s.areas.map((f,g)=>M(h.classes[g].area,{d:this.path(f,!0),
"data-layer":"classes"})),a=e("regions")?T(s).map(({outline:f})=>f):null,l=a&&M(h.styles.region,{d:this.path(a,!0),"data-layer":"regions"}),d=(e("others")?h.rows:
[]).flatMap((f,g)=>f===t?[]:this.dot(f,{class:"other","data-row":g},[w("circle",{r:7.5})])),m=w("svg",{width:o,height:o},[...i,...l?[l]:[],...r,...e("data")?this.
data():[],...d,...e("pinned")?this.pinned():[],this.findings(e),w("path",{class:"crosshair",d:`M${o/2-9} ${o/2}h18m-9-9v18`})]);return this.bare?m:w("svg",{width:this.
width,height:this.height,"aria-hidden":!0},[w("g",{transform:`translate(${this.left} ${this.top})`},[m,this.axes()])])}};var Jt=6,Mt=500;function Zt(n){return n.map((s,o)=>({value:s,unit:[" x"," y",""][o]})).filter(({value:s})=>s!==0).map(({value:s,unit:o})=>`${s<0?"\u2212":"+"} ${k(
Math.abs(s),4)}${o}`).join(" ").replace(/^\+ /,"").replace(/^− /,"\u2212")||"0"}function Qt(n,t,e){let s=t.map((a,l)=>{let d=y(n,l,a);return n.whole[l]?k(Math.
round(d),16):tt(d,(y(n,l,e)-y(n,l,0))/Mt)}),o=n.pair.map((a,l)=>c("div",{},[c("var",{},["xy"[l]]),` ${h.features[a]} = ${s[l]}`])),[r,i]=s.map((a,l)=>J(n,l,Number(
a.replace("\u2212","-"))));return{where:o,point:[r,i]}}function te(n,{origin:t,directions:[e,s],ranges:o},r,i){let a=lt(n,t,r),l=(y(n,0,i)-y(n,0,0))/Mt,d=e.map(
(g,x)=>({i:x,weight:Math.hypot(g,s[x])})).filter(({weight:g})=>g>0).sort((g,x)=>x.weight-g.weight),m=d.slice(0,Jt).map(({i:g})=>c("div",{},[`${h.features[g]} = ${tt(
a[g]??NaN,l*o[g])}`])),f=d.length-m.length;return f>0&&m.push(c("p",{},[`and ${f} more that the plane moves less`])),{where:m,point:r}}function Et(n,t,e){let{where:s,
point:o}=n.plane?te(n,n.plane,t,e):Qt(n,t,e),r=f=>n.ground.some(([g,,...x])=>g===f&&$(x,o)),i=n.areas.findIndex(f=>$(f,o));if(i<0)return[c("strong",{},["Outside\
 the computed slice"]),...s];if(r("band")){let f=c("p",{},["The model is curved, and its boundary may lie anywhere in the grey band."]);return[c("strong",{},["N\
ot proven here"]),...s,f]}let a=c("strong",{},["Predicted ",L(i)]);if(r("outside"))return[a,...s,c("p",{},["This is outside the features' ranges."])];if(n.plane)
return[a,...s];if(h.live&&n.regions==="")return[a,...s,c("p",{},["The formula is on its way."])];let l=T(n).find(({outline:f})=>$([f],o));if(!l)return[a,...s,c(
"p",{},["The formula here is left out, to save space."])];let d=l.scores.map((f,g)=>c("tr",{class:g===i&&"winner"},[c("th",{},[h.classes[g].name]),c("td",{},[Zt(
f)])])),m=n.curved?"Scores near here, approximately:":"Scores in this linear region:";return[a,...s,c("p",{},[m]),c("table",{},d)]}function ee(n){let t=0;for(let e=0,
s=n.length-2;e<n.length;s=e,e+=2)t+=n[s]*n[e+1]-n[e]*n[s+1];return Math.abs(t)/2}function Ot(n){let t=T(n);if(t.length===n.regionCount)return"";if(t.length===0)
return h.live?"":"To save space, this slice has no formulas.";let e=Math.floor(100*t.reduce((o,{outline:r})=>o+ee(r),0));return`To save space, only ${e===0?"les\
s than 1%":`${Math.min(e,99)}%`} of this slice has its formulas, around the instance.`}var se=["show","along","turn","axes","camera","feature"],et=h.audit?"stays":"distance",ne=.004,st=[-.025,-.025,1.05];function b([n,t,e]){let s=Math.min(Math.max(
e,ne),st[2]),o=r=>Math.min(Math.max(r,-s/2),1-s/2);return[o(n),o(t),s]}function A([n,t,e],s,o=[n+e/2,t+e/2]){let r=b([n,t,e/s])[2]/e;return b([o[0]+(n-o[0])*r,o[1]+
(t-o[1])*r,e*r])}function oe(){return new URLSearchParams((location.hash||document.documentElement.dataset.address||"#").slice(1))}function nt(){let n=oe(),t=a=>n.
get(a)?.split(",").map(Number)??[],e=h.rows.map(a=>a[et]??Number.MAX_VALUE),s=h.rows.findIndex(({name:a})=>a===n.get("select")),[o,r,i]=t("view");return{row:s>=
0?s:e.indexOf(Math.min(...e)),pair:t("pair"),hidden:new Set((n.get("hide")??"regions").split(",").filter(Boolean)),compare:n.has("compare"),sort:n.get("sort")??
et,view:Number.isFinite(o+r+i)?b([o,r,i]):null,choices:Object.fromEntries([...n].filter(([a])=>se.includes(a)))}}var u=nt();function St(n){let{pair:t,hidden:e,compare:s,
sort:o,view:r,choices:i}=u,a=new URLSearchParams({...n,...i});return t.length>0&&a.set("pair",t.join()),[...e].join()!=="regions"&&a.set("hide",[...e].join()),s&&
a.set("compare","1"),o!==et&&a.set("sort",o),r&&a.set("view",r.map(l=>l.toFixed(6)).join()),`#${a.toString().replaceAll("%2C",",")}`}var v=p("readout"),It=matchMedia("(max-width: 600px), (hover: none)");function _(){v.hidden=!0,v.parentElement!==document.body&&document.body.append(v)}function Tt(n,t,e){
return`${Math.max(4,n+t+20>e?n-t-16:n+16)}px`}function At(n,t,[e,s]){v.parentElement!==t&&t.append(v),v.replaceChildren(...n),v.className=It.matches?"docked":"f\
loating",v.hidden=!1,v.style.left=Tt(e,v.offsetWidth,document.documentElement.clientWidth),v.style.top=Tt(s,v.offsetHeight,innerHeight)}function z(){It.matches||
_()}addEventListener("scroll",z);var ie=8,re=10;function ae({left:n,top:t,side:e}){return[n+e/2,t+e/2]}var Y=class{constructor(t,e,s){this.shows=e,this.actions=s,this.plot=void 0,this.drag=null;
let o=`${t||"The slice"}. Arrow keys pan, plus and minus zoom, and 0 resets.`;this.surface=c("div",{class:"plot",tabindex:0,role:"application","aria-label":o}),
this.inset=c("button",{class:"inset",title:"Zoom to this close-up",tabindex:-1});let r=c("div",{class:"frame"},[this.surface,this.inset]);this.element=c("figure",
{},[...t?[c("figcaption",{},[t])]:[],r]),this.surface.addEventListener("pointerdown",i=>this.press(i)),this.surface.addEventListener("pointermove",i=>this.move(
i)),this.surface.addEventListener("pointerup",i=>this.release(i)),this.surface.addEventListener("pointercancel",()=>this.drag=null),this.surface.addEventListener(
"wheel",i=>this.roll(i),{passive:!1}),this.surface.addEventListener("keydown",i=>this.type(i)),this.surface.addEventListener("blur",z),this.surface.addEventListener(
"pointerleave",i=>{i.pointerType!=="touch"&&z()})}draw(t,e,s,o=this.surface.clientWidth){this.row=t,this.plot=new j(e,s,o),this.drawInset(t,this.plot),this.fill(
t,this.plot)}fill(t,e){this.surface.replaceChildren(e.draw(t,this.shows))}drawInset(t,{picture:e,view:s,left:o,top:r,side:i,taken:a}){let{closeUp:l,inset:d}=e,m=[
"nearest","counterfactual","featurewise"].some(this.shows);if(this.inset.hidden=!l||s!==e.view||!m,!l||this.inset.hidden)return;let f=Math.round(Math.min(Math.max(
.28*i,88),160)),[g,x]=[f+8,f+23],[R,F]=[d[0]?i-g-6:6,d[1]?6:i-x-6];a.push([R,F,g,x]),Object.assign(this.inset.style,{left:`${o+R}px`,top:`${r+F}px`});let G=C=>![
"shap","data","others"].includes(C)&&this.shows(C),q=k(s[2]/l[2]*f/i,2);this.inset.replaceChildren(`Close-up, \xD7${q}`,new j(e,l,f,!0).draw(t,G)),this.inset.onclick=
()=>this.actions.look(b(l))}pixelOf(t){let{left:e,top:s}=this.surface.getBoundingClientRect();return[t.clientX-e,t.clientY-s]}rowAt(t){let{plot:e,row:s}=this;if(!e||
!s)return-1;let o=a=>{let l=I(e.picture,a);if(!l||!e.holds(l))return 1/0;let[d,m]=e.pixel(l);return Math.hypot(d+e.left-t[0],m+e.top-t[1])};if(o(s)<=ie)return h.
rows.indexOf(s);if(!this.shows("others"))return-1;let r=h.rows.map(a=>a===s?1/0:o(a)),i=Math.min(...r);return i<re?r.lastIndexOf(i):-1}read(t){let{plot:e}=this;
if(!e||!t||!e.holds(e.place(t)))return _();let{left:s,top:o}=this.surface.getBoundingClientRect();At(this.wordsAt(t),this.element,[s+t[0],o+t[1]])}wordsAt(t){let e=this.
plot,s=h.rows[this.rowAt(t)],o=!!s&&s!==this.row;if(this.surface.classList.toggle("on-row",o),!s)return Et(e.picture,e.place(t),e.view[2]);let r=o?"Click to sel\
ect it.":"It is selected.";return[c("strong",{},[s.headline]),c("p",{},[r])]}press(t){!this.plot||t.button!==0||(this.drag={start:this.pixelOf(t),view:this.plot.
view,moved:!1},this.surface.setPointerCapture(t.pointerId))}move(t){let{drag:e,plot:s}=this,o=this.pixelOf(t);if(!e||!s)return this.read(o);let[r,i]=o.map((m,f)=>m-
e.start[f]);if(e.moved||=Math.hypot(r,i)>4,!e.moved)return;let[a,l,d]=e.view;this.read(null),this.actions.look(b([a-r*d/s.side,l+i*d/s.side,d]))}release(t){let e=this.
drag?.moved===!1;this.drag=null,e&&this.click(t)}click(t){let e=this.rowAt(this.pixelOf(t));e>=0&&h.rows[e]!==this.row?this.actions.select(e):this.read(this.pixelOf(
t))}roll(t){let e=this.plot?.place(this.pixelOf(t));if(!e||!this.plot?.holds(e))return;t.preventDefault();let s=t.deltaMode===WheelEvent.DOM_DELTA_PIXEL?t.deltaY:
40*t.deltaY;this.actions.look(A(this.plot.view,Math.exp(-s/400),e)),this.read(this.pixelOf(t))}type(t){if(!this.plot||t.ctrlKey||t.metaKey||t.altKey)return;let{
view:e}=this.plot,[s,o,r]=e,i=r/(t.shiftKey?100:10),a={ArrowLeft:[s-i,o,r],ArrowRight:[s+i,o,r],ArrowDown:[s,o-i,r],ArrowUp:[s,o+i,r],"+":A(e,1.5),"=":A(e,1.5),
"-":A(e,1/1.5),0:null};t.key==="Escape"&&this.read(null);let l=a[t.key];l!==void 0&&(t.preventDefault(),this.actions.look(l&&b(l)),this.read(ae(this.plot)))}};var $t=new WeakMap,Lt;function ce({layer:n,title:t,text:e,swatch:s},o){let r=c("span",{},[c("strong",{},[t]),e]);if(n==="")return c("li",{},[c("div",{},[c("span"),
B(s,30),r])]);let i=c("input",{type:"checkbox",id:`show-${n}`,checked:!o});return i.addEventListener("change",()=>Lt(n)),c("li",{class:o&&"off"},[c("label",{},[
i,B(s,30),r])])}function le(n,t,e){Lt=e;let s=p("keys"),o=s.querySelector(":focus")?.id,r=n.map(N).filter(({layer:i})=>i!=="others"||h.rows.length>1);for(let[i,
a]of r.entries()){let l=JSON.stringify([a,t.has(a.layer)]),d=s.children[i];if($t.get(d)===l)continue;let m=ce(a,t.has(a.layer));$t.set(m,l),d?d.replaceWith(m):s.
append(m)}for(;s.children.length>r.length;)s.lastElementChild?.remove();o&&document.getElementById(o)?.focus({preventScroll:!0})}function Ct(n,t,e){let s=T(n).length,
o=!h.live&&s<n.regionCount,r=n.keys.map(N).map(i=>i.layer!=="regions"||!o?i:{...i,text:`${i.text} Only the ${s} nearest are in this file.`});le(r,t,e)}var he={slice:{title:"Slice",noun:"slice",axes:0,needs:""},plane:{title:"Telling plane",noun:"telling plane",axes:2,needs:"two numbers with a value"},tour:{title:"\
Tour",noun:"tour",axes:3,needs:"three numbers with a value"},cube:{title:"Cube",noun:"cube",axes:3,needs:"three numbers with a value"},curve:{title:"One feature",
noun:"curve",axes:0,needs:"a feature that can change"},image:{title:"Images",noun:"image",axes:0,needs:"a model that reads images, or --image"}},Nt=Object.keys(
he);var Pt=["nearest","featurewise","neighbourhood","counterfactual","anchor","rule","shap","lime"],Dt={alone:500,compared:228},de=h.live?"A slice needs two numeric\
 features that have a value.":"This report has no picture of it. The notes below say why.",ot=n=>!u.hidden.has(n);function it(){let{show:n}=u.choices;return n===
"slice"||!Nt.some(t=>t===n)}var X=class{row;panels=[];arrangement="";methods=[];isPrinting=!1;constructor(t){this.front=t,this.listen()}get picture(){let t=this.
row?.pictures??[];return t.find(({pair:e})=>e.join()===u.pair.join())??t[0]}show(t,e=!1){this.row=t;let s=(this.picture?.keys??[]).map(N).filter(({layer:o})=>Pt.
includes(o));(!e||s.length>this.methods.length)&&(this.methods=s),this.refresh()}follow(t){this.row=t,it()&&this.draw()}refresh(){let{row:t,picture:e}=this;if(!t)
return;let s=document.activeElement?.id,{switcher:o}=this.front;o||delete u.choices.show;let r=it();_(),p("view-tabs").hidden=!o,o?.showViewTabs(p("view-tabs"),
this.context(t)),p("view").hidden=r,p("legend").hidden=r&&!e;for(let i of["controls","panels","hint"])p(i).hidden=!r||!e;p("formulas").textContent=r&&e&&!h.live?
Ot(e):"",r&&(o?.leaveView(),p("held").textContent=e?.held??de),r&&e&&(p("compare").setAttribute("aria-pressed",String(u.compare)),p("close-up").hidden=!e.closeUp,
Ct(e,u.hidden,i=>this.toggle(i)),this.arrangePanels()),this.draw(),s&&document.getElementById(s)?.focus({preventScroll:!0})}draw(){let{row:t,picture:e,panels:s}=this;
if(!t||p("pictures").hidden)return;if(!it())return this.front.switcher?.showView(p("view"),this.context(t));if(!e)return;let o=s.length>1?Dt.compared:Dt.alone,r=this.
isPrinting?o:void 0;for(let i of s)i.draw(t,e,u.view??e.view,r)}arrangePanels(){let t=this.methods.filter(({layer:i})=>u.compare&&ot(i)),e=JSON.stringify(t.map(
({layer:i,title:a})=>[i,a]));if(e===this.arrangement)return;this.arrangement=e;let s=i=>this.look(i,!0);this.panels=t.map(({layer:i,title:a})=>{let l=d=>Pt.includes(
d)?d===i:d!=="others"&&ot(d);return this.front.makePanel(a,l,s)}),t.length===0&&(this.panels=[this.front.makePanel("",ot,s)]),p("panels").className=t.length>1?"\
compared":"";let o=()=>[...p("panels").querySelectorAll("[tabindex]")],r=o().findIndex(i=>i===document.activeElement);p("panels").replaceChildren(...this.panels.
map(({element:i})=>i)),o()[r]?.focus({preventScroll:!0})}context(t){return{row:t,choices:u.choices,choose:(e,s=!1)=>{let o=Object.entries({...u.choices,...e}),r=Object.
fromEntries(o.filter(([,i])=>i!==void 0));this.choose({choices:r},s)},hidden:u.hidden,toggle:e=>this.toggle(e),makePanel:(e,s)=>this.front.makePanel("",e,s),ask:this.
front.ask,pinned:h.pinned??null}}choose(t,e=!1){Object.assign(u,t),this.front.record(e),this.refresh()}toggle(t){let e=new Set(u.hidden);e.delete(t)||e.add(t),this.
choose({hidden:e})}look(t,e){u.view=t,this.draw(),this.front.record(e)}zoomedOnInstance(t,e){let s=this.row&&I(t,this.row),o=s&&this.panels[0].plot?.holds(s);return A(
u.view??t.view,e,o?s:void 0)}listen(){let t={"zoom-in":e=>this.zoomedOnInstance(e,1.6),"zoom-out":e=>this.zoomedOnInstance(e,.625),"close-up":({closeUp:e})=>e&&
b(e),fit:()=>null,whole:()=>st};for(let[e,s]of Object.entries(t))p(e).addEventListener("click",()=>this.picture&&this.look(s(this.picture),!1));p("compare").addEventListener(
"click",()=>this.choose({compare:!u.compare})),addEventListener("resize",()=>this.draw());for(let e of["beforeprint","afterprint"])addEventListener(e,()=>{this.
isPrinting=e==="beforeprint",this.draw()})}};var K=class{constructor(t){this.stage=new X({record:s=>wt(St({select:h.rows[u.row].name}),s),makePanel:(s,o,r)=>new Y(s,o,{look:r,select:i=>this.select(i)}),ask:null,
switcher:t});let e=p("pair");e.addEventListener("change",()=>this.choose({pair:e.value.split(",").map(Number),view:null})),p("observations").addEventListener("c\
lick",s=>this.click(s)),p("observations").addEventListener("keydown",s=>this.type(s))}start(){addEventListener("hashchange",()=>this.showAddress()),this.showAddress()}showAddress(){
Object.assign(u,nt()),this.show(),Q(u.row),this.stage.draw()}show(){let t=document.activeElement?.id,e=h.rows[u.row];p("headline").textContent=e.headline,p("clo\
seness").textContent=e.verdict,p("proof").textContent=e.proof,yt(u.row,u.sort),vt(e),this.stage.show(e);let s=e.pictures.map(({pair:o})=>c("option",{value:o.join(),
selected:o===this.stage.picture?.pair},[o.map(r=>h.features[r]).join(" \xD7 ")]));p("pair").replaceChildren(...s),t&&document.getElementById(t)?.focus({preventScroll:!0})}choose(t){
Object.assign(u,t),this.stage.front.record(!1),this.show()}select(t){t!==u.row&&(this.choose({row:t,view:null}),Q(t))}click({target:t}){let e=t.closest("[data-s\
ort], [data-row]"),{sort:s,row:o}=e instanceof HTMLElement?e.dataset:{};o&&this.select(Number(o)),s&&(this.choose({sort:s}),p("list").scrollTop=0)}type(t){let e=t.
target.closest("tbody tr"),s={ArrowDown:e?.nextElementSibling,ArrowUp:e?.previousElementSibling}[t.key];s instanceof HTMLElement&&(t.preventDefault(),this.select(
Number(s.dataset.row)),p(`row-${u.row}`).focus({preventScroll:!0}))}};ft();new K(null).start();
</script> </body> </html>
)page";
// clang-format on

#pragma GCC diagnostic pop

}  // namespace explore::detail
