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
<section id="picture" aria-labelledby="headline"> <h2 id="headline" aria-live="polite"></h2> <p id="closeness"></p> <p id="proof"></p> <div id="controls"> <select id="pair" aria-label="The pair of features"></select> <span class="group"> <button id="zoom-in" aria-label="Zoom in">+</button> <button id="zoom-out" aria-label="Zoom out">−</button> <button id="close-up">Close-up</button> <button id="fit">Fit</button> <button id="whole">Full range</button> </span> <button id="compare">Side by side</button> </div> <div id="panels"></div> <p id="held"></p> <p id="formulas"></p> <p id="hint"> Point or tap to read the class and its formula. Drag or use the arrow keys to pan; scroll or press + and − to zoom. </p> </section>
<section id="legend" aria-label="Legend"> <div id="classes"></div> <ul id="keys"></ul> </section>
<section id="numbers" aria-labelledby="numbers-title"> <h2 id="numbers-title">The methods, feature by feature</h2> <p id="verdict"></p> <div class="wide" tabindex="0" role="group" aria-labelledby="numbers-title"> <table id="methods"></table> </div> <p> Each method's leading feature is <mark>marked</mark>, and <mark class="differs">outlined</mark> where it is not the one in the list of observations. Changes are in the features' own units. </p> </section>
<section id="in-words" aria-labelledby="in-words-title"> <h2 id="in-words-title">The findings in words</h2> <dl id="notes"></dl> </section>
<section id="key" aria-labelledby="key-title"> <h2 id="key-title">What each status promises</h2> <dl id="statuses"></dl> </section>
<section id="left-out"> <h2>What this report leaves out</h2> <ul id="omissions"></ul> </section> </main> <div id="readout" role="status" hidden></div>
<script id="report" type="application/json">)page";

