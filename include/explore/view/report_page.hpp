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
6px;box-shadow:inset -1px 0 var(--line)}}@media screen and (min-width:1340px){#list{flex:1 1 0;min-height:230px;max-height:none}}#controls{display:flex;flex-wrap:wrap;gap:6px 8px;margin:10px 0 8px;font-size:13px}#controls :is(button,select){height:30px;padding:0 8px;border:1px solid var(--edge);
border-radius:6px;background:var(--paper);white-space:nowrap}#controls button:hover{background:var(--hover)}#controls button[aria-pressed=true]{border-color:var(--accent);
background:var(--accent);color:var(--on-accent)}#compare{margin-left:auto}#pair{flex:1 1 100%;min-width:0;text-overflow:ellipsis}.group{display:flex;gap:3px}#panels{
max-width:max(560px,100vh - 280px);margin:0 auto}#panels.compared{display:grid;grid-template-columns:repeat(auto-fill,minmax(230px,1fr));gap:8px 4px;max-width:none}
figure{min-width:0;margin:0}figcaption{padding-left:30px;font-size:13px;font-weight:700;text-align:center}svg{stroke-linecap:round;stroke-linejoin:round}.plot{overflow:hidden;
cursor:crosshair;touch-action:pan-y pinch-zoom;-webkit-user-select:none;user-select:none}.plot.on-row{cursor:pointer}.plot>svg{display:block;pointer-events:none}
.frame{position:relative}.inset{position:absolute;padding:2px 4px 4px;border:0;border-radius:4px;background:var(--paper);color:var(--soft);font-size:11px;line-height:17px;
text-align:left;white-space:nowrap;cursor:zoom-in}.inset>svg{display:block;outline:1px solid var(--soft)}.label path{stroke-width:.7}.axes :is(rect,path){fill:none;
stroke:var(--soft)}.axes text{fill:var(--ink);font-size:12px;text-anchor:middle}.axes .tick.y{text-anchor:end}.axes .name{font-size:13px}.label{font-size:11.5px;
text-anchor:middle}.label rect{fill:var(--paper);opacity:.88}.label.area text{paint-order:stroke;stroke:var(--paper);stroke-opacity:.6;stroke-width:3;font-weight:700}
.other circle{fill:var(--paper);fill-opacity:.7;stroke:var(--soft)}.pinned rect{fill:var(--paper);stroke:var(--accent);stroke-width:2}.pinned text{paint-order:stroke;
fill:var(--accent);stroke:var(--paper);stroke-width:3;font-size:11.5px;font-weight:700;text-anchor:middle}.plot:focus-visible .crosshair{stroke:var(--accent);stroke-width:2}
#readout{padding:8px 10px;border:1px solid var(--line);border-radius:6px;background:var(--paper);font-size:12.5px}#readout.floating{position:fixed;z-index:3;width:max-content;
max-width:min(380px,100vw - 8px);box-shadow:0 4px 16px var(--shadow);pointer-events:none}#readout.docked{margin:6px 0;background:var(--hover)}#readout :is(th,td){
padding-block:0;border:0;white-space:normal}#readout th{padding-inline:0}#readout table{font-size:12px}#readout td{padding-inline:12px 0}#readout .winner>*{font-weight:700}
#readout var{color:var(--soft)}#classes{display:flex;flex-wrap:wrap;gap:4px 12px;padding-bottom:10px;border-bottom:1px solid var(--line);font-size:12.5px}#classes
.class span{white-space:normal}#keys{padding:0;columns:270px;list-style:none}#keys li{break-inside:avoid}#keys li>*{display:grid;grid-template-columns:14px 30px
minmax(0,1fr);align-items:start;gap:7px;padding:4px 0;color:var(--soft);font-size:12px;line-height:1.3}#keys label{cursor:pointer}#keys input{margin:3px 0 0;accent-color:var(--accent)}
#keys strong{display:block;color:var(--ink);font-size:12.5px}.swatch{flex:none}@page{margin:12mm}@media screen{.on-paper{display:none}}@media print{body{padding:0;background:none;print-color-adjust:exact;-webkit-print-color-adjust:exact}header{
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
var h=JSON.parse(document.getElementById("report")?.textContent??"");function et(e){return typeof e=="number"?h.glyphs[e]:e}function st(e){return typeof e=="num\
ber"?h.keys[e]:e}var zt=new WeakMap;function D(e){let t=zt.get(e);if(t)return t;let s=e.regions,n=0,o=l=>{let d=0;for(let p=0;p<l;++p)d=d*64+s.charCodeAt(n++)-63+
(s[n-1]===">"?30:0);return d},i=new DataView(new ArrayBuffer(4)),r=()=>(i.setUint32(0,o(4)*256),i.getFloat32(0)),c=[];for(;n<s.length;){let l=h.classes.map(()=>[
r(),r(),r()]),d=[];for(;s[n]!==" ";)d.push(o(3)/(64**3-1));++n,c.push({outline:d,scores:l})}return zt.set(e,c),c}function U(e,[t,s]){let n=!1;for(let o of e)for(let i=0,
r=o.length-2;i<o.length;r=i,i+=2){let c=(s-o[i+1])/(o[r+1]-o[i+1]);o[i+1]>s!=o[r+1]>s&&t<o[i]+c*(o[r]-o[i])&&(n=!n)}return n}function F({window:[e,t]},s,n){return e[s]+
n*(t[s]-e[s])}function bt({window:[e,t]},s,n){return(n-e[s])/(t[s]-e[s])}function ze({origin:e,directions:t,ranges:s},n,o){return t[n].reduce((i,r,c)=>r===0?i:i+
r*((o[c]??NaN)-(e[c]??NaN))/s[c],0)}function _(e,t){let{pair:s,plane:n}=e,[o,i]=[0,1].map(r=>bt(e,r,n?ze(n,r,t.x):t.x[s[r]]??NaN));return Number.isNaN(o+i)?null:
[o,i]}function A(e,t){return String(Number(e.toPrecision(Math.min(Math.max(t,1),17)))).replace(/^-/,"\u2212")}var qe=[25,31,40];function qt(e){if(e==="none")return e;let t=[1,3,5].map(l=>parseInt(e.slice(l,l+2),16)),[s,n,o]=t,i=255-Math.max(...t)-Math.min(...t),r=Math.max(
i,255-2*(.3*s+.59*n+.11*o));return`rgb(${qe.map((l,d)=>Math.round(l+Math.min(t[d]+r,255)*(1-l/255))).join()})`}function K(e,t="none"){let s=`--dark-fill:${qt(e)}\
;--dark-stroke:${qt(t)}`;return{class:"painted",fill:e,stroke:t,style:s}}function Ht(e,t,s){for(let[n,o]of Object.entries(t))o!==!1&&e.setAttribute(n,String(o));for(let n of s)e.append(n);return e}function a(e,t={},s=[]){return Ht(document.
createElement(e),t,s)}function g(e,t={},s=[]){return Ht(document.createElementNS("http://www.w3.org/2000/svg",e),t,s)}function u(e){return document.getElementById(
e)}function C(e,t={}){let{path:s,attributes:n}=et(e),o=K(String(n.fill),String(n.stroke));return g("path",{...n,...o,d:s,...t})}function nt(e,t){let s={class:"s\
watch",width:t,height:20,viewBox:`${-t/2} -10 ${t} 20`};return g("svg",{...s,"aria-hidden":!0},e.map(n=>C(n)))}function V(e){return e.map(({title:t,text:s})=>a(
"div",{},[a("dt",{},[t]),a("dd",{},[s])]))}function $(e){let{name:t,area:s,dot:n}=h.classes[e];return a("span",{class:"class",title:t},[nt([s,n],20),a("span",{},
[t])])}var ot=-1/0,X="",Bt=0;function Kt(){X&&history.replaceState(null,"",X),X=""}function it(e){Kt(),ot=-1/0,e!==location.hash&&history.pushState(null,"",e)}function He(e){
if(performance.now()-ot>500){if(e===location.hash)return;it(e)}else X=e,clearTimeout(Bt),Bt=window.setTimeout(Kt,150);ot=performance.now()}function Xt(e,t){t?He(
e):it(e)}addEventListener("popstate",()=>{X="",ot=-1/0});var Be=["number","id","predicted","truth","confidence","confidenceText","distance","distanceText","stays","staysText","groups","flips","reasons","recourse","cos\
t","costText","advice","values"],w=h.audit;function Ke(e){let t={};return Be.forEach((s,n)=>t[s]=e[n]),t}var v=(h.auditRows??[]).map(Ke);function rt({predicted:e,
truth:t}){return t!==null&&t!==e}function j(e){return e!==""&&e!=="?"}function at(e){let t=w.pictured.find(([s])=>s===e)?.[1];return h.rows.find(s=>s.name===t)?.
name}var xt=(h.audit?.sections??[]).flatMap(({charts:e})=>e).flatMap(({items:e})=>e).flatMap(({filter:e})=>e??[]);var z=[50,250,1e3],ct="stays",yt="only-";function Yt(){return new URLSearchParams(location.hash.slice(1))}function vt(){let e=Yt();return(e.get("tab")==="fragil\
e"||e.has("select"))&&h.rows.length>0?"fragile":e.get("tab")==="rows"?"rows":"summary"}function kt(){let e=Yt(),t=n=>e.get(n)?.match(/\d+/g)?.map(Number)??[],s=[
...e].filter(([n])=>n.startsWith(yt)).map(([n,o])=>[n.slice(yt.length),o]);return{search:e.get("search")??"",chart:xt[t("chart")[0]]??null,menus:Object.fromEntries(
s),sort:e.get("sort")??ct,size:z.find(n=>n===t("size")[0])??z[0],page:t("page")[0]??null,open:t("open")}}function q({search:e,chart:t,menus:s={},sort:n,size:o,page:i,
open:r=[]}){let c=new URLSearchParams({tab:"rows"});e&&c.set("search",e),t&&c.set("chart",String(xt.indexOf(t)));for(let[l,d]of Object.entries(s))d!==""&&c.set(
yt+l,d);return n&&n!==ct&&c.set("sort",n),o&&o!==z[0]&&c.set("size",String(o)),i&&c.set("page",String(i)),r.length>0&&c.set("open",r.join()),`#${c.toString().replaceAll(
"%2C",",")}`}function Et(e){return`#${new URLSearchParams({select:e})}`}function Gt(e){let t=at(e);return t===void 0?q({open:[e]}):Et(t)}var Ot={found:"Found",none:"Proven not to exist",unknown:"Not settled"};function St(){return w.regressor?"Value":"Confidence"}function Xe(e){if(!rt(e))return[$(
e.predicted)];let t=h.classes[e.truth].name;return[$(e.predicted)," ",a("small",{class:"flag"},[`\xD7 really ${t}`])]}function Ye({recourse:e,costText:t}){return e===
""?[]:[e==="found"?`Costs ${t}`:Ot[e]]}function Ge(e){return j(e)?a("small",{class:"flag"},[`flips if changed ${e}`]):e==="?"?a("small",{},["may flip"]):""}function Ze(){
return w.groups.map(({name:e,values:t},s)=>({id:`group${s}`,title:e,kind:"words",cell:n=>[n.groups[s]," ",Ge(n.flips[s]??"")],key:n=>t.indexOf(n.groups[s])}))}function Mt(e,t){
return{id:e,title:t,kind:"number",cell:s=>[s[`${e}Text`]],key:s=>s[e]}}function Zt({reasons:e}){return e.length>0?h.features[e[0][0]]:null}function Je({recourse:e,
cost:t}){return{"":null,found:t,unknown:Number.MAX_VALUE,none:1/0}[e]}function Jt(){return[{id:"row",title:"Row",kind:"words",essential:!0,cell:t=>[String(t.number)],
key:t=>t.number},{id:"id",title:"ID",kind:"words",cell:t=>[t.id??""],key:t=>t.id},{id:"class",title:"Predicted",kind:"words",essential:!0,cell:Xe,key:t=>t.predicted},
Mt("confidence",St()),{...Mt("stays","Stays"),essential:!0},{...Mt("distance","Distance"),essential:!0},...Ze(),{id:"reason",title:"Main reason",kind:"words",cell:t=>[
Zt(t)??""],key:Zt},{id:"recourse",title:"Recourse",kind:"words",cell:Ye,key:Je}].filter(({id:t,key:s})=>t==="row"||v.some(n=>s(n)!==null))}function M(e){return e.toLocaleString("en")}function O(e,t){return a("dl",{class:e},V(t.map(([s,n])=>({title:s,text:n}))))}function lt(e,t){let s=a("div",{class:"\
scrolling",role:"group","aria-label":t},[e]),n=()=>{let i=e.offsetWidth<=s.offsetWidth;s.classList.toggle("fits",i),s.tabIndex=i?-1:0},o=new ResizeObserver(()=>requestAnimationFrame(
n));return o.observe(e),o.observe(s),s}function $t(e,t){return a("label",{},[a("span",{},[e]),t])}function Qt(e,t){let s=t.map(n=>a("option",{value:n.id},[n.title]));return a("select",{id:e},s)}var ht=class{constructor(t,s){
let n="Row, ID, value or advice";this.search=a("input",{id:"search",type:"search",placeholder:n,autocomplete:"off"}),this.search.addEventListener("input",()=>s(
{search:this.search.value})),this.menus=t.map(({id:o,title:i,options:r})=>{let c=Qt(`only-${o}`,[{id:"",title:"All"},...r]);return c.addEventListener("change",()=>s(
{menus:this.chosen()})),{id:o,title:i,select:c}}),this.element=a("div",{id:"filters",role:"search"},[$t("Search",this.search),...this.menus.map(({title:o,select:i})=>$t(
o,i))])}chosen(){return Object.fromEntries(this.menus.map(({id:t,select:s})=>[t,s.value]))}show(t){this.search.value!==t.search&&(this.search.value=t.search);for(let{
id:s,select:n}of this.menus)n.value=t.menus[s]??"",n.selectedIndex<0&&(n.value=""),n.classList.toggle("chosen",n.value!=="")}},dt=class{constructor(t){this.page=
1,this.pages=1;let s=n=>t({page:Math.min(Math.max(n,1),this.pages)});this.previous=a("button",{id:"previous-page"},["\u2190 Previous"]),this.previous.addEventListener(
"click",()=>s(this.page-1)),this.next=a("button",{id:"next-page"},["Next \u2192"]),this.next.addEventListener("click",()=>s(this.page+1)),this.number=a("input",
{id:"page-number",type:"number",min:1}),this.number.addEventListener("change",()=>s(Math.trunc(this.number.valueAsNumber)||1)),this.total=a("span"),this.size=Qt(
"page-size",z.map(n=>({id:String(n),title:M(n)}))),this.size.addEventListener("change",()=>t({size:Number(this.size.value)})),this.element=a("nav",{id:"pager","\
aria-label":"Pages"},[this.previous,a("label",{},["Page",this.number,this.total]),this.next,$t("Rows on a page",this.size)])}show(t,s,n){this.page=t,this.pages=
Math.max(1,Math.ceil(n/s)),this.element.hidden=n<=z[0],this.previous.disabled=t===1,this.next.disabled=t===this.pages,this.number.value=String(t),this.number.max=
String(this.pages),this.total.textContent=`of ${M(this.pages)}`,this.size.value=String(s)}};function Qe(){return h.classes.map(({name:e},t)=>({id:String(t),title:e,keeps:s=>s.predicted===t}))}function ts(){return w.labelled?[{id:"wrong",title:"Wrong",keeps:rt},
{id:"right",title:"Right",keeps:e=>e.truth===e.predicted}]:[]}function es(){return w.groups.map(({name:e,values:t},s)=>({id:`group${s}`,title:e,options:t.map((n,o)=>({
id:String(o),title:n,keeps:i=>i.groups[s]===n}))}))}function ss(){let e=w.groups.flatMap(({name:t,isInput:s},n)=>s?{id:String(n),title:t,keeps:o=>j(o.flips[n]??
"")}:[]);return e.length>1&&e.push({id:"any",title:"Any of these",keeps:t=>t.flips.some(j)}),v.some(t=>t.flips.includes("?"))&&e.push({id:"unknown",title:"Not s\
ettled",keeps:t=>t.flips.includes("?")}),e}function ns(){return v.every(e=>e.recourse==="")?[]:Object.entries(Ot).map(([e,t])=>({id:e,title:t,keeps:s=>s.recourse===
e}))}function te(){return[{id:"class",title:"Predicted",options:Qe()},{id:"outcome",title:"Right or wrong",options:ts()},...es(),{id:"flip",title:"Flipped by",options:ss()},
{id:"recourse",title:"Recourse",options:ns()}].filter(({options:t})=>t.length>0)}var ee=new Map;function Tt(e){return e.toLowerCase().replaceAll("\u2212","-")}function os(e){let t=ee.get(e);return t===void 0&&(t=Tt([e.number,...e.groups,...Object.
values(e.values),e.advice].join(`
`)),ee.set(e,t)),t}function is(e,t){for(let s=e.indexOf(t);s>=0;s=e.indexOf(t,s+1))if(s===0||!/[a-z\d]/.test(e[s-1]))return!0;return!1}function se(e,t){let s=Tt(
t.trim());if(s==="")return e;let n=s.split(/\s+/),o=[],i=[];for(let r of e){let c=Tt(r.id??"");[c,String(r.number),`row ${r.number}`].includes(s)?o.push(r):n.every(
l=>c.includes(l)||is(os(r),l))&&i.push(r)}return o.concat(i)}var rs=new Intl.Collator("en",{numeric:!0}),ne=new Map;function Lt(e,t,s=!1){if(e===t)return 0;if(e===null)return 1;if(t===null)return-1;let n=typeof e=="string"?
rs.compare(e,String(t)):e-Number(t);return s?-n:n}function as({column:e,falling:t}){let s=`${e.id} ${t}`,n=ne.get(s);return n||(n=v.map(o=>({row:o,key:e.key(o)})).
sort((o,i)=>Lt(o.key,i.key,t)||Lt(o.row.stays,i.row.stays)||Lt(o.row.distance,i.row.distance)).map(({row:o})=>o),ne.set(s,n)),n}function oe({label:e,group:t,within:s,
stays:n,reason:o,recourse:i}){return{label:e,keeps:c=>(t===void 0||c.groups[t[0]]===t[1])&&(s===void 0||c.distance!==null&&c.distance<=s)&&(n===void 0||c.stays!==
null&&n[0]<=c.stays&&c.stays<n[1])&&(o===void 0||c.reasons[0]?.[0]===o)&&(i===void 0||c.recourse===i)}}function ie(e,t,s){let n=as(s).filter(o=>e.every(({keeps:i})=>i(
o)));return se(n,t)}function Y(e,t,s){return a("div",{class:e},[a("h3",{},[t]),...s])}function At(e){return a("p",{class:"footnote"},[e])}function cs(e){let t=Object.entries(e.values),
s=O("facts",t.map(([i,r])=>[h.features[Number(i)],r])),n=t.length<h.features.length,o=`These ${t.length} of the ${h.features.length} features matter most to thi\
s row.`;return Y("values","Values",[s,n?At(o):""])}function ls({id:e,confidenceText:t}){let s=[[St(),t]];return e!==null&&s.unshift(["ID",e]),Y("decision","Deci\
sion",[O("facts",s)])}function hs(e){if(e.reasons.length===0)return"";let t=O("facts",e.reasons.map(([s,n])=>[h.features[s],n]));return Y("reasons","Reasons, th\
e main one first",[t,At(w.effects)])}function ds(e){return j(e)?`Flips if changed ${e}`:e==="?"?"Not settled":"No change flips it"}function us(e){let t=w.groups.
map(({name:n,isInput:o},i)=>[`${n}: ${e.groups[i]}`,o?ds(e.flips[i]):"No input has this name"]);if(t.length===0)return"";let s=O("facts",t);return Y("flips","Ch\
anging a group feature alone",[s])}function ps({recourse:e,advice:t,costText:s}){if(e==="")return"";let n={found:`Its cost is ${s}.`,none:"It is proven not to e\
xist.",unknown:"None was found, nor a proof that there is none."}[e],i=(e==="found"?[t,n]:[t||n]).map(r=>a("p",{},[r]));return Y("recourse","Recourse",[...i,At(
w.limits)])}function re(e){let t=at(e.number),s=t===void 0?"":a("a",{href:Et(t)},["See this row's picture"]),n=a("div",{class:"findings"},[ls(e),hs(e),ps(e),us(
e),s]);return a("div",{class:"detail"},[n,cs(e)])}function ae({kind:e,essential:t}){return t?e:`${e} optional`}function ce(e,t,s){let n=e.map(o=>{let i=o===t.column,r=a("button",{id:`order-${o.id}`},[o.title]);
r.addEventListener("click",()=>s(i&&!t.falling?`-${o.id}`:o.id));let c=t.falling?"descending":"ascending";return a("th",{scope:"col",class:ae(o),"aria-sort":i&&
c},[r])});return a("thead",{},[a("tr",{},n)])}function le([e,...t],s,n,o){let i=a("button",{id:`open-${s.number}`,class:"opener"},e.cell(s)),r=a("tr",{class:"li\
ne"},[a("th",{scope:"row"},[i]),...t.map(d=>a("td",{class:ae(d)},d.cell(s)))]),c=a("tbody",{},[r]),l=d=>{i.setAttribute("aria-expanded",String(d)),c.classList.toggle(
"open",d),r.nextElementSibling?.remove(),d&&r.after(a("tr",{},[a("td",{colspan:t.length+1},[re(s)])]))};return l(n),r.addEventListener("click",({target:d})=>{if(d!==
i&&getSelection()?.isCollapsed===!1)return;let p=!c.classList.contains("open");l(p),o(p)}),c}function fs(e){let t=`${M(v.length)} ${v.length===1?"row":"rows"}`;return e===v.length?t:`${M(e)} of ${t}`}function ms(e,t,s,{column:n,falling:o}){let i=[`Sorte\
d by ${n.title}, ${o?"falling":"rising"}.`];return t<s&&i.push(`This printout lists places ${M(e+1)} to ${M(e+t)} in that order,`,`and leaves out the other ${M(
s-t)}.`),s<v.length&&i.push(`The filters leave out ${M(v.length-s)}.`),i.join(" ")}function gs({page:e,size:t,open:s},n){let o=e??Math.floor(n.findIndex(({number:i})=>i===
s[0])/t)+1;return Math.max(1,Math.min(o,Math.ceil(n.length/t)))}var ut=class{constructor(){this.query=kt(),this.columns=Jt(),this.menus=te(),this.filters=new ht(
this.menus,s=>this.change(s)),this.pager=new dt(s=>this.turn(s)),this.count=a("h2",{id:"matches",tabindex:-1,"aria-live":"polite"}),this.chips=a("div",{id:"chip\
s"}),this.printNote=a("p",{id:"print-note"}),this.table=a("table",{id:"audit-rows"}),this.nothing=a("p",{id:"no-match"},["No row matches. Remove a filter, or sh\
orten the search."]);let t=this.columns.some(({id:s})=>s==="recourse");this.element=a("div",{id:"all-rows",class:"sheet"},[this.filters.element,a("div",{id:"sel\
ection"},[this.count,this.chips]),this.printNote,t?a("p",{id:"recourse-limits",class:"footnote"},[w.limits]):"",lt(this.table,"Rows"),this.nothing,this.pager.element,
O("key",w.key)])}refresh(){this.query=kt(),this.show()}change(t){let s=!!(t.search&&this.query.search);this.query={...this.query,page:null,open:[],...t},history[s?
"replaceState":"pushState"](null,"",q(this.query)),this.show()}turn(t){this.change(t),this.count.focus({preventScroll:!0}),this.element.scrollIntoView()}recordOpen(t,s){
let n=this.query.open.filter(o=>o!==t);this.query={...this.query,page:this.pager.page,open:s?[...n,t]:n},history.replaceState(null,"",q(this.query))}order(){let{
sort:t}=this.query,s=o=>this.columns.find(({id:i})=>i===o);return{column:s(t.replace(/^-/,""))??s(ct)??this.columns[0],falling:t.startsWith("-")}}conditions(){let{
chart:t,menus:s}=this.query,n=this.menus.flatMap(({id:o,title:i,options:r})=>{let c=r.find(l=>l.id===s[o]);return c?{label:`${i}: ${c.title}`,keeps:c.keeps,removal:{
menus:{...s,[o]:""}}}:[]});return t?[{...oe(t),removal:{chart:null}},...n]:n}drawChip({label:t,removal:s}){let n=a("button",{class:"chip","aria-label":`Remove t\
he filter ${t}`},[t]);return n.addEventListener("click",()=>{this.change(s),this.count.focus({preventScroll:!0})}),n}showTable(t,s){let n=this.table.contains(document.
activeElement)?document.activeElement?.id:"",o=t.map(r=>le(this.columns,r,this.query.open.includes(r.number),c=>this.recordOpen(r.number,c))),i=ce(this.columns,
s,r=>this.change({sort:r}));this.table.replaceChildren(i,...o),n&&document.getElementById(n)?.focus({preventScroll:!0})}show(){let{search:t,size:s}=this.query,n=this.
conditions(),o=this.order(),i=ie(n,t,o),r=gs(this.query,i),c=(r-1)*s,l=i.slice(c,c+s),d=t.trim()?[{label:`Search: ${t}`,removal:{search:""}}]:[];this.filters.show(
this.query),this.count.textContent=fs(i.length),this.chips.replaceChildren(...[...n,...d].map(p=>this.drawChip(p))),this.printNote.textContent=ms(c,l.length,i.length,
o),this.showTable(l,o),this.nothing.hidden=i.length>0,this.pager.show(r,s,i.length)}};var pt=8,T=a("div",{id:"tip","aria-hidden":!0});function G(){T.remove()}function he(e,{label:t,text:s,detail:n,filter:o}){T.replaceChildren(a("strong",{},[t]),a(
"span",{},[n||s])),o&&T.append(a("small",{},[`Select to list the rows: ${o.label}`])),document.body.append(T);let i=e.getBoundingClientRect(),r=i.left+(i.width-
T.offsetWidth)/2,c=document.documentElement.clientWidth-T.offsetWidth-pt,l=i.top-T.offsetHeight-pt;T.style.left=`${scrollX+Math.max(pt,Math.min(r,c))}px`,T.style.
top=`${scrollY+(l>=0?l:i.bottom+pt)}px`}var ws=5;function bs({ticks:e},t){let s=e[0]?.at??0,n=(e.at(-1)?.at??0)-s;return n>0?Math.min(Math.max((t-s)/n,0),1):0}function Z(e,t,s,n=""){let o=s.map(r=>bs(
e,r)),i=`--from: ${100*Math.min(...o)}%; --to: ${100*Math.max(...o)}%`;return a("span",{class:t,style:i},[n])}function xs(e,{value:t,lower:s,upper:n,text:o}){if(t===
null)return[a("span",{class:"figure absent"},[o])];let i=e.kind==="intervals",r=s!==null&&n===null,c=[s??t,n??(r?1/0:t)];return[i?Z(e,"dot",[t]):Z(e,"bar",[0,t]),
c[0]<c[1]?Z(e,r?"whisker endless":"whisker",c):"",Z(e,"figure",[0,t],o)]}function ys(e){return e.split(/(?=_)/).flatMap(t=>[t,a("wbr")])}function vs(e,t,s){let n={
class:"item",tabindex:s===0?0:-1,"aria-label":[`${t.label}: ${t.text}`,t.detail].filter(Boolean).join(". ")},o=a("span",{class:"track"},xs(e,t)),i=[a("span",{class:"\
name"},ys(t.label)),o];e.kind==="intervals"&&i.push(a("span",{class:"ends"},[t.ends]));let r=t.filter?a("a",{...n,href:q({chart:t.filter})},i):a("span",{...n,role:"\
img"},i),c=o.querySelector(".dot")??o.querySelector(".figure")??o;for(let l of["pointerenter","focus"])r.addEventListener(l,()=>he(c,t));for(let l of["pointerle\
ave","blur"])r.addEventListener(l,G);return r}function ks(e,t){t.key==="Escape"&&G();let s=e.indexOf(t.target),[n,o,i]=[s-1,s+1,e.length-1],c={...{ArrowUp:n,ArrowLeft:n,
ArrowDown:o,ArrowRight:o,Home:0,End:i}}[t.key];c===void 0||t.altKey||(t.preventDefault(),e[c]&&(e[s].tabIndex=-1,e[c].tabIndex=0,e[c].focus()))}function Es(e){let t=e.
ticks.length-1,s=e.ticks.map(({at:n,text:o},i)=>{let r=i===0||i===t||2*i===t,c=Z(e,"rule",[n]);return c.classList.toggle("zero",n===0),c.append(a("span",{class:!r&&
"minor"},[o])),c});return a("div",{class:"axis","aria-hidden":!0},s)}function de(e){return Math.max(0,...e.map(t=>t.length))}function ue({items:e}){return de(e.
filter(({value:t})=>t!==null).map(({text:t})=>t))}function Ms(e){return e.items.length*Math.max(ue(e),ws)}function pe(e,t){let s=e.items.map((c,l)=>vs(e,c,l)),n=a(
"ul",{},s.map(c=>a("li",{},[c])));n.addEventListener("keydown",c=>ks(s,c));let o=`--figure-length: ${ue(e)}`,i=[a("h3",{},[e.title]),t&&a("p",{},[t])],r=e.kind===
"intervals"||e.items.some(({lower:c,upper:l})=>c!==l);return a("figure",{class:`chart ${e.kind} ${r?"figures-apart":""}`,style:o},[a("figcaption",{},i),a("div",
{class:"field"},[Es(e),n])])}function fe(e,t,s){let n=t.flatMap(({items:c})=>c.map(({label:l})=>l)),o=t.filter(c=>c.kind==="columns"),i=Math.max(0,...o.map(Ms)),
r=`--name-length: ${de(n)}; --columns-length: ${i}`;return a("div",{class:e,style:r},s)}function Os(e){let t=e.every(({note:i})=>i===e[0].note),s=e.map(i=>pe(i,
t?"":i.note)),n=[4,7,8].includes(e.length)?"fours":"threes",o=fe(`multiples ${n}`,e,s);return t?[o,a("p",{class:"footnote"},[e[0].note])]:[o]}function me(e){let t=e.
filter(({kind:o})=>o==="intervals"),s=e.filter(({kind:o})=>o!=="intervals"),n=s.map(o=>pe(o,o.note));return[...s.length>0?[fe("charts",s,n)]:[],...t.length>0?Os(
t):[]]}var Ss=16;function $s({alignment:e,rows:t},s){return`${e[s]==="r"?"number":"words"} ${t.some(({cells:o})=>o[s].length>Ss)?"lengthy":"brief"}`}function ge(e,t){let s=e.
head.map((r,c)=>$s(e,c)),n=e.head.map((r,c)=>a("th",{scope:"col",class:s[c]},[r])),o=e.rows.map(({number:r,cells:[c,...l]})=>{let d=r===null?c:a("a",{href:Gt(r)},
[c]);return a("tr",{},[a("th",{scope:"row",class:s[0]},[d]),...l.map((p,f)=>a("td",{class:s[f+1]},[p]))])}),i=[a("thead",{},[a("tr",{},n)]),a("tbody",{},o)];return lt(
a("table",{},i),t)}var Ts={proven:["\u2713","Proven:"],violated:["\u2715","Violated:"],unknown:["?","Unknown:"]};function Ls(e){return e.map(t=>a("p",{},[t]))}function Ct(e,[t,s],n){
let o=s?a("strong",{},[a("span",{"aria-hidden":!0},[t]),s]):"";return a("div",{class:`callout ${e}`},[a("p",{},[o," ",n])])}function As({status:e,text:t}){if(e===
"")return Ct("",[],t);let[s,n]=Ts[e],o=t.startsWith(n)?t.slice(n.length).trimStart():t;return Ct(e,[s,n],o)}function Cs({id:e,title:t,text:s,charts:n,table:o,verdict:i}){
let r=[...Ls(s),i?As(i):"",...me(n),o?ge(o,t):""];return{id:e,title:t,content:r}}function Is(){let e=["Name","Date","Signature"].map(s=>a("span",{},[s])),t=[O("\
record",w.record),a("div",{id:"signature"},e)];return[{id:"key",title:"How to read the figures",content:[O("key",w.key)]},{id:"record",title:"Record",content:t}]}
function Ns(){let e=w.tiles.map(({label:s,text:n,note:o})=>a("div",{},[a("dt",{},[s]),a("dd",{class:"headline"},[n]),a("dd",{},[o])])),t=w.lead.map(s=>a("li",{},
[s]));return a("section",{id:"findings"},[a("h2",{tabindex:-1},["Findings"]),...w.warnings.map(s=>Ct("warning",["!","Warning:"],s)),a("dl",{class:"tiles",style:`\
--tiles: ${e.length}`},e),a("ul",{id:"lead"},t)])}function Rs({id:e,title:t,content:s},n){let o=a("h2",{tabindex:-1},[a("span",{},[String(n+1)]),t]);return a("s\
ection",{"data-section":e},[o,...s])}function Ps(e){let t=e.map(s=>{let n=s.firstElementChild,o=[...n.childNodes].map(r=>r.cloneNode(!0)),i=a("button",{},o);return i.
addEventListener("click",()=>{s.scrollIntoView(),n.focus({preventScroll:!0})}),i});return a("nav",{"aria-label":"Contents"},t)}function we(){let e=[...w.sections.
map(Cs),...Is()],t=[Ns(),...e.map(Rs)];return a("div",{id:"summary",class:"sheet"},[Ps(t),a("article",{},t)])}var E=[],xe=new Map;function Nt(){return E.find(({id:e})=>e===vt())??E[0]}function It(){let e=Nt();for(let t of E)t.panel.hidden=t!==e,u(`tab-${t.id}`).setAttribute(
"aria-selected",String(t===e)),u(`tab-${t.id}`).tabIndex=t===e?0:-1;G(),e.refresh()}function ye(e){xe.set(vt(),location.hash||"#tab=summary"),it(e),scrollTo(0,0),
It()}function be(e){e!==Nt()&&ye(xe.get(e.id)??`#tab=${e.id}`),u(`tab-${e.id}`).focus()}function Ds(e){let t=e.target.closest("a[href^='#']")?.getAttribute("hre\
f"),s=e.ctrlKey||e.metaKey||e.shiftKey;if(!t||s)return;e.preventDefault(),ye(t);let{panel:n}=Nt(),o=n.querySelector(".opener[aria-expanded='true']");(o??n).focus(
{preventScroll:!0}),o?.scrollIntoView({block:"center"})}function _s(e,t){let s={id:`tab-${e.id}`,role:"tab","aria-controls":e.panel.id},n=a("button",s,[e.title]);
return n.addEventListener("click",()=>be(e)),n.addEventListener("keydown",o=>{let i={ArrowLeft:t-1,ArrowRight:t+1,Home:0,End:-1}[o.key];i===void 0||o.altKey||(o.
preventDefault(),be(E[(i+E.length)%E.length]))}),n}function ve(e){let t=u("pictures"),s=new ut;E.push({id:"summary",title:"Summary",panel:we(),refresh:()=>{}},{
id:"rows",title:"All rows",panel:s.element,refresh:()=>s.refresh()});let n=E.map(({panel:i})=>i);for(let i of n)i.addEventListener("click",Ds);t.hidden=!0,h.rows.
length>0&&E.push({id:"fragile",title:"Most fragile",panel:t,refresh:e});for(let{id:i,panel:r}of E)r.setAttribute("role","tabpanel"),r.setAttribute("aria-labelle\
dby",`tab-${i}`),r.tabIndex=-1;let o=a("div",{id:"tabs",role:"tablist","aria-label":"Views"},E.map(_s));t.before(o,...n),addEventListener("popstate",It),It()}var ke=24,js=160;function Ws(e){return e.split("_").flatMap((t,s)=>s===0?[t]:["_",a("wbr"),t])}function Us({cells:e,leading:t},s,n){let o=e[s],i=Math.max(...o.split(
`
`).map(c=>c.length)),r=o;if(t===s&&o!==""){let c=s!==n;r=a("mark",{class:c&&"differs",title:c?"This method leads with another feature":"The leading feature"},[o])}
return i>js&&(r=a("div",{class:"endless",tabindex:0},[r])),a("td",{class:i>ke&&"long"},[r])}function Ee({columns:e,values:t,leading:s,agreement:n,notes:o}){let i=[
{title:"Feature",unit:""},{title:"Value",unit:""},...e].map(({title:l,unit:d})=>a("th",{scope:"col"},[l,a("small",{},[d])])),r=h.features.map((l,d)=>a("tr",{},[
a("th",{scope:"row"},Ws(l)),a("td",{class:t[d].length>ke&&"long"},[t[d]]),...e.map(p=>Us(p,d,s))])),c=e.map(({summary:l})=>a("td",{},[l]));u("verdict").textContent=
n,u("methods").replaceChildren(a("thead",{},[a("tr",{},i)]),a("tbody",{},r),a("tfoot",{},[a("tr",{},[a("td"),a("td"),...c])])),u("notes").replaceChildren(...V(o)),
u("in-words").hidden=o.length===0}var Rt=[{id:"name",title:"Name",hint:"In the order given",key:(e,t)=>t},{id:"class",title:"Predicted",hint:"The model's class; \xD7 if wrong",key:e=>e.predicted},
{id:"distance",title:"Distance",hint:"To the nearest boundary",key:e=>e.distance},{id:"stays",title:"Stays",hint:"The class's share of the neighbourhood",key:e=>e.
stays},{id:"lead",title:"Leading feature",hint:"The one that most methods put first",key:e=>e.leading}];function Fs({leading:e,support:t}){let s=e===null?"\u2013":
h.features[e];return a("td",{class:"lead",title:s},[a("span",{},[s]),a("small",{},[t])])}function Me(e,t){let s=t.startsWith("-"),n=Rt.find(({id:r})=>r===t.replace(
"-",""))??Rt[0],o=Rt.map(({id:r,title:c,hint:l})=>a("th",{scope:"col","aria-sort":r===n.id&&(s?"descending":"ascending")},[a("button",{id:`sort-${r}`,"data-sort":r===
t?`-${r}`:r,title:l},[c])])),i=h.rows.map((r,c)=>({row:r,index:c,key:n.key(r,c)??Number.MAX_VALUE})).sort((r,c)=>s?c.key-r.key:r.key-c.key).map(({row:r,index:c})=>{
let l=r.shown!==r.predicted,d=`Wrong: it is really ${h.classes[r.shown].name}`,p=l?[a("span",{class:"wrong",role:"img",title:d},["\xD7"])]:[],f=c===e;return a("\
tr",{"data-row":c,"aria-current":f},[a("th",{scope:"row"},[a("button",{id:`row-${c}`,tabindex:f?0:-1},[r.name])]),a("td",{},[$(r.predicted),...p]),a("td",{},[r.
distanceText]),a("td",{},[r.staysText,a("small",{},[r.staysDoubt])]),Fs(r)])});u("observations").replaceChildren(a("thead",{},[a("tr",{},o)]),a("tbody",{},i))}function Pt(e){
let t=u("list"),s=u(`row-${e}`).closest("tr"),n=s.offsetTop-2*s.offsetHeight,o=s.offsetTop+2*s.offsetHeight-t.clientHeight;t.scrollTop=Math.min(n,Math.max(t.scrollTop,
o))}var J=class{constructor(t,s,n,o=!1){this.bare=o,this.picture=t,this.view=s,this.width=n,this.rows=this.ticks(1,Math.min(9,n/55)),this.left=o?0:30+7*Math.max(2,...this.
rows.map(({text:i})=>i.length)),this.top=o?0:6,this.side=o?n:Math.max(n-this.left-12,60),this.height=o?n:this.top+this.side+44,this.shrink=Math.min(1,this.side/
520),this.taken=[],this.shownDots=[]}pixel([t,s]){let[n,o,i]=this.view;return[(t-n)/i*this.side,(1-(s-o)/i)*this.side]}place([t,s]){let[n,o,i]=this.view;return[
n+(t-this.left)/this.side*i,o+(1-(s-this.top)/this.side)*i]}holds(t){return this.pixel(t).every(s=>s>=0&&s<=this.side)}ticks(t,s){let[n,o]=[0,this.view[2]].map(
d=>F(this.picture,t,this.view[t]+d)),i=Math.max((o-n)/s,this.picture.whole[t]?1:0),r=10**Math.floor(Math.log10(i)),c=r*([1,2,5].find(d=>d*r>=i)??10),l=Math.floor(
Math.log10(Math.max(Math.abs(n),Math.abs(o),r)/r))+2;return Array.from({length:s+1},(d,p)=>(Math.ceil(n/c)+p)*c).filter(d=>d<=o).map(d=>({share:(d-n)/(o-n),text:A(
d,l)}))}path(t,s){let n="";for(let o of t){for(let i=0;i<o.length;i+=2){let[r,c]=this.pixel([o[i],o[i+1]]);n+=`${i===0?"M":" "}${r.toFixed(2)} ${c.toFixed(2)}`}
s&&(n+="Z")}return n}moveTo(t){return`translate(${this.pixel(t).map(s=>s.toFixed(2))})`}mark([t,s,...n]){let{path:o,attributes:i}=et(s),r=t==="shap"?` scale(${this.
shrink})`:"";return o?C(s,{transform:this.moveTo(n[0])+r,"data-layer":t}):C(s,{d:this.path(n,i.fill!=="none"),"data-layer":t})}dot(t,s,n=[]){let o=_(this.picture,
t);if(!o||!this.holds(o))return[];let i=this.side<350?" scale(0.72)":"",r=[...n,C(h.classes[t.shown].dot)];return t.shown!==t.predicted&&r.push(C(h.styles.wrong)),
[g("g",{...s,transform:this.moveTo(o)+i},r)]}data(){let{picture:t}=this,s=this.side/this.view[2]/h.spacing,n=new Set,o=h.data.map((i,r)=>({dot:i,level:Number(t.
nearness[r]),place:_(t,i)})).sort((i,r)=>r.level-i.level).filter(({place:i})=>{if(!i||!this.holds(i))return!1;if(h.spacing===0)return!0;let r=i.map(c=>Math.round(
c*s)).join();return!n.has(r)&&n.add(r)}).reverse();return this.shownDots=o.map(({dot:i})=>i),o.flatMap(({dot:i,level:r})=>this.dot(i,{"data-layer":"data",opacity:h.
opacities[r]}))}pinned(){if(!h.pinned)return[];let t=this.bare?[]:[g("text",{y:-14},["Pinned"])],s=g("rect",{x:-8,y:-8,width:16,height:16,rx:3});return this.dot(
h.pinned,{class:"pinned","data-layer":"pinned"},[s,...t])}isInOneClass([t,s,n,o]){let i=[0,.5,1].flatMap(r=>[0,1].map(c=>this.place([this.left+t+r*n,this.top+s+
c*o])));return this.picture.areas.some(r=>i.every(c=>U(r,c)))}label({layer:t,lines:s,colour:n,size:[o,i],places:r,area:c,clearance:l}){for(let[d,p,f,x,S,b,y]of r){
let[I,H]=this.pixel([d,p]),[B,Ft]=[o/2-f*(o/2+S),i/2+x*(i/2+S)],[N,R]=[I+this.shrink*b-B,H-this.shrink*y-Ft];if(!(Math.min(N,R,this.side-N-o,this.side-R-i)>=0&&
this.taken.every(([P,tt,Fe,Ve])=>N>=P+Fe||P>=N+o||R>=tt+Ve||tt>=R+i))||c&&!this.isInOneClass([N,R,o,i]))continue;this.taken.push([N,R,o,i]);let _e=c?[]:[g("rect",
{width:o,height:i,rx:3})],Vt=Math.hypot(f,x),je=[S,l/Vt].map(P=>`${B+P*f} ${Ft-P*x}`),We=S*Vt>15?[g("path",{d:`M${je.join(" ")}`,...K("none",n)})]:[],Ue=s.map((P,tt)=>g(
"text",{x:o/2,y:13+14*tt,...K(n)},[P]));return[g("g",{...{class:c?"label area":"label","data-layer":t},transform:`translate(${N} ${R})`},[..._e,...We,...Ue])]}return[]}labels(t){
let s=this.picture.labels.filter(({layer:i})=>!this.bare&&t(i)),n=this.side/this.view[2]<400/this.picture.view[2],o=new Set(s.map(({layer:i})=>i).filter(Boolean)).
size>1;return s.filter(({layer:i,area:r})=>!n||r||i!==""&&!o).flatMap(i=>this.label(i))}axes(){let{side:t}=this,s=Math.max(...this.ticks(0,9).map(({text:o})=>o.
length)),n=o=>{let i=[...this.picture.plane?.titles[o]??h.features[this.picture.pair[o]]],r=Math.floor(t/7.2);return i.length>r?`${i.slice(0,r-1).join("")}\u2026`:
i.join("")};return g("g",{class:"axes"},[g("rect",{width:t,height:t}),...this.ticks(0,Math.max(2,Math.min(9,t/(7*s+24)))).flatMap(({share:o,text:i})=>[g("path",
{d:`M${o*t} ${t}v5`}),g("text",{class:"tick x",x:o*t,y:t+18},[i])]),...this.rows.flatMap(({share:o,text:i})=>[g("path",{d:`M0 ${(1-o)*t}h-5`}),g("text",{class:"\
tick y",x:-8,y:(1-o)*t+4},[i])]),g("text",{class:"name x",x:t/2,y:t+38},[n(0)]),g("text",{class:"name y",x:-t/2,y:13-this.left,transform:"rotate(-90)"},[n(1)])])}draw(t,s){
let{picture:n,side:o}=this;this.shownDots=[];let i=f=>f.filter(([x])=>s(x)).map(x=>this.mark(x)),r=n.areas.map((f,x)=>C(h.classes[x].area,{d:this.path(f,!0),"da\
ta-layer":"classes"})),c=s("regions")?D(n).map(({outline:f})=>f):null,l=c&&C(h.styles.region,{d:this.path(c,!0),"data-layer":"regions"}),d=(s("others")?h.rows:[]).
flatMap((f,x)=>f===t?[]:this.dot(f,{class:"other","data-row":x},[g("circle",{r:7.5})])),p=g("svg",{width:o,height:o},[...r,...l?[l]:[],...i(n.ground),...s("data")?
this.data():[],...d,...s("pinned")?this.pinned():[],...i(n.marks),...this.labels(s),g("path",{class:"crosshair",d:`M${o/2-9} ${o/2}h18m-9-9v18`})]);return this.
bare?p:g("svg",{width:this.width,height:this.height,"aria-hidden":!0},[g("g",{transform:`translate(${this.left} ${this.top})`},[p,this.axes()])])}};function Vs(e){return e.map((n,o)=>({value:n,unit:[" x"," y",""][o]})).filter(({value:n})=>n!==0).map(({value:n,unit:o})=>`${n<0?"\u2212":"+"} ${A(Math.abs(n),4)}${o}`).
join(" ").replace(/^\+ /,"").replace(/^− /,"\u2212")||"0"}function Oe(e,t,s){let n=t.map((b,y)=>{let I=F(e,y,b);if(e.whole[y])return A(Math.round(I),16);let H=(F(
e,y,s)-F(e,y,0))/500;return A(I,Math.ceil(Math.log10(Math.abs(I)/H+1))+1)}),o=e.pair.map((b,y)=>a("div",{},[a("var",{},["xy"[y]]),` ${h.features[b]} = ${n[y]}`])),
[i,r]=n.map((b,y)=>bt(e,y,Number(b.replace("\u2212","-")))),c=[i,r],l=e.areas.findIndex(b=>U(b,c));if(l<0)return[a("strong",{},["Outside the computed slice"]),...o];
if(e.ground.some(([b,,...y])=>b==="band"&&U(y,c))){let b=a("p",{},["The model is curved, and its boundary may lie anywhere in the grey band."]);return[a("strong",
{},["Not proven here"]),...o,b]}let p=a("strong",{},["Predicted ",$(l)]),f=D(e).find(({outline:b})=>U([b],c));if(!f)return[p,...o,a("p",{},["The formula here is\
 left out, to save space."])];let x=f.scores.map((b,y)=>a("tr",{class:y===l&&"winner"},[a("th",{},[h.classes[y].name]),a("td",{},[Vs(b)])])),S=e.curved?"Scores \
near here, approximately:":"Scores in this linear region:";return[p,...o,a("p",{},[S]),a("table",{},x)]}function zs(e){let t=0;for(let s=0,n=e.length-2;s<e.length;n=
s,s+=2)t+=e[n]*e[s+1]-e[s]*e[n+1];return Math.abs(t)/2}function Se(e){let t=D(e);if(t.length===e.regionCount)return"";if(t.length===0)return"To save space, this\
 slice has no formulas.";let s=Math.floor(100*t.reduce((o,{outline:i})=>o+zs(i),0));return`To save space, only ${s===0?"less than 1%":`${Math.min(s,99)}%`} of t\
his slice has its formulas, around the instance.`}var qs=["show","along","turn","axes","camera","feature"],Dt=h.audit?"stays":"distance",Hs=.004,_t=[-.025,-.025,1.05];function L([e,t,s]){let n=Math.min(Math.max(
s,Hs),_t[2]),o=i=>Math.min(Math.max(i,-n/2),1-n/2);return[o(e),o(t),n]}function W([e,t,s],n,o=[e+s/2,t+s/2]){let i=L([e,t,s/n])[2]/s;return L([o[0]+(e-o[0])*i,o[1]+
(t-o[1])*i,s*i])}function Bs(){return new URLSearchParams((location.hash||document.documentElement.dataset.address||"#").slice(1))}function jt(){let e=Bs(),t=c=>e.
get(c)?.split(",").map(Number)??[],s=h.rows.map(c=>c[Dt]??Number.MAX_VALUE),n=h.rows.findIndex(({name:c})=>c===e.get("select")),[o,i,r]=t("view");return{row:n>=
0?n:s.indexOf(Math.min(...s)),pair:t("pair"),hidden:new Set((e.get("hide")??"regions").split(",").filter(Boolean)),compare:e.has("compare"),sort:e.get("sort")??
Dt,view:Number.isFinite(o+i+r)?L([o,i,r]):null,choices:Object.fromEntries([...e].filter(([c])=>qs.includes(c)))}}var m=jt();function $e(e){let{pair:t,hidden:s,compare:n,
sort:o,view:i,choices:r}=m,c=new URLSearchParams({...e,...r});return t.length>0&&c.set("pair",t.join()),[...s].join()!=="regions"&&c.set("hide",[...s].join()),n&&
c.set("compare","1"),o!==Dt&&c.set("sort",o),i&&c.set("view",i.map(l=>l.toFixed(6)).join()),`#${c.toString().replaceAll("%2C",",")}`}var k=u("readout"),Le=matchMedia("(max-width: 600px), (hover: none)");function Q(){k.hidden=!0,k.parentElement!==document.body&&document.body.append(k)}function Te(e,t,s){
return`${Math.max(4,e+t+20>s?e-t-16:e+16)}px`}function Ae(e,t,[s,n]){k.parentElement!==t&&t.append(k),k.replaceChildren(...e),k.className=Le.matches?"docked":"f\
loating",k.hidden=!1,k.style.left=Te(s,k.offsetWidth,document.documentElement.clientWidth),k.style.top=Te(n,k.offsetHeight,innerHeight)}function ft(){Le.matches||
Q()}addEventListener("scroll",ft);var Ks=8,Xs=10,mt=class{constructor(t,s,n){this.shows=s,this.actions=n,this.plot=void 0,this.drag=null;let o=`${t||"The slice"}. Arrow keys pan, plus and minus \
zoom, and 0 resets.`;this.surface=a("div",{class:"plot",tabindex:0,role:"application","aria-label":o}),this.inset=a("button",{class:"inset",title:"Zoom to this \
close-up",tabindex:-1});let i=a("div",{class:"frame"},[this.surface,this.inset]);this.element=a("figure",{},[...t?[a("figcaption",{},[t])]:[],i]),this.surface.addEventListener(
"pointerdown",r=>this.press(r)),this.surface.addEventListener("pointermove",r=>this.move(r)),this.surface.addEventListener("pointerup",r=>this.release(r)),this.
surface.addEventListener("pointercancel",()=>this.drag=null),this.surface.addEventListener("wheel",r=>this.roll(r),{passive:!1}),this.surface.addEventListener("\
keydown",r=>this.type(r)),this.surface.addEventListener("blur",ft),this.surface.addEventListener("pointerleave",r=>{r.pointerType!=="touch"&&ft()})}draw(t,s,n,o=this.
surface.clientWidth){this.row=t,this.plot=new J(s,n,o),this.drawInset(t,this.plot),this.surface.replaceChildren(this.plot.draw(t,this.shows))}drawInset(t,{picture:s,
view:n,left:o,top:i,side:r,taken:c}){let{closeUp:l,inset:d}=s,p=["nearest","counterfactual","featurewise"].some(this.shows);if(this.inset.hidden=!l||n!==s.view||
!p,!l||this.inset.hidden)return;let f=Math.round(Math.min(Math.max(.28*r,88),160)),[x,S]=[f+8,f+23],[b,y]=[d[0]?r-x-6:6,d[1]?6:r-S-6];c.push([b,y,x,S]),Object.assign(
this.inset.style,{left:`${o+b}px`,top:`${i+y}px`});let I=B=>!["shap","data","others"].includes(B)&&this.shows(B),H=A(n[2]/l[2]*f/r,2);this.inset.replaceChildren(
`Close-up, \xD7${H}`,new J(s,l,f,!0).draw(t,I)),this.inset.onclick=()=>this.actions.look(L(l))}pixelOf(t){let{left:s,top:n}=this.surface.getBoundingClientRect();
return[t.clientX-s,t.clientY-n]}rowAt(t){let{plot:s,row:n}=this;if(!s||!n)return-1;let o=c=>{let l=_(s.picture,c);if(!l||!s.holds(l))return 1/0;let[d,p]=s.pixel(
l);return Math.hypot(d+s.left-t[0],p+s.top-t[1])};if(o(n)<=Ks)return h.rows.indexOf(n);if(!this.shows("others"))return-1;let i=h.rows.map(c=>c===n?1/0:o(c)),r=Math.
min(...i);return r<Xs?i.lastIndexOf(r):-1}read(t){let{plot:s}=this;if(!s||!t||!s.holds(s.place(t)))return Q();let n=h.rows[this.rowAt(t)],o=!!n&&n!==this.row;this.
surface.classList.toggle("on-row",o);let i=n?[a("strong",{},[n.headline]),a("p",{},[o?"Click to select it.":"It is selected."])]:Oe(s.picture,s.place(t),s.view[2]),
{left:r,top:c}=this.surface.getBoundingClientRect();Ae(i,this.element,[r+t[0],c+t[1]])}press(t){!this.plot||t.button!==0||(this.drag={start:this.pixelOf(t),view:this.
plot.view,moved:!1},this.surface.setPointerCapture(t.pointerId))}move(t){let{drag:s,plot:n}=this,o=this.pixelOf(t);if(!s||!n)return this.read(o);let[i,r]=o.map(
(p,f)=>p-s.start[f]);if(s.moved||=Math.hypot(i,r)>4,!s.moved)return;let[c,l,d]=s.view;this.read(null),this.actions.look(L([c-i*d/n.side,l+r*d/n.side,d]))}release(t){
let s=this.drag?.moved===!1;if(this.drag=null,!s)return;let n=this.rowAt(this.pixelOf(t));n>=0&&h.rows[n]!==this.row?this.actions.select(n):this.read(this.pixelOf(
t))}roll(t){let s=this.plot?.place(this.pixelOf(t));if(!s||!this.plot?.holds(s))return;t.preventDefault();let n=t.deltaMode===WheelEvent.DOM_DELTA_PIXEL?t.deltaY:
40*t.deltaY;this.actions.look(W(this.plot.view,Math.exp(-n/400),s)),this.read(this.pixelOf(t))}type(t){if(!this.plot||t.ctrlKey||t.metaKey||t.altKey)return;let{
view:s}=this.plot,[n,o,i]=s,r=i/(t.shiftKey?100:10),c={ArrowLeft:[n-r,o,i],ArrowRight:[n+r,o,i],ArrowDown:[n,o-r,i],ArrowUp:[n,o+r,i],"+":W(s,1.5),"=":W(s,1.5),
"-":W(s,1/1.5),0:null};t.key==="Escape"&&this.read(null);let l=c[t.key];l!==void 0&&(t.preventDefault(),this.actions.look(l&&L(l)),this.read([this.plot.left+this.
plot.side/2,this.plot.top+this.plot.side/2]))}};function Ce(e,t,s){let n=D(e).length,o=e.keys.map(i=>{let{layer:r,title:c,text:l,swatch:d}=st(i);if(r==="others"&&h.rows.length<2)return"";let p=r==="regions"&&
n<e.regionCount,f=a("span",{},[a("strong",{},[c]),p?`${l} Only the ${n} nearest are in this file.`:l]);if(r==="")return a("li",{},[a("div",{},[a("span"),nt(d,30),
f])]);let x=a("input",{type:"checkbox",id:`show-${r}`,checked:!t.has(r)});return x.addEventListener("change",()=>s(r)),a("li",{class:t.has(r)&&"off"},[a("label",
{},[x,nt(d,30),f])])});u("keys").replaceChildren(...o)}var Ie=["slice","plane","tour","cube","curve","image"];function Ne(e,t){e.hidden=!t.row.views}function Re(e,t){e.hidden=!t.row.views}var Pe=["nearest","featurewise","neighbourhood","counterfactual","anchor","rule","shap","lime"],De={alone:500,compared:228},Ys=h.live?"A slice needs two numeric\
 features that have a value.":"This report has no picture of it. The notes below say why.",Wt=e=>!m.hidden.has(e);function Ut(){let{show:e}=m.choices;return e===
"slice"||!Ie.some(t=>t===e)}var gt=class{row;panels=[];arrangement="";methods=[];isPrinting=!1;constructor(t){this.front=t,this.listen()}get picture(){let t=this.
row?.pictures??[];return t.find(({pair:s})=>s.join()===m.pair.join())??t[0]}show(t,s=!1){this.row=t;let n=(this.picture?.keys??[]).map(st).filter(({layer:o})=>Pe.
includes(o));(!s||n.length>this.methods.length)&&(this.methods=n),this.refresh()}follow(t){this.row=t,Ut()&&this.draw()}refresh(){let{row:t,picture:s}=this;if(!t)
return;let n=document.activeElement?.id,o=Ut();Q(),Ne(u("view-tabs"),this.context(t)),u("view").hidden=o,u("legend").hidden=o&&!s;for(let i of["controls","panel\
s","hint"])u(i).hidden=!o||!s;u("formulas").textContent=o&&s&&!h.live?Se(s):"",o&&(u("held").textContent=s?.held??Ys),o&&s&&(u("compare").setAttribute("aria-pre\
ssed",String(m.compare)),u("close-up").hidden=!s.closeUp,Ce(s,m.hidden,i=>this.toggle(i)),this.arrangePanels()),this.draw(),n&&document.getElementById(n)?.focus(
{preventScroll:!0})}draw(){let{row:t,picture:s,panels:n}=this;if(!t||u("pictures").hidden)return;if(!Ut())return Re(u("view"),this.context(t));if(!s)return;let o=n.
length>1?De.compared:De.alone,i=this.isPrinting?o:void 0;for(let r of n)r.draw(t,s,m.view??s.view,i)}arrangePanels(){let t=this.methods.filter(({layer:o})=>m.compare&&
Wt(o)),s=JSON.stringify(t.map(({layer:o,title:i})=>[o,i]));if(s===this.arrangement)return;this.arrangement=s;let n=o=>this.look(o,!0);this.panels=t.map(({layer:o,
title:i})=>{let r=c=>Pe.includes(c)?c===o:c!=="others"&&Wt(c);return this.front.makePanel(i,r,n)}),t.length===0&&(this.panels=[this.front.makePanel("",Wt,n)]),u(
"panels").className=t.length>1?"compared":"",u("panels").replaceChildren(...this.panels.map(({element:o})=>o))}context(t){return{row:t,choices:m.choices,choose:(s,n=!1)=>{
let o=Object.entries({...m.choices,...s}),i=Object.fromEntries(o.filter(([,r])=>r!==void 0));this.choose({choices:i},n)},hidden:m.hidden,toggle:s=>this.toggle(s),
makePanel:(s,n)=>this.front.makePanel("",s,n),ask:this.front.ask,pinned:h.pinned??null}}choose(t,s=!1){Object.assign(m,t),this.front.record(s),this.refresh()}toggle(t){
let s=new Set(m.hidden);s.delete(t)||s.add(t),this.choose({hidden:s})}look(t,s){m.view=t,this.draw(),this.front.record(s)}zoomedOnInstance(t,s){let n=this.row&&
_(t,this.row),o=n&&this.panels[0].plot?.holds(n);return W(m.view??t.view,s,o?n:void 0)}listen(){let t={"zoom-in":s=>this.zoomedOnInstance(s,1.6),"zoom-out":s=>this.
zoomedOnInstance(s,.625),"close-up":({closeUp:s})=>s&&L(s),fit:()=>null,whole:()=>_t};for(let[s,n]of Object.entries(t))u(s).addEventListener("click",()=>this.picture&&
this.look(n(this.picture),!1));u("compare").addEventListener("click",()=>this.choose({compare:!m.compare})),addEventListener("resize",()=>this.draw());for(let s of[
"beforeprint","afterprint"])addEventListener(s,()=>{this.isPrinting=s==="beforeprint",this.draw()})}};var wt=class{stage=new gt({record:t=>Xt($e({select:h.rows[m.row].name}),t),makePanel:(t,s,n)=>new mt(t,s,{look:n,select:o=>this.select(o)}),ask:null});constructor(){
let t=u("pair");t.addEventListener("change",()=>this.choose({pair:t.value.split(",").map(Number),view:null})),u("observations").addEventListener("click",s=>this.
click(s)),u("observations").addEventListener("keydown",s=>this.type(s))}showAddress(){Object.assign(m,jt()),this.show(),Pt(m.row),this.stage.draw()}show(){let t=document.
activeElement?.id,s=h.rows[m.row];u("headline").textContent=s.headline,u("closeness").textContent=s.verdict,u("proof").textContent=s.proof,Me(m.row,m.sort),Ee(s),
this.stage.show(s);let n=s.pictures.map(({pair:o})=>a("option",{value:o.join(),selected:o===this.stage.picture?.pair},[o.map(i=>h.features[i]).join(" \xD7 ")]));
u("pair").replaceChildren(...n),t&&document.getElementById(t)?.focus({preventScroll:!0})}choose(t){Object.assign(m,t),this.stage.front.record(!1),this.show()}select(t){
t!==m.row&&(this.choose({row:t,view:null}),Pt(t))}click({target:t}){let s=t.closest("[data-sort], [data-row]"),{sort:n,row:o}=s instanceof HTMLElement?s.dataset:
{};o&&this.select(Number(o)),n&&(this.choose({sort:n}),u("list").scrollTop=0)}type(t){let s=t.target.closest("tbody tr"),n={ArrowDown:s?.nextElementSibling,ArrowUp:s?.
previousElementSibling}[t.key];n instanceof HTMLElement&&(t.preventDefault(),this.select(Number(n.dataset.row)),u(`row-${m.row}`).focus({preventScroll:!0}))}};function Gs(){let e=new wt;if(h.audit)return ve(()=>e.showAddress());addEventListener("hashchange",()=>e.showAddress()),e.showAddress()}document.title=h.title;u(
"title").textContent=h.title;u("note").textContent=h.note;u("limits").textContent=h.limits??"";u("statuses").replaceChildren(...V(h.statuses??[]));u("classes").
replaceChildren(...h.classes.map((e,t)=>$(t)));u("omissions").replaceChildren(...h.omissions.map(e=>a("li",{},[e])));u("left-out").hidden=h.omissions.length===0;
Gs();
</script> </body> </html>
)page";
// clang-format on

}  // namespace explore::detail
