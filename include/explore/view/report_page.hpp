#pragma once

// Generated from report/ by `npm run embed`. Do not edit.

#include <string_view>

namespace explore::detail {

// clang-format off
inline constexpr std::string_view page_before_data = R"page(<!doctype html> <html lang="en">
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
font-size:12.5px}#classes .class span{white-space:normal}#keys{padding:0;columns:270px;list-style:none}#keys li{break-inside:avoid}#keys li>*{display:grid;grid-template-columns:14px
30px minmax(0,1fr);align-items:start;gap:7px;padding:4px 0;color:var(--soft);font-size:12px;line-height:1.3}#keys label{cursor:pointer}#keys input{margin:3px 0 0;
accent-color:var(--accent)}#keys strong{display:block;color:var(--ink);font-size:12.5px}.swatch{flex:none}.view-tabs{display:flex;margin-top:8px;border-bottom:1px solid var(--edge)}.view-tabs button{margin-bottom:-1px;padding:7px 11px 6px;border:0;border-bottom:3px solid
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
font-size:11px}}#plane-reset{margin-left:auto}#tour-play{width:62px}#tour-position{flex:1 1 90px;min-width:0;height:30px;margin:0;accent-color:var(--accent)}#tour-caption{margin:0
0 2px;overflow:hidden;color:var(--ink);text-align:center;text-overflow:ellipsis;white-space:nowrap}#mix{max-width:620px;margin-bottom:10px;padding-bottom:10px;border-bottom:1px
solid var(--line);font-size:12px}.mix-head,.mix-line{display:grid;grid-template-columns:minmax(0,1fr) repeat(2,max(72px,24%));align-items:center;gap:7px;padding:3px
4px}.mix-head,.mix-list{margin-inline:-4px;overflow:hidden auto;scrollbar-gutter:stable;scrollbar-width:thin}.mix-head{font-size:12.5px;font-weight:700}.mix-head
span+span{text-align:center}.mix-list{position:relative;max-height:252px}.mix-line{border-radius:4px;line-height:1.15}.mix-line[aria-current]{background:var(--chosen)}
.mix-line>button{padding:0;border:0;background:none;color:var(--accent);text-align:left}.mix-line>button:hover{text-decoration:underline}.weight{position:relative;
height:18px;border-radius:3px;background:linear-gradient(var(--edge),var(--edge)) center / 1px 100% no-repeat,var(--hover);font-size:11px;font-variant-numeric:tabular-nums;
line-height:18px;-webkit-user-select:none;user-select:none}.weight:before{content:"";position:absolute;inset:3px calc(50% - (50%*max(var(--weight),0))) 3px calc(50%
+ 50%*min(var(--weight),0));background:var(--bar)}.weight span{position:absolute;right:calc(50% + 5px);white-space:nowrap}.weight.negative span{right:auto;left:calc(50%
+ 5px)}.weight.zero span{color:var(--soft)}.weight[role=slider]{cursor:ew-resize;touch-action:pan-y}.weight[role=slider]:after{content:"";position:absolute;inset:0
auto 0 calc(50% + 50% * var(--weight) - 2px);width:4px;border-radius:2px;background:var(--accent)}#mix p{font-size:11.5px}@media(hover:none){.weight[role=slider]{
height:26px;line-height:26px}}@media print{#mix{max-width:none;font-size:10.5px}.mix-head{width:calc(50% - 4px);font-size:10.5px}.mix-head,.mix-list{max-height:none;
overflow:visible;scrollbar-gutter:auto}.mix-list{columns:2;column-gap:24px}.mix-line{padding-block:1px;break-inside:avoid}.mix-line.light,.weight[role=slider]:after{
display:none}}.cube{display:grid;justify-content:center;overflow:hidden;cursor:grab}.cube:active{cursor:grabbing}.cube>*{grid-area:1 / 1;pointer-events:none}.cube .wall{fill:var(--hover);
stroke:var(--edge)}.cube .axes .tick{font-size:11px}.cube .link{fill:none;stroke:var(--ink);stroke-width:.9}.cube .link.projected{stroke-dasharray:3 3}.cube-cursor{
stroke:var(--accent);stroke-width:2}.curve{overflow:hidden}.curve .stretch{fill:var(--ink);font-size:11.5px;font-weight:700;text-anchor:middle}.curve .cutoff{paint-order:stroke;fill:var(--soft);stroke:var(--paper);
stroke-width:3;font-size:11.5px;text-anchor:end}.curve .axes .rule{stroke:var(--paper);stroke-opacity:.7}.curve .own{font-weight:700}.curve :is(.hair,.line-cursor){
fill:none;stroke:var(--accent);stroke-width:1.5}#crossings{max-height:9em;overflow-y:auto;font-size:12.5px}@media screen{#curve-readout{position:sticky;top:0}}@media print{
#crossings{max-height:none;font-size:11px}}.images{display:grid;grid-template-columns:repeat(auto-fill,minmax(max(148px,22%),1fr));gap:14px 16px;margin:6px 0 10px;cursor:auto}.images figcaption{padding:0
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
.class span{white-space:normal}.values .facts{columns:150px}}
</style> </head>
<body> <header> <span class="brand">EXPLORE</span> <h1 id="title"></h1> <p id="note"></p> <p id="limits"></p> </header> <noscript>This report needs JavaScript to draw its pictures.</noscript> <main id="pictures">
<section id="choice" aria-labelledby="choice-title"> <h2 id="choice-title">Observations</h2> <p> <em>Distance</em> is to the nearest boundary, and <em>stays</em> is the share of the neighbourhood that keeps the class. Both are small for a fragile decision. A&nbsp;× marks a wrong prediction. </p> <p class="on-paper">The picture and the numbers that follow are those of the highlighted one.</p> <div id="list"><table id="observations"></table></div> </section>
<section id="picture" aria-labelledby="headline"> <h2 id="headline" aria-live="polite"></h2> <p id="closeness"></p> <p id="proof"></p> <div id="view-tabs"></div> <div id="controls"> <select id="pair" aria-label="The pair of features"></select> <span class="group"> <button id="zoom-in" aria-label="Zoom in">+</button> <button id="zoom-out" aria-label="Zoom out">−</button> <button id="close-up">Close-up</button> <button id="fit">Fit</button> <button id="whole">Full range</button> </span> <button id="compare">Side by side</button> </div> <div id="panels"></div> <div id="view" hidden></div> <p id="held"></p> <p id="formulas"></p> <p id="hint"> Point or tap to read the class and its formula. Drag or use the arrow keys to pan; scroll or press + and − to zoom. </p> </section>
<section id="legend" aria-label="Legend"> <div id="classes"></div> <ul id="keys"></ul> </section>
<section id="numbers" aria-labelledby="numbers-title"> <h2 id="numbers-title">The methods, feature by feature</h2> <p id="verdict"></p> <div class="wide" tabindex="0" role="group" aria-labelledby="numbers-title"> <table id="methods"></table> </div> <p> Each method's leading feature is <mark>marked</mark>, and <mark class="differs">outlined</mark> where it is not the one in the list of observations. Changes are in the features' own units. </p> </section>
<section id="in-words" aria-labelledby="in-words-title"> <h2 id="in-words-title">The findings in words</h2> <dl id="notes"></dl> </section>
<section id="key" aria-labelledby="key-title"> <h2 id="key-title">What each status promises</h2> <dl id="statuses"></dl> </section>
<section id="left-out"> <h2>What this report leaves out</h2> <ul id="omissions"></ul> </section> </main> <div id="readout" role="status" hidden></div>
<script id="report" type="application/json">)page";