inline constexpr std::string_view page_after_data = R"page(</script>
<script type="module">
var u=JSON.parse(document.getElementById("report")?.textContent??"");function rt(e){return typeof e=="number"?u.glyphs[e]:e}function at(e){return typeof e=="num\
ber"?u.keys[e]:e}var Kt=new WeakMap;function P(e){let t=Kt.get(e);if(t)return t;let n=e.regions,s=0,o=l=>{let d=0;for(let p=0;p<l;++p)d=d*64+n.charCodeAt(s++)-63+
(n[s-1]===">"?30:0);return d},i=new DataView(new ArrayBuffer(4)),r=()=>(i.setUint32(0,o(4)*256),i.getFloat32(0)),c=[];for(;s<n.length;){let l=u.classes.map(()=>[
r(),r(),r()]),d=[];for(;n[s]!==" ";)d.push(o(3)/(64**3-1));++s,c.push({outline:d,scores:l})}return Kt.set(e,c),c}function j(e,[t,n]){let s=!1;for(let o of e)for(let i=0,
r=o.length-2;i<o.length;r=i,i+=2){let c=(n-o[i+1])/(o[r+1]-o[i+1]);o[i+1]>n!=o[r+1]>n&&t<o[i]+c*(o[r]-o[i])&&(s=!s)}return s}function q({window:[e,t]},n,s){return e[n]+
s*(t[n]-e[n])}function xt({window:[e,t]},n,s){return(s-e[n])/(t[n]-e[n])}function Ve({origin:e,directions:t,ranges:n},s,o){return t[s].reduce((i,r,c)=>r===0?i:i+
r*((o[c]??NaN)-(e[c]??NaN))/n[c],0)}function _(e,t){let{pair:n,plane:s}=e,[o,i]=[0,1].map(r=>xt(e,r,s?Ve(s,r,t.x):t.x[n[r]]??NaN));return Number.isNaN(o+i)?null:
[o,i]}function A(e,t){return String(Number(e.toPrecision(Math.min(Math.max(t,1),17)))).replace(/^-/,"\u2212")}var Ke=[25,31,40];function Xt(e){if(e==="none")return e;let t=[1,3,5].map(l=>parseInt(e.slice(l,l+2),16)),[n,s,o]=t,i=255-Math.max(...t)-Math.min(...t),r=Math.max(
i,255-2*(.3*n+.59*s+.11*o));return`rgb(${Ke.map((l,d)=>Math.round(l+Math.min(t[d]+r,255)*(1-l/255))).join()})`}function Y(e,t="none"){let n=`--dark-fill:${Xt(e)}\
;--dark-stroke:${Xt(t)}`;return{class:"painted",fill:e,stroke:t,style:n}}function Yt(e,t,n){for(let[s,o]of Object.entries(t))o!==!1&&e.setAttribute(s,String(o));for(let s of n)e.append(s);return e}function a(e,t={},n=[]){return Yt(document.
createElement(e),t,n)}function g(e,t={},n=[]){return Yt(document.createElementNS("http://www.w3.org/2000/svg",e),t,n)}function h(e){return document.getElementById(
e)}function C(e,t={}){let{path:n,attributes:s}=rt(e),o=Y(String(s.fill),String(s.stroke));return g("path",{...s,...o,d:n,...t})}function ct(e,t){let n={class:"s\
watch",width:t,height:20,viewBox:`${-t/2} -10 ${t} 20`};return g("svg",{...n,"aria-hidden":!0},e.map(s=>C(s)))}function z(e){return e.map(({title:t,text:n})=>a(
"div",{},[a("dt",{},[t]),a("dd",{},[n])]))}function O(e){let{name:t,area:n,dot:s}=u.classes[e];return a("span",{class:"class",title:t},[ct([n,s],20),a("span",{},
[t])])}var lt=-1/0,G="",Gt=0;function Zt(){G&&history.replaceState(null,"",G),G=""}function B(e){Zt(),lt=-1/0,e!==location.hash&&history.pushState(null,"",e)}function Qt(e){
if(performance.now()-lt>500){if(e===location.hash)return;B(e)}else G=e,clearTimeout(Gt),Gt=window.setTimeout(Zt,150);lt=performance.now()}addEventListener("pops\
tate",()=>{G="",lt=-1/0});var Xe=["number","id","predicted","truth","confidence","confidenceText","distance","distanceText","stays","staysText","groups","flips","reasons","recourse","cos\
t","costText","advice","values"],w=u.audit;function Ye(e){let t={};return Xe.forEach((n,s)=>t[n]=e[s]),t}var v=(u.auditRows??[]).map(Ye);function ut({predicted:e,
truth:t}){return t!==null&&t!==e}function W(e){return e!==""&&e!=="?"}function dt(e){let t=w.pictured.find(([n])=>n===e)?.[1];return u.rows.find(n=>n.name===t)?.
name}var vt=(u.audit?.sections??[]).flatMap(({charts:e})=>e).flatMap(({items:e})=>e).flatMap(({filter:e})=>e??[]);var H=[50,250,1e3],ht="stays",kt="only-";function Jt(){return new URLSearchParams(location.hash.slice(1))}function Mt(){let e=Jt();return(e.get("tab")==="fragil\
e"||e.has("select"))&&u.rows.length>0?"fragile":e.get("tab")==="rows"?"rows":"summary"}function Et(){let e=Jt(),t=s=>e.get(s)?.match(/\d+/g)?.map(Number)??[],n=[
...e].filter(([s])=>s.startsWith(kt)).map(([s,o])=>[s.slice(kt.length),o]);return{search:e.get("search")??"",chart:vt[t("chart")[0]]??null,menus:Object.fromEntries(
n),sort:e.get("sort")??ht,size:H.find(s=>s===t("size")[0])??H[0],page:t("page")[0]??null,open:t("open")}}function V({search:e,chart:t,menus:n={},sort:s,size:o,page:i,
open:r=[]}){let c=new URLSearchParams({tab:"rows"});e&&c.set("search",e),t&&c.set("chart",String(vt.indexOf(t)));for(let[l,d]of Object.entries(n))d!==""&&c.set(
kt+l,d);return s&&s!==ht&&c.set("sort",s),o&&o!==H[0]&&c.set("size",String(o)),i&&c.set("page",String(i)),r.length>0&&c.set("open",r.join()),`#${c.toString().replaceAll(
"%2C",",")}`}function $t(e){return`#${new URLSearchParams({select:e})}`}function te(e){let t=dt(e);return t===void 0?V({open:[e]}):$t(t)}var Ot={found:"Found",none:"Proven not to exist",unknown:"Not settled"};function Lt(){return w.regressor?"Value":"Confidence"}function Ge(e){if(!ut(e))return[O(
e.predicted)];let t=u.classes[e.truth].name;return[O(e.predicted)," ",a("small",{class:"flag"},[`\xD7 really ${t}`])]}function Ze({recourse:e,costText:t}){return e===
""?[]:[e==="found"?`Costs ${t}`:Ot[e]]}function Qe(e){return W(e)?a("small",{class:"flag"},[`flips if changed ${e}`]):e==="?"?a("small",{},["may flip"]):""}function Je(){
return w.groups.map(({name:e,values:t},n)=>({id:`group${n}`,title:e,kind:"words",cell:s=>[s.groups[n]," ",Qe(s.flips[n]??"")],key:s=>t.indexOf(s.groups[n])}))}function St(e,t){
return{id:e,title:t,kind:"number",cell:n=>[n[`${e}Text`]],key:n=>n[e]}}function ee({reasons:e}){return e.length>0?u.features[e[0][0]]:null}function tn({recourse:e,
cost:t}){return{"":null,found:t,unknown:Number.MAX_VALUE,none:1/0}[e]}function ne(){return[{id:"row",title:"Row",kind:"words",essential:!0,cell:t=>[String(t.number)],
key:t=>t.number},{id:"id",title:"ID",kind:"words",cell:t=>[t.id??""],key:t=>t.id},{id:"class",title:"Predicted",kind:"words",essential:!0,cell:Ge,key:t=>t.predicted},
St("confidence",Lt()),{...St("stays","Stays"),essential:!0},{...St("distance","Distance"),essential:!0},...Je(),{id:"reason",title:"Main reason",kind:"words",cell:t=>[
ee(t)??""],key:ee},{id:"recourse",title:"Recourse",kind:"words",cell:Ze,key:tn}].filter(({id:t,key:n})=>t==="row"||v.some(s=>n(s)!==null))}function E(e){return e.toLocaleString("en")}function $(e,t){return a("dl",{class:e},z(t.map(([n,s])=>({title:n,text:s}))))}function pt(e,t){let n=a("div",{class:"\
scrolling",role:"group","aria-label":t},[e]),s=()=>{let i=e.offsetWidth<=n.offsetWidth;n.classList.toggle("fits",i),n.tabIndex=i?-1:0},o=new ResizeObserver(()=>requestAnimationFrame(
s));return o.observe(e),o.observe(n),n}function Tt(e,t){return a("label",{},[a("span",{},[e]),t])}function se(e,t){let n=t.map(s=>a("option",{value:s.id},[s.title]));return a("select",{id:e},n)}var ft=class{constructor(t,n){
let s="Row, ID, value or advice";this.search=a("input",{id:"search",type:"search",placeholder:s,autocomplete:"off"}),this.search.addEventListener("input",()=>n(
{search:this.search.value})),this.menus=t.map(({id:o,title:i,options:r})=>{let c=se(`only-${o}`,[{id:"",title:"All"},...r]);return c.addEventListener("change",()=>n(
{menus:this.chosen()})),{id:o,title:i,select:c}}),this.element=a("div",{id:"filters",role:"search"},[Tt("Search",this.search),...this.menus.map(({title:o,select:i})=>Tt(
o,i))])}chosen(){return Object.fromEntries(this.menus.map(({id:t,select:n})=>[t,n.value]))}show(t){this.search.value!==t.search&&(this.search.value=t.search);for(let{
id:n,select:s}of this.menus)s.value=t.menus[n]??"",s.selectedIndex<0&&(s.value=""),s.classList.toggle("chosen",s.value!=="")}},mt=class{constructor(t){this.page=
1,this.pages=1;let n=s=>t({page:Math.min(Math.max(s,1),this.pages)});this.previous=a("button",{id:"previous-page"},["\u2190 Previous"]),this.previous.addEventListener(
"click",()=>n(this.page-1)),this.next=a("button",{id:"next-page"},["Next \u2192"]),this.next.addEventListener("click",()=>n(this.page+1)),this.number=a("input",
{id:"page-number",type:"number",min:1}),this.number.addEventListener("change",()=>n(Math.trunc(this.number.valueAsNumber)||1)),this.total=a("span"),this.size=se(
"page-size",H.map(s=>({id:String(s),title:E(s)}))),this.size.addEventListener("change",()=>t({size:Number(this.size.value)})),this.element=a("nav",{id:"pager","\
aria-label":"Pages"},[this.previous,a("label",{},["Page",this.number,this.total]),this.next,Tt("Rows on a page",this.size)])}show(t,n,s){this.page=t,this.pages=
Math.max(1,Math.ceil(s/n)),this.element.hidden=s<=H[0],this.previous.disabled=t===1,this.next.disabled=t===this.pages,this.number.value=String(t),this.number.max=
String(this.pages),this.total.textContent=`of ${E(this.pages)}`,this.size.value=String(n)}};function en(){return u.classes.map(({name:e},t)=>({id:String(t),title:e,keeps:n=>n.predicted===t}))}function nn(){return w.labelled?[{id:"wrong",title:"Wrong",keeps:ut},
{id:"right",title:"Right",keeps:e=>e.truth===e.predicted}]:[]}function sn(){return w.groups.map(({name:e,values:t},n)=>({id:`group${n}`,title:e,options:t.map((s,o)=>({
id:String(o),title:s,keeps:i=>i.groups[n]===s}))}))}function on(){let e=w.groups.flatMap(({name:t,isInput:n},s)=>n?{id:String(s),title:t,keeps:o=>W(o.flips[s]??
"")}:[]);return e.length>1&&e.push({id:"any",title:"Any of these",keeps:t=>t.flips.some(W)}),v.some(t=>t.flips.includes("?"))&&e.push({id:"unknown",title:"Not s\
ettled",keeps:t=>t.flips.includes("?")}),e}function rn(){return v.every(e=>e.recourse==="")?[]:Object.entries(Ot).map(([e,t])=>({id:e,title:t,keeps:n=>n.recourse===
e}))}function oe(){return[{id:"class",title:"Predicted",options:en()},{id:"outcome",title:"Right or wrong",options:nn()},...sn(),{id:"flip",title:"Flipped by",options:on()},
{id:"recourse",title:"Recourse",options:rn()}].filter(({options:t})=>t.length>0)}var ie=new Map;function At(e){return e.toLowerCase().replaceAll("\u2212","-")}function an(e){let t=ie.get(e);return t===void 0&&(t=At([e.number,...e.groups,...Object.
values(e.values),e.advice].join(`
`)),ie.set(e,t)),t}function cn(e,t){for(let n=e.indexOf(t);n>=0;n=e.indexOf(t,n+1))if(n===0||!/[a-z\d]/.test(e[n-1]))return!0;return!1}function re(e,t){let n=At(
t.trim());if(n==="")return e;let s=n.split(/\s+/),o=[],i=[];for(let r of e){let c=At(r.id??"");[c,String(r.number),`row ${r.number}`].includes(n)?o.push(r):s.every(
l=>c.includes(l)||cn(an(r),l))&&i.push(r)}return o.concat(i)}var ln=new Intl.Collator("en",{numeric:!0}),ae=new Map;function Ct(e,t,n=!1){if(e===t)return 0;if(e===null)return 1;if(t===null)return-1;let s=typeof e=="string"?
ln.compare(e,String(t)):e-Number(t);return n?-s:s}function un({column:e,falling:t}){let n=`${e.id} ${t}`,s=ae.get(n);return s||(s=v.map(o=>({row:o,key:e.key(o)})).
sort((o,i)=>Ct(o.key,i.key,t)||Ct(o.row.stays,i.row.stays)||Ct(o.row.distance,i.row.distance)).map(({row:o})=>o),ae.set(n,s)),s}function ce({label:e,group:t,within:n,
stays:s,reason:o,recourse:i}){return{label:e,keeps:c=>(t===void 0||c.groups[t[0]]===t[1])&&(n===void 0||c.distance!==null&&c.distance<=n)&&(s===void 0||c.stays!==
null&&s[0]<=c.stays&&c.stays<s[1])&&(o===void 0||c.reasons[0]?.[0]===o)&&(i===void 0||c.recourse===i)}}function le(e,t,n){let s=un(n).filter(o=>e.every(({keeps:i})=>i(
o)));return re(s,t)}function Z(e,t,n){return a("div",{class:e},[a("h3",{},[t]),...n])}function Nt(e){return a("p",{class:"footnote"},[e])}function dn(e){let t=Object.entries(e.values),
n=$("facts",t.map(([i,r])=>[u.features[Number(i)],r])),s=t.length<u.features.length,o=`These ${t.length} of the ${u.features.length} features matter most to thi\
s row.`;return Z("values","Values",[n,s?Nt(o):""])}function hn({id:e,confidenceText:t}){let n=[[Lt(),t]];return e!==null&&n.unshift(["ID",e]),Z("decision","Deci\
sion",[$("facts",n)])}function pn(e){if(e.reasons.length===0)return"";let t=$("facts",e.reasons.map(([n,s])=>[u.features[n],s]));return Z("reasons","Reasons, th\
e main one first",[t,Nt(w.effects)])}function fn(e){return W(e)?`Flips if changed ${e}`:e==="?"?"Not settled":"No change flips it"}function mn(e){let t=w.groups.
map(({name:s,isInput:o},i)=>[`${s}: ${e.groups[i]}`,o?fn(e.flips[i]):"No input has this name"]);if(t.length===0)return"";let n=$("facts",t);return Z("flips","Ch\
anging a group feature alone",[n])}function gn({recourse:e,advice:t,costText:n}){if(e==="")return"";let s={found:`Its cost is ${n}.`,none:"It is proven not to e\
xist.",unknown:"None was found, nor a proof that there is none."}[e],i=(e==="found"?[t,s]:[t||s]).map(r=>a("p",{},[r]));return Z("recourse","Recourse",[...i,Nt(
w.limits)])}function ue(e){let t=dt(e.number),n=t===void 0?"":a("a",{href:$t(t)},["See this row's picture"]),s=a("div",{class:"findings"},[hn(e),pn(e),gn(e),mn(
e),n]);return a("div",{class:"detail"},[s,dn(e)])}function de({kind:e,essential:t}){return t?e:`${e} optional`}function he(e,t,n){let s=e.map(o=>{let i=o===t.column,r=a("button",{id:`order-${o.id}`},[o.title]);
r.addEventListener("click",()=>n(i&&!t.falling?`-${o.id}`:o.id));let c=t.falling?"descending":"ascending";return a("th",{scope:"col",class:de(o),"aria-sort":i&&
c},[r])});return a("thead",{},[a("tr",{},s)])}function pe([e,...t],n,s,o){let i=a("button",{id:`open-${n.number}`,class:"opener"},e.cell(n)),r=a("tr",{class:"li\
ne"},[a("th",{scope:"row"},[i]),...t.map(d=>a("td",{class:de(d)},d.cell(n)))]),c=a("tbody",{},[r]),l=d=>{i.setAttribute("aria-expanded",String(d)),c.classList.toggle(
"open",d),r.nextElementSibling?.remove(),d&&r.after(a("tr",{},[a("td",{colspan:t.length+1},[ue(n)])]))};return l(s),r.addEventListener("click",({target:d})=>{if(d!==
i&&getSelection()?.isCollapsed===!1)return;let p=!c.classList.contains("open");l(p),o(p)}),c}function wn(e){let t=`${E(v.length)} ${v.length===1?"row":"rows"}`;return e===v.length?t:`${E(e)} of ${t}`}function bn(e,t,n,{column:s,falling:o}){let i=[`Sorte\
d by ${s.title}, ${o?"falling":"rising"}.`];return t<n&&i.push(`This printout lists places ${E(e+1)} to ${E(e+t)} in that order,`,`and leaves out the other ${E(
n-t)}.`),n<v.length&&i.push(`The filters leave out ${E(v.length-n)}.`),i.join(" ")}function yn({page:e,size:t,open:n},s){let o=e??Math.floor(s.findIndex(({number:i})=>i===
n[0])/t)+1;return Math.max(1,Math.min(o,Math.ceil(s.length/t)))}var gt=class{constructor(){this.query=Et(),this.columns=ne(),this.menus=oe(),this.filters=new ft(
this.menus,n=>this.change(n)),this.pager=new mt(n=>this.turn(n)),this.count=a("h2",{id:"matches",tabindex:-1,"aria-live":"polite"}),this.chips=a("div",{id:"chip\
s"}),this.printNote=a("p",{id:"print-note"}),this.table=a("table",{id:"audit-rows"}),this.nothing=a("p",{id:"no-match"},["No row matches. Remove a filter, or sh\
orten the search."]);let t=this.columns.some(({id:n})=>n==="recourse");this.element=a("div",{id:"all-rows",class:"sheet"},[this.filters.element,a("div",{id:"sel\
ection"},[this.count,this.chips]),this.printNote,t?a("p",{id:"recourse-limits",class:"footnote"},[w.limits]):"",pt(this.table,"Rows"),this.nothing,this.pager.element,
$("key",w.key)])}refresh(){this.query=Et(),this.show()}change(t){let n=!!(t.search&&this.query.search);this.query={...this.query,page:null,open:[],...t},history[n?
"replaceState":"pushState"](null,"",V(this.query)),this.show()}turn(t){this.change(t),this.count.focus({preventScroll:!0}),this.element.scrollIntoView()}recordOpen(t,n){
let s=this.query.open.filter(o=>o!==t);this.query={...this.query,page:this.pager.page,open:n?[...s,t]:s},history.replaceState(null,"",V(this.query))}order(){let{
sort:t}=this.query,n=o=>this.columns.find(({id:i})=>i===o);return{column:n(t.replace(/^-/,""))??n(ht)??this.columns[0],falling:t.startsWith("-")}}conditions(){let{
chart:t,menus:n}=this.query,s=this.menus.flatMap(({id:o,title:i,options:r})=>{let c=r.find(l=>l.id===n[o]);return c?{label:`${i}: ${c.title}`,keeps:c.keeps,removal:{
menus:{...n,[o]:""}}}:[]});return t?[{...ce(t),removal:{chart:null}},...s]:s}drawChip({label:t,removal:n}){let s=a("button",{class:"chip","aria-label":`Remove t\
he filter ${t}`},[t]);return s.addEventListener("click",()=>{this.change(n),this.count.focus({preventScroll:!0})}),s}showTable(t,n){let s=this.table.contains(document.
activeElement)?document.activeElement?.id:"",o=t.map(r=>pe(this.columns,r,this.query.open.includes(r.number),c=>this.recordOpen(r.number,c))),i=he(this.columns,
n,r=>this.change({sort:r}));this.table.replaceChildren(i,...o),s&&document.getElementById(s)?.focus({preventScroll:!0})}show(){let{search:t,size:n}=this.query,s=this.
conditions(),o=this.order(),i=le(s,t,o),r=yn(this.query,i),c=(r-1)*n,l=i.slice(c,c+n),d=t.trim()?[{label:`Search: ${t}`,removal:{search:""}}]:[];this.filters.show(
this.query),this.count.textContent=wn(i.length),this.chips.replaceChildren(...[...s,...d].map(p=>this.drawChip(p))),this.printNote.textContent=bn(c,l.length,i.length,
o),this.showTable(l,o),this.nothing.hidden=i.length>0,this.pager.show(r,n,i.length)}};var wt=8,L=a("div",{id:"tip","aria-hidden":!0});function Q(){L.remove()}function fe(e,{label:t,text:n,detail:s,filter:o}){L.replaceChildren(a("strong",{},[t]),a(
"span",{},[s||n])),o&&L.append(a("small",{},[`Select to list the rows: ${o.label}`])),document.body.append(L);let i=e.getBoundingClientRect(),r=i.left+(i.width-
L.offsetWidth)/2,c=document.documentElement.clientWidth-L.offsetWidth-wt,l=i.top-L.offsetHeight-wt;L.style.left=`${scrollX+Math.max(wt,Math.min(r,c))}px`,L.style.
top=`${scrollY+(l>=0?l:i.bottom+wt)}px`}var xn=5;function vn({ticks:e},t){let n=e[0]?.at??0,s=(e.at(-1)?.at??0)-n;return s>0?Math.min(Math.max((t-n)/s,0),1):0}function J(e,t,n,s=""){let o=n.map(r=>vn(
e,r)),i=`--from: ${100*Math.min(...o)}%; --to: ${100*Math.max(...o)}%`;return a("span",{class:t,style:i},[s])}function kn(e,{value:t,lower:n,upper:s,text:o}){if(t===
null)return[a("span",{class:"figure absent"},[o])];let i=e.kind==="intervals",r=n!==null&&s===null,c=[n??t,s??(r?1/0:t)];return[i?J(e,"dot",[t]):J(e,"bar",[0,t]),
c[0]<c[1]?J(e,r?"whisker endless":"whisker",c):"",J(e,"figure",[0,t],o)]}function Mn(e){return e.split(/(?=_)/).flatMap(t=>[t,a("wbr")])}function En(e,t,n){let s={
class:"item",tabindex:n===0?0:-1,"aria-label":[`${t.label}: ${t.text}`,t.detail].filter(Boolean).join(". ")},o=a("span",{class:"track"},kn(e,t)),i=[a("span",{class:"\
name"},Mn(t.label)),o];e.kind==="intervals"&&i.push(a("span",{class:"ends"},[t.ends]));let r=t.filter?a("a",{...s,href:V({chart:t.filter})},i):a("span",{...s,role:"\
img"},i),c=o.querySelector(".dot")??o.querySelector(".figure")??o;for(let l of["pointerenter","focus"])r.addEventListener(l,()=>fe(c,t));for(let l of["pointerle\
ave","blur"])r.addEventListener(l,Q);return r}function $n(e,t){t.key==="Escape"&&Q();let n=e.indexOf(t.target),[s,o,i]=[n-1,n+1,e.length-1],c={...{ArrowUp:s,ArrowLeft:s,
ArrowDown:o,ArrowRight:o,Home:0,End:i}}[t.key];c===void 0||t.altKey||(t.preventDefault(),e[c]&&(e[n].tabIndex=-1,e[c].tabIndex=0,e[c].focus()))}function Sn(e){let t=e.
ticks.length-1,n=e.ticks.map(({at:s,text:o},i)=>{let r=i===0||i===t||2*i===t,c=J(e,"rule",[s]);return c.classList.toggle("zero",s===0),c.append(a("span",{class:!r&&
"minor"},[o])),c});return a("div",{class:"axis","aria-hidden":!0},n)}function me(e){return Math.max(0,...e.map(t=>t.length))}function ge({items:e}){return me(e.
filter(({value:t})=>t!==null).map(({text:t})=>t))}function On(e){return e.items.length*Math.max(ge(e),xn)}function we(e,t){let n=e.items.map((c,l)=>En(e,c,l)),s=a(
"ul",{},n.map(c=>a("li",{},[c])));s.addEventListener("keydown",c=>$n(n,c));let o=`--figure-length: ${ge(e)}`,i=[a("h3",{},[e.title]),t&&a("p",{},[t])],r=e.kind===
"intervals"||e.items.some(({lower:c,upper:l})=>c!==l);return a("figure",{class:`chart ${e.kind} ${r?"figures-apart":""}`,style:o},[a("figcaption",{},i),a("div",
{class:"field"},[Sn(e),s])])}function be(e,t,n){let s=t.flatMap(({items:c})=>c.map(({label:l})=>l)),o=t.filter(c=>c.kind==="columns"),i=Math.max(0,...o.map(On)),
r=`--name-length: ${me(s)}; --columns-length: ${i}`;return a("div",{class:e,style:r},n)}function Ln(e){let t=e.every(({note:i})=>i===e[0].note),n=e.map(i=>we(i,
t?"":i.note)),s=[4,7,8].includes(e.length)?"fours":"threes",o=be(`multiples ${s}`,e,n);return t?[o,a("p",{class:"footnote"},[e[0].note])]:[o]}function ye(e){let t=e.
filter(({kind:o})=>o==="intervals"),n=e.filter(({kind:o})=>o!=="intervals"),s=n.map(o=>we(o,o.note));return[...n.length>0?[be("charts",n,s)]:[],...t.length>0?Ln(
t):[]]}var Tn=16;function An({alignment:e,rows:t},n){return`${e[n]==="r"?"number":"words"} ${t.some(({cells:o})=>o[n].length>Tn)?"lengthy":"brief"}`}function xe(e,t){let n=e.
head.map((r,c)=>An(e,c)),s=e.head.map((r,c)=>a("th",{scope:"col",class:n[c]},[r])),o=e.rows.map(({number:r,cells:[c,...l]})=>{let d=r===null?c:a("a",{href:te(r)},
[c]);return a("tr",{},[a("th",{scope:"row",class:n[0]},[d]),...l.map((p,f)=>a("td",{class:n[f+1]},[p]))])}),i=[a("thead",{},[a("tr",{},s)]),a("tbody",{},o)];return pt(
a("table",{},i),t)}var Cn={proven:["\u2713","Proven:"],violated:["\u2715","Violated:"],unknown:["?","Unknown:"]};function Nn(e){return e.map(t=>a("p",{},[t]))}function It(e,[t,n],s){
let o=n?a("strong",{},[a("span",{"aria-hidden":!0},[t]),n]):"";return a("div",{class:`callout ${e}`},[a("p",{},[o," ",s])])}function In({status:e,text:t}){if(e===
"")return It("",[],t);let[n,s]=Cn[e],o=t.startsWith(s)?t.slice(s.length).trimStart():t;return It(e,[n,s],o)}function Rn({id:e,title:t,text:n,charts:s,table:o,verdict:i}){
let r=[...Nn(n),i?In(i):"",...ye(s),o?xe(o,t):""];return{id:e,title:t,content:r}}function Dn(){let e=["Name","Date","Signature"].map(n=>a("span",{},[n])),t=[$("\
record",w.record),a("div",{id:"signature"},e)];return[{id:"key",title:"How to read the figures",content:[$("key",w.key)]},{id:"record",title:"Record",content:t}]}
function Pn(){let e=w.tiles.map(({label:n,text:s,note:o})=>a("div",{},[a("dt",{},[n]),a("dd",{class:"headline"},[s]),a("dd",{},[o])])),t=w.lead.map(n=>a("li",{},
[n]));return a("section",{id:"findings"},[a("h2",{tabindex:-1},["Findings"]),...w.warnings.map(n=>It("warning",["!","Warning:"],n)),a("dl",{class:"tiles",style:`\
--tiles: ${e.length}`},e),a("ul",{id:"lead"},t)])}function _n({id:e,title:t,content:n},s){let o=a("h2",{tabindex:-1},[a("span",{},[String(s+1)]),t]);return a("s\
ection",{"data-section":e},[o,...n])}function Wn(e){let t=e.map(n=>{let s=n.firstElementChild,o=[...s.childNodes].map(r=>r.cloneNode(!0)),i=a("button",{},o);return i.
addEventListener("click",()=>{n.scrollIntoView(),s.focus({preventScroll:!0})}),i});return a("nav",{"aria-label":"Contents"},t)}function ve(){let e=[...w.sections.
map(Rn),...Dn()],t=[Pn(),...e.map(_n)];return a("div",{id:"summary",class:"sheet"},[Wn(t),a("article",{},t)])}var M=[],Me=new Map;function Dt(){return M.find(({id:e})=>e===Mt())??M[0]}function Rt(){let e=Dt();for(let t of M)t.panel.hidden=t!==e,h(`tab-${t.id}`).setAttribute(
"aria-selected",String(t===e)),h(`tab-${t.id}`).tabIndex=t===e?0:-1;Q(),e.refresh()}function Ee(e){Me.set(Mt(),location.hash||"#tab=summary"),B(e),scrollTo(0,0),
Rt()}function ke(e){e!==Dt()&&Ee(Me.get(e.id)??`#tab=${e.id}`),h(`tab-${e.id}`).focus()}function Fn(e){let t=e.target.closest("a[href^='#']")?.getAttribute("hre\
f"),n=e.ctrlKey||e.metaKey||e.shiftKey;if(!t||n)return;e.preventDefault(),Ee(t);let{panel:s}=Dt(),o=s.querySelector(".opener[aria-expanded='true']");(o??s).focus(
{preventScroll:!0}),o?.scrollIntoView({block:"center"})}function Un(e,t){let n={id:`tab-${e.id}`,role:"tab","aria-controls":e.panel.id},s=a("button",n,[e.title]);
return s.addEventListener("click",()=>ke(e)),s.addEventListener("keydown",o=>{let i={ArrowLeft:t-1,ArrowRight:t+1,Home:0,End:-1}[o.key];i===void 0||o.altKey||(o.
preventDefault(),ke(M[(i+M.length)%M.length]))}),s}function $e(e){let t=h("pictures"),n=new gt;M.push({id:"summary",title:"Summary",panel:ve(),refresh:()=>{}},{
id:"rows",title:"All rows",panel:n.element,refresh:()=>n.refresh()});let s=M.map(({panel:i})=>i);for(let i of s)i.addEventListener("click",Fn);t.hidden=!0,u.rows.
length>0&&M.push({id:"fragile",title:"Most fragile",panel:t,refresh:e});for(let{id:i,panel:r}of M)r.setAttribute("role","tabpanel"),r.setAttribute("aria-labelle\
dby",`tab-${i}`),r.tabIndex=-1;let o=a("div",{id:"tabs",role:"tablist","aria-label":"Views"},M.map(Un));t.before(o,...s),addEventListener("popstate",Rt),Rt()}function Se(e,t,n){let s=P(e).length,o=e.keys.map(i=>{let{layer:r,title:c,text:l,swatch:d}=at(i);if(r==="others"&&u.rows.length<2)return"";let p=r==="regions"&&
s<e.regionCount,f=a("span",{},[a("strong",{},[c]),p?`${l} Only the ${s} nearest are in this file.`:l]);if(r==="")return a("li",{},[a("div",{},[a("span"),ct(d,30),
f])]);let y=a("input",{type:"checkbox",id:`show-${r}`,checked:!t.has(r)});return y.addEventListener("change",()=>n(r)),a("li",{class:t.has(r)&&"off"},[a("label",
{},[y,ct(d,30),f])])});h("keys").replaceChildren(...o)}var Oe=24,jn=160;function qn(e){return e.split("_").flatMap((t,n)=>n===0?[t]:["_",a("wbr"),t])}function zn({cells:e,leading:t},n,s){let o=e[n],i=Math.max(...o.split(
`
`).map(c=>c.length)),r=o;if(t===n&&o!==""){let c=n!==s;r=a("mark",{class:c&&"differs",title:c?"This method leads with another feature":"The leading feature"},[o])}
return i>jn&&(r=a("div",{class:"endless",tabindex:0},[r])),a("td",{class:i>Oe&&"long"},[r])}function Le({columns:e,values:t,leading:n,agreement:s,notes:o}){let i=[
{title:"Feature",unit:""},{title:"Value",unit:""},...e].map(({title:l,unit:d})=>a("th",{scope:"col"},[l,a("small",{},[d])])),r=u.features.map((l,d)=>a("tr",{},[
a("th",{scope:"row"},qn(l)),a("td",{class:t[d].length>Oe&&"long"},[t[d]]),...e.map(p=>zn(p,d,n))])),c=e.map(({summary:l})=>a("td",{},[l]));h("verdict").textContent=
s,h("methods").replaceChildren(a("thead",{},[a("tr",{},i)]),a("tbody",{},r),a("tfoot",{},[a("tr",{},[a("td"),a("td"),...c])])),h("notes").replaceChildren(...z(o)),
h("in-words").hidden=o.length===0}var Pt=[{id:"name",title:"Name",hint:"In the order given",key:(e,t)=>t},{id:"class",title:"Predicted",hint:"The model's class; \xD7 if wrong",key:e=>e.predicted},
{id:"distance",title:"Distance",hint:"To the nearest boundary",key:e=>e.distance},{id:"stays",title:"Stays",hint:"The class's share of the neighbourhood",key:e=>e.
stays},{id:"lead",title:"Leading feature",hint:"The one that most methods put first",key:e=>e.leading}];function Bn({leading:e,support:t}){let n=e===null?"\u2013":
u.features[e];return a("td",{class:"lead",title:n},[a("span",{},[n]),a("small",{},[t])])}function Te(e,t){let n=t.startsWith("-"),s=Pt.find(({id:r})=>r===t.replace(
"-",""))??Pt[0],o=Pt.map(({id:r,title:c,hint:l})=>a("th",{scope:"col","aria-sort":r===s.id&&(n?"descending":"ascending")},[a("button",{id:`sort-${r}`,"data-sort":r===
t?`-${r}`:r,title:l},[c])])),i=u.rows.map((r,c)=>({row:r,index:c,key:s.key(r,c)??Number.MAX_VALUE})).sort((r,c)=>n?c.key-r.key:r.key-c.key).map(({row:r,index:c})=>{
let l=r.shown!==r.predicted,d=`Wrong: it is really ${u.classes[r.shown].name}`,p=l?[a("span",{class:"wrong",role:"img",title:d},["\xD7"])]:[],f=c===e;return a("\
tr",{"data-row":c,"aria-current":f},[a("th",{scope:"row"},[a("button",{id:`row-${c}`,tabindex:f?0:-1},[r.name])]),a("td",{},[O(r.predicted),...p]),a("td",{},[r.
distanceText]),a("td",{},[r.staysText,a("small",{},[r.staysDoubt])]),Bn(r)])});h("observations").replaceChildren(a("thead",{},[a("tr",{},o)]),a("tbody",{},i))}function _t(e){
let t=h("list"),n=h(`row-${e}`).closest("tr"),s=n.offsetTop-2*n.offsetHeight,o=n.offsetTop+2*n.offsetHeight-t.clientHeight;t.scrollTop=Math.min(s,Math.max(t.scrollTop,
o))}var tt=class{constructor(t,n,s,o=!1){this.bare=o,this.picture=t,this.view=n,this.width=s,this.rows=this.ticks(1,Math.min(9,s/55)),this.left=o?0:30+7*Math.max(2,
...this.rows.map(({text:i})=>i.length)),this.top=o?0:6,this.side=o?s:Math.max(s-this.left-12,60),this.height=o?s:this.top+this.side+44,this.shrink=Math.min(1,this.
side/520),this.taken=[],this.shownDots=[]}pixel([t,n]){let[s,o,i]=this.view;return[(t-s)/i*this.side,(1-(n-o)/i)*this.side]}place([t,n]){let[s,o,i]=this.view;return[
s+(t-this.left)/this.side*i,o+(1-(n-this.top)/this.side)*i]}holds(t){return this.pixel(t).every(n=>n>=0&&n<=this.side)}ticks(t,n){let[s,o]=[0,this.view[2]].map(
d=>q(this.picture,t,this.view[t]+d)),i=Math.max((o-s)/n,this.picture.whole[t]?1:0),r=10**Math.floor(Math.log10(i)),c=r*([1,2,5].find(d=>d*r>=i)??10),l=Math.floor(
Math.log10(Math.max(Math.abs(s),Math.abs(o),r)/r))+2;return Array.from({length:n+1},(d,p)=>(Math.ceil(s/c)+p)*c).filter(d=>d<=o).map(d=>({share:(d-s)/(o-s),text:A(
d,l)}))}path(t,n){let s="";for(let o of t){for(let i=0;i<o.length;i+=2){let[r,c]=this.pixel([o[i],o[i+1]]);s+=`${i===0?"M":" "}${r.toFixed(2)} ${c.toFixed(2)}`}
n&&(s+="Z")}return s}moveTo(t){return`translate(${this.pixel(t).map(n=>n.toFixed(2))})`}mark([t,n,...s]){let{path:o,attributes:i}=rt(n),r=t==="shap"?` scale(${this.
shrink})`:"";return o?C(n,{transform:this.moveTo(s[0])+r,"data-layer":t}):C(n,{d:this.path(s,i.fill!=="none"),"data-layer":t})}dot(t,n,s=[]){let o=_(this.picture,
t);if(!o||!this.holds(o))return[];let i=this.side<350?" scale(0.72)":"",r=[...s,C(u.classes[t.shown].dot)];return t.shown!==t.predicted&&r.push(C(u.styles.wrong)),
[g("g",{...n,transform:this.moveTo(o)+i},r)]}data(){let{picture:t}=this,n=this.side/this.view[2]/u.spacing,s=new Set,o=u.data.map((i,r)=>({dot:i,level:Number(t.
nearness[r]),place:_(t,i)})).sort((i,r)=>r.level-i.level).filter(({place:i})=>{if(!i||!this.holds(i))return!1;if(u.spacing===0)return!0;let r=i.map(c=>Math.round(
c*n)).join();return!s.has(r)&&s.add(r)}).reverse();return this.shownDots=o.map(({dot:i})=>i),o.flatMap(({dot:i,level:r})=>this.dot(i,{"data-layer":"data",opacity:u.
opacities[r]}))}pinned(){if(!u.pinned)return[];let t=this.bare?[]:[g("text",{y:-14},["Pinned"])],n=g("rect",{x:-8,y:-8,width:16,height:16,rx:3});return this.dot(
u.pinned,{class:"pinned","data-layer":"pinned"},[n,...t])}isInOneClass([t,n,s,o]){let i=[0,.5,1].flatMap(r=>[0,1].map(c=>this.place([this.left+t+r*s,this.top+n+
c*o])));return this.picture.areas.some(r=>i.every(c=>j(r,c)))}label({layer:t,lines:n,colour:s,size:[o,i],places:r,area:c,clearance:l}){for(let[d,p,f,y,S,b,x]of r){
let[N,K]=this.pixel([d,p]),[X,Ht]=[o/2-f*(o/2+S),i/2+y*(i/2+S)],[I,R]=[N+this.shrink*b-X,K-this.shrink*x-Ht];if(!(Math.min(I,R,this.side-I-o,this.side-R-i)>=0&&
this.taken.every(([D,it,Be,He])=>I>=D+Be||D>=I+o||R>=it+He||it>=R+i))||c&&!this.isInOneClass([I,R,o,i]))continue;this.taken.push([I,R,o,i]);let Ue=c?[]:[g("rect",
{width:o,height:i,rx:3})],Vt=Math.hypot(f,y),je=[S,l/Vt].map(D=>`${X+D*f} ${Ht-D*y}`),qe=S*Vt>15?[g("path",{d:`M${je.join(" ")}`,...Y("none",s)})]:[],ze=n.map((D,it)=>g(
"text",{x:o/2,y:13+14*it,...Y(s)},[D]));return[g("g",{...{class:c?"label area":"label","data-layer":t},transform:`translate(${I} ${R})`},[...Ue,...qe,...ze])]}return[]}labels(t){
let n=this.picture.labels.filter(({layer:i})=>!this.bare&&t(i)),s=this.side/this.view[2]<400/this.picture.view[2],o=new Set(n.map(({layer:i})=>i).filter(Boolean)).
size>1;return n.filter(({layer:i,area:r})=>!s||r||i!==""&&!o).flatMap(i=>this.label(i))}axes(){let{side:t}=this,n=Math.max(...this.ticks(0,9).map(({text:o})=>o.
length)),s=o=>{let i=[...this.picture.plane?.titles[o]??u.features[this.picture.pair[o]]],r=Math.floor(t/7.2);return i.length>r?`${i.slice(0,r-1).join("")}\u2026`:
i.join("")};return g("g",{class:"axes"},[g("rect",{width:t,height:t}),...this.ticks(0,Math.max(2,Math.min(9,t/(7*n+24)))).flatMap(({share:o,text:i})=>[g("path",
{d:`M${o*t} ${t}v5`}),g("text",{class:"tick x",x:o*t,y:t+18},[i])]),...this.rows.flatMap(({share:o,text:i})=>[g("path",{d:`M0 ${(1-o)*t}h-5`}),g("text",{class:"\
tick y",x:-8,y:(1-o)*t+4},[i])]),g("text",{class:"name x",x:t/2,y:t+38},[s(0)]),g("text",{class:"name y",x:-t/2,y:13-this.left,transform:"rotate(-90)"},[s(1)])])}draw(t,n){
let{picture:s,side:o}=this;this.shownDots=[];let i=f=>f.filter(([y])=>n(y)).map(y=>this.mark(y)),r=s.areas.map((f,y)=>C(u.classes[y].area,{d:this.path(f,!0),"da\
ta-layer":"classes"})),c=n("regions")?P(s).map(({outline:f})=>f):null,l=c&&C(u.styles.region,{d:this.path(c,!0),"data-layer":"regions"}),d=(n("others")?u.rows:[]).
flatMap((f,y)=>f===t?[]:this.dot(f,{class:"other","data-row":y},[g("circle",{r:7.5})])),p=g("svg",{width:o,height:o},[...r,...l?[l]:[],...i(s.ground),...n("data")?
this.data():[],...d,...n("pinned")?this.pinned():[],...i(s.marks),...this.labels(n),g("path",{class:"crosshair",d:`M${o/2-9} ${o/2}h18m-9-9v18`})]);return this.
bare?p:g("svg",{width:this.width,height:this.height,"aria-hidden":!0},[g("g",{transform:`translate(${this.left} ${this.top})`},[p,this.axes()])])}};function Hn(e){return e.map((s,o)=>({value:s,unit:[" x"," y",""][o]})).filter(({value:s})=>s!==0).map(({value:s,unit:o})=>`${s<0?"\u2212":"+"} ${A(Math.abs(s),4)}${o}`).
join(" ").replace(/^\+ /,"").replace(/^− /,"\u2212")||"0"}function Ae(e,t,n){let s=t.map((b,x)=>{let N=q(e,x,b);if(e.whole[x])return A(Math.round(N),16);let K=(q(
e,x,n)-q(e,x,0))/500;return A(N,Math.ceil(Math.log10(Math.abs(N)/K+1))+1)}),o=e.pair.map((b,x)=>a("div",{},[a("var",{},["xy"[x]]),` ${u.features[b]} = ${s[x]}`])),
[i,r]=s.map((b,x)=>xt(e,x,Number(b.replace("\u2212","-")))),c=[i,r],l=e.areas.findIndex(b=>j(b,c));if(l<0)return[a("strong",{},["Outside the computed slice"]),...o];
if(e.ground.some(([b,,...x])=>b==="band"&&j(x,c))){let b=a("p",{},["The model is curved, and its boundary may lie anywhere in the grey band."]);return[a("strong",
{},["Not proven here"]),...o,b]}let p=a("strong",{},["Predicted ",O(l)]),f=P(e).find(({outline:b})=>j([b],c));if(!f)return[p,...o,a("p",{},["The formula here is\
 left out, to save space."])];let y=f.scores.map((b,x)=>a("tr",{class:x===l&&"winner"},[a("th",{},[u.classes[x].name]),a("td",{},[Hn(b)])])),S=e.curved?"Scores \
near here, approximately:":"Scores in this linear region:";return[p,...o,a("p",{},[S]),a("table",{},y)]}function Vn(e){let t=0;for(let n=0,s=e.length-2;n<e.length;s=
n,n+=2)t+=e[s]*e[n+1]-e[n]*e[s+1];return Math.abs(t)/2}function Ce(e){let t=P(e);if(t.length===e.regionCount)return"";if(t.length===0)return"To save space, this\
 slice has no formulas.";let n=Math.floor(100*t.reduce((o,{outline:i})=>o+Vn(i),0));return`To save space, only ${n===0?"less than 1%":`${Math.min(n,99)}%`} of t\
his slice has its formulas, around the instance.`}var Wt=u.audit?"stays":"distance",Kn=.004,Ft=[-.025,-.025,1.05];function T([e,t,n]){let s=Math.min(Math.max(n,Kn),Ft[2]),o=i=>Math.min(Math.max(i,-s/2),1-s/2);return[
o(e),o(t),s]}function F([e,t,n],s,o=[e+n/2,t+n/2]){let i=T([e,t,n/s])[2]/n;return T([o[0]+(e-o[0])*i,o[1]+(t-o[1])*i,n*i])}function Ut(){let e=new URLSearchParams(
location.hash.slice(1)),t=c=>e.get(c)?.split(",").map(Number)??[],n=u.rows.map(c=>c[Wt]??Number.MAX_VALUE),s=u.rows.findIndex(({name:c})=>c===e.get("select")),[
o,i,r]=t("view");return{row:s>=0?s:n.indexOf(Math.min(...n)),pair:t("pair"),hidden:new Set((e.get("hide")??"regions").split(",").filter(Boolean)),compare:e.has(
"compare"),sort:e.get("sort")??Wt,view:Number.isFinite(o+i+r)?T([o,i,r]):null}}function jt({row:e,pair:t,hidden:n,compare:s,sort:o,view:i}){let r=new URLSearchParams(
{select:u.rows[e].name});return t.length>0&&r.set("pair",t.join()),[...n].join()!=="regions"&&r.set("hide",[...n].join()),s&&r.set("compare","1"),o!==Wt&&r.set(
"sort",o),i&&r.set("view",i.map(c=>c.toFixed(6)).join()),`#${r.toString().replaceAll("%2C",",")}`}var k=h("readout"),Ie=matchMedia("(max-width: 600px), (hover: none)");function et(){k.hidden=!0,k.parentElement!==document.body&&document.body.append(k)}function Ne(e,t,n){
return`${Math.max(4,e+t+20>n?e-t-16:e+16)}px`}function Re(e,t,[n,s]){k.parentElement!==t&&t.append(k),k.replaceChildren(...e),k.className=Ie.matches?"docked":"f\
loating",k.hidden=!1,k.style.left=Ne(n,k.offsetWidth,document.documentElement.clientWidth),k.style.top=Ne(s,k.offsetHeight,innerHeight)}function bt(){Ie.matches||
et()}addEventListener("scroll",bt);var Xn=8,Yn=10,nt=class{constructor(t,n,s){this.shows=n,this.actions=s,this.plot=void 0,this.drag=null;let o=`${t||"The slice"}. Arrow keys pan, plus and minus \
zoom, and 0 resets.`;this.surface=a("div",{class:"plot",tabindex:0,role:"application","aria-label":o}),this.inset=a("button",{class:"inset",title:"Zoom to this \
close-up",tabindex:-1});let i=a("div",{class:"frame"},[this.surface,this.inset]);this.element=a("figure",{},[...t?[a("figcaption",{},[t])]:[],i]),this.surface.addEventListener(
"pointerdown",r=>this.press(r)),this.surface.addEventListener("pointermove",r=>this.move(r)),this.surface.addEventListener("pointerup",r=>this.release(r)),this.
surface.addEventListener("pointercancel",()=>this.drag=null),this.surface.addEventListener("wheel",r=>this.roll(r),{passive:!1}),this.surface.addEventListener("\
keydown",r=>this.type(r)),this.surface.addEventListener("blur",bt),this.surface.addEventListener("pointerleave",r=>{r.pointerType!=="touch"&&bt()})}draw(t,n,s,o=this.
surface.clientWidth){this.row=t,this.plot=new tt(n,s,o),this.drawInset(t,this.plot),this.surface.replaceChildren(this.plot.draw(t,this.shows))}drawInset(t,{picture:n,
view:s,left:o,top:i,side:r,taken:c}){let{closeUp:l,inset:d}=n,p=["nearest","counterfactual","featurewise"].some(this.shows);if(this.inset.hidden=!l||s!==n.view||
!p,!l||this.inset.hidden)return;let f=Math.round(Math.min(Math.max(.28*r,88),160)),[y,S]=[f+8,f+23],[b,x]=[d[0]?r-y-6:6,d[1]?6:r-S-6];c.push([b,x,y,S]),Object.assign(
this.inset.style,{left:`${o+b}px`,top:`${i+x}px`});let N=X=>!["shap","data","others"].includes(X)&&this.shows(X),K=A(s[2]/l[2]*f/r,2);this.inset.replaceChildren(
`Close-up, \xD7${K}`,new tt(n,l,f,!0).draw(t,N)),this.inset.onclick=()=>this.actions.look(T(l))}pixelOf(t){let{left:n,top:s}=this.surface.getBoundingClientRect();
return[t.clientX-n,t.clientY-s]}rowAt(t){let{plot:n,row:s}=this;if(!n||!s)return-1;let o=c=>{let l=_(n.picture,c);if(!l||!n.holds(l))return 1/0;let[d,p]=n.pixel(
l);return Math.hypot(d+n.left-t[0],p+n.top-t[1])};if(o(s)<=Xn)return u.rows.indexOf(s);if(!this.shows("others"))return-1;let i=u.rows.map(c=>c===s?1/0:o(c)),r=Math.
min(...i);return r<Yn?i.lastIndexOf(r):-1}read(t){let{plot:n}=this;if(!n||!t||!n.holds(n.place(t)))return et();let s=u.rows[this.rowAt(t)],o=!!s&&s!==this.row;this.
surface.classList.toggle("on-row",o);let i=s?[a("strong",{},[s.headline]),a("p",{},[o?"Click to select it.":"It is selected."])]:Ae(n.picture,n.place(t),n.view[2]),
{left:r,top:c}=this.surface.getBoundingClientRect();Re(i,this.element,[r+t[0],c+t[1]])}press(t){!this.plot||t.button!==0||(this.drag={start:this.pixelOf(t),view:this.
plot.view,moved:!1},this.surface.setPointerCapture(t.pointerId))}move(t){let{drag:n,plot:s}=this,o=this.pixelOf(t);if(!n||!s)return this.read(o);let[i,r]=o.map(
(p,f)=>p-n.start[f]);if(n.moved||=Math.hypot(i,r)>4,!n.moved)return;let[c,l,d]=n.view;this.read(null),this.actions.look(T([c-i*d/s.side,l+r*d/s.side,d]))}release(t){
let n=this.drag?.moved===!1;if(this.drag=null,!n)return;let s=this.rowAt(this.pixelOf(t));s>=0&&u.rows[s]!==this.row?this.actions.select(s):this.read(this.pixelOf(
t))}roll(t){let n=this.plot?.place(this.pixelOf(t));if(!n||!this.plot?.holds(n))return;t.preventDefault();let s=t.deltaMode===WheelEvent.DOM_DELTA_PIXEL?t.deltaY:
40*t.deltaY;this.actions.look(F(this.plot.view,Math.exp(-s/400),n)),this.read(this.pixelOf(t))}type(t){if(!this.plot||t.ctrlKey||t.metaKey||t.altKey)return;let{
view:n}=this.plot,[s,o,i]=n,r=i/(t.shiftKey?100:10),c={ArrowLeft:[s-r,o,i],ArrowRight:[s+r,o,i],ArrowDown:[s,o-r,i],ArrowUp:[s,o+r,i],"+":F(n,1.5),"=":F(n,1.5),
"-":F(n,1/1.5),0:null};t.key==="Escape"&&this.read(null);let l=c[t.key];l!==void 0&&(t.preventDefault(),this.actions.look(l&&T(l)),this.read([this.plot.left+this.
plot.side/2,this.plot.top+this.plot.side/2]))}};var De=["nearest","featurewise","neighbourhood","counterfactual","anchor","rule","shap","lime"],Pe={alone:500,compared:228},m=Ut(),U=[],We=!1;function Bt(){let{
pictures:e}=u.rows[m.row];return e.find(({pair:t})=>t.join()===m.pair.join())??e[0]}function st(){if(h("pictures").hidden)return;let e=Bt();if(!e)return;let t=U.
length>1?Pe.compared:Pe.alone,n=We?t:void 0;for(let s of U)s.draw(u.rows[m.row],e,m.view??e.view,n)}function zt(e,t=Qt){m.view=e,st(),t(jt(m))}function ot(e){m=
{...m,...e},B(jt(m)),Fe()}function yt(e){e!==m.row&&(ot({row:e,view:null}),_t(e))}function Gn(e){ot({sort:e}),h("list").scrollTop=0}function Zn(e){let t=new Set(
m.hidden);t.delete(e)||t.add(e),ot({hidden:t})}function Qn(e){let t=s=>!m.hidden.has(s),n=e.keys.map(at).filter(({layer:s})=>m.compare&&De.includes(s)&&t(s));U=
n.map(({layer:s,title:o})=>{let i=r=>De.includes(r)?r===s:r!=="others"&&t(r);return new nt(o,i,{look:zt,select:yt})}),U.length===0&&(U=[new nt("",t,{look:zt,select:yt})]),
h("panels").className=n.length>1?"compared":"",h("panels").replaceChildren(...U.map(({element:s})=>s)),st()}function Jn(e){let t=u.rows[m.row].pictures.map(({pair:n})=>a(
"option",{value:n.join(),selected:n===e.pair},[n.map(s=>u.features[s]).join(" \xD7 ")]));h("pair").replaceChildren(...t),h("compare").setAttribute("aria-pressed",
String(m.compare)),h("close-up").hidden=!e.closeUp}function Fe(){let e=document.activeElement?.id,t=u.rows[m.row],n=Bt();et(),h("headline").textContent=t.headline,
h("closeness").textContent=t.verdict,h("proof").textContent=t.proof,h("formulas").textContent=n?Ce(n):"",h("held").textContent=n?.held??"This report has no pict\
ure of it. The notes below say why.";for(let s of["controls","panels","hint","legend"])h(s).hidden=!n;Te(m.row,m.sort),Le(t),n&&(Jn(n),Se(n,m.hidden,Zn),Qn(n)),
e&&document.getElementById(e)?.focus({preventScroll:!0})}function _e(e,t){let n=_(e,u.rows[m.row]);return F(m.view??e.view,t,n&&U[0].plot?.holds(n)?n:void 0)}function qt(){
m=Ut(),Fe(),_t(m.row),st()}function ts(){let e={"zoom-in":n=>_e(n,1.6),"zoom-out":n=>_e(n,.625),"close-up":({closeUp:n})=>n&&T(n),fit:()=>null,whole:()=>Ft};for(let[
n,s]of Object.entries(e))h(n).addEventListener("click",()=>zt(s(Bt()),B));h("compare").addEventListener("click",()=>ot({compare:!m.compare}));let t=h("pair");t.
addEventListener("change",()=>ot({pair:t.value.split(",").map(Number),view:null})),h("observations").addEventListener("click",({target:n})=>{let s=n.closest("[d\
ata-sort], [data-row]"),{sort:o,row:i}=s instanceof HTMLElement?s.dataset:{};o&&Gn(o),i&&yt(Number(i))}),h("observations").addEventListener("keydown",n=>{let s=n.
target.closest("tbody tr"),o={ArrowDown:s?.nextElementSibling,ArrowUp:s?.previousElementSibling}[n.key];o instanceof HTMLElement&&(n.preventDefault(),yt(Number(
o.dataset.row)),h(`row-${m.row}`).focus({preventScroll:!0}))}),addEventListener("resize",st);for(let n of["beforeprint","afterprint"])addEventListener(n,()=>{We=
n==="beforeprint",st()})}document.title=u.title;h("title").textContent=u.title;h("note").textContent=u.note;h("limits").textContent=u.limits??"";h("statuses").replaceChildren(
...z(u.statuses??[]));h("classes").replaceChildren(...u.classes.map((e,t)=>O(t)));h("omissions").replaceChildren(...u.omissions.map(e=>a("li",{},[e])));h("left-\
out").hidden=u.omissions.length===0;ts();u.audit?$e(qt):(addEventListener("hashchange",qt),qt());
</script> </body> </html>
)page";
// clang-format on

}  // namespace explore::detail
