#pragma once

// Generated from report/ by `npm run embed`. Do not edit.

#include <string_view>

namespace explore::detail {

// clang-format off
inline constexpr std::string_view page_before_data = R"page(<!doctype html> <html lang="en">
<head> <meta charset="utf-8" /> <meta name="viewport" content="width=device-width, initial-scale=1" /> <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:" /> <title>EXPLORE</title> <link rel="icon" href="data:," /> 
<style>
:root{--page: #f3f5f8;--paper: #fff;--hover: #f3f5f8;--ink: #1b2430;--soft: #55606e;--line: #dde2e8;--edge: #bfc7d1;--shadow: #1b243038;--accent: #1d5fb0;--on-accent:
#fff;--chosen: #e6effa;--warning: #8f3300;--warning-tint: #ffe7cf;color-scheme:light}@media screen and (prefers-color-scheme:dark){:root{--page: #0f1319;--paper:
#191f28;--hover: #222a35;--ink: #e3e8ef;--soft: #a3aebc;--line: #2e3744;--edge: #4a5666;--shadow: #000a;--accent: #7db4f5;--on-accent: #0f1319;--chosen: #1f3553;
--warning: #ffb784;--warning-tint: #472a12;color-scheme:dark}.painted{fill:var(--dark-fill);stroke:var(--dark-stroke)}}*{box-sizing:border-box}[hidden]{display:none!important}:focus-visible{outline:2px solid var(--accent);outline-offset:1px}body{margin:0 auto;max-width:1560px;padding:0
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
#observations button{padding:0;border:0;background:none}#observations tbody th{padding-left:8px}#observations tbody tr{cursor:pointer}#observations tbody tr:hover{
background:var(--hover)}#observations tbody tr[aria-current]{background:var(--chosen);box-shadow:inset 3px 0 var(--accent)}#observations .class span{max-width:104px;
font-size:12px}[aria-sort]{color:var(--accent)}[aria-sort=ascending] button:after{content:"\2191"}[aria-sort=descending] button:after{content:"\2193"}.wrong{margin-left:3px;
font-weight:700}.class{display:inline-flex;align-items:center;gap:5px;max-width:100%;vertical-align:middle}.class span{overflow:hidden;text-overflow:ellipsis;white-space:nowrap}
.wide{margin:8px 0;overflow-x:auto;background:linear-gradient(to left,var(--paper) 50%,transparent) right / 48px 100% no-repeat local,linear-gradient(to left,var(--shadow),transparent)
right / 14px 100% no-repeat scroll}#methods thead th{vertical-align:top}#methods small{min-width:72px;max-width:150px;margin-left:auto;white-space:normal;overflow-wrap:normal}
#methods tr>:first-child{position:sticky;left:0;background:var(--paper)}#methods tbody th{min-width:215px;white-space:normal}#methods tbody td{white-space:pre}.endless{
max-height:7em;overflow-y:auto}#methods tbody td.long{min-width:200px;white-space:pre-line}#methods tfoot td{min-width:96px;border:0;color:var(--soft);font-size:12px;
vertical-align:top;white-space:pre}mark{padding:2px 5px;border-radius:4px;background:var(--chosen);color:inherit;font-weight:700}td mark{margin-right:-5px}mark.differs{
outline:1px dashed;outline-offset:-1px;background:var(--warning-tint);color:var(--warning)}@media screen and not (min-width:700px),screen and (min-width:1340px){
#observations .lead{width:100%;max-width:0}}@media screen and not (min-width:600px){#observations :is(th,td){padding-inline:3px}#observations thead th{white-space:normal;
overflow-wrap:normal}#observations .class span{max-width:64px}#methods tbody th{min-width:124px;font-size:12px}#methods tr>:first-child{padding-inline:0 6px;box-shadow:inset
-1px 0 var(--line)}}@media screen and (min-width:1340px){#list{flex:1 1 0;min-height:230px;max-height:none}}#controls{display:flex;flex-wrap:wrap;gap:6px 8px;margin:10px 0 8px;font-size:13px}#controls :is(button,select){height:30px;padding:0 8px;border:1px solid var(--edge);
border-radius:6px;background:var(--paper);white-space:nowrap}#controls button:hover{background:var(--hover)}#controls button[aria-pressed=true]{border-color:var(--accent);
background:var(--accent);color:var(--on-accent)}#compare{margin-left:auto}#pair{flex:1 1 100%;min-width:0;text-overflow:ellipsis}.group{display:flex;gap:3px}#panels{
max-width:max(560px,100vh - 280px);margin:0 auto}#panels.compared{display:grid;grid-template-columns:repeat(auto-fill,minmax(270px,1fr));gap:8px 4px;max-width:none}
figure{min-width:0;margin:0}figcaption{padding-left:30px;font-size:13px;font-weight:700;text-align:center}svg{stroke-linecap:round;stroke-linejoin:round}.plot{overflow:hidden;
cursor:crosshair;touch-action:pan-y pinch-zoom;-webkit-user-select:none;user-select:none}.plot.on-row{cursor:pointer}.plot>svg{display:block;pointer-events:none}
.frame{position:relative}.inset{position:absolute;padding:2px 4px 4px;border:0;border-radius:4px;background:var(--paper);color:var(--soft);font-size:11px;line-height:17px;
text-align:left;white-space:nowrap;cursor:zoom-in}.inset>svg{display:block;outline:1px solid var(--soft)}.label path{stroke-width:.7}.axes :is(rect,path){fill:none;
stroke:var(--soft)}.axes text{fill:var(--ink);font-size:12px;text-anchor:middle}.axes .tick.y{text-anchor:end}.axes .name{font-size:13px}.label{font-size:11.5px;
text-anchor:middle}.label rect{fill:var(--paper);opacity:.88}.label.area text{paint-order:stroke;stroke:var(--paper);stroke-opacity:.6;stroke-width:3;font-weight:700}
.other circle{fill:var(--paper);fill-opacity:.7;stroke:var(--soft)}.plot:focus-visible .crosshair{stroke:var(--accent);stroke-width:2}#readout{padding:8px 10px;
border:1px solid var(--line);border-radius:6px;background:var(--paper);font-size:12.5px}#readout.floating{position:fixed;z-index:3;width:max-content;max-width:min(380px,100vw
- 8px);box-shadow:0 4px 16px var(--shadow);pointer-events:none}#readout.docked{margin:6px 0;background:var(--hover)}#readout :is(th,td){padding-block:0;border:0;
white-space:normal}#readout th{padding-inline:0}#readout table{font-size:12px}#readout td{padding-inline:12px 0}#readout .winner>*{font-weight:700}#readout var{
color:var(--soft)}#classes{display:flex;flex-wrap:wrap;gap:4px 12px;padding-bottom:10px;border-bottom:1px solid var(--line);font-size:12.5px}#classes .class span{
white-space:normal}#keys{padding:0;columns:270px;list-style:none}#keys li{break-inside:avoid}#keys li>*{display:grid;grid-template-columns:14px 30px minmax(0,1fr);
align-items:start;gap:7px;padding:4px 0;color:var(--soft);font-size:12px;line-height:1.3}#keys label{cursor:pointer}#keys input{margin:3px 0 0;accent-color:var(--accent)}
#keys strong{display:block;color:var(--ink);font-size:12.5px}.swatch{flex:none}@page{margin:12mm}@media screen{.on-paper{display:none}}@media print{body{padding:0;background:none;print-color-adjust:exact;-webkit-print-color-adjust:exact}header{
padding:0 0 10px}main{display:block}section{padding:0 0 14px;border:0}h2,#verdict{break-after:avoid}p,tr,figure,dl>div,#picture:not(:has(.compared)),#legend,#numbers,
#key,#left-out{break-inside:avoid}#controls,#hint,#formulas,#readout,#keys input,#keys .off{display:none}p{font-size:11px}#closeness,#verdict{font-size:12.5px}#choice{
display:block}#list,.wide,.endless{max-height:none;margin-inline:0;overflow:visible;background:none}#observations thead th,#methods tr>:first-child{position:static;
box-shadow:none}#observations,#observations .class span{max-width:none;font-size:11px}#observations :is(th,td){padding-block:1px}#observations small:not(:empty){
display:inline;margin-left:6px}#observations .lead span{display:inline}#observations :is(th,td,.class span,.lead span){white-space:normal}#panels{width:fit-content;
max-width:none}#panels.compared{grid-template-columns:1fr 1fr}#keys{columns:3;column-gap:12px}#keys li>*{grid-template-columns:30px minmax(0,1fr);padding:2px 0}
#keys li>div>span:first-child{display:none}#keys li>*,#keys strong,#omissions,dl{font-size:10.5px}#methods :is(th,td),#methods tbody td,#methods tfoot td{padding:3px
4px;font-size:9.5px;white-space:pre-line;overflow-wrap:normal}#methods tbody :is(th,td.long){min-width:100px;white-space:pre-line;overflow-wrap:anywhere}#methods
small,#methods tfoot td{min-width:0;max-width:76px;font-size:8.5px;overflow-wrap:break-word}#methods tfoot{display:table-row-group;break-before:avoid}}
</style> </head>
<body> <header> <span class="brand">EXPLORE</span> <h1 id="title"></h1> <p id="note"></p> <p id="limits"></p> </header> <noscript>This report needs JavaScript to draw its pictures.</noscript> <main>
<section id="choice" aria-labelledby="choice-title"> <h2 id="choice-title">Observations</h2> <p> The most fragile lie at the least <em>distance</em> from a boundary. <em>Stays</em> is the share of the neighbourhood that keeps the class. Wrong predictions have a&nbsp;×. </p> <p class="on-paper">The picture and the numbers that follow are those of the highlighted one.</p> <div id="list"><table id="observations"></table></div> </section>
<section id="picture" aria-labelledby="headline"> <h2 id="headline" aria-live="polite"></h2> <p id="closeness"></p> <p id="proof"></p> <div id="controls"> <select id="pair" aria-label="The pair of features"></select> <span class="group"> <button id="zoom-in" aria-label="Zoom in">+</button> <button id="zoom-out" aria-label="Zoom out">−</button> <button id="close-up">Close-up</button> <button id="fit">Fit</button> <button id="whole">Full range</button> </span> <button id="compare">Side by side</button> </div> <div id="panels"></div> <p id="held"></p> <p id="formulas"></p> <p id="hint"> Point or tap to read the class and its formula. Drag or use the arrow keys to pan; scroll or press + and − to zoom. </p> </section>
<section id="legend" aria-label="Legend"> <div id="classes"></div> <ul id="keys"></ul> </section>
<section id="numbers" aria-labelledby="numbers-title"> <h2 id="numbers-title">The methods, feature by feature</h2> <p id="verdict"></p> <div class="wide" tabindex="0" role="group" aria-labelledby="numbers-title"> <table id="methods"></table> </div> <p> Each method's leading feature is <mark>marked</mark>, and <mark class="differs">outlined</mark> where it is not the one in the list of observations. Changes are in the features' own units. </p> </section>
<section id="in-words" aria-labelledby="in-words-title"> <h2 id="in-words-title">The findings in words</h2> <dl id="notes"></dl> </section>
<section id="key" aria-labelledby="key-title"> <h2 id="key-title">What each status promises</h2> <dl id="statuses"></dl> </section>
<section id="left-out"> <h2>What this report leaves out</h2> <ul id="omissions"></ul> </section> </main> <div id="readout" role="status" hidden></div>
<script id="report" type="application/json">)page";