inline constexpr std::string_view page_after_data = R"page(</script>
<script type="module">
var p=JSON.parse(document.getElementById("report")?.textContent??"");function V(n){return typeof n=="number"?p.glyphs[n]:n}function nt(n){return typeof n=="numb\
er"?p.keys[n]:n}var ps=new WeakMap;function rt(n){let t=ps.get(n);if(t)return t;let e=n.regions,s=0,r=l=>{let h=0;for(let u=0;u<l;++u)h=h*64+e.charCodeAt(s++)-63+
(e[s-1]===">"?30:0);return h},i=new DataView(new ArrayBuffer(4)),o=()=>(i.setUint32(0,r(4)*256),i.getFloat32(0)),a=[];for(;s<e.length;){let l=p.classes.map(()=>[
o(),o(),o()]),h=[];for(;e[s]!==" ";)h.push(r(3)/(64**3-1));++s,a.push({outline:h,scores:l})}return ps.set(n,a),a}function mt(n,[t,e]){let s=!1;for(let r of n)for(let i=0,
o=r.length-2;i<r.length;o=i,i+=2){let a=(e-r[i+1])/(r[o+1]-r[i+1]);r[i+1]>e!=r[o+1]>e&&t<r[i]+a*(r[o]-r[i])&&(s=!s)}return s}function B({window:[n,t]},e,s){return n[e]+
s*(t[e]-n[e])}function Oe({window:[n,t]},e,s){return(s-n[e])/(t[e]-n[e])}function Jn({origin:n,directions:t,ranges:e},s,r){return t[s].reduce((i,o,a)=>o===0?i:i+
o*((r[a]??NaN)-(n[a]??NaN))/e[a],0)}function K(n,t){let{pair:e,plane:s}=n,[r,i]=[0,1].map(o=>Oe(n,o,s?Jn(s,o,t.x):t.x[e[o]]??NaN));return Number.isNaN(r+i)?null:
[r,i]}function ds(n,t,e){let{pair:s,plane:r}=n,i=e.map((o,a)=>B(n,a,o));return r?r.origin.map((o,a)=>{let l=i[0]*r.directions[0][a]+i[1]*r.directions[1][a];return o===
null||l===0?o:o+l*r.ranges[a]}):t.map((o,a)=>s.includes(a)?i[s.indexOf(a)]:o)}function O(n,t){return String(Number(n.toPrecision(Math.min(Math.max(t,1),17)))).replace(
/^-/,"\u2212")}var Qn=[25,31,40];function Te(n){return[1,3,5].map(t=>parseInt(n.slice(t,t+2),16))}function fs(n){if(n==="none")return n;let t=Te(n),[e,s,r]=t,i=255-Math.max(...t)-
Math.min(...t),o=Math.max(i,255-2*(.3*e+.59*s+.11*r));return`rgb(${Qn.map((l,h)=>Math.round(l+Math.min(t[h]+o,255)*(1-l/255))).join()})`}function it(n,t="none"){
let e=`--dark-fill:${fs(n)};--dark-stroke:${fs(t)}`;return{class:"painted",fill:n,stroke:t,style:e}}function ms(n,t,e){for(let[s,r]of Object.entries(t))r!==!1&&n.setAttribute(s,String(r));for(let s of e)n.append(s);return n}function c(n,t={},e=[]){return ms(document.
createElement(n),t,e)}function m(n,t={},e=[]){return ms(document.createElementNS("http://www.w3.org/2000/svg",n),t,e)}function g(n){return document.getElementById(
n)}function v(n,t={}){let{path:e,attributes:s}=V(n),r=it(String(s.fill),String(s.stroke));return m("path",{...s,...r,d:e,...t})}function zt(n,t){let e={class:"s\
watch",width:t,height:20,viewBox:`${-t/2} -10 ${t} 20`};return m("svg",{...e,"aria-hidden":!0},n.map(s=>v(s)))}function gt(n){return n.map(({title:t,text:e})=>c(
"div",{},[c("dt",{},[t]),c("dd",{},[e])]))}function T(n){let{name:t,area:e,dot:s}=p.classes[n];return c("span",{class:"class",title:t},[zt([e,s],20),c("span",{},
[t])])}var Vt=-1/0,Ot="",gs=0;function ws(){Ot&&history.replaceState(null,"",Ot),Ot=""}function Bt(n){ws(),Vt=-1/0,n!==location.hash&&history.pushState(null,"",n)}function tr(n){
if(performance.now()-Vt>500){if(n===location.hash)return;Bt(n)}else Ot=n,clearTimeout(gs),gs=window.setTimeout(ws,150);Vt=performance.now()}function xs(n,t){t?tr(
n):Bt(n)}addEventListener("popstate",()=>{Ot="",Vt=-1/0});var er=["number","id","predicted","truth","confidence","confidenceText","distance","distanceText","stays","staysText","groups","flips","reasons","recourse","cos\
t","costText","advice","values"],k=p.audit;function sr(n){let t={};return er.forEach((e,s)=>t[e]=n[s]),t}var A=(p.auditRows??[]).map(sr);function Kt({predicted:n,
truth:t}){return t!==null&&t!==n}function ot(n){return n!==""&&n!=="?"}function Gt(n){let t=k.pictured.find(([e])=>e===n)?.[1];return p.rows.find(e=>e.name===t)?.
name}var Ae=(p.audit?.sections??[]).flatMap(({charts:n})=>n).flatMap(({items:n})=>n).flatMap(({filter:n})=>n??[]);var wt=[50,250,1e3],Xt="stays",Le="only-";function bs(){return new URLSearchParams(location.hash.slice(1))}function Ie(){let n=bs();return(n.get("tab")==="fragi\
le"||n.has("select"))&&p.rows.length>0?"fragile":n.get("tab")==="rows"?"rows":"summary"}function Ce(){let n=bs(),t=s=>n.get(s)?.match(/\d+/g)?.map(Number)??[],e=[
...n].filter(([s])=>s.startsWith(Le)).map(([s,r])=>[s.slice(Le.length),r]);return{search:n.get("search")??"",chart:Ae[t("chart")[0]]??null,menus:Object.fromEntries(
e),sort:n.get("sort")??Xt,size:wt.find(s=>s===t("size")[0])??wt[0],page:t("page")[0]??null,open:t("open")}}function xt({search:n,chart:t,menus:e={},sort:s,size:r,
page:i,open:o=[]}){let a=new URLSearchParams({tab:"rows"});n&&a.set("search",n),t&&a.set("chart",String(Ae.indexOf(t)));for(let[l,h]of Object.entries(e))h!==""&&
a.set(Le+l,h);return s&&s!==Xt&&a.set("sort",s),r&&r!==wt[0]&&a.set("size",String(r)),i&&a.set("page",String(i)),o.length>0&&a.set("open",o.join()),`#${a.toString().
replaceAll("%2C",",")}`}function Pe(n){return`#${new URLSearchParams({select:n})}`}function ys(n){let t=Gt(n);return t===void 0?xt({open:[n]}):Pe(t)}var Re={found:"Found",none:"Proven not to exist",unknown:"Not settled"};function De(){return k.regressor?"Value":"Confidence"}function nr(n){if(!Kt(n))return[T(
n.predicted)];let t=p.classes[n.truth].name;return[T(n.predicted)," ",c("small",{class:"flag"},[`\xD7 really ${t}`])]}function rr({recourse:n,costText:t}){return n===
""?[]:[n==="found"?`Costs ${t}`:Re[n]]}function ir(n){return ot(n)?c("small",{class:"flag"},[`flips if changed ${n}`]):n==="?"?c("small",{},["may flip"]):""}function or(){
return k.groups.map(({name:n,values:t},e)=>({id:`group${e}`,title:n,kind:"words",cell:s=>[s.groups[e]," ",ir(s.flips[e]??"")],key:s=>t.indexOf(s.groups[e])}))}function Ne(n,t){
return{id:n,title:t,kind:"number",cell:e=>[e[`${n}Text`]],key:e=>e[n]}}function vs({reasons:n}){return n.length>0?p.features[n[0][0]]:null}function ar({recourse:n,
cost:t}){return{"":null,found:t,unknown:Number.MAX_VALUE,none:1/0}[n]}function Ms(){return[{id:"row",title:"Row",kind:"words",essential:!0,cell:t=>[String(t.number)],
key:t=>t.number},{id:"id",title:"ID",kind:"words",cell:t=>[t.id??""],key:t=>t.id},{id:"class",title:"Predicted",kind:"words",essential:!0,cell:nr,key:t=>t.predicted},
Ne("confidence",De()),{...Ne("stays","Stays"),essential:!0},{...Ne("distance","Distance"),essential:!0},...or(),{id:"reason",title:"Main reason",kind:"words",cell:t=>[
vs(t)??""],key:vs},{id:"recourse",title:"Recourse",kind:"words",cell:rr,key:ar}].filter(({id:t,key:e})=>t==="row"||A.some(s=>e(s)!==null))}function W(n){return n.toLocaleString("en")}function j(n,t){return c("dl",{class:n},gt(t.map(([e,s])=>({title:e,text:s}))))}function Yt(n,t){let e=c("div",{class:"\
scrolling",role:"group","aria-label":t},[n]),s=()=>{let i=n.offsetWidth<=e.offsetWidth;e.classList.toggle("fits",i),e.tabIndex=i?-1:0},r=new ResizeObserver(()=>requestAnimationFrame(
s));return r.observe(n),r.observe(e),e}function Fe(n,t){return c("label",{},[c("span",{},[n]),t])}function ks(n,t){let e=t.map(s=>c("option",{value:s.id},[s.title]));return c("select",{id:n},e)}var Zt=class{constructor(t,e){
let s="Row, ID, value or advice";this.search=c("input",{id:"search",type:"search",placeholder:s,autocomplete:"off"}),this.search.addEventListener("input",()=>e(
{search:this.search.value})),this.menus=t.map(({id:r,title:i,options:o})=>{let a=ks(`only-${r}`,[{id:"",title:"All"},...o]);return a.addEventListener("change",()=>e(
{menus:this.chosen()})),{id:r,title:i,select:a}}),this.element=c("div",{id:"filters",role:"search"},[Fe("Search",this.search),...this.menus.map(({title:r,select:i})=>Fe(
r,i))])}chosen(){return Object.fromEntries(this.menus.map(({id:t,select:e})=>[t,e.value]))}show(t){this.search.value!==t.search&&(this.search.value=t.search);for(let{
id:e,select:s}of this.menus)s.value=t.menus[e]??"",s.selectedIndex<0&&(s.value=""),s.classList.toggle("chosen",s.value!=="")}},Jt=class{constructor(t){this.page=
1,this.pages=1;let e=s=>t({page:Math.min(Math.max(s,1),this.pages)});this.previous=c("button",{id:"previous-page"},["\u2190 Previous"]),this.previous.addEventListener(
"click",()=>e(this.page-1)),this.next=c("button",{id:"next-page"},["Next \u2192"]),this.next.addEventListener("click",()=>e(this.page+1)),this.number=c("input",
{id:"page-number",type:"number",min:1}),this.number.addEventListener("change",()=>e(Math.trunc(this.number.valueAsNumber)||1)),this.total=c("span"),this.size=ks(
"page-size",wt.map(s=>({id:String(s),title:W(s)}))),this.size.addEventListener("change",()=>t({size:Number(this.size.value)})),this.element=c("nav",{id:"pager",
"aria-label":"Pages"},[this.previous,c("label",{},["Page",this.number,this.total]),this.next,Fe("Rows on a page",this.size)])}show(t,e,s){this.page=t,this.pages=
Math.max(1,Math.ceil(s/e)),this.element.hidden=s<=wt[0],this.previous.disabled=t===1,this.next.disabled=t===this.pages,this.number.value=String(t),this.number.max=
String(this.pages),this.total.textContent=`of ${W(this.pages)}`,this.size.value=String(e)}};function cr(){return p.classes.map(({name:n},t)=>({id:String(t),title:n,keeps:e=>e.predicted===t}))}function lr(){return k.labelled?[{id:"wrong",title:"Wrong",keeps:Kt},
{id:"right",title:"Right",keeps:n=>n.truth===n.predicted}]:[]}function hr(){return k.groups.map(({name:n,values:t},e)=>({id:`group${e}`,title:n,options:t.map((s,r)=>({
id:String(r),title:s,keeps:i=>i.groups[e]===s}))}))}function ur(){let n=k.groups.flatMap(({name:t,isInput:e},s)=>e?{id:String(s),title:t,keeps:r=>ot(r.flips[s]??
"")}:[]);return n.length>1&&n.push({id:"any",title:"Any of these",keeps:t=>t.flips.some(ot)}),A.some(t=>t.flips.includes("?"))&&n.push({id:"unknown",title:"Not \
settled",keeps:t=>t.flips.includes("?")}),n}function pr(){return A.every(n=>n.recourse==="")?[]:Object.entries(Re).map(([n,t])=>({id:n,title:t,keeps:e=>e.recourse===
n}))}function Es(){return[{id:"class",title:"Predicted",options:cr()},{id:"outcome",title:"Right or wrong",options:lr()},...hr(),{id:"flip",title:"Flipped by",options:ur()},
{id:"recourse",title:"Recourse",options:pr()}].filter(({options:t})=>t.length>0)}var $s=new Map;function _e(n){return n.toLowerCase().replaceAll("\u2212","-")}function dr(n){let t=$s.get(n);return t===void 0&&(t=_e([n.number,...n.groups,...Object.
values(n.values),n.advice].join(`
`)),$s.set(n,t)),t}function fr(n,t){for(let e=n.indexOf(t);e>=0;e=n.indexOf(t,e+1))if(e===0||!/[a-z\d]/.test(n[e-1]))return!0;return!1}function Ss(n,t){let e=_e(
t.trim());if(e==="")return n;let s=e.split(/\s+/),r=[],i=[];for(let o of n){let a=_e(o.id??"");[a,String(o.number),`row ${o.number}`].includes(e)?r.push(o):s.every(
l=>a.includes(l)||fr(dr(o),l))&&i.push(o)}return r.concat(i)}var mr=new Intl.Collator("en",{numeric:!0}),Os=new Map;function We(n,t,e=!1){if(n===t)return 0;if(n===null)return 1;if(t===null)return-1;let s=typeof n=="string"?
mr.compare(n,String(t)):n-Number(t);return e?-s:s}function gr({column:n,falling:t}){let e=`${n.id} ${t}`,s=Os.get(e);return s||(s=A.map(r=>({row:r,key:n.key(r)})).
sort((r,i)=>We(r.key,i.key,t)||We(r.row.stays,i.row.stays)||We(r.row.distance,i.row.distance)).map(({row:r})=>r),Os.set(e,s)),s}function Ts({label:n,group:t,within:e,
stays:s,reason:r,recourse:i}){return{label:n,keeps:a=>(t===void 0||a.groups[t[0]]===t[1])&&(e===void 0||a.distance!==null&&a.distance<=e)&&(s===void 0||a.stays!==
null&&s[0]<=a.stays&&a.stays<s[1])&&(r===void 0||a.reasons[0]?.[0]===r)&&(i===void 0||a.recourse===i)}}function As(n,t,e){let s=gr(e).filter(r=>n.every(({keeps:i})=>i(
r)));return Ss(s,t)}function Tt(n,t,e){return c("div",{class:n},[c("h3",{},[t]),...e])}function je(n){return c("p",{class:"footnote"},[n])}function wr(n){let t=Object.entries(n.values),
e=j("facts",t.map(([i,o])=>[p.features[Number(i)],o])),s=t.length<p.features.length,r=`These ${t.length} of the ${p.features.length} features matter most to thi\
s row.`;return Tt("values","Values",[e,s?je(r):""])}function xr({id:n,confidenceText:t}){let e=[[De(),t]];return n!==null&&e.unshift(["ID",n]),Tt("decision","De\
cision",[j("facts",e)])}function br(n){if(n.reasons.length===0)return"";let t=j("facts",n.reasons.map(([e,s])=>[p.features[e],s]));return Tt("reasons","Reasons,\
 the main one first",[t,je(k.effects)])}function yr(n){return ot(n)?`Flips if changed ${n}`:n==="?"?"Not settled":"No change flips it"}function vr(n){let t=k.groups.
map(({name:s,isInput:r},i)=>[`${s}: ${n.groups[i]}`,r?yr(n.flips[i]):"No input has this name"]);if(t.length===0)return"";let e=j("facts",t);return Tt("flips","C\
hanging a group feature alone",[e])}function Mr({recourse:n,advice:t,costText:e}){if(n==="")return"";let s={found:`Its cost is ${e}.`,none:"It is proven not to \
exist.",unknown:"None was found, nor a proof that there is none."}[n],i=(n==="found"?[t,s]:[t||s]).map(o=>c("p",{},[o]));return Tt("recourse","Recourse",[...i,je(
k.limits)])}function Ls(n){let t=Gt(n.number),e=t===void 0?"":c("a",{href:Pe(t)},["See this row's picture"]),s=c("div",{class:"findings"},[xr(n),br(n),Mr(n),vr(
n),e]);return c("div",{class:"detail"},[s,wr(n)])}function Is({kind:n,essential:t}){return t?n:`${n} optional`}function Cs(n,t,e){let s=n.map(r=>{let i=r===t.column,o=c("button",{id:`order-${r.id}`},[r.title]);
o.addEventListener("click",()=>e(i&&!t.falling?`-${r.id}`:r.id));let a=t.falling?"descending":"ascending";return c("th",{scope:"col",class:Is(r),"aria-sort":i&&
a},[o])});return c("thead",{},[c("tr",{},s)])}function Ps([n,...t],e,s,r){let i=c("button",{id:`open-${e.number}`,class:"opener"},n.cell(e)),o=c("tr",{class:"li\
ne"},[c("th",{scope:"row"},[i]),...t.map(h=>c("td",{class:Is(h)},h.cell(e)))]),a=c("tbody",{},[o]),l=h=>{i.setAttribute("aria-expanded",String(h)),a.classList.toggle(
"open",h),o.nextElementSibling?.remove(),h&&o.after(c("tr",{},[c("td",{colspan:t.length+1},[Ls(e)])]))};return l(s),o.addEventListener("click",({target:h})=>{if(h!==
i&&getSelection()?.isCollapsed===!1)return;let u=!a.classList.contains("open");l(u),r(u)}),a}function kr(n){let t=`${W(A.length)} ${A.length===1?"row":"rows"}`;return n===A.length?t:`${W(n)} of ${t}`}function Er(n,t,e,{column:s,falling:r}){let i=[`Sorte\
d by ${s.title}, ${r?"falling":"rising"}.`];return t<e&&i.push(`This printout lists places ${W(n+1)} to ${W(n+t)} in that order,`,`and leaves out the other ${W(
e-t)}.`),e<A.length&&i.push(`The filters leave out ${W(A.length-e)}.`),i.join(" ")}function $r({page:n,size:t,open:e},s){let r=n??Math.floor(s.findIndex(({number:i})=>i===
e[0])/t)+1;return Math.max(1,Math.min(r,Math.ceil(s.length/t)))}var Qt=class{constructor(){this.query=Ce(),this.columns=Ms(),this.menus=Es(),this.filters=new Zt(
this.menus,e=>this.change(e)),this.pager=new Jt(e=>this.turn(e)),this.count=c("h2",{id:"matches",tabindex:-1,"aria-live":"polite"}),this.chips=c("div",{id:"chip\
s"}),this.printNote=c("p",{id:"print-note"}),this.table=c("table",{id:"audit-rows"}),this.nothing=c("p",{id:"no-match"},["No row matches. Remove a filter, or sh\
orten the search."]);let t=this.columns.some(({id:e})=>e==="recourse");this.element=c("div",{id:"all-rows",class:"sheet"},[this.filters.element,c("div",{id:"sel\
ection"},[this.count,this.chips]),this.printNote,t?c("p",{id:"recourse-limits",class:"footnote"},[k.limits]):"",Yt(this.table,"Rows"),this.nothing,this.pager.element,
j("key",k.key)])}refresh(){this.query=Ce(),this.show()}change(t){let e=!!(t.search&&this.query.search);this.query={...this.query,page:null,open:[],...t},history[e?
"replaceState":"pushState"](null,"",xt(this.query)),this.show()}turn(t){this.change(t),this.count.focus({preventScroll:!0}),this.element.scrollIntoView()}recordOpen(t,e){
let s=this.query.open.filter(r=>r!==t);this.query={...this.query,page:this.pager.page,open:e?[...s,t]:s},history.replaceState(null,"",xt(this.query))}order(){let{
sort:t}=this.query,e=r=>this.columns.find(({id:i})=>i===r);return{column:e(t.replace(/^-/,""))??e(Xt)??this.columns[0],falling:t.startsWith("-")}}conditions(){let{
chart:t,menus:e}=this.query,s=this.menus.flatMap(({id:r,title:i,options:o})=>{let a=o.find(l=>l.id===e[r]);return a?{label:`${i}: ${a.title}`,keeps:a.keeps,removal:{
menus:{...e,[r]:""}}}:[]});return t?[{...Ts(t),removal:{chart:null}},...s]:s}drawChip({label:t,removal:e}){let s=c("button",{class:"chip","aria-label":`Remove t\
he filter ${t}`},[t]);return s.addEventListener("click",()=>{this.change(e),this.count.focus({preventScroll:!0})}),s}showTable(t,e){let s=this.table.contains(document.
activeElement)?document.activeElement?.id:"",r=t.map(o=>Ps(this.columns,o,this.query.open.includes(o.number),a=>this.recordOpen(o.number,a))),i=Cs(this.columns,
e,o=>this.change({sort:o}));this.table.replaceChildren(i,...r),s&&document.getElementById(s)?.focus({preventScroll:!0})}show(){let{search:t,size:e}=this.query,s=this.
conditions(),r=this.order(),i=As(s,t,r),o=$r(this.query,i),a=(o-1)*e,l=i.slice(a,a+e),h=t.trim()?[{label:`Search: ${t}`,removal:{search:""}}]:[];this.filters.show(
this.query),this.count.textContent=kr(i.length),this.chips.replaceChildren(...[...s,...h].map(u=>this.drawChip(u))),this.printNote.textContent=Er(a,l.length,i.length,
r),this.showTable(l,r),this.nothing.hidden=i.length>0,this.pager.show(o,e,i.length)}};var te=8,G=c("div",{id:"tip","aria-hidden":!0});function At(){G.remove()}function Ns(n,{label:t,text:e,detail:s,filter:r}){G.replaceChildren(c("strong",{},[t]),
c("span",{},[s||e])),r&&G.append(c("small",{},[`Select to list the rows: ${r.label}`])),document.body.append(G);let i=n.getBoundingClientRect(),o=i.left+(i.width-
G.offsetWidth)/2,a=document.documentElement.clientWidth-G.offsetWidth-te,l=i.top-G.offsetHeight-te;G.style.left=`${scrollX+Math.max(te,Math.min(o,a))}px`,G.style.
top=`${scrollY+(l>=0?l:i.bottom+te)}px`}var Sr=5;function Or({ticks:n},t){let e=n[0]?.at??0,s=(n.at(-1)?.at??0)-e;return s>0?Math.min(Math.max((t-e)/s,0),1):0}function Lt(n,t,e,s=""){let r=e.map(o=>Or(
n,o)),i=`--from: ${100*Math.min(...r)}%; --to: ${100*Math.max(...r)}%`;return c("span",{class:t,style:i},[s])}function Tr(n,{value:t,lower:e,upper:s,text:r}){if(t===
null)return[c("span",{class:"figure absent"},[r])];let i=n.kind==="intervals",o=e!==null&&s===null,a=[e??t,s??(o?1/0:t)];return[i?Lt(n,"dot",[t]):Lt(n,"bar",[0,
t]),a[0]<a[1]?Lt(n,o?"whisker endless":"whisker",a):"",Lt(n,"figure",[0,t],r)]}function Ar(n){return n.split(/(?=_)/).flatMap(t=>[t,c("wbr")])}function Lr(n,t,e){
let s={class:"item",tabindex:e===0?0:-1,"aria-label":[`${t.label}: ${t.text}`,t.detail].filter(Boolean).join(". ")},r=c("span",{class:"track"},Tr(n,t)),i=[c("sp\
an",{class:"name"},Ar(t.label)),r];n.kind==="intervals"&&i.push(c("span",{class:"ends"},[t.ends]));let o=t.filter?c("a",{...s,href:xt({chart:t.filter})},i):c("s\
pan",{...s,role:"img"},i),a=r.querySelector(".dot")??r.querySelector(".figure")??r;for(let l of["pointerenter","focus"])o.addEventListener(l,()=>Ns(a,t));for(let l of[
"pointerleave","blur"])o.addEventListener(l,At);return o}function Ir(n,t){t.key==="Escape"&&At();let e=n.indexOf(t.target),[s,r,i]=[e-1,e+1,n.length-1],a={...{ArrowUp:s,
ArrowLeft:s,ArrowDown:r,ArrowRight:r,Home:0,End:i}}[t.key];a===void 0||t.altKey||(t.preventDefault(),n[a]&&(n[e].tabIndex=-1,n[a].tabIndex=0,n[a].focus()))}function Cr(n){
let t=n.ticks.length-1,e=n.ticks.map(({at:s,text:r},i)=>{let o=i===0||i===t||2*i===t,a=Lt(n,"rule",[s]);return a.classList.toggle("zero",s===0),a.append(c("span",
{class:!o&&"minor"},[r])),a});return c("div",{class:"axis","aria-hidden":!0},e)}function Rs(n){return Math.max(0,...n.map(t=>t.length))}function Ds({items:n}){return Rs(
n.filter(({value:t})=>t!==null).map(({text:t})=>t))}function Pr(n){return n.items.length*Math.max(Ds(n),Sr)}function Fs(n,t){let e=n.items.map((a,l)=>Lr(n,a,l)),
s=c("ul",{},e.map(a=>c("li",{},[a])));s.addEventListener("keydown",a=>Ir(e,a));let r=`--figure-length: ${Ds(n)}`,i=[c("h3",{},[n.title]),t&&c("p",{},[t])],o=n.kind===
"intervals"||n.items.some(({lower:a,upper:l})=>a!==l);return c("figure",{class:`chart ${n.kind} ${o?"figures-apart":""}`,style:r},[c("figcaption",{},i),c("div",
{class:"field"},[Cr(n),s])])}function _s(n,t,e){let s=t.flatMap(({items:a})=>a.map(({label:l})=>l)),r=t.filter(a=>a.kind==="columns"),i=Math.max(0,...r.map(Pr)),
o=`--name-length: ${Rs(s)}; --columns-length: ${i}`;return c("div",{class:n,style:o},e)}function Nr(n){let t=n.every(({note:i})=>i===n[0].note),e=n.map(i=>Fs(i,
t?"":i.note)),s=[4,7,8].includes(n.length)?"fours":"threes",r=_s(`multiples ${s}`,n,e);return t?[r,c("p",{class:"footnote"},[n[0].note])]:[r]}function Ws(n){let t=n.
filter(({kind:r})=>r==="intervals"),e=n.filter(({kind:r})=>r!=="intervals"),s=e.map(r=>Fs(r,r.note));return[...e.length>0?[_s("charts",e,s)]:[],...t.length>0?Nr(
t):[]]}var Rr=16;function Dr({alignment:n,rows:t},e){return`${n[e]==="r"?"number":"words"} ${t.some(({cells:r})=>r[e].length>Rr)?"lengthy":"brief"}`}function js(n,t){let e=n.
head.map((o,a)=>Dr(n,a)),s=n.head.map((o,a)=>c("th",{scope:"col",class:e[a]},[o])),r=n.rows.map(({number:o,cells:[a,...l]})=>{let h=o===null?a:c("a",{href:ys(o)},
[a]);return c("tr",{},[c("th",{scope:"row",class:e[0]},[h]),...l.map((u,d)=>c("td",{class:e[d+1]},[u]))])}),i=[c("thead",{},[c("tr",{},s)]),c("tbody",{},r)];return Yt(
c("table",{},i),t)}var Fr={proven:["\u2713","Proven:"],violated:["\u2715","Violated:"],unknown:["?","Unknown:"]};function _r(n){return n.map(t=>c("p",{},[t]))}function He(n,[t,e],s){
let r=e?c("strong",{},[c("span",{"aria-hidden":!0},[t]),e]):"";return c("div",{class:`callout ${n}`},[c("p",{},[r," ",s])])}function Wr({status:n,text:t}){if(n===
"")return He("",[],t);let[e,s]=Fr[n],r=t.startsWith(s)?t.slice(s.length).trimStart():t;return He(n,[e,s],r)}function jr({id:n,title:t,text:e,charts:s,table:r,verdict:i}){
let o=[..._r(e),i?Wr(i):"",...Ws(s),r?js(r,t):""];return{id:n,title:t,content:o}}function Hr(){let n=["Name","Date","Signature"].map(e=>c("span",{},[e])),t=[j("\
record",k.record),c("div",{id:"signature"},n)];return[{id:"key",title:"How to read the figures",content:[j("key",k.key)]},{id:"record",title:"Record",content:t}]}
function Ur(){let n=k.tiles.map(({label:e,text:s,note:r})=>c("div",{},[c("dt",{},[e]),c("dd",{class:"headline"},[s]),c("dd",{},[r])])),t=k.lead.map(e=>c("li",{},
[e]));return c("section",{id:"findings"},[c("h2",{tabindex:-1},["Findings"]),...k.warnings.map(e=>He("warning",["!","Warning:"],e)),c("dl",{class:"tiles",style:`\
--tiles: ${n.length}`},n),c("ul",{id:"lead"},t)])}function qr({id:n,title:t,content:e},s){let r=c("h2",{tabindex:-1},[c("span",{},[String(s+1)]),t]);return c("s\
ection",{"data-section":n},[r,...e])}function zr(n){let t=n.map(e=>{let s=e.firstElementChild,r=[...s.childNodes].map(o=>o.cloneNode(!0)),i=c("button",{},r);return i.
addEventListener("click",()=>{e.scrollIntoView(),s.focus({preventScroll:!0})}),i});return c("nav",{"aria-label":"Contents"},t)}function Hs(){let n=[...k.sections.
map(jr),...Hr()],t=[Ur(),...n.map(qr)];return c("div",{id:"summary",class:"sheet"},[zr(t),c("article",{},t)])}var D=[],qs=new Map;function qe(){return D.find(({id:n})=>n===Ie())??D[0]}function Ue(){let n=qe();for(let t of D)t.panel.hidden=t!==n,g(`tab-${t.id}`).setAttribute(
"aria-selected",String(t===n)),g(`tab-${t.id}`).tabIndex=t===n?0:-1;At(),n.refresh()}function zs(n){qs.set(Ie(),location.hash||"#tab=summary"),Bt(n),scrollTo(0,
0),Ue()}function Us(n){n!==qe()&&zs(qs.get(n.id)??`#tab=${n.id}`),g(`tab-${n.id}`).focus()}function Vr(n){let t=n.target.closest("a[href^='#']")?.getAttribute("\
href"),e=n.ctrlKey||n.metaKey||n.shiftKey;if(!t||e)return;n.preventDefault(),zs(t);let{panel:s}=qe(),r=s.querySelector(".opener[aria-expanded='true']");(r??s).focus(
{preventScroll:!0}),r?.scrollIntoView({block:"center"})}function Br(n,t){let e={id:`tab-${n.id}`,role:"tab","aria-controls":n.panel.id},s=c("button",e,[n.title]);
return s.addEventListener("click",()=>Us(n)),s.addEventListener("keydown",r=>{let i={ArrowLeft:t-1,ArrowRight:t+1,Home:0,End:-1}[r.key];i===void 0||r.altKey||(r.
preventDefault(),Us(D[(i+D.length)%D.length]))}),s}function Vs(n){let t=g("pictures"),e=new Qt;D.push({id:"summary",title:"Summary",panel:Hs(),refresh:()=>{}},{
id:"rows",title:"All rows",panel:e.element,refresh:()=>e.refresh()});let s=D.map(({panel:i})=>i);for(let i of s)i.addEventListener("click",Vr);t.hidden=!0,p.rows.
length>0&&D.push({id:"fragile",title:"Most fragile",panel:t,refresh:n});for(let{id:i,panel:o}of D)o.setAttribute("role","tabpanel"),o.setAttribute("aria-labelle\
dby",`tab-${i}`),o.tabIndex=-1;let r=c("div",{id:"tabs",role:"tablist","aria-label":"Views"},D.map(Br));t.before(r,...s),addEventListener("popstate",Ue),Ue()}var Bs=24,Kr=160;function Gr(n){return n.split("_").flatMap((t,e)=>e===0?[t]:["_",c("wbr"),t])}function Xr({cells:n,leading:t},e,s){let r=n[e],i=Math.max(...r.split(
`
`).map(a=>a.length)),o=r;if(t===e&&r!==""){let a=e!==s;o=c("mark",{class:a&&"differs",title:a?"This method leads with another feature":"The leading feature"},[r])}
return i>Kr&&(o=c("div",{class:"endless",tabindex:0},[o])),c("td",{class:i>Bs&&"long"},[o])}function Ks({columns:n,values:t,leading:e,agreement:s,notes:r}){let i=[
{title:"Feature",unit:""},{title:"Value",unit:""},...n].map(({title:l,unit:h})=>c("th",{scope:"col"},[l,c("small",{},[h])])),o=p.features.map((l,h)=>c("tr",{},[
c("th",{scope:"row"},Gr(l)),c("td",{class:t[h].length>Bs&&"long"},[t[h]]),...n.map(u=>Xr(u,h,e))])),a=n.map(({summary:l})=>c("td",{},[l]));g("verdict").textContent=
s,g("methods").replaceChildren(c("thead",{},[c("tr",{},i)]),c("tbody",{},o),c("tfoot",{},[c("tr",{},[c("td"),c("td"),...a])])),g("notes").replaceChildren(...gt(
r)),g("in-words").hidden=r.length===0}var ze=[{id:"name",title:"Name",hint:"In the order given",key:(n,t)=>t},{id:"class",title:"Predicted",hint:"The model's class; \xD7 if wrong",key:n=>n.predicted},
{id:"distance",title:"Distance",hint:"To the nearest boundary",key:n=>n.distance},{id:"stays",title:"Stays",hint:"The class's share of the neighbourhood",key:n=>n.
stays},{id:"lead",title:"Leading feature",hint:"The one that most methods put first",key:n=>n.leading}];function Yr({leading:n,support:t}){let e=n===null?"\u2013":
p.features[n];return c("td",{class:"lead",title:e},[c("span",{},[e]),c("small",{},[t])])}function Gs(n,t){let e=t.startsWith("-"),s=ze.find(({id:o})=>o===t.replace(
"-",""))??ze[0],r=ze.map(({id:o,title:a,hint:l})=>c("th",{scope:"col","aria-sort":o===s.id&&(e?"descending":"ascending")},[c("button",{id:`sort-${o}`,"data-sort":o===
t?`-${o}`:o,title:l},[a])])),i=p.rows.map((o,a)=>({row:o,index:a,key:s.key(o,a)??Number.MAX_VALUE})).sort((o,a)=>e?a.key-o.key:o.key-a.key).map(({row:o,index:a})=>{
let l=o.shown!==o.predicted,h=`Wrong: it is really ${p.classes[o.shown].name}`,u=l?[c("span",{class:"wrong",role:"img",title:h},["\xD7"])]:[],d=a===n;return c("\
tr",{"data-row":a,"aria-current":d},[c("th",{scope:"row"},[c("button",{id:`row-${a}`,tabindex:d?0:-1},[o.name])]),c("td",{},[T(o.predicted),...u]),c("td",{},[o.
distanceText]),c("td",{},[o.staysText,c("small",{},[o.staysDoubt])]),Yr(o)])});g("observations").replaceChildren(c("thead",{},[c("tr",{},r)]),c("tbody",{},i))}function Ve(n){
let t=g("list"),e=g(`row-${n}`).closest("tr"),s=e.offsetTop-2*e.offsetHeight,r=e.offsetTop+2*e.offsetHeight-t.clientHeight;t.scrollTop=Math.min(s,Math.max(t.scrollTop,
r))}function H(n,t,e,s=!1){let r=Math.max((t-n)/e,s?1:0),i=10**Math.floor(Math.log10(r)),o=i*([1,2,5].find(l=>l*i>=r)??10),a=Math.floor(Math.log10(Math.max(Math.abs(
n),Math.abs(t),i)/i))+2;return Array.from({length:e+1},(l,h)=>(Math.ceil(n/o)+h)*o).filter(l=>l<=t).map(l=>({share:(l-n)/(t-n),text:O(l,a)}))}function at(n,t){return O(
n,Math.ceil(Math.log10(Math.abs(n)/t+1))+1)}function C(n,t){let e=[...n],s=Math.max(2,Math.floor(t/7.2));return e.length>s?`${e.slice(0,s-1).join("")}\u2026`:n}function Be(n){let t=m("rect",{x:-8,y:-8,width:16,height:16,rx:3});return n?[t,m("text",{y:-14},["Pinned"])]:[t]}var It=class{constructor(t,e,s,r=!1){this.bare=
r,this.picture=t,this.view=e,this.width=s,this.rows=this.ticks(1,Math.min(9,s/55)),this.left=r?0:30+7*Math.max(2,...this.rows.map(({text:i})=>i.length)),this.top=
r?0:6,this.side=r?s:Math.max(s-this.left-12,60),this.height=r?s:this.top+this.side+44,this.shrink=Math.min(1,this.side/520),this.taken=[],this.shownDots=[]}pixel([
t,e]){let[s,r,i]=this.view;return[(t-s)/i*this.side,(1-(e-r)/i)*this.side]}place([t,e]){let[s,r,i]=this.view;return[s+(t-this.left)/this.side*i,r+(1-(e-this.top)/
this.side)*i]}holds(t){return this.pixel(t).every(e=>e>=0&&e<=this.side)}ticks(t,e){let[s,r]=[0,this.view[2]].map(i=>B(this.picture,t,this.view[t]+i));return H(
s,r,e,this.picture.whole[t])}path(t,e){let s="";for(let r of t){for(let i=0;i<r.length;i+=2){let[o,a]=this.pixel([r[i],r[i+1]]);s+=`${i===0?"M":" "}${o.toFixed(
2)} ${a.toFixed(2)}`}e&&(s+="Z")}return s}moveTo(t){return`translate(${this.pixel(t).map(e=>e.toFixed(2))})`}mark([t,e,...s]){let{path:r,attributes:i}=V(e),o=t===
"shap"?` scale(${this.shrink})`:"";return r?v(e,{transform:this.moveTo(s[0])+o,"data-layer":t}):v(e,{d:this.path(s,i.fill!=="none"),"data-layer":t})}dot(t,e,s=[]){
let r=K(this.picture,t);if(!r||!this.holds(r))return[];let i=this.side<350?" scale(0.72)":"",o=[...s,v(p.classes[t.shown].dot)];return t.shown!==t.predicted&&o.
push(v(p.styles.wrong)),[m("g",{...e,transform:this.moveTo(r)+i},o)]}data(){let{picture:t}=this,e=this.side/this.view[2]/p.spacing,s=new Set,r=p.data.map((i,o)=>({
dot:i,level:Number(t.nearness[o]),place:K(t,i)})).sort((i,o)=>o.level-i.level).filter(({place:i})=>{if(!i||!this.holds(i))return!1;if(p.spacing===0)return!0;let o=i.
map(a=>Math.round(a*e)).join();return!s.has(o)&&s.add(o)}).reverse();return this.shownDots=r.map(({dot:i})=>i),r.flatMap(({dot:i,level:o})=>this.dot(i,{"data-la\
yer":"data",opacity:p.opacities[o]}))}pinned(){return p.pinned?this.dot(p.pinned,{class:"pinned","data-layer":"pinned"},Be(!this.bare)):[]}isInOneClass([t,e,s,r]){
let i=[0,.5,1].flatMap(o=>[0,1].map(a=>this.place([this.left+t+o*s,this.top+e+a*r])));return this.picture.areas.some(o=>i.every(a=>mt(o,a)))}label({layer:t,lines:e,
colour:s,size:[r,i],places:o,area:a,clearance:l}){for(let[h,u,d,f,w,b,E]of o){let[y,z]=this.pixel([h,u]),[S,$]=[r/2-d*(r/2+w),i/2+f*(i/2+w)],[R,_]=[y+this.shrink*
b-S,z-this.shrink*E-$];if(!(Math.min(R,_,this.side-R-r,this.side-_-i)>=0&&this.taken.every(([st,qt,Yn,Zn])=>R>=st+Yn||st>=R+r||_>=qt+Zn||qt>=_+i))||a&&!this.isInOneClass(
[R,_,r,i]))continue;this.taken.push([R,_,r,i]);let Se=a?[]:[m("rect",{width:r,height:i,rx:3})],Ut=Math.hypot(d,f),Kn=[w,l/Ut].map(st=>`${S+st*d} ${$-st*f}`),Gn=w*
Ut>15?[m("path",{d:`M${Kn.join(" ")}`,...it("none",s)})]:[],Xn=e.map((st,qt)=>m("text",{x:r/2,y:13+14*qt,...it(s)},[st]));return[m("g",{...{class:a?"label area":
"label","data-layer":t},transform:`translate(${R} ${_})`},[...Se,...Gn,...Xn])]}return[]}labels(t){let e=this.picture.labels.filter(({layer:i})=>!this.bare&&t(i)),
s=this.side/this.view[2]<400/this.picture.view[2],r=new Set(e.map(({layer:i})=>i).filter(Boolean)).size>1;return e.filter(({layer:i,area:o})=>!s||o||i!==""&&!r).
flatMap(i=>this.label(i))}axes(){let{side:t}=this,e=Math.max(...this.ticks(0,9).map(({text:i})=>i.length)),s=this.picture.plane?.titles??this.picture.pair.map(i=>p.
features[i]),r=i=>C(s[i],t);return m("g",{class:"axes"},[m("rect",{width:t,height:t}),...this.ticks(0,Math.max(2,Math.min(9,t/(7*e+24)))).flatMap(({share:i,text:o})=>[
m("path",{d:`M${i*t} ${t}v5`}),m("text",{class:"tick x",x:i*t,y:t+18},[o])]),...this.rows.flatMap(({share:i,text:o})=>[m("path",{d:`M0 ${(1-i)*t}h-5`}),m("text",
{class:"tick y",x:-8,y:(1-i)*t+4},[o])]),m("text",{class:"name x",x:t/2,y:t+38},[r(0)]),m("text",{class:"name y",x:-t/2,y:13-this.left,transform:"rotate(-90)"},
[r(1)])])}draw(t,e){let{picture:s,side:r}=this;this.shownDots=[];let i=d=>d.filter(([f])=>e(f)).map(f=>this.mark(f)),o=s.areas.map((d,f)=>v(p.classes[f].area,{d:this.
path(d,!0),"data-layer":"classes"})),a=e("regions")?rt(s).map(({outline:d})=>d):null,l=a&&v(p.styles.region,{d:this.path(a,!0),"data-layer":"regions"}),h=(e("ot\
hers")?p.rows:[]).flatMap((d,f)=>d===t?[]:this.dot(d,{class:"other","data-row":f},[m("circle",{r:7.5})])),u=m("svg",{width:r,height:r},[...o,...l?[l]:[],...i(s.
ground),...e("data")?this.data():[],...h,...e("pinned")?this.pinned():[],...i(s.marks),...this.labels(e),m("path",{class:"crosshair",d:`M${r/2-9} ${r/2}h18m-9-9\
v18`})]);return this.bare?u:m("svg",{width:this.width,height:this.height,"aria-hidden":!0},[m("g",{transform:`translate(${this.left} ${this.top})`},[u,this.axes()])])}};var Zr=6,Xs=500;function Jr(n){return n.map((s,r)=>({value:s,unit:[" x"," y",""][r]})).filter(({value:s})=>s!==0).map(({value:s,unit:r})=>`${s<0?"\u2212":"+"} ${O(
Math.abs(s),4)}${r}`).join(" ").replace(/^\+ /,"").replace(/^− /,"\u2212")||"0"}function Qr(n,t,e){let s=t.map((a,l)=>{let h=B(n,l,a);return n.whole[l]?O(Math.
round(h),16):at(h,(B(n,l,e)-B(n,l,0))/Xs)}),r=n.pair.map((a,l)=>c("div",{},[c("var",{},["xy"[l]]),` ${p.features[a]} = ${s[l]}`])),[i,o]=s.map((a,l)=>Oe(n,l,Number(
a.replace("\u2212","-"))));return{where:r,point:[i,o]}}function ti(n,{origin:t,directions:[e,s],ranges:r},i,o){let a=ds(n,t,i),l=(B(n,0,o)-B(n,0,0))/Xs,h=e.map(
(f,w)=>({i:w,weight:Math.hypot(f,s[w])})).filter(({weight:f})=>f>0).sort((f,w)=>w.weight-f.weight),u=h.slice(0,Zr).map(({i:f})=>c("div",{},[`${p.features[f]} = ${at(
a[f]??NaN,l*r[f])}`])),d=h.length-u.length;return d>0&&u.push(c("p",{},[`and ${d} more that the plane moves less`])),{where:u,point:i}}function Ys(n,t,e){let{where:s,
point:r}=n.plane?ti(n,n.plane,t,e):Qr(n,t,e),i=d=>n.ground.some(([f,,...w])=>f===d&&mt(w,r)),o=n.areas.findIndex(d=>mt(d,r));if(o<0)return[c("strong",{},["Outsi\
de the computed slice"]),...s];if(i("band")){let d=c("p",{},["The model is curved, and its boundary may lie anywhere in the grey band."]);return[c("strong",{},[
"Not proven here"]),...s,d]}let a=c("strong",{},["Predicted ",T(o)]);if(i("outside"))return[a,...s,c("p",{},["This is outside the features' ranges."])];if(n.plane)
return[a,...s];if(p.live&&n.regions==="")return[a,...s,c("p",{},["The formula is on its way."])];let l=rt(n).find(({outline:d})=>mt([d],r));if(!l)return[a,...s,
c("p",{},["The formula here is left out, to save space."])];let h=l.scores.map((d,f)=>c("tr",{class:f===o&&"winner"},[c("th",{},[p.classes[f].name]),c("td",{},[
Jr(d)])])),u=n.curved?"Scores near here, approximately:":"Scores in this linear region:";return[a,...s,c("p",{},[u]),c("table",{},h)]}function ei(n){let t=0;for(let e=0,
s=n.length-2;e<n.length;s=e,e+=2)t+=n[s]*n[e+1]-n[e]*n[s+1];return Math.abs(t)/2}function Zs(n){let t=rt(n);if(t.length===n.regionCount)return"";if(t.length===0)
return p.live?"":"To save space, this slice has no formulas.";let e=Math.floor(100*t.reduce((r,{outline:i})=>r+ei(i),0));return`To save space, only ${e===0?"les\
s than 1%":`${Math.min(e,99)}%`} of this slice has its formulas, around the instance.`}var si=["show","along","turn","axes","camera","feature"],Ke=p.audit?"stays":"distance",ni=.004,Ct=[-.025,-.025,1.05];function X([n,t,e]){let s=Math.min(Math.max(
e,ni),Ct[2]),r=i=>Math.min(Math.max(i,-s/2),1-s/2);return[r(n),r(t),s]}function Y([n,t,e],s,r=[n+e/2,t+e/2]){let i=X([n,t,e/s])[2]/e;return X([r[0]+(n-r[0])*i,r[1]+
(t-r[1])*i,e*i])}function ri(){return new URLSearchParams((location.hash||document.documentElement.dataset.address||"#").slice(1))}function Ge(){let n=ri(),t=a=>n.
get(a)?.split(",").map(Number)??[],e=p.rows.map(a=>a[Ke]??Number.MAX_VALUE),s=p.rows.findIndex(({name:a})=>a===n.get("select")),[r,i,o]=t("view");return{row:s>=
0?s:e.indexOf(Math.min(...e)),pair:t("pair"),hidden:new Set((n.get("hide")??"regions").split(",").filter(Boolean)),compare:n.has("compare"),sort:n.get("sort")??
Ke,view:Number.isFinite(r+i+o)?X([r,i,o]):null,choices:Object.fromEntries([...n].filter(([a])=>si.includes(a)))}}var M=Ge();function Js(n){let{pair:t,hidden:e,compare:s,
sort:r,view:i,choices:o}=M,a=new URLSearchParams({...n,...o});return t.length>0&&a.set("pair",t.join()),[...e].join()!=="regions"&&a.set("hide",[...e].join()),s&&
a.set("compare","1"),r!==Ke&&a.set("sort",r),i&&a.set("view",i.map(l=>l.toFixed(6)).join()),`#${a.toString().replaceAll("%2C",",")}`}var P=g("readout"),tn=matchMedia("(max-width: 600px), (hover: none)");function Pt(){P.hidden=!0,P.parentElement!==document.body&&document.body.append(P)}function Qs(n,t,e){
return`${Math.max(4,n+t+20>e?n-t-16:n+16)}px`}function en(n,t,[e,s]){P.parentElement!==t&&t.append(P),P.replaceChildren(...n),P.className=tn.matches?"docked":"f\
loating",P.hidden=!1,P.style.left=Qs(e,P.offsetWidth,document.documentElement.clientWidth),P.style.top=Qs(s,P.offsetHeight,innerHeight)}function ee(){tn.matches||
Pt()}addEventListener("scroll",ee);var ii=8,oi=10,se=class{constructor(t,e,s){this.shows=e,this.actions=s,this.plot=void 0,this.drag=null;let r=`${t||"The slice"}. Arrow keys pan, plus and minus \
zoom, and 0 resets.`;this.surface=c("div",{class:"plot",tabindex:0,role:"application","aria-label":r}),this.inset=c("button",{class:"inset",title:"Zoom to this \
close-up",tabindex:-1});let i=c("div",{class:"frame"},[this.surface,this.inset]);this.element=c("figure",{},[...t?[c("figcaption",{},[t])]:[],i]),this.surface.addEventListener(
"pointerdown",o=>this.press(o)),this.surface.addEventListener("pointermove",o=>this.move(o)),this.surface.addEventListener("pointerup",o=>this.release(o)),this.
surface.addEventListener("pointercancel",()=>this.drag=null),this.surface.addEventListener("wheel",o=>this.roll(o),{passive:!1}),this.surface.addEventListener("\
keydown",o=>this.type(o)),this.surface.addEventListener("blur",ee),this.surface.addEventListener("pointerleave",o=>{o.pointerType!=="touch"&&ee()})}draw(t,e,s,r=this.
surface.clientWidth){this.row=t,this.plot=new It(e,s,r),this.drawInset(t,this.plot),this.surface.replaceChildren(this.plot.draw(t,this.shows))}drawInset(t,{picture:e,
view:s,left:r,top:i,side:o,taken:a}){let{closeUp:l,inset:h}=e,u=["nearest","counterfactual","featurewise"].some(this.shows);if(this.inset.hidden=!l||s!==e.view||
!u,!l||this.inset.hidden)return;let d=Math.round(Math.min(Math.max(.28*o,88),160)),[f,w]=[d+8,d+23],[b,E]=[h[0]?o-f-6:6,h[1]?6:o-w-6];a.push([b,E,f,w]),Object.assign(
this.inset.style,{left:`${r+b}px`,top:`${i+E}px`});let y=S=>!["shap","data","others"].includes(S)&&this.shows(S),z=O(s[2]/l[2]*d/o,2);this.inset.replaceChildren(
`Close-up, \xD7${z}`,new It(e,l,d,!0).draw(t,y)),this.inset.onclick=()=>this.actions.look(X(l))}pixelOf(t){let{left:e,top:s}=this.surface.getBoundingClientRect();
return[t.clientX-e,t.clientY-s]}rowAt(t){let{plot:e,row:s}=this;if(!e||!s)return-1;let r=a=>{let l=K(e.picture,a);if(!l||!e.holds(l))return 1/0;let[h,u]=e.pixel(
l);return Math.hypot(h+e.left-t[0],u+e.top-t[1])};if(r(s)<=ii)return p.rows.indexOf(s);if(!this.shows("others"))return-1;let i=p.rows.map(a=>a===s?1/0:r(a)),o=Math.
min(...i);return o<oi?i.lastIndexOf(o):-1}read(t){let{plot:e}=this;if(!e||!t||!e.holds(e.place(t)))return Pt();let s=p.rows[this.rowAt(t)],r=!!s&&s!==this.row;this.
surface.classList.toggle("on-row",r);let i=s?[c("strong",{},[s.headline]),c("p",{},[r?"Click to select it.":"It is selected."])]:Ys(e.picture,e.place(t),e.view[2]),
{left:o,top:a}=this.surface.getBoundingClientRect();en(i,this.element,[o+t[0],a+t[1]])}press(t){!this.plot||t.button!==0||(this.drag={start:this.pixelOf(t),view:this.
plot.view,moved:!1},this.surface.setPointerCapture(t.pointerId))}move(t){let{drag:e,plot:s}=this,r=this.pixelOf(t);if(!e||!s)return this.read(r);let[i,o]=r.map(
(u,d)=>u-e.start[d]);if(e.moved||=Math.hypot(i,o)>4,!e.moved)return;let[a,l,h]=e.view;this.read(null),this.actions.look(X([a-i*h/s.side,l+o*h/s.side,h]))}release(t){
let e=this.drag?.moved===!1;if(this.drag=null,!e)return;let s=this.rowAt(this.pixelOf(t));s>=0&&p.rows[s]!==this.row?this.actions.select(s):this.read(this.pixelOf(
t))}roll(t){let e=this.plot?.place(this.pixelOf(t));if(!e||!this.plot?.holds(e))return;t.preventDefault();let s=t.deltaMode===WheelEvent.DOM_DELTA_PIXEL?t.deltaY:
40*t.deltaY;this.actions.look(Y(this.plot.view,Math.exp(-s/400),e)),this.read(this.pixelOf(t))}type(t){if(!this.plot||t.ctrlKey||t.metaKey||t.altKey)return;let{
view:e}=this.plot,[s,r,i]=e,o=i/(t.shiftKey?100:10),a={ArrowLeft:[s-o,r,i],ArrowRight:[s+o,r,i],ArrowDown:[s,r-o,i],ArrowUp:[s,r+o,i],"+":Y(e,1.5),"=":Y(e,1.5),
"-":Y(e,1/1.5),0:null};t.key==="Escape"&&this.read(null);let l=a[t.key];l!==void 0&&(t.preventDefault(),this.actions.look(l&&X(l)),this.read([this.plot.left+this.
plot.side/2,this.plot.top+this.plot.side/2]))}};var sn=new WeakMap,nn;function ai({layer:n,title:t,text:e,swatch:s},r){let i=c("span",{},[c("strong",{},[t]),e]);if(n==="")return c("li",{},[c("div",{},[c("span"),
zt(s,30),i])]);let o=c("input",{type:"checkbox",id:`show-${n}`,checked:!r});return o.addEventListener("change",()=>nn(n)),c("li",{class:r&&"off"},[c("label",{},
[o,zt(s,30),i])])}function ct(n,t,e){nn=e;let s=g("keys"),r=s.querySelector(":focus")?.id,i=n.map(nt).filter(({layer:o})=>o!=="others"||p.rows.length>1);for(let[
o,a]of i.entries()){let l=JSON.stringify([a,t.has(a.layer)]),h=s.children[o];if(sn.get(h)===l)continue;let u=ai(a,t.has(a.layer));sn.set(u,l),h?h.replaceWith(u):
s.append(u)}for(;s.children.length>i.length;)s.lastElementChild?.remove();r&&document.getElementById(r)?.focus({preventScroll:!0})}function ne(n,t,e){let s=rt(n).
length,r=!p.live&&s<n.regionCount,i=n.keys.map(nt).map(o=>o.layer!=="regions"||!r?o:{...o,text:`${o.text} Only the ${s} nearest are in this file.`});ct(i,t,e)}var bt={slice:{title:"Slice",noun:"slice",axes:0,needs:""},plane:{title:"Telling plane",noun:"telling plane",axes:2,needs:"two numbers with a value"},tour:{title:"\
Tour",noun:"tour",axes:3,needs:"three numbers with a value"},cube:{title:"Cube",noun:"cube",axes:3,needs:"three numbers with a value"},curve:{title:"One feature",
noun:"curve",axes:0,needs:"a feature that can change"},image:{title:"Images",noun:"image",axes:0,needs:"a model that reads images, or --image"}},yt=Object.keys(
bt);function Z(n){return(p.kinds??[]).flatMap(({hasAxis:t},e)=>t&&n.x[e]!==null?[e]:[])}function Xe(){return(p.kinds??[]).flatMap(({hasAxis:n,kind:t},e)=>n||t===
"category"?[e]:[])}function Nt(n,t,e){return t==="slice"?!0:e?t==="image"?!!p.isImage:t==="curve"?Xe().length>0:Z(n).length>=bt[t].axes:t==="curve"?!!n.views?.curves?.
length:t in(n.views??{})}var Ye=n=>Number.isInteger(n)&&n>=0&&n<p.features.length;function vt(n,t){let e=n?n.split(",").map(Number):[];return e.length===t&&e.every(Number.isFinite)?e:void 0}
function Ze({feature:n}){return vt(n,1)?.find(Ye)}function re({axes:n}){let t=vt(n,3);return t?.every(Ye)&&new Set(t).size===3?t:void 0}function ie(n){return n.
map(t=>t.flatMap((e,s)=>e===0?[]:[`${s}_${e}`]).join()).join("*")}function Rt({along:n}){let t=(n??"").split("*").map(e=>{let s=p.features.map(()=>0);for(let[r,
i]of e.split(",").map(o=>o.split("_").map(Number)))Ye(r)&&Number.isFinite(i)&&(s[r]=i);return s});return t.length===2&&t.every(e=>e.some(Boolean))?t:void 0}var ci=500,Je=!1;addEventListener("beforeprint",()=>Je=!0,{capture:!0});addEventListener("afterprint",()=>Je=!1,{capture:!0});function lt(n){return Je?ci:Math.max(
n.clientWidth,200)}function U(n,t,e,s){return c("div",{class:"view",id:`${n}-view`,role:"tabpanel","aria-labelledby":`view-tab-${n}`},[c("div",{class:"controls"},
t),c("div",{class:"view-content"},e),c("p",{class:"waiting"},["Working it out\u2026"]),c("p",{class:"failed"},["The server has not drawn this view for the prese\
nt choices."]),c("p",{class:"hint"},[s])])}function Mt(n,t){let e=c("div",{class:"surface",tabindex:0,role:"application","aria-label":n});return e.addEventListener(
"keydown",s=>{!s.ctrlKey&&!s.metaKey&&!s.altKey&&t(s)&&s.preventDefault()}),e}function J(n,t){let{left:e,top:s}=t.getBoundingClientRect();return[n.clientX-e,n.clientY-
s]}function L(n,t,e,s){let r=c("button",{id:n,"aria-label":s??!1},[t]);return r.addEventListener("click",e),r}function oe(n,t,e){let s=c("select",{id:n,"aria-la\
bel":t});return s.addEventListener("change",()=>e(Number(s.value))),s}function ae(n,t,e){[...n.options].map(({value:s})=>s).join()!==t.join()&&n.replaceChildren(
...t.map(s=>c("option",{value:s},[p.features[s]]))),n.value!==String(e)&&(n.value=String(e))}function Q(n){g("held").textContent=n}function x(n,t,e){return Math.
min(Math.max(n,t),e)}var N=class{constructor(t,e,s){this.name=t,this.element=e,this.refresh=s,this.reply=void 0,this.asked=void 0,this.answered=void 0,this.isWaiting=!1}latest({ask:t,
row:e},s,r=!1){let i={row:e,parameters:JSON.stringify(s)},o=l=>l?.row===e&&l.parameters===i.parameters,a=!r&&this.asked?.parameters!==i.parameters;return t&&!o(
this.asked)&&(!this.isWaiting||a)&&(this.asked=i,this.isWaiting=!0,t(this.name,s).then(l=>this.receive(i,l))),this.element.setAttribute("aria-busy",String(!o(this.
answered))),this.element.classList.toggle("stale",!o(this.answered)&&!(r&&this.isWaiting)),this.element.classList.toggle("empty",!this.reply),this.element.classList.
toggle("unanswered",!this.isWaiting&&!o(this.answered)),this.reply}receive(t,e){t===this.asked&&(this.isWaiting=!1,e&&([this.reply,this.answered]=[e,t]),this.element.
isConnected&&this.refresh())}};function I(n,t){return n.reduce((e,s,r)=>e+s*t[r],0)}function q(n,t,e){return n.map((s,r)=>s+t*e[r])}function ht(n,t,e){return n.map((s,r)=>s+e*(t[r]-s))}function tt(n){
let t=Math.hypot(...n);return t<1e-9?null:n.map(e=>e/t)}var li=30,hi=64;function le([n,t,e]){return[(n%360+360)%360,x(t,-90,90),x(e,1,hi)]}function rn(n){let t=vt(n,3);return t&&le(t)}function Qe(n){return n.map(t=>Number(
t.toFixed(2))).join()}function on(n){let[t,e]=n.map(s=>s*Math.PI/180);return[[Math.cos(t),Math.sin(t),0],[-Math.sin(t)*Math.sin(e),Math.cos(t)*Math.sin(e),Math.
cos(e)],[Math.sin(t)*Math.cos(e),-Math.cos(t)*Math.cos(e),Math.sin(e)]]}function an({instance:n,nearest:t,sides:e}){let s=t&&tt(t.to.map((o,a)=>(o-n[a])*e[a])),
r=[30,60,330,300,120,150,210,240].map(o=>[o,22,1]),i=o=>s?Math.abs(I(on(o)[2],s)+.55):0;return r.reduce((o,a)=>i(a)<i(o)-.02?a:o)}var ce=class{constructor(t,e,s){
this.size=s,this.basis=on(t);let r=(s-2*li)/Math.hypot(...e);this.lengths=e.map(i=>i*r)}project(t){let[e,s,r]=this.basis,i=this.lengths.map((o,a)=>(t[a]-.5)*o);
return[this.size/2+I(e,i),this.size/2-I(s,i),I(r,i)]}place([t,e,s]){let[r,i,o]=this.basis,[a,l]=[t-this.size/2,this.size/2-e];return this.lengths.map((h,u)=>.5+
(a*r[u]+l*i[u]+s*o[u])/h)}};function ts(n){let t=[];for(let e=2;e<n.length;e+=3)t.push(n.slice(e,e+3));return t}function ut(n){return n.every(t=>t>=-1e-6&&t<=1+1e-6)}function cn(n,t){return n.
flatMap((e,s)=>{let r=n[(s+1)%n.length],i=t(e)>=0?[e]:[];return t(e)*t(r)<0&&i.push(ht(e,r,t(e)/(t(e)-t(r)))),i})}function ln(n,t){if(t===1)return n;let e=n.instance.
map(u=>x(u-.5/t,0,1-1/t)),s=u=>u.map((d,f)=>(d-e[f])*t),r=u=>u.map(s),i=u=>u&&{...u,to:s(u.to)},[o,a]=n.window,l=u=>e.map((d,f)=>o[f]+(d+u/t)*(a[f]-o[f])),h=n.facets.
flatMap(u=>{let d=ts(u).map(s);for(let f of[0,1,2])d=cn(d,w=>w[f]),d=cn(d,w=>1-w[f]);return d.length<3?[]:[[u[0],u[1],...d.flat()]]});return{...n,window:[l(0),l(
1)],facets:h,instance:s(n.instance),neighbourhood:n.neighbourhood&&{...n.neighbourhood,box:r(n.neighbourhood.box)},anchor:n.anchor&&r(n.anchor),nearest:i(n.nearest),
counterfactual:i(n.counterfactual)}}var he=[0,1,2],ui=44;function Dt(n,t){return he.map(e=>t[(e-n+3)%3])}function kt(n){return`M${n.map(([t,e])=>`${t.toFixed(2)} ${e.toFixed(2)}`).join(" ")}`}function hn(n,t){
let e=[0,1].flatMap(h=>[0,1].map(u=>[0,1].map(d=>n.project(Dt(t,[d,h,u])).slice(0,2)))),s=q(e[0][1],-1,e[0][0]),[r,i]=tt(s)??[1,0],o=Math.abs(r)<1e-6?Math.sign(
i):Math.sign(r),a=[-i*o,r*o];return{ends:e.reduce((h,u)=>I(u[0],a)>I(h[0],a)+1e-6?u:h),out:a,length:Math.hypot(...s)}}function un({window:[n,t],whole:e},s,r){return H(
n[s],t[s],x(r/34,4,8),e[s])}function pn(n,t){let e=(r,i)=>kt(i.map(o=>t.project(Dt(r,o)))),s=he.map(r=>un(n,r,hn(t,r).length).map(({share:i})=>i));return he.flatMap(
r=>{let i=t.basis[2][r]>0?0:1,o=[0,1,3,2].map(l=>[i,l&1,l>>1]),a=[...s[(r+1)%3].map(l=>[0,1].map(h=>[i,l,h])),...s[(r+2)%3].map(l=>[0,1].map(h=>[i,h,l]))];return[
m("path",{class:"wall",d:`${e(r,o)}Z`}),m("path",{class:"grid",d:a.map(l=>e(r,l)).join("")})]})}function dn(n,t){let e=[];return he.flatMap(s=>{let{ends:r,out:i,
length:o}=hn(t,s);if(o<ui)return[];let a=un(n,s,o),l=y=>Math.abs(i[0])*3.3*y.length+Math.abs(i[1])*6,h=a.flatMap(({share:y,text:z})=>{let S=ht(r[0],r[1],y),[$,R]=q(
S,8+l(z),i),_=3.3*z.length+2;return e.some(([us,Se,Ut])=>Math.abs(us-$)<_+Ut&&Math.abs(Se-R)<12)?[]:(e.push([$,R,_]),[m("path",{d:kt([S,q(S,5,i)])}),m("text",{class:"\
tick",x:$,y:R+4},[z])])}),u=19+2*Math.max(6,...a.map(({text:y})=>l(y))),[d,f]=q(ht(r[0],r[1],.5),u,i).map(y=>x(y,8,t.size-8)),w=Math.atan2(-i[0],i[1])*180/Math.
PI,b=`translate(${d} ${f}) rotate(${w>89.99?-90:w})`,E=C(p.features[n.features[s]],Math.max(1.15*o,130));return h.push(m("path",{d:kt(r)}),m("text",{class:"name",
y:4,transform:b},[E])),[m("g",{class:"axes","data-axis":s},h)]})}var pi=3,fn=48;function es(n){let t=n.map(s=>s.map(r=>x(r,0,1))),e=s=>s.map((r,i)=>t[r][i]);return[0,1,2].flatMap(s=>[0,1,2,3].map(r=>[0,1].map(i=>e(Dt(s,[i,r&1,
r>>1])))))}function mn([n,t]){return[0,1,2].map(e=>Array.from({length:fn+1},(s,r)=>{let i=2*Math.PI*r/fn;return Dt(e,[0,Math.cos(i),Math.sin(i)]).map((a,l)=>n[l]+
(a+1)/2*(t[l]-n[l]))}))}function gn(n,t,e){let s={seen:[],hidden:[],outside:[]};for(let r of n){let i="";for(let o=1;o<r.length;++o){let[a,l]=[r[o-1],r[o]].map(
u=>t.project(u)),h=Math.max(Math.ceil(Math.hypot(l[0]-a[0],l[1]-a[1])/pi),1);for(let u=0;u<h;++u){let[d,f,w]=[0,.5,1].map(y=>ht(a,l,(u+y)/h)),b=e.hides(f)?"hidd\
en":"seen",E=ut(t.place(f))?b:"outside";E!==i&&s[E].push([d]),s[E].at(-1)?.push(w),i=E}}}return{seen:s.seen.map(kt).join(""),hidden:s.hidden.map(kt).join("")}}var di=14,wn=.35,ue=class{constructor(t,e,s){this.cube=t,this.camera=e,this.relief=s}swatch(t){return this.cube.keys.map(nt).filter(s=>s.layer===t).at(-1)?.swatch??
[]}moveTo(t){let[e,s]=this.camera.project(t);return`translate(${e.toFixed(2)} ${s.toFixed(2)})`}lines(t,e){let{seen:s,hidden:r}=gn(t,this.camera,this.relief);return[
m("g",{class:"behind",opacity:wn},[e(r)]),e(s)]}outline(t,e){let[s]=this.swatch(t);return s===void 0?[]:this.lines(e,r=>v(s,{d:r}))}arrow({to:t}){let[,e]=this.swatch(
"nearest"),s=this.outline("nearest",[[this.cube.instance,t]]),[r,i]=q(this.camera.project(t),-1,this.camera.project(this.cube.instance));if(e===void 0||!ut(t)||
Math.hypot(r,i)<1e-6)return s;let o=`${this.moveTo(t)} rotate(${Math.atan2(i,r)*180/Math.PI})`;return[...s,v(e,{d:"M0 0-9 3.6V-3.6Z",transform:o})]}diamond({to:t,
projected:e}){let s=this.lines([[this.cube.instance,t]],r=>m("path",{class:e?"link projected":"link",d:r}));return ut(t)?[...s,this.marker(t,this.swatch("counte\
rfactual"))]:s}marker(t,e){let s=e.map(r=>v(r));return m("g",{transform:this.moveTo(t)},s)}placeOf({x:t}){let[e,s]=this.cube.window;return this.cube.features.map(
(r,i)=>((t[r]??NaN)-e[i])/(s[i]-e[i]))}dot({shown:t,predicted:e},s){return this.marker(s,[p.classes[t].dot,...t===e?[]:[p.styles.wrong]])}data(){let t=new Set;return p.
data.map((e,s)=>({dot:e,level:Number(this.cube.nearness[s]),place:this.placeOf(e)})).filter(({place:e})=>ut(e)).sort((e,s)=>s.level-e.level).filter(({place:e})=>{
let s=e.map(r=>Math.round(r*di)).join();return p.spacing===0||!t.has(s)&&t.add(s)}).map(e=>({...e,pixel:this.camera.project(e.place)})).sort((e,s)=>e.pixel[2]-s.
pixel[2]).map(({dot:e,level:s,place:r,pixel:i})=>{let o=this.dot(e,r);return o.setAttribute("opacity",String(p.opacities[s]*(this.relief.hides(i)?wn:1))),o})}pinned(t){
let e=this.placeOf(t);return ut(e)?[m("g",{class:"pinned",transform:this.moveTo(e)},Be(!0)),this.dot(t,e)]:[]}instance(){let{instance:t}=this.cube,[e,s]=t,r=[[0,
1].map(o=>[o,s,0]),[0,1].map(o=>[e,o,0])];return[...this.lines([[t,[e,s,0]],...r],o=>m("path",{class:"plumb",d:o})),this.marker(t,this.swatch(""))]}draw(t,e){let{
neighbourhood:s,anchor:r,nearest:i,counterfactual:o}=this.cube;return Object.entries({data:()=>this.data(),anchor:()=>r&&this.outline("anchor",es(r)),neighbourhood:()=>s&&
this.outline("neighbourhood",(s.round?mn:es)(s.box)),pinned:()=>e&&this.pinned(e),counterfactual:()=>o&&this.diamond(o),nearest:()=>i&&this.arrow(i),instance:()=>this.
instance()}).flatMap(([l,h])=>{let u=t.has(l)?null:h();return u?[m("g",{"data-layer":l},u)]:[]})}};var fi=1e-4;function mi(n,t){let e=ts(n).map(a=>t.project(a)),s=[0,0,0];for(let[a,l]of e.entries()){let h=e[(a+1)%e.length];s[0]+=(l[1]-h[1])*(l[2]+h[2]),s[1]+=
(l[2]-h[2])*(l[0]+h[0]),s[2]+=(l[0]-h[0])*(l[1]+h[1])}let r=tt(s);if(!r||Math.abs(r[2])<fi)return[];let[i,o]=r[2]<0?[n[0],n[1]]:[n[1],n[0]];return[{corners:e,normal:r.
map(a=>a*Math.sign(r[2])),before:o,behind:i}]}function pt({corners:n,normal:t},e,s){let r=n[0];return r[2]-(t[0]*(e-r[0])+t[1]*(s-r[1]))/t[2]}function gi(n,t){let[
e,s]=[1/0,-1/0];for(let r=0,i=n.length-1;r<n.length;i=r++){let o=n[i],a=n[r];if(o[1]>t==a[1]>t)continue;let l=o[0]+(t-o[1])/(a[1]-o[1])*(a[0]-o[0]);e=Math.min(e,
l),s=Math.max(s,l)}return{left:e,right:s}}var pe=class{constructor(t,e,s){this.side=Math.round(e.size*s),this.density=this.side/e.size,this.faces=t.facets.flatMap(
r=>mi(r,e)),this.front=new Int32Array(this.side**2).fill(-1),this.second=new Int32Array(this.side**2).fill(-1),this.frontDepth=new Float32Array(this.side**2).fill(
-1/0),this.secondDepth=new Float32Array(this.side**2).fill(-1/0);for(let[r,i]of this.faces.entries())this.cover(i,r)}sampleFrom(t){return x(Math.ceil(t*this.density-
.5),0,this.side)}cover(t,e){let{side:s,density:r,front:i,second:o,frontDepth:a,secondDepth:l}=this,h=t.corners.map(f=>f[1]),u=-t.normal[0]/t.normal[2]/r,d=this.
sampleFrom(Math.max(...h));for(let f=this.sampleFrom(Math.min(...h));f<d;++f){let w=(f+.5)/r,{left:b,right:E}=gi(t.corners,w),y=this.sampleFrom(b),z=f*s+this.sampleFrom(
E),S=pt(t,(y+.5)/r,w);for(let $=f*s+y;$<z;++$,S+=u)S>a[$]?(o[$]=i[$],l[$]=a[$],i[$]=e,a[$]=S):S>l[$]&&(o[$]=e,l[$]=S)}}faceAt([t,e]){let[s,r]=[t,e].map(i=>Math.
floor(i*this.density));if(!(Math.min(s,r)<0||Math.max(s,r)>=this.side))return this.faces[this.front[r*this.side+s]]}hides(t){let e=this.faceAt(t);return e!==void 0&&
(pt(e,t[0],t[1])-t[2])*e.normal[2]>.5}};var wi=[-.42,-.66,.62],xn=.16,xi=.94,bi=.55;function yi({normal:n,behind:t},e){let s=Math.max(I(n,wi),0),r=.18+.42*s;return e[t].map(i=>(i+(255-i)*r)*(.74+.26*s))}
function vi(n,t,e,s){return!n||!t||n.behind!==t.behind||I(n.normal,t.normal)<xi?!0:Math.abs(pt(n,e,s)-pt(t,e,s))*Math.min(n.normal[2],t.normal[2])>1}function bn(n,{
side:t,density:e,faces:s,front:r,second:i}){let o=p.classes.map(({dot:u})=>Te(String(V(u).attributes.fill))),a=s.map(u=>yi(u,o)),l=new ImageData(t,t),{data:h}=l;
for(let u=0;u<t*t-t;++u){let d=r[u],f=r[u+1]===d?r[u+t]:r[u+1];if(d<0&&f<0)continue;let w=f!==d&&vi(s[d],s[f],(u%t+.5)/e,(Math.floor(u/t)+.5)/e),b=a[d<0?f:d],E=i[u]<
0?b:a[i[u]];for(let y=0;y<3;++y)h[4*u+y]=w?b[y]*bi:b[y]+(E[y]-b[y])*xn;h[4*u+3]=w||i[u]>=0?255:255*(1-xn)}n.width=n.height=t,n.getContext("2d")?.putImageData(l,
0,0)}var yn={turning:1,resting:2},de=class{drawn;back=m("svg",{"aria-hidden":!0});canvas=c("canvas",{"aria-hidden":!0});front=m("svg",{"aria-hidden":!0});cursor=m("p\
ath",{class:"cube-cursor"});sheets=[this.back,this.canvas,this.front];draw(t,e,s,{hidden:r,pinned:i},o){let a=e[2],l=String([e,s,o]);if(this.drawn?.whole!==t||this.
drawn.sight!==l){let f=this.drawn?.whole===t&&this.drawn.zoom===a?this.drawn.cube:ln(t,a),w=new ce(e,f.sides,s),b=new pe(f,w,o?yn.turning:yn.resting);this.drawn=
{whole:t,zoom:a,cube:f,camera:w,relief:b,sight:l},bn(this.canvas,b)}let{cube:h,camera:u,relief:d}=this.drawn;for(let f of this.sheets)f.setAttribute("style",`wi\
dth:${s}px;height:${s}px`);this.back.replaceChildren(...pn(h,u)),this.front.replaceChildren(...dn(h,u),...new ue(h,u,d).draw(r,i),this.cursor)}showCursor(t){this.
cursor.setAttribute("d",t?`M${t[0]-9} ${t[1]}h18m-9-9v18`:"")}readout([t,e]){let s=this.drawn?.relief.faceAt([t,e]);if(!this.drawn||!s)return null;let{cube:r,camera:i}=this.
drawn,[o,a]=r.window,l=i.place([t,e,pt(s,t,e)]).map((u,d)=>{let f=a[d]-o[d],w=o[d]+u*f,b=r.whole[d]?O(Math.round(10*w)/10,15):at(w,f/i.lengths[d]);return c("spa\
n",{},[`${p.features[r.features[d]]} = ${b}`])});return[c("strong",{},[T(s.before)," in front, ",T(s.behind)," behind"]),c("div",{class:"values-read"},l)]}};var vn="Drag or use the arrow keys to turn the cube; + and \u2212 zoom, and 0 resets. Point at a facet to read it, or move a cross there with Shift and the arrow key\
s.",Mi="A facet has the colour of the class behind it. The marks that it hides are faint.",Mn=.45,kn=7.5,ki=10,Ft=2,fe=class{cube;firstPose=[0,0,1];drag=null;cursor=null;request=0;drawing=new de;constructor(t){
this.context=t,this.surface=Mt(`The cube. ${vn}`,s=>this.press(s)),this.surface.classList.add("cube"),this.surface.append(...this.drawing.sheets),this.listen(),
this.status=c("div",{class:"reading-line",id:"cube-readout",role:"status"}),this.menus=["First","Second","Upright"].map((s,r)=>oe(`cube-axis-${r}`,`${s} feature\
 of the cube`,i=>this.pick(r,i)));let e=c("span",{class:"group"},[L("cube-zoom-in","+",()=>this.turn(0,0,Ft),"Zoom in"),L("cube-zoom-out","\u2212",()=>this.turn(
0,0,1/Ft),"Zoom out"),L("cube-reset","Reset",()=>this.context.choose({camera:void 0}))]);this.stage=c("div",{class:"stage"},[this.surface]),this.element=U("cube",
[...t.ask?this.menus:[],e],[this.stage,this.status],vn),this.source=new N("cube",this.element,()=>this.show(this.context))}show(t){this.context=t;let{ask:e,row:s,
choices:r}=t,i=re(r),o=e?this.source.latest(t,{features:i})?.cube:s.views?.cube;for(let[l,h]of this.menus.entries())ae(h,Z(s),(i??o?.features)?.[l]);if(!o)return;
let a=String(o.features)===String(this.cube?.features)&&this.cube?.nearest;(!e||!a)&&(this.firstPose=an(o)),this.cube=o,this.draw(),this.read(this.cursor),ct(o.
keys,t.hidden,t.toggle),Q(o.held)}pose(){return this.drag?.to??rn(this.context.choices.camera)??this.firstPose}draw(){this.cube&&this.drawing.draw(this.cube,this.
pose(),lt(this.stage),this.context,!!this.drag?.to)}read(t){let e=t===this.cursor?t:null;this.drawing.showCursor(e);let s=e?"No facet is under the cross.":Mi;this.
drawing.drawn?.cube.facets.length===0&&(s="No facet lies in this cube."),this.status.replaceChildren(...(t&&this.drawing.readout(t))??[s])}pick(t,e){let s=re(this.
context.choices)??this.cube?.features??Z(this.context.row).slice(0,3),r=s.map(i=>i===e?s[t]:i);r[t]=e,this.context.choose({axes:r.join()})}turn(t,e,s=1){let[r,i,
o]=this.pose();this.context.choose({camera:Qe(le([r-t,i+e,o*s]))},!0)}listen(){let{surface:t}=this;t.addEventListener("pointerdown",e=>{e.button===0&&(this.drag=
{start:J(e,t),from:this.pose(),to:null},t.setPointerCapture(e.pointerId))}),t.addEventListener("pointermove",e=>this.move(J(e,t))),t.addEventListener("pointerup",
e=>this.release(J(e,t))),t.addEventListener("pointercancel",()=>this.release(null)),t.addEventListener("pointerleave",e=>e.pointerType!=="touch"&&this.read(this.
cursor))}move(t){let{drag:e}=this;if(!e)return this.read(t);let[s,r]=t.map((l,h)=>l-e.start[h]);if(!e.to&&Math.hypot(s,r)<4)return;let[i,o,a]=e.from;e.to=le([i-
s*Mn,o+r*Mn,a]),this.read(null),cancelAnimationFrame(this.request),this.request=requestAnimationFrame(()=>this.draw())}release(t){let e=this.drag?.to;this.drag=
null,e?this.context.choose({camera:Qe(e)}):this.read(t)}moveCursor(t){let e=lt(this.stage),s=this.cursor??[e/2,e/2];this.cursor=t&&s.map((r,i)=>x(r+t[i]*ki,0,e)),
this.read(this.cursor)}press({key:t,shiftKey:e}){let s={ArrowLeft:[-1,0],ArrowRight:[1,0],ArrowUp:[0,-1],ArrowDown:[0,1]}[t],r={"+":Ft,"=":Ft,"-":1/Ft}[t];if(s&&
e)this.moveCursor(s);else if(s)this.turn(s[0]*kn,s[1]*kn);else if(r)this.turn(0,0,r);else if(t==="0")this.context.choose({camera:void 0});else if(t==="Escape")this.
moveCursor(null);else return!1;return!0}};var Et="#1b2430",En=["","7 5","0.1 4.5","9 4.5 0.1 4.5"],$n=n=>`M${-n} 0a${n} ${n} 0 1 0 ${2*n} 0a${n} ${n} 0 1 0 ${-2*n} 0Z`;function me(n,t,e,s){return{path:s,
attributes:{fill:"none",stroke:n,"stroke-width":t,"stroke-dasharray":e||"none"}}}var _t=me(Et,1,"6 4","M-12 0H12"),ss=me(Et,1.2,"1 3.5","M0-9V9"),Wt=me(Et,2,"",
$n(6.5)),ns={path:"M0 0-4.5 7H4.5Z",attributes:{fill:Et,stroke:"none"}};function dt({series:n},t){let e=n[t].class,s=e===null?{path:$n(3.2),attributes:{fill:Et,
stroke:Et}}:V(p.classes[e].dot);return{line:me(String(s.attributes.fill),2.4,En[t%En.length],"M-13 0H13"),dot:s,text:String(s.attributes.stroke)}}function Ei({stretches:n}){
let t=[...new Set(n.map(s=>s[2]))].slice(0,3),e=24/t.length;return t.map((s,r)=>({path:`M${e*r-12} -6h${e}v12h${-e}Z`,attributes:V(p.classes[s].area).attributes}))}
function Sn(n,t){let e=n.form==="categories",s=n.series.map(({name:o},a)=>{let{line:l,dot:h}=dt(n,a);return{title:o,text:"",swatch:[n.form==="line"?l:h]}}),r=n.
own===null?"Its value is missing, so it is not on the curve.":"Its own value.";s.push({title:t,text:r,swatch:[Wt]}),n.cutoffs.length>0&&s.push({title:"Cut-off",
text:"Where the decision changes.",swatch:[_t]}),!e&&n.crossings.length>0&&s.push({title:"Crossing",text:"Where the predicted class changes.",swatch:[ss,ns]});let i=e?
"The colour behind each category.":"The strip under the curve.";return s.push({title:"Predicted class",text:i,swatch:Ei(n)}),s.map(o=>({layer:"",...o}))}var On=[100,1e3],$i=4;function jt({feature:n}){return p.kinds?.[n].kind==="integer"}function Tn({at:n}){return n[n.length-1]-n[0]}function ft(n,t){let{at:e,form:s}=n;
if(s!=="line")return e.reduce((o,a)=>Math.abs(a-t)<Math.abs(o-t)?a:o);let[r,i]=[e[0],e[e.length-1]];return jt(n)?x(Math.round(t),Math.ceil(r),Math.floor(i)):x(Number(
at(t,Tn(n)/On[1]).replace("\u2212","-")),r,i)}function An(n,t,e,s){let{at:r,form:i}=n;if(i==="categories")return r[x(r.indexOf(t)+e,0,r.length-1)];if(i==="point\
s")return(e>0?r:[...r].reverse()).find(a=>e*(a-t)>0)??t;let o=Tn(n)/On[Number(s)];return jt(n)?ft(n,t+e*(s?1:Math.max(o,1))):ft(n,t+e*o)}function rs({at:n,values:t,
form:e,own:s,ownValues:r},i){if(i===s)return r;let o=e==="line"?n.findIndex(l=>l>=i):n.indexOf(i);if(o<0)return[];if(n[o]===i||o===0)return t.map(l=>l[o]);let a=(i-
n[o-1])/(n[o]-n[o-1]);return t.map(l=>l[o-1]+a*(l[o]-l[o-1]))}function is({stretches:n},t){let e=new Set(n.filter(([s,r])=>s<=t&&t<=r).map(s=>s[2]));return e.size===
1?[...e][0]:void 0}function Ln(n,t){let{form:e,names:s,at:r,series:i,limits:o}=n,a=n.crossings.find(w=>w.at===t),l=is(n,t);if(a&&l===void 0)return[c("strong",{},
[a.text])];let h=e==="categories"?s[r.indexOf(t)]??"an unseen category":O(t,10),u=c("strong",{},[`${p.features[n.feature]} = ${h}`,t===n.own?" (as it is)":"",...l===
void 0?[]:[": predicted ",T(l)]]),d=x(3-Math.round(Math.log10(o[1]-o[0])),0,12),f=rs(n,t).map((w,b)=>({height:w,name:i[b].name})).sort((w,b)=>b.height-w.height).
slice(0,$i).map(({height:w,name:b})=>c("span",{},[`${b}: ${w.toFixed(d).replace("-","\u2212")}`]));return[u,c("div",{class:"values-read"},f)]}var F=42,In=10,ge=class{constructor(t,e){this.curve=t,this.width=e,this.pitch=Math.round(x(400/t.at.length,16,34)),this.left=Math.min(.42*e,16+7.2*Math.max(...t.
names.map(s=>[...s].length))),this.wide=e-this.left-8,this.tall=this.pitch*t.at.length,this.cursor=m("rect",{class:"line-cursor",x:1,width:e-8,height:this.pitch,
rx:3})}x(t){let[e,s]=this.curve.limits;return this.left+In+(t-e)/(s-e)*(this.wide-2*In)}valueAt([,t]){let{at:e}=this.curve;return e[x(Math.floor((t-F)/this.pitch),
0,e.length-1)]}showCursor(t){let e=t===null?-1:this.curve.at.indexOf(t);this.cursor.setAttribute("display",e<0?"none":"inline"),this.cursor.setAttribute("y",String(
F+e*this.pitch))}ground(t){let e=is(this.curve,this.curve.at[t]);if(e===void 0)return[];let s=`M${this.left} ${F+t*this.pitch+.5}h${this.wide}v${this.pitch-1}H${this.
left}Z`;return[v(p.classes[e].area,{d:s,"data-class":e})]}marks(t){let{curve:e}=this,s=e.values.map(o=>o[t]),r=o=>`translate(${this.x(o)} ${F+(t+.5)*this.pitch}\
)`,i=s.map((o,a)=>v(dt(e,a).dot,{transform:`${r(o)} scale(1.2)`}));return e.at[t]!==e.own?i:[...i,v(Wt,{transform:r(Math.max(...s)),"data-layer":"instance"})]}axes(){
let{curve:t,left:e,wide:s,tall:r,pitch:i}=this,[o,a]=t.limits;return m("g",{class:"axes"},[...H(o,a,x(s/55,2,6)).flatMap(({share:l,text:h})=>{let u=this.x(o+l*(a-
o));return[m("path",{class:"rule",d:`M${u} ${F}v${r}`}),m("path",{d:`M${u} ${F}v-5`}),m("text",{class:"tick x",x:u,y:F-9},[h])]}),m("rect",{x:e,y:F,width:s,height:r}),
...t.names.map((l,h)=>{let u=t.at[h]===t.own?"tick y own":"tick y";return m("text",{class:u,x:e-8,y:F+(h+.5)*i+4},[C(l,e-8)])}),m("text",{class:"name x",x:e+s/2,
y:14},[C(t.title,s*1.1)])])}draw(){let{at:t,cutoffs:e}=this.curve;return m("svg",{width:this.width,height:F+this.tall+6,"aria-hidden":!0},[...t.flatMap((s,r)=>this.
ground(r)),this.axes(),...e.map(s=>v(_t,{d:`M${this.x(s)} ${F}v${this.tall}`,"data-layer":"cutoff"})),...t.flatMap((s,r)=>this.marks(r)),this.cursor])}};var we=4,Cn=22,Pn=9,Si=4,xe=class{constructor(t,e){this.curve=t,this.width=e,this.tall=Math.round(x(.6*e,220,400)),this.foot=this.tall+Cn,this.rows=H(...t.limits,
6),this.left=30+7*Math.max(2,...this.rows.map(({text:i})=>i.length)),this.wide=e-this.left-18;let s=[t.at[0],t.at[t.at.length-1],t.own??t.at[0]],r=t.form==="poi\
nts"?.5:0;this.lower=Math.min(...s)-r,this.upper=Math.max(...s)+r,this.cursor=m("g",{class:"curve-cursor"})}x(t){return this.left+x((t-this.lower)/(this.upper-this.
lower),0,1)*this.wide}y(t){let[e,s]=this.curve.limits;return this.tall-Pn-(t-e)/(s-e)*(this.tall-2*Pn-we)}upright(t){return`M${this.x(t)} ${we}V${this.foot}`}valueAt([
t]){let{own:e}=this.curve;return e!==null&&Math.abs(this.x(e)-t)<=Si&&this.curve.form==="line"?e:ft(this.curve,this.lower+(t-this.left)/this.wide*(this.upper-this.
lower))}showCursor(t){if(t===null)return this.cursor.replaceChildren();this.cursor.replaceChildren(m("path",{class:"hair",d:this.upright(t)}),...this.dots(t))}dots(t){
return rs(this.curve,t).map((e,s)=>v(dt(this.curve,s).dot,{transform:`translate(${this.x(t)} ${this.y(e)})`}))}axes(){let{curve:t,left:e,wide:s,foot:r,lower:i,upper:o}=this,
a=Math.max(...H(i,o,9).map(({text:h})=>h.length)),l=H(i,o,x(s/(7*a+24),2,10),jt(t));return m("g",{class:"axes"},[...l.flatMap(({share:h,text:u})=>[m("path",{d:`\
M${e+h*s} ${r}v5`}),m("text",{class:"tick x",x:e+h*s,y:r+20},[u])]),...this.rows.flatMap(({share:h,text:u})=>{let d=this.y(t.limits[0]+h*(t.limits[1]-t.limits[0]));
return[m("path",{class:"grid",d:`M${e} ${d}h${s}`}),m("path",{d:`M${e} ${d}h-5`}),m("text",{class:"tick y",x:e-8,y:d+4},[u])]}),m("rect",{x:e,y:we,width:s,height:r-
we}),m("text",{class:"name x",x:e+s/2,y:r+40},[C(p.features[t.feature],s)]),m("text",{class:"name y",x:-r/2,y:13,transform:"rotate(-90)"},[C(t.title,r*1.15)])])}strip(){
return this.curve.stretches.flatMap(([t,e,s])=>{let r=jt(this.curve)&&Number.isInteger(t)&&Number.isInteger(e)?.5:0,[i,o]=[this.x(t-r),this.x(e+r)],{area:a,name:l}=p.
classes[s],h=`M${i} ${this.tall}H${Math.max(o,i+.5)}v${Cn}H${i}Z`,u=C(l,o-i-4),d=o-i>7*[...u].length+4&&(u===l||u.length>4),f=m("text",{class:"stretch",x:(i+o)/
2,y:this.tall+15},[u]);return[v(a,{d:h,"data-class":s}),...d?[f]:[]]})}series(t){let{at:e,values:s,form:r}=this.curve,{line:i,dot:o}=dt(this.curve,t),a=e.map((u,d)=>`${this.
x(u).toFixed(2)} ${this.y(s[t][d]).toFixed(2)}`),l={d:`M${a.join(" ")}`,"data-series":t};if(r==="line")return[v(i,l)];let h=x(this.wide/e.length/7,.45,1.1);return[
v(i,{...l,"stroke-width":1,"stroke-dasharray":"none",opacity:.4}),...a.map(u=>v(o,{transform:`translate(${u}) scale(${h})`}))]}names(){let{at:t,values:e,series:s,
limits:r}=this.curve,i=[];return s.length<2?[]:s.flatMap(({name:o},a)=>{let l=e[a].reduce((b,E,y)=>E>e[a][b]?y:b,0);if(e[a][l]<r[0]+.12*(r[1]-r[0]))return[];let h=C(
o,130),u=3.6*[...h].length+4,d=x(this.x(t[l]),this.left+u+6,this.left+this.wide-u-6),f=this.y(e[a][l]),w=f<30?f+22:f-10;return i.some(([b,E,y])=>Math.abs(b-d)<u+
y&&Math.abs(E-w)<14)?[]:(i.push([d,w,u]),[m("g",{class:"label area"},[m("text",{x:d,y:w,...it(dt(this.curve,a).text)},[h])])])})}cutoffs(){return this.curve.cutoffs.
flatMap(t=>[v(_t,{d:`M${this.left} ${this.y(t)}h${this.wide}`,"data-layer":"cutoff"}),m("text",{class:"cutoff",x:this.left+this.wide-5,y:this.y(t)-5},[`cut-off ${O(
t,6)}`])])}crossings(){return this.curve.crossings.flatMap(({at:t})=>[v(ss,{d:this.upright(t),"data-layer":"crossing"}),v(ns,{transform:`translate(${this.x(t)} ${this.
foot})`})])}own(){let{own:t,ownValues:e}=this.curve;if(t===null)return[];let s=`translate(${this.x(t)} ${this.y(Math.max(...e))})`;return[m("path",{class:"plumb",
d:this.upright(t)}),...this.dots(t),v(Wt,{transform:s,"data-layer":"instance"})]}draw(){return m("svg",{width:this.width,height:this.foot+46,"aria-hidden":!0},[
...this.strip(),this.axes(),...this.crossings(),...this.curve.series.flatMap((t,e)=>this.series(e)),...this.cutoffs(),...this.own(),...this.names(),this.cursor])}};var Nn="Point, tap or use the arrow keys to read the curve (finer with Shift). Page Up and Page Down go from crossing to crossing, and 0 back to the instance.",
be=class{chart;cursor=null;constructor(t){this.context=t,this.menu=oe("curve-feature","The feature",e=>this.context.choose({feature:String(e)})),this.surface=Mt(
`The curve. ${Nn}`,e=>this.press(e)),this.surface.classList.add("curve");for(let e of["pointermove","pointerdown"])this.surface.addEventListener(e,s=>this.read(
this.chart?.valueAt(J(s,this.surface))??null));this.surface.addEventListener("pointerleave",e=>e.pointerType!=="touch"&&this.read(null)),this.substitute=c("p",{
id:"curve-substitute"}),this.status=c("div",{class:"reading-line",id:"curve-readout",role:"status"}),this.crossings=c("ul",{id:"crossings","aria-label":"Crossin\
gs"}),this.element=U("curve",[this.menu],[this.substitute,this.status,this.surface,this.crossings],Nn),this.source=new N("curve",this.element,()=>this.show(this.
context))}show(t){this.context=t;let{ask:e,row:s,choices:r}=t,i=Ze(r),o=s.views?.curves??[],a=e?this.source.latest(t,{feature:i})?.curve:o.find(({feature:d})=>d===
i)??o[0],l=e?Xe():o.map(({feature:d})=>d),h=i!==void 0&&l.includes(i);if(ae(this.menu,l,h?i:a?.feature),!a)return;let u=!e&&i!==void 0&&!h;this.substitute.textContent=
u?`This report holds no curve of ${s.name} along ${p.features[i]}.`:"",this.draw(a),ct(Sn(a,s.name),t.hidden,t.toggle),Q(a.held)}draw(t){t.feature!==this.chart?.
curve.feature&&(this.cursor=null),this.chart=new(t.form==="categories"?ge:xe)(t,lt(this.element)),this.surface.replaceChildren(this.chart.draw());let e=t.crossings.
map(({text:s})=>s);new Set(t.stretches.map(s=>s[2])).size===1&&e.push("The class is the same all along this curve."),this.crossings.replaceChildren(...e.map(s=>c(
"li",{},[s]))),this.read(this.cursor)}read(t){if(!this.chart)return;let{curve:e}=this.chart;this.cursor=t,this.chart.showCursor(t);let s=t??e.own;this.status.replaceChildren(
...s===null?["The instance has no value of this feature."]:Ln(e,s))}press({key:t,shiftKey:e}){if(!this.chart)return!1;let{curve:s}=this.chart,r=this.cursor??s.own??
s.at[0],i=s.crossings.map(({at:h})=>h),[o,a]=[-1,1].map(h=>An(s,r,h,e)),l={ArrowLeft:o,ArrowRight:a,...s.form==="categories"&&{ArrowUp:o,ArrowDown:a},Home:ft(s,
s.at[0]),End:ft(s,s.at[s.at.length-1]),PageDown:i.filter(h=>h<r).at(-1)??r,PageUp:i.find(h=>h>r)??r,0:null,Escape:null};return Object.hasOwn(l,t)?(this.read(l[t]),
!0):!1}};var Oi="Point, tap or use the arrow keys to read one pixel in all the pictures.",Ti=256;function Ai({width:n,height:t},{colours:e,title:s}){let r=Math.ceil(Ti/n),
i=c("canvas",{width:n*r,height:t*r,role:"img","aria-label":s}),o=i.getContext("2d");for(let a=0;a<n*t;++a)o.fillStyle=`#${e.slice(6*a,6*a+6)}`,o.fillRect(a%n*r,
Math.floor(a/n)*r,r,r);return i}function Li({key:n}){let t=n.map(({colour:e,text:s})=>c("li",{},[c("i",{style:`background:${e}`}),s]));return c("ul",{class:"col\
our-key"},t)}var ye=class{constructor(t){this.context=t,this.image=void 0,this.cursor=null,this.grid=Mt("The images. Arrow keys read their pixels.",e=>this.press(
e)),this.grid.classList.add("images"),this.status=c("p",{id:"pixel-readout",role:"status"}),this.element=U("image",[],[this.status,this.grid],Oi),this.source=new N(
"image",this.element,()=>this.show(this.context))}show(t){this.context=t;let e=t.ask?this.source.latest(t,{})?.image:t.row.views?.image;e&&(Q(e.held),e!==this.image&&
(this.image=e,this.grid.replaceChildren(...e.panels.map(s=>this.figure(e,s))),this.read(this.cursor)))}figure(t,e){let s=Ai(t,e),r=i=>{let[o,a]=J(i,s);this.read(
[o/s.clientWidth*t.width,a/s.clientHeight*t.height].map(Math.floor))};return s.addEventListener("pointermove",r),s.addEventListener("pointerdown",r),c("figure",
{},[c("figcaption",{},[e.title]),c("div",{class:"pixels"},[s,c("i",{class:"pixel-cursor"})]),c("p",{class:"pixel-value"}),Li(e),c("p",{},[e.text])])}read(t){if(!this.
image)return;let{width:e,height:s,panels:r}=this.image;this.cursor=t&&[x(t[0],0,e-1),x(t[1],0,s-1)],this.grid.classList.toggle("reading",this.cursor!==null);let[
i,o]=this.cursor??[0,0];this.grid.setAttribute("style",`--columns:${e};--rows:${s};--column:${i};--row:${o}`);let a=r.map(h=>this.cursor?h.values[o*e+i]:"");for(let[
h,u]of this.grid.querySelectorAll(".pixel-value").entries())u.textContent=a[h];if(!this.cursor)return this.status.replaceChildren(`${s} rows of ${e} pixels`);let l=r.
map(({title:h},u)=>`. ${h}: ${a[u]}`).join("");this.status.replaceChildren(`Row ${o+1} of ${s}, column ${i+1} of ${e}`,c("span",{class:"spoken"},[l]))}press({key:t}){
t==="Escape"&&this.read(null);let e={ArrowLeft:[-1,0],ArrowRight:[1,0],ArrowUp:[0,-1],ArrowDown:[0,1]}[t];return e&&this.read(this.cursor?.map((s,r)=>s+e[r])??[
0,0]),e!==void 0}};function os(n,t){for(let e of n){let s=t.reduce((r,i)=>q(r,-I(r,i),i),e);if(Math.hypot(...s)>1e-4)return tt(s)}return null}function Rn(n,t,e,s,r){let i=d=>n[0].
map((f,w)=>+(w===d)),o=n.slice(0,t),a=os([i(e)],o);if(!a)return n;let l=os([n[t],n[1],...r.map(i)],[...o,a]),h=l?x(s/a[e],-1,1):Math.sign(s)||1,u=q(a.map(d=>h*d),
Math.sqrt(1-h*h),l??a);return t===1?[n[0],u]:[u,os([n[1],n[0]],[u])??n[1]]}var Dn=["horizontal","vertical"],Ii=[.05,.01],Ci=12;function Pi(n){return n===0?"0":Math.abs(n).toFixed(2).replace(/^/,n<0?"\u2212":"+")}function Ht([n,t],e){return[
...e].sort((s,r)=>Math.hypot(n[r],t[r])-Math.hypot(n[s],t[s]))}var $t=class{constructor(t,e){this.steer=t,this.turnTo=e,this.features=[],this.directions=[],this.
start=null,this.layout="",this.marked=void 0,this.list=c("div",{class:"mix-list"}),this.count=c("p",{class:"mix-count"}),this.unprinted=c("p",{class:"on-paper"});
let s=["Mix of features","\u2192 Across","\u2191 Up"].map(r=>c("span",{},[r]));this.element=c("div",{id:"mix",role:"group","aria-label":"The axes' mix of featur\
es"},[c("div",{class:"mix-head"},s),this.list,this.count,this.unprinted]),this.list.addEventListener("keydown",r=>this.changeLine(r)),this.list.addEventListener(
"focusin",({target:r})=>this.enter(r.parentElement))}show(t,e,s=[]){this.directions=t,this.element.isConnected||g("legend").prepend(this.element);let r=JSON.stringify(
[e,s]);r!==this.layout&&(this.layout=r,this.features=e,this.list.replaceChildren(...e.map(a=>this.line(a,s.includes(a)))),this.enter(this.list.firstElementChild));
let i=e.filter(a=>t.some(l=>l[a]!==0)),o=Ht(t,i).slice(0,Ci);for(let[a,l]of e.entries()){let h=this.list.children[a];h.classList.toggle("light",!o.includes(l));
for(let u of[0,1])this.showWeight(h.children[u+1],t[u][l])}this.count.textContent=`The plane moves ${i.length} of ${p.features.length} features. Weights and tic\
ks are in units of each feature's range.`,this.unprinted.textContent=i.length>o.length?`These ${o.length} weigh most.`:""}showWeight(t,e){t.setAttribute("style",
`--weight:${e.toFixed(3)}`),t.setAttribute("aria-valuenow",e.toFixed(3)),t.classList.toggle("negative",e<0),t.classList.toggle("zero",e===0),t.children[0].textContent=
Pi(e)}mark(t){if(!(t===this.marked&&this.list.querySelector("[aria-current]"))){this.marked=t;for(let[e,s]of this.features.entries()){let r=this.list.children[e];
if(s!==t){r.removeAttribute("aria-current");continue}r.setAttribute("aria-current","true"),this.list.matches(":hover, :focus-within")||(this.list.scrollTop=r.offsetTop-
this.list.clientHeight/2)}}}line(t,e){let s=p.features[t],r=c(e?"button":"span",{title:e?`Turn to ${s}`:s},[s]);e&&r.addEventListener("click",()=>this.turnTo?.(
t));let i=Dn.map((o,a)=>this.bar(t,a));return c("div",{class:"mix-line","data-feature":t},[r,...i])}bar(t,e){let s={class:"weight",role:this.steer?"slider":"met\
er","aria-label":`${p.features[t]} on the ${Dn[e]} axis`,"aria-valuemin":-1,"aria-valuemax":1},r=c("div",s,[c("span")]);if(!this.steer)return r;let i=a=>{this.start?.
handle!==r&&(this.start={handle:r,directions:this.directions}),this.steer?.(Rn(this.start.directions,e,t,x(a,-1,1),this.features))},o=a=>{let{left:l,width:h}=r.
getBoundingClientRect();i(Math.round(40*((a.clientX-l)/h-.5))/20)};r.addEventListener("blur",()=>this.start=null),r.addEventListener("pointerdown",a=>{a.button===
0&&(r.setPointerCapture(a.pointerId),a.pointerType!=="touch"&&o(a))});for(let a of["pointermove","pointerup"])r.addEventListener(a,l=>r.hasPointerCapture(l.pointerId)&&
o(l));return r.addEventListener("keydown",a=>{let[l,h]=[this.directions[e][t],Ii[Number(a.shiftKey)]],u={ArrowLeft:l-h,ArrowRight:l+h,Home:-1,End:1,0:0}[a.key];
u===void 0||a.ctrlKey||a.metaKey||a.altKey||(a.preventDefault(),i(u))}),r}enter(t){for(let e of this.list.querySelectorAll("button, [role=slider]"))e.setAttribute(
"tabindex",e.parentElement===t?"0":"-1");this.list.tabIndex=this.list.querySelector("[tabindex='0']")?-1:0}changeLine(t){let e=t.target,s=e.closest(".mix-line"),
i={ArrowUp:s?.previousElementSibling,ArrowDown:s?.nextElementSibling}[t.key]?.children[[...s?.children??[]].indexOf(e)];!(i instanceof HTMLElement)||!i.hasAttribute(
"tabindex")||(t.preventDefault(),i.focus())}};var Fn=1.6,St=class{constructor(t){this.context=t,this.picture=void 0,this.view=null,this.panel=t.makePanel(e=>!this.context.hidden.has(e),e=>this.look(e)),this.
element=c("div",{class:"stage"},[this.panel.element]),this.buttons=c("span",{class:"group"},[L("plane-zoom-in","+",()=>this.zoom(Fn),"Zoom in"),L("plane-zoom-ou\
t","\u2212",()=>this.zoom(1/Fn),"Zoom out"),L("plane-fit","Fit",()=>this.look(null)),L("plane-whole","Whole",()=>this.look(Ct))])}show(t,e){String(e.plane?.origin)!==
String(this.picture?.plane?.origin)&&(this.view=null),this.context=t,this.picture=e,this.draw(),ne(e,t.hidden,t.toggle),Q(e.held)}draw(){let{picture:t}=this;t&&
this.panel.draw(this.context.row,t,this.view??t.view,lt(this.element))}look(t){this.view=t,this.draw()}zoom(t){let{plot:e}=this.panel;if(!e)return;let s=K(e.picture,
this.context.row);this.look(Y(e.view,t,s&&e.holds(s)?s:void 0))}};var _n="Point or tap to read the class and the values. Drag or use the arrow keys to pan; + and \u2212 zoom.",Ni=" Drag a bar of the mix, or press \u2190 and \u2192 on it\
, to choose any other plane.",ve=class{constructor(t){this.context=t,this.oblique=new St(t);let e=r=>this.context.choose({along:ie(r)},!0);this.mix=new $t(t.ask&&
e,null),this.reset=L("plane-reset","Towards the nearest boundary",()=>this.context.choose({along:void 0})),this.reset.hidden=!t.ask;let s=t.ask?_n+Ni:_n;this.element=
U("plane",[this.oblique.buttons,this.reset],[this.oblique.element],s),this.source=new N("plane",this.element,()=>this.show(this.context))}show(t){this.context=t;
let{ask:e,row:s,choices:r}=t,i=e?Rt(r):void 0;this.reset.setAttribute("aria-pressed",String(!i));let o=e?this.source.latest(t,{directions:i},!!i)?.picture:s.views?.
plane;if(!o?.plane)return;this.oblique.show(t,o);let a=i??o.plane.directions,l=Z(s).filter(u=>e||a.some(d=>d[u]!==0)),h=i&&this.mix.features.length===l.length;this.
mix.show(a,h?this.mix.features:Ht(a,l))}leave(){this.mix.element.remove()}};var Me=class{constructor(t,e){this.moved=t,this.arrived=e,this.position=0,this.length=0,this.state="still",this.request=0}stop(){cancelAnimationFrame(this.request),
this.state="still"}run(t,e){this.stop(),this.state=t;let s=performance.now(),r=()=>{let i=performance.now();this.request=requestAnimationFrame(r),e(Math.min(i-s,
100)),s=i};this.request=requestAnimationFrame(r)}play(){let t=0;this.run("playing",e=>{if(t-=e,t>0||this.length===0)return;let s=Math.floor(this.position)+1,r=Math.
min(this.position+e/1800,s);r===s&&(t=600),this.position=r%this.length,this.moved()})}glideTo(t){let e=(t-this.position+1.5*this.length)%this.length-this.length/
2,s=Math.max(Math.abs(e),1)/900;this.run("gliding",r=>{if(e=Math.sign(e)*Math.max(Math.abs(e)-s*r,0),this.position=(t-e+this.length)%this.length,e!==0)return this.
moved();this.stop(),this.arrived()})}};var Wn="Play, or drag the slider; on it, Page Up and Page Down go by features. Click a feature in the mix to turn to it.",Ri=" Drag its bars to leave the tour f\
or any plane.",Di=60,jn=matchMedia("(prefers-reduced-motion: reduce)"),ke=class{constructor(t){this.context=t,this.features=[],this.oblique=new St(t),this.player=
new Me(()=>this.frame()!==this.drawnFrame&&this.draw(),()=>this.settle()),this.mix=new $t(t.ask&&(s=>this.steer(s)),s=>this.turnTo(this.features.indexOf(s))),this.
playButton=L("tour-play","Play",()=>this.player.state==="playing"?this.settle():this.play()),this.scrubber=c("input",{id:"tour-position",type:"range",min:0,"ari\
a-label":"Position in the tour"}),this.scrubber.addEventListener("pointerdown",()=>this.player.state!=="still"&&this.settle(!0)),this.scrubber.addEventListener(
"input",()=>{this.player.position=this.scrubber.valueAsNumber/this.framesPerLeg(),this.settle(!0)}),this.scrubber.addEventListener("keydown",s=>this.skip(s)),this.
caption=c("p",{id:"tour-caption"});let e=[this.playButton,this.scrubber,this.oblique.buttons];this.element=U("tour",e,[this.caption,this.oblique.element],t.ask?
Wn+Ri:Wn),this.source=new N("plane",this.element,()=>this.draw()),this.recorded=this.address(),this.player.position=this.chosenPosition(),!t.choices.turn&&!this.
ownPlane()&&!jn.matches&&this.player.play()}address(){return`${this.context.choices.turn} ${this.context.choices.along}`}chosenPosition(){return Math.max(vt(this.
context.choices.turn,1)?.[0]??0,0)}ownPlane(){let{ask:t,choices:e}=this.context;return t&&!e.turn&&this.player.state==="still"?Rt(e):void 0}framesPerLeg(){return this.
context.ask?Di:this.context.row.views?.tour?.framesPerLeg??1}frame(){let t=Math.max(this.features.length,1)*this.framesPerLeg(),e=Math.round(this.player.position*
this.framesPerLeg());return this.features.length>0?e%t:e}show(t){this.context=t,this.address()!==this.recorded&&(this.recorded=this.address(),this.player.stop(),
this.player.position=this.chosenPosition()),this.draw()}picture(t){let{context:e}=this;if(!e.ask)return this.features=e.row.views?.tour?.features??[],e.row.views?.
tour?.frames[this.frame()];let s=t?{directions:t}:{turn:this.frame()/this.framesPerLeg()},r=this.source.latest(e,s,!0);return!this.source.isWaiting&&this.source.
answered!==this.source.asked&&!r&&this.player.stop(),(!t||this.features.length===0)&&(this.features=r?.features??[]),r?.picture}draw(){let t=this.ownPlane(),e=this.
picture(t),{features:s,context:r}=this;if(this.drawnFrame=this.frame(),this.player.length=s.length,this.playButton.textContent=this.player.state==="playing"?"Pa\
use":"Play",!e?.plane)return;this.scrubber.max=String(s.length*this.framesPerLeg()-1),this.scrubber.value=String(this.drawnFrame),this.caption.textContent=t?"A \
plane of your own. Play or the slider leads back to the tour.":this.words(),this.scrubber.setAttribute("aria-valuetext",this.caption.textContent),(e!==this.oblique.
picture||r!==this.oblique.context||this.player.state==="still")&&this.oblique.show(r,e);let i=t??e.plane.directions,[o]=i,a=Z(r.row).filter(l=>!s.includes(l)&&(r.
ask||o[l]!==0));this.mix.show(i,[...s,...Ht([o,o],a)],s),this.mix.mark(t?void 0:s[Math.round(this.player.position)%s.length])}words(){let{features:t}=this,e=Math.
floor(this.frame()/this.framesPerLeg()),[s,r]=[e,e+1].map(o=>p.features[t[o%t.length]]),i=this.frame()%this.framesPerLeg()===0;return`${e+1} of ${t.length}: ${i?
`up is ${s}`:`from ${s} to ${r}`}`}play(){this.player.play(),this.draw()}settle(t=!1){this.player.stop(),this.context.choose({turn:String(Number((this.frame()/this.
framesPerLeg()).toFixed(4)))},t),this.draw()}turnTo(t){if(!jn.matches&&!this.ownPlane())return this.player.glideTo(t);this.player.position=t,this.settle()}steer(t){
this.player.stop(),this.context.choose({along:ie(t),turn:void 0},!0)}skip(t){let e=this.frame()/this.framesPerLeg(),s={PageUp:Math.floor(e)+1,PageDown:Math.ceil(
e)-1}[t.key];s===void 0||this.features.length===0||(t.preventDefault(),this.player.position=(s+this.features.length)%this.features.length,this.settle())}leave(){
this.player.stop(),this.mix.element.remove()}};var Un;function Hn(n){Un({show:n==="slice"?void 0:n}),g(`view-tab-${n}`).focus({preventScroll:!0})}function Fi(n,t,e){let s=c("button",{id:`view-tab-${n}`,role:"\
tab"},[bt[n].title]);return s.addEventListener("click",()=>Hn(n)),s.addEventListener("keydown",r=>{let i={ArrowLeft:t-1,ArrowRight:t+1,Home:0,End:-1}[r.key];i===
void 0||r.altKey||(r.preventDefault(),Hn(e[(i+e.length)%e.length]))}),s}function as(n,t){Un=t.choose;let e=yt.find(i=>i===t.choices.show)??"slice",s=t.ask?[t.row]:
p.rows,r=yt.filter(i=>i===e||s.some(o=>Nt(o,i,t.ask!==null)));if(n.hidden=r.length<2,n.dataset.views!==r.join()){n.dataset.views=r.join();let i={class:"view-tab\
s",role:"tablist","aria-label":"Kinds of picture"};n.replaceChildren(c("div",i,r.map(Fi)))}for(let i of r)g(`view-tab-${i}`).setAttribute("aria-selected",String(
i===e)),g(`view-tab-${i}`).tabIndex=i===e?0:-1}var _i={plane:ve,tour:ke,cube:fe,curve:be,image:ye},qn=12,et=null;function Wi(n,{row:t,ask:e}){let{noun:s,needs:r}=bt[n];if(e)return`${t.name} has no ${s}: that\
 needs ${r}.`;let i=p.rows.filter(a=>Nt(a,n,!1)).map(a=>a.name);if(i.length===0)return`This report holds no ${s}.`;i.length>qn+1&&i.push(`${i.splice(qn).length}\
 more`);let o=new Intl.ListFormat("en-GB").format(i);return`This report holds no ${s} of ${t.name}, only of ${o}. --views N gives it to more rows.`}function cs(){
et?.viewer.leave?.(),et?.viewer.element.remove(),et=null}function zn(n,t){let e=t.choices.show,s=Nt(t.row,e,t.ask!==null);if((et?.name!==e||!s)&&(cs(),g("held").
textContent="",ct([],t.hidden,t.toggle)),!s)return n.replaceChildren(c("p",{class:"absent"},[Wi(e,t)]));et??={name:e,viewer:new _i[e](t)},et.viewer.element.parentElement!==
n&&n.replaceChildren(et.viewer.element),et.viewer.show(t)}var Vn=["nearest","featurewise","neighbourhood","counterfactual","anchor","rule","shap","lime"],Bn={alone:500,compared:228},ji=p.live?"A slice needs two numeric\
 features that have a value.":"This report has no picture of it. The notes below say why.",ls=n=>!M.hidden.has(n);function hs(){let{show:n}=M.choices;return n===
"slice"||!yt.some(t=>t===n)}var Ee=class{row;panels=[];arrangement="";methods=[];isPrinting=!1;constructor(t){this.front=t,this.listen()}get picture(){let t=this.
row?.pictures??[];return t.find(({pair:e})=>e.join()===M.pair.join())??t[0]}show(t,e=!1){this.row=t;let s=(this.picture?.keys??[]).map(nt).filter(({layer:r})=>Vn.
includes(r));(!e||s.length>this.methods.length)&&(this.methods=s),this.refresh()}follow(t){this.row=t,hs()&&this.draw()}refresh(){let{row:t,picture:e}=this;if(!t)
return;let s=document.activeElement?.id,r=hs();Pt(),as(g("view-tabs"),this.context(t)),g("view").hidden=r,g("legend").hidden=r&&!e;for(let i of["controls","pane\
ls","hint"])g(i).hidden=!r||!e;g("formulas").textContent=r&&e&&!p.live?Zs(e):"",r&&(cs(),g("held").textContent=e?.held??ji),r&&e&&(g("compare").setAttribute("ar\
ia-pressed",String(M.compare)),g("close-up").hidden=!e.closeUp,ne(e,M.hidden,i=>this.toggle(i)),this.arrangePanels()),this.draw(),s&&document.getElementById(s)?.
focus({preventScroll:!0})}draw(){let{row:t,picture:e,panels:s}=this;if(!t||g("pictures").hidden)return;if(!hs())return zn(g("view"),this.context(t));if(!e)return;
let r=s.length>1?Bn.compared:Bn.alone,i=this.isPrinting?r:void 0;for(let o of s)o.draw(t,e,M.view??e.view,i)}arrangePanels(){let t=this.methods.filter(({layer:r})=>M.
compare&&ls(r)),e=JSON.stringify(t.map(({layer:r,title:i})=>[r,i]));if(e===this.arrangement)return;this.arrangement=e;let s=r=>this.look(r,!0);this.panels=t.map(
({layer:r,title:i})=>{let o=a=>Vn.includes(a)?a===r:a!=="others"&&ls(a);return this.front.makePanel(i,o,s)}),t.length===0&&(this.panels=[this.front.makePanel("",
ls,s)]),g("panels").className=t.length>1?"compared":"",g("panels").replaceChildren(...this.panels.map(({element:r})=>r))}context(t){return{row:t,choices:M.choices,
choose:(e,s=!1)=>{let r=Object.entries({...M.choices,...e}),i=Object.fromEntries(r.filter(([,o])=>o!==void 0));this.choose({choices:i},s)},hidden:M.hidden,toggle:e=>this.
toggle(e),makePanel:(e,s)=>this.front.makePanel("",e,s),ask:this.front.ask,pinned:p.pinned??null}}choose(t,e=!1){Object.assign(M,t),this.front.record(e),this.refresh()}toggle(t){
let e=new Set(M.hidden);e.delete(t)||e.add(t),this.choose({hidden:e})}look(t,e){M.view=t,this.draw(),this.front.record(e)}zoomedOnInstance(t,e){let s=this.row&&
K(t,this.row),r=s&&this.panels[0].plot?.holds(s);return Y(M.view??t.view,e,r?s:void 0)}listen(){let t={"zoom-in":e=>this.zoomedOnInstance(e,1.6),"zoom-out":e=>this.
zoomedOnInstance(e,.625),"close-up":({closeUp:e})=>e&&X(e),fit:()=>null,whole:()=>Ct};for(let[e,s]of Object.entries(t))g(e).addEventListener("click",()=>this.picture&&
this.look(s(this.picture),!1));g("compare").addEventListener("click",()=>this.choose({compare:!M.compare})),addEventListener("resize",()=>this.draw());for(let e of[
"beforeprint","afterprint"])addEventListener(e,()=>{this.isPrinting=e==="beforeprint",this.draw()})}};var $e=class{stage=new Ee({record:t=>xs(Js({select:p.rows[M.row].name}),t),makePanel:(t,e,s)=>new se(t,e,{look:s,select:r=>this.select(r)}),ask:null});constructor(){
let t=g("pair");t.addEventListener("change",()=>this.choose({pair:t.value.split(",").map(Number),view:null})),g("observations").addEventListener("click",e=>this.
click(e)),g("observations").addEventListener("keydown",e=>this.type(e))}showAddress(){Object.assign(M,Ge()),this.show(),Ve(M.row),this.stage.draw()}show(){let t=document.
activeElement?.id,e=p.rows[M.row];g("headline").textContent=e.headline,g("closeness").textContent=e.verdict,g("proof").textContent=e.proof,Gs(M.row,M.sort),Ks(e),
this.stage.show(e);let s=e.pictures.map(({pair:r})=>c("option",{value:r.join(),selected:r===this.stage.picture?.pair},[r.map(i=>p.features[i]).join(" \xD7 ")]));
g("pair").replaceChildren(...s),t&&document.getElementById(t)?.focus({preventScroll:!0})}choose(t){Object.assign(M,t),this.stage.front.record(!1),this.show()}select(t){
t!==M.row&&(this.choose({row:t,view:null}),Ve(t))}click({target:t}){let e=t.closest("[data-sort], [data-row]"),{sort:s,row:r}=e instanceof HTMLElement?e.dataset:
{};r&&this.select(Number(r)),s&&(this.choose({sort:s}),g("list").scrollTop=0)}type(t){let e=t.target.closest("tbody tr"),s={ArrowDown:e?.nextElementSibling,ArrowUp:e?.
previousElementSibling}[t.key];s instanceof HTMLElement&&(t.preventDefault(),this.select(Number(s.dataset.row)),g(`row-${M.row}`).focus({preventScroll:!0}))}};function Hi(){let n=new $e;if(p.audit)return Vs(()=>n.showAddress());addEventListener("hashchange",()=>n.showAddress()),n.showAddress()}document.title=p.title;g(
"title").textContent=p.title;g("note").textContent=p.note;g("limits").textContent=p.limits??"";g("statuses").replaceChildren(...gt(p.statuses??[]));g("classes").
replaceChildren(...p.classes.map((n,t)=>T(t)));g("omissions").replaceChildren(...p.omissions.map(n=>c("li",{},[n])));g("left-out").hidden=p.omissions.length===0;
Hi();
</script> </body> </html>
)page";
// clang-format on

}  // namespace explore::detail