inline constexpr std::string_view page_after_data = R"page(</script>
<script type="module">
var l=JSON.parse(document.getElementById("report")?.textContent??""),lt=new WeakMap;function S(n){let t=lt.get(n);if(t)return t;let e=n.regions,s=0,o=h=>{let d=0;
for(let m=0;m<h;++m)d=d*64+e.charCodeAt(s++)-63+(e[s-1]===">"?30:0);return d},r=new DataView(new ArrayBuffer(4)),i=()=>(r.setUint32(0,o(4)*256),r.getFloat32(0)),
c=[];for(;s<e.length;){let h=l.classes.map(()=>[i(),i(),i()]),d=[];for(;e[s]!==" ";)d.push(o(3)/(64**3-1));++s,c.push({outline:d,scores:h})}return lt.set(n,c),c}
function N(n,[t,e]){let s=!1;for(let o of n)for(let r=0,i=o.length-2;r<o.length;i=r,r+=2){let c=(e-o[r+1])/(o[i+1]-o[r+1]);o[r+1]>e!=o[i+1]>e&&t<o[r]+c*(o[i]-o[r])&&
(s=!s)}return s}function D({window:[n,t]},e,s){return n[e]+s*(t[e]-n[e])}function Q({window:[n,t]},e,s){return(s-n[e])/(t[e]-n[e])}function C(n,t){let[e,s]=n.pair.
map((o,r)=>Q(n,r,t.x[o]??NaN));return Number.isNaN(e+s)?null:[e,s]}function k(n,t){return String(Number(n.toPrecision(Math.min(Math.max(t,1),17)))).replace(/^-/,
"\u2212")}var Dt=[25,31,40];function ht(n){if(n==="none")return n;let t=[1,3,5].map(h=>parseInt(n.slice(h,h+2),16)),[e,s,o]=t,r=255-Math.max(...t)-Math.min(...t),i=Math.max(
r,255-2*(.3*e+.59*s+.11*o));return`rgb(${Dt.map((h,d)=>Math.round(h+Math.min(t[d]+i,255)*(1-h/255))).join()})`}function j(n,t="none"){let e=`--dark-fill:${ht(n)}\
;--dark-stroke:${ht(t)}`;return{class:"painted",fill:n,stroke:t,style:e}}function dt(n,t,e){for(let[s,o]of Object.entries(t))o!==!1&&n.setAttribute(s,String(o));for(let s of e)n.append(s);return n}function a(n,t={},e=[]){return dt(document.
createElement(n),t,e)}function w(n,t={},e=[]){return dt(document.createElementNS("http://www.w3.org/2000/svg",n),t,e)}function p(n){return document.getElementById(
n)}function E(n,t={}){let{path:e,attributes:s}=l.glyphs[n],o=j(String(s.fill),String(s.stroke));return w("path",{...s,...o,d:e,...t})}function X(n,t){let e={class:"\
swatch",width:t,height:20,viewBox:`${-t/2} -10 ${t} 20`};return w("svg",{...e,"aria-hidden":!0},n.map(s=>E(s)))}function K(n){return n.map(({title:t,text:e})=>a(
"div",{},[a("dt",{},[t]),a("dd",{},[e])]))}function _(n){let{name:t,area:e,dot:s}=l.classes[n];return a("span",{class:"class",title:t},[X([e,s],20),a("span",{},
[t])])}var V=-1/0,W="",pt=0;function ft(){W&&history.replaceState(null,"",W),W=""}function G(n){ft(),V=-1/0,n!==location.hash&&history.pushState(null,"",n)}function ut(n){
if(performance.now()-V>500){if(n===location.hash)return;G(n)}else W=n,clearTimeout(pt),pt=window.setTimeout(ft,150);V=performance.now()}addEventListener("popsta\
te",()=>{W="",V=-1/0});function mt(n,t,e){let s=S(n).length,o=n.keys.map(r=>{let{layer:i,title:c,text:h,swatch:d}=l.keys[r];if(i==="others"&&l.rows.length<2)return"";let m=i==="region\
s"&&s<n.regionCount,f=a("span",{},[a("strong",{},[c]),m?`${h} Only the ${s} nearest are in this file.`:h]);if(i==="")return a("li",{},[a("div",{},[a("span"),X(d,
30),f])]);let x=a("input",{type:"checkbox",id:`show-${i}`,checked:!t.has(i)});return x.addEventListener("change",()=>e(i)),a("li",{class:t.has(i)&&"off"},[a("la\
bel",{},[x,X(d,30),f])])});p("keys").replaceChildren(...o)}var wt=24,_t=160;function Rt(n){return n.split("_").flatMap((t,e)=>e===0?[t]:["_",a("wbr"),t])}function Pt({cells:n,leading:t},e,s){let o=n[e],r=Math.max(...o.split(
`
`).map(c=>c.length)),i=o;if(t===e&&o!==""){let c=e!==s;i=a("mark",{class:c&&"differs",title:c?"This method leads with another feature":"The leading feature"},[o])}
return r>_t&&(i=a("div",{class:"endless",tabindex:0},[i])),a("td",{class:r>wt&&"long"},[i])}function gt({columns:n,values:t,leading:e,agreement:s,notes:o}){let r=[
{title:"Feature",unit:""},{title:"Value",unit:""},...n].map(({title:h,unit:d})=>a("th",{scope:"col"},[h,a("small",{},[d])])),i=l.features.map((h,d)=>a("tr",{},[
a("th",{scope:"row"},Rt(h)),a("td",{class:t[d].length>wt&&"long"},[t[d]]),...n.map(m=>Pt(m,d,e))])),c=n.map(({summary:h})=>a("td",{},[h]));p("verdict").textContent=
s,p("methods").replaceChildren(a("thead",{},[a("tr",{},r)]),a("tbody",{},i),a("tfoot",{},[a("tr",{},[a("td"),a("td"),...c])])),p("notes").replaceChildren(...K(o)),
p("in-words").hidden=o.length===0}var tt=[{id:"name",title:"Name",hint:"In the order given",key:(n,t)=>t},{id:"class",title:"Predicted",hint:"The model's class; \xD7 if wrong",key:n=>n.predicted},
{id:"distance",title:"Distance",hint:"To the nearest boundary",key:n=>n.distance},{id:"stays",title:"Stays",hint:"The class's share of the neighbourhood",key:n=>n.
stays},{id:"lead",title:"Leading feature",hint:"The one that most methods put first",key:n=>n.leading}];function jt({leading:n,support:t}){let e=n===null?"\u2013":
l.features[n];return a("td",{class:"lead",title:e},[a("span",{},[e]),a("small",{},[t])])}function xt(n,t){let e=t.startsWith("-"),s=tt.find(({id:i})=>i===t.replace(
"-",""))??tt[0],o=tt.map(({id:i,title:c,hint:h})=>a("th",{scope:"col","aria-sort":i===s.id&&(e?"descending":"ascending")},[a("button",{id:`sort-${i}`,"data-sort":i===
t?`-${i}`:i,title:h},[c])])),r=l.rows.map((i,c)=>({row:i,index:c,key:s.key(i,c)??Number.MAX_VALUE})).sort((i,c)=>e?c.key-i.key:i.key-c.key).map(({row:i,index:c})=>{
let h=i.shown!==i.predicted,d=`Wrong: it is really ${l.classes[i.shown].name}`,m=h?[a("span",{class:"wrong",role:"img",title:d},["\xD7"])]:[],f=c===n;return a("\
tr",{"data-row":c,"aria-current":f},[a("th",{scope:"row"},[a("button",{id:`row-${c}`,tabindex:f?0:-1},[i.name])]),a("td",{},[_(i.predicted),...m]),a("td",{},[i.
distanceText]),a("td",{},[i.staysText,a("small",{},[i.staysDoubt])]),jt(i)])});p("observations").replaceChildren(a("thead",{},[a("tr",{},o)]),a("tbody",{},r))}function q(n){
let t=p("list"),e=p(`row-${n}`).closest("tr"),s=e.offsetTop-2*e.offsetHeight,o=e.offsetTop+2*e.offsetHeight-t.clientHeight;t.scrollTop=Math.min(s,Math.max(t.scrollTop,
o))}var B=class{constructor(t,e,s,o=!1){this.bare=o,this.picture=t,this.view=e,this.width=s,this.rows=this.ticks(1,Math.min(9,s/55)),this.left=o?0:30+7*Math.max(2,...this.
rows.map(({text:r})=>r.length)),this.top=o?0:6,this.side=o?s:Math.max(s-this.left-12,60),this.height=o?s:this.top+this.side+44,this.shrink=Math.min(1,this.side/
520),this.taken=[]}pixel([t,e]){let[s,o,r]=this.view;return[(t-s)/r*this.side,(1-(e-o)/r)*this.side]}place([t,e]){let[s,o,r]=this.view;return[s+(t-this.left)/this.
side*r,o+(1-(e-this.top)/this.side)*r]}holds(t){return this.pixel(t).every(e=>e>=0&&e<=this.side)}ticks(t,e){let[s,o]=[0,this.view[2]].map(d=>D(this.picture,t,this.
view[t]+d)),r=Math.max((o-s)/e,this.picture.whole[t]?1:0),i=10**Math.floor(Math.log10(r)),c=i*([1,2,5].find(d=>d*i>=r)??10),h=Math.floor(Math.log10(Math.max(Math.
abs(s),Math.abs(o),i)/i))+2;return Array.from({length:e+1},(d,m)=>(Math.ceil(s/c)+m)*c).filter(d=>d<=o).map(d=>({share:(d-s)/(o-s),text:k(d,h)}))}path(t,e){let s="";
for(let o of t){for(let r=0;r<o.length;r+=2){let[i,c]=this.pixel([o[r],o[r+1]]);s+=`${r===0?"M":" "}${i.toFixed(2)} ${c.toFixed(2)}`}e&&(s+="Z")}return s}moveTo(t){
return`translate(${this.pixel(t).map(e=>e.toFixed(2))})`}mark([t,e,...s]){let{path:o,attributes:r}=l.glyphs[e],i=t==="shap"?` scale(${this.shrink})`:"";return o?
E(e,{transform:this.moveTo(s[0])+i,"data-layer":t}):E(e,{d:this.path(s,r.fill!=="none"),"data-layer":t})}dot(t,e,s=[]){let o=C(this.picture,t);if(!o||!this.holds(
o))return[];let r=this.side<350?" scale(0.72)":"",i=[...s,E(l.classes[t.shown].dot)];return t.shown!==t.predicted&&i.push(E(l.styles.wrong)),[w("g",{...e,transform:this.
moveTo(o)+r},i)]}data(){let{picture:t}=this,e=this.side/this.view[2]/l.spacing,s=new Set;return l.data.map((o,r)=>({dot:o,level:Number(t.nearness[r])})).sort((o,r)=>r.
level-o.level).filter(({dot:o})=>{if(l.spacing===0)return!0;let r=C(t,o)?.map(i=>Math.round(i*e)).join();return!s.has(r)&&s.add(r)}).reverse().flatMap(({dot:o,level:r})=>this.
dot(o,{"data-layer":"data",opacity:l.opacities[r]}))}isInOneClass([t,e,s,o]){let r=[0,.5,1].flatMap(i=>[0,1].map(c=>this.place([this.left+t+i*s,this.top+e+c*o])));
return this.picture.areas.some(i=>r.every(c=>N(i,c)))}label({layer:t,lines:e,colour:s,size:[o,r],places:i,area:c,clearance:h}){for(let[d,m,f,x,b,g,y]of i){let[T,
R]=this.pixel([d,m]),[P,at]=[o/2-f*(o/2+b),r/2+x*(r/2+b)],[$,O]=[T+this.shrink*g-P,R-this.shrink*y-at];if(!(Math.min($,O,this.side-$-o,this.side-O-r)>=0&&this.taken.
every(([L,Y,At,Nt])=>$>=L+At||L>=$+o||O>=Y+Nt||Y>=O+r))||c&&!this.isInOneClass([$,O,o,r]))continue;this.taken.push([$,O,o,r]);let Lt=c?[]:[w("rect",{width:o,height:r,
rx:3})],ct=Math.hypot(f,x),St=[b,h/ct].map(L=>`${P+L*f} ${at-L*x}`),Ct=b*ct>15?[w("path",{d:`M${St.join(" ")}`,...j("none",s)})]:[],It=e.map((L,Y)=>w("text",{x:o/
2,y:13+14*Y,...j(s)},[L]));return[w("g",{...{class:c?"label area":"label","data-layer":t},transform:`translate(${$} ${O})`},[...Lt,...Ct,...It])]}return[]}labels(t){
let e=this.picture.labels.filter(({layer:r})=>!this.bare&&t(r)),s=this.side/this.view[2]<400/this.picture.view[2],o=new Set(e.map(({layer:r})=>r).filter(Boolean)).
size>1;return e.filter(({layer:r,area:i})=>!s||i||r!==""&&!o).flatMap(r=>this.label(r))}axes(){let{side:t}=this,e=Math.max(...this.ticks(0,9).map(({text:o})=>o.
length)),s=o=>{let r=[...l.features[this.picture.pair[o]]],i=Math.floor(t/7.2);return r.length>i?`${r.slice(0,i-1).join("")}\u2026`:r.join("")};return w("g",{class:"\
axes"},[w("rect",{width:t,height:t}),...this.ticks(0,Math.max(2,Math.min(9,t/(7*e+24)))).flatMap(({share:o,text:r})=>[w("path",{d:`M${o*t} ${t}v5`}),w("text",{class:"\
tick x",x:o*t,y:t+18},[r])]),...this.rows.flatMap(({share:o,text:r})=>[w("path",{d:`M0 ${(1-o)*t}h-5`}),w("text",{class:"tick y",x:-8,y:(1-o)*t+4},[r])]),w("tex\
t",{class:"name x",x:t/2,y:t+38},[s(0)]),w("text",{class:"name y",x:-t/2,y:13-this.left,transform:"rotate(-90)"},[s(1)])])}draw(t,e){let{picture:s,side:o}=this,
r=f=>f.filter(([x])=>e(x)).map(x=>this.mark(x)),i=s.areas.map((f,x)=>E(l.classes[x].area,{d:this.path(f,!0),"data-layer":"classes"})),c=e("regions")?S(s).map(({
outline:f})=>f):null,h=c&&E(l.styles.region,{d:this.path(c,!0),"data-layer":"regions"}),d=(e("others")?l.rows:[]).flatMap((f,x)=>f===t?[]:this.dot(f,{class:"oth\
er","data-row":x},[w("circle",{r:7.5})])),m=w("svg",{width:o,height:o},[...i,...h?[h]:[],...r(s.ground),...e("data")?this.data():[],...d,...r(s.marks),...this.labels(
e),w("path",{class:"crosshair",d:`M${o/2-9} ${o/2}h18m-9-9v18`})]);return this.bare?m:w("svg",{width:this.width,height:this.height,"aria-hidden":!0},[w("g",{transform:`\
translate(${this.left} ${this.top})`},[m,this.axes()])])}};function Wt(n){return n.map((s,o)=>({value:s,unit:[" x"," y",""][o]})).filter(({value:s})=>s!==0).map(({value:s,unit:o})=>`${s<0?"\u2212":"+"} ${k(Math.abs(s),4)}${o}`).
join(" ").replace(/^\+ /,"").replace(/^− /,"\u2212")||"0"}function yt(n,t,e){let s=t.map((g,y)=>{let T=D(n,y,g);if(n.whole[y])return k(Math.round(T),16);let R=(D(
n,y,e)-D(n,y,0))/500;return k(T,Math.ceil(Math.log10(Math.abs(T)/R+1))+1)}),o=n.pair.map((g,y)=>a("div",{},[a("var",{},["xy"[y]]),` ${l.features[g]} = ${s[y]}`])),
[r,i]=s.map((g,y)=>Q(n,y,Number(g.replace("\u2212","-")))),c=[r,i],h=n.areas.findIndex(g=>N(g,c));if(h<0)return[a("strong",{},["Outside the computed slice"]),...o];
if(n.ground.some(([g,,...y])=>g==="band"&&N(y,c))){let g=a("p",{},["The model is curved, and its boundary may lie anywhere in the grey band."]);return[a("strong",
{},["Not proven here"]),...o,g]}let m=a("strong",{},["Predicted ",_(h)]),f=S(n).find(({outline:g})=>N([g],c));if(!f)return[m,...o,a("p",{},["The formula here is\
 left out, to save space."])];let x=f.scores.map((g,y)=>a("tr",{class:y===h&&"winner"},[a("th",{},[l.classes[y].name]),a("td",{},[Wt(g)])])),b=n.curved?"Scores \
near here, approximately:":"Scores in this linear region:";return[m,...o,a("p",{},[b]),a("table",{},x)]}function Bt(n){let t=0;for(let e=0,s=n.length-2;e<n.length;s=
e,e+=2)t+=n[s]*n[e+1]-n[e]*n[s+1];return Math.abs(t)/2}function vt(n){let t=S(n);if(t.length===n.regionCount)return"";if(t.length===0)return"To save space, this\
 slice has no formulas.";let e=Math.floor(100*t.reduce((o,{outline:r})=>o+Bt(r),0));return`To save space, only ${e===0?"less than 1%":`${Math.min(e,99)}%`} of t\
his slice has its formulas, around the instance.`}var Ut=.004,et=[-.025,-.025,1.05];function M([n,t,e]){let s=Math.min(Math.max(e,Ut),et[2]),o=r=>Math.min(Math.max(r,-s/2),1-s/2);return[o(n),o(t),s]}function I([
n,t,e],s,o=[n+e/2,t+e/2]){let r=M([n,t,e/s])[2]/e;return M([o[0]+(n-o[0])*r,o[1]+(t-o[1])*r,e*r])}function st(){let n=new URLSearchParams(location.hash.slice(1)),
t=c=>n.get(c)?.split(",").map(Number)??[],e=l.rows.map(({distance:c})=>c??1/0),s=l.rows.findIndex(({name:c})=>c===n.get("select")),[o,r,i]=t("view");return{row:s>=
0?s:e.indexOf(Math.min(...e)),pair:t("pair"),hidden:new Set((n.get("hide")??"regions").split(",").filter(Boolean)),compare:n.has("compare"),sort:n.get("sort")??
"distance",view:Number.isFinite(o+r+i)?M([o,r,i]):null}}function nt({row:n,pair:t,hidden:e,compare:s,sort:o,view:r}){let i=new URLSearchParams({select:l.rows[n].
name});return t.length>0&&i.set("pair",t.join()),[...e].join()!=="regions"&&i.set("hide",[...e].join()),s&&i.set("compare","1"),o!=="distance"&&i.set("sort",o),
r&&i.set("view",r.map(c=>c.toFixed(6)).join()),`#${i.toString().replaceAll("%2C",",")}`}var v=p("readout"),Mt=matchMedia("(max-width: 600px), (hover: none)");function U(){v.hidden=!0,v.parentElement!==document.body&&document.body.append(v)}function bt(n,t,e){
return`${Math.max(4,n+t+20>e?n-t-16:n+16)}px`}function kt(n,t,[e,s]){v.parentElement!==t&&t.append(v),v.replaceChildren(...n),v.className=Mt.matches?"docked":"f\
loating",v.hidden=!1,v.style.left=bt(e,v.offsetWidth,document.documentElement.clientWidth),v.style.top=bt(s,v.offsetHeight,innerHeight)}function Z(){Mt.matches||
U()}addEventListener("scroll",Z);var zt=8,Ht=10,z=class{constructor(t,e,s){this.shows=e,this.actions=s,this.plot=void 0,this.drag=null;let o=`${t||"The slice"}. Arrow keys pan, plus and minus z\
oom, and 0 resets.`;this.surface=a("div",{class:"plot",tabindex:0,role:"application","aria-label":o}),this.inset=a("button",{class:"inset",title:"Zoom to this c\
lose-up",tabindex:-1});let r=a("div",{class:"frame"},[this.surface,this.inset]);this.element=a("figure",{},[...t?[a("figcaption",{},[t])]:[],r]),this.surface.addEventListener(
"pointerdown",i=>this.press(i)),this.surface.addEventListener("pointermove",i=>this.move(i)),this.surface.addEventListener("pointerup",i=>this.release(i)),this.
surface.addEventListener("pointercancel",()=>this.drag=null),this.surface.addEventListener("wheel",i=>this.roll(i),{passive:!1}),this.surface.addEventListener("\
keydown",i=>this.type(i)),this.surface.addEventListener("blur",Z),this.surface.addEventListener("pointerleave",i=>{i.pointerType!=="touch"&&Z()})}draw(t,e,s,o=this.
surface.clientWidth){this.row=t,this.plot=new B(e,s,o),this.drawInset(t,this.plot),this.surface.replaceChildren(this.plot.draw(t,this.shows))}drawInset(t,{picture:e,
view:s,left:o,top:r,side:i,taken:c}){let{closeUp:h,inset:d}=e,m=["nearest","counterfactual","featurewise"].some(this.shows);if(this.inset.hidden=!h||s!==e.view||
!m,!h||this.inset.hidden)return;let f=Math.round(Math.min(Math.max(.28*i,88),160)),[x,b]=[f+8,f+23],[g,y]=[d[0]?i-x-6:6,d[1]?6:i-b-6];c.push([g,y,x,b]),Object.assign(
this.inset.style,{left:`${o+g}px`,top:`${r+y}px`});let T=P=>!["shap","data","others"].includes(P)&&this.shows(P),R=k(s[2]/h[2]*f/i,2);this.inset.replaceChildren(
`Close-up, \xD7${R}`,new B(e,h,f,!0).draw(t,T)),this.inset.onclick=()=>this.actions.look(M(h))}pixelOf(t){let{left:e,top:s}=this.surface.getBoundingClientRect();
return[t.clientX-e,t.clientY-s]}rowAt(t){let{plot:e,row:s}=this;if(!e||!s)return-1;let o=c=>{let h=C(e.picture,c);if(!h||!e.holds(h))return 1/0;let[d,m]=e.pixel(
h);return Math.hypot(d+e.left-t[0],m+e.top-t[1])};if(o(s)<=zt)return l.rows.indexOf(s);if(!this.shows("others"))return-1;let r=l.rows.map(c=>c===s?1/0:o(c)),i=Math.
min(...r);return i<Ht?r.lastIndexOf(i):-1}read(t){let{plot:e}=this;if(!e||!t||!e.holds(e.place(t)))return U();let s=l.rows[this.rowAt(t)],o=!!s&&s!==this.row;this.
surface.classList.toggle("on-row",o);let r=s?[a("strong",{},[s.headline]),a("p",{},[o?"Click to select it.":"It is selected."])]:yt(e.picture,e.place(t),e.view[2]),
{left:i,top:c}=this.surface.getBoundingClientRect();kt(r,this.element,[i+t[0],c+t[1]])}press(t){!this.plot||t.button!==0||(this.drag={start:this.pixelOf(t),view:this.
plot.view,moved:!1},this.surface.setPointerCapture(t.pointerId))}move(t){let{drag:e,plot:s}=this,o=this.pixelOf(t);if(!e||!s)return this.read(o);let[r,i]=o.map(
(m,f)=>m-e.start[f]);if(e.moved||=Math.hypot(r,i)>4,!e.moved)return;let[c,h,d]=e.view;this.read(null),this.actions.look(M([c-r*d/s.side,h+i*d/s.side,d]))}release(t){
let e=this.drag?.moved===!1;if(this.drag=null,!e)return;let s=this.rowAt(this.pixelOf(t));s>=0&&l.rows[s]!==this.row?this.actions.select(s):this.read(this.pixelOf(
t))}roll(t){let e=this.plot?.place(this.pixelOf(t));if(!e||!this.plot?.holds(e))return;t.preventDefault();let s=t.deltaMode===WheelEvent.DOM_DELTA_PIXEL?t.deltaY:
40*t.deltaY;this.actions.look(I(this.plot.view,Math.exp(-s/400),e)),this.read(this.pixelOf(t))}type(t){if(!this.plot||t.ctrlKey||t.metaKey||t.altKey)return;let{
view:e}=this.plot,[s,o,r]=e,i=r/(t.shiftKey?100:10),c={ArrowLeft:[s-i,o,r],ArrowRight:[s+i,o,r],ArrowDown:[s,o-i,r],ArrowUp:[s,o+i,r],"+":I(e,1.5),"=":I(e,1.5),
"-":I(e,1/1.5),0:null};t.key==="Escape"&&this.read(null);let h=c[t.key];h!==void 0&&(t.preventDefault(),this.actions.look(h&&M(h)),this.read([this.plot.left+this.
plot.side/2,this.plot.top+this.plot.side/2]))}};var Et=["nearest","featurewise","neighbourhood","counterfactual","anchor","rule","shap","lime"],Tt={alone:500,compared:335},u=st(),A=[],Ot=!1;function it(){let{
pictures:n}=l.rows[u.row];return n.find(({pair:t})=>t.join()===u.pair.join())??n[0]}function H(){let n=it();if(!n)return;let t=A.length>1?Tt.compared:Tt.alone,e=Ot?
t:void 0;for(let s of A)s.draw(l.rows[u.row],n,u.view??n.view,e)}function ot(n,t=ut){u.view=n,H(),t(nt(u))}function F(n){u={...u,...n},G(nt(u)),rt()}function J(n){
n!==u.row&&(F({row:n,view:null}),q(n))}function Ft(n){F({sort:n}),p("list").scrollTop=0}function Yt(n){let t=new Set(u.hidden);t.delete(n)||t.add(n),F({hidden:t})}
function Xt(n){let t=s=>!u.hidden.has(s),e=n.keys.map(s=>l.keys[s]).filter(({layer:s})=>u.compare&&Et.includes(s)&&t(s));A=e.map(({layer:s,title:o})=>{let r=i=>Et.
includes(i)?i===s:i!=="others"&&t(i);return new z(o,r,{look:ot,select:J})}),A.length===0&&(A=[new z("",t,{look:ot,select:J})]),p("panels").className=e.length>1?
"compared":"",p("panels").replaceChildren(...A.map(({element:s})=>s)),H()}function Kt(n){let t=l.rows[u.row].pictures.map(({pair:e})=>a("option",{value:e.join(),
selected:e===n.pair},[e.map(s=>l.features[s]).join(" \xD7 ")]));p("pair").replaceChildren(...t),p("compare").setAttribute("aria-pressed",String(u.compare)),p("c\
lose-up").hidden=!n.closeUp}function rt(){let n=document.activeElement?.id,t=l.rows[u.row],e=it();U(),p("headline").textContent=t.headline,p("closeness").textContent=
t.verdict,p("proof").textContent=t.proof,p("formulas").textContent=e?vt(e):"",p("held").textContent=e?.held??"This report has no picture of it. The notes below \
say why.";for(let s of["controls","panels","hint","legend"])p(s).hidden=!e;xt(u.row,u.sort),gt(t),e&&(Kt(e),mt(e,u.hidden,Yt),Xt(e)),n&&document.getElementById(
n)?.focus({preventScroll:!0})}function $t(n,t){let e=C(n,l.rows[u.row]);return I(u.view??n.view,t,e&&A[0].plot?.holds(e)?e:void 0)}function Vt(){let n={"zoom-in":e=>$t(
e,1.6),"zoom-out":e=>$t(e,.625),"close-up":({closeUp:e})=>e&&M(e),fit:()=>null,whole:()=>et};for(let[e,s]of Object.entries(n))p(e).addEventListener("click",()=>ot(
s(it()),G));p("compare").addEventListener("click",()=>F({compare:!u.compare}));let t=p("pair");t.addEventListener("change",()=>F({pair:t.value.split(",").map(Number),
view:null})),p("observations").addEventListener("click",({target:e})=>{let s=e.closest("[data-sort], [data-row]"),{sort:o,row:r}=s instanceof HTMLElement?s.dataset:
{};o&&Ft(o),r&&J(Number(r))}),p("observations").addEventListener("keydown",e=>{let s=e.target.closest("tbody tr"),o={ArrowDown:s?.nextElementSibling,ArrowUp:s?.
previousElementSibling}[e.key];o instanceof HTMLElement&&(e.preventDefault(),J(Number(o.dataset.row)),p(`row-${u.row}`).focus({preventScroll:!0}))}),addEventListener(
"resize",H);for(let e of["beforeprint","afterprint"])addEventListener(e,()=>{Ot=e==="beforeprint",H()});addEventListener("hashchange",()=>{u=st(),rt(),q(u.row)})}
document.title=l.title;p("title").textContent=l.title;p("note").textContent=l.note;p("limits").textContent=l.limits;p("statuses").replaceChildren(...K(l.statuses));
p("classes").replaceChildren(...l.classes.map((n,t)=>_(t)));p("omissions").replaceChildren(...l.omissions.map(n=>a("li",{},[n])));p("left-out").hidden=l.omissions.
length===0;Vt();rt();q(u.row);H();
</script> </body> </html>
)page";
// clang-format on

}  // namespace explore::detail
